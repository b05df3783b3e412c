//! Questions: a bad answer gets its reason and the question again, but never for ever.

use std::fmt::Display;

use super::keyboard::LONGEST_LINE;
use super::page::Page;
use super::{Console, Failure};
use crate::text::quoted;

const MOST_BAD_ANSWERS: u32 = 100;

enum Reply<T> {
    Given(T),
    InputEnded,
    InputEndedAfterBadAnswer,
}

/// Reads `y`, `yes`, `n` or `no`, in any case.
pub fn yes_or_no(answer: &str) -> Result<bool, String> {
    match answer.to_lowercase().as_str() {
        "y" | "yes" => Ok(true),
        "n" | "no" => Ok(false),
        _ => Err(format!("{} is not an answer here; type yes or no", quoted(answer))),
    }
}

impl Console {
    /// A question that the program needs answered. An empty line, or the end of input, gives
    /// `default`; but input that ends on a bad answer is a failure.
    pub fn ask<T, E: Display>(
        &mut self,
        question: &str,
        default: &str,
        read: impl Fn(&str) -> Result<T, E>,
    ) -> Result<T, Failure> {
        let question =
            if default.is_empty() { question.into() } else { format!("{question} [{default}]") };
        match self
            .reply(&question, |answer| read(if answer.is_empty() { default } else { answer }))?
        {
            Reply::Given(value) => Ok(value),
            Reply::InputEnded => read(default).map_err(Failure::usage),
            Reply::InputEndedAfterBadAnswer => {
                Err(Failure::usage("the input ended without a valid answer"))
            }
        }
    }

    /// A move in a game. `None` means that the input has ended, and the game should stop.
    pub fn ask_move<T, E: Display>(
        &mut self,
        question: &str,
        read: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Failure> {
        Ok(match self.reply(question, read)? {
            Reply::Given(value) => Some(value),
            Reply::InputEnded | Reply::InputEndedAfterBadAnswer => None,
        })
    }

    /// A yes-or-no follow-up. It is put only to a person at a terminal, never with `--json` or
    /// `--csv`, and is otherwise declined.
    pub fn offer(&mut self, question: &str) -> Result<bool, Failure> {
        Ok(self.follow_up(question, |answer| yes_or_no(answer).map(drop))?.is_some())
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
    fn follow_up<T, E: Display>(
        &mut self,
        question: &str,
        read: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Failure> {
        if !self.is_attended() {
            return Ok(None);
        }
        self.say("")?;
        self.ask(&format!("{question} [y/N]"), "", |answer| match answer.to_lowercase().as_str() {
            "" | "n" | "no" | "q" | "quit" => Ok(None),
            _ => read(answer).map(Some),
        })
    }

    fn reply<T, E: Display>(
        &mut self,
        question: &str,
        read: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Reply<T>, Failure> {
        for bad_answers in 0..MOST_BAD_ANSWERS {
            let Some(line) = self.read_line(question)? else {
                return Ok(if bad_answers == 0 {
                    Reply::InputEnded
                } else {
                    Reply::InputEndedAfterBadAnswer
                });
            };
            let reason = match (unusable(&line), read(cleaned(&line))) {
                (None, Ok(value)) => return Ok(Reply::Given(value)),
                (None, Err(reason)) => reason.to_string(),
                (Some(cause), Ok(_)) => cause.into(),
                // The reader's own reason is kept, because it says what is allowed.
                (Some(cause), Err(reason)) => format!("{cause}: {reason}"),
            };
            let stream = self.prompt_stream();
            let mut page = Page::new(stream.width(), self.charset);
            page.say(format!("Sorry, {reason}."));
            stream.try_write(page.text());
        }
        Err(Failure::usage(format!("giving up after {MOST_BAD_ANSWERS} bad answers in a row")))
    }
}

fn cleaned(line: &str) -> &str {
    line.trim_start_matches('\u{feff}').trim()
}

fn unusable(line: &str) -> Option<&'static str> {
    if line.contains(char::REPLACEMENT_CHARACTER) {
        Some("that line is not UTF-8")
    } else {
        (line.len() > LONGEST_LINE).then_some("that line is longer than the limit of 4 KiB")
    }
}
