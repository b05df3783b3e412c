//! Real rolls that are typed or pasted at the terminal. Each line is checked as it is entered.

use super::{RealRolls, choices};
use dice_core::import::{self, Layout, Options, Refusal};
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
    match choices::read_or_ask(console, &text, dice, Options::default())? {
        Ok(rolls) => Ok(Some(RealRolls::imported("what you typed", rolls))),
        Err(Refusal::NoRolls) => Ok(None),
        Err(refusal) => {
            console.say(format!("Sorry, {}.", choices::message(&refusal)))?;
            Ok(None)
        }
    }
}

/// The line, if the rolls can still be read with it below the `earlier` ones.
fn checked(earlier: &str, line: &str, dice: &Analysis) -> Result<String, String> {
    if line.is_empty() {
        return Ok(String::new());
    } else if line.eq_ignore_ascii_case("q") || line.eq_ignore_ascii_case("quit") {
        // The console quits on a `q` that is refused.
        return Err("that quits".into());
    }
    let text = format!("{earlier}{line}");
    let has_digit = |line: &str| line.contains(|c: char| c.is_ascii_digit());
    let is_under_header = earlier.lines().next().is_some_and(|first| !has_digit(first));
    if !has_digit(line) && !earlier.is_empty() && !is_under_header {
        return Err("that line has no result; type numbers, or press Enter to finish".into());
    }
    let as_results = Options { layout: Some(Layout::List), ..Options::default() };
    let Err(Refusal::Invalid(fault)) = import::read(line, dice, &as_results) else {
        return Ok(line.into());
    };
    // It may still be a row of a table, or the faces of several dice.
    let is_faces = dice.expression().plain_dice().is_some_and(|dice| dice.len() > 1);
    match import::read(&text, dice, &Options::default()) {
        Ok(rolls) if is_under_header || is_faces && rolls.is_one_column_a_die => Ok(line.into()),
        Err(Refusal::Question(..)) if is_under_header => Ok(line.into()),
        Err(Refusal::Invalid(fault)) if is_under_header => Err(cause(&fault)),
        _ => Err(cause(&fault)),
    }
}

/// A refusal without its line number, and without its advice, which is about flags.
fn cause(refusal: &str) -> String {
    let after_line = refusal.split_once(": ").map_or(refusal, |(_, rest)| rest);
    format!("{}; type the line again", after_line.split(';').next().unwrap_or_default())
}

/// Asks which real dice were rolled, until the answer is an expression with exact odds.
pub fn ask_for_dice(console: &mut Console, default: &ChosenDice) -> Result<ChosenDice, Failure> {
    // `Console::ask` quits on `q` only if the answer is refused.
    let anything_but_quit = |answer: &str| match answer.to_lowercase().as_str() {
        "q" | "quit" => Err("that quits"),
        _ => Ok(answer.to_owned()),
    };
    loop {
        let text = console.ask(
            "Which dice did you roll?",
            &default.expression().to_string(),
            anything_but_quit,
        )?;
        match ChosenDice::read(console, &text, false) {
            Err(Failure::Notation(error)) => {
                console.show(|page| page.say(error.render(page.width())))?;
            }
            other => return other,
        }
    }
}
