//! Pig at the terminal, for any rules: a game, and the odds of two strategies.

mod board;
mod hints;
mod host;
mod narrate;
mod odds;
mod play;
mod players;
mod solving;

pub use host::{Host, Stop};
pub use narrate::special_in_words;
pub use odds::OddsFlags;
pub use play::PlayFlags;
pub use solving::{SeatFlags, rounded_percent, solve, try_thresholds};

mod strategy;
mod tournament;

pub use strategy::StrategyFlags;
pub use tournament::TournamentFlags;
