//! The sum of the best few dice of a pool, without listing the pool's rolls.
//!
//! Every roll has a *cut-off*: the face of the last die kept. Walking the faces from the best down,
//! we count for each cut-off the rolls with `a` dice above it. Those `a` are all kept, the
//! remaining places are filled with the cut-off itself, and the dice below it only add ways.

use num_bigint::BigUint;
use num_traits::Pow;

use super::shape::{Cost, Shape};
use super::sum;
use super::weights::Weights;

/// `faces` runs from the first to be kept to the last, each as what it scores and its weight.
pub fn sum_of_best(faces: &[(i64, &BigUint)], dice: u32, kept: u32) -> Weights {
    let mut above = Weights::default();
    let mut below: BigUint = faces.iter().map(|&(_, weight)| weight).sum();
    let by_cut_off = faces.iter().flat_map(|&(score, weight)| {
        below -= weight;
        // Horner's rule in `above`, from the most dice above the cut-off down to none.
        let mut sums = Weights::default();
        for (at_cut_off, ways) in (1..).zip(ways_to_fill(weight, &below, dice, kept)) {
            sums = if at_cut_off > 1 { sum::sum(&sums, &above) } else { sums };
            sums.add(score * at_cut_off, ways);
        }
        if kept > 1 {
            above.add(score, weight.clone());
        }
        sums
    });
    by_cut_off.collect()
}

/// For 1, 2, … `kept` places left to the cut-off: the ways to choose which dice lie above it,
/// times the ways for the others to be no higher, with enough of them on it to fill those places.
fn ways_to_fill(
    on: &BigUint,
    below: &BigUint,
    dice: u32,
    kept: u32,
) -> impl Iterator<Item = BigUint> {
    let dropped = dice - kept;
    let not_above = on + below;
    let mut enough = Pow::pow(&not_above, dropped);
    // The ways in which one more die would be one too many below the cut-off.
    let mut one_too_many = Pow::pow(below, dropped + 1);
    let mut choices = num_integer::binomial(BigUint::from(dice), kept.into());
    (dropped + 1..=dice).map(move |others| {
        enough = &enough * &not_above - &one_too_many;
        one_too_many = &one_too_many * on * others / (others - dropped);
        choices = &choices * (dice - others + 1) / others;
        &choices * &enough
    })
}

/// `die` is the shape of what one die scores.
pub fn shape(die: Shape, dice: u32, kept: u32) -> Shape {
    let sums = die.times(kept);
    Shape::new(sums.low, sums.high, sums.step, sums.len, die.bits * f64::from(dice))
}

/// Averages the cost of one step of the walk over a grid of cut-offs and of places filled.
pub fn cost(die: Shape, faces: f64, dice: u32, kept: u32) -> Cost {
    const GRID: [f64; 4] = [0.125, 0.375, 0.625, 0.875];
    let result = shape(die, dice, kept);
    let step = |walked: f64, filled: f64| {
        let high = die.low + (walked * (die.slots() - 1.0)).ceil() as i128 * die.step;
        let len = (walked * die.len).ceil();
        let above = Shape { high, len, runs: die.runs.min(len), ..die };
        let sums = shape(above, dice, (filled * f64::from(kept - 1)).ceil() as u32);
        sum::cost(sums, above).nanos + 30.0 * (sums.len + len)
    };
    let mean_step = GRID.iter().flat_map(|&w| GRID.map(|f| step(w, f))).sum::<f64>() / 16.0;
    let merging = if kept > 1 { result.len / 2.0 * (60.0 + result.words()) } else { 0.0 };
    let filling = f64::from(kept + 2) * (300.0 + result.multiply_nanos(result));
    let nanos = faces * (f64::from(kept - 1) * mean_step + merging + filling);
    Cost { nanos, bytes: 3.0 * result.bytes() }
}
