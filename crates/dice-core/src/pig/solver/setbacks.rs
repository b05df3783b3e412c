//! Closing the loop that falling scores make, and proving that it has closed.
//!
//! A sweep turns assumed chances after a setback into better ones. A small change from one sweep
//! to the next proves nothing, since in a game that seldom ends the chances creep; so the answer is
//! accepted only once it has been fenced in from both sides.
//!
//! Sweeping is monotone in the first player's chances. So if chances tilted towards one player all
//! fall back when swept, the truth lies on the near side of them: they are a fence. So is a
//! chance of 0 or 1, which matters where one player is so sure to win that they could dawdle.

use super::anderson::{History, difference};
use super::budget::{Budget, Unsolved};
use super::sweep::Sweeper;
use crate::pig::strategy::Strategy;

/// Chances closer than this are equal, for all that the solver can tell.
pub const PRECISION: f64 = 1e-9;

/// How far from the answer a fence may stand in the longest games.
const WIDEST_GAP: f64 = 10.0 * PRECISION;

/// A movement smaller than this could be rounding.
const NOISE: f64 = 1e-14;

/// Sweeps until the sweeper's tables are proved to be near the truth.
pub fn converge(
    sweeper: &mut Sweeper,
    strategies: [Strategy; 2],
    budget: &mut Budget,
) -> Result<(), Unsolved> {
    const FINEST: f64 = NOISE / 2.0;
    let mut prover = Sweeper::between(sweeper.moves, &strategies);
    let (mut search, mut assumed, mut tolerance) = (Search::default(), sweeper.guesses(), 1e-12);
    // With both seats alike, one fence is the other's mirror image.
    let sides = &[1.0, -1.0][..sweeper.tables.len()];
    'searches: loop {
        assumed = search.settle(sweeper, assumed, budget, &|_| 0.0, tolerance)?;
        let answer = assumed.repeat(2 / sides.len());
        for &side in sides {
            if has_level_fence(&mut prover, &answer, side, budget)? {
                continue;
            }
            // After "lose all" alone, sweeps are few, so the closer fence is worth another search.
            let gap = match sweeper.moves.setback_columns {
                1 if tolerance > FINEST => f64::INFINITY,
                _ => sloping_fence(&mut prover, &answer, side, tolerance.max(NOISE), budget)?,
            };
            if gap < WIDEST_GAP {
                continue;
            }
            // The gap shrinks in step with the tolerance.
            let needed = tolerance * WIDEST_GAP / gap;
            if tolerance == FINEST || (gap.is_finite() && needed < FINEST / 2.0) {
                return Err(Unsolved::NoConvergence);
            }
            tolerance = (0.7 * needed).max(FINEST);
            continue 'searches;
        }
        return Ok(());
    }
}

/// Which way a chance moves to favour the first player (`side` is 1) or the second (-1).
fn tilt(place: usize, places: usize, side: f64) -> f64 {
    if 2 * place < places { side } else { -side }
}

/// A fence at half of [`PRECISION`] everywhere, which falls back if games can end in a few sweeps.
fn has_level_fence(
    prover: &mut Sweeper,
    answer: &[f64],
    side: f64,
    budget: &mut Budget,
) -> Result<bool, Unsolved> {
    let tilt = |at| tilt(at, answer.len(), side);
    let fence = Vec::from_iter((0..answer.len()).map(|at| answer[at] + tilt(at) * PRECISION / 2.0));
    let mut swept = fence.clone();
    for _ in 0..16 {
        swept = prover.sweep(&swept, budget)?;
        let is_past_certain = |at: usize| tilt(at) * (fence[at] - 0.5) >= 0.5;
        let falls_back = |at: usize| tilt(at) * (fence[at] - swept[at]) > NOISE;
        if (0..fence.len()).all(|at| falls_back(at) || is_past_certain(at)) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// A fence for longer games, and how far it stands from the answer: the solution of a game in which
/// every sweep tips one player twice the `tolerance`. Without the tip it falls back by at least half
/// of that. It stands farthest off where most of the game is still to come.
fn sloping_fence(
    prover: &mut Sweeper,
    answer: &[f64],
    side: f64,
    tolerance: f64,
    budget: &mut Budget,
) -> Result<f64, Unsolved> {
    let tip = |at| tilt(at, answer.len(), side) * 2.0 * tolerance;
    let fence = Search::default().settle(prover, answer.to_vec(), budget, &tip, tolerance)?;
    Ok(largest(&difference(&fence, answer)))
}

/// The search for chances that a sweep leaves as they are.
#[derive(Default)]
pub struct Search(History);

impl Search {
    /// Returns chances that a sweep, with `tip` added to each, moves by no more than `tolerance`.
    /// That sweep is the last one made.
    pub fn settle(
        &mut self,
        sweeper: &mut Sweeper,
        mut assumed: Vec<f64>,
        budget: &mut Budget,
        tip: &dyn Fn(usize) -> f64,
        tolerance: f64,
    ) -> Result<Vec<f64>, Unsolved> {
        /// Sweeps without halving the change, after which the search is given up.
        const PATIENCE: u32 = 300;
        let tips = Vec::from_iter((0..assumed.len()).map(tip));
        let [low, high] = if sweeper.toll == 0.0 { [0.0, 1.0] } else { [f64::MIN, f64::MAX] };
        let bound = |chance: f64| chance.clamp(low, high);
        let (mut best, mut patience) = (f64::INFINITY, PATIENCE);
        while patience > 0 {
            let mut result = sweeper.sweep(&assumed, budget)?;
            result.iter_mut().zip(&tips).for_each(|(chance, tip)| *chance = bound(*chance + tip));
            let change = difference(&result, &assumed);
            let size = largest(&change);
            if size <= tolerance {
                return Ok(assumed);
            }
            (best, patience) =
                if size < best / 2.0 { (size, PATIENCE) } else { (best, patience - 1) };
            assumed = self.0.extrapolate(result, change);
            sweeper.work += History::work(assumed.len());
            assumed.iter_mut().for_each(|chance| *chance = bound(*chance));
        }
        Err(Unsolved::NoConvergence)
    }
}

/// The largest size among these; infinite if one is not a number.
fn largest(changes: &[f64]) -> f64 {
    changes
        .iter()
        .fold(0.0, |most, by| if by.is_nan() { f64::INFINITY } else { by.abs().max(most) })
}
