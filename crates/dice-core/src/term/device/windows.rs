//! The Windows console. Each item does what its Unix counterpart does.

use std::io;

use crossterm_winapi::{Console, ConsoleMode, Handle, InputRecord};

use super::Key;

const CTRL_D: u16 = 0x04;
const CTRL_Z: u16 = 0x1a;

/// Makes escape codes work, and returns whether they do. They do not on consoles older than
/// Windows 10's, or in Git Bash without a console behind it.
pub(crate) fn enable_escapes() -> bool {
    const VIRTUAL_TERMINAL_PROCESSING: u32 = 4;
    let enable = || {
        let console = ConsoleMode::from(Handle::current_out_handle()?);
        console.set_mode(console.mode()? | VIRTUAL_TERMINAL_PROCESSING)
    };
    enable().is_ok()
}

fn keyboard() -> io::Result<Console> {
    Handle::input_handle().map(Console::from)
}

/// Whether keys can be read one at a time. Git Bash may look like a terminal and be a pipe.
pub(crate) fn has_keys() -> bool {
    keyboard().and_then(|keyboard| keyboard.number_of_console_input_events()).is_ok()
}

/// The console echoes a line only when it is read.
pub(crate) fn is_typed_ahead() -> bool {
    false
}

/// Windows has no job control.
pub(crate) fn is_in_background() -> bool {
    false
}

pub(crate) fn wait_for_foreground() -> io::Result<()> {
    Ok(())
}

/// The console delivers single keys without a change of mode, so there is nothing to undo.
pub(crate) struct SingleKeyMode;

impl SingleKeyMode {
    pub(crate) fn enter() -> io::Result<Self> {
        Ok(Self)
    }
}

/// The next key, if one is waiting.
pub(crate) fn next_key() -> io::Result<Option<Key>> {
    let keyboard = keyboard()?;
    while keyboard.number_of_console_input_events()? > 0 {
        if let InputRecord::KeyEvent(event) = keyboard.read_single_input_event()?
            && event.key_down
            && let Some(key) = key_of(event.u_char)
        {
            return Ok(Some(key));
        }
    }
    Ok(None)
}

/// Keys that type nothing, such as Shift, have the code 0.
fn key_of(code: u16) -> Option<Key> {
    match code {
        0 => None,
        CTRL_D | CTRL_Z => Some(Key::EndOfInput),
        _ => char::from_u32(code.into()).map(Key::Char),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ctrl_z_is_the_end_of_input() {
        assert_eq!(key_of(0x1a), Some(Key::EndOfInput));
        assert_eq!(key_of(b'z'.into()), Some(Key::Char('z')));
        assert_eq!(key_of(0), None);
    }
}
