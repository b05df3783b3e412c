//! The [`Console`]'s methods that wait for the user: questions, menus, single keys and live runs.

use std::fmt::Display;
use std::time::Duration;

use crate::Trials;
use crate::simulate::Trace;
use crate::term::keys::{self, Draw};
use crate::term::traced::{self, RunTo};
use crate::term::{Console, Failure, Pace, Page, Report, live, menu, prompt};

impl Console {
    /// Asks a question that the program needs answered. `read` parses the answer. If it fails, its
    /// reason is shown and the question is asked again.
    ///
    /// An empty line, or the end of input, gives `default`.
    ///
    /// # Errors
    ///
    /// [`Failure::Quit`] for `q`, unless `read` accepts that. [`Failure::Usage`] if the input ends
    /// right after a bad answer.
    pub fn ask<T, E: Display>(
        &mut self,
        question: &str,
        default: &str,
        read: impl Fn(&str) -> Result<T, E>,
    ) -> Result<T, Failure> {
        prompt::ask(self, question, default, &prompt::with_text_errors(read))
    }

    /// Asks for a move in a game. `None` means that the player has quit or the input has ended.
    pub fn ask_move<T, E: Display>(
        &mut self,
        question: &str,
        read: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Failure> {
        prompt::ask_move(self, None, question, &prompt::with_text_errors(read))
    }

    /// As [`ask_move`](Self::ask_move). An [interactive](Self::is_interactive) terminal shows
    /// `panel` above the question, and erases both afterwards.
    pub fn ask_move_under<T, E: Display>(
        &mut self,
        panel: Draw,
        question: &str,
        read: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Failure> {
        prompt::ask_move(self, Some(panel), question, &prompt::with_text_errors(read))
    }

    /// Asks how many trials to add to those that are `done`, and returns the new total. `usual` is
    /// the default answer.
    pub fn ask_for_more(&mut self, done: u64, usual: Trials) -> Result<Trials, Failure> {
        prompt::ask_for_more(self, done, usual)
    }

    /// Prints a text that more output will follow, which `next` names. For a person at a terminal
    /// the program waits for Enter after the first screenful, and again at the end.
    pub fn say_and_wait(&mut self, text: &str, next: &str) -> Result<(), Failure> {
        prompt::say_and_wait(self, text, next)
    }

    /// Asks a yes-or-no question, as [`ask`](Self::ask) does.
    pub fn ask_yes_or_no(&mut self, question: &str, default: bool) -> Result<bool, Failure> {
        let default = if default { "yes" } else { "no" };
        self.ask(&format!("{question} (yes/no)"), default, prompt::yes_or_no)
    }

    /// Asks a yes-or-no follow-up question. It is asked only of a person at a terminal, and never
    /// with `--json` or `--csv`. Otherwise the answer is no.
    pub fn offer(&mut self, question: &str) -> Result<bool, Failure> {
        Ok(self.is_attended() && self.ask_yes_or_no(question, false)?)
    }

    /// Shows a follow-up menu with Quit added, and returns the chosen entry's value, or `None` for
    /// Quit. It is shown only to a person at a terminal, and never with `--json` or `--csv`.
    pub fn menu<T: Copy>(&mut self, entries: &[(&str, T)]) -> Result<Option<T>, Failure> {
        if self.menu_rows(entries.len()) == 0 {
            return Ok(None);
        }
        let labels: Vec<&str> = entries.iter().map(|&(label, _)| label).collect();
        let index = self.choose("", &labels, 0)?;
        Ok(index.map(|index| entries[index].1))
    }

    /// The rows that a [`menu`](Self::menu) of this many entries takes, or 0 if it is not shown.
    pub fn menu_rows(&self, entries: usize) -> usize {
        if self.is_attended() && entries > 0 { entries.saturating_add(1) } else { 0 }
    }

    /// Prints the result, and then a [`menu`](Self::menu) that fits on the screen with it.
    pub fn present<T: Copy>(
        &mut self,
        report: &impl Report,
        menu: &[(&str, T)],
    ) -> Result<Option<T>, Failure> {
        self.report_leaving(self.menu_rows(menu.len()), report)?;
        self.menu(menu)
    }

    /// Returns the index of the label that is chosen, or `None` for Quit, which is added. The
    /// highlight starts on `first`. Where a menu cannot be drawn, a number is asked for instead.
    pub fn choose(
        &mut self,
        question: &str,
        labels: &[&str],
        first: usize,
    ) -> Result<Option<usize>, Failure> {
        if !question.is_empty() {
            self.say(question)?;
        }
        menu::choose(self, labels, first)
    }

    /// Shows a panel, and waits for one of `keys`, which are lower case but match either case.
    /// Keys that were pressed earlier are dropped. The end of input (Ctrl-D, or Ctrl-Z on Windows)
    /// counts as `q`.
    ///
    /// A panel is drawn under the ordinary output, and whatever is shown next replaces it. `None`
    /// means that single keys cannot be read, so [ask for a line](Self::ask_move) instead.
    pub fn ask_key(&mut self, keys: &str, draw: Draw) -> Result<Option<char>, Failure> {
        keys::ask(self, &|key| keys.contains(key), draw)
    }

    /// As [`ask_key`](Self::ask_key), but any key will do.
    pub fn wait_for_any_key(&mut self, draw: Draw) -> Result<Option<char>, Failure> {
        keys::ask(self, &|_| true, draw)
    }

    /// Shows a panel for this long, or until one of `keys` is pressed. On a terminal without single
    /// keys it only waits, and without a terminal it does nothing.
    pub fn pause(
        &mut self,
        time: Duration,
        keys: &str,
        draw: Draw,
    ) -> Result<Option<char>, Failure> {
        keys::pause(self, time, &|key| keys.contains(key), draw)
    }

    /// Animates a run for about ten seconds. `frame` must continue the run up to the count that it
    /// is given, which never falls, and draw the result so far. Space pauses, and `q` stops.
    ///
    /// Returns the count that was reached. Where no animation is possible, it returns `total` at
    /// once without calling `frame`. So afterwards, always finish the run up to the returned count.
    pub fn live(
        &mut self,
        total: Trials,
        frame: &mut dyn FnMut(Trials, &mut Page),
    ) -> Result<Trials, Failure> {
        live::animate(self, total, frame)
    }

    /// Extends a trace to `total` trials, or until the user stops a live run.
    ///
    /// `run_to` continues the simulation to a number of trials, reports its progress, and returns
    /// the estimate there. `draw` draws one frame of a live run. A finished run leaves the same
    /// trace at either pace.
    pub fn run_traced(
        &mut self,
        trace: &mut Trace,
        total: Trials,
        pace: Pace,
        run_to: RunTo,
        draw: &dyn Fn(&mut Page, &Trace),
    ) -> Result<(), Failure> {
        traced::run(self, trace, total, pace, run_to, draw)
    }
}
