//! Menus and confirmations: dialoguer's where the terminal allows, and typed answers elsewhere.

use std::io;
use std::time::Duration;

use dialoguer::console::{Term, truncate_str};
use dialoguer::{Confirm, Select};

use super::prompt::declines;
use super::style::columns;
use super::{Console, Failure, interrupt, screen, yes_or_no};
use crate::text::quoted;

const QUIT: &str = "Quit (q)";

impl Console {
    /// A follow-up menu, with Quit added at its foot; `None` means that. It is put only to a person
    /// at a terminal, never with `--json` or `--csv`.
    pub fn menu<T: Copy>(&mut self, entries: &[(&str, T)]) -> Result<Option<T>, Failure> {
        let labels: Vec<&str> = entries.iter().map(|&(label, _)| label).collect();
        let place = if self.menu_rows(labels.len()) > 0 { self.choose(&labels, 0)? } else { None };
        Ok(place.map(|place| entries[place].1))
    }

    /// The rows that a [`menu`](Self::menu) of so many entries takes; none if it would not be put.
    pub fn menu_rows(&self, entries: usize) -> usize {
        if self.is_attended() && entries > 0 { entries + 1 } else { 0 }
    }

    /// The place of the label that is chosen, or `None` for Quit, which is added. The highlight
    /// starts on `first`. Without single keys the labels are numbered, and a number is asked for.
    pub fn choose(&mut self, labels: &[&str], first: usize) -> Result<Option<usize>, Failure> {
        let room = self.narration().width() - 4;
        let fitted = |label: &&str| truncate_str(&self.plain(label), room, "...").into_owned();
        let items: Vec<String> = labels.iter().chain([&QUIT]).map(fitted).collect();
        let select = Select::new().items(&items).default(first.min(labels.len()));
        if let Some(place) = self.with_dialoguer(&|term| select.clone().interact_on_opt(term)) {
            return Ok(place.filter(|&place| place < labels.len()));
        }
        let last = labels.len();
        let listed = (1..=last).zip(items).map(|(number, item)| format!("{number}. {item}\n"));
        let question = format!("{}A number, or {QUIT}", listed.collect::<String>());
        self.ask(&question, "", |answer| match answer.parse::<usize>() {
            Ok(number) if (1..=last).contains(&number) => Ok(Some(number - 1)),
            _ if declines(answer) => Ok(None),
            _ => Err(format!("{} is not in the menu; type 1 to {last}, or q", quoted(answer))),
        })
    }

    /// A yes-or-no follow-up. It is put only to a person at a terminal, never with `--json` or
    /// `--csv`, and is otherwise declined.
    pub fn offer(&mut self, question: &str) -> Result<bool, Failure> {
        if !self.is_attended() {
            return Ok(false);
        }
        match self.confirm(question) {
            Some(answer) => Ok(answer == Some(true)),
            None => Ok(self.follow_up(question, |answer| yes_or_no(answer).map(drop))?.is_some()),
        }
    }

    /// dialoguer's yes or no, with no as the default and `None` for quit; if it can be put at all.
    pub(crate) fn confirm(&mut self, question: &str) -> Option<Option<bool>> {
        let question = self.plain(question);
        // It redraws one row, so a question that wraps would pile up.
        if columns(&question) + " [y/N] yes".len() >= self.narration().width() {
            return None;
        }
        // Waiting for Enter keeps the rest of a typed "yes" from reaching the next question.
        let confirm = Confirm::new().with_prompt(question).default(false).wait_for_newline(true);
        self.with_dialoguer(&|term| confirm.clone().interact_on_opt(term))
    }

    /// `None` if this terminal cannot take dialoguer's prompts, or turns out not to.
    fn with_dialoguer<T>(&mut self, prompt: &dyn Fn(&Term) -> dialoguer::Result<T>) -> Option<T> {
        while self.is_interactive() {
            let stream = self.narration();
            // dialoguer sets the keyboard's mode on its way in and out, which must not come after a
            // signal's handler has restored it.
            let answer = interrupt::held_off(|| {
                screen::release();
                let answer = screen::take(stream).and_then(|()| Ok(prompt(&stream.term())?));
                screen::release();
                answer
            });
            match answer {
                Ok(answer) => return Some(answer),
                // The signal's handler is about to end the program, unless it only stopped it.
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {
                    std::thread::sleep(Duration::from_secs(1));
                }
                Err(_) => self.has_keys = false,
            }
        }
        None
    }
}
