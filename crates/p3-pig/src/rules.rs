//! The rules of `game` again, as data. The screen prints them, and the solver works out the exact
//! odds from them. They decide nothing in a game, and a test in `game` checks that the two agree.

use dice_core::pig::Rules;

use crate::game::{COMPUTER_HOLDS_AT, GOAL};

/// Two-dice Pig, as the handout describes it.
pub fn two_dice_pig() -> Rules {
    let rule_file = format!(
        r#"
        dice = 2
        sides = 6
        goal = {GOAL}
        computer = "hold-at-{COMPUTER_HOLDS_AT}"

        [[rule]]
        when = "ones = 2"
        then = "lose all"

        [[rule]]
        when = "ones = 1"
        then = "lose turn"
        "#
    );
    Rules::from_toml(&rule_file).expect("the tests check that these rules are valid")
}
