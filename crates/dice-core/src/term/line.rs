//! Shows a question and reads one line, from a person or a pipe. The terminal does the editing.

use std::io::{self, BufRead, IsTerminal, Read};

use super::keys::Draw;
use super::stream::Stream;
use super::style::columns;
use super::{Console, Failure, device, signals, terminal_state};
use crate::text::shortened;

/// The longest line that is accepted as an answer.
pub(super) const MAX_LINE_BYTES: usize = 4096;

/// A line that has not ended after this many bytes is taken to be endless.
const MAX_SKIPPED_BYTES: u64 = 64 << 20;

/// The columns that are kept free after a question, for ": " and the answer.
const ANSWER_COLUMNS: usize = 10;

/// Where questions go: standard error, unless that would hide them from someone at the keyboard.
pub(super) fn prompt_stream(console: &Console) -> Stream {
    if console.is_attended() && !Stream::Err.is_terminal() { Stream::Out } else { Stream::Err }
}

/// Asks, and returns the line without its ending, or `None` at the end of input. A line over
/// [`MAX_LINE_BYTES`] may be cut short, but is still over that limit.
pub(super) fn read(console: &Console, question: &str) -> Result<Option<String>, Failure> {
    let stream = prompt_stream(console);
    let mut page = console.plain_page(stream.width() - ANSWER_COLUMNS);
    page.say(question);
    let prompt = format!("{}: ", page.text().trim_end());

    terminal_state::restore();
    let terminal_echoes =
        io::stdin().is_terminal() && stream.is_terminal() && !device::is_typed_ahead();
    stream.try_write(&prompt);
    let line = read_bounded(&mut io::stdin().lock());
    match &line {
        Ok(Some(_)) if terminal_echoes => {}
        Ok(Some(answer)) => echo(console, &prompt, answer),
        Ok(None) | Err(_) => echo(console, &prompt, ""),
    }

    line.map_err(|error| match error.kind() {
        io::ErrorKind::InvalidData => Failure::usage(error),
        _ => Failure::Runtime(format!("cannot read the answer: {error}")),
    })
}

/// Writes an answer after its prompt, so that the output reads as if it had been typed there.
fn echo(console: &Console, prompt: &str, answer: &str) {
    let stream = prompt_stream(console);
    let mut page = console.plain_page(stream.width());
    page.say(shortened(answer.trim_start_matches('\u{feff}')));
    let prompt_columns = columns(prompt.lines().last().unwrap_or(""));
    if prompt_columns + columns(page.text()) > stream.width() {
        stream.try_write("\n");
    }
    stream.try_write(page.text());
}

/// As [`read`], under a panel if the terminal can erase it afterwards.
pub(super) fn read_under_panel(
    console: &mut Console,
    draw: Draw,
    question: &str,
) -> Result<Option<String>, Failure> {
    let can_erase = console.is_interactive() && prompt_stream(console).is_terminal();
    // When lines are pasted, their echo moves the cursor, and nobody is waiting to read a panel.
    if !can_erase || device::is_typed_ahead() {
        return read(console, question);
    }
    // The handlers tell us of a Ctrl-Z, after which the panel is no longer above the cursor.
    signals::install_handlers();
    let stream = console.narration();
    let size = stream.size();
    let panel = console.filled_page(1, draw);
    terminal_state::write_over_panel(stream, panel.text())?;
    let line = read(console, question)?;

    // Erase only if it is certain how far the cursor has moved.
    let typed = line.as_deref().unwrap_or("");
    let used_columns = columns(question) + ANSWER_COLUMNS.max(": ".len() + columns(typed));
    let took_one_row = used_columns < stream.width() && !typed.contains(char::is_control);
    let was_disturbed =
        size != stream.size() || terminal_state::take_was_suspended() || device::is_typed_ahead();
    if took_one_row && !was_disturbed {
        terminal_state::erase_lines(stream, panel.text().lines().count() + 1);
    }
    Ok(line)
}

/// Reads a line, but keeps no more of it than could be an answer.
fn read_bounded(input: &mut dyn BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    let limit = MAX_LINE_BYTES + "\r\n".len();
    if input.take(limit as u64).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    let line = String::from_utf8_lossy(&bytes);
    let is_whole = bytes.len() <= MAX_LINE_BYTES || bytes.ends_with(b"\n");
    if is_whole {
        return Ok(Some(line.trim_end_matches(['\r', '\n']).into()));
    }
    let skipped = input.take(MAX_SKIPPED_BYTES).skip_until(b'\n')?;
    if skipped as u64 == MAX_SKIPPED_BYTES {
        let cause = "the input has a line that never ends, and an answer is limited to 4 KiB";
        return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
    }
    Ok(Some(line.into()))
}
