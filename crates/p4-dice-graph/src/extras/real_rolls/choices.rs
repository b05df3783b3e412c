//! What happens when a file can be read in several ways: a menu, or a message with the flags.

use dice_core::import::{self, Choice, Options, Refusal, Rolls};
use dice_core::notation::Analysis;
use dice_core::term::{Console, Failure};

/// Reads the rolls. If there is a choice to make and a person at the terminal, it asks them.
pub(super) fn read_or_ask(
    console: &mut Console,
    text: &str,
    dice: &Analysis,
    mut options: Options,
) -> Result<Result<Rolls, Refusal>, Failure> {
    loop {
        match import::read(text, dice, &options) {
            Err(Refusal::Question(cause, mut choices)) if console.is_attended() => {
                let question = format!("These rolls need a choice, since {cause}. Read them as:");
                let labels = Vec::from_iter(choices.iter().map(|it| it.description.as_str()));
                let chosen = console.choose(&question, &labels, 0)?.ok_or(Failure::Quit)?;
                options = choices.swap_remove(chosen).options;
            }
            outcome => return Ok(outcome),
        }
    }
}

/// A refusal as an error message, with the flags that pick each choice.
pub(super) fn message(refusal: &Refusal) -> String {
    match refusal {
        Refusal::NoRolls => {
            "it holds no rolls; write each result as a number, such as 7 11 4".into()
        }
        Refusal::Invalid(message) => message.clone(),
        Refusal::Question(cause, choices) => {
            let line = |it: &Choice| format!("\n  {} reads it as {}", it.options, it.description);
            format!("{cause}; choose with a flag:{}", String::from_iter(choices.iter().map(line)))
        }
    }
}
