//! The `tournament` command: a round robin between strategies, decided by their exact chances.
//!
//! `matches` solves and simulates every pair, `standings` ranks the entries, and `view` prints them.

mod matches;
mod standings;
mod view;

use std::str::FromStr;

use crate::Trials;
use crate::pig::{PhraseError, Rules, Strategy};
use crate::term::{Console, CsvFlag, Failure, parsed};
use crate::text::{commas, printable, quoted};
use matches::ExactMatches;
use standings::Standings;

const MAX_ENTRIES: usize = 64;

/// The arguments of the `tournament` command.
#[derive(clap::Args, Debug)]
pub struct TournamentFlags {
    /// From 2 to 64 entries, each STRATEGY or NAME=STRATEGY. A strategy is optimal, or
    /// hold-at-N[+pace-D][+race-R]
    #[arg(value_name = "ENTRY", value_parser = parsed::<Entry>())]
    entries: Vec<Entry>,
    /// Also simulate this many games for each pair, half in each seat
    #[arg(long, value_name = "N", value_parser = parsed::<Trials>(), allow_hyphen_values = true)]
    games: Option<Trials>,
    #[command(flatten)]
    csv: CsvFlag,
}

/// One competitor.
#[derive(Clone, Debug)]
struct Entry {
    /// The user's text with any control characters spelt out, or else the strategy's own name.
    name: String,
    strategy: Strategy,
}

impl FromStr for Entry {
    type Err = PhraseError;

    fn from_str(text: &str) -> Result<Self, PhraseError> {
        // A name may hold an `=`, and a strategy never does.
        let (name, strategy) = text.rsplit_once('=').unwrap_or(("", text));
        let strategy: Strategy = strategy.parse()?;
        let name = match name.trim() {
            "" => strategy.to_string(),
            name => printable(name),
        };
        Ok(Self { name, strategy })
    }
}

impl TournamentFlags {
    /// Plays every entry against every other under these rules, and shows the standings.
    ///
    /// # Errors
    ///
    /// If there are too few or too many entries or games, if some pair cannot be solved or
    /// simulated, or if the output cannot be written.
    pub fn show(&self, console: &mut Console, rules: &Rules) -> Result<(), Failure> {
        self.check_size()?;
        let is_seed_unused = console.is_replay() && self.games.is_none();
        console.note_unused(&[("--seed", is_seed_unused)], "without --games");
        if let Some(name) = self.name_with_two_strategies() {
            console.note(format!("note: two entries are named {}.", quoted(name)));
        }

        let exact = ExactMatches::solve(console, rules, &self.entries)?;
        let simulated = self.games.map(|games| exact.simulate(console, games)).transpose()?;
        let standings = Standings::new(&self.entries, &exact, simulated.as_deref());
        console.report(&view::View { standings, rules, games: self.games, seed: console.seed() })
    }

    fn name_with_two_strategies(&self) -> Option<&str> {
        let is_ambiguous = |entry: &&Entry| {
            self.entries.iter().any(|it| it.name == entry.name && it.strategy != entry.strategy)
        };
        self.entries.iter().find(is_ambiguous).map(|entry| entry.name.as_str())
    }

    fn check_size(&self) -> Result<(), Failure> {
        let entries = self.entries.len();
        if entries < 2 {
            return Err(Failure::usage(
                "a tournament needs at least 2 entries, each STRATEGY or NAME=STRATEGY, as in: \
                 tournament Ada=hold-at-20 Ben=hold-at-25 optimal",
            ));
        }
        if entries > MAX_ENTRIES {
            return Err(Failure::usage(format!(
                "there are {entries} entries, past the limit of {MAX_ENTRIES}; hold two tournaments"
            )));
        }
        let pairs = (entries * (entries - 1) / 2) as u64;
        let max_games = Trials::MAX.get() / pairs;
        if self.games.is_some_and(|games| games.get() > max_games) {
            return Err(Failure::usage(format!(
                "{} pairs would play more than the limit of {} games in all; give --games at most {}",
                commas(pairs),
                Trials::MAX,
                commas(max_games)
            )));
        }
        Ok(())
    }
}
