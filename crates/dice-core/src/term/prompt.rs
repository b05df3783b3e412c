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
pub(crate) type Parser<'a, T> = &'a dyn Fn(&str) -> Result<T, String>;

/// Makes any parsing function fit [`Parser`].
pub(crate) fn with_text_errors<T, E: Display>(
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

/// Whether this answer says no to a follow-up question.
pub(crate) fn declines(answer: &str) -> bool {
    answer.is_empty() || is_quit(answer) || yes_or_no(answer) == Ok(false)
}

/// See [`Console::ask`].
pub(crate) fn ask<T>(
    console: &mut Console,
    question: &str,
    default: &str,
    parse: Parser<T>,
) -> Result<T, Failure> {
    let question =
        if default.is_empty() { question.into() } else { format!("{question} [{default}]") };
    let parse_or_default = |answer: &str| parse(if answer.is_empty() { default } else { answer });
    match get_reply(console, None, &question, &parse_or_default)? {
        Reply::Valid(value) => Ok(value),
        Reply::Quit => Err(Failure::Quit),
        Reply::InputEnded => parse(default).map_err(Failure::Usage),
        Reply::InputEndedAfterBadAnswer => {
            Err(Failure::usage("the input ended without a valid answer"))
        }
    }
}

/// See [`Console::ask_move`] and [`Console::ask_move_under`].
pub(crate) fn ask_move<T>(
    console: &mut Console,
    panel: Option<Draw>,
    question: &str,
    parse: Parser<T>,
) -> Result<Option<T>, Failure> {
    match get_reply(console, panel, question, parse)? {
        Reply::Valid(value) => Ok(Some(value)),
        Reply::Quit | Reply::InputEnded | Reply::InputEndedAfterBadAnswer => Ok(None),
    }
}

/// See [`Console::ask_for_more`].
pub(crate) fn ask_for_more(
    console: &mut Console,
    done: u64,
    usual: Trials,
) -> Result<Trials, Failure> {
    let max_more = Trials::MAX.get().saturating_sub(done);
    if max_more == 0 {
        console.note("The limit of 10^12 has already been reached.");
        return Ok(Trials::MAX);
    }
    let default = commas(usual.get().min(max_more));
    console.ask("How many more?", &default, |answer| {
        let more = Trials::read_up_to(answer, max_more)?;
        Trials::new(done + more.get())
    })
}

/// See [`Console::say_and_wait`].
pub(crate) fn say_and_wait(console: &mut Console, text: &str, next: &str) -> Result<(), Failure> {
    let rows = match console.page(0).rows_left() {
        Some(rows) if console.is_attended() => rows.max(1),
        _ => return console.say(format!("{text}\n")),
    };
    let wrapped = console.compose(|page| page.say(text));
    let screenful_bytes = wrapped.split_inclusive('\n').take(rows).map(str::len).sum();
    let (screenful, rest) = wrapped.split_at(screenful_bytes);

    console.say(screenful.trim_end())?;
    if !rest.is_empty() {
        wait_for_enter(console, "the rest")?;
        console.say(rest.trim_end())?;
    }
    wait_for_enter(console, next)
}

fn wait_for_enter(console: &mut Console, next: &str) -> Result<(), Failure> {
    // `ask` takes `q` to mean quit only if the parser refuses it.
    let anything_but_quit =
        |answer: &str| if is_quit(answer) { Err(String::new()) } else { Ok(()) };
    ask(console, &format!("Press Enter for {next}"), "", &anything_but_quit)
}

/// How a question ended.
enum Reply<T> {
    Valid(T),
    Quit,
    InputEnded,
    InputEndedAfterBadAnswer,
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
        match (problem_with_line(&line), parse(answer)) {
            (None, Ok(value)) => return Ok(Reply::Valid(value)),
            (None, Err(_)) if is_quit(answer) => return Ok(Reply::Quit),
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
