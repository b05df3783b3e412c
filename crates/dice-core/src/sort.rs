//! Stable sorting for lists whose speed does not matter.
//!
//! The standard sort is compiled again for every type and comparison, and such copies can be a tenth
//! of this crate's build. These functions all share one copy, which sorts indexes.

use std::cmp::Ordering;

/// As [`slice::sort_by_key`].
pub(crate) fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    by(items, |a, b| key(a).cmp(&key(b)));
}

/// As [`slice::sort_by`].
pub(crate) fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let mut sources = sorted_indexes(items.len(), &|a, b| compare(&items[a], &items[b]));
    for place in 0..items.len() {
        // An item from before this place has been swapped away, so follow it to where it is now.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
        items.swap(place, sources[place]);
    }
}

fn sorted_indexes(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indexes: Vec<usize> = (0..length).collect();
    indexes.sort_by(|&a, &b| compare(a, b));
    indexes
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded_cases(200))]

        #[test]
        fn it_gives_the_order_of_the_standard_sort(mut pairs: Vec<(u8, u8)>) {
            let mut expected = pairs.clone();
            expected.sort_by_key(|pair| pair.0 % 8);
            super::by_key(&mut pairs, |pair| pair.0 % 8);
            prop_assert_eq!(pairs, expected);
        }
    }
}
