//! Program 3: Pig. The assignment is in `game`; this file reads the flags.

mod game;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use dice_core::term::pig::{OddsFlags, PlayFlags};
use dice_core::term::{self, Console, Failure};

const EXAMPLES: &str = "\
Examples:
  p3-pig
  p3-pig --computer optimal --hint
  p3-pig --two-players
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
    let rules = flags.game.applied_to(game::two_dice_pig());
    match flags.command {
        None => flags.game.host(console, &rules, &mut game::play),
        Some(Command::Odds(odds)) => {
            flags.game.note_no_game(console, Some(odds.seats()));
            odds.show_odds(console, &rules)
        }
    }
}
