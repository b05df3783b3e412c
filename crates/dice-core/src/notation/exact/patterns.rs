//! Counts `match`, `distinct` and `run` of fair dice by combinatorics, in time that does not grow
//! with their sides.
//!
//! A roll with `j` different values is made of three independent choices: a partition of the dice
//! into `j` sets, a choice of `j` faces, and one of the `j!` ways to give each set a face. `match`
//! depends on the partition alone, and `run` on the faces alone.

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Zero};

use super::key_layout::KeyLayout;
use crate::exact::cost::Cost;
use crate::exact::shape::Shape;
use crate::exact::weights::Weights;
use crate::notation::pool::Aggregate;

/// Numbers of ways, each with the size that it is for.
type WaysBySize = Vec<(u32, BigUint)>;

/// Counts the keys of this many rolls of a die whose faces are equally likely.
pub(super) fn count(die: &Weights, dice: u32, layout: &KeyLayout) -> Weights {
    if dice == 0 {
        return Weights::certain(0);
    }
    let faces = die.len();
    let partitions = partitions(dice as usize, faces, layout.has(Aggregate::Match));
    // This is j!, times the weight of one roll.
    let mut assignments = (die.total() / faces).pow(dice);
    let mut face_choices = BigUint::one();
    let mut keys_by_sets = Vec::new();
    for (sets, by_largest_set) in partitions.iter().enumerate().skip(1) {
        assignments *= sets;
        face_choices = face_choices * (faces + 1 - sets) / sets;
        let by_longest_run = if layout.has(Aggregate::Run) {
            choices_by_longest_run(faces, sets)
        } else {
            vec![(0, face_choices.clone())]
        };
        let mut keys = Weights::default();
        for (run, choices) in by_longest_run {
            let ways = choices * &assignments;
            for (largest_set, partitions) in by_largest_set {
                keys.add(layout.pattern_key(*largest_set, sets as u32, run), partitions * &ways);
            }
        }
        keys_by_sets.push(keys);
    }
    keys_by_sets.into_iter().flatten().collect()
}

/// For each number of sets, the ways to partition the dice into that many (Stirling numbers of the
/// second kind). With `by_largest_set`, they are split by the size of the largest set.
fn partitions(dice: usize, faces: usize, by_largest_set: bool) -> Vec<WaysBySize> {
    let most_sets = dice.min(faces);
    let mut found = vec![Vec::new(); most_sets + 1];
    // `table[n][j]` is the ways to partition `n` dice into `j` sets of at most `limit` dice.
    let mut table = vec![vec![BigUint::ZERO; most_sets + 1]; dice + 1];
    table[0][0] = BigUint::one();
    let first_limit = if by_largest_set { dice.div_ceil(most_sets) } else { dice };
    for limit in first_limit..=dice {
        let with_lower_limit = table[dice].clone();
        // The ways to choose a full set from the other dice: n - 1 choose `limit`.
        let mut full_sets = BigUint::one();
        // Raising the limit changes nothing for fewer dice than that.
        let first_changed = if limit == first_limit { 1 } else { limit };
        for n in first_changed..=dice {
            for j in n.div_ceil(limit)..=n.min(most_sets) {
                // The last die joins a set or starts one, but may not join a set that is full.
                let mut ways = &table[n - 1][j] * j + &table[n - 1][j - 1];
                if n > limit {
                    ways -= &full_sets * &table[n - 1 - limit][j - 1];
                }
                table[n][j] = ways;
            }
            if n > limit {
                full_sets = full_sets * n / (n - limit);
            }
        }
        for (sets, before) in with_lower_limit.into_iter().enumerate() {
            if table[dice][sets] > before {
                found[sets].push((limit as u32, &table[dice][sets] - before));
            }
        }
    }
    found
}

/// The ways to choose some of the consecutive faces, by the longest run among those chosen.
///
/// The faces not chosen leave gaps, into which the chosen ones are dealt (stars and bars).
/// Inclusion-exclusion over the gaps that get too many counts the choices with no longer run.
fn choices_by_longest_run(faces: usize, chosen: usize) -> WaysBySize {
    let gaps = faces - chosen + 1;
    // `deals[n]` is the ways to deal n faces into the gaps.
    let mut deals = vec![BigInt::one()];
    // `signed_gap_choices[n]` is (-1)^n times the ways to choose n gaps.
    let mut signed_gap_choices = vec![BigInt::one()];
    for n in 1..=chosen {
        deals.push(&deals[n - 1] * (gaps - 1 + n) / n);
        signed_gap_choices.push(-(&signed_gap_choices[n - 1] * (gaps + 1).saturating_sub(n) / n));
    }
    let mut by_longest_run = Vec::new();
    let mut with_shorter_runs = BigInt::ZERO;
    for longest in 1..=chosen {
        // Each gap that gets too many takes `longest + 1` faces before the rest are dealt.
        let deals_of_rest = deals.iter().rev().step_by(longest + 1);
        let terms = signed_gap_choices.iter().zip(deals_of_rest);
        let at_most: BigInt = terms.map(|(gap_choices, deals)| gap_choices * deals).sum();
        let exactly = &at_most - with_shorter_runs;
        if !exactly.is_zero() {
            by_longest_run.push((longest as u32, exactly.into_parts().1));
        }
        with_shorter_runs = at_most;
    }
    by_longest_run
}

/// The cost of [`count`]. See [`cost`](crate::exact::cost) for how it was measured.
pub(super) fn cost(die: Shape, dice: u32, layout: &KeyLayout) -> Cost {
    let all_dice = die.times(dice);
    let dice = f64::from(dice);
    let ways = Shape { bits: all_dice.bits.max(dice * die.len.log2()), ..all_dice };
    let sets = dice.min(die.len);
    let has_match = layout.has(Aggregate::Match);
    let set_sizes = if has_match { dice } else { 1.0 };
    let run_lengths = if layout.has(Aggregate::Run) { sets } else { 1.0 };

    let binomial = Shape { bits: ways.bits.min(dice) / 2.0, ..ways };
    let excluding_full_sets = if has_match { ways.multiply_nanos(binomial) / 2.0 } else { 0.0 };
    let table_cell = 80.0 + 2.0 * ways.words() + excluding_full_sets;
    let partitioning = (set_sizes / 2.0 + 1.0) * dice * sets * table_cell;
    let products = sets * run_lengths * (set_sizes + 10.0) / 2.0;
    Cost {
        nanos: partitioning + products * (ways.multiply_nanos(ways) + 60.0),
        bytes: (dice + set_sizes) * sets * ways.bytes_each(),
    }
}
