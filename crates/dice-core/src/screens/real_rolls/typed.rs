//! Real rolls, typed or pasted at the terminal.

use super::RealRolls;
use crate::import::{self, Refusal};
use crate::notation::Analysis;
use crate::term::{Console, Failure};
use crate::text::counted;

/// Asks for real rolls, in any layout that a file may have, and puts them in `sums`. A slip is
/// mended where it stands, so that nothing is typed twice. `None` means that there were none.
pub fn ask_for_rolls(console: &mut Console, dice: &Analysis) -> Result<Option<RealRolls>, Failure> {
    console.say("Type or paste the results, as many to a line as you like.")?;
    let mut lines = ask_for_lines(console)?;
    while lines.iter().any(|line| !line.is_empty()) {
        let rolls = match import::read(&lines.join("\n"), dice, None, None) {
            Ok(rolls) => rolls,
            Err(Refusal::Line(number, cause)) => {
                let cause = cause.split("; ").next().unwrap_or_default();
                let faulty = &mut lines[number as usize - 1];
                console.say(format!("Sorry, {cause}. Line {number} was: {faulty}"))?;
                *faulty = console.ask("That line again (Enter drops it)", "", line)?;
                continue;
            }
            Err(Refusal::Ambiguous(_, mut readings)) => {
                console.say("That can be read in more than one way. Which did you mean?")?;
                let label = |it: &import::Rolls| {
                    format!("{}: {}", counted(it.tally.trials(), "roll"), it.how)
                };
                let labels: Vec<String> = readings.iter().map(label).collect();
                let place =
                    console.choose(&Vec::from_iter(labels.iter().map(String::as_str)), 0)?;
                readings.swap_remove(place.ok_or(Failure::Quit)?)
            }
            Err(Refusal::Whole(cause)) => {
                console.say(format!("Sorry, {cause}."))?;
                lines = ask_for_lines(console)?;
                continue;
            }
        };
        return Ok(Some(RealRolls::imported("what you typed", rolls)));
    }
    Ok(None)
}

/// It takes two empty lines to finish, since a pasted table may hold one.
fn ask_for_lines(console: &mut Console) -> Result<Vec<String>, Failure> {
    let mut lines: Vec<String> = Vec::new();
    loop {
        let after_gap = lines.last().is_some_and(String::is_empty);
        let question = if after_gap {
            "More, or Enter to finish".into()
        } else {
            format!("Line {} (Enter when done)", lines.len() + 1)
        };
        match console.ask(&question, "", line)? {
            empty if empty.is_empty() && (after_gap || lines.is_empty()) => return Ok(lines),
            typed => lines.push(typed),
        }
    }
}

/// Takes anything but `q`, which then quits.
fn line(typed: &str) -> Result<String, &'static str> {
    let quits = ["q", "quit"].iter().any(|word| word.eq_ignore_ascii_case(typed));
    if quits { Err("that quits") } else { Ok(typed.into()) }
}
