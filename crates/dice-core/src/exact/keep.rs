//! The sum of the best few of some identical dice, as in `4d6kh3`, without listing their rolls.
//!
//! Every roll has a *cut-off*: the face at which the dice are split into kept and dropped ones (an
//! order statistic). The rolls are counted for each possible cut-off, by the quickest [`KeepMethod`].

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::cost::Cost;
use super::shape::Shape;
use super::weights::Weights;
use super::{convolution, power};

/// A way to count the rolls of each cut-off. All give the same result.
#[derive(Clone, Copy, Debug)]
enum KeepMethod {
    /// Best when many dice are kept, as in `100d20kh50`.
    Horner,
    /// Best when few are kept, and the faces have many different weights, as in `10d10!!kh5`.
    RunningPowers,
    /// Best when few are dropped, as in `1000d20dl1`.
    DroppedDice,
}

/// `faces` runs from the best face to the worst, each as its score and its weight. `die` is the shape
/// of one die's score.
pub(crate) fn sum_of_best(faces: &[(i64, &BigUint)], die: Shape, dice: u32, kept: u32) -> Weights {
    if kept == 0 {
        return Weights::certain(0);
    }
    match quickest(die, faces.len() as f64, dice, kept).0 {
        KeepMethod::Horner => by_horner(faces, dice, kept),
        KeepMethod::RunningPowers => by_running_powers(faces, dice, kept),
        KeepMethod::DroppedDice => by_dropped_dice(faces, dice, dice - kept),
    }
}

/// The cost of [`sum_of_best`]. See [`cost`](super::cost) for how it was measured.
pub(crate) fn cost(die: Shape, faces: f64, dice: u32, kept: u32) -> Cost {
    if kept == 0 { Cost::default() } else { quickest(die, faces, dice, kept).1 }
}

/// The score of the one die that has this rank, where the best has rank 1. It is the cut-off when
/// that many dice are kept.
pub(crate) fn nth_best(faces: &[(i64, &BigUint)], dice: u32, rank: u32) -> Weights {
    let mut better_ways = BigUint::ZERO;
    let mut worse_ways: BigUint = faces.iter().map(|&(_, weight)| weight).sum();
    let with_ways = |&(score, weight): &(i64, &BigUint)| {
        worse_ways -= weight;
        let other_dice = ways_of_other_dice(weight, &worse_ways, dice, rank);
        let ways = other_dice.fold(BigUint::ZERO, |so_far, ways| so_far * &better_ways + ways);
        better_ways += weight;
        (score, ways)
    };
    faces.iter().map(with_ways).collect()
}

/// The cost of [`nth_best`].
pub(crate) fn nth_best_cost(die: Shape, faces: f64, dice: u32, rank: u32) -> Cost {
    let result = Shape { len: faces, bits: die.bits * f64::from(dice), ..die };
    let each_step = 300.0 + result.multiply_nanos(result);
    Cost { nanos: faces * f64::from(rank + 2) * each_step, bytes: 2.0 * result.bytes() }
}

fn quickest(die: Shape, faces: f64, dice: u32, kept: u32) -> (KeepMethod, Cost) {
    let mut others = vec![(KeepMethod::RunningPowers, running_powers_cost(die, faces, dice, kept))];
    let dropped = dice - kept;
    // With fewer dropped than kept, a sum of all the dice cannot overflow.
    if (1..kept).contains(&dropped) {
        others.push((KeepMethod::DroppedDice, dropped_dice_cost(die, faces, dice, dropped)));
    }
    let horner = (KeepMethod::Horner, horner_cost(die, faces, dice, kept));
    others.into_iter().fold(horner, |best, other| if other.1.beats(best.1) { other } else { best })
}

/// Here the cut-off is the best die that is dropped. It is `c` when too few dice are worse than `c`
/// to be all the dropped ones, unless too few are worse than the next better face as well. So the
/// ways of each cut-off are the difference of two counts. In both, the other dice are simply added
/// up, and `c` is taken away once for each of them that must be dropped too.
fn by_dropped_dice(faces: &[(i64, &BigUint)], dice: u32, dropped: u32) -> Weights {
    let mut sums = BTreeMap::<i64, BigUint>::new();
    let mut worse_ways = BigUint::ZERO;
    for (index, &(cut_off, weight)) in faces.iter().enumerate().rev() {
        let not_worse: Weights =
            faces[..=index].iter().map(|&(score, weight)| (score, weight.clone())).collect();
        let worse_cut_off = faces.get(index + 1).map(|&(score, _)| score);
        // This is (dice choose worse_dice) * worse_ways^worse_dice.
        let mut choices = BigUint::from(1u32);
        for worse_dice in 0..dropped {
            let also_dropped = i64::from(dropped - worse_dice);
            for (sum, ways) in power::repeated(&not_worse, dice - worse_dice) {
                let ways = ways * &choices;
                *sums.entry(sum - also_dropped * cut_off).or_default() += &ways;
                if let Some(worse_cut_off) = worse_cut_off {
                    *sums.entry(sum - also_dropped * worse_cut_off).or_default() -= ways;
                }
            }
            choices = choices * &worse_ways * (dice - worse_dice) / (worse_dice + 1);
        }
        worse_ways += weight;
    }
    sums.into_iter().collect()
}

/// Here the cut-off is the worst die that is kept. The rolls are counted by how many dice are better
/// than it. Those are all kept, the other kept dice show the cut-off itself, and the dropped dice
/// only multiply the ways.
fn by_horner(faces: &[(i64, &BigUint)], dice: u32, kept: u32) -> Weights {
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

/// As [`by_horner`], but the sums of the better dice are carried from each cut-off to the next, by
/// the binomial theorem, so nothing is convolved.
fn by_running_powers(faces: &[(i64, &BigUint)], dice: u32, kept: u32) -> Weights {
    // `better_sums[n]` has the sums of n dice that are all better than the cut-off.
    let mut better_sums = vec![Weights::default(); kept as usize];
    better_sums[0] = Weights::certain(0);
    let mut worse_ways: BigUint = faces.iter().map(|&(_, weight)| weight).sum();
    let mut sums = Weights::default();
    for &(score, weight) in faces {
        worse_ways -= weight;
        let other_dice = ways_of_other_dice(weight, &worse_ways, dice, kept);
        for ((kept_at_cut_off, ways), better) in (1..).zip(other_dice).zip(better_sums.iter().rev())
        {
            sums.add_shifted(better, score * kept_at_cut_off, &ways);
        }
        for count in (1..kept).rev() {
            let (of_fewer_dice, rest) = better_sums.split_at_mut(count as usize);
            // This is (count choose on_face) * weight^on_face.
            let mut ways = BigUint::from(1u32);
            for (on_face, others) in (1..).zip(of_fewer_dice.iter().rev()) {
                ways = ways * weight * (count + 1 - on_face) / on_face;
                rest[0].add_shifted(others, score * i64::from(on_face), &ways);
            }
        }
    }
    sums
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

fn dropped_dice_cost(die: Shape, faces: f64, dice: u32, dropped: u32) -> Cost {
    let sums = die.times(dice);
    let choices = Shape { bits: f64::from(dropped) * (die.bits + f64::from(dice).log2()), ..die };
    let merging = sums.len * (sums.multiply_nanos(choices) + 100.0 + 2.0 * sums.words());
    let power = power::cost(die, dice);
    // On average, half the faces are not worse than the cut-off.
    let powers = (faces + 1.0) / 2.0 * f64::from(dropped);
    Cost { nanos: powers * (power.nanos + merging), bytes: power.bytes + 1.5 * sums.bytes() }
}

fn running_powers_cost(die: Shape, faces: f64, dice: u32, kept: u32) -> Cost {
    let result = shape(die, dice, kept);
    let longest = die.times(kept - 1);
    // On average, a pass reads the sums of a third of the dice, over half of the faces.
    let mean = Shape { len: longest.len / 6.0, bits: longest.bits / 2.0, ..longest };
    let kept = f64::from(kept);
    let carrying = kept * (kept - 1.0) / 2.0 * (200.0 + mean.len * mean.multiply_nanos(mean));
    let each_count = 300.0 + result.multiply_nanos(result) + 5.0 * result.len;
    let adding = (kept + 2.0) * each_count + kept * 1.5 * mean.len * result.multiply_nanos(mean);
    Cost { nanos: 1.5 * faces * (carrying + adding), bytes: (2.0 + kept / 2.0) * result.bytes() }
}

fn horner_cost(die: Shape, faces: f64, dice: u32, kept: u32) -> Cost {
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded_cases(256))]

        #[test]
        fn all_methods_agree(
            faces in prop::collection::vec((-4..4i64, (1..4u32).prop_map(BigUint::from)), 1..7),
            kept in 1..6u32,
            dropped in 1..5u32,
        ) {
            let faces: Vec<_> = faces.iter().map(|(score, weight)| (*score, weight)).collect();
            let dice = kept + dropped;
            let expected = by_horner(&faces, dice, kept);
            prop_assert_eq!(&by_running_powers(&faces, dice, kept), &expected);
            prop_assert_eq!(&by_dropped_dice(&faces, dice, dropped), &expected);
        }
    }
}
