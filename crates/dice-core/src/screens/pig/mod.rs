//! Pig at the terminal, for any rules.
//!
//! A program plays a game with its own turn loop, and a [`GameScreen`] shows each step and asks for
//! the moves. The other screens are whole commands that both Pig programs offer, each with its
//! flags, such as [`OddsFlags`].

mod animation;
mod board;
mod game_screen;
mod hints;
mod introduction;
mod odds;
mod play;
mod play_flags;
mod players;
mod questions;
mod race_graph;
mod scoreboard;
mod setup;
mod solving;
mod strategy;
mod threshold_graph;
mod tournament;
mod wording;

pub use game_screen::{GameScreen, Stop};
pub use odds::OddsFlags;
pub use play::{PlayGame, play_by_rules};
pub use play_flags::PlayFlags;
pub use scoreboard::Scoreboard;
pub use solving::{SeatFlags, rounded_percent, solve};
pub use strategy::StrategyFlags;
pub use tournament::TournamentFlags;
pub use wording::RollDescription;
