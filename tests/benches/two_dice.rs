//! The speed of rolling two dice.

mod race;

fn main() {
    let command = [env!("CARGO_BIN_EXE_p4-dice-graph"), "--rolls"];
    race::race("two dice, a roll", command, 2.0, |dice| race::die(dice) + race::die(dice));
}
