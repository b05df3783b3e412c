//! The speed of rolling five dice.

mod race;

fn main() {
    let command = [env!("CARGO_BIN_EXE_p2-dice-probability"), "--rolls"];
    race::race("five dice, a roll", command, 5.0, |dice| (0..5).map(|_| race::die(dice)).sum());
}
