//! The assignment: a Pig of our own. Its five decisions are in `rules/truffle-hunt.toml`, and the
//! reasons for them in the README.
//!
//! `Game` keeps the scores, and the `Host` does the asking and the showing.

use dice_core::Die;
use dice_core::pig::{Game, Rules};
use dice_core::term::pig::{Host, Stop};

/// The person goes first, and the turns alternate until someone has won.
pub fn play(rules: &Rules, host: &mut Host) -> Result<(), Stop> {
    let mut game = Game::new(rules);
    while game.winner().is_none() {
        take_turn(&mut game, rules, host)?;
    }
    Ok(())
}

fn take_turn(game: &mut Game, rules: &Rules, host: &mut Host) -> Result<(), Stop> {
    let player = game.mover();
    let mut dice = vec![Die::new(rules.sides()); rules.dice() as usize];
    loop {
        let roller = host.roller()?;
        let faces: Vec<u32> = dice.iter_mut().map(|die| die.roll(roller)).collect();
        game.play(rules.effect(&faces));
        host.show_roll(&faces, game)?;
        if game.mover() != player {
            // A special roll has ended the turn, or the goal has been reached.
            return Ok(());
        }
        let holds = match host.is_computer(player) {
            _ if !game.can_hold() => false,
            true => host.computer_holds(game),
            false => host.person_holds(game)?,
        };
        if holds {
            game.hold();
            return host.show_hold(game);
        }
    }
}

/// Our game is a rule file like any other, built in.
pub fn truffle_hunt() -> Rules {
    Rules::from_toml(include_str!("../rules/truffle-hunt.toml")).expect("a test reads this file")
}

#[cfg(test)]
mod tests {
    use dice_core::pig::{Effect, Effort, Solution};

    use super::*;

    #[test]
    fn each_special_roll_does_what_the_description_says() {
        let rules = truffle_hunt();
        for (faces, effect) in [
            ([1, 1, 1], Effect::LoseAll),
            ([2, 2, 2], Effect::Score(40)),
            ([6, 6, 6], Effect::Score(40)),
            ([1, 3, 4], Effect::LoseTurn),
            ([1, 3, 5], Effect::Score(9)),
            ([4, 4, 6], Effect::Score(14)),
            ([4, 5, 6], Effect::Score(30)),
        ] {
            assert_eq!(rules.effect(&faces), effect, "{faces:?}");
        }
        assert_eq!(rules.warnings(), [""; 0]);
    }

    #[test]
    fn the_game_is_fair_without_a_coin_toss() {
        let rules = truffle_hunt();
        let both_alike =
            Solution::solve(&rules, [rules.computer(); 2], Effort::Full, &|_| ()).unwrap();
        assert!((both_alike.first_wins() - 0.5).abs() < 0.002);
    }
}
