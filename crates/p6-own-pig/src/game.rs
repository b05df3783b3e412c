//! The game: Truffle Hunt's rules, and the turns that are played by them.
//!
//! The handout's five decisions, (a) to (e), are written once, in `rules/truffle-hunt.toml`. The
//! game, its odds and its description all come from that file. The comments here show where each
//! decision takes effect, and the tests at the end try each one with Truffle Hunt's numbers.

use dice_core::pig::{Game, Rules, Strategy};
use dice_core::screens::pig::{GameScreen, Stop};
use dice_core::{Die, Roller};

/// Our game. Its rule file is built into the program.
pub fn truffle_hunt() -> Rules {
    let rule_file = include_str!("../rules/truffle-hunt.toml");
    Rules::from_toml(rule_file).expect("the tests check that the built-in rule file is valid")
}

/// Plays one game. It returns early, with a `Stop`, only if a player quits or cannot go on.
pub fn play(rules: &Rules, screen: &mut GameScreen) -> Result<(), Stop> {
    let mut dice = make_dice(rules);
    // `Game` keeps the two scores, the turn points, and whose turn it is. It opens with the second
    // player's head start.
    let mut game = Game::new(rules);
    // (e) How to win: there is a winner once a player's banked and turn points reach the goal.
    while game.winner().is_none() {
        take_turn(&mut game, &mut dice, rules, screen)?;
    }
    Ok(())
}

/// (a) The number of dice, and (b) their sides, which are all alike.
pub fn make_dice(rules: &Rules) -> Vec<Die> {
    vec![Die::new(rules.sides()); rules.dice() as usize]
}

/// Rolls every die, and returns the faces.
pub fn roll_dice(dice: &mut [Die], roller: &mut dyn Roller) -> Vec<u32> {
    dice.iter_mut().map(|die| die.roll(roller)).collect()
}

/// The player rolls until they hold, a special roll ends the turn, or they reach the goal.
fn take_turn(
    game: &mut Game,
    dice: &mut [Die],
    rules: &Rules,
    screen: &mut GameScreen,
) -> Result<(), Stop> {
    let player = game.mover();
    loop {
        let faces = roll_dice(dice, screen.roller()?);
        // (d) The special rolls: the first `[[rule]]` whose `when` matches the faces gives the effect,
        // such as `Effect::Score(40)` or `Effect::LoseTurn`. `play` applies it to the scores.
        let effect = rules.effect(&faces);
        game.play(effect);
        screen.show_roll(&faces, effect, *game)?;

        let turn_is_over = game.mover() != player;
        if turn_is_over {
            return Ok(());
        }
        if game.can_hold() && player_holds(*game, rules, screen)? {
            game.hold();
            return screen.show_hold(*game);
        }
    }
}

/// Whether the player with the dice chooses to stop.
fn player_holds(game: Game, rules: &Rules, screen: &mut GameScreen) -> Result<bool, Stop> {
    if !screen.is_computer(game.mover()) {
        return screen.ask_whether_to_hold(game);
    }
    // (c) When the computer stops. In Truffle Hunt, that is at 40 or more turn points.
    Ok(match rules.computer() {
        Strategy::HoldAt(threshold) => u64::from(game.turn_points()) >= threshold.get(),
        // Other games may use a strategy that needs the solver, which the screen has run.
        _ => screen.strategy_holds(game),
    })
}

#[cfg(test)]
mod tests {
    use dice_core::Sides;
    use dice_core::pig::{Effect, Effort, Seat, Solution};

    use super::*;

    #[test]
    fn the_game_is_played_with_three_six_sided_dice() {
        assert_eq!(make_dice(&truffle_hunt()), [Die::new(Sides::SIX); 3]);
    }

    #[test]
    fn the_computer_stops_at_40_and_never_earlier() {
        let computer = truffle_hunt().computer();
        assert_eq!(computer.holds(39), Some(false));
        assert_eq!(computer.holds(40), Some(true));
    }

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
        assert!(rules.warnings().is_empty());
    }

    #[test]
    fn exactly_150_wins_and_149_does_not() {
        for (points, winner) in [(149, None), (150, Some(Seat::First))] {
            let mut game = Game::new(&truffle_hunt());
            game.play(Effect::Score(points));
            assert_eq!(game.winner(), winner);
        }
    }

    #[test]
    fn the_game_is_fair_without_a_coin_toss() {
        let rules = truffle_hunt();
        let strategies = [rules.computer(); 2];
        let solution = Solution::solve(&rules, strategies, Effort::Full, &|_| ()).unwrap();
        assert!((solution.first_wins() - 0.5).abs() < 0.002);
    }
}
