//! Fixed-point iteration on the chances after a setback, with a proof of how close it came.
//!
//! A sweep turns assumed chances into better ones, and the true chances are those that it leaves
//! unchanged. A small change proves nothing, since in a game that seldom ends every change is small.
//! So an answer is accepted only when it has an upper and a lower bound.
//!
//! A sweep is monotone: assuming more for one player never gives that player less. So if chances
//! that favour one player all move back when swept, they bound the truth on that side. A chance of
//! 0 or 1 is a bound too, which matters where a player is so sure to win that delay costs nothing.

use super::anderson::{Anderson, difference};
use super::budget::{Budget, Unsolved};
use super::sweep::Sweeper;
use crate::pig::game::Seat;

/// Chances closer than this are equal, for all that the solver can tell.
pub(crate) const PRECISION: f64 = 1e-9;

/// How far from the answer a bound may be in the longest games.
const MAX_GAP: f64 = 10.0 * PRECISION;

/// A change smaller than this could be rounding error.
const NOISE: f64 = 1e-14;

/// The change at which the first search stops. In most games that is well within [`PRECISION`].
const FIRST_TOLERANCE: f64 = 1e-12;

const FINEST_TOLERANCE: f64 = NOISE / 2.0;

/// The sweeps that a uniform bound is given to move back.
const UNIFORM_BOUND_SWEEPS: usize = 16;

/// A search is given up after this many sweeps that have not halved the change.
const MAX_STALLED_SWEEPS: u32 = 300;

/// Sweeps until the sweeper's tables are proved to be near the truth.
pub(super) fn converge(sweeper: &mut Sweeper, budget: &mut Budget) -> Result<(), Unsolved> {
    // The bounds are swept in tables of their own, so that the answer is not disturbed.
    let mut prover = sweeper.with_both_seats();
    let table_count = sweeper.tables.len();
    // With one table for both seats, each bound is the mirror image of the other.
    let favoured_seats = &[Seat::First, Seat::Second][..table_count];
    let mut assumed = sweeper.first_guess();
    let mut search = Search::new(sweeper);
    let mut tolerance = FIRST_TOLERANCE;
    loop {
        assumed = search.run(assumed, &|_| 0.0, tolerance, budget)?;
        let answer = assumed.repeat(2 / table_count);
        match first_wide_gap(&mut prover, &answer, favoured_seats, tolerance, budget)? {
            None => return Ok(()),
            Some(gap) => tolerance = finer_tolerance(tolerance, gap)?,
        }
    }
}

/// Chances after a setback that are an upper bound for the first player. So is every sweep of them.
pub(super) fn first_player_always_wins(sweeper: &Sweeper) -> Vec<f64> {
    let one_table = sweeper.transitions.goal * sweeper.transitions.setbacks.columns;
    [vec![1.0; one_table], vec![0.0; one_table]].concat()
}

/// Bounds the answer in favour of each seat. Returns the gap to the first bound that is too far
/// from it, which is infinite if no bound was found.
fn first_wide_gap(
    prover: &mut Sweeper,
    answer: &[f64],
    favoured_seats: &[Seat],
    tolerance: f64,
    budget: &mut Budget,
) -> Result<Option<f64>, Unsolved> {
    for &favoured in favoured_seats {
        if has_uniform_bound(prover, answer, favoured, budget)? {
            continue;
        }
        // With only "lose all", a search takes few sweeps, so first try for the closer bound again.
        if prover.transitions.setbacks.columns == 1 && tolerance > FINEST_TOLERANCE {
            return Ok(Some(f64::INFINITY));
        }
        let gap = gap_to_biased_bound(prover, answer, favoured, tolerance.max(NOISE), budget)?;
        if gap >= MAX_GAP {
            return Ok(Some(gap));
        }
    }
    Ok(None)
}

/// The tolerance for the next search, after this one left too wide a gap.
fn finer_tolerance(tolerance: f64, gap: f64) -> Result<f64, Unsolved> {
    /// Aims below what is needed, so that one more search is usually enough.
    const MARGIN: f64 = 0.7;
    // The gap shrinks in proportion to the tolerance.
    let needed = tolerance * MAX_GAP / gap;
    let is_out_of_reach = gap.is_finite() && needed < FINEST_TOLERANCE / 2.0;
    if tolerance == FINEST_TOLERANCE || is_out_of_reach {
        return Err(Unsolved::NoConvergence);
    }
    Ok((MARGIN * needed).max(FINEST_TOLERANCE))
}

/// 1 if raising the chance at this index favours the seat, and -1 if lowering it does. The first
/// half of the `count` chances are the first player's.
fn direction(index: usize, count: usize, favoured: Seat) -> f64 {
    let owner = if 2 * index < count { Seat::First } else { Seat::Second };
    if owner == favoured { 1.0 } else { -1.0 }
}

/// Whether the answer, moved by half of [`PRECISION`] everywhere, is a bound. That shows within a
/// few sweeps if games can end after a few setbacks.
fn has_uniform_bound(
    prover: &mut Sweeper,
    answer: &[f64],
    favoured: Seat,
    budget: &mut Budget,
) -> Result<bool, Unsolved> {
    let count = answer.len();
    let direction = |index| direction(index, count, favoured);
    let bound: Vec<f64> =
        (0..count).map(|index| answer[index] + direction(index) * PRECISION / 2.0).collect();
    let is_past_certainty = |index: usize| direction(index) * (bound[index] - 0.5) >= 0.5;

    let mut swept = bound.clone();
    for _ in 0..UNIFORM_BOUND_SWEEPS {
        swept = prover.sweep(&swept, budget)?;
        let moved_back = |index: usize| direction(index) * (bound[index] - swept[index]) > NOISE;
        if (0..count).all(|index| moved_back(index) || is_past_certainty(index)) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Finds a bound for longer games, and returns its largest distance from the answer.
///
/// The bound solves a biased game, in which every sweep gives one player twice the `tolerance`. It
/// is solved to within `tolerance`, so a sweep without the bias moves it back by at least that.
fn gap_to_biased_bound(
    prover: &mut Sweeper,
    answer: &[f64],
    favoured: Seat,
    tolerance: f64,
    budget: &mut Budget,
) -> Result<f64, Unsolved> {
    let bias = |index| direction(index, answer.len(), favoured) * 2.0 * tolerance;
    let bound = Search::new(prover).run(answer.to_vec(), &bias, tolerance, budget)?;
    Ok(max_norm(&difference(&bound, answer)))
}

/// The search for chances that a sweep leaves unchanged. It can be resumed with a finer tolerance.
pub(super) struct Search<'s, 'a> {
    sweeper: &'s mut Sweeper<'a>,
    anderson: Anderson,
}

impl<'s, 'a> Search<'s, 'a> {
    pub(super) fn new(sweeper: &'s mut Sweeper<'a>) -> Self {
        Self { sweeper, anderson: Anderson::default() }
    }

    /// Returns chances that a sweep, with `bias` added to each by its index, changes by at most
    /// `tolerance`. That sweep is the last one made, so the tables hold its results.
    pub(super) fn run(
        &mut self,
        mut assumed: Vec<f64>,
        bias: &dyn Fn(usize) -> f64,
        tolerance: f64,
        budget: &mut Budget,
    ) -> Result<Vec<f64>, Unsolved> {
        let biases: Vec<f64> = (0..assumed.len()).map(bias).collect();
        // Extrapolation can overshoot 0 or 1. When turns are counted, the values are not chances.
        let are_chances = self.sweeper.turn_reward == 0.0;
        let in_range = |value: f64| if are_chances { value.clamp(0.0, 1.0) } else { value };

        let mut last_halved_at = f64::INFINITY;
        let mut stalled_sweeps = 0;
        while stalled_sweeps < MAX_STALLED_SWEEPS {
            let mut result = self.sweeper.sweep(&assumed, budget)?;
            for (value, bias) in result.iter_mut().zip(&biases) {
                *value = in_range(*value + bias);
            }
            let residual = difference(&result, &assumed);
            let change = max_norm(&residual);
            if change <= tolerance {
                return Ok(assumed);
            }
            if change < last_halved_at / 2.0 {
                last_halved_at = change;
                stalled_sweeps = 0;
            } else {
                stalled_sweeps += 1;
            }
            assumed = self.anderson.extrapolate(result, residual);
            assumed.iter_mut().for_each(|value| *value = in_range(*value));
            self.sweeper.uncharged_work += Anderson::work(assumed.len());
        }
        Err(Unsolved::NoConvergence)
    }
}

/// The largest absolute value; infinite if any is NaN.
fn max_norm(values: &[f64]) -> f64 {
    let size = |value: &f64| if value.is_nan() { f64::INFINITY } else { value.abs() };
    values.iter().map(size).fold(0.0, f64::max)
}
