//! The sum of the best few of some unlike rolls, without listing their combinations.
//!
//! The *cut-off* is the value of the last roll kept. It is `c` when fewer than `kept` rolls beat `c`,
//! but not when fewer than `kept` reach it. Either way the places left over are filled with `c`.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::shape::{Cost, Shape};
use super::sum;
use super::weights::Weights;

/// `ranked` has every value of the rolls, from the first to be kept to the last.
pub fn sum_of_best(
    rolls: &[Weights],
    ranked: &[i64],
    kept: usize,
    score: &dyn Fn(i64) -> i64,
) -> Weights {
    let mut sums = BTreeMap::<i64, BigUint>::new();
    let mut sides: Vec<_> = rolls.iter().map(|roll| (Weights::default(), roll.total())).collect();
    let mut beating = by_how_many(&sides, kept);
    for &cut_off in ranked {
        for (roll, (above, below)) in rolls.iter().zip(&mut sides) {
            if let Some(ways) = roll.get(cut_off) {
                above.add(score(cut_off), ways.clone());
                *below -= ways;
            }
        }
        let reaching = by_how_many(&sides, kept);
        let filling = |above: usize| (kept - above) as i64 * score(cut_off);
        for (above, layer) in beating.into_iter().enumerate() {
            layer
                .into_iter()
                .for_each(|(sum, ways)| *sums.entry(sum + filling(above)).or_default() += ways);
        }
        for (above, layer) in reaching.iter().enumerate() {
            layer
                .iter()
                .for_each(|(sum, ways)| *sums.entry(sum + filling(above)).or_default() -= ways);
        }
        beating = reaching;
    }
    sums.into_iter().collect()
}

/// Each roll is its scores above a line, and its ways below. For each number of rolls above the
/// line, short of `kept`, this gives the sums of their scores.
fn by_how_many(sides: &[(Weights, BigUint)], kept: usize) -> Vec<Weights> {
    let mut layers = vec![Weights::default(); kept];
    layers[0] = Weights::certain(0);
    for (above, below) in sides {
        for count in (0..kept).rev() {
            let stay = layers[count].iter().map(|(sum, ways)| (sum, ways * below));
            let rise = count.checked_sub(1).map(|fewer| sum::sum(&layers[fewer], above));
            layers[count] = stay.chain(rise.unwrap_or_default()).collect();
        }
    }
    layers
}

/// `scores` covers every roll, and `bits` is for them all together.
pub fn cost(scores: Shape, values: f64, rolls: usize, kept: usize, bits: f64) -> Cost {
    // On average, half the values lie above the line and half the places are filled.
    let high = scores.low + (scores.slots() / 2.0) as i128 * scores.step;
    let len = (scores.len / 2.0).ceil();
    let above = Shape { high, len, runs: len.min(8.0), bits: bits / rolls as f64, ..scores };
    let layer = Shape { bits, ..above.times(kept as u32 / 2) };
    let step =
        200.0 + 150.0 * layer.len + if kept > 1 { sum::cost(layer, above).nanos } else { 0.0 };
    Cost { nanos: values * (rolls * kept) as f64 * step, bytes: 8.0 * kept as f64 * layer.bytes() }
}
