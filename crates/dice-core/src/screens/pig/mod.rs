//! Pig at the terminal, for any rules.
//!
//! A program plays a game with its own turn loop, and a [`GameScreen`] shows each step and asks for
//! the moves. The other screens are whole commands, each with its flags, such as [`OddsFlags`].

mod animation;
mod board;
mod game_screen;
mod hints;
mod introduction;
mod odds;
mod play_flags;
mod players;
mod position;
mod questions;
mod race_graph;
mod setup;
mod solving;
mod strategy;
mod tournament;
mod wording;

pub use game_screen::{GameScreen, Stop};
pub use odds::OddsFlags;
pub use play_flags::PlayFlags;
pub use position::Position;
pub use solving::{SeatFlags, rounded_percent, solve, try_thresholds};
pub use strategy::StrategyFlags;
pub use tournament::TournamentFlags;
pub use wording::{roll_in_words, special_in_words};
