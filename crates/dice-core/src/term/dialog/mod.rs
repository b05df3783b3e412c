//! The menu and the yes-or-no dialog of the crate dialoguer, on terminals that can show them.

#[cfg(unix)]
mod relay;

use std::{io, thread};

use dialoguer::Select;

use super::stream::Stream;
use super::{Console, terminal_state};

/// dialoguer's menu panics in a window with fewer rows.
const MIN_MENU_ROWS: usize = 3;

/// A dialog cannot be shown here, so the caller must ask for a typed answer.
pub(super) struct Unavailable;

/// The dialog that is being shown.
#[derive(Clone, Copy)]
enum Dialog<'a> {
    Select { items: &'a [String] },
}

impl Dialog<'_> {
    fn fits(self, stream: Stream) -> bool {
        match self {
            Self::Select { items } => {
                !items.is_empty() && stream.height().is_some_and(|rows| rows >= MIN_MENU_ROWS)
            }
        }
    }
}

/// Shows a menu, and returns the index of the chosen item, or `None` if the user quits.
pub(super) fn select(
    console: &mut Console,
    items: &[String],
    first: usize,
) -> Result<Option<usize>, Unavailable> {
    let term = console.narration().term();
    let interact = || Select::new().items(items).default(first).interact_on_opt(&term);
    show(console, Dialog::Select { items }, &interact)
}

/// A call of dialoguer, which returns when the user has answered.
type Interact<'a, T> = &'a (dyn Fn() -> dialoguer::Result<T> + Sync);

fn show<T: Send>(
    console: &mut Console,
    dialog: Dialog,
    interact: Interact<T>,
) -> Result<T, Unavailable> {
    let stream = console.narration();
    if !console.is_interactive() || !dialog.fits(stream) {
        return Err(Unavailable);
    }
    terminal_state::restore();
    // While the keys are captured, every way out of the program shows the cursor again.
    let answer = terminal_state::capture_keys(stream).and_then(|()| run(dialog, stream, interact));
    terminal_state::restore();

    // If the window was not the cause, this terminal cannot give us single keys after all.
    if answer.is_err() && dialog.fits(stream) {
        console.has_keys = false;
    }
    answer.map_err(|_| Unavailable)
}

/// Runs dialoguer in a thread of its own, while this thread passes it the keys.
#[cfg(unix)]
fn run<T: Send>(dialog: Dialog, stream: Stream, interact: Interact<T>) -> io::Result<T> {
    let input = super::device::SubstituteInput::install()?;
    thread::scope(|scope| {
        let worker = thread::Builder::new().spawn_scoped(scope, interact)?;
        let relayed = relay::pass_keys(dialog, stream, &input, &|| worker.is_finished());
        let answer = answer_from(worker);
        relayed.and(answer)
    })
}

/// Runs dialoguer in a thread of its own, where it reads the console's keys itself.
#[cfg(windows)]
fn run<T: Send>(_dialog: Dialog, _stream: Stream, interact: Interact<T>) -> io::Result<T> {
    let answer =
        thread::scope(|scope| answer_from(thread::Builder::new().spawn_scoped(scope, interact)?));
    if answer.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::Interrupted) {
        super::signals::exit_on_interrupt();
    }
    answer
}

/// A panic in dialoguer becomes an error, so that the user can still type the answer.
fn answer_from<T>(worker: thread::ScopedJoinHandle<dialoguer::Result<T>>) -> io::Result<T> {
    match worker.join() {
        Ok(answer) => Ok(answer?),
        Err(_panic) => Err(io::Error::other("the dialog failed")),
    }
}
