//! The sentences that describe the steps of a game: a roll, a hold, and the result.

use super::players::Players;
use super::scoreboard::Scoreboard;
use crate::pig::{Effect, Rules};
use crate::term::{Style, Text};
use crate::text::counted;

/// A roll in words, in parts that the screen lays out in several ways.
#[derive(Debug)]
pub struct RollDescription {
    /// As in `[1] [2]`.
    dice: String,
    special_roll: Option<SpecialRollName>,
    /// As in `8 turn points lost`.
    consequence: Text,
}

#[derive(Debug)]
struct SpecialRollName {
    /// As in `Wolf (exactly one 6)!`.
    long: String,
    /// As in `Wolf!`.
    short: String,
}

impl RollDescription {
    /// Describes the roll that led from one scoreboard to the next.
    pub fn new(
        rules: &Rules,
        faces: &[u32],
        effect: Effect,
        before: &Scoreboard,
        after: &Scoreboard,
    ) -> Self {
        let dice: Vec<String> = faces.iter().map(|face| format!("[{face}]")).collect();
        Self {
            dice: dice.join(" "),
            special_roll: special_roll_name(rules, faces),
            consequence: consequence(effect, before, after),
        }
    }

    /// With no full stop, as in `[1] [2]: Exactly one 1! 8 turn points lost`.
    pub fn on_one_line(&self) -> Text {
        let start = match &self.special_roll {
            Some(name) => format!("{}: {} ", self.dice, name.long),
            None => format!("{}: ", self.dice),
        };
        Text::from(start) + self.consequence.clone()
    }

    /// For the board, where the dice are drawn beside the words.
    pub(super) fn without_dice(&self) -> Text {
        match &self.special_roll {
            Some(name) => Text::from(format!("{}\n", name.long)) + self.consequence.clone(),
            None => self.consequence.clone(),
        }
    }

    /// For the end of the line that sums up a whole turn.
    pub(super) fn in_short(&self) -> Text {
        let start = match &self.special_roll {
            Some(name) => format!("{} {} ", self.dice, name.short),
            None => format!("{} ", self.dice),
        };
        Text::from(start) + self.consequence.clone()
    }
}

/// `None` for an ordinary roll. A special roll without a name is called by its condition.
fn special_roll_name(rules: &Rules, faces: &[u32]) -> Option<SpecialRollName> {
    let special = rules.special_for(faces)?;
    let condition = special.when.in_words();
    Some(match special.name() {
        Some(name) => {
            SpecialRollName { long: format!("{name} ({condition})!"), short: format!("{name}!") }
        }
        None => {
            let (initial, rest) = condition.split_at(1);
            let exclamation = format!("{}{rest}!", initial.to_uppercase());
            SpecialRollName { long: exclamation.clone(), short: exclamation }
        }
    })
}

/// What a roll did to the scores, with no full stop.
fn consequence(effect: Effect, before: &Scoreboard, after: &Scoreboard) -> Text {
    let player = before.mover;
    let banked_points_lost = |seat| before.score(seat).saturating_sub(after.score(seat));
    let banked = after.score(player).saturating_sub(before.score(player));
    let turn_ends = format!(", which ends the turn: {banked} banked");
    match effect {
        Effect::RollAgain(points) if after.mover == player => {
            format!("+{points}, and must roll again").into()
        }
        Effect::Score(points) | Effect::RollAgain(points) => format!("+{points}").into(),
        Effect::EndTurn(points) => format!("+{points}{turn_ends}").into(),
        Effect::Steal(_) => {
            let stolen = counted(banked_points_lost(player.other()), "point");
            Style::Loss.on(format!("{stolen} stolen")) + turn_ends
        }
        Effect::LoseTurn | Effect::Lose(_) | Effect::LoseAll => {
            Style::Loss.on(loss_in_words(before.turn_points, banked_points_lost(player)))
        }
    }
}

fn loss_in_words(turn_points: u32, banked_points: u32) -> String {
    let turn_loss = counted(turn_points, "turn point");
    let banked_loss = counted(banked_points, "banked point");
    match (turn_points, banked_points) {
        (0, 0) => "The turn ends, with no points lost".into(),
        (_, 0) => format!("{turn_loss} lost"),
        (0, _) => format!("{banked_loss} lost"),
        (_, _) => format!("{turn_loss} and {banked_loss} lost"),
    }
}

/// As in `Your turn`.
pub(super) fn whose_turn(players: Players, scoreboard: &Scoreboard) -> Text {
    let labels = players.labels(scoreboard.mover);
    let heading = labels.style.on(labels.turn);
    match scoreboard.last_turn_target {
        Some(target) => heading + format!(" (the last turn: a score of {target} wins)"),
        None => heading,
    }
}

/// As in `You hold, banking 18`. `before` is the scoreboard when the player held.
pub(super) fn hold_in_words(players: Players, before: &Scoreboard) -> String {
    format!("{}, banking {}", players.labels(before.mover).holds, before.turn_points)
}

/// Who has won, if anyone, and the scores.
pub(super) fn result_in_words(players: Players, scoreboard: &Scoreboard) -> Text {
    let start = match scoreboard.winner {
        Some(winner) => Style::Strong.on(players.labels(winner).wins) + " Final score: ",
        None => "The game stops with no winner. Score: ".into(),
    };
    start + players.scores(scoreboard) + "."
}
