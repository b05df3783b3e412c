//! The assignment: a Pig of our own. Its five decisions are in `rules/truffle-hunt.toml`, and the
//! reasons for them in the README.

use std::path::Path;

use dice_core::pig::Rules;
use dice_core::term::{Console, Failure};
use dice_core::{Die, Roller, file};

/// Our game is a rule file like any other, built in.
pub fn truffle_hunt() -> Rules {
    Rules::from_toml(include_str!("../rules/truffle-hunt.toml")).expect("a test reads this file")
}

/// Rolls a game's dice, which all have the same number of sides, and returns their faces.
pub fn roll_dice(rules: &Rules, roller: &mut dyn Roller) -> Vec<u32> {
    let mut dice = vec![Die::new(rules.sides()); rules.dice() as usize];
    dice.iter_mut().map(|die| die.roll(roller)).collect()
}

/// Someone else's game.
pub fn load(path: &Path, console: &mut Console) -> Result<Rules, Failure> {
    const LIMIT_KIB: u64 = 64;
    let name = path.display();
    let text = file::read_text(path, LIMIT_KIB)
        .map_err(|error| Failure::usage(format!("cannot read the rule file {name}: {error}")))?;
    let rules =
        Rules::from_toml(&text).map_err(|error| Failure::usage(format!("{name}, {error}")))?;
    rules.warnings().iter().for_each(|warning| console.note(format!("warning: {name}: {warning}")));
    Ok(rules)
}

#[cfg(test)]
mod tests {
    use dice_core::pig::{Effort, Outcome, Solution};

    use super::*;

    #[test]
    fn each_special_roll_does_what_the_description_says() {
        let rules = truffle_hunt();
        for (faces, outcome) in [
            ([1, 1, 1], Outcome::LoseAll),
            ([2, 2, 2], Outcome::Score(40)),
            ([6, 6, 6], Outcome::Score(40)),
            ([1, 3, 4], Outcome::LoseTurn),
            ([1, 3, 5], Outcome::Score(9)),
            ([4, 4, 6], Outcome::Score(14)),
            ([4, 5, 6], Outcome::Score(30)),
        ] {
            assert_eq!(rules.outcome(&faces), outcome, "{faces:?}");
        }
        assert_eq!(rules.warnings(), [""; 0]);
    }

    #[test]
    fn the_game_is_fair_without_a_coin_toss() {
        let rules = truffle_hunt();
        let both_alike =
            Solution::solve(&rules, [rules.computer(); 2], Effort::Full, &|_| ()).unwrap();
        assert!((0.4975..=0.5025).contains(&both_alike.first_wins()));
    }
}
