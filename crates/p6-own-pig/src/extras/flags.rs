//! The extra commands and flags, and their help.

use std::path::PathBuf;

use clap::{ArgGroup, Args, Subcommand};
use dice_core::screens::pig::{OddsFlags, PlayFlags, SeatFlags, StrategyFlags, TournamentFlags};
use dice_core::term::{PictureFlags, hidden_flags};

pub const EXAMPLES: &str = "\
Examples:
  p6-own-pig
  p6-own-pig rules
  p6-own-pig design mine.toml
  p6-own-pig --rules mine.toml --hint
  p6-own-pig odds --first optimal";

#[derive(Args)]
pub struct Flags {
    /// A rule file to use in place of Truffle Hunt
    #[arg(long, global = true, value_name = "FILE")]
    pub rules: Option<PathBuf>,
    #[command(flatten)]
    pub game: PlayFlags,
    #[command(flatten)]
    _picture: PictureFlags,
}

impl Flags {
    /// Whether a flag asks for other rules, other players or other dice.
    pub fn has_any(&self) -> bool {
        self.rules.is_some() || self.game.has_any()
    }
}

#[derive(Subcommand)]
pub enum ExtraCommand {
    /// Give the first player's exact chance, for any two strategies
    #[command(before_help = "Examples:\n  p6-own-pig odds --first optimal --games 100k")]
    #[command(group = hide_game_flags_and(&[]))]
    Odds(OddsFlags),
    /// Find the head start that comes closest to 50-50
    #[command(before_help = "Examples:\n  p6-own-pig balance --rules mine.toml")]
    #[command(group = hide_game_flags_and(&["--svg", "--title", "--seed"]))]
    Balance(SeatFlags),
    /// Map the turn points at which a strategy holds
    #[command(before_help = "Examples:\n  p6-own-pig strategy --svg map.svg")]
    #[command(group = hide_game_flags_and(&["--computer", "--seed"]))]
    Strategy(StrategyFlags),
    /// Rank strategies by their exact chances against each other
    #[command(before_help = "Examples:\n  p6-own-pig tournament Ada=hold-at-40 Ben=hold-at-48")]
    #[command(group = hide_game_flags_and(&["--computer"]))]
    Tournament(TournamentFlags),
    /// Design a Pig of your own, and write its rule file
    #[command(before_help = "Examples:\n  p6-own-pig design mine.toml")]
    #[command(group = hide_game_flags_and(&["--svg", "--title", "--seed"]))]
    Design {
        /// The rule file to write
        file: PathBuf,
    },
}

/// Leaves the flags that `rules` does not use out of its help.
pub fn hidden_from_rules() -> ArgGroup {
    hide_game_flags_and(&["--svg", "--title"])
}

/// Leaves the flags that only a game uses, and these others, out of a command's help.
fn hide_game_flags_and(others: &[&'static str]) -> ArgGroup {
    hidden_flags(&[&["--hint", "--two-players", "--faces"], others].concat())
}
