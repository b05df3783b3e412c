//! The sum of the best few of some identical dice, as in `4d6kh3`, without listing their rolls.
//!
//! Every roll has a *cut-off*: the face of the last die that is kept (an order statistic). For each
//! possible cut-off, the rolls are counted by how many dice are better than it. Those dice are all
//! kept, the other kept dice show the cut-off itself, and the dropped dice only multiply the ways.

use num_bigint::BigUint;

use super::convolution;
use super::cost::Cost;
use super::shape::Shape;
use super::weights::Weights;

/// `faces` runs from the best face to the worst, each as its score and its weight. At least one die
/// must be kept.
pub(crate) fn sum_of_best(faces: &[(i64, &BigUint)], dice: u32, kept: u32) -> Weights {
    let mut better_scores = Weights::default();
    let mut worse_ways: BigUint = faces.iter().map(|&(_, weight)| weight).sum();
    let by_cut_off = faces.iter().flat_map(|&(score, weight)| {
        worse_ways -= weight;
        // Horner's rule in `better_scores`, from the most dice better than the cut-off to none.
        let mut sums = Weights::default();
        for (kept_at_cut_off, ways) in
            (1..).zip(ways_of_other_dice(weight, &worse_ways, dice, kept))
        {
            if kept_at_cut_off > 1 {
                sums = convolution::sum(&sums, &better_scores);
            }
            sums.add(score * kept_at_cut_off, ways);
        }
        if kept > 1 {
            better_scores.add(score, weight.clone());
        }
        sums
    });
    by_cut_off.collect()
}

/// For 1, 2, … `kept` dice kept at the cut-off: the ways to choose which dice are better than it,
/// times the ways for the others to be no better, with no more of them worse than are dropped.
fn ways_of_other_dice(
    equal_ways: &BigUint,
    worse_ways: &BigUint,
    dice: u32,
    kept: u32,
) -> impl Iterator<Item = BigUint> {
    let dropped = dice - kept;
    let not_better_ways = equal_ways + worse_ways;
    let mut valid_ways = not_better_ways.pow(dropped);
    // The ways in which the next die is the first one too many that is worse than the cut-off.
    let mut one_too_many = worse_ways.pow(dropped + 1);
    let mut choices = num_integer::binomial(BigUint::from(dice), kept.into());
    (dropped + 1..=dice).map(move |other_dice| {
        valid_ways = &valid_ways * &not_better_ways - &one_too_many;
        one_too_many = &one_too_many * equal_ways * other_dice / (other_dice - dropped);
        choices = &choices * (dice - other_dice + 1) / other_dice;
        &choices * &valid_ways
    })
}

/// The shape of [`sum_of_best`]. `die` is the shape of one die's score.
fn shape(die: Shape, dice: u32, kept: u32) -> Shape {
    let sums = die.times(kept);
    Shape::new(sums.low, sums.high, sums.step, sums.len, die.bits * f64::from(dice))
}

/// The cost of [`sum_of_best`]. See [`cost`](super::cost) for how it was measured.
pub(crate) fn cost(die: Shape, faces: f64, dice: u32, kept: u32) -> Cost {
    let horner_step_nanos = |share_of_faces: f64, share_of_kept: f64| {
        let high = die.low + (share_of_faces * (die.dense_len() - 1.0)).ceil() as i128 * die.step;
        let len = (share_of_faces * die.len).ceil();
        let better = Shape { high, len, runs: die.runs.min(len), ..die };
        let sums = shape(better, dice, (share_of_kept * f64::from(kept - 1)).ceil() as u32);
        convolution::cost(sums, better).nanos + 30.0 * (sums.len + len)
    };
    // Steps grow with both shares, so their mean is taken by the midpoint rule on a 4 by 4 grid.
    const MIDPOINTS: [f64; 4] = [0.125, 0.375, 0.625, 0.875];
    let samples = MIDPOINTS.iter().flat_map(|&x| MIDPOINTS.map(|y| horner_step_nanos(x, y)));
    let horner = f64::from(kept - 1) * (samples.sum::<f64>() / 16.0);

    let result = shape(die, dice, kept);
    let merging = if kept > 1 { result.len / 2.0 * (60.0 + result.words()) } else { 0.0 };
    let other_dice = f64::from(kept + 2) * (300.0 + result.multiply_nanos(result));
    Cost { nanos: faces * (horner + merging + other_dice), bytes: 3.0 * result.bytes() }
}
