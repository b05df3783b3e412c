//! The assignment's `Dice`: one six-sided die that remembers the side that is up.

use std::io::ErrorKind;
use std::path::Path;

use dice_core::term::{Console, Failure};
use dice_core::{Die, Roller, Seed, Seeded, Sides};

/// A six-sided die.
pub struct Dice {
    /// The side that is up: "1" to "6".
    side_up: String,
    /// Where the faces come from.
    roller: Box<dyn Roller>,
}

/// The result of trying to show the past run.
pub enum PastRun {
    Shown,
    /// There is none to show, for the reason in this message.
    Missing(String),
}

impl Dice {
    /// Makes a die, and rolls it. The same seed gives the same random faces again.
    pub fn new(seed: Seed) -> Self {
        Self::with_roller(Box::new(Seeded::new(seed)))
    }

    /// Makes a die whose faces come from `roller`, and rolls it.
    pub fn with_roller(roller: Box<dyn Roller>) -> Self {
        let mut dice = Self { side_up: String::new(), roller };
        dice.roll();
        dice
    }

    /// Rolls the die.
    pub fn roll(&mut self) {
        let face = Die::new(Sides::SIX).roll(self.roller.as_mut());
        self.side_up = face.to_string();
    }

    /// The side that is up.
    pub fn get_side_up(&self) -> &str {
        &self.side_up
    }

    /// Shows the run that is saved in `path`, normally `myoutput.txt`. A file that is missing or
    /// unreadable is not an error, since the new run goes on either way. Only quitting stops it.
    pub fn show_past_run(console: &mut Console, path: &Path) -> Result<PastRun, Failure> {
        const LIMIT_KIB: u64 = 16 * 1024;
        let name = path.display();
        let message = match console.read_file(path, LIMIT_KIB) {
            Ok(text) if text.trim().is_empty() => format!("There is no past run: {name} is empty."),
            Ok(text) => {
                return match console.say_and_wait(text.trim_end(), "the new run") {
                    Err(Failure::Quit) => Err(Failure::Quit),
                    // A broken console is reported later, once the new run has been saved.
                    _ => Ok(PastRun::Shown),
                };
            }
            Err(error) if error.kind() == ErrorKind::NotFound => {
                format!("There is no past run yet: {name} does not exist.")
            }
            Err(error) => format!("The past run in {name} cannot be shown: {error}."),
        };
        Ok(PastRun::Missing(message))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_new_die_has_been_rolled_from_its_seed() {
        let first_face = Die::new(Sides::SIX).roll(&mut Seeded::new(Seed(1)));
        assert_eq!(Dice::new(Seed(1)).get_side_up(), first_face.to_string());
    }

    #[test]
    fn rolls_show_every_side_from_1_to_6_and_no_other() {
        let mut dice = Dice::new(Seed(1));
        let mut seen = BTreeSet::new();
        for _ in 0..200 {
            dice.roll();
            seen.insert(dice.get_side_up().to_owned());
        }
        assert_eq!(Vec::from_iter(seen), ["1", "2", "3", "4", "5", "6"]);
    }
}
