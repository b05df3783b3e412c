//! The dice that a run is about, with their exact odds where those can be had.

use std::fmt;

use crate::exact::{Distribution, Event, Fraction};
use crate::notation::{Analysis, Expression};
use crate::term::{Console, Failure};
use crate::text::commas;

/// What the exact odds are wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OddsFor {
    /// The chances of some events.
    Events,
    /// Every outcome, whose digits JSON and CSV must have time to print.
    Outcomes,
    /// As for outcomes, to test real rolls; there is then no doing without them.
    RealRolls,
}

/// A program's own dice, or one `--dice`. It displays as what was understood.
#[derive(Debug)]
pub struct ChosenDice {
    pub(crate) expression: Expression,
    /// `None` when the exact side is too costly.
    pub(crate) analysis: Option<Analysis>,
    pub(crate) is_own: bool,
}

impl ChosenDice {
    /// Dice whose odds are too costly are left to simulation, if they `will_roll`.
    pub(crate) fn new(
        console: &Console,
        text: &str,
        purpose: OddsFor,
        will_roll: bool,
    ) -> Result<Self, Failure> {
        let expression: Expression = text.parse()?;
        let prints_all = purpose != OddsFor::Events && !console.prints_text();
        let analyse = if prints_all { Expression::analyse_to_print } else { Expression::analyse };
        let analysis = match console.with_progress(1, |_| analyse(&expression)) {
            Err(error) if error.is_too_costly() && will_roll => None,
            analysis => Some(analysis?),
        };
        Ok(Self { expression, analysis, is_own: false })
    }

    /// Whether the dice ask a yes-or-no question, like `d20+5 >= 15`.
    pub fn is_question(&self) -> bool {
        self.expression.is_question()
    }

    /// The exact chance of the event, unless that is too costly.
    pub fn chance(&self, event: &Event) -> Option<Fraction> {
        Some(self.odds()?.chance(event))
    }

    /// What a reader should be told about these dice.
    pub fn notes(&self) -> Vec<String> {
        let costly = self.analysis.is_none().then(|| {
            format!("The exact odds of {self} are past the limit on work, so it is only simulated.")
        });
        costly.into_iter().chain(self.expression.notes()).collect()
    }

    pub(crate) fn odds(&self) -> Option<&Distribution> {
        self.analysis.as_ref().map(Analysis::distribution)
    }

    /// Gives the notes that JSON and CSV have no line for, and a warning if rolling will be slow.
    pub(crate) fn announce(&self, console: &mut Console, will_roll: bool) {
        if !console.prints_text() {
            self.notes().iter().for_each(|note| console.note(note));
        }
        if will_roll && self.expression.faces_per_pass() > 50_000 {
            console.note(format!(
                "Each roll takes about {} throws of a die, so simulating is slow{}.",
                commas(self.expression.faces_per_pass()),
                if self.analysis.is_some() { "; --exact skips it" } else { "" },
            ));
        }
    }
}

impl fmt::Display for ChosenDice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.expression.fmt(f)
    }
}
