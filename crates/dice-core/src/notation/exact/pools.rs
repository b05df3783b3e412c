//! Counting the facts of a pool, by the quickest method that fits what is asked.

use num_bigint::BigUint;

use super::meter::{Counted, Meter};
use super::packing::Packing;
use super::{patterns, plan_pool, sweep};
use crate::exact::shape::Shape;
use crate::exact::weights::Weights;
use crate::exact::{keep, keep_mixed};
use crate::notation::diagnostic::Diagnostic;
use crate::notation::die_spec::{DieSpec, MAX_EXTRA_ROLLS};
use crate::notation::pool::{End, Keep, kept_end, kept_range};

/// The total of a rolled number of fresh rolls, by Horner's rule from the most rolls down.
pub fn repeat(meter: &mut Meter, counts: &Weights, each: &Weights) -> Counted {
    if *counts == Weights::certain(counts.low()) {
        return meter.repeated(each, counts.low() as u32);
    }
    let (mut sums, mut unrolled, each_total) =
        (Weights::default(), BigUint::from(1u32), each.total());
    let fewer = counts.iter().rev().skip(1).map(|(count, _)| count).chain([0]);
    for ((count, ways), next) in counts.iter().rev().zip(fewer) {
        let gap = (count - next) as u32;
        sums.add(0, ways * &unrolled);
        let between = meter.repeated(each, gap)?;
        sums = meter.sum(&sums, &between)?;
        unrolled *= each_total.pow(gap);
    }
    Ok(sums)
}

pub fn dice(
    meter: &mut Meter,
    counts: &Weights,
    die: &DieSpec,
    keeps: &[Keep],
    asked: &Packing,
) -> Counted {
    meter.pay(plan_pool::die_cost(die))?;
    let score = |member| asked.score(member);
    if asked.is_additive() && keeps.is_empty() {
        let each = match die.explodes_separately() {
            true => whole_die(meter, die, &score)?,
            false => whole_die(meter, die, &|roll| roll)?.map(&score),
        };
        return repeat(meter, counts, &each);
    }
    if die.explodes_separately() {
        let rolls = one_roll(die, &|roll| roll);
        return Meter::mix(meter, counts, &mut |meter, dice| {
            let hands = exploded_hands(meter, die, dice as u32)?;
            sweep::count(meter, &rolls, hands, keeps, asked)
        });
    }
    let member = [whole_die(meter, die, &|roll| roll)?];
    Meter::mix(meter, counts, &mut |meter, dice| alike(meter, &member, dice as u32, keeps, asked))
}

/// A known number of members, all of one kind.
fn alike(
    meter: &mut Meter,
    kind: &[Weights; 1],
    dice: u32,
    keeps: &[Keep],
    asked: &Packing,
) -> Counted {
    let [member] = kind;
    let left = kept_range(keeps, dice as usize).len() as u32;
    let scores = || member.clone().map(&|value| asked.score(value));
    match kept_end(keeps, dice as usize) {
        _ if asked.is_additive() && left == dice => meter.repeated(&scores(), dice),
        Some(end) if asked.is_additive() => {
            meter.pay(keep::cost(Shape::of(&scores()), member.len() as f64, dice, left))?;
            let mut ranked: Vec<_> =
                member.iter().map(|(it, ways)| (asked.score(it), ways)).collect();
            if end == End::Highest {
                ranked.reverse();
            }
            Ok(keep::best_of(&ranked, dice, left))
        }
        _ if left == dice && patterns::fits(Shape::of(member), asked) => {
            meter.pay(patterns::cost(Shape::of(member), dice, asked))?;
            Ok(patterns::count(member, dice, asked))
        }
        _ => sweep::count(meter, kind, vec![(vec![dice], 1u32.into())], keeps, asked),
    }
}

pub fn group(meter: &mut Meter, items: Vec<Weights>, keeps: &[Keep], asked: &Packing) -> Counted {
    let (size, score) = (items.len(), |member| asked.score(member));
    let left = kept_range(keeps, size).len();
    match kept_end(keeps, size) {
        _ if asked.is_additive() && left == size => {
            let mut items = items.into_iter();
            items.try_fold(Weights::certain(0), |sums, item| meter.sum(&sums, &item.map(&score)))
        }
        Some(end) if asked.is_additive() => {
            let values: Weights = items.iter().flat_map(Weights::clone).collect();
            let bits = items.iter().map(|item| item.total().bits() as f64).sum();
            let scores = Shape::of(&values.clone().map(&score));
            meter.pay(keep_mixed::cost(scores, values.len() as f64, size, left, bits))?;
            let mut ranked: Vec<i64> = values.iter().map(|(value, _)| value).collect();
            if end == End::Highest {
                ranked.reverse();
            }
            Ok(keep_mixed::best_of(&items, &ranked, left, &score))
        }
        _ => {
            let (mut kinds, mut hand) = (Vec::new(), Vec::new());
            for item in items {
                match kinds.iter().position(|kind| *kind == item) {
                    Some(kind) => hand[kind] += 1,
                    None => {
                        kinds.push(item);
                        hand.push(1);
                    }
                }
            }
            sweep::count(meter, &kinds, vec![(hand, 1u32.into())], keeps, asked)
        }
    }
}

/// The scores of one roll: where it ends the die, and where it explodes.
fn one_roll(die: &DieSpec, score: &dyn Fn(i64) -> i64) -> [Weights; 2] {
    let ways_of_side = die.ways_of_side();
    let ways =
        |face| ways_of_side[usize::from(die.reroll.is_some_and(|(_, when)| when.holds(face)))];
    let faces = (1..=die.faces.sides().get()).map(|side| die.faces.value(side));
    [false, true].map(|explodes| {
        let faces = faces.clone().filter(|&face| die.explodes_on(face) == explodes);
        faces.map(|face| (score(die.clamped(face)), ways(face).into())).collect()
    })
}

/// One die is some rolls that explode and then a last roll. The rolls that it never needed still
/// multiply its ways, so that every path shares one denominator.
fn whole_die(meter: &mut Meter, die: &DieSpec, score: &dyn Fn(i64) -> i64) -> Counted {
    let [ending, exploding] = one_roll(die, score);
    if die.explode.is_none() {
        return Ok(ending);
    }
    let (mut paths, mut so_far) = (Vec::new(), Weights::certain(0));
    for unneeded in (0..=MAX_EXTRA_ROLLS).rev() {
        let unneeded = BigUint::from(die.ways()).pow(unneeded);
        let padded = so_far.iter().map(|(value, ways)| (value, ways * &unneeded)).collect();
        paths.push(meter.sum(&padded, &ending)?);
        so_far = meter.sum(&so_far, &exploding)?;
    }
    Ok(paths.into_iter().chain([so_far]).flatten().collect())
}

/// How many rolls of each kind in [`one_roll`] these dice can come to, and in how many orders.
fn exploded_hands(
    meter: &mut Meter,
    die: &DieSpec,
    dice: u32,
) -> Result<Vec<sweep::Hand>, Diagnostic> {
    // A key counts exploding rolls in ones, and in a higher digit the dice that met the cap.
    let (most, all) = (i64::from(MAX_EXTRA_ROLLS), BigUint::from(die.ways()));
    let capped = (most + 1) * i64::from(dice) + 1;
    let ended = (0..=most).map(|explosions| (explosions, all.pow((most - explosions) as u32)));
    let one_die = ended.chain([(most + 1 + capped, 1u32.into())]).collect();
    let hand = |(key, ways)| (vec![dice - (key / capped) as u32, (key % capped) as u32], ways);
    Ok(meter.repeated(&one_die, dice)?.into_iter().map(hand).collect())
}
