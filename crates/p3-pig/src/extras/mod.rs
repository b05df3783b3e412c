//! What the handout does not ask for: the flags, other opponents, and the commands that analyse
//! the game.

mod solver_rules;

use clap::{ArgGroup, Parser, Subcommand};
use dice_core::screens::pig::{OddsFlags, PlayFlags, StrategyFlags, TournamentFlags};
use dice_core::term::{Console, Failure, PictureFlags, hidden_flags};

use crate::game;
pub use solver_rules::solver_rules;

const EXAMPLES: &str = "\
Examples:
  p3-pig
  p3-pig --computer optimal --hint
  p3-pig --two-players --svg race.svg
  p3-pig odds --first optimal --games 100k
  p3-pig strategy
  p3-pig tournament Ada=hold-at-20 Ben=hold-at-25 optimal";

const ODDS_EXAMPLES: &str = "\
Examples:
  p3-pig odds --first hold-at-17 --second optimal
  p3-pig odds --first hold-at-21+pace-8+race-71 --svg odds.svg";

const STRATEGY_EXAMPLES: &str = "\
Examples:
  p3-pig strategy
  p3-pig strategy hold-at-21+pace-8+race-71 --svg map.svg";

const TOURNAMENT_EXAMPLES: &str = "\
Examples:
  p3-pig tournament Ada=hold-at-20 Ben=hold-at-25 optimal --games 1000
  p3-pig tournament --entries class.csv optimal --svg top.svg";

#[derive(Parser)]
#[command(version, about, before_help = EXAMPLES)]
pub struct Flags {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    game: PlayFlags,
    #[command(flatten)]
    picture: PictureFlags,
}

#[derive(Subcommand)]
enum Command {
    /// Give the first player's exact chance, for any two strategies
    #[command(before_help = ODDS_EXAMPLES)]
    #[command(group = hide_game_flags_and(&[]))]
    Odds(OddsFlags),
    /// Map the turn points at which a strategy holds
    #[command(before_help = STRATEGY_EXAMPLES)]
    #[command(group = hide_game_flags_and(&["--computer", "--seed"]))]
    Strategy(StrategyFlags),
    /// Rank strategies by their exact chances against each other
    #[command(before_help = TOURNAMENT_EXAMPLES)]
    #[command(group = hide_game_flags_and(&["--computer"]))]
    Tournament(TournamentFlags),
}

/// Leaves the flags that only a game uses, and these others, out of a command's help.
fn hide_game_flags_and(others: &[&'static str]) -> ArgGroup {
    hidden_flags(&[&["--hint", "--two-players", "--faces"], others].concat())
}

/// Runs the program when it is given a command, or any flag but `--seed` and `--ascii`.
pub fn run(flags: Flags, console: &mut Console) -> Result<(), Failure> {
    let rules = flags.game.applied_to(solver_rules());
    match &flags.command {
        None => flags.game.play(console, &rules, game::play),
        Some(Command::Odds(odds)) => {
            flags.game.note_no_game(console, Some(odds.seats()));
            odds.show_odds(console, &rules)
        }
        Some(Command::Strategy(strategy)) => {
            flags.game.note_all_unused(console);
            strategy.show(console, &rules)
        }
        Some(Command::Tournament(tournament)) => {
            flags.game.note_all_unused(console);
            tournament.show(console, &rules)
        }
    }
}
