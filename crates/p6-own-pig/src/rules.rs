//! The rules of `game` again, as data. The screen and the written description print them, and the
//! solver works out the exact odds from them. They decide nothing in a game, and a test in `game`
//! checks that the two agree.

use dice_core::pig::Rules;

/// Truffle Hunt's rule file, which is built into the program.
pub fn truffle_hunt() -> Rules {
    let rule_file = include_str!("../rules/truffle-hunt.toml");
    Rules::from_toml(rule_file).expect("the tests check that the built-in rule file is valid")
}
