//! The exact odds and the hints come from the library's `Game`, played by `solver_rules`. They are
//! true of our game only if the two always agree.

use dice_core::pig::{Game, Rules};

use super::*;
use crate::extras::solver_rules;

#[test]
fn the_game_matches_the_solvers_rules_on_every_roll_from_every_position() {
    let rules = solver_rules();
    assert_eq!(rules.computer().fixed_threshold(), Some(COMPUTER_HOLDS_AT));
    let mut rolls = Vec::new();
    for first_die in 1..=6 {
        for second_die in 1..=6 {
            let faces = [first_die, second_die];
            let effect = rules.effect(&faces);
            assert_eq!(PigGame::new().apply_roll(faces), effect);
            rolls.push((faces, effect));
        }
    }
    assert_eq!(PigGame::new().scoreboard(), Game::new(&rules).into());

    for current_player in [PERSON, COMPUTER] {
        for person_score in 0..GOAL {
            for computer_score in 0..GOAL {
                let mut game =
                    PigGame { person_score, computer_score, current_player, ..PigGame::new() };
                while game.current_score() + game.turn_points < GOAL {
                    compare_every_move(game, &rules, &rolls);
                    game.turn_points += 1;
                }
            }
        }
    }
}

fn compare_every_move(game: PigGame, rules: &Rules, rolls: &[([u32; 2], Effect)]) {
    let solvers_game = solvers_game_at(game, rules);
    for &(faces, effect) in rolls {
        let (mut ours, mut solvers) = (game, solvers_game);
        ours.apply_roll(faces);
        solvers.play(effect);
        assert_eq!(ours.scoreboard(), solvers.into(), "{faces:?} at {:?}", game.scoreboard());
    }
    if game.turn_points > 0 {
        let (mut ours, mut solvers) = (game, solvers_game);
        ours.hold();
        solvers.hold();
        assert_eq!(ours.scoreboard(), solvers.into(), "a hold at {:?}", game.scoreboard());
    }
}

/// The library's game, brought to the same position.
fn solvers_game_at(game: PigGame, rules: &Rules) -> Game {
    let mut solvers_game = Game::new(rules);
    solvers_game.play(Effect::EndTurn(game.person_score));
    solvers_game.play(Effect::EndTurn(game.computer_score));
    if game.current_player == COMPUTER {
        solvers_game.play(Effect::LoseTurn);
    }
    solvers_game.play(Effect::Score(game.turn_points));
    assert_eq!(game.scoreboard(), solvers_game.into());
    solvers_game
}
