//! Counts the keys of one pool of dice, or of a group, by the method that
//! [`PoolMethod::choose`] picks.

use num_bigint::BigUint;
use num_traits::One;

use super::key_layout::KeyLayout;
use super::meter::{Counted, Meter};
use super::method::{MemberKinds, PoolMethod};
use super::sweep::Composition;
use super::{patterns, sweep};
use crate::exact::cost::{self, Cost};
use crate::exact::shape::Shape;
use crate::exact::weights::Weights;
use crate::exact::{keep, keep_mixed};
use crate::notation::diagnostic::Diagnostic;
use crate::notation::die_spec::DieSpec;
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

/// Counts a pool of dice, whose number has the weights `counts`.
pub(super) fn dice(
    meter: &Meter,
    counts: &Weights,
    die: &DieSpec,
    keeps: &[Keep],
    layout: &KeyLayout,
) -> Counted {
    let sides = f64::from(die.faces.sides().get());
    meter.pay(Cost { nanos: 250.0 * sides, bytes: 2.0 * sides * cost::entry_bytes(0.0) })?;
    let most = counts.high() as usize;
    let score = |member| layout.score(member);
    if die.explodes_separately() {
        if PoolMethod::choose(MemberKinds::Exploding, most, keeps, layout)
            == PoolMethod::Convolution
        {
            let scores = die_with_explosions(meter, die, &score)?;
            return repeat(meter, counts, &scores);
        }
        let kinds = one_roll(die, &|roll| roll);
        return meter.mix(counts, &mut |dice| {
            let compositions = exploded_compositions(meter, die, dice as u32)?;
            sweep::count(meter, &kinds, compositions, keeps, layout)
        });
    }
    let member = die_with_explosions(meter, die, &|roll| roll)?;
    let members = MemberKinds::Identical(Shape::of(&member));
    if PoolMethod::choose(members, most, keeps, layout) == PoolMethod::Convolution {
        return repeat(meter, counts, &member.map(&score));
    }
    meter.mix(counts, &mut |dice| {
        let method = PoolMethod::choose(members, dice as usize, keeps, layout);
        identical(meter, method, &member, dice as u32, keeps, layout)
    })
}

/// Counts a known number of independent rolls of one die.
pub(super) fn identical(
    meter: &Meter,
    method: PoolMethod,
    member: &Weights,
    dice: u32,
    keeps: &[Keep],
    layout: &KeyLayout,
) -> Counted {
    let scores = || member.clone().map(&|value| layout.score(value));
    match method {
        PoolMethod::Convolution => meter.repeated(&scores(), dice),
        PoolMethod::OrderStatistics(end) => {
            let kept = kept_range(keeps, dice as usize).len() as u32;
            meter.pay(keep::cost(Shape::of(&scores()), member.len() as f64, dice, kept))?;
            let faces = member.iter().map(|(value, ways)| (layout.score(value), ways));
            Ok(keep::sum_of_best(&best_first(faces.collect(), end), dice, kept))
        }
        PoolMethod::Patterns => {
            meter.pay(patterns::cost(Shape::of(member), dice, layout))?;
            Ok(patterns::count(member, dice, layout))
        }
        PoolMethod::Sweep => {
            let compositions = vec![Composition::certain(vec![dice])];
            sweep::count(meter, std::slice::from_ref(member), compositions, keeps, layout)
        }
    }
}

/// Counts a group, whose items are independent.
pub(super) fn group(
    meter: &Meter,
    items: Vec<Weights>,
    keeps: &[Keep],
    layout: &KeyLayout,
) -> Counted {
    let score = |member| layout.score(member);
    match PoolMethod::choose(MemberKinds::Mixed, items.len(), keeps, layout) {
        PoolMethod::Convolution => {
            let mut sums = Weights::certain(0);
            for item in items {
                sums = meter.sum(&sums, &item.map(&score))?;
            }
            Ok(sums)
        }
        PoolMethod::OrderStatistics(end) => {
            let kept = kept_range(keeps, items.len()).len();
            let all_values: Weights = items.iter().flat_map(Weights::clone).collect();
            let values: Vec<i64> = all_values.iter().map(|(value, _)| value).collect();
            let scores = Shape::of(&all_values.map(&score));
            let bits = items.iter().map(|item| item.total().bits() as f64).sum();
            meter.pay(keep_mixed::cost(scores, values.len() as f64, items.len(), kept, bits))?;
            Ok(keep_mixed::sum_of_best(&items, &best_first(values, end), kept, &score))
        }
        PoolMethod::Patterns | PoolMethod::Sweep => {
            let (kinds, counts) = distinct_with_counts(items);
            sweep::count(meter, &kinds, vec![Composition::certain(counts)], keeps, layout)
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

/// The different items, and how many there are of each.
fn distinct_with_counts(items: Vec<Weights>) -> (Vec<Weights>, Vec<u32>) {
    let mut kinds = Vec::new();
    let mut counts = Vec::new();
    for item in items {
        if let Some(kind) = kinds.iter().position(|kind| *kind == item) {
            counts[kind] += 1;
        } else {
            kinds.push(item);
            counts.push(1);
        }
    }
    (kinds, counts)
}

/// The scores of one roll with its rerolls, as `[those that end the die, those that explode]`.
fn one_roll(die: &DieSpec, score: &dyn Fn(i64) -> i64) -> [Weights; 2] {
    let [ways_if_kept, ways_if_rerolled] = die.ways_of_side();
    let scored = |face| {
        let is_rerolled = die.reroll.is_some_and(|(_, condition)| condition.holds(face));
        let ways = if is_rerolled { ways_if_rerolled } else { ways_if_kept };
        (score(die.clamped(face)), BigUint::from(ways))
    };
    let faces = (1..=die.faces.sides().get()).map(|side| die.faces.value(side));
    [false, true].map(|explodes| {
        faces.clone().filter(|&face| die.explodes_on(face) == explodes).map(scored).collect()
    })
}

/// The total score of one die: some rolls that explode, and then a last roll.
fn die_with_explosions(meter: &Meter, die: &DieSpec, score: &dyn Fn(i64) -> i64) -> Counted {
    let [ending, exploding] = one_roll(die, score);
    if die.explode.is_none() {
        return Ok(ending);
    }
    let mut by_explosions = Vec::new();
    let mut memory = meter.hold(0.0);
    let mut all_exploded = Weights::certain(0);
    for unmade_rolls in (0..=die.max_extra_rolls()).rev() {
        // Rolls that were not needed still multiply the ways, so that all share one denominator.
        let unmade_ways = BigUint::from(die.ways()).pow(unmade_rolls);
        let scaled = all_exploded.iter().map(|(sum, ways)| (sum, ways * &unmade_ways)).collect();
        let ended = meter.sum(&scaled, &ending)?;
        memory.grow(Shape::of_size(&ended).bytes());
        by_explosions.push(ended);
        all_exploded = meter.sum(&all_exploded, &exploding)?;
    }
    Ok(by_explosions.into_iter().flatten().collect())
}

/// How many rolls of each kind in [`one_roll`] these dice can give, and in how many orders.
fn exploded_compositions(
    meter: &Meter,
    die: &DieSpec,
    dice: u32,
) -> Result<Vec<Composition>, Diagnostic> {
    let mut one_die = Weights::default();
    for explosions in 0..=die.max_extra_rolls() {
        let unmade_ways = BigUint::from(die.ways()).pow(die.max_extra_rolls() - explosions);
        one_die.add(explosions.into(), unmade_ways);
    }
    let composition =
        |(exploding_rolls, ways)| Composition { counts: vec![dice, exploding_rolls as u32], ways };
    Ok(meter.repeated(&one_die, dice)?.into_iter().map(composition).collect())
}
