//! Which `hold-at-N` does best.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use super::rules::Rules;
use super::solver::{Effort, PRECISION, Solution};
use super::special::Points;
use super::strategy::Strategy;
use crate::Threads;

/// The most work that all the solves share, unless even the fewest need more: a few seconds.
const ALLOWANCE: u64 = 4_000_000_000;

const FEWEST: u64 = 8;

/// The first player's chance at each hold threshold from 1 to the goal, against one opponent.
///
/// Slow rules get evenly spaced thresholds, and then more around the best of those.
#[derive(Clone, Debug)]
pub struct Thresholds {
    chances: BTreeMap<u32, f64>,
    goal: u32,
}

impl Thresholds {
    /// `None` if the rules are too slow to solve many times over. `progress` is told of each
    /// further thousandth of the work.
    pub fn against(
        rules: &Rules,
        second: Strategy,
        effort: Effort,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Option<Self> {
        let solve = |threshold: u32, limit: u64| {
            let first = Strategy::HoldAt(Points::new(threshold.into()).ok()?);
            Solution::solve_within(rules, [first, second], limit, &|_| ()).ok()
        };
        let (goal, likely) = (rules.goal(), rules.break_even());
        // Two players who play alike are cheaper to solve, so they would make a poor sample.
        let is_alike =
            matches!(second, Strategy::HoldAt(points) if points.get() == u64::from(likely));
        let samples = [likely + u32::from(is_alike), likely / 3, goal];
        let cost = samples.iter().find_map(|&sample| solve(sample, ALLOWANCE / 2))?.work().max(1);
        let affordable = (effort.limit().min(ALLOWANCE) / cost).clamp(FEWEST, 500) as u32;
        let (planned, done) = (u64::from(affordable.min(goal)), AtomicU64::new(0));
        let chance = |threshold| {
            // Some thresholds cost more than the sample did, or are forecast to.
            let solution = solve(threshold, (4 * cost).max(ALLOWANCE / FEWEST));
            let before = done.fetch_add(1, Ordering::Relaxed);
            let thousandths = |solves: u64| 1000 * solves.min(planned) / planned;
            progress(thousandths(before + 1) - thousandths(before));
            Some(solution?.first_wins())
        };
        let mut found = Self { chances: BTreeMap::new(), goal };
        if goal <= affordable {
            found.add(spaced(0, goal, goal), &chance);
        } else {
            // Far behind, or with everything at stake on each roll, never holding may be best.
            let usual = (2 * likely).min(goal);
            found.add(spaced(0, usual, affordable * 5 / 8), &chance);
            found.add(spaced(usual, goal, affordable / 8), &chance);
            let best = found.best()?.0;
            let below = found.chances.range(..best).next_back().map_or(0, |(&at, _)| at);
            let above = found.chances.range(best + 1..).next().map_or(best, |(&at, _)| at - 1);
            found.add(spaced(below, above, affordable / 4), &chance);
        }
        (!found.chances.is_empty()).then_some(found)
    }

    /// Solves these thresholds on every core.
    fn add(&mut self, mut wanted: Vec<u32>, chance: &(dyn Fn(u32) -> Option<f64> + Sync)) {
        wanted.retain(|threshold| !self.chances.contains_key(threshold));
        // Each solve of the largest games holds 100 MB.
        let helpers = Threads::all_cores().get().min(4) - 1;
        let waiting = Mutex::new(wanted);
        let work = || {
            let next = || waiting.lock().ok()?.pop();
            Vec::from_iter(std::iter::from_fn(next).filter_map(|at| Some((at, chance(at)?))))
        };
        std::thread::scope(|scope| {
            // If a thread cannot be started, the others do its share.
            let start = |_| std::thread::Builder::new().spawn_scoped(scope, work).ok();
            let helpers = Vec::from_iter((0..helpers).filter_map(start));
            self.chances.extend(work());
            for helper in helpers {
                self.chances
                    .extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
        });
    }

    /// Each threshold that was solved, rising, with the first player's chance.
    pub fn chances(&self) -> impl Iterator<Item = (u32, f64)> {
        self.chances.iter().map(|(&threshold, &chance)| (threshold, chance))
    }

    /// The threshold that wins most often, and its chance; the lowest, if several do equally well.
    pub fn best(&self) -> Option<(u32, f64)> {
        self.chances().reduce(|best, next| if next.1 > best.1 + PRECISION { next } else { best })
    }

    /// Whether every threshold was solved, so that none can do better than [`best`](Self::best).
    pub fn is_complete(&self) -> bool {
        self.chances.len() == self.goal as usize
    }
}

/// Up to `most` evenly spaced numbers above `after`, ending on `last`.
fn spaced(after: u32, last: u32, most: u32) -> Vec<u32> {
    let step = (last - after).div_ceil(most).max(1);
    (after + 1..=last).rev().step_by(step as usize).collect()
}
