//! The board that a terminal shows during a game: two score bars, the dice, and what they did.

use super::players::{Players, SEATS};
use super::scoreboard::Scoreboard;
use crate::Sides;
use crate::pig::{Rules, Seat};
use crate::term::page::Charset;
use crate::term::{Page, Text};

/// The columns that the words beside the dice need. With fewer, they go under the dice.
const MESSAGE_WIDTH: usize = 28;

const MAX_SCOREBOARD_WIDTH: usize = 80;

const NAME_WIDTH: usize = "Computer ".len();

/// The latest roll, and the words that go with it.
pub(super) struct Board {
    players: Players,
    goal: u32,
    sides: Sides,
    /// Who made the roll. If it ended the turn, that is no longer the player with the dice.
    pub rolled_by: Seat,
    pub faces: Vec<u32>,
    pub heading: Text,
    pub message: Text,
}

impl Board {
    /// The board before the first roll.
    pub(super) fn new(rules: &Rules, players: Players) -> Self {
        Self {
            players,
            goal: rules.goal(),
            sides: rules.sides(),
            rolled_by: Seat::First,
            faces: Vec::new(),
            heading: Text::default(),
            message: Text::default(),
        }
    }

    pub(super) fn draw(&self, page: &mut Page, scoreboard: &Scoreboard) {
        page.gap();
        self.draw_score_bars(page, scoreboard);
        let style = self.players.labels(self.rolled_by).style;
        page.beside(
            |left| left.dice(&self.faces, self.sides, style),
            MESSAGE_WIDTH,
            |right| {
                right.write(self.heading.clone());
                right.write(self.message.clone());
            },
        );
    }

    /// A bar for each player: solid for the banked points, and shaded for the turn points.
    fn draw_score_bars(&self, page: &mut Page, scoreboard: &Scoreboard) {
        let target = scoreboard.last_turn_target.unwrap_or(self.goal);
        let target_label = format!("│{target}");
        let score_labels = score_labels(scoreboard);
        let score_width = score_labels.iter().map(String::len).fold("999 +99".len(), usize::max);
        let labels_width = NAME_WIDTH + score_width + target_label.len();
        let bar_width = page.width().min(MAX_SCOREBOARD_WIDTH).saturating_sub(labels_width);
        let shading = if page.charset == Charset::Ascii { "+" } else { "░" };

        for (seat, score_label) in SEATS.into_iter().zip(score_labels) {
            let banked = scoreboard.score(seat);
            let total = banked.saturating_add(turn_points_of(seat, scoreboard));
            let banked_cells = filled_cells(banked, target, bar_width);
            let total_cells = filled_cells(total, target, bar_width);
            let bar = "█".repeat(banked_cells) + &shading.repeat(total_cells - banked_cells);
            let remainder = "·".repeat(bar_width - total_cells);

            let labels = self.players.labels(seat);
            let line = format!("{:NAME_WIDTH$}{score_label:score_width$} {bar}", labels.name);
            page.write(labels.style.on(line) + remainder + target_label.as_str());
        }
    }
}

fn turn_points_of(seat: Seat, scoreboard: &Scoreboard) -> u32 {
    if seat == scoreboard.mover { scoreboard.turn_points } else { 0 }
}

/// Each player's points, as in ` 18 +7`, with the banked scores aligned.
fn score_labels(scoreboard: &Scoreboard) -> [String; 2] {
    let highest = scoreboard.score(Seat::First).max(scoreboard.score(Seat::Second));
    let digits = highest.to_string().len().max(3);
    SEATS.map(|seat| match turn_points_of(seat, scoreboard) {
        0 => format!("{:>digits$}", scoreboard.score(seat)),
        turn_points => format!("{:>digits$} +{turn_points}", scoreboard.score(seat)),
    })
}

/// How much of a bar these points fill. Any points fill one cell, and only the target fills all.
fn filled_cells(points: u32, target: u32, bar_width: usize) -> usize {
    if points == 0 {
        return 0;
    }
    if points >= target {
        return bar_width;
    }
    let cells = u64::from(points) * bar_width as u64 / u64::from(target);
    (cells as usize).max(1).min(bar_width)
}
