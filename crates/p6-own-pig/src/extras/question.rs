//! One question of `design`: a menu for a person at the keyboard, and otherwise a typed line.

use std::error::Error;
use std::io::{IsTerminal, stdin};

use dice_core::term::{Console, Failure};
use dice_core::text::quoted;

pub type Checked<T> = Result<T, Box<dyn Error>>;

/// An answer, or `None` for going back.
pub type Answered<T> = Result<Option<T>, Failure>;

/// Each entry is an answer that could be typed, with a remark in brackets if it needs one. An entry
/// with a capital N asks for that number. Enter gives `usual`, in the menu too.
pub fn ask<T>(
    console: &mut Console,
    question: &str,
    usual: &str,
    entries: &[impl AsRef<str>],
    read: &dyn Fn(&str) -> Checked<T>,
) -> Answered<T> {
    if !console.is_interactive() {
        return typed(console, question, usual, read);
    }
    let mut labels = Vec::from_iter(entries.iter().map(AsRef::as_ref));
    let known = labels.iter().position(|label| answer_in(label) == usual);
    if known.is_none() {
        labels.insert(0, usual);
    }
    labels.extend(["Something else, in my own words", "Back"]);
    loop {
        console.say(question)?;
        let place = console.choose(&labels, known.unwrap_or(0))?.ok_or(Failure::Quit)?;
        let entry = answer_in(labels[place]);
        let answer = match labels.len() - place {
            1 => return Ok(None),
            2 => typed(console, "Your answer", "", read)?,
            _ if entry.contains('N') => {
                let read_number = |number: &str| read(&entry.replace('N', number));
                let question =
                    if entry == "N" { "A number".into() } else { format!("{entry}, where N is") };
                typed(console, &question, "", &read_number)?
            }
            _ => {
                let answer = read(entry);
                console.say(
                    answer
                        .as_ref()
                        .map_or_else(|why| format!("Sorry, {why}."), |_| format!("> {entry}")),
                )?;
                answer.ok()
            }
        };
        if answer.is_some() {
            return Ok(answer);
        }
    }
}

fn answer_in(entry: &str) -> &str {
    entry.split(" (").next().unwrap_or(entry)
}

fn typed<T>(
    console: &mut Console,
    question: &str,
    usual: &str,
    read: &dyn Fn(&str) -> Checked<T>,
) -> Answered<T> {
    console.ask(question, usual, |answer| (!is_back(answer)).then(|| read(answer)).transpose())
}

fn is_back(answer: &str) -> bool {
    answer.eq_ignore_ascii_case("back")
}

/// Anything can be a name, so `back` and `q` are commands only from a person at a terminal.
pub fn ask_name(console: &mut Console, question: &str, usual: &str) -> Answered<String> {
    console.ask(question, usual, |answer| match answer.to_lowercase().as_str() {
        "q" | "quit" if stdin().is_terminal() => Err("that is not a name".into()),
        _ if is_back(answer) && stdin().is_terminal() => Ok(None),
        _ => read_name(answer).map(Some),
    })
}

pub fn read_name(name: &str) -> Checked<String> {
    const LONGEST: usize = 100;
    match name.chars().count() {
        ..=LONGEST => Ok(name.trim().into()),
        _ => {
            Err(format!("{} is too long; a name has up to {LONGEST} characters", quoted(name))
                .into())
        }
    }
}
