//! [`Sums`]: some dice and how often each result came up. Every view reads this one value.

use std::sync::LazyLock;

use serde::Serialize;

use super::chosen::ChosenDice;
use super::frequencies::Frequencies;
use crate::Seed;
use crate::exact::{Event, Fraction};
use crate::screens::real_rolls::RealRolls;
use crate::simulate::Tally;
use crate::stats::Estimate;
use crate::text::counted;

static NO_ROLLS: LazyLock<Tally> = LazyLock::new(Tally::default);

/// The results that some dice gave, simulated or real, beside their exact odds.
///
/// It only borrows the counts, which can take hundreds of megabytes, and so is cheap to copy.
#[derive(Clone, Copy, Debug)]
pub struct Sums<'a> {
    dice: &'a ChosenDice,
    seed: Seed,
    source: Source<'a>,
}

/// Where the counts came from.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Source<'a> {
    /// There are no rolls, only the exact odds.
    Exact,
    Simulated {
        tally: &'a Tally,
        history: &'a [Checkpoint],
    },
    Observed(&'a RealRolls),
}

/// How a simulation stood after some of its trials.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Checkpoint {
    pub(super) trials: u64,
    pub(super) mean: f64,
    /// How often the result was 1, which for a question means yes.
    pub(super) yes: Estimate,
}

/// How often the condition after `given` holds. As JSON it is `{exact, estimate}`.
#[derive(Clone, Debug, Serialize)]
pub struct Condition {
    /// `None` if the exact odds are too costly.
    pub(super) exact: Option<Fraction>,
    /// The trials that were kept, out of all that were rolled. `None` without a simulation.
    pub(super) estimate: Option<Estimate>,
}

impl<'a> Sums<'a> {
    /// The exact odds, with no rolls.
    pub fn exact(dice: &'a ChosenDice, seed: Seed) -> Self {
        Self::new(dice, seed, Source::Exact)
    }

    /// Counts that were simulated from this seed, with these dice. A result that they cannot give
    /// gets no row, and leaves no test of fit.
    pub fn simulated(dice: &'a ChosenDice, seed: Seed, tally: &'a Tally) -> Self {
        Self::new(dice, seed, Source::Simulated { tally, history: &[] })
    }

    /// Real rolls. The seed is used only if their p-value has to be simulated.
    pub fn observed(dice: &'a ChosenDice, seed: Seed, rolls: &'a RealRolls) -> Self {
        Self::new(dice, seed, Source::Observed(rolls))
    }

    pub(super) fn new(dice: &'a ChosenDice, seed: Seed, source: Source<'a>) -> Self {
        Self { dice, seed, source }
    }

    /// The dice.
    pub fn dice(&self) -> &'a ChosenDice {
        self.dice
    }

    /// How often each result came up. It is empty if there are only exact odds.
    pub fn tally(&self) -> &'a Tally {
        match self.source {
            Source::Exact => &NO_ROLLS,
            Source::Simulated { tally, .. } => tally,
            Source::Observed(rolls) => rolls.tally(),
        }
    }

    /// How many rolls there are. Trials that a condition rejected do not count.
    pub fn rolls(&self) -> u64 {
        self.tally().trials()
    }

    /// The chance of the condition itself, if the dice have a `given`.
    pub fn condition(&self) -> Option<Condition> {
        if !self.dice.expression().has_condition() {
            return None;
        }
        let exact = self.dice.condition_chance();
        let has_estimate = self.is_simulated() && self.has_rolls();
        let estimate = has_estimate.then(|| self.tally().condition_estimate());
        Some(Condition { exact, estimate })
    }

    /// Where the rolls came from, to stand under a picture.
    pub fn caption(&self) -> String {
        match self.source {
            Source::Exact => "Exact odds".into(),
            Source::Simulated { .. } => format!("Seed {}", self.seed),
            Source::Observed(_) => self.sample_size(),
        }
    }

    pub(super) fn seed(&self) -> Seed {
        self.seed
    }

    pub(super) fn has_rolls(&self) -> bool {
        self.rolls() > 0
    }

    pub(super) fn is_simulated(&self) -> bool {
        matches!(self.source, Source::Simulated { .. })
    }

    pub(super) fn real_rolls(&self) -> Option<&'a RealRolls> {
        match self.source {
            Source::Observed(rolls) => Some(rolls),
            _ => None,
        }
    }

    pub(super) fn is_observed(&self) -> bool {
        self.real_rolls().is_some()
    }

    /// Checkpoints along the simulation. It is empty if none were recorded.
    pub(super) fn history(&self) -> &'a [Checkpoint] {
        match self.source {
            Source::Simulated { history, .. } => history,
            _ => &[],
        }
    }

    /// `simulated` or `observed`.
    pub(super) fn source_name(&self) -> &'static str {
        if self.is_observed() { "observed" } else { "simulated" }
    }

    /// `1,000 rolls`, `500 trials` or `60 observed rolls`.
    pub(super) fn sample_size(&self) -> String {
        let noun = self.dice.trial_noun();
        if self.is_observed() {
            counted(self.rolls(), &format!("observed {noun}"))
        } else {
            counted(self.rolls(), noun)
        }
    }

    /// How real rolls were read, and what was left out.
    pub(super) fn import_notes(&self) -> &'a [String] {
        self.real_rolls().map_or(&[], RealRolls::notes)
    }

    /// How often a question was answered yes.
    pub(super) fn yes(&self) -> Estimate {
        self.tally().estimate(&Event::exactly(1))
    }

    /// The result in the last row of a real tally, if that row was open-ended, like `7+`.
    pub(super) fn open_ended_row(&self) -> Option<i64> {
        self.real_rolls()?.open_ended()
    }

    /// The rolls, if their mean can be known. An open-ended last row hides it.
    pub(super) fn measurable_sample(&self) -> Option<&'a Tally> {
        (self.has_rolls() && self.open_ended_row().is_none()).then(|| self.tally())
    }

    /// The result from which everything is shown together, as "this or more".
    pub(super) fn tail_from(&self) -> Option<i64> {
        if self.dice.expression().is_wait() && self.dice.distribution().is_none() {
            // As with exact odds, the tail holds under 0.1%.
            let (_, high) = self.frequencies().central_range(1000);
            return Some(high + 1);
        }
        [self.dice.tail_from(), self.open_ended_row()].into_iter().flatten().min()
    }

    /// What decides the rows of a table: the exact odds, or without them the rolls.
    pub(super) fn frequencies(&self) -> Frequencies<'a> {
        match self.dice.distribution() {
            Some(distribution) => Frequencies::Exact(distribution),
            None => Frequencies::Sample(self.tally()),
        }
    }
}
