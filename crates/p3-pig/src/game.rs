//! The assignment: two-dice Pig to 100, against a computer that holds at 20.
//!
//! `Game` keeps the scores, and the `Host` does the asking and the showing.

use dice_core::PairOfDice;
use dice_core::pig::{
    Compare, DiceCount, Game, Goal, Points, Rules, SideCount, Special, Strategy, Then, When,
};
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
    let mut pair = PairOfDice::default();
    loop {
        pair.roll(host.roller()?);
        game.play(rules.effect(&pair.faces()));
        host.show_roll(&pair.faces(), game)?;
        if game.mover() != player {
            // A 1 has lost the dice, or the goal has been reached.
            return Ok(());
        }
        let holds = match host.is_computer(player) {
            true => host.computer_holds(game),
            false => host.person_holds(game)?,
        };
        if holds {
            game.hold();
            return host.show_hold(game);
        }
    }
}

/// The first to reach this wins, the moment that banked and turn points do.
const GOAL: Goal = Goal::of::<100>();

/// The computer holds at 20 or more in a turn, and never earlier.
const COMPUTER: Strategy = Strategy::HoldAt(Points::of::<20>());

/// Any other roll adds its sum to the turn, and the player then rolls again or holds.
const SPECIAL_ROLLS: [Special; 2] = [
    // Two 1s lose the whole score, and the dice.
    Special { when: When::Ones(Compare::Exactly, 2), then: Then::LoseAll },
    // One 1 loses the turn's points, and the dice.
    Special { when: When::Ones(Compare::Exactly, 1), then: Then::LoseTurn },
];

/// The rules are data, so that the exact odds come from the very ones that are played.
pub fn two_dice_pig() -> Rules {
    Rules::new(DiceCount::of::<2>(), SideCount::of::<6>(), GOAL, SPECIAL_ROLLS.into())
        .expect("two dice without a 1 can score")
        .with_computer(COMPUTER)
}

#[cfg(test)]
mod tests {
    use dice_core::pig::Seat;

    use super::*;

    fn roll(game: &mut Game, rolls: &[[u32; 2]]) {
        rolls.iter().for_each(|faces| game.play(two_dice_pig().effect(faces)));
    }

    /// The first player has banked 12, and has the dice again with 7 in the turn.
    fn midgame() -> Game {
        let mut game = Game::new(&two_dice_pig());
        roll(&mut game, &[[6, 6]]);
        game.hold();
        roll(&mut game, &[[1, 2], [3, 4]]);
        game
    }

    fn standing(game: Game) -> (u32, u32, Seat) {
        (game.score(Seat::First), game.turn_points(), game.mover())
    }

    #[test]
    fn a_roll_adds_its_sum_and_a_hold_banks_the_turn() {
        let mut game = midgame();
        assert_eq!(standing(game), (12, 7, Seat::First));
        game.hold();
        assert_eq!(standing(game), (19, 0, Seat::Second));
    }

    #[test]
    fn one_1_on_either_die_loses_the_turn_and_the_dice() {
        for faces in [[1, 5], [5, 1]] {
            let mut game = midgame();
            roll(&mut game, &[faces]);
            assert_eq!(standing(game), (12, 0, Seat::Second));
        }
    }

    #[test]
    fn two_1s_lose_the_whole_score_and_the_dice() {
        let mut game = midgame();
        roll(&mut game, &[[1, 1]]);
        assert_eq!(standing(game), (0, 0, Seat::Second));
    }

    #[test]
    fn exactly_100_wins_without_holding_and_99_does_not() {
        for (last, winner) in [([4, 4], None), ([4, 5], Some(Seat::First))] {
            let mut game = midgame();
            roll(&mut game, &[[6, 6]; 6]);
            roll(&mut game, &[last]);
            assert_eq!(game.winner(), winner);
        }
    }

    #[test]
    fn the_computer_holds_at_20_and_never_earlier() {
        let holds = [19, 20, 21].map(|points| two_dice_pig().computer().holds(points));
        assert_eq!(holds, [Some(false), Some(true), Some(true)]);
    }
}
