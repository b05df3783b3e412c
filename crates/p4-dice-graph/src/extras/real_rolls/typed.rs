//! Real rolls that are typed or pasted at the terminal. Each line is checked as it is entered.

use super::{RealRolls, choices, refusals};
use dice_core::import::{self, Layout, Options, Refusal, Source};
use dice_core::notation::Analysis;
use dice_core::screens::sums::ChosenDice;
use dice_core::term::{Console, Failure};

/// Asks for real rolls until an empty line, and gives `None` if there were none. A line with an
/// error is asked for again at once. A table may be pasted too, starting with its header.
///
/// # Errors
///
/// [`Failure::Quit`] if the answer is `q`, and whatever else [`Console::ask`] gives.
pub fn ask_for_rolls(console: &mut Console, dice: &Analysis) -> Result<Option<RealRolls>, Failure> {
    console.say("Type or paste the results, as many to a line as you like.")?;
    let mut text = String::new();
    for number in 1.. {
        let question = format!("Line {number} (Enter when done)");
        let line = console.ask(&question, "", |line| checked(&text, line, dice))?;
        if line.is_empty() {
            break;
        }
        text.extend([&line, "\n"]);
    }
    if text.is_empty() {
        return Ok(None);
    }
    match choices::read_or_ask(console, &text, dice, Options::default())? {
        Ok(rolls) => Ok(Some(RealRolls::imported("what you typed", rolls))),
        Err(message) => {
            console.say(format!("Sorry, {message}."))?;
            Ok(None)
        }
    }
}

/// The line, if the rolls can still be read with it below the `earlier` ones.
fn checked(earlier: &str, line: &str, dice: &Analysis) -> Result<String, String> {
    if line.is_empty() {
        return Ok(String::new());
    }
    let text = format!("{earlier}{line}");
    let has_digit = |line: &str| line.contains(|c: char| c.is_ascii_digit());
    let is_under_header = earlier.lines().next().is_some_and(|first| !has_digit(first));
    if !has_digit(line) && !earlier.is_empty() && !is_under_header {
        return Err("that line has no result; type numbers, or press Enter to finish".into());
    }
    let as_results = Options { layout: Some(Layout::List), ..Options::default() };
    let Err(Refusal::Faults(faults)) = import::read(line, dice, &as_results) else {
        return Ok(line.into());
    };
    // It may still be a row of a table, or the faces of several dice.
    let is_faces = dice.expression().plain_dice().is_some_and(|dice| dice.len() > 1);
    let faults = match import::read(&text, dice, &Options::default()) {
        Err(Refusal::Faults(faults)) if is_under_header => faults,
        _ if is_under_header => return Ok(line.into()),
        Ok(rolls) if is_faces && matches!(rolls.source, Source::OneColumnADie(_)) => {
            return Ok(line.into());
        }
        _ => faults,
    };
    Err(format!("{}; type the line again", refusals::cause(&faults[0], dice)))
}

/// Asks which real dice were rolled, until the answer is an expression with exact odds.
pub fn ask_for_dice(console: &mut Console, default: &ChosenDice) -> Result<ChosenDice, Failure> {
    let default = default.expression().to_string();
    loop {
        let text = console.ask("Which dice did you roll?", &default, str::parse::<String>)?;
        match ChosenDice::read(console, &text, false) {
            Err(Failure::Notation(error)) => {
                console.show(|page| page.say(error.render(page.width())))?;
            }
            other => return other,
        }
    }
}
