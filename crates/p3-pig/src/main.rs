//! Program 3: Pig. The assignment is in `rules`; this file reads the flags.

mod rules;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use dice_core::term::pig::{OddsFlags, PlayFlags};
use dice_core::term::{self, Console, Failure};

const EXAMPLES: &str = "\
Examples:
  p3-pig
  p3-pig --computer optimal --hint
  p3-pig odds --first optimal --games 100k";

#[derive(Parser)]
#[command(version, about, before_help = EXAMPLES)]
struct Flags {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    game: PlayFlags,
}

#[derive(Subcommand)]
enum Command {
    /// The first player's exact chance, for any two strategies
    #[command(before_help = "Examples:\n  p3-pig odds --first hold-at-17 --second optimal")]
    Odds(OddsFlags),
}

fn main() -> ExitCode {
    term::run(run)
}

fn run(flags: Flags, console: &mut Console) -> Result<(), Failure> {
    let rules = flags.game.applied_to(rules::two_dice_pig());
    match flags.command {
        None => flags.game.play(console, &rules, &mut rules::roll_pair),
        Some(Command::Odds(odds)) => {
            flags.game.require_no_game()?;
            odds.show_odds(console, &rules)
        }
    }
}
