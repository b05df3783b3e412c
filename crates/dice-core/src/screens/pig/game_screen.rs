//! The screen of a game of Pig: it shows each step and asks for the moves, but applies no rule.
//!
//! A person at a terminal gets a board that is redrawn in place (see `animation`). A pipe or a file
//! gets a transcript, with a line for each roll.

use serde::Serialize;

use super::animation::Animation;
use super::hints::{self, Decision};
use super::introduction;
use super::players::Players;
use super::position::Position;
use super::questions::{Answer, ask_for_rematch, ask_move, wait_to_start};
use super::race_graph::race_graph;
use super::setup::{GameOptions, check_playable, solve_best_play_if_needed};
use super::wording::{RollDescription, hold_in_words, result_in_words, whose_turn};
use crate::pig::{Effect, Game, Rules, Seat, Solution};
use crate::term::{Console, Failure, Page, Text};
use crate::{Roller, Seed, Seeded};

/// A shorter game does not show its graph on the screen.
const MIN_TURNS_FOR_GRAPH: usize = 4;

/// Why a game ends before anyone has won. A turn loop only passes it on, with `?`.
#[derive(Debug)]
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

/// Shows a game of Pig, and asks for the moves.
///
/// The program has the turn loop. It rolls with [`roller`](Self::roller), applies its rules, and
/// reports each step with [`show_roll`](Self::show_roll) or [`show_hold`](Self::show_hold). When
/// the loop ends, it calls [`show_result`](Self::show_result).
pub struct GameScreen<'a> {
    console: &'a mut Console,
    rules: &'a Rules,
    players: Players,
    gives_hints: bool,
    roller: Box<dyn Roller>,
    has_scripted_faces: bool,
    /// Solved only if hints or an optimal computer need it.
    best_play: Option<Solution>,
    has_started: bool,
    record: GameRecord,
}

/// What the screen remembers of one game. A rematch starts a new record.
struct GameRecord {
    /// The position that was shown last.
    position: Position,
    /// The position at the start, and after every turn.
    history: Vec<Position>,
    decisions: Vec<Decision>,
    animation: Animation,
}

impl GameRecord {
    fn new(rules: &Rules, players: Players) -> Self {
        let start = Position::from(Game::new(rules));
        Self {
            position: start,
            history: vec![start],
            decisions: Vec::new(),
            animation: Animation::new(rules, players),
        }
    }

    /// Moves on to the next position, and returns the one before it.
    fn advance_to(&mut self, next: Position) -> Position {
        let previous = std::mem::replace(&mut self.position, next);
        if next.mover != previous.mover {
            self.history.push(next);
        }
        previous
    }
}

/// The result for `--json`. With two people, `you` is the first and `computer` the second.
#[derive(Serialize)]
struct GameJson {
    seed: Seed,
    winner: Option<&'static str>,
    you: u32,
    computer: u32,
}

impl<'a> GameScreen<'a> {
    /// Shows the rules and the odds of a game between a person and the computer.
    /// [`PlayFlags::open_screen`](super::PlayFlags::open_screen) does so for other kinds of game.
    ///
    /// # Errors
    ///
    /// If the rules would hardly ever give the player a choice, if they are too slow to solve for
    /// an optimal computer, or if the output cannot be written.
    pub fn open(console: &'a mut Console, rules: &'a Rules) -> Result<Self, Failure> {
        let options =
            GameOptions { players: Players::PersonAndComputer, gives_hints: false, faces: None };
        Self::open_with(console, rules, options)
    }

    pub(super) fn open_with(
        console: &'a mut Console,
        rules: &'a Rules,
        options: GameOptions,
    ) -> Result<Self, Failure> {
        check_playable(rules)?;
        let GameOptions { players, gives_hints, faces } = options;
        let seed = console.seed();
        let roller: Box<dyn Roller> = match faces {
            Some(faces) => faces.roller(seed, rules.sides())?,
            None => Box::new(Seeded::new(seed)),
        };
        let best_play = solve_best_play_if_needed(console, rules, players, gives_hints)?;

        console.show(|page| {
            introduction::write_rules(page, rules, players);
            if players == Players::PersonAndComputer {
                page.write(introduction::prediction(rules, best_play.as_ref()));
            }
            if gives_hints {
                page.say(hints::EXPLANATION);
            }
            match faces {
                Some(faces) => faces.show_source(page, seed),
                None => page.seed(seed),
            }
        })?;
        Ok(Self {
            console,
            rules,
            players,
            gives_hints,
            roller,
            has_scripted_faces: faces.is_some(),
            best_play,
            has_started: false,
            record: GameRecord::new(rules, players),
        })
    }

    /// Where the next roll comes from: the seed, or `--faces`. Before the very first roll, a person
    /// at a terminal gets time to read the rules: this waits for a key.
    pub fn roller(&mut self) -> Result<&mut dyn Roller, Stop> {
        if !self.has_started {
            self.has_started = true;
            wait_to_start(self.console)?;
        }
        if !self.can_roll() {
            return Err(Stop::OutOfFaces);
        }
        Ok(&mut *self.roller)
    }

    /// Whether the computer has this seat.
    pub fn is_computer(&self, seat: Seat) -> bool {
        self.players.is_computer(seat)
    }

    /// Whether the computer's strategy, [`Rules::computer`], holds in this position.
    pub fn strategy_holds(&self, position: impl Into<Position>) -> bool {
        let Some(game) = position.into().choice_point(self.rules) else { return false };
        self.rules.computer().holds_in(&game, self.best_play.as_ref())
    }

    /// Asks the person with the dice to roll or hold, and returns whether they hold.
    pub fn ask_whether_to_hold(&mut self, position: impl Into<Position>) -> Result<bool, Stop> {
        let position = position.into();
        self.record.animation.stop_skipping(self.console)?;
        let choices = match (&self.best_play, position.choice_point(self.rules)) {
            (Some(best_play), Some(game)) if self.gives_hints => best_play.choices(&game),
            _ => None,
        };
        let hint = choices.map(|choices| hints::hint(choices, self.hint_decimals()));
        let held = self.ask_until_move(&position, hint)?;
        if let Some(choices) = choices {
            let turn = self.record.history.len();
            self.record.decisions.push(Decision { position, turn, choices, held });
        }
        Ok(held)
    }

    /// Shows a roll: its faces, what the rules made of it, and the position after it.
    pub fn show_roll(
        &mut self,
        faces: &[u32],
        effect: impl Into<Effect>,
        after: impl Into<Position>,
    ) -> Result<(), Stop> {
        let after = after.into();
        let before = self.record.advance_to(after);
        let roll = RollDescription::new(self.rules, faces, effect.into(), &before, &after);
        if !self.console.is_interactive() {
            let players = self.players;
            self.console.show(|page| write_roll(page, players, &roll, &before, &after))?;
        }
        self.record.animation.show_roll(self.console, faces, &roll, &before, &after)
    }

    /// Shows that the player with the dice has held, and the position after that.
    pub fn show_hold(&mut self, after: impl Into<Position>) -> Result<(), Stop> {
        let after = after.into();
        let before = self.record.advance_to(after);
        if !self.console.is_interactive() {
            let hold = format!("  {}; ", hold_in_words(self.players, &before));
            let line = Text::from(hold) + self.players.scores(&after) + ".";
            self.console.show(|page| page.write(line))?;
        }
        self.record.animation.show_hold(self.console, &before, &after)
    }

    /// Shows who has won, or how the game stood when it stopped. `ending` is what the turn loop
    /// returned.
    ///
    /// # Errors
    ///
    /// If `ending` is a [`Stop::Failed`], or if the output or `--svg` cannot be written.
    pub fn show_result(&mut self, ending: Result<(), Stop>) -> Result<(), Failure> {
        if let Err(Stop::Failed(failure)) = ending {
            return Err(failure);
        }
        self.record.animation.stop_skipping(self.console)?;
        // The result is shown even if the picture cannot be saved, and the other way round.
        let saved = self.save_race_graph();
        self.show_result_as_text(matches!(ending, Err(Stop::OutOfFaces)))?;
        let position = self.record.position;
        self.console.json(&GameJson {
            seed: self.console.seed(),
            winner: position.winner.map(|seat| match seat {
                Seat::First => "you",
                Seat::Second => "computer",
            }),
            you: position.score(Seat::First),
            computer: position.score(Seat::Second),
        })?;
        saved
    }

    /// Offers a person at a terminal another game, if the last one was played to its end. After a
    /// yes, the screen is ready for the new game's first roll.
    pub fn offer_rematch(&mut self) -> Result<bool, Failure> {
        let is_possible = self.record.position.winner.is_some() && self.can_roll();
        let is_accepted = is_possible && ask_for_rematch(self.console)?;
        if is_accepted {
            self.record = GameRecord::new(self.rules, self.players);
        }
        Ok(is_accepted)
    }

    fn can_roll(&self) -> bool {
        self.roller.can_roll(self.rules.dice() as usize)
    }

    /// The fewest decimals of a hint. The board is read at a glance, and a transcript at leisure.
    fn hint_decimals(&self) -> usize {
        if self.console.is_interactive() { 0 } else { hints::MAX_DECIMALS }
    }

    /// Asks until the answer is a move, and returns whether it is to hold.
    fn ask_until_move(&mut self, position: &Position, hint: Option<Text>) -> Result<bool, Stop> {
        let mut board = Some(self.record.animation.board());
        loop {
            match ask_move(self.console, position, board, hint.as_ref())? {
                Answer::Roll => return Ok(false),
                Answer::Hold => return Ok(true),
                Answer::Quit => return Err(Stop::Quit),
                Answer::ShowRules => self.console.show(|page| {
                    page.gap();
                    introduction::write_rules(page, self.rules, self.players);
                    page.write(Text::from("Score: ") + self.players.scores(position) + ".");
                })?,
            }
            // In a small window, the board would push the rules off the top.
            board = None;
        }
    }

    fn show_result_as_text(&mut self, is_out_of_faces: bool) -> Result<(), Failure> {
        // The last turn's summary stays in view above, and the offer of a rematch below.
        const ROWS_KEPT_FREE: usize = 3;
        let decimals = self.hint_decimals();
        let record = &self.record;
        self.console.show_leaving(ROWS_KEPT_FREE, |page| {
            page.gap();
            if is_out_of_faces {
                page.say("The faces from --faces have run out.");
            }
            page.write(result_in_words(self.players, &record.position));
            hints::write_review(page, self.players, &record.decisions, decimals);
            let turns = record.history.len() - 1;
            if turns >= MIN_TURNS_FOR_GRAPH && page.has_room_for_plot() {
                page.plot(&race_graph(&record.history, self.players, self.rules.goal()));
            }
        })
    }

    fn save_race_graph(&mut self) -> Result<(), Failure> {
        let dice_source = match self.has_scripted_faces {
            true => "Dice given by --faces".into(),
            false => format!("Seed {}", self.console.seed()),
        };
        let caption = format!("{}. {dice_source}", self.rules.name());
        let history = &self.record.history;
        let graphs = || match history.len() {
            // No turn has been finished.
            1 => Vec::new(),
            _ => vec![race_graph(history, self.players, self.rules.goal())],
        };
        self.console.save_graphs(graphs, &caption)
    }
}

/// Writes a roll's line of the transcript, under a heading if it is the first roll of a turn.
fn write_roll(
    page: &mut Page,
    players: Players,
    roll: &RollDescription,
    before: &Position,
    after: &Position,
) {
    if before.turn_points == 0 {
        page.gap();
        page.write(whose_turn(players, before));
    }
    let mut line = Text::from(format!("  {} ", players.labels(before.mover).rolls));
    line = line + roll.on_one_line();
    if after.mover == before.mover {
        line = line + format!(". Turn points {}", after.turn_points);
    }
    page.write(line + "; " + players.scores(after) + ".");
}
