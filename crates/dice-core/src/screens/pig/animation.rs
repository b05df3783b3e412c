//! The pace of a game on a terminal.
//!
//! The board is redrawn in place, with a pause wherever the player has no question to answer. Each
//! finished turn leaves one summary line above the board. Off a terminal, all of this does nothing.

use std::time::Duration;

use super::board::Board;
use super::game_screen::Stop;
use super::players::Players;
use super::scoreboard::Scoreboard;
use super::wording::{RollDescription, hold_in_words, whose_turn};
use crate::pig::Rules;
use crate::term::{Console, Failure, Page, Text};
use crate::text::{commas, counted};

/// Time to read a roll or a hold.
const SHORT_PAUSE: Duration = Duration::from_millis(700);

/// Time to read why a roll has ended a turn.
const LONG_PAUSE: Duration = Duration::from_millis(1400);

/// After this many turns in a row without a question, turns are skipped until the next question.
const MAX_TURNS_WITHOUT_QUESTION: usize = 4;

/// While turns are skipped, the board is still drawn this often, so that `q` can end the game.
const TURNS_BETWEEN_REDRAWS: usize = 1000;

/// The board of one game, and what is needed to pace it.
pub(super) struct Animation {
    players: Players,
    board: Board,
    /// The points that each roll of this turn has added.
    points_by_roll: Vec<u32>,
    turns_finished: usize,
    turns_since_question: usize,
    /// The turns that have been skipped, which are reported together.
    skipped_turns: u64,
    last_skipped_summary: Text,
    /// Whether Space has been pressed since the last question.
    skips_pauses: bool,
}

impl Animation {
    pub(super) fn new(rules: &Rules, players: Players) -> Self {
        Self {
            players,
            board: Board::new(rules, players),
            points_by_roll: Vec::new(),
            turns_finished: 0,
            turns_since_question: 0,
            skipped_turns: 0,
            last_skipped_summary: Text::default(),
            skips_pauses: false,
        }
    }

    pub(super) fn board(&self) -> &Board {
        &self.board
    }

    /// Puts a roll on the board, and pauses unless a question follows.
    pub(super) fn show_roll(
        &mut self,
        console: &mut Console,
        faces: &[u32],
        roll: &RollDescription,
        before: &Scoreboard,
        after: &Scoreboard,
    ) -> Result<(), Stop> {
        self.board.rolled_by = before.mover;
        self.board.faces = faces.to_vec();
        self.board.heading = whose_turn(self.players, before);
        if after.mover != before.mover {
            self.board.message = roll.without_dice();
            return self.end_turn(console, after, roll.in_short(), LONG_PAUSE);
        }
        self.points_by_roll.push(after.turn_points.saturating_sub(before.turn_points));
        let at_stake = format!("\n{} at stake", counted(after.turn_points, "point"));
        self.board.message = roll.without_dice() + at_stake;
        let question_follows = after.can_hold && !self.players.is_computer(after.mover);
        if question_follows { Ok(()) } else { self.pause(console, after, SHORT_PAUSE) }
    }

    /// Puts a hold on the board, and pauses.
    pub(super) fn show_hold(
        &mut self,
        console: &mut Console,
        before: &Scoreboard,
        after: &Scoreboard,
    ) -> Result<(), Stop> {
        self.board.message = hold_in_words(self.players, before).into();
        self.end_turn(console, after, "hold".into(), SHORT_PAUSE)
    }

    /// Reports any skipped turns and returns to the normal pace: before a question, or the result.
    pub(super) fn stop_skipping(&mut self, console: &mut Console) -> Result<(), Failure> {
        self.skips_pauses = false;
        self.stop_skipping_turns(console)
    }

    fn stop_skipping_turns(&mut self, console: &mut Console) -> Result<(), Failure> {
        self.turns_since_question = 0;
        match std::mem::take(&mut self.skipped_turns) {
            0 => Ok(()),
            1 => console.show(|page| page.write(self.last_skipped_summary.clone())),
            turns => console.say(format!("... {} more turns with no choice", commas(turns))),
        }
    }

    fn is_skipping_turns(&self) -> bool {
        self.turns_since_question > MAX_TURNS_WITHOUT_QUESTION
    }

    /// Shows the board for a moment, and then replaces it with the turn's summary.
    fn end_turn(
        &mut self,
        console: &mut Console,
        after: &Scoreboard,
        ending: Text,
        pause: Duration,
    ) -> Result<(), Stop> {
        self.turns_finished += 1;
        let summary = self.turn_summary(after, ending);
        self.points_by_roll.clear();
        // The turn that reaches the goal is never skipped.
        if after.last_turn_target.is_some() || after.winner.is_some() {
            self.stop_skipping_turns(console)?;
        }
        // A player who quits during the pause still gets the summary.
        let pause_result = self.pause(console, after, pause);
        if console.is_interactive() {
            if self.is_skipping_turns() {
                self.skipped_turns += 1;
                self.last_skipped_summary = summary;
            } else {
                console.show(|page| page.write(summary))?;
            }
        }
        self.turns_since_question += 1;
        pause_result
    }

    /// The turn in the order that it happened: `You:      +7 +11, then hold. Score: 18`.
    fn turn_summary(&self, after: &Scoreboard, ending: Text) -> Text {
        let player = self.board.rolled_by;
        let labels = self.players.labels(player);
        let name = labels.style.on(format!("{:10}", format!("{}:", labels.name)));
        let gains: Vec<String> =
            self.points_by_roll.iter().map(|points| format!("+{points}")).collect();
        let then = if gains.is_empty() { "" } else { ", then " };
        let score = labels.style.on(format!("Score: {}", after.score(player)));
        name + gains.join(" ") + then + ending + ". " + score
    }

    fn pause(
        &mut self,
        console: &mut Console,
        scoreboard: &Scoreboard,
        mut time: Duration,
    ) -> Result<(), Stop> {
        if self.skips_pauses || self.is_skipping_turns() {
            let turn_number = self.turns_finished + 1;
            if !turn_number.is_multiple_of(TURNS_BETWEEN_REDRAWS) {
                return Ok(());
            }
            time = Duration::ZERO;
        }
        let mut draw = |page: &mut Page| {
            self.board.draw(page, scoreboard);
            page.say("Space skips ahead, and q quits.");
        };
        match console.pause(time, " q", &mut draw)? {
            // Once the game is won, q only skips to the result.
            Some('q') if scoreboard.winner.is_none() => return Err(Stop::Quit),
            Some(_) => self.skips_pauses = true,
            None => {}
        }
        Ok(())
    }
}
