//! The panel of a game: the scoreboard, the dice, and what they did.

use super::players::{Players, SEATS};
use crate::Sides;
use crate::pig::{Game, Seat};
use crate::term::page::Charset;
use crate::term::{Page, Text};

/// The latest roll, and what is said of it.
pub struct Board {
    pub players: Players,
    pub goal: u32,
    pub sides: Sides,
    /// Whose dice they are. The game's mover has changed, if they ended the turn.
    pub thrower: Seat,
    pub faces: Vec<u32>,
    pub heading: Text,
    pub news: Text,
}

impl Board {
    pub fn draw(&self, page: &mut Page, game: &Game) {
        page.gap();
        self.scoreboard(page, game);
        let style = self.players.words(self.thrower).style;
        page.beside(
            |left| left.dice(&self.faces, self.sides, style),
            28,
            |right| {
                right.write(self.heading.clone());
                right.write(self.news.clone());
            },
        );
    }

    /// Each player's way to the goal: what is banked, then what is at stake.
    fn scoreboard(&self, page: &mut Page, game: &Game) {
        let at_stake = |seat| if seat == game.mover() { game.turn_points() } else { 0 };
        let digits =
            SEATS.iter().map(|&seat| game.score(seat).to_string().len()).fold(3, usize::max);
        let figures = SEATS.map(|seat| match at_stake(seat) {
            0 => format!("{:>digits$}", game.score(seat)),
            points => format!("{:>digits$} +{points}", game.score(seat)),
        });
        let end = if game.is_last_turn() { game.target() } else { self.goal };
        let figures_width = figures.iter().map(String::len).fold("999 +99".len(), usize::max);
        let (label, goal) = ("Computer ".len(), format!("│{end}"));
        let room = page.width().min(80).saturating_sub(label + figures_width + goal.len());
        // Only the goal itself fills the bar, and any score at all starts it.
        let cells = |points: u32| match points {
            0 => 0,
            _ if points >= end => room,
            _ => {
                (u64::from(points) * room as u64 / u64::from(end)).max(1).min(room as u64) as usize
            }
        };
        let pending = if page.charset == Charset::Ascii { "+" } else { "░" };
        for (seat, figures) in SEATS.into_iter().zip(figures) {
            let words = self.players.words(seat);
            let banked = cells(game.score(seat));
            let reached = cells(game.score(seat).saturating_add(at_stake(seat)));
            let bar = "█".repeat(banked) + &pending.repeat(reached - banked);
            let own =
                words.style.on(format!("{:label$}{figures:figures_width$} {bar}", words.name));
            page.write(own + "·".repeat(room - reached) + goal.as_str());
        }
    }
}
