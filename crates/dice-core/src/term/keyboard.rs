//! Getting one line from a person or a pipe. The terminal does the editing, as for any program.

use std::io::{self, BufRead, IsTerminal, Read};

use super::page::Page;
use super::stream::Stream;
use super::{Console, Failure, device, screen};
use crate::text::shortened;

pub const LONGEST_LINE: usize = 4096;

impl Console {
    /// Asks, and returns the line without its ending, or `None` at the end of input. A line over
    /// [`LONGEST_LINE`] may come back cut, but still too long.
    pub(crate) fn read_line(&self, question: &str) -> Result<Option<String>, Failure> {
        let stream = self.prompt_stream();
        // Wrapped narrow, so that there is room to answer on the last line.
        let mut page = Page::new(stream.width() - 10, self.charset);
        page.say(question);
        let text = page.text().trim_end();
        let (lead, prompt) = text.split_at(text.rfind('\n').map_or(0, |end| end + 1));
        screen::release();
        stream.try_write(lead);
        self.plain_line(stream, prompt).map_err(|error| match error.kind() {
            io::ErrorKind::InvalidData => Failure::usage(error),
            _ => Failure::Runtime(format!("cannot read the answer: {error}")),
        })
    }

    /// Standard error, unless that would hide the question from someone at the keyboard.
    pub(crate) fn prompt_stream(&self) -> Stream {
        if self.is_attended() && !Stream::Err.is_terminal() { Stream::Out } else { Stream::Err }
    }

    fn plain_line(&self, stream: Stream, prompt: &str) -> io::Result<Option<String>> {
        let echoes = io::stdin().is_terminal() && stream.is_terminal() && !device::is_typed_ahead();
        stream.try_write(&format!("{prompt}: "));
        let line = bounded_line(&mut io::stdin().lock());
        let answer = line.as_ref().ok().and_then(Option::as_deref);
        if !(echoes && answer.is_some()) {
            // Nothing echoed the answer here, so the transcript needs it.
            let mut echo = Page::new(stream.width(), self.charset);
            echo.say(shortened(answer.unwrap_or("").trim_start_matches('\u{feff}')));
            let fits = prompt.chars().count() + 2 * echo.text().len() <= stream.width();
            stream.try_write(&format!("{}{}", if fits { "" } else { "\n" }, echo.text()));
        }
        line
    }
}

/// Holds no more of a line than can be used, and gives up on one that never ends.
fn bounded_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    const ENDLESS: u64 = 64 << 20;
    let mut bytes = Vec::new();
    input.take(LONGEST_LINE as u64 + 2).read_until(b'\n', &mut bytes)?;
    let is_cut = bytes.len() > LONGEST_LINE && !bytes.ends_with(b"\n");
    if is_cut && input.take(ENDLESS).skip_until(b'\n')? as u64 == ENDLESS {
        let cause = "the input never ends its line, and an answer is limited to 4 KiB";
        return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
    }
    let line = String::from_utf8_lossy(&bytes);
    let line = if is_cut { &line } else { line.trim_end_matches(['\r', '\n']) };
    Ok((!bytes.is_empty()).then(|| line.into()))
}
