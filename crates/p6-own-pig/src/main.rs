//! Program 6: a Pig of our own. The assignment is in `game`; this file reads the flags.

mod describe;
mod extras;
mod game;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use dice_core::term::pig::{OddsFlags, PlayFlags, SeatFlags};
use dice_core::term::{self, Console, Failure};

const EXAMPLES: &str = "\
Examples:
  p6-own-pig
  p6-own-pig design mine.toml
  p6-own-pig --rules mine.toml --hint
  p6-own-pig odds --first optimal";

#[derive(Parser)]
#[command(version, about, before_help = EXAMPLES)]
struct Flags {
    #[command(subcommand)]
    command: Option<Command>,
    /// A rule file to use in place of Truffle Hunt
    #[arg(long, global = true, value_name = "FILE")]
    rules: Option<PathBuf>,
    #[command(flatten)]
    game: PlayFlags,
}

#[derive(Subcommand)]
enum Command {
    /// The complete written description of the game
    #[command(before_help = "Examples:\n  p6-own-pig rules --rules mine.toml")]
    Rules,
    /// The first player's exact chance, for any two strategies
    #[command(before_help = "Examples:\n  p6-own-pig odds --first optimal --games 100k")]
    Odds(OddsFlags),
    /// The head start that comes closest to 50-50
    #[command(before_help = "Examples:\n  p6-own-pig balance --rules mine.toml")]
    Balance(SeatFlags),
    /// Design a Pig of your own, and write its rule file
    #[command(before_help = "Examples:\n  p6-own-pig design mine.toml")]
    Design {
        /// Where to write it
        file: PathBuf,
    },
}

fn main() -> ExitCode {
    term::run(run)
}

fn run(flags: Flags, console: &mut Console) -> Result<(), Failure> {
    let rules = flags.game.applied_to(match &flags.rules {
        None => game::truffle_hunt(),
        Some(path) => extras::load(path, console)?,
    });
    let Some(command) = flags.command else {
        return flags.game.host(console, &rules, &mut game::play);
    };
    let (seats, rolls_dice) = match &command {
        Command::Odds(odds) => (Some(odds.seats()), true),
        Command::Balance(seats) => (Some(seats), false),
        _ => (None, false),
    };
    flags.game.note_no_game(console, seats);
    console
        .note_unused(&[("--seed", console.is_replay() && !rolls_dice)], "when no dice are rolled");
    match command {
        Command::Rules => describe::describe(console, &rules),
        Command::Odds(odds) => odds.show_odds(console, &rules),
        Command::Balance(seats) => extras::balance(console, &rules, seats.strategies(&rules)),
        Command::Design { file } if flags.rules.is_none() => {
            extras::design(console, &file, &rules.with_name("My Pig"))
        }
        Command::Design { file } => extras::design(console, &file, &rules),
    }
}
