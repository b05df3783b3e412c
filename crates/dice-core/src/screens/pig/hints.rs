//! `--hint`: the better move at each choice, and a review of the mistakes at the end of the game.

use super::players::{Players, SEATS};
use super::scoreboard::Scoreboard;
use super::solving::rounded_percent;
use crate::pig::{Choices, PRECISION, Seat};
use crate::sort;
use crate::term::{Page, Style, Text};
use crate::text::counted;

pub(super) const EXPLANATION: &str =
    "Hints give the chance of winning, assuming best play afterwards.";

/// The most decimals that a chance is shown with.
pub(super) const MAX_DECIMALS: usize = 2;

/// The better move, and both chances: `Roll. Chance of winning: 54% by rolling, 51% by holding.`
pub(super) fn hint(choices: Choices, min_decimals: usize) -> Text {
    let advice = if (choices.roll - choices.hold).abs() <= PRECISION {
        "Roll or hold."
    } else if choices.roll > choices.hold {
        "Roll."
    } else {
        "Hold."
    };
    Style::Strong.on(advice) + " Chance of winning: " + comparison(choices, min_decimals) + "."
}

/// Both chances, the higher one first, with as few decimals as will show that they differ.
fn comparison(choices: Choices, min_decimals: usize) -> Text {
    let higher = choices.roll.max(choices.hold);
    let lower = choices.roll.min(choices.hold);
    let (by_better_move, by_worse_move) = match choices.roll > choices.hold {
        true => (" by rolling, ", " by holding"),
        false => (" by holding, ", " by rolling"),
    };
    let difference = higher - lower;
    let enough_decimals =
        (min_decimals..=MAX_DECIMALS).find(|&decimals| difference >= resolution(decimals));
    match enough_decimals {
        Some(decimals) => {
            percent(higher, decimals) + by_better_move + percent(lower, decimals) + by_worse_move
        }
        None if difference <= PRECISION => percent(higher, min_decimals) + " either way",
        None => percent(higher, min_decimals) + by_better_move + "slightly less" + by_worse_move,
    }
}

/// The smallest difference in probability that a percentage with this many decimals shows.
fn resolution(decimals: usize) -> f64 {
    0.01 / 10f64.powi(decimals as i32)
}

/// A percentage that is never rounded to 0% or 100%.
fn percent(chance: f64, decimals: usize) -> Text {
    let step = resolution(decimals);
    Style::Exact.on(if chance < step / 2.0 {
        format!("<{}", rounded_percent(step, decimals))
    } else if chance >= 1.0 - step / 2.0 {
        format!(">{}", rounded_percent(1.0 - step, decimals))
    } else {
        rounded_percent(chance, decimals)
    })
}

/// A move that a person made after seeing a hint.
pub(super) struct Decision {
    pub scoreboard: Scoreboard,
    /// Counts both players' turns, from 1.
    pub turn: usize,
    pub choices: Choices,
    pub held: bool,
}

impl Decision {
    /// How much more often the other move would have won. It is negative for the better move.
    fn cost(&self) -> f64 {
        let Choices { roll, hold } = self.choices;
        if self.held { roll - hold } else { hold - roll }
    }

    fn in_words(&self, min_decimals: usize) -> Text {
        let Scoreboard { mover, turn_points, .. } = self.scoreboard;
        let scores =
            format!("{} to {}", self.scoreboard.score(mover), self.scoreboard.score(mover.other()));
        let verb = if self.held { "held" } else { "rolled" };
        let start = format!("- turn {}, at {scores}, {verb} with {turn_points}: ", self.turn);
        Text::from(start) + comparison(self.choices, min_decimals)
    }
}

/// Writes each person's mistakes, the largest first.
pub(super) fn write_review(
    page: &mut Page,
    players: Players,
    all: &[Decision],
    min_decimals: usize,
) {
    for seat in SEATS {
        write_review_of(seat, page, players, all, min_decimals);
    }
}

fn write_review_of(
    seat: Seat,
    page: &mut Page,
    players: Players,
    all: &[Decision],
    min_decimals: usize,
) {
    let decisions: Vec<&Decision> =
        all.iter().filter(|decision| decision.scoreboard.mover == seat).collect();
    if decisions.is_empty() {
        return;
    }
    let name = players.labels(seat).name;
    let choices = counted(decisions.len() as u64, "choice");
    let mut mistakes = decisions;
    mistakes.retain(|decision| decision.cost() > PRECISION);
    if mistakes.is_empty() {
        return page.say(format!("{name} made no mistakes in {choices}."));
    }
    sort::by(&mut mistakes, |a, b| b.cost().total_cmp(&a.cost()));

    // Luck can give back what a mistake lost, so in a long game the total may pass 100.
    let total_cost: f64 = mistakes.iter().map(|mistake| 100.0 * mistake.cost()).sum();
    let total_cost =
        if total_cost < 0.05 { "under 0.1".into() } else { format!("{total_cost:.1}") };
    // Two reviews must fit on one screen.
    let max_listed = if players == Players::TwoPeople { 2 } else { 3 };
    let list_heading = if mistakes.len() > max_listed { ". The largest:" } else { ":" };
    let count = counted(mistakes.len() as u64, "mistake");
    page.say(format!(
        "{name} made {count} in {choices}, costing {total_cost} percentage points{list_heading}"
    ));
    for mistake in mistakes.iter().take(max_listed) {
        page.write(mistake.in_words(min_decimals));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hint_has_just_enough_decimals_to_show_the_better_move() {
        for (roll, hold, advice, chances) in [
            (0.542, 0.509, "Roll", "54% by rolling, 51% by holding"),
            (0.5449, 0.5471, "Hold", "54.7% by holding, 54.5% by rolling"),
            (0.54501, 0.54499, "Roll", "55% by rolling, slightly less by holding"),
            (0.999, 0.9, "Roll", ">99% by rolling, 90% by holding"),
            (0.25, 0.25, "Roll or hold", "25% either way"),
        ] {
            let expected = format!("{advice}. Chance of winning: {chances}.");
            assert_eq!(hint(Choices { roll, hold }, 0).words(), expected);
        }
    }
}
