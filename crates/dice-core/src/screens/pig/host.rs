//! What a turn loop needs around it: dice to roll with, the players' choices, and the telling.
//!
//! A person at the keyboard gets a board that is redrawn in place, over a line for each finished
//! turn. Anything else gets a line for each roll.

use std::time::Duration;

use super::board::Board;
use super::hints::{self, Decision};
use super::narrate;
use super::players::{Players, SEATS};
use crate::Roller;
use crate::pig::{Game, Rules, Seat, Solution};
use crate::term::{Console, Failure, Page, Text};
use crate::text::{commas, counted, quoted};

const BEAT: Duration = Duration::from_millis(700);

/// After this many turns without a question, the rest of the run is not waited for.
const LULL: usize = 4;

/// Why a game ends before anyone has won. A turn loop only passes it on, with `?`.
#[derive(Debug)]
#[non_exhaustive]
pub enum Stop {
    /// A player has quit, or the answers have run out.
    Quit,
    /// The faces from `--faces` have run out.
    OutOfFaces,
    /// The terminal has failed.
    Failed(Failure),
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

/// What stays the same from one game to the rematch.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub rules: &'a Rules,
    pub players: Players,
    /// For the optimal computer, and for hints.
    pub best_play: Option<&'a Solution>,
    pub gives_hints: bool,
}

/// Hosts one game for a turn loop: see [`PlayFlags::host`](super::PlayFlags::host).
pub struct Host<'a> {
    console: &'a mut Console,
    roller: &'a mut dyn Roller,
    setting: Setting<'a>,
    /// As it was last shown.
    game: Game,
    board: Board,
    /// What each roll of this turn has added.
    gains: Vec<u32>,
    /// The two scores at the start and after every turn.
    race: Vec<[u32; 2]>,
    decisions: Vec<Decision>,
    turns_since_question: usize,
    /// How many turns of a lull have gone untold, and the line for the latest.
    untold: (u64, Text),
    is_hurrying: bool,
}

impl<'a> Host<'a> {
    pub(super) fn new(
        console: &'a mut Console,
        roller: &'a mut dyn Roller,
        setting: Setting<'a>,
    ) -> Self {
        let (rules, game) = (setting.rules, Game::new(setting.rules));
        let board = Board {
            players: setting.players,
            goal: rules.goal(),
            sides: rules.sides(),
            thrower: game.mover(),
            faces: Vec::new(),
            heading: Text::default(),
            news: Text::default(),
        };
        Self {
            console,
            roller,
            setting,
            game,
            board,
            gains: Vec::new(),
            race: vec![[0, rules.head_start()]],
            decisions: Vec::new(),
            turns_since_question: 0,
            untold: Default::default(),
            is_hurrying: false,
        }
    }

    /// Where the next roll comes from: the seed, or `--faces`.
    pub fn roller(&mut self) -> Result<&mut dyn Roller, Stop> {
        match self.roller.can_roll(self.setting.rules.dice() as usize) {
            true => Ok(self.roller),
            false => Err(Stop::OutOfFaces),
        }
    }

    /// Whether the computer has this seat.
    pub fn is_computer(&self, seat: Seat) -> bool {
        self.setting.players.is_computer(seat)
    }

    /// Whether the computer's strategy holds here.
    pub fn computer_holds(&self, game: &Game) -> bool {
        self.setting.rules.computer().holds_in(game, self.setting.best_play)
    }

    /// Asks the mover to roll or hold, and returns whether they hold.
    pub fn person_holds(&mut self, game: &Game) -> Result<bool, Stop> {
        self.tell_the_lull()?;
        (self.turns_since_question, self.is_hurrying) = (0, false);
        let best_play = self.setting.best_play.filter(|_| self.setting.gives_hints);
        let choices = best_play.and_then(|best| best.choices(game));
        let hint = choices.map(|choices| hints::hint(choices, self.fewest_decimals()));
        let held = self.ask(game, hint)?.ok_or(Stop::Quit)?;
        let (game, turn) = (*game, self.race.len());
        self.decisions.extend(choices.map(|choices| Decision { game, turn, choices, held }));
        Ok(held)
    }

    /// Shows a roll, and the game as it has left it.
    pub fn show_roll(&mut self, faces: &[u32], game: &Game) -> Result<(), Stop> {
        let (before, players) = (std::mem::replace(&mut self.game, *game), self.setting.players);
        let (mover, dice) = (before.mover(), narrate::listed(faces));
        let effect = narrate::effect(self.setting.rules.effect(faces), &before, game);
        let [full, short] = narrate::cause(self.setting.rules, faces).unwrap_or_default();
        let after = |cause: &str, gap: &str| {
            Text::from(cause) + if cause.is_empty() { "" } else { gap } + effect.clone()
        };
        let (goes_on, points) = (game.mover() == mover, game.turn_points());
        self.board.heading = narrate::whose_turn(players, &before);
        if !self.console.is_interactive() {
            let opening = Text::from("\n") + self.board.heading.clone() + "\n";
            let line = if before.turn_points() == 0 { opening } else { Text::default() };
            let turn = if goes_on { format!(". Turn points {points}") } else { String::new() };
            let line = line + format!("  {} {dice}: ", players.words(mover).rolls);
            self.say(line + after(&full, " ") + turn + "; " + players.scores(game) + ".")?;
        }
        (self.board.thrower, self.board.faces) = (mover, faces.into());
        self.board.news = after(&full, "\n");
        if !goes_on {
            return self.end_turn(Text::from(dice + " ") + after(&short, " "), 2 * BEAT);
        }
        self.gains.push(points.saturating_sub(before.turn_points()));
        self.board.news = after(&full, "\n") + format!("\n{} at stake", counted(points, "point"));
        if self.is_computer(mover) || !game.can_hold() { self.pause(BEAT) } else { Ok(()) }
    }

    /// Shows that the mover has held, and the game as that has left it.
    pub fn show_hold(&mut self, game: &Game) -> Result<(), Stop> {
        let (before, players) = (std::mem::replace(&mut self.game, *game), self.setting.players);
        let (holds, points) = (players.words(before.mover()).holds, before.turn_points());
        if !self.console.is_interactive() {
            let line = format!("  {holds}, banking {points}; ");
            self.say(Text::from(line) + players.scores(game) + ".")?;
        }
        self.board.news = format!("{holds}, banking {points}").into();
        self.end_turn(format!("hold: {points} banked").into(), BEAT)
    }

    /// Shows how the game ended or stood, and returns it.
    pub(super) fn finish(mut self, stop: Option<Stop>) -> Result<Game, Failure> {
        if let Some(Stop::Failed(failure)) = stop {
            return Err(failure);
        }
        self.tell_the_lull()?;
        let (Setting { rules, players, .. }, decimals) = (self.setting, self.fewest_decimals());
        // The last turn's line stays in view above, and the offer of a rematch below.
        self.console.show_leaving(3, |page| {
            page.gap();
            if matches!(stop, Some(Stop::OutOfFaces)) {
                page.say("The faces from --faces have run out.");
            }
            page.write(narrate::result(players, &self.game));
            hints::review(page, players, &self.decisions, decimals);
            // A few turns make no race.
            if self.race.len() > 4 && page.has_room_for_plot() {
                page.plot(&narrate::race_graph(rules, players, &self.race));
            }
        })?;
        Ok(self.game)
    }

    fn fewest_decimals(&self) -> usize {
        if self.console.is_interactive() { 0 } else { 2 }
    }

    fn say(&mut self, line: Text) -> Result<(), Failure> {
        self.console.show(|page| page.write(line))
    }

    /// Whether the mover holds; `None` if they quit.
    fn ask(&mut self, game: &Game, hint: Option<Text>) -> Result<Option<bool>, Failure> {
        let Setting { rules, players, .. } = self.setting;
        let question = format!("Roll, or hold {}? (r/h/q)", game.turn_points());
        let mut shows_board = true;
        loop {
            let key = self.console.ask_key("ryhnq?", &mut |page| {
                if shows_board {
                    self.board.draw(page, game);
                }
                hint.iter().for_each(|hint| page.write(hint.clone()));
                page.say(format!("{question}  ? for rules"));
            })?;
            let answer = match key {
                Some(key) => read_move(&key.to_string(), true).ok(),
                None => {
                    if let Some(hint) = hint.clone() {
                        self.say(Text::from("  Hint. ") + hint)?;
                    }
                    let may_ask = self.console.is_attended();
                    self.console.ask_move(&question, |answer| read_move(answer, may_ask))?
                }
            };
            match answer {
                Some(Answer::Roll) => return Ok(Some(false)),
                Some(Answer::Hold) => return Ok(Some(true)),
                Some(Answer::Quit) | None => return Ok(None),
                Some(Answer::Rules) => self.console.show(|page| {
                    page.gap();
                    narrate::rules(page, rules, players);
                    page.write(Text::from("Score: ") + players.scores(game) + ".");
                })?,
            }
            // In a small window the board would push the rules off the top.
            shows_board = false;
        }
    }

    /// Leaves the board up for a moment, and then the turn's line in its place.
    fn end_turn(&mut self, ending: Text, time: Duration) -> Result<(), Stop> {
        let (game, thrower) = (self.game, self.board.thrower);
        self.race.push(SEATS.map(|seat| game.score(seat)));
        let gains: String = self.gains.drain(..).map(|points| format!("+{points} ")).collect();
        let words = self.setting.players.words(thrower);
        let line = words.style.on(format!("{:8} {:>3}", words.name, game.score(thrower)));
        let line = line + "  " + gains + ending;
        if game.is_last_turn() || game.winner().is_some() {
            self.tell_the_lull()?;
            self.turns_since_question = 0;
        }
        let paused = self.pause(time);
        if self.console.is_interactive() && self.turns_since_question > LULL {
            self.untold = (self.untold.0 + 1, line);
        } else if self.console.is_interactive() {
            self.say(line)?;
        }
        self.turns_since_question += 1;
        paused
    }

    fn tell_the_lull(&mut self) -> Result<(), Failure> {
        match std::mem::take(&mut self.untold) {
            (0, _) => Ok(()),
            (1, line) => self.say(line),
            (turns, _) => {
                self.say(format!("... {} more turns with no choice", commas(turns)).into())
            }
        }
    }

    fn pause(&mut self, time: Duration) -> Result<(), Stop> {
        let time = match self.is_hurrying || self.turns_since_question > LULL {
            false => time,
            // Even the longest lull can be watched, and left.
            true if self.race.len().is_multiple_of(1000) => Duration::ZERO,
            true => return Ok(()),
        };
        let mut draw = |page: &mut Page| {
            self.board.draw(page, &self.game);
            page.say("Space skips ahead, and q quits.");
        };
        match self.console.pause(time, " q", &mut draw)? {
            Some('q') if self.game.winner().is_none() => return Err(Stop::Quit),
            key => self.is_hurrying |= key.is_some(),
        }
        Ok(())
    }
}

enum Answer {
    Roll,
    Hold,
    Quit,
    Rules,
}

/// A script has no use for the rules, and one that asked for ever would never end.
fn read_move(answer: &str, may_ask_for_rules: bool) -> Result<Answer, String> {
    match answer.to_lowercase().as_str() {
        "r" | "roll" | "y" | "yes" => Ok(Answer::Roll),
        "h" | "hold" | "n" | "no" => Ok(Answer::Hold),
        "q" | "quit" => Ok(Answer::Quit),
        "?" if may_ask_for_rules => Ok(Answer::Rules),
        _ => {
            Err(format!("{} is not a move; type r to roll, h to hold or q to quit", quoted(answer)))
        }
    }
}
