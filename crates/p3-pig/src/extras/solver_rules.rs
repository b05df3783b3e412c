//! The rules of `game` again, as data, for the exact odds and the screen's labels. They decide
//! nothing in the assignment's game, and `game/solver_tests.rs` checks that the two agree.

use dice_core::pig::Rules;

use crate::game::{COMPUTER_HOLDS_AT, GOAL};

/// Two-dice Pig, as the handout describes it.
pub fn solver_rules() -> Rules {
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
