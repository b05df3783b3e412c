//! Questions with typed answers. A bad answer gets its reason and the question again.

use std::fmt::Display;
use std::io::{self, IsTerminal};

use super::keys::Draw;
use super::line::{self, MAX_LINE_BYTES};
use super::{Console, Failure};
use crate::Trials;
use crate::text::{commas, quoted};

/// Without a limit, an endless pipe of bad answers would keep the program running for ever.
const MAX_BAD_ANSWERS: u32 = 100;

/// Turns an answer into a value, or into the reason why it is not valid.
type Parser<'a, T> = &'a dyn Fn(&str) -> Result<T, String>;

impl Console {
    /// Asks a question that the program needs answered. `read` parses the answer. If it fails, its
    /// reason is shown and the question is asked again.
    ///
    /// An empty line, or the end of input, gives `default`.
    ///
    /// # Errors
    ///
    /// [`Failure::Quit`] for `q` or `quit`, which `read` never gets. [`Failure::Usage`] if the
    /// input ends right after a bad answer.
    pub fn ask<T, E: Display>(
        &mut self,
        question: &str,
        default: &str,
        read: impl Fn(&str) -> Result<T, E>,
    ) -> Result<T, Failure> {
        let question =
            if default.is_empty() { question.into() } else { format!("{question} [{default}]") };
        let parse =
            with_text_errors(|answer| read(if answer.is_empty() { default } else { answer }));
        match get_reply(self, None, &question, &parse)? {
            Reply::Valid(value) => Ok(value),
            Reply::Quit => Err(Failure::Quit),
            Reply::InputEnded => parse(default).map_err(Failure::Usage),
            Reply::InputEndedAfterBadAnswer => {
                Err(Failure::usage("the input ended without a valid answer"))
            }
        }
    }

    /// Asks for a move in a game. `None` means that the player has quit or the input has ended.
    pub fn ask_move<T, E: Display>(
        &mut self,
        question: &str,
        read: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Failure> {
        Ok(get_reply(self, None, question, &with_text_errors(read))?.value())
    }

    /// As [`ask_move`](Self::ask_move). An [interactive](Self::is_interactive) terminal shows
    /// `panel` above the question, and erases both afterwards.
    pub fn ask_move_under<T, E: Display>(
        &mut self,
        panel: Draw,
        question: &str,
        read: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Failure> {
        Ok(get_reply(self, Some(panel), question, &with_text_errors(read))?.value())
    }

    /// Asks how many trials to add to those that are `done`, and returns the new total. `usual` is
    /// the default answer.
    pub fn ask_for_more(&mut self, done: u64, usual: Trials) -> Result<Trials, Failure> {
        let max_more = Trials::MAX.get().saturating_sub(done);
        if max_more == 0 {
            self.note("The limit of 10^12 has already been reached.");
            return Ok(Trials::MAX);
        }
        let default = commas(usual.get().min(max_more));
        self.ask("How many more?", &default, |answer| {
            let more = Trials::read_up_to(answer, max_more)?;
            Trials::new(done + more.get())
        })
    }

    /// Asks a yes-or-no question, as [`ask`](Self::ask) does.
    pub fn ask_yes_or_no(&mut self, question: &str, default: bool) -> Result<bool, Failure> {
        let default = if default { "yes" } else { "no" };
        self.ask(&format!("{question} (yes/no)"), default, yes_or_no)
    }

    /// Asks a yes-or-no follow-up question. It is asked only of a person at a terminal, and never
    /// with `--json` or `--csv`. Otherwise the answer is no.
    pub fn offer(&mut self, question: &str) -> Result<bool, Failure> {
        Ok(self.is_attended() && self.ask_yes_or_no(question, false)?)
    }
}

/// Makes any parsing function fit [`Parser`].
fn with_text_errors<T, E: Display>(
    parse: impl Fn(&str) -> Result<T, E>,
) -> impl Fn(&str) -> Result<T, String> {
    move |answer| parse(answer).map_err(|error| error.to_string())
}

/// Reads `y`, `yes`, `n` or `no`, in any case.
///
/// # Errors
///
/// For anything else, a reason to show to the user.
pub fn yes_or_no(answer: &str) -> Result<bool, String> {
    match answer.to_lowercase().as_str() {
        "y" | "yes" => Ok(true),
        "n" | "no" => Ok(false),
        _ => Err(format!("{} is not a valid answer; type yes or no", quoted(answer))),
    }
}

fn is_quit(answer: &str) -> bool {
    ["q", "quit"].contains(&answer.to_lowercase().as_str())
}

/// How a question ended.
enum Reply<T> {
    Valid(T),
    Quit,
    InputEnded,
    InputEndedAfterBadAnswer,
}

impl<T> Reply<T> {
    fn value(self) -> Option<T> {
        if let Self::Valid(value) = self { Some(value) } else { None }
    }
}

/// Asks until an answer is valid, the user quits, or the input ends.
fn get_reply<T>(
    console: &mut Console,
    mut panel: Option<Draw>,
    question: &str,
    parse: Parser<T>,
) -> Result<Reply<T>, Failure> {
    for bad_answers in 0..MAX_BAD_ANSWERS {
        let line = match &mut panel {
            Some(draw) => line::read_under_panel(console, *draw, question)?,
            None => line::read(console, question)?,
        };
        let line = match line {
            Some(line) => line,
            None if bad_answers == 0 => return Ok(Reply::InputEnded),
            None => return Ok(Reply::InputEndedAfterBadAnswer),
        };
        let answer = line.trim_start_matches('\u{feff}').trim();
        if is_quit(answer) {
            return Ok(Reply::Quit);
        }
        match (problem_with_line(&line), parse(answer)) {
            (None, Ok(value)) => return Ok(Reply::Valid(value)),
            (None, Err(reason)) => refuse(console, &reason),
            (Some(problem), Ok(_)) => refuse(console, problem),
            // The parser's reason is shown too, because it says what is allowed.
            (Some(problem), Err(reason)) => refuse(console, &format!("{problem}: {reason}")),
        }
    }
    Err(Failure::usage(format!("giving up after {MAX_BAD_ANSWERS} bad answers in a row")))
}

fn refuse(console: &Console, reason: &str) {
    let stream = line::prompt_stream(console);
    let mut page = console.plain_page(stream.width());
    page.say(format!("Sorry, {reason}."));
    stream.try_write(page.text());
}

/// Why this line cannot be the answer to any question.
fn problem_with_line(line: &str) -> Option<&'static str> {
    if line.contains(char::REPLACEMENT_CHARACTER) {
        Some("that line is not UTF-8")
    } else if line.contains('\x1b') && io::stdin().is_terminal() {
        Some("the arrow keys do not work here, so edit with Backspace, Ctrl-W or Ctrl-U")
    } else if line.len() > MAX_LINE_BYTES {
        Some("that line is longer than the limit of 4 KiB")
    } else {
        None
    }
}
