//! The two players, and how each decides whether to hold.

use dice_core::screens::pig::{GameScreen, Stop};

use crate::game::PigGame;

/// The computer stops as soon as its turn has this many points.
pub const COMPUTER_HOLDS_AT: u32 = 20;

/// Someone who chooses, after each roll that scores, between rolling again and holding.
pub trait Player {
    /// Whether this player holds now.
    fn holds(&self, game: &PigGame, screen: &mut GameScreen) -> Result<bool, Stop>;
}

/// The person at the keyboard, who may stop after any roll.
pub struct Person;

impl Player for Person {
    fn holds(&self, game: &PigGame, screen: &mut GameScreen) -> Result<bool, Stop> {
        screen.ask_whether_to_hold(game.position())
    }
}

/// The computer, which always stops at 20 or more in a turn.
pub struct Computer;

impl Player for Computer {
    fn holds(&self, game: &PigGame, _screen: &mut GameScreen) -> Result<bool, Stop> {
        Ok(computer_holds(game.turn_points()))
    }
}

/// The computer's rule.
pub fn computer_holds(turn_points: u32) -> bool {
    turn_points >= COMPUTER_HOLDS_AT
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_computer_holds_at_20_and_never_earlier() {
        assert!(!computer_holds(19));
        assert!(computer_holds(20));
        assert!(computer_holds(21));
    }
}
