//! Hints, and what each choice cost against best play.

use super::players::{Players, SEATS};
use super::solving::rounded_percent;
use crate::pig::{Choices, Game, PRECISION, Seat};
use crate::term::{Page, Style, Text};
use crate::text::counted;

pub const ASSUMPTION: &str = "Hints give the chance of winning, assuming best play afterwards.";

/// The verdict first: `Roll: 54% against 51%.`
pub fn hint(choices: Choices, fewest_decimals: usize) -> Text {
    let verdict = match choices.roll - choices.hold {
        gain if gain.abs() <= PRECISION => "Either",
        gain if gain > 0.0 => "Roll",
        _ => "Hold",
    };
    Style::Strong.on(verdict) + ": " + compared(choices, fewest_decimals) + "."
}

/// The better chance against the worse, with just the decimals that tell them apart.
fn compared(Choices { roll, hold }: Choices, fewest_decimals: usize) -> Text {
    let (better, worse) = (roll.max(hold), roll.min(hold));
    let step = |decimals: usize| 0.01 / 10f64.powi(decimals as i32);
    let shown = |chance: f64, decimals: usize| {
        Style::Exact.on(match step(decimals) {
            step if chance < step / 2.0 => format!("<{}", rounded_percent(step, decimals)),
            step if chance >= 1.0 - step / 2.0 => {
                format!(">{}", rounded_percent(1.0 - step, decimals))
            }
            _ => rounded_percent(chance, decimals),
        })
    };
    match (fewest_decimals..=2).find(|&decimals| better - worse >= step(decimals)) {
        Some(decimals) => shown(better, decimals) + " against " + shown(worse, decimals),
        None if better - worse <= PRECISION => shown(better, fewest_decimals) + " both ways",
        None => shown(better, fewest_decimals) + ", by a hair",
    }
}

/// A choice that a person made with a hint in view.
pub struct Decision {
    pub game: Game,
    pub turn: usize,
    pub choices: Choices,
    pub held: bool,
}

impl Decision {
    fn cost(&self) -> f64 {
        let Choices { roll, hold } = self.choices;
        if self.held { roll - hold } else { hold - roll }
    }
}

/// Each person's slips, the costliest first.
pub fn review(page: &mut Page, players: Players, decisions: &[Decision], fewest_decimals: usize) {
    let most_named = if players == Players::TwoPeople { 2 } else { 3 };
    for seat in SEATS {
        let mut slips = Vec::from_iter(decisions.iter().filter(|made| made.game.mover() == seat));
        if slips.is_empty() {
            continue;
        }
        let (name, choices) = (players.words(seat).name, counted(slips.len() as u64, "choice"));
        slips.retain(|made| made.cost() > PRECISION);
        slips.sort_by(|a, b| b.cost().total_cmp(&a.cost()));
        // Luck can hand back what a slip gave away, so over a long game the total may pass 100.
        let cost = match slips.iter().map(|slip| 100.0 * slip.cost()).sum::<f64>() {
            ..0.05 => "under 0.1".into(),
            points => format!("{points:.1}"),
        };
        page.say(match slips.len() as u64 {
            0 => format!("{name} made no slips in {choices}."),
            count => format!(
                "{name} made {} in {choices}, costing {cost} percentage points{}:",
                counted(count, "slip"),
                if count > most_named { ". The costliest" } else { "" }
            ),
        });
        for slip in slips.iter().take(most_named as usize) {
            let [own, other] = [seat, Seat::other(seat)].map(|seat| slip.game.score(seat));
            let (did, better) =
                if slip.held { ("held", "Rolling") } else { ("rolled on", "Holding") };
            let (turn, points) = (slip.turn, slip.game.turn_points());
            let what = format!("- turn {turn}: {did} {points} at {own} to {other}. {better} wins ");
            page.write(Text::from(what) + compared(slip.choices, fewest_decimals) + ".");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hint_has_just_the_digits_that_decide_it() {
        for (roll, hold, words) in [
            (0.542, 0.509, "Roll: 54% against 51%."),
            (0.5449, 0.5471, "Hold: 54.7% against 54.5%."),
            (0.54501, 0.54499, "Roll: 55%, by a hair."),
            (0.999, 0.9, "Roll: >99% against 90%."),
            (0.25, 0.25, "Either: 25% both ways."),
        ] {
            assert_eq!(hint(Choices { roll, hold }, 0).words(), words);
        }
    }
}
