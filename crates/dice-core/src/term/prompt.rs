//! Questions: a bad answer gets its reason and the question again, but never for ever.

use std::fmt::Display;
use std::io::{self, IsTerminal};

use super::keyboard::LONGEST_LINE;
use super::page::Page;
use super::panel::Draw;
use super::style::columns;
use super::{Console, Failure, device, screen};
use crate::text::quoted;

const MAX_BAD_ANSWERS: u32 = 100;

enum Reply<T> {
    Given(T),
    Quit,
    InputEnded,
    InputEndedAfterBadAnswer,
}

impl<T> Reply<T> {
    fn given(self) -> Option<T> {
        if let Self::Given(value) = self { Some(value) } else { None }
    }
}

/// Reads `y`, `yes`, `n` or `no`, in any case.
pub fn yes_or_no(answer: &str) -> Result<bool, String> {
    match answer.to_lowercase().as_str() {
        "y" | "yes" => Ok(true),
        "n" | "no" => Ok(false),
        _ => Err(format!("{} is not an answer here; type yes or no", quoted(answer))),
    }
}

fn quits(answer: &str) -> bool {
    ["q", "quit"].contains(&answer.to_lowercase().as_str())
}

/// Whether this answer turns a follow-up down.
pub fn declines(answer: &str) -> bool {
    answer.is_empty() || quits(answer) || yes_or_no(answer) == Ok(false)
}

impl Console {
    /// A question that the program needs answered. An empty line, or the end of input, gives
    /// `default`; but input that ends on a bad answer is a failure. Unless `read` has a use for it,
    /// `q` is [`Failure::Quit`].
    pub fn ask<T, E: Display>(
        &mut self,
        question: &str,
        default: &str,
        read: impl Fn(&str) -> Result<T, E>,
    ) -> Result<T, Failure> {
        let question =
            if default.is_empty() { question.into() } else { format!("{question} [{default}]") };
        let read_or_default = |answer: &str| read(if answer.is_empty() { default } else { answer });
        match self.reply(&question, None, read_or_default)? {
            Reply::Given(value) => Ok(value),
            Reply::Quit => Err(Failure::Quit),
            Reply::InputEnded => read(default).map_err(Failure::usage),
            Reply::InputEndedAfterBadAnswer => {
                Err(Failure::usage("the input ended without a valid answer"))
            }
        }
    }

    /// A move in a game. `None` means that the player has quit or the input has ended.
    pub fn ask_move<T, E: Display>(
        &mut self,
        question: &str,
        read: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Failure> {
        Ok(self.reply(question, None, read)?.given())
    }

    /// As [`ask_move`](Self::ask_move), under a panel that an
    /// [interactive](Self::is_interactive) terminal shows for as long as the question stands.
    pub fn ask_move_under<T, E: Display>(
        &mut self,
        panel: Draw,
        question: &str,
        read: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Failure> {
        let panel = (self.is_interactive() && self.prompt_stream().is_terminal()).then_some(panel);
        Ok(self.reply(question, panel, read)?.given())
    }

    /// Shows a text that more output will follow. A person at a terminal gets time to read it: the
    /// program waits for Enter after its first screenful, and at its end.
    pub fn say_and_wait(&mut self, text: &str, next: &str) -> Result<(), Failure> {
        let Some(rows) = self.page(0).rows_left().filter(|_| self.is_attended()) else {
            return self.say(format!("{text}\n"));
        };
        let wrapped = self.compose(|page| page.say(text));
        let first = wrapped.split_inclusive('\n').take(rows.max(1)).map(str::len).sum();
        let (first, rest) = wrapped.split_at(first);
        for (part, next) in [(first, if rest.is_empty() { next } else { "the rest" }), (rest, next)]
        {
            if !part.is_empty() {
                self.say(part.trim_end())?;
                let goes_on = |answer: &str| if quits(answer) { Err("") } else { Ok(()) };
                self.ask(&format!("Enter for {next}"), "", goes_on)?;
            }
        }
        Ok(())
    }

    /// A follow-up that needs a value, which may be typed at once or after a yes. `detail` and
    /// `default` are the second question's.
    pub fn offer_with<T, E: Display>(
        &mut self,
        question: &str,
        detail: &str,
        default: &str,
        read: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Failure> {
        let at_once = |answer: &str| match yes_or_no(answer) {
            Ok(_) => Ok(None),
            Err(_) => read(answer).map(Some),
        };
        match self.follow_up(question, at_once)? {
            Some(None) => self.ask(detail, default, &read).map(Some),
            declined_or_given => Ok(declined_or_given.flatten()),
        }
    }

    /// `read` gets every answer that does not decline.
    pub(crate) fn follow_up<T, E: Display>(
        &mut self,
        question: &str,
        read: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Failure> {
        if !self.is_attended() {
            return Ok(None);
        }
        self.ask(&format!("{question} [y/N]"), "", |answer| {
            (!declines(answer)).then(|| read(answer)).transpose()
        })
    }

    fn reply<T, E: Display>(
        &mut self,
        question: &str,
        mut panel: Option<Draw>,
        read: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Reply<T>, Failure> {
        for bad_answers in 0..MAX_BAD_ANSWERS {
            let line = match &mut panel {
                Some(draw) => self.read_line_under(*draw, question)?,
                None => self.read_line(question)?,
            };
            let line = match line {
                Some(line) => line,
                None if bad_answers == 0 => return Ok(Reply::InputEnded),
                None => return Ok(Reply::InputEndedAfterBadAnswer),
            };
            match (unusable(&line), read(cleaned(&line))) {
                (None, Ok(value)) => return Ok(Reply::Given(value)),
                (None, Err(_)) if quits(cleaned(&line)) => return Ok(Reply::Quit),
                (None, Err(reason)) => self.apologise(&reason.to_string()),
                (Some(cause), Ok(_)) => self.apologise(cause),
                // The reader's own reason is kept, because it says what is allowed.
                (Some(cause), Err(reason)) => self.apologise(&format!("{cause}: {reason}")),
            }
        }
        Err(Failure::usage(format!("giving up after {MAX_BAD_ANSWERS} bad answers in a row")))
    }

    fn apologise(&self, reason: &str) {
        let stream = self.prompt_stream();
        let mut page = Page::new(stream.width(), self.charset);
        page.say(format!("Sorry, {reason}."));
        stream.try_write(page.text());
    }

    /// The panel and the question are erased afterwards, if it is still certain where they are.
    fn read_line_under(&mut self, draw: Draw, question: &str) -> Result<Option<String>, Failure> {
        // The echo of pasted lines moves the cursor, and nobody is waiting to read the panel.
        if device::is_typed_ahead() {
            return self.read_line(question);
        }
        let stream = self.narration();
        let size = (stream.width(), stream.height());
        let mut page = self.page(1);
        draw(&mut page);
        screen::write(stream, page.text())?;
        let line = self.read_line(question)?;
        let typed = line.as_deref().unwrap_or("");
        let is_one_row = columns(question) + columns(typed).max(8) + 2 < size.0;
        let is_in_place = size == (stream.width(), stream.height()) && !screen::was_suspended();
        if is_one_row
            && is_in_place
            && !typed.contains(char::is_control)
            && !device::is_typed_ahead()
        {
            screen::erase_lines(stream, page.text().lines().count() + 1);
        }
        Ok(line)
    }
}

fn cleaned(line: &str) -> &str {
    line.trim_start_matches('\u{feff}').trim()
}

fn unusable(line: &str) -> Option<&'static str> {
    if line.contains(char::REPLACEMENT_CHARACTER) {
        Some("that line is not UTF-8")
    } else if line.contains('\x1b') && io::stdin().is_terminal() {
        Some("this terminal edits with Backspace, Ctrl-W and Ctrl-U, not with the arrows")
    } else {
        (line.len() > LONGEST_LINE).then_some("that line is longer than the limit of 4 KiB")
    }
}
