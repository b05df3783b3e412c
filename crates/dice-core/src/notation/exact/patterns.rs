//! `match`, `distinct` and `run` of fair dice, in time that does not grow with their sides.
//!
//! A roll with `j` different values is a split of the dice into `j` sets, a choice of `j` faces, and
//! one of `j!` pairings of the two. `match` depends on the split alone, and `run` on the faces alone.

use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

use super::packing::Packing;
use crate::exact::shape::{Cost, Shape};
use crate::exact::weights::Weights;
use crate::notation::pool::Aggregate;

pub fn fits(die: Shape, asked: &Packing) -> bool {
    let is_fair = die.runs == 1.0;
    asked.facts().all(|fact| match fact {
        Aggregate::Match | Aggregate::Distinct => is_fair,
        Aggregate::Run => is_fair && die.step <= 1,
        _ => false,
    })
}

pub fn cost(die: Shape, dice: u32, asked: &Packing) -> Cost {
    let (dice, ways) = (f64::from(dice), die.times(dice));
    let ways = Shape { bits: ways.bits.max(dice * die.len.log2()), ..ways };
    let sets = dice.min(die.len);
    let sizes = if asked.has(Aggregate::Match) { dice } else { 1.0 };
    let runs = if asked.has(Aggregate::Run) { sets } else { 1.0 };
    let short = Shape { bits: ways.bits.min(dice) / 2.0, ..ways };
    let step = if asked.has(Aggregate::Match) { ways.multiply_nanos(short) / 2.0 } else { 0.0 };
    let splitting = (sizes / 2.0 + 1.0) * dice * sets * (80.0 + 2.0 * ways.words() + step);
    let pairing = sets * runs * (sizes + 10.0) * (ways.multiply_nanos(ways) + 60.0) / 2.0;
    Cost { nanos: splitting + pairing, bytes: (dice + sizes) * sets * ways.bytes_each() }
}

pub fn count(die: &Weights, dice: u32, asked: &Packing) -> Weights {
    let (faces, mut keys) = (die.len(), Vec::new());
    if dice == 0 {
        return Weights::certain(0);
    }
    let splits = splits(dice as usize, faces, asked.has(Aggregate::Match));
    let mut pairings = (die.total() / faces).pow(dice);
    let mut choices = BigUint::from(1u32);
    for (sets, by_largest) in splits.iter().enumerate().skip(1) {
        pairings *= sets;
        choices = choices * (faces + 1 - sets) / sets;
        let by_run =
            if asked.has(Aggregate::Run) { runs(faces, sets) } else { vec![(0, choices.clone())] };
        let mut with_so_many = Weights::default();
        for (run, choices) in by_run {
            let ways = choices * &pairings;
            for (largest, splits) in by_largest {
                with_so_many.add(asked.pattern(*largest, sets as u32, run), splits * &ways);
            }
        }
        keys.push(with_so_many);
    }
    keys.into_iter().flatten().collect()
}

/// For each number of sets, the ways to split the dice into so many: by the largest set, if wanted.
fn splits(dice: usize, faces: usize, by_largest: bool) -> Vec<Vec<(u32, BigUint)>> {
    let most_sets = dice.min(faces);
    let mut found = vec![Vec::new(); most_sets + 1];
    // `table[n][j]` splits `n` dice into `j` sets of at most `largest`.
    let mut table = vec![vec![BigUint::ZERO; most_sets + 1]; dice + 1];
    table[0][0] = 1u32.into();
    let least = if by_largest { dice.div_ceil(most_sets) } else { dice };
    for largest in least..=dice {
        let with_smaller = table[dice].clone();
        let mut companions = BigUint::from(1u32);
        // Too few dice to fill a set split as they did before.
        for n in if largest == least { 1 } else { largest }..=dice {
            for j in n.div_ceil(largest)..=n.min(most_sets) {
                // The last die joins a set or starts one, but may not join a set that is full.
                let mut ways = &table[n - 1][j] * j + &table[n - 1][j - 1];
                if n > largest {
                    ways -= &companions * &table[n - 1 - largest][j - 1];
                }
                table[n][j] = ways;
            }
            if n > largest {
                companions = companions * n / (n - largest);
            }
        }
        for ((found, now), before) in found.iter_mut().zip(&table[dice]).zip(with_smaller) {
            if *now > before {
                found.push((largest as u32, now - before));
            }
        }
    }
    found
}

/// The ways to choose some of the faces in a row, by their longest run.
///
/// The faces not chosen leave gaps for the others to fill. Inclusion and exclusion over the gaps
/// that hold too many counts the choices with no run past a given length.
fn runs(faces: usize, chosen: usize) -> Vec<(u32, BigUint)> {
    let gaps = faces - chosen + 1;
    let (mut fillings, mut overfull) = (vec![BigInt::from(1)], vec![BigInt::from(1)]);
    for n in 1..=chosen {
        fillings.push(&fillings[n - 1] * (gaps - 1 + n) / n);
        overfull.push(-(&overfull[n - 1] * (gaps + 1).saturating_sub(n) / n));
    }
    let mut with_shorter = BigInt::ZERO;
    let by_longest = (1..=chosen).map(|longest| {
        let terms = overfull.iter().zip(fillings.iter().rev().step_by(longest + 1));
        let at_most: BigInt = terms.map(|(gaps, fillings)| gaps * fillings).sum();
        let exactly = &at_most - &with_shorter;
        with_shorter = at_most;
        (longest as u32, exactly.into_parts().1)
    });
    by_longest.filter(|(_, ways)| !ways.is_zero()).collect()
}
