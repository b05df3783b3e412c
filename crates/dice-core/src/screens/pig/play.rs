//! The turn loop for any rules and any opponent.

use super::game_screen::{GameScreen, Stop};
use crate::Roller;
use crate::pig::Game;

/// A turn loop, which plays one game: a program's own, or [`play_by_rules`].
pub type PlayGame = fn(&mut dyn Roller, &mut GameScreen) -> Result<(), Stop>;

/// Plays one game by the rules, and between the players, that the screen was opened with.
pub fn play_by_rules(roller: &mut dyn Roller, screen: &mut GameScreen) -> Result<(), Stop> {
    let rules = screen.rules;
    let mut game = Game::new(rules);
    while game.winner().is_none() {
        if game.can_hold() && mover_holds(game, screen)? {
            game.hold();
            screen.show_hold(game.into())?;
        } else {
            let faces: Vec<u32> = (0..rules.dice()).map(|_| roller.roll(rules.sides())).collect();
            let effect = rules.effect(&faces);
            game.play(effect);
            screen.show_roll(&faces, effect, game.into())?;
        }
    }
    Ok(())
}

fn mover_holds(game: Game, screen: &mut GameScreen) -> Result<bool, Stop> {
    if screen.players.is_computer(game.mover()) {
        Ok(screen.rules.computer().holds_in(&game, screen.best_play.as_ref()))
    } else {
        screen.ask_whether_to_hold(game.into())
    }
}
