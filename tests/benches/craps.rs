//! The speed of playing craps.

mod race;

use race::die;

fn main() {
    let command = [env!("CARGO_BIN_EXE_p5-craps"), "--games"];
    race::race("craps, a game", command, 2.0 * 557.0 / 165.0, |dice| match die(dice) + die(dice) {
        7 | 11 => 1,
        2 | 3 | 12 => 0,
        point => loop {
            match die(dice) + die(dice) {
                7 => break 0,
                total if total == point => break 1,
                _ => {}
            }
        },
    });
}
