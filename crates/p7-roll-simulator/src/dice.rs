//! The assignment's `Dice`: one six-sided die that remembers the side that is up.

use std::io::ErrorKind;
use std::path::Path;

use dice_core::term::{Console, Failure};
use dice_core::{Die, Roller, Seed, Seeded, file};

/// A six-sided die.
pub struct Dice {
    /// The side that is up: "1" to "6".
    side_up: String,
    seed: Seed,
    roller: Box<dyn Roller>,
}

impl Dice {
    /// Makes a die with a fresh seed, and rolls it.
    pub fn new() -> Self {
        let seed = Seed::fresh();
        Self::replaying(seed, Box::new(Seeded::new(seed)))
    }

    /// Makes a die whose faces come from `roller`, and rolls it.
    pub fn replaying(seed: Seed, roller: Box<dyn Roller>) -> Self {
        let mut dice = Self { side_up: String::new(), seed, roller };
        dice.roll();
        dice
    }

    /// Rolls the die.
    pub fn roll(&mut self) {
        self.side_up = Die::default().roll(&mut *self.roller).to_string();
    }

    /// The side that is up.
    pub fn get_side_up(&self) -> &str {
        &self.side_up
    }

    /// The seed that replays this die.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// Shows the run that is saved in `path`, normally `myoutput.txt`. A file that is missing or
    /// unreadable gets a message, since the new run goes on either way.
    pub fn show_past_run(console: &mut Console, path: &Path) -> Result<(), Failure> {
        const LIMIT_KIB: u64 = 16 * 1024;
        let name = path.display();
        let message = match file::read_text(path, LIMIT_KIB) {
            Ok(text) if text.trim().is_empty() => format!("There is no past run: {name} is empty."),
            Ok(text) => return console.say_and_wait(text.trim_end(), "the new run"),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                format!("There is no past run yet: {name} does not exist.")
            }
            Err(error) => format!("The past run in {name} cannot be shown: {error}."),
        };
        console.say(message)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_new_die_has_been_rolled_from_its_seed() {
        let dice = Dice::new();
        let first_face = Die::default().roll(&mut Seeded::new(dice.seed()));
        assert_eq!(dice.get_side_up(), first_face.to_string());
    }

    #[test]
    fn rolls_show_every_side_from_1_to_6_and_no_other() {
        let mut dice = Dice::replaying(Seed(1), Box::new(Seeded::new(Seed(1))));
        let mut seen = BTreeSet::new();
        for _ in 0..200 {
            dice.roll();
            seen.insert(dice.get_side_up().to_owned());
        }
        assert_eq!(Vec::from_iter(seen), ["1", "2", "3", "4", "5", "6"]);
    }
}
