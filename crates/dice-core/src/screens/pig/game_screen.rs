//! The screen of a game of Pig: it shows each step and asks for the moves, but applies no rule.
//!
//! A person at a terminal gets a board that is redrawn in place (see `animation`). A pipe or a file
//! gets a transcript, with a line for each roll.

use serde::Serialize;

use super::animation::Animation;
use super::hints::{self, Decision};
use super::introduction;
use super::players::Players;
use super::questions::{MoveAnswer, ask_move, ask_to_start};
use super::race_graph::race_graph;
use super::scoreboard::Scoreboard;
use super::setup::{GameOptions, solve_best_play_if_needed};
use super::wording::{RollDescription, hold_in_words, result_in_words, whose_turn};
use crate::Seed;
use crate::pig::{Effect, Game, Rules, Seat, Solution};
use crate::term::{Console, Failure, Page, Text};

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
/// The program has the dice and the turn loop. It applies its rules, and reports each step with
/// [`show_roll`](Self::show_roll) or [`show_hold`](Self::show_hold).
/// [`ask_to_play`](Self::ask_to_play) comes before each game, and
/// [`show_result`](Self::show_result) after it.
pub struct GameScreen<'a> {
    console: &'a mut Console,
    rules_in_words: Text,
    pub(super) rules: &'a Rules,
    pub(super) players: Players,
    gives_hints: bool,
    /// How many more rolls `--faces` gives; `None` for random dice.
    scripted_rolls_left: Option<usize>,
    /// Solved only if hints or an optimal computer need it.
    pub(super) best_play: Option<Solution>,
    has_asked_to_play: bool,
    record: GameRecord,
}

/// What the screen remembers of one game. A rematch starts a new record.
struct GameRecord {
    /// The scoreboard that was shown last.
    scoreboard: Scoreboard,
    /// The scoreboard at the start, and after every turn.
    history: Vec<Scoreboard>,
    decisions: Vec<Decision>,
    animation: Animation,
}

impl GameRecord {
    fn new(rules: &Rules, players: Players) -> Self {
        let start = Scoreboard::from(Game::new(rules));
        Self {
            scoreboard: start,
            history: vec![start],
            decisions: Vec::new(),
            animation: Animation::new(rules, players),
        }
    }

    /// Moves on to the next scoreboard, and returns the one before it.
    fn advance_to(&mut self, next: Scoreboard) -> Scoreboard {
        let previous = std::mem::replace(&mut self.scoreboard, next);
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
    /// Shows the rules of a game between a person and the computer, in the program's own words,
    /// and the exact odds. `rules` is the same game as data, for the odds and the board.
    /// [`PlayFlags::play`](super::PlayFlags::play) does so for other kinds of game.
    ///
    /// # Errors
    ///
    /// If the rules are too slow to solve for an optimal computer, or the output cannot be written.
    pub fn open(
        console: &'a mut Console,
        rules_in_words: &str,
        rules: &'a Rules,
    ) -> Result<Self, Failure> {
        let options =
            GameOptions { players: Players::PersonAndComputer, gives_hints: false, script: None };
        Self::open_with(console, rules_in_words.into(), rules, options)
    }

    pub(super) fn open_with(
        console: &'a mut Console,
        rules_in_words: Text,
        rules: &'a Rules,
        options: GameOptions,
    ) -> Result<Self, Failure> {
        let GameOptions { players, gives_hints, script } = options;
        let seed = console.seed();
        let best_play = solve_best_play_if_needed(console, rules, players, gives_hints)?;

        console.show(|page| {
            page.write(rules_in_words.clone());
            if players == Players::PersonAndComputer {
                page.write(introduction::prediction(rules, best_play.as_ref()));
            }
            if gives_hints {
                page.say(hints::EXPLANATION);
            }
            match &script {
                Some(script) => script.flag.show_source(page, seed),
                None => page.seed(seed),
            }
        })?;
        Ok(Self {
            console,
            rules_in_words,
            rules,
            players,
            gives_hints,
            scripted_rolls_left: script.map(|script| script.rolls),
            best_play,
            has_asked_to_play: false,
            record: GameRecord::new(rules, players),
        })
    }

    /// Adds a paragraph under the rules.
    pub fn say(&mut self, text: &str) -> Result<(), Failure> {
        self.console.say(text)
    }

    /// Returns whether to play a game. Before the first one, it gives a person at a terminal time
    /// to read the rules. After that, it offers a rematch.
    pub fn ask_to_play(&mut self) -> Result<bool, Failure> {
        if self.has_asked_to_play {
            return self.offer_rematch();
        }
        self.has_asked_to_play = true;
        if let Err(stop) = ask_to_start(self.console) {
            self.show_result(Err(stop))?;
            return Ok(false);
        }
        Ok(true)
    }

    /// Asks the person with the dice to roll or hold, and returns whether they hold.
    pub fn ask_whether_to_hold(&mut self, scoreboard: Scoreboard) -> Result<bool, Stop> {
        self.record.animation.stop_skipping(self.console)?;
        let choices = match (&self.best_play, scoreboard.choice_point(self.rules)) {
            (Some(best_play), Some(game)) if self.gives_hints => best_play.choices(&game),
            _ => None,
        };
        let hint = choices.map(|choices| hints::hint(choices, self.hint_decimals()));
        let held = self.ask_until_move(&scoreboard, hint)?;
        if let Some(choices) = choices {
            let turn = self.record.history.len();
            self.record.decisions.push(Decision { scoreboard, turn, choices, held });
        }
        Ok(held)
    }

    /// Shows a roll: its faces, what the rules made of it, and the scoreboard after it. A roll
    /// past the end of `--faces` is not shown, and stops the game.
    pub fn show_roll(
        &mut self,
        faces: &[u32],
        effect: Effect,
        after: Scoreboard,
    ) -> Result<(), Stop> {
        if let Some(rolls_left) = &mut self.scripted_rolls_left {
            *rolls_left = rolls_left.checked_sub(1).ok_or(Stop::OutOfFaces)?;
        }
        let before = self.record.advance_to(after);
        let roll = RollDescription::new(self.rules, faces, effect, &before, &after);
        if !self.console.is_interactive() {
            let players = self.players;
            self.console.show(|page| write_roll(page, players, &roll, &before, &after))?;
        }
        self.record.animation.show_roll(self.console, faces, &roll, &before, &after)
    }

    /// Shows that the player with the dice has held, and the scoreboard after that.
    pub fn show_hold(&mut self, after: Scoreboard) -> Result<(), Stop> {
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
    /// If the output or `--svg` cannot be written.
    pub fn show_result(&mut self, ending: Result<(), Stop>) -> Result<(), Failure> {
        if let Err(Stop::Failed(failure)) = ending {
            return Err(failure);
        }
        self.record.animation.stop_skipping(self.console)?;
        // The result is shown even if the picture cannot be saved, and the other way round.
        let saved = self.save_race_graph();
        self.show_result_as_text(matches!(ending, Err(Stop::OutOfFaces)))?;
        let scoreboard = self.record.scoreboard;
        self.console.json(&GameJson {
            seed: self.console.seed(),
            winner: scoreboard.winner.map(|seat| match seat {
                Seat::First => "you",
                Seat::Second => "computer",
            }),
            you: scoreboard.score(Seat::First),
            computer: scoreboard.score(Seat::Second),
        })?;
        saved
    }

    /// Offers a person at a terminal another game, if the last one was played to its end. After a
    /// yes, the screen is ready for the new game's first roll.
    fn offer_rematch(&mut self) -> Result<bool, Failure> {
        let is_possible =
            self.record.scoreboard.winner.is_some() && self.scripted_rolls_left != Some(0);
        let is_accepted = is_possible && self.console.offer("Rematch?")?;
        if is_accepted {
            self.record = GameRecord::new(self.rules, self.players);
        }
        Ok(is_accepted)
    }

    /// The fewest decimals of a hint. The board is read at a glance, and a transcript at leisure.
    fn hint_decimals(&self) -> usize {
        if self.console.is_interactive() { 0 } else { hints::MAX_DECIMALS }
    }

    /// Asks until the answer is a move, and returns whether it is to hold.
    fn ask_until_move(
        &mut self,
        scoreboard: &Scoreboard,
        hint: Option<Text>,
    ) -> Result<bool, Stop> {
        let board = self.record.animation.board();
        let has_board = self.console.is_interactive();
        loop {
            match ask_move(self.console, scoreboard, board, hint.as_ref())? {
                MoveAnswer::Roll => return Ok(false),
                MoveAnswer::Hold => return Ok(true),
                MoveAnswer::Quit => return Err(Stop::Quit),
                MoveAnswer::ShowRules => self.console.show(|page| {
                    page.gap();
                    page.write(self.rules_in_words.clone());
                    if !has_board {
                        page.write(Text::from("Score: ") + self.players.scores(scoreboard) + ".");
                    }
                })?,
            }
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
            page.write(result_in_words(self.players, &record.scoreboard));
            hints::write_review(page, self.players, &record.decisions, decimals);
            if record.scoreboard.winner.is_some() && page.has_room_for_plot() {
                page.plot(&race_graph(&record.history, self.players, self.rules.goal()));
            }
        })
    }

    fn save_race_graph(&mut self) -> Result<(), Failure> {
        let dice_source = match self.scripted_rolls_left {
            Some(_) => "Dice given by --faces".into(),
            None => format!("Seed {}", self.console.seed()),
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
    before: &Scoreboard,
    after: &Scoreboard,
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
