//! Reads the keyboard on behalf of dialoguer.
//!
//! Left to itself, dialoguer puts the terminal in raw mode and ignores Ctrl-D, Ctrl-Z and Ctrl-\.
//! So it is given a substitute for standard input, and the real keys are passed on from here. The
//! real terminal then still sends its signals, and Ctrl-D can be translated.

use std::{io, thread};

use super::Dialog;
use crate::term::device::{self, Key, SubstituteInput};
use crate::term::keys::POLL_INTERVAL;
use crate::term::stream::Stream;
use crate::term::terminal_state::{self, HIDE_CURSOR};

/// Ends either kind of dialog with no answer.
const CANCEL: &str = "q\r";

/// The arrow keys and Shift-Tab. dialoguer would misread some other escape sequences.
const MOVEMENT_KEYS: [&str; 5] = ["\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b[Z"];

/// A key that dialoguer has no use for, so that it only draws the menu again.
const REDRAW: &str = "\0";

/// Passes keys on until one ends the dialog. Keys after that are left for the next question.
///
/// On an error the dialog is cancelled, so it always comes to an end.
pub(super) fn pass_keys(
    dialog: Dialog,
    stream: Stream,
    input: &SubstituteInput,
    has_ended: &dyn Fn() -> bool,
) -> io::Result<()> {
    // This clears the flag, so that an earlier Ctrl-Z causes no redraw.
    terminal_state::take_was_suspended();
    while !has_ended() {
        match pass_next_key(dialog, stream, input) {
            Ok(Progress::Continues) => {}
            Ok(Progress::Answered) => break,
            Err(error) => {
                input.send(CANCEL)?;
                return Err(error);
            }
        }
    }
    Ok(())
}

enum Progress {
    Continues,
    Answered,
}

fn pass_next_key(dialog: Dialog, stream: Stream, input: &SubstituteInput) -> io::Result<Progress> {
    if !dialog.fits(stream) {
        return Err(io::Error::other("the window has become too small"));
    }
    if terminal_state::take_was_suspended() {
        terminal_state::capture_keys(stream)?;
        redraw(dialog, stream, input)?;
    }
    let Some(key) = device::next_key()? else {
        thread::sleep(POLL_INTERVAL);
        return Ok(Progress::Continues);
    };
    let keys = translate(dialog, key);
    input.send(&keys)?;

    let is_enter = keys.ends_with(['\r', '\n']);
    let closes_menu = matches!(dialog, Dialog::Select { .. }) && (keys == " " || keys == "q");
    Ok(if is_enter || closes_menu { Progress::Answered } else { Progress::Continues })
}

/// What dialoguer is sent for a key. It gets only whole keys that it can use.
fn translate(dialog: Dialog, key: Key) -> String {
    match (key, dialog) {
        // At the end of input a menu is closed, and a question takes its default.
        (Key::EndOfInput, Dialog::Select { .. }) => "q".into(),
        (Key::Char('\x1b'), _) => "q".into(),
        (Key::Char(key @ (' '..='~' | '\t' | '\r' | '\n')), _) => key.into(),
        (Key::Sequence(sequence), _) if MOVEMENT_KEYS.contains(&sequence.as_str()) => sequence,
        _ => String::new(),
    }
}

/// Shows the dialog again, under what the shell printed while the program was suspended.
fn redraw(dialog: Dialog, stream: Stream, input: &SubstituteInput) -> io::Result<()> {
    match dialog {
        // After any key, dialoguer erases the rows above the cursor and draws the menu there. It
        // keeps two rows of the window free.
        Dialog::Select { items } => {
            let max_rows = stream.height().unwrap_or(0).saturating_sub(2);
            let blank_rows = "\n".repeat(items.len().min(max_rows));
            stream.write(&format!("{HIDE_CURSOR}{blank_rows}"))?;
            input.send(REDRAW)
        }
    }
}
