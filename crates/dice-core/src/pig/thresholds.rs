//! Finds which `hold-at-N` does best against one opponent, by solving the game for each N.

use std::collections::{BTreeMap, HashSet};
use std::sync::atomic::{AtomicU64, Ordering};

use super::rules::Rules;
use super::solver::{Effort, PRECISION, Solution};
use super::special::Points;
use super::strategy::Strategy;
use crate::parallel;

/// The most work that all the solves share, unless even the fewest need more: a few seconds.
const TOTAL_WORK: u64 = 4_000_000_000;

const MIN_SOLVES: u64 = 8;

/// As many as the highest goal has thresholds.
const MAX_SOLVES: u64 = 500;

/// A threshold is ruled out only if it is worse by this much, which is far more than a tie.
const RULING_OUT_MARGIN: f64 = 1000.0 * PRECISION;

/// The first player's chance at hold thresholds from 1 to the goal, against one opponent.
///
/// Rules that are slow to solve get evenly spaced thresholds, and then more around the best of those.
#[derive(Clone, Debug)]
pub struct Thresholds {
    chances: BTreeMap<u32, f64>,
    /// Thresholds that were proved worse than a solved one, and so were not solved themselves.
    ruled_out: HashSet<u32>,
    goal: u32,
}

/// Which chances a search must find.
#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    All,
    Best,
}

/// What was learnt about one threshold.
enum Finding {
    Chance(f64),
    RuledOut,
    Unsolved,
}

impl Thresholds {
    /// A search reports its progress in this many steps.
    pub const PROGRESS_STEPS: u64 = 1000;

    /// Solves every threshold, or as many as `effort` allows. `None` if the rules are too slow to
    /// solve many times over. `progress` is told of each further step of the work.
    pub fn against(
        rules: &Rules,
        second: Strategy,
        effort: Effort,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Option<Self> {
        ThresholdSearch::new(rules, second, effort, Wanted::All, progress)?.run()
    }

    /// Finds the same [`best`](Self::best) as [`against`](Self::against), several times faster
    /// where scores can fall. It is a branch and bound: a threshold whose upper bound is below a
    /// chance already found is not solved, and is left out of [`chances`](Self::chances).
    pub fn search_best(
        rules: &Rules,
        second: Strategy,
        effort: Effort,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Option<Self> {
        ThresholdSearch::new(rules, second, effort, Wanted::Best, progress)?.run()
    }

    /// Each threshold that was solved, rising, with the first player's chance.
    pub fn chances(&self) -> impl Iterator<Item = (u32, f64)> {
        self.chances.iter().map(|(&threshold, &chance)| (threshold, chance))
    }

    /// The threshold that wins most often, and its chance; the lowest, if several do equally well.
    pub fn best(&self) -> Option<(u32, f64)> {
        self.chances().reduce(|best, next| if next.1 > best.1 + PRECISION { next } else { best })
    }

    /// Whether every threshold was tried, so that none can do better than [`best`](Self::best).
    pub fn is_complete(&self) -> bool {
        self.chances.len() + self.ruled_out.len() == self.goal as usize
    }

    fn was_tried(&self, threshold: u32) -> bool {
        self.chances.contains_key(&threshold) || self.ruled_out.contains(&threshold)
    }
}

/// The settings of one search.
struct ThresholdSearch<'a> {
    rules: &'a Rules,
    second: Strategy,
    wanted: Wanted,
    /// How many thresholds the effort pays for.
    affordable: u32,
    work_limit_each: u64,
    tried: AtomicU64,
    progress: &'a (dyn Fn(u64) + Sync),
}

impl<'a> ThresholdSearch<'a> {
    /// Solves one threshold to learn what a solve costs.
    fn new(
        rules: &'a Rules,
        second: Strategy,
        effort: Effort,
        wanted: Wanted,
        progress: &'a (dyn Fn(u64) + Sync),
    ) -> Option<Self> {
        let likely = rules.break_even();
        // Two players who play alike are cheaper to solve, so they would make a poor sample.
        let typical = if hold_at(likely) == Some(second) { likely + 1 } else { likely };
        let solve = |threshold| {
            let strategies = [hold_at(threshold)?, second];
            Solution::solve_within(rules, strategies, TOTAL_WORK / 2, &|_| ()).ok()
        };
        let sample = [typical, likely / 3, rules.goal()].into_iter().find_map(solve)?;
        let cost = sample.work().max(1);
        let affordable = (effort.limit().min(TOTAL_WORK) / cost).clamp(MIN_SOLVES, MAX_SOLVES);
        Some(Self {
            rules,
            second,
            wanted,
            affordable: affordable as u32,
            // Some thresholds cost more than the sample did, or are forecast to.
            work_limit_each: (4 * cost).max(TOTAL_WORK / MIN_SOLVES),
            tried: AtomicU64::new(0),
            progress,
        })
    }

    fn run(&self) -> Option<Thresholds> {
        let goal = self.rules.goal();
        let mut found = Thresholds { chances: BTreeMap::new(), ruled_out: HashSet::new(), goal };
        if goal <= self.affordable {
            self.try_all(evenly_spaced(0, goal, goal), &mut found);
        } else {
            // Five eighths of the solves go to the usual thresholds. One eighth goes to the rest,
            // since never holding may be best far behind, or with everything at stake on each roll.
            let highest_usual = (2 * self.rules.break_even()).min(goal);
            self.try_all(evenly_spaced(0, highest_usual, self.affordable * 5 / 8), &mut found);
            self.try_all(evenly_spaced(highest_usual, goal, self.affordable / 8), &mut found);

            // The last quarter fills the gaps on both sides of the best so far.
            let (best, _) = found.best()?;
            let tried_below = (1..best).rev().find(|&other| found.was_tried(other)).unwrap_or(0);
            let tried_above = (best + 1..=goal).find(|&other| found.was_tried(other));
            let last = tried_above.map_or(best, |above| above - 1);
            self.try_all(evenly_spaced(tried_below, last, self.affordable / 4), &mut found);
        }
        (!found.chances.is_empty()).then_some(found)
    }

    /// The chance to beat changes only between rounds, so the result is the same on any number of
    /// threads.
    fn try_all(&self, thresholds: Vec<u32>, found: &mut Thresholds) {
        for mut round in coarse_to_fine(thresholds, self.rules.break_even()) {
            round.retain(|&threshold| !found.was_tried(threshold));
            let to_beat = found.best().map(|(_, chance)| chance - RULING_OUT_MARGIN);
            let findings = parallel::map(&round, Solution::threads(), |&threshold| {
                let finding = self.try_one(threshold, to_beat);
                self.report_progress();
                finding
            });
            for (threshold, finding) in round.into_iter().zip(findings) {
                match finding {
                    Finding::Chance(chance) => _ = found.chances.insert(threshold, chance),
                    Finding::RuledOut => _ = found.ruled_out.insert(threshold),
                    Finding::Unsolved => {}
                }
            }
        }
    }

    fn try_one(&self, threshold: u32, to_beat: Option<f64>) -> Finding {
        let strategies = [hold_at(threshold).expect("thresholds start at 1"), self.second];
        let limit = self.work_limit_each;
        if self.wanted == Wanted::Best
            && let Some(level) = to_beat
            && Solution::is_provably_below(self.rules, strategies, level, limit) == Ok(true)
        {
            return Finding::RuledOut;
        }
        match Solution::solve_within(self.rules, strategies, limit, &|_| ()) {
            Ok(solution) => Finding::Chance(solution.first_wins()),
            Err(_) => Finding::Unsolved,
        }
    }

    /// Reports that one more threshold has been tried.
    fn report_progress(&self) {
        let planned = u64::from(self.affordable.min(self.rules.goal()));
        let steps_after = |tried: u64| Thresholds::PROGRESS_STEPS * tried.min(planned) / planned;
        let before = self.tried.fetch_add(1, Ordering::Relaxed);
        (self.progress)(steps_after(before + 1) - steps_after(before));
    }
}

/// Splits thresholds into rounds, so that a good chance is known early and rules out most of the
/// rest: first the one nearest to `likely`, then every 16th, then every 4th, and then the others.
fn coarse_to_fine(thresholds: Vec<u32>, likely: u32) -> [Vec<u32>; 4] {
    let nearest = (0..thresholds.len()).min_by_key(|&index| thresholds[index].abs_diff(likely));
    let mut rounds: [Vec<u32>; 4] = Default::default();
    for (index, threshold) in thresholds.into_iter().enumerate() {
        let round = match nearest.map_or(0, |nearest| index.abs_diff(nearest)) {
            0 => 0,
            distance if distance.is_multiple_of(16) => 1,
            distance if distance.is_multiple_of(4) => 2,
            _ => 3,
        };
        rounds[round].push(threshold);
    }
    rounds
}

/// `None` for 0.
fn hold_at(threshold: u32) -> Option<Strategy> {
    Points::new(threshold.into()).ok().map(Strategy::hold_at)
}

/// Up to `count` evenly spaced numbers, from `last` down to just above `after`.
fn evenly_spaced(after: u32, last: u32, count: u32) -> Vec<u32> {
    let step = (last - after).div_ceil(count).max(1);
    (after + 1..=last).rev().step_by(step as usize).collect()
}
