//! The rolls that dice are made of: one roll with its rerolls, and the extra rolls of explosions.
//!
//! Exploding dice make one roll each that ends the die, and between them any number of rolls that
//! explode. That number has a negative binomial distribution, which is cut off for the whole pool
//! at once. Twenty dice then need about twice as many explosions as one, not twenty times.

use num_bigint::BigUint;

use super::meter::{Counted, Meter};
use crate::exact::cost::{self, Cost};
use crate::exact::weights::Weights;
use crate::notation::diagnostic::Diagnostic;
use crate::notation::die_spec::DieSpec;

/// The scores of one roll with its rerolls, as `[those that end the die, those that explode]`.
pub(super) fn one_roll(
    meter: &Meter,
    die: &DieSpec,
    score: &dyn Fn(i64) -> i64,
) -> Result<[Weights; 2], Diagnostic> {
    let sides = f64::from(die.faces.sides().get());
    meter.pay(Cost { nanos: 250.0 * sides, bytes: 2.0 * sides * cost::entry_bytes(0.0) })?;
    let [ways_if_kept, ways_if_rerolled] = die.ways_of_side();
    let scored = |face| {
        let is_rerolled = die.reroll.is_some_and(|(_, condition)| condition.holds(face));
        let ways = if is_rerolled { ways_if_rerolled } else { ways_if_kept };
        (score(die.clamped(face)), BigUint::from(ways))
    };
    let faces = (1..=die.faces.sides().get()).map(|side| die.faces.value(side));
    Ok([false, true].map(|explodes| {
        faces.clone().filter(|&face| die.explodes_on(face) == explodes).map(scored).collect()
    }))
}

/// The total score of every roll of this many dice.
pub(super) fn total_score(
    meter: &Meter,
    die: &DieSpec,
    dice: u32,
    score: &dyn Fn(i64) -> i64,
) -> Counted {
    let [ending, exploding] = one_roll(meter, die, score)?;
    let ended = if dice == 1 { ending } else { meter.repeated(&ending, dice)? };
    if exploding.len() == 0 {
        return Ok(ended);
    }
    // The total of the rolls that explode, by Horner's rule.
    let _ended = meter.hold_weights(&ended);
    let mut exploded = Weights::default();
    for ways in explosion_orders(meter, die, dice, most_explosions(die, dice))?.into_iter().rev() {
        let _exploded = meter.hold_weights(&exploded);
        exploded = meter.sum(&exploded, &exploding)?;
        exploded.add(0, ways);
    }
    meter.sum(&exploded, &ended)
}

/// For 0, 1, 2, … explosions of this many dice: the orders in which they can come. Each is
/// multiplied by the ways of the rolls that it leaves unmade, out of `most` extra rolls, so that all
/// share one denominator.
pub(super) fn explosion_orders(
    meter: &Meter,
    die: &DieSpec,
    dice: u32,
    most: u32,
) -> Result<Vec<BigUint>, Diagnostic> {
    let last = most.min(dice * die.max_extra_rolls());
    let bits = f64::from(most) * (die.ways() as f64).log2() + f64::from(dice + most);
    let len = f64::from(last + 1);
    let nanos = len * (100.0 + 20.0 * cost::words(bits));
    meter.pay(Cost { nanos, bytes: len * cost::entry_bytes(bits) })?;

    let mut orders = vec![BigUint::from(die.ways()).pow(most)];
    for explosions in 1..=last {
        let with_one_fewer = &orders[orders.len() - 1];
        orders.push(with_one_fewer * (dice + explosions - 1) / explosions / die.ways());
    }
    Ok(orders)
}

/// How many explosions of this many dice must be counted. More than that are no likelier than the
/// chance that the error bound allows for: that of each die going past its depth, added up.
pub(super) fn most_explosions(die: &DieSpec, dice: u32) -> u32 {
    let all_at_full_depth = dice * die.max_extra_rolls();
    let (dice, chance) = (f64::from(dice), die.chance_to_explode());
    let ratio_to_next = |count: u32| chance * (dice + f64::from(count)) / f64::from(count + 1);
    // Chances are held as logarithms, since that of no explosion can be too small for an `f64`.
    let log_allowed = (dice * die.chance_past_depth()).ln();
    let mut log_chance = dice * (1.0 - chance).ln();
    for most in 0..all_at_full_depth {
        log_chance += ratio_to_next(most).ln();
        // The ratios only fall from here, so a geometric series bounds all the later chances.
        let ratio = ratio_to_next(most + 1);
        if ratio < 1.0 && log_chance - (1.0 - ratio).ln() < log_allowed {
            return most;
        }
    }
    all_at_full_depth
}
