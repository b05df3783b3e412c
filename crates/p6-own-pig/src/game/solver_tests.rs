//! The exact odds and the hints come from the library's `Game`, played by `solver_rules`. They are
//! true of our game only if the two agree.

use dice_core::pig::{Game, Rules};

use super::*;
use crate::extras::{exact_chance, rules_with_story, solver_rules};

#[test]
fn the_game_is_fair_without_a_coin_toss() {
    assert!((exact_chance().unwrap() - 0.5).abs() < 0.002);
}

#[test]
fn the_game_matches_the_solvers_rules_and_its_rule_file_on_all_216_rolls() {
    compare_games(&solver_rules());
    compare_games(&rules_with_story());
}

fn compare_games(rules: &Rules) {
    assert_eq!((rules.dice() as usize, rules.sides()), (NUMBER_OF_DICE, SIDES));
    assert_eq!(rules.computer().fixed_threshold(), Some(COMPUTER_HOLDS_AT));

    let (mut ours, mut solvers) = (TruffleHunt::new(), Game::new(rules));
    // The players take turns to bank 9 points, so the rolls are tried all the way to the goal.
    while ours.winner().is_none() {
        compare_every_roll(ours, solvers, rules);
        ours.apply_roll([1, 3, 5]);
        solvers.play(Effect::Score(9));
        if ours.winner().is_none() {
            compare_every_roll(ours, solvers, rules);
            ours.hold();
            solvers.hold();
        }
        assert_eq!(ours.scoreboard(), solvers.into());
    }
}

fn compare_every_roll(ours: TruffleHunt, solvers: Game, rules: &Rules) {
    for first in 1..=6 {
        for second in 1..=6 {
            for third in 1..=6 {
                let faces = [first, second, third];
                let (mut ours, mut solvers) = (ours, solvers);
                let effect = rules.effect(&faces);
                solvers.play(effect);
                assert_eq!(ours.apply_roll(faces), effect, "{faces:?}");
                assert_eq!(ours.scoreboard(), solvers.into(), "{faces:?}");
            }
        }
    }
}
