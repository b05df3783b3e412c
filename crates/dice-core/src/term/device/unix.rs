//! Linux and macOS.

use std::io::{self, stdin};
use std::sync::OnceLock;
use std::thread;

use rustix::termios::{
    LocalModes, OptionalActions, SpecialCodeIndex, Termios, tcgetattr, tcsetattr,
};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGXFSZ};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

/// The keyboard's mode before we first changed it.
fn usual_mode() -> Option<&'static Termios> {
    static USUAL: OnceLock<Option<Termios>> = OnceLock::new();
    USUAL.get_or_init(|| tcgetattr(stdin()).ok()).as_ref()
}

pub fn allow_escapes() -> bool {
    true
}

/// Whether keys can be read one at a time.
pub fn has_keys() -> bool {
    usual_mode().is_some()
}

/// Whether a line is waiting that the terminal has already echoed.
pub fn is_typed_ahead() -> bool {
    has_keys() && rustix::io::ioctl_fionread(stdin()).is_ok_and(|bytes| bytes > 0)
}

/// Keys now arrive without Enter and without echo. Ctrl-C and Ctrl-Z still send their signals.
pub fn listen_for_keys() -> io::Result<()> {
    let mut mode = usual_mode().ok_or(io::ErrorKind::Unsupported)?.clone();
    mode.local_modes -= LocalModes::ICANON | LocalModes::ECHO;
    mode.special_codes[SpecialCodeIndex::VMIN] = 0;
    mode.special_codes[SpecialCodeIndex::VTIME] = 0;
    Ok(tcsetattr(stdin(), OptionalActions::Now, &mode)?)
}

pub fn restore() {
    if let Some(mode) = usual_mode() {
        let _ = tcsetattr(stdin(), OptionalActions::Now, mode);
    }
}

/// The next key, if one is waiting. A key that sends an escape sequence is just the escape.
pub fn pressed_key() -> io::Result<Option<char>> {
    let mut bytes = [0; 64];
    if rustix::io::read(stdin(), &mut bytes[..1])? == 0 {
        return Ok(None);
    }
    if bytes[0] == 0x1b {
        rustix::io::read(stdin(), &mut bytes[1..])?;
    }
    Ok(Some(bytes[0].into()))
}

/// Calls `interrupted` on Ctrl-C. Any other signal that ends or stops the program does so inside
/// `tidily`.
pub fn on_signals(interrupted: fn(), tidily: fn(&dyn Fn())) {
    // Catching SIGXFSZ turns a file-size limit into an error that can be reported.
    let mut wanted = vec![SIGINT, SIGTERM, SIGXFSZ];
    // Away from a keyboard these are left as they came, so that `nohup` still works.
    if has_keys() {
        wanted.extend([SIGHUP, SIGQUIT, SIGTSTP]);
    }
    let Ok(mut signals) = Signals::new(wanted) else { return };
    let _ = thread::Builder::new().spawn(move || {
        loop {
            // dialoguer takes any signal for Ctrl-C and raises SIGINT, so that one counts last.
            let arrived =
                signals.wait().chain(signals.pending()).filter(|&signal| signal != SIGXFSZ);
            let Some(signal) = arrived.min_by_key(|&signal| signal == SIGINT) else { continue };
            if signal == SIGINT {
                return interrupted();
            }
            let mode = tcgetattr(stdin());
            tidily(&|| _ = emulate_default_handler(signal));
            // Only Ctrl-Z comes back.
            let _ = mode.and_then(|mode| tcsetattr(stdin(), OptionalActions::Now, &mode));
        }
    });
}
