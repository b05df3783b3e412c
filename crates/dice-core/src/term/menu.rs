//! Menus and yes-or-no questions: as dialogs where the terminal allows, and otherwise typed.

use dialoguer::console::truncate_str;

use super::prompt::declines;
use super::{Console, Failure, dialog};
use crate::text::quoted;

const QUIT: &str = "Quit (q)";

/// The columns that a menu needs beside a label, for its marker or number.
const MARGIN: usize = 4;

/// See [`Console::choose`].
pub(super) fn choose(
    console: &mut Console,
    labels: &[&str],
    first: usize,
) -> Result<Option<usize>, Failure> {
    let max_columns = console.narration().width() - MARGIN;
    let mut items: Vec<String> = Vec::new();
    for label in labels {
        items.push(truncate_str(&console.plain(label), max_columns, "...").into_owned());
    }
    let items_and_quit = [&items[..], &[QUIT.into()]].concat();
    match dialog::select(console, &items_and_quit, first.min(items.len())) {
        Ok(choice) => Ok(choice.filter(|&index| index < items.len())),
        Err(dialog::Unavailable) => choose_by_number(console, &items),
    }
}

fn choose_by_number(console: &mut Console, items: &[String]) -> Result<Option<usize>, Failure> {
    let mut question = String::new();
    for (index, item) in items.iter().enumerate() {
        question += &format!("{}. {item}\n", index + 1);
    }
    question += &format!("A number, or {QUIT}");

    let last = items.len();
    console.ask(&question, "", |answer| match answer.parse::<usize>() {
        Ok(number) if (1..=last).contains(&number) => Ok(Some(number - 1)),
        _ if declines(answer) => Ok(None),
        _ => Err(format!("{} is not in the menu; type 1 to {last}, or q", quoted(answer))),
    })
}
