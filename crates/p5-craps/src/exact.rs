//! Our addition: the exact odds of craps, worked out from `CrapsGame` itself.

use std::sync::LazyLock;

use dice_core::Roller;
use dice_core::game_of_chance::Model;

use crate::game::CrapsGame;

/// The library tries all 36 rolls in every state of the game, and solves for the chance of winning.
/// So the rules are not written a second time.
pub static CRAPS: LazyLock<Model> =
    LazyLock::new(|| Model::from_rules(CrapsGame::default(), roll_once));

/// Makes one roll. If that ends the game, returns whether it was won.
fn roll_once(game: &mut CrapsGame, roller: &mut dyn Roller) -> Option<bool> {
    let is_new_game = *game == CrapsGame::default();
    if is_new_game {
        game.come_out_roll(roller);
    } else {
        game.next_roll(roller);
    }
    if game.finished() { Some(game.get_game_won()) } else { None }
}
