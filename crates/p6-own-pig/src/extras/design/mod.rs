//! The `design` command: it asks for the handout's five decisions, and writes them to a rule file.
//!
//! `steps` has the order of the questions, `question` asks one, and `draft` holds the answers.

mod draft;
mod question;
mod special_rolls;
mod steps;

use std::path::Path;

use dice_core::pig::Rules;
use dice_core::term::{Console, Failure, Page};

use super::rules_json::RulesJson;
pub use draft::Draft;

/// Designs a game and writes it to `path`. `template` supplies the default answers.
pub fn run(console: &mut Console, path: &Path, template: Draft) -> Result<(), Failure> {
    if !console.may_write(path)? {
        console.say(format!("Nothing was written, and {} is unchanged.", path.display()))?;
        return console.json(&None::<RulesJson>);
    }
    // The file matters most, so a failure to write to the screen is reported only after saving.
    let introduction_shown = console.say(if console.is_interactive() {
        "Design a Pig in five decisions. Choose with the arrow keys and Enter."
    } else {
        "Design a Pig in five decisions. An empty line takes the answer in brackets, \"back\" \
         returns to the last question, and q quits."
    });

    let mut draft = Draft { special_rolls: Vec::new(), ..template.clone() };
    if let Err(failure) = steps::ask_all(console, &mut draft, &template) {
        match draft.to_rules() {
            Ok(rules) if rules.specials().len() > 0 => print_unsaved_rules(console, &rules),
            _ => console.note("Nothing was written."),
        }
        return Err(failure);
    }
    let rules = draft.to_rules().map_err(Failure::usage)?;
    if let Err(failure) = console.save(path, rules.to_toml()) {
        print_unsaved_rules(console, &rules);
        return Err(failure);
    }
    introduction_shown?;
    console.show(|page| write_next_steps(page, path))?;
    console.json(&RulesJson::new(console, &rules))
}

/// Prints the text of the rule file, so that the designer's work is not lost.
fn print_unsaved_rules(console: &mut Console, rules: &Rules) {
    let text = rules.to_toml();
    console.note(format!("Nothing was written. To keep your game, copy this to a file:\n\n{text}"));
}

fn write_next_steps(page: &mut Page, path: &Path) {
    let file = as_argument(path);
    page.say(format!("Wrote {}. Play it with:", path.display()));
    page.say(format!("  p6-own-pig --rules {file}"));
    page.say(
        "You can add an author, a story, and a why for each rule to the file. Then print the \
         description to hand in with:",
    );
    page.say(format!("  p6-own-pig rules --rules {file}"));
}

/// The path as it must be typed in a shell: in double quotes, unless it is one plain word.
fn as_argument(path: &Path) -> String {
    let path = path.display().to_string();
    let is_plain = path.chars().all(|c| c.is_alphanumeric() || "._-/:".contains(c));
    if is_plain { path } else { format!("\"{path}\"") }
}

/// Shows a page in the middle of the questions. If the output fails, the design goes on: the output
/// will fail again after the file is saved, and is reported then.
fn show_ignoring_failure(console: &mut Console, write: impl FnOnce(&mut Page)) {
    let _ = console.show(write);
}
