//! The rules of `game` again, as data, for the exact odds and the screen's labels. They decide
//! nothing in the assignment's game, and `game/solver_tests.rs` checks that the two agree.

use dice_core::pig::{Effort, Rules, Solution, Unsolved};

use crate::game::{
    BARE_GROUND_MAX_SUM, BLACK_TRUFFLE_MIN_SUM, COMPUTER_HOLDS_AT, GOAL, HEAD_START,
    NUMBER_OF_DICE, SIDES, WHITE_TRUFFLE_POINTS,
};

/// Truffle Hunt, with the numbers of `game`.
pub fn solver_rules() -> Rules {
    let sides = SIDES.get();
    let rule_file = format!(
        r#"
        name = "Truffle Hunt"
        dice = {NUMBER_OF_DICE}
        sides = {sides}
        computer = "hold-at-{COMPUTER_HOLDS_AT}"
        goal = {GOAL}
        head_start = {HEAD_START}
        rule = [
          {{ name = "Wild boar", when = "ones = 3", then = "lose all" }},
          {{ name = "White truffle", when = "all same", then = "score {WHITE_TRUFFLE_POINTS}" }},
          {{ name = "Bare ground", when = "sum <= {BARE_GROUND_MAX_SUM}", then = "lose turn" }},
          {{ name = "Black truffle", when = "sum >= {BLACK_TRUFFLE_MIN_SUM}", then = "score x2" }},
        ]
        "#
    );
    Rules::from_toml(&rule_file).expect("the tests check that these rules are valid")
}

/// Truffle Hunt's rule file, which adds the `story` and each `why` for `rules --json`.
pub fn rules_with_story() -> Rules {
    let rule_file = include_str!("../../rules/truffle-hunt.toml");
    Rules::from_toml(rule_file).expect("the tests check that the built-in rule file is valid")
}

/// The person's exact chance of winning, if they hold as the computer does.
pub fn exact_chance() -> Result<f64, Unsolved> {
    let rules = solver_rules();
    let solution = Solution::solve(&rules, [rules.computer(); 2], Effort::Full, &|_| ())?;
    Ok(solution.first_wins())
}
