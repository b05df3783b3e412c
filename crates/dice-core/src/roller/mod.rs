//! Where faces come from: a seed, or a script.

mod scripted;
mod seeded;
#[cfg(test)]
mod tests;

pub use scripted::{NoSuchFace, Scripted};
pub(crate) use seeded::{BATCH_SIZE, take_digit};
pub use seeded::{Groups, Seed, Seeded};

use crate::Sides;

/// A source of faces. Code that takes one runs unchanged on random and on scripted dice.
pub trait Roller {
    /// The next face, from 1 to `sides`.
    fn roll(&mut self, sides: Sides) -> u32;

    /// Whether there are faces left for this many dice. Only a script runs out.
    fn can_roll(&self, _dice: usize) -> bool {
        true
    }
}
