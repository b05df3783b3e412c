//! Counts the keys of one pool of dice, or of a group, by the method that
//! [`CountingMethod::choose`] picks.

use num_bigint::BigUint;
use num_traits::One;

use super::key_layout::KeyLayout;
use super::members::CountedMembers;
use super::meter::{Counted, Meter};
use super::method::CountingMethod;
use super::{face_by_face, patterns, rolls};
use crate::exact::shape::Shape;
use crate::exact::weights::Weights;
use crate::exact::{keep, keep_mixed};
use crate::notation::pool::{End, Keep, kept_range};

/// The total of a random number of independent rolls, by Horner's rule from the most rolls down.
pub(super) fn repeat(meter: &Meter, counts: &Weights, each: &Weights) -> Counted {
    if *counts == Weights::certain(counts.low()) {
        return meter.repeated(each, counts.low() as u32);
    }
    let ways_of_one = each.total();
    let mut sums = Weights::default();
    // A smaller count leaves rolls unmade. Their ways keep every count over one denominator.
    let mut unmade_ways = BigUint::one();
    let next_lower = counts.iter().rev().skip(1).map(|(count, _)| count).chain([0]);
    for ((count, ways), lower) in counts.iter().rev().zip(next_lower) {
        let gap = (count - lower) as u32;
        sums.add(0, ways * &unmade_ways);
        let rolls_between = meter.repeated(each, gap)?;
        let _sums = meter.hold_weights(&sums);
        sums = meter.sum(&sums, &rolls_between)?;
        unmade_ways *= ways_of_one.pow(gap);
    }
    Ok(sums)
}

/// Counts the keys of a pool.
pub(super) fn count(
    meter: &Meter,
    method: CountingMethod,
    members: CountedMembers,
    keeps: &[Keep],
    layout: &KeyLayout,
) -> Counted {
    let score = |member| layout.score(member);
    match (method, members) {
        (CountingMethod::Convolution, CountedMembers::Identical { counts, die }) => {
            repeat(meter, &counts, &die.map(&score))
        }
        (CountingMethod::Convolution, CountedMembers::Exploding { counts, die }) => {
            if counts == Weights::certain(counts.low()) {
                return rolls::total_score(meter, die, counts.low() as u32, &score);
            }
            repeat(meter, &counts, &rolls::total_score(meter, die, 1, &score)?)
        }
        (CountingMethod::Convolution, CountedMembers::Mixed(items)) => {
            let add = |sums: Weights, item: Weights| meter.sum(&sums, &item.map(&score));
            items.into_iter().try_fold(Weights::certain(0), add)
        }
        (CountingMethod::OrderStatistics(end), CountedMembers::Identical { counts, die }) => {
            let faces = die.iter().map(|(value, ways)| (score(value), ways));
            let faces = best_first(faces.collect(), end);
            let scores = Shape::of(&die.clone().map(&score));
            meter.mix(&counts, &mut |dice| {
                let kept = kept_range(keeps, dice as usize).len() as u32;
                meter.pay(keep::cost(scores, faces.len() as f64, dice as u32, kept))?;
                Ok(keep::sum_of_best(&faces, scores, dice as u32, kept))
            })
        }
        (CountingMethod::OrderStatistics(end), CountedMembers::Mixed(items)) => {
            let kept = kept_range(keeps, items.len()).len();
            let all_values: Weights = items.iter().flat_map(Weights::clone).collect();
            let values: Vec<i64> = all_values.iter().map(|(value, _)| value).collect();
            let scores = Shape::of(&all_values.map(&score));
            let bits = items.iter().map(|item| item.total().bits() as f64).sum();
            meter.pay(keep_mixed::cost(scores, values.len() as f64, items.len(), kept, bits))?;
            Ok(keep_mixed::sum_of_best(&items, &best_first(values, end), kept, &score))
        }
        (CountingMethod::OneRank, CountedMembers::Identical { counts, die }) => {
            let key = |member| if layout.is_additive() { score(member) } else { member };
            let faces: Vec<_> = die.iter().rev().map(|(value, ways)| (key(value), ways)).collect();
            let shape = Shape::of(&die);
            meter.mix(&counts, &mut |dice| {
                let (kept, dice) = (kept_range(keeps, dice as usize), dice as u32);
                if kept.is_empty() {
                    return Ok(Weights::from_iter([(0, die.total().pow(dice))]));
                }
                let rank = dice - kept.end as u32 + layout.only_rank().unwrap_or(1);
                meter.pay(keep::nth_best_cost(shape, faces.len() as f64, dice, rank))?;
                Ok(keep::nth_best(&faces, dice, rank))
            })
        }
        (CountingMethod::Patterns, CountedMembers::Identical { counts, die }) => {
            meter.mix(&counts, &mut |dice| {
                meter.pay(patterns::cost(Shape::of(&die), dice as u32, layout))?;
                Ok(patterns::count(&die, dice as u32, layout))
            })
        }
        (_, members) => {
            let pool = members.into_pool(meter, keeps, layout.aggregates().collect())?;
            face_by_face::count_keys(meter, pool, layout)
        }
    }
}

/// Orders rising values so that those at the kept end come first.
fn best_first<T>(mut rising: Vec<T>, kept: End) -> Vec<T> {
    if kept == End::Highest {
        rising.reverse();
    }
    rising
}
