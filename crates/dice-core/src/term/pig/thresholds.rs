//! The graph of the first player's chance against their hold threshold.

use rayon::prelude::*;

use super::{PRECISION, rounded_percent};
use crate::pig::{Points, Rules, Solution, Strategy};
use crate::term::plot::round_steps;
use crate::term::{Console, Page, Plot, Unit};
use crate::text::counted;

/// The graph is an extra, so all its solves share about a sixth of the work that one answer may take.
const ALLOWANCE: u64 = 10_000_000_000;

const FEWEST_POINTS: u64 = 4;
const MOST_POINTS: u64 = 50;

/// The first player's chance at evenly spaced thresholds.
pub struct Curve {
    step: u64,
    points: Vec<(i64, f64)>,
    unsolved: u64,
}

impl Curve {
    /// `None` if too few thresholds can be solved.
    pub fn of(console: &Console, rules: &Rules, [first, second]: [Strategy; 2]) -> Option<Self> {
        let own = if let Strategy::HoldAt(points) = first { points.get() } else { 0 };
        let goal = u64::from(rules.goal());
        let highest = (2 * own.max(rules.break_even().into())).max(10).min(goal);
        let curve = Self::up_to(highest, console, rules, second)?;
        if highest == goal {
            return Some(curve);
        }
        // Far behind, or with everything at stake on each roll, never holding may be best of all.
        let never = console.watch(1, |_| solve(rules, goal, second, ALLOWANCE / 20));
        let (_, best) = curve.best()?;
        let is_cut_short = never.is_some_and(|never| never.first_wins() > best + PRECISION);
        let wider = is_cut_short.then(|| Self::up_to(goal, console, rules, second));
        wider.flatten().or(Some(curve))
    }

    fn up_to(highest: u64, console: &Console, rules: &Rules, second: Strategy) -> Option<Self> {
        // Two players who play alike are cheaper to solve, so they would make a poor sample.
        let middle = highest.div_ceil(2);
        let middle = middle + u64::from(hold_at(middle) == Some(second));
        let cost = console.watch(1, |_| solve(rules, middle, second, ALLOWANCE / 2))?.work().max(1);
        let affordable = (ALLOWANCE / cost).clamp(FEWEST_POINTS, MOST_POINTS);
        let mut steps = round_steps().map(|step| step as u64);
        let step = steps.find(|step| highest / step <= affordable)?;
        let wanted = highest / step;
        let points: Vec<_> = console.watch(wanted, |advance| {
            let point = |threshold: u64| {
                // Some thresholds cost more than the sample did, so each may take three shares.
                let solution = solve(rules, threshold, second, 3 * ALLOWANCE / wanted);
                advance(1);
                Some((threshold as i64, solution?.first_wins()))
            };
            (1..=wanted).into_par_iter().filter_map(|n| point(n * step)).collect()
        });
        let unsolved = wanted - points.len() as u64;
        (!points.is_empty()).then_some(Self { step, points, unsolved })
    }

    /// The lowest threshold, of those that do equally well.
    fn best(&self) -> Option<(i64, f64)> {
        let points = self.points.iter().copied();
        points.reduce(|best, next| if next.1 > best.1 + PRECISION { next } else { best })
    }

    pub fn draw(&self, page: &mut Page, [first, second]: [Strategy; 2], first_wins: f64) {
        let ends = [self.points.first(), self.points.last()].into_iter().flatten();
        let title = format!("First player's chance by hold threshold, against {second}");
        let plot = Plot::new(title, "hold", Unit::Share)
            .trail(&format!("{first} wins"), '-', ends.map(|&(at, _)| (at, first_wins)))
            .line("holding at each threshold", self.points.iter().copied());
        page.plot(&plot);
        if let Some((threshold, chance)) = self.best() {
            let steps = match self.step {
                1 => String::new(),
                step => format!(", in steps of {step},"),
            };
            let chance = rounded_percent(chance, 4);
            page.say(format!(
                "The best threshold shown{steps} is {threshold}, which wins {chance}."
            ));
        }
        if self.unsolved > 0 {
            let unsolved = counted(self.unsolved, "threshold");
            page.say(format!("The graph leaves out {unsolved} that could not be solved quickly."));
        }
    }
}

fn hold_at(threshold: u64) -> Option<Strategy> {
    Points::new(threshold).ok().map(Strategy::HoldAt)
}

fn solve(rules: &Rules, threshold: u64, second: Strategy, limit: u64) -> Option<Solution> {
    Solution::solve_within(rules, [hold_at(threshold)?, second], limit, &|_| ()).ok()
}
