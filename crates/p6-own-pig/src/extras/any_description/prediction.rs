//! The description's predicted odds, which are calculated exactly and not simulated.

use dice_core::pig::{Effort, Rules, Solution, Thresholds};
use dice_core::screens::pig::rounded_percent;
use dice_core::term::{Console, Page, Style, Text};
use dice_core::text::commas;
use serde::Serialize;

/// What the solver says of a game. A figure is `None` if it would take long to calculate.
#[derive(Serialize)]
pub struct Prediction {
    /// The first player's chance, if both players use the computer's strategy.
    first_wins: Option<f64>,
    /// The mean number of turns in such a game, counting both players'.
    expected_turns: Option<f64>,
    best_threshold: Option<BestThreshold>,
}

/// The `hold-at-N` that wins most often when it goes first against the computer.
#[derive(Serialize)]
pub struct BestThreshold {
    pub hold_at: u32,
    pub first_wins: f64,
    /// False if the rules are so slow to solve that only some thresholds were tried.
    pub all_tried: bool,
}

impl Prediction {
    pub fn calculate(console: &Console, rules: &Rules) -> Self {
        let (first_wins, expected_turns) = console.with_progress(1, |_| {
            let strategies = [rules.computer(); 2];
            let Ok(solution) = Solution::solve(rules, strategies, Effort::Glance, &|_| ()) else {
                return (None, None);
            };
            let expected_turns = solution.expected_turns(Effort::Glance, &|_| ());
            (Some(solution.first_wins()), expected_turns.ok())
        });
        Self { first_wins, expected_turns, best_threshold: BestThreshold::find(console, rules) }
    }

    pub fn write(&self, page: &mut Page) {
        let mut text = match self.first_wins {
            Some(chance) => {
                Text::from("If you play as the computer does, you win ") + of_games(chance)
            }
            None => "The chance of winning is slow to calculate: try the `odds` command.".into(),
        };
        if let Some(turns) = self.expected_turns {
            let turns = Style::Exact.on(format_turns(turns));
            text =
                text + " Such a game lasts " + turns + " turns on average, counting both players.";
        }
        if let Some(best) = &self.best_threshold {
            text = text + " " + best.in_words();
        }
        page.write(text);
    }
}

impl BestThreshold {
    /// `None` if the rules are too slow to solve many times.
    pub fn find(console: &Console, rules: &Rules) -> Option<Self> {
        let thresholds = console.with_progress(Thresholds::PROGRESS_STEPS, |advance| {
            Thresholds::search_best(rules, rules.computer(), Effort::Full, advance)
        })?;
        let (hold_at, first_wins) = thresholds.best()?;
        Some(Self { hold_at, first_wins, all_tried: thresholds.is_complete() })
    }

    pub fn in_words(&self) -> Text {
        let qualifier = if self.all_tried { "" } else { ", of those tried," };
        let start = format!(
            "The best fixed threshold against the computer{qualifier} is hold-at-{}, which wins ",
            self.hold_at
        );
        Text::from(start) + of_games(self.first_wins)
    }
}

/// As in `49.85% of games.`
fn of_games(chance: f64) -> Text {
    Style::Exact.on(rounded_percent(chance, 2)) + " of games."
}

fn format_turns(turns: f64) -> String {
    match turns {
        ..1e3 => format!("{turns:.1}"),
        ..1e7 => commas(turns.round() as u64),
        _ => format!("{turns:.1e}"),
    }
}
