//! The ways of many plain dice in decimal, without converting any.
//!
//! Converting a number takes time that grows with the square of its length. Counting afresh in a
//! power of ten takes time in proportion to it.

use std::collections::VecDeque;

use crate::Sides;

const LIMB: i64 = 1_000_000_000;

/// The digits of the ways of each sum, rising. `None` unless the numbers are long enough to gain
/// by it, and the sums few enough that a limb times a factor fits an `i64`.
pub fn ways_of_each_sum(dice: u32, sides: Sides) -> Option<impl Iterator<Item = String>> {
    let (dice, sides) = (i64::from(dice), i64::from(sides.get()));
    let last = dice.checked_mul(sides - 1).filter(|&last| dice >= 500 && last < 1 << 28)?;
    // The latest first, each with its lowest limb first.
    let mut earlier: VecDeque<Vec<i64>> = VecDeque::new();
    Some((0..=last).map(move |n| {
        // The three terms that `power` finds for a plain die, as how far back and what factor.
        let terms = [
            (1, n - 1 + dice),
            (sides, n - sides - dice * sides),
            (sides + 1, last + sides + 1 - n),
        ];
        let mut ways = vec![0; earlier.iter().map(Vec::len).max().unwrap_or(0) + 1];
        for (back, factor) in terms {
            let limbs = earlier.get(back as usize - 1).into_iter().flatten();
            ways.iter_mut().zip(limbs).for_each(|(sum, limb)| *sum += limb * factor);
        }
        if n == 0 {
            ways[0] = 1
        } else {
            divide(&mut ways, n)
        }
        let digits = digits(&ways);
        earlier.push_front(ways);
        earlier.truncate(sides as usize + 1);
        digits
    }))
}

/// Divides limbs of any size and sign by what goes into them, and then settles the carries.
fn divide(limbs: &mut Vec<i64>, divisor: i64) {
    let mut rest = 0;
    for limb in limbs.iter_mut().rev() {
        let part = rest * LIMB + *limb;
        (*limb, rest) = (part / divisor, part % divisor);
    }
    for limb in limbs.iter_mut() {
        let part = rest + *limb;
        rest = part.div_euclid(LIMB);
        *limb = part - rest * LIMB;
    }
    while limbs.pop_if(|limb| *limb == 0).is_some() {}
}

fn digits(limbs: &[i64]) -> String {
    let mut digits = vec![0; 9 * limbs.len()];
    for (digits, &limb) in digits.rchunks_exact_mut(9).zip(limbs) {
        let limb = limb as u32;
        for (digits, three) in
            digits.chunks_exact_mut(3).zip([limb / 1_000_000, limb / 1000 % 1000, limb % 1000])
        {
            digits.copy_from_slice(
                &[three / 100, three / 10 % 10, three % 10].map(|it| it as u8 | b'0'),
            );
        }
    }
    digits.drain(..digits.iter().take_while(|&&digit| digit == b'0').count());
    String::from_utf8(digits).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::Distribution;

    #[test]
    fn agrees_with_converting_each_number() {
        for (dice, sides) in [(500, 1), (2000, 2), (501, 3), (500, 20)] {
            let sides = Sides::new(sides).unwrap();
            let sums = Distribution::sum_of(dice, sides);
            let converted = sums.iter().map(|(_, ways)| ways.to_string());
            assert!(ways_of_each_sum(dice, sides).unwrap().eq(converted), "{dice} dice");
        }
    }
}
