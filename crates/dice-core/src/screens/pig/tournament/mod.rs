//! The `tournament` command: a round robin between strategies, decided by their exact chances.
//!
//! `entries` reads them, `matches` solves and simulates every pair, `standings` ranks the entries,
//! and `view` prints them.

mod entries;
mod matches;
mod standings;
mod view;

use std::path::{Path, PathBuf};

use crate::Trials;
use crate::pig::Rules;
use crate::term::{Console, CsvFlag, Failure, parsed};
use crate::text::{commas, quoted};
use entries::{Competitor, EntriesError, MAX_ENTRIES};
use matches::ExactMatches;
use standings::Standings;

/// The arguments of the `tournament` command.
#[derive(clap::Args, Debug)]
pub struct TournamentFlags {
    /// From 2 to 64 entries, each STRATEGY or NAME=STRATEGY. A strategy is optimal, or
    /// hold-at-N[+pace-D][+race-R]
    #[arg(value_name = "ENTRY", value_parser = parsed::<Competitor>())]
    entries: Vec<Competitor>,
    /// Read entries from a CSV file with a "strategy" column, and a "name" column if you like
    #[arg(long = "entries", value_name = "FILE")]
    entries_file: Option<PathBuf>,
    /// Also simulate this many games for each pair, half in each seat
    #[arg(long, value_name = "N", value_parser = parsed::<Trials>(), allow_hyphen_values = true)]
    games: Option<Trials>,
    #[command(flatten)]
    csv: CsvFlag,
}

impl TournamentFlags {
    /// Plays every entry against every other under these rules, and shows the standings.
    ///
    /// # Errors
    ///
    /// If `--entries` cannot be read, if there are too few or too many entries or games, if some
    /// pair cannot be solved or simulated, or if the output cannot be written.
    pub fn show(&self, console: &mut Console, rules: &Rules) -> Result<(), Failure> {
        let mut entries = match &self.entries_file {
            Some(path) => read_entries(console, path)?,
            None => Vec::new(),
        };
        entries.extend_from_slice(&self.entries);
        self.check_size(entries.len())?;
        let is_seed_unused = console.is_replay() && self.games.is_none();
        console.note_unused(&[("--seed", is_seed_unused)], "without --games");
        if let Some(name) = name_with_two_strategies(&entries) {
            console.note(format!("note: two entries are named {}.", quoted(name)));
        }

        let exact = ExactMatches::solve(console, rules, &entries)?;
        let simulated = self.games.map(|games| exact.simulate(console, games)).transpose()?;
        let standings = Standings::new(&entries, &exact, simulated.as_deref());
        console.report(&view::TournamentReport {
            standings,
            rules,
            games: self.games,
            seed: console.seed(),
        })
    }

    fn check_size(&self, entries: usize) -> Result<(), Failure> {
        if entries < 2 {
            return Err(Failure::usage(
                "a tournament needs at least 2 entries, each STRATEGY or NAME=STRATEGY, as in: \
                 tournament Ada=hold-at-20 Ben=hold-at-25 optimal",
            ));
        }
        if entries > MAX_ENTRIES {
            return Err(Failure::usage(EntriesError::TooMany(entries)));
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

fn read_entries(console: &mut Console, path: &Path) -> Result<Vec<Competitor>, Failure> {
    const LIMIT_KIB: u64 = 1024;
    let name = path.display();
    let text = console
        .read_file(path, LIMIT_KIB)
        .map_err(|error| Failure::usage(format!("cannot read the entries in {name}: {error}")))?;
    entries::from_csv(&text).map_err(|error| Failure::usage(format!("{name}: {error}")))
}

fn name_with_two_strategies(entries: &[Competitor]) -> Option<&str> {
    let is_ambiguous = |entry: &&Competitor| {
        entries.iter().any(|other| other.name == entry.name && other.strategy != entry.strategy)
    };
    entries.iter().find(is_ambiguous).map(|entry| entry.name.as_str())
}
