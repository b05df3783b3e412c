//! The Windows console. It delivers keys without a change of mode, so there is none to restore.

use std::io;

use crossterm_winapi::{Console, ConsoleMode, Handle, InputRecord};

/// False on consoles older than Windows 10's, and in Git Bash without a console behind it.
pub fn allow_escapes() -> bool {
    const VIRTUAL_TERMINAL_PROCESSING: u32 = 4;
    let allow = || {
        let console = ConsoleMode::from(Handle::current_out_handle()?);
        console.set_mode(console.mode()? | VIRTUAL_TERMINAL_PROCESSING)
    };
    allow().is_ok()
}

fn keyboard() -> io::Result<Console> {
    Handle::input_handle().map(Console::from)
}

/// Whether keys can be read one at a time. Git Bash may pass for a terminal and be a pipe.
pub fn has_keys() -> bool {
    keyboard().and_then(|keyboard| keyboard.number_of_console_input_events()).is_ok()
}

/// The console echoes a line only as it is read.
pub fn is_typed_ahead() -> bool {
    false
}

pub fn listen_for_keys() -> io::Result<()> {
    Ok(())
}

pub fn restore() {}

/// The next key, if one is waiting.
pub fn pressed_key() -> io::Result<Option<char>> {
    let keyboard = keyboard()?;
    while keyboard.number_of_console_input_events()? > 0 {
        if let InputRecord::KeyEvent(key) = keyboard.read_single_input_event()?
            && key.key_down
            && key.u_char != 0
        {
            return Ok(char::from_u32(key.u_char.into()));
        }
    }
    Ok(None)
}

/// Calls `interrupted` on Ctrl-C, the one signal that there is.
pub fn on_signals(interrupted: fn(), _tidily: fn(&dyn Fn())) {
    // Without a handler Ctrl-C still ends the program, only less tidily.
    let _ = ctrlc::set_handler(interrupted);
}
