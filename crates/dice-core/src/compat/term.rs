//! What `term` held before the finished screens had a module of their own, and its old names.

use crate::Trials;
use crate::simulate::Trace;
use crate::term::traced::RunTo;
use crate::term::{Console, Failure, Pace, Page, Table, Text};

#[allow(deprecated)]
pub use super::events::{EventRows, EventTable};
#[allow(deprecated)]
pub use super::sums::{Comparison, SumGroups, Sums};
#[deprecated(since = "1.1.0", note = "moved to `screens::pig`")]
pub use crate::screens::pig;
#[deprecated(since = "1.1.0", note = "moved to `screens::real_rolls`")]
pub use crate::screens::real_rolls::DataFlags;
#[deprecated(since = "1.1.0", note = "moved to `screens::runs`")]
pub use crate::screens::runs::{Repeats, RunsFlag};
#[deprecated(since = "1.1.0", note = "moved to `screens::sums`")]
pub use crate::screens::sums::{ChosenDice, Detail, DiceFlags, OddsFor, SumView};
// A type alias would warn where a re-export cannot, but it would break `use Ink::*`.
#[deprecated(since = "1.1.0", note = "renamed to `Style`")]
pub use crate::term::style::Style as Ink;

impl Console {
    #[doc(hidden)]
    #[deprecated(since = "1.1.0", note = "renamed to `with_progress`")]
    pub fn watch<T>(&self, total: u64, work: impl FnOnce(&(dyn Fn(u64) + Sync)) -> T) -> T {
        self.with_progress(total, work)
    }

    #[doc(hidden)]
    #[deprecated(since = "1.1.0", note = "renamed to `run_traced`")]
    pub fn follow(
        &mut self,
        trace: &mut Trace,
        total: Trials,
        pace: Pace,
        run_to: RunTo,
        draw: &dyn Fn(&mut Page, &Trace),
    ) -> Result<(), Failure> {
        self.run_traced(trace, total, pace, run_to, draw)
    }

    #[doc(hidden)]
    #[deprecated(since = "1.1.0", note = "renamed to `note_unused`")]
    pub fn note_idle(&mut self, flags: &[(&str, bool)], when: &str) {
        self.note_unused(flags, when);
    }
}

impl Page {
    #[doc(hidden)]
    #[deprecated(since = "1.1.0", note = "renamed to `with_footer`")]
    pub fn with_foot(&mut self, body: impl FnOnce(&mut Page), foot: impl FnOnce(&mut Page)) {
        self.with_footer(body, foot);
    }
}

impl Table {
    #[doc(hidden)]
    #[deprecated(since = "1.1.0", note = "renamed to `styled_row`")]
    pub fn inked_row(&mut self, cells: impl IntoIterator<Item = Text>) {
        self.styled_row(cells);
    }
}
