//! What the handout does not ask for: a seat at the table.

mod bets;
mod narrate;
pub mod play;
mod seat;
