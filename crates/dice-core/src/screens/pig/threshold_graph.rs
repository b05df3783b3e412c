//! The graph of `odds`: the first player's chance by hold threshold, with the best one marked.

use std::ops::RangeInclusive;

use super::solving::rounded_percent;
use crate::pig::{Effort, Rules, Strategy, Thresholds};
use crate::term::{Console, Page, Plot, Style, Unit};

/// The first player's chance at each hold threshold, beside the chance of their own strategy.
pub(super) struct ThresholdGraph {
    thresholds: Thresholds,
    strategies: [Strategy; 2],
    first_wins: f64,
    /// The threshold that wins most often, and its chance.
    best: (u32, f64),
    /// The graph ends here. Far above the best threshold, there is little to see.
    highest_threshold: u32,
}

impl ThresholdGraph {
    /// `None` if the rules are too slow to solve for many thresholds.
    pub(super) fn calculate(
        console: &Console,
        rules: &Rules,
        strategies: [Strategy; 2],
        first_wins: f64,
    ) -> Option<Self> {
        let [first, second] = strategies;
        let thresholds = console.with_progress(Thresholds::PROGRESS_STEPS, |advance| {
            Thresholds::against(rules, second, Effort::Glance, advance)
        })?;
        let best = thresholds.best()?;
        let own_threshold = first.fixed_threshold().unwrap_or(0);
        let highest_threshold = 2 * own_threshold.max(best.0).max(rules.break_even()).max(5);
        Some(Self { thresholds, strategies, first_wins, best, highest_threshold })
    }

    pub(super) fn plot(&self) -> Plot {
        let [first, second] = self.strategies;
        let points: Vec<(i64, f64)> = (self.thresholds.chances())
            .filter(|&(threshold, _)| threshold <= self.highest_threshold)
            .map(|(threshold, chance)| (i64::from(threshold), chance))
            .collect();
        let own_chance = points.iter().map(|&(threshold, _)| (threshold, self.first_wins));
        let (best_threshold, best_chance) = self.best;
        Plot::new(format!("Wins by hold threshold, against {second}"), "N", Unit::Share)
            .measuring("first player's chance of winning")
            .zoomed(self.visible_chances(&points))
            .dashed(&first.to_string(), own_chance)
            .styled(Style::Exact)
            .line("hold-at-N", points)
            .styled(Style::You)
            .highlight(&format!("best: {best_threshold}"), (best_threshold.into(), best_chance))
    }

    /// The range of the y axis. The curve is nearly flat around its best point, so the thresholds
    /// that do far worse are left out.
    fn visible_chances(&self, points: &[(i64, f64)]) -> RangeInclusive<f64> {
        const LOWEST_SHARE_OF_BEST: f64 = 0.85;
        /// Keeps the lines clear of the edges, and gives a flat curve a range.
        const MARGIN: f64 = 0.005;
        let (_, best) = self.best;
        let worst = points.iter().map(|&(_, chance)| chance).fold(best, f64::min);
        let low = worst.max(LOWEST_SHARE_OF_BEST * best).min(self.first_wins);
        let high = best.max(self.first_wins);
        (low - MARGIN).max(0.0)..=(high + MARGIN).min(1.0)
    }

    /// As in `The best threshold is 23, which wins 52.41% of games.`
    pub(super) fn conclusion(&self) -> String {
        let (threshold, chance) = self.best;
        let qualifier = if self.thresholds.is_complete() { "" } else { " of those tried" };
        let chance = rounded_percent(chance, 2);
        format!("The best threshold{qualifier} is {threshold}, which wins {chance} of games.")
    }

    pub(super) fn write(&self, page: &mut Page) {
        page.with_footer(
            |body| {
                if body.has_room_for_plot() {
                    body.plot(&self.plot());
                }
            },
            |footer| footer.say(self.conclusion()),
        );
    }
}
