//! Closing the loop that "lose all" makes, and proving that it has closed.
//!
//! A sweep turns assumed chances after a wipe-out into better ones. A small change from one sweep
//! to the next proves nothing, since in a game that seldom ends the chances creep; so the answer is
//! accepted only once it has been fenced in from both sides.

use super::Unsolved;
use super::sweep::{Budget, Sweeper};
use super::turn::Odds;
use crate::pig::Strategy;

/// About how many sweeps a solve takes, proof included.
pub const USUAL_SWEEPS: u32 = 14;

/// How far from the answer the fences stand.
const PRECISION: f64 = 5e-10;

/// A movement smaller than this could be rounding.
const NOISE: f64 = 1e-14;

/// Sweeps until the sweeper's tables are within [`PRECISION`] of the truth.
pub fn converge(
    sweeper: &mut Sweeper,
    strategies: [Strategy; 2],
    budget: &mut Budget,
) -> Result<(), Unsolved> {
    if chance_of_a_clean_run(sweeper.odds) < 1e-7 {
        return Err(Unsolved::NoConvergence);
    }
    let mut history = History::default();
    let mut assumed = sweeper.after_wipeouts();
    let mut worth_proving = 1e-12;
    for _ in 0..300 {
        sweeper.sweep(&assumed, budget)?;
        let result = sweeper.after_wipeouts();
        let change = difference(&result, &assumed);
        let largest = change.iter().fold(0.0, |largest, by| by.abs().max(largest));
        if largest <= worth_proving {
            if is_fenced_in(sweeper.odds, strategies, &assumed, budget)? {
                return Ok(());
            }
            if largest < NOISE / 10.0 {
                break;
            }
            worth_proving = largest / 10.0;
        }
        assumed = history.extrapolate(result, change);
    }
    Err(Unsolved::NoConvergence)
}

/// The chance of reaching the goal with no wipe-out, even if busts cost nothing.
fn chance_of_a_clean_run(odds: &Odds) -> f64 {
    let decisive = odds.lose_all + odds.gains.iter().map(|(_, chance)| chance).sum::<f64>();
    let mut from = vec![1.0; odds.reach()];
    for total in (0..odds.goal).rev() {
        let onward = odds.gains.iter().map(|&(points, chance)| chance * from[total + points]);
        from[total] = onward.sum::<f64>() / decisive;
    }
    from[0]
}

/// Sweeping is monotone in the first player's chances. So if chances tilted towards one player
/// all fall back when swept, the truth lies on the near side of them. Tilting both ways bounds it.
fn is_fenced_in(
    odds: &Odds,
    strategies: [Strategy; 2],
    assumed: &[f64],
    budget: &mut Budget,
) -> Result<bool, Unsolved> {
    let mut sweeper = Sweeper::new(odds, &strategies);
    // With both seats alike, one tilt is the other's mirror image.
    let favoured = if strategies[0] == strategies[1] { 0..1 } else { 0..2 };
    'tilts: for seat in favoured {
        let tilt = |place: usize| if place / odds.goal == seat { 1.0 } else { -1.0 };
        let fence: Vec<f64> = (0..2 * odds.goal)
            .map(|at| assumed[at % assumed.len()] + tilt(at) * PRECISION)
            .collect();
        let mut swept = fence.clone();
        for _ in 0..16 {
            sweeper.sweep(&swept, budget)?;
            swept = sweeper.after_wipeouts();
            if (0..fence.len()).all(|at| tilt(at) * (fence[at] - swept[at]) > NOISE) {
                continue 'tilts;
            }
        }
        return Ok(false);
    }
    Ok(true)
}

/// The results of the latest sweeps, each with how much it changed what was assumed.
#[derive(Default)]
struct History(Vec<(Vec<f64>, Vec<f64>)>);

impl History {
    /// Anderson acceleration: the blend of recent results whose changes come closest to cancelling.
    fn extrapolate(&mut self, result: Vec<f64>, change: Vec<f64>) -> Vec<f64> {
        const MEMORY: usize = 10;
        let mut blend = result.clone();
        let mut basis: Vec<(Vec<f64>, Vec<f64>)> = Vec::new();
        for (old_result, old_change) in self.0.iter().rev().take(MEMORY) {
            let (mut step, mut effect) =
                (difference(&result, old_result), difference(&change, old_change));
            let whole = dot(&effect, &effect);
            for (known_step, known_effect) in &basis {
                let overlap = dot(&effect, known_effect) / dot(known_effect, known_effect);
                subtract(&mut step, overlap, known_step);
                subtract(&mut effect, overlap, known_effect);
            }
            let new = dot(&effect, &effect);
            if new > 1e-14 * whole {
                subtract(&mut blend, dot(&change, &effect) / new, &step);
                basis.push((step, effect));
            }
        }
        self.0.push((result, change));
        // Only the next guess is kept in bounds here; every answer comes from a sweep.
        blend.iter().map(|chance| chance.clamp(0.0, 1.0)).collect()
    }
}

fn difference(a: &[f64], b: &[f64]) -> Vec<f64> {
    a.iter().zip(b).map(|(a, b)| a - b).collect()
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn subtract(from: &mut [f64], times: f64, these: &[f64]) {
    from.iter_mut().zip(these).for_each(|(value, this)| *value -= times * this);
}
