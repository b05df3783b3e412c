//! The assignment's `Dice`: one six-sided die that remembers the side that is up.

use std::io::ErrorKind;
use std::path::Path;

use dice_core::Seed;
use dice_core::term::Failure;

use crate::faces::Faces;
use crate::output::Output;

/// The largest past run that is read: 16 MiB.
const MAX_FILE_KIB: u64 = 16 * 1024;

/// A six-sided die.
pub struct Dice {
    /// The side that is up: "1" to "6".
    side_up: String,
    /// Where the random numbers come from.
    faces: Faces,
}

impl Dice {
    /// Makes a die, and rolls it, so that a random side is up.
    pub fn new() -> Self {
        let mut dice = Self { side_up: String::new(), faces: Faces::random() };
        dice.roll();
        dice
    }

    /// Our second constructor, for `--seed` and `--faces`: the die shows these faces.
    pub fn with_faces(faces: Faces) -> Self {
        let mut dice = Self { side_up: String::new(), faces };
        dice.roll();
        dice
    }

    /// Rolls the die. Each side is equally likely.
    pub fn roll(&mut self) {
        self.side_up = self.faces.next_face().to_string();
    }

    /// The side that is up.
    pub fn get_side_up(&self) -> &str {
        &self.side_up
    }

    /// The seed that replays this die, or `None` if its faces were listed.
    pub fn get_seed(&self) -> Option<Seed> {
        self.faces.seed
    }

    /// Reads the run that is saved in `path`, normally `myoutput.txt`, and shows it. A file that is
    /// missing or unreadable gets a message, and the new run goes on. Only quitting stops it.
    ///
    /// It takes no `self`, because the past run is shown before the die is made.
    pub fn show_past_run(path: &Path, output: &mut Output) -> Result<(), Failure> {
        let name = path.display();
        match output.console.read_file(path, MAX_FILE_KIB) {
            Ok(text) if text.trim().is_empty() => {
                output.print(&format!("There is no past run: {name} is empty."));
            }
            Ok(text) => {
                // It is not saved again, or the file would grow with every run.
                output.print_on_console_only(text.trim_end());
                output.wait_for_enter("the new run")?;
            }
            Err(error) if error.kind() == ErrorKind::NotFound => {
                output.print(&format!("There is no past run yet: {name} does not exist."));
            }
            Err(error) => {
                output.print(&format!("The past run in {name} cannot be shown: {error}."))
            }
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
        let mut replay = Faces::from_seed(dice.get_seed().unwrap());
        assert_eq!(dice.get_side_up(), replay.next_face().to_string());
    }

    #[test]
    fn rolls_show_every_side_from_1_to_6_and_no_other() {
        let mut dice = Dice::with_faces(Faces::from_seed(Seed(1)));
        let mut seen = BTreeSet::new();
        for _ in 0..200 {
            dice.roll();
            seen.insert(dice.get_side_up().to_owned());
        }
        assert_eq!(Vec::from_iter(seen), ["1", "2", "3", "4", "5", "6"]);
    }
}
