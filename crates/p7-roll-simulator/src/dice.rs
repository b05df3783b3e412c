//! The assignment's `Dice`: one six-sided die that remembers the side that is up.

use std::io::ErrorKind;
use std::path::Path;

use dice_core::term::Failure;
use dice_core::{Die, Roller, Seed, Seeded, Sides};

use crate::output::Output;

/// The largest past run that is read: 16 MiB.
const MAX_FILE_KIB: u64 = 16 * 1024;

/// A six-sided die.
pub struct Dice {
    /// The side that is up: "1" to "6".
    side_up: String,
    /// Where the faces come from.
    roller: Box<dyn Roller>,
    /// The seed that replays these faces, if they are random.
    seed: Option<Seed>,
}

/// The faces that a die can be told to show. The assignment does not need this.
pub enum Faces {
    /// The random faces that this seed always gives.
    FromSeed(Seed),
    /// The faces of a list.
    Listed(Box<dyn Roller>),
}

impl Dice {
    /// Makes a die, and rolls it, so that a random side is up.
    pub fn new() -> Self {
        Self::with_faces(Faces::FromSeed(Seed::fresh()))
    }

    /// Makes a die that shows these faces, and rolls it.
    pub fn with_faces(faces: Faces) -> Self {
        let (roller, seed): (Box<dyn Roller>, _) = match faces {
            Faces::FromSeed(seed) => (Box::new(Seeded::new(seed)), Some(seed)),
            Faces::Listed(list) => (list, None),
        };
        let mut dice = Self { side_up: String::new(), roller, seed };
        dice.roll();
        dice
    }

    /// Rolls the die. Each side is equally likely.
    pub fn roll(&mut self) {
        let face = Die::new(Sides::SIX).roll(self.roller.as_mut());
        self.side_up = face.to_string();
    }

    /// The side that is up.
    pub fn get_side_up(&self) -> &str {
        &self.side_up
    }

    /// The seed that replays this die, or `None` if its faces were listed.
    pub fn get_seed(&self) -> Option<Seed> {
        self.seed
    }

    /// Reads the run that is saved in `path`, normally `myoutput.txt`, and shows it. A file that is
    /// missing or unreadable gets a message, and the new run goes on. Only quitting stops it.
    ///
    /// It takes no `self`, because the past run is shown before the die is made.
    pub fn show_past_run(path: &Path, output: &mut Output) -> Result<(), Failure> {
        let name = path.display();
        match output.console.read_file(path, MAX_FILE_KIB) {
            Ok(text) if text.trim().is_empty() => {
                output.print(format!("There is no past run: {name} is empty."));
            }
            Ok(text) => {
                // It is not saved again, or the file would grow with every run.
                output.print_on_console_only(text.trim_end());
                output.wait_for_enter("the new run")?;
            }
            Err(error) if error.kind() == ErrorKind::NotFound => {
                output.print(format!("There is no past run yet: {name} does not exist."));
            }
            Err(error) => output.print(format!("The past run in {name} cannot be shown: {error}.")),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_new_die_has_been_rolled() {
        let dice = Dice::new();
        let mut replay = Seeded::new(dice.get_seed().unwrap());
        assert_eq!(dice.get_side_up(), Die::new(Sides::SIX).roll(&mut replay).to_string());
    }

    #[test]
    fn rolls_show_every_side_from_1_to_6_and_no_other() {
        let mut dice = Dice::with_faces(Faces::FromSeed(Seed(1)));
        let mut seen = BTreeSet::new();
        for _ in 0..200 {
            dice.roll();
            seen.insert(dice.get_side_up().to_owned());
        }
        assert_eq!(Vec::from_iter(seen), ["1", "2", "3", "4", "5", "6"]);
    }
}
