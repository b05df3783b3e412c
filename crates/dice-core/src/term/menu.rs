//! Menus: with the arrow keys where the terminal allows, and otherwise by typing a number.

use std::panic::{self, AssertUnwindSafe};
use std::{fmt, io};

use dialoguer::Select;
use dialoguer::console::truncate_str;
use dialoguer::theme::{SimpleTheme, Theme};

use super::stream::Stream;
use super::{Console, Failure, Report, signals, terminal_state, yes_or_no};
use crate::text::quoted;

const QUIT: &str = "Quit (q)";

/// The columns that a menu needs beside a label, for its marker or number.
const MARGIN: usize = 4;

/// dialoguer's menu panics in a window with fewer rows.
const MIN_ROWS: usize = 3;

impl Console {
    /// Shows a follow-up menu with Quit added, and returns the chosen entry's value, or `None` for
    /// Quit. It is shown only to a person at a terminal, and never with `--json` or `--csv`.
    pub fn menu<T: Copy>(&mut self, entries: &[(&str, T)]) -> Result<Option<T>, Failure> {
        if self.menu_rows(entries.len()) == 0 {
            return Ok(None);
        }
        let labels: Vec<&str> = entries.iter().map(|&(label, _)| label).collect();
        let index = self.choose("", &labels, 0)?;
        Ok(index.map(|index| entries[index].1))
    }

    /// The rows that a [`menu`](Self::menu) of this many entries takes, or 0 if it is not shown.
    pub fn menu_rows(&self, entries: usize) -> usize {
        if self.is_attended() && entries > 0 { entries.saturating_add(1) } else { 0 }
    }

    /// Prints the result, and then a [`menu`](Self::menu) that fits on the screen with it.
    pub fn present<T: Copy>(
        &mut self,
        report: &impl Report,
        menu: &[(&str, T)],
    ) -> Result<Option<T>, Failure> {
        self.report_leaving(self.menu_rows(menu.len()), report)?;
        self.menu(menu)
    }

    /// Returns the index of the label that is chosen, or `None` for Quit, which is added. The
    /// highlight starts on `first`. A long menu has pages, so that the question stays in view.
    pub fn choose(
        &mut self,
        question: &str,
        labels: &[&str],
        first: usize,
    ) -> Result<Option<usize>, Failure> {
        let stream = self.narration();
        let mut question_rows = 0;
        if !question.is_empty() {
            self.say(question)?;
            question_rows = self.compose(|page| page.say(question)).lines().count();
        }
        let mut items: Vec<String> = Vec::new();
        for label in labels {
            items.push(truncate_str(&self.plain(label), stream.width() - MARGIN, "...").into());
        }

        let window_rows = stream.height().unwrap_or(0);
        if self.is_interactive() && window_rows >= MIN_ROWS {
            // The cursor waits on a row of its own, under the menu.
            let free_rows = window_rows.saturating_sub(question_rows + 1);
            match choose_with_keys(stream, &items, first, free_rows) {
                Ok(choice) => return Ok(choice),
                Err(_) => self.has_keys = false,
            }
        }
        self.choose_by_number(&items)
    }

    fn choose_by_number(&mut self, items: &[String]) -> Result<Option<usize>, Failure> {
        let mut question = String::new();
        for (index, item) in items.iter().enumerate() {
            question += &format!("{}. {item}\n", index + 1);
        }
        question += &format!("A number, or {QUIT}");

        let last = items.len();
        let choice = self.ask_move(&question, |answer| match answer.parse::<usize>() {
            Ok(number) if (1..=last).contains(&number) => Ok(Some(number - 1)),
            _ if answer.is_empty() || yes_or_no(answer) == Ok(false) => Ok(None),
            _ => Err(format!("{} is not in the menu; type 1 to {last}, or q", quoted(answer))),
        })?;
        Ok(choice.flatten())
    }
}

fn choose_with_keys(
    stream: Stream,
    items: &[String],
    first: usize,
    free_rows: usize,
) -> io::Result<Option<usize>> {
    let quit = items.len();
    let labels = Labels(items);
    let mut menu = Select::with_theme(&labels).items(0..=quit).default(first.min(quit));
    if items.len() + 1 > free_rows {
        // dialoguer adds the page number to the prompt, which takes a row.
        let page_rows = free_rows.saturating_sub(1).max(1);
        menu = menu.with_prompt("Arrow keys move").report(false).max_length(page_rows);
    }

    terminal_state::restore();
    terminal_state::capture_keys(stream)?;
    let choice = signals::in_raw_mode(|| catch_panic(|| menu.interact_on_opt(&stream.term())))?;
    Ok(choice.filter(|&index| index != quit))
}

/// The window may shrink below [`MIN_ROWS`] while the menu is open.
fn catch_panic<T>(dialog: impl FnOnce() -> dialoguer::Result<T>) -> io::Result<T> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| ()));
    let outcome = panic::catch_unwind(AssertUnwindSafe(dialog));
    panic::set_hook(usual_hook);
    Ok(outcome.map_err(|_| io::Error::other("the window is too small"))??)
}

/// Draws the label for an index, or Quit for the one after the last.
///
/// dialoguer measures its items in bytes. It would take a long Cyrillic label for two rows, and
/// erase the lines above the menu. So its items are only the indexes.
struct Labels<'a>(&'a [String]);

impl Theme for Labels<'_> {
    fn format_select_prompt_item(
        &self,
        out: &mut dyn fmt::Write,
        item: &str,
        is_highlighted: bool,
    ) -> fmt::Result {
        let index: usize = item.parse().map_err(|_| fmt::Error)?;
        let label = self.0.get(index).map_or(QUIT, String::as_str);
        SimpleTheme.format_select_prompt_item(out, label, is_highlighted)
    }
}
