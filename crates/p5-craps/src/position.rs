//! Craps one roll at a time, for whatever must stop between rolls.

use dice_core::Roller;

use crate::game::CrapsGame;
use crate::record::Ending;

/// Where play stands between two rolls: before a new game, or on a point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    point: Option<u32>,
    game: CrapsGame,
}

impl Position {
    pub fn point(self) -> Option<u32> {
        self.point
    }

    /// Lets `CrapsGame` make one roll. If that ends the game, the next roll opens a new one.
    pub fn roll(&mut self, roller: &mut dyn Roller) -> Option<Ending> {
        let first_roll = match self.point {
            None => self.game.come_out_roll(roller),
            Some(point) => {
                self.game.next_roll(roller);
                point
            }
        };
        self.point = Some(first_roll);
        let game = self.game;
        game.finished().then(|| {
            *self = Self::default();
            Ending { first_roll, won: game.get_game_won() }
        })
    }
}
