//! [`Sums`]: some dice and how often each result came up. Every view reads this one value.

use std::sync::LazyLock;

use super::bins::{Bins, MAX_BINS};
use super::chosen::{ChosenDice, ResultKind};
use super::condition::ConditionChance;
use super::frequencies::Frequencies;
use crate::Seed;
use crate::exact::Event;
use crate::simulate::Tally;
use crate::stats::{Categories, Estimate, NoVerdict, Origin, Verdict};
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
pub(super) enum Source<'a> {
    /// There are no rolls, only the exact odds.
    Exact,
    Simulated {
        tally: &'a Tally,
        history: &'a [Checkpoint],
    },
    Observed {
        tally: &'a Tally,
        open_ended: Option<i64>,
        notes: &'a [String],
    },
}

/// How a simulation stood after some of its trials.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Checkpoint {
    /// The trials so far.
    pub trials: u64,
    /// Their mean result.
    pub mean: f64,
    /// How often the result was 1, which for a question means yes.
    pub(super) yes: Estimate,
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
    pub fn observed(
        dice: &'a ChosenDice,
        seed: Seed,
        tally: &'a Tally,
        open_ended: Option<i64>,
        notes: &'a [String],
    ) -> Self {
        Self::new(dice, seed, Source::Observed { tally, open_ended, notes })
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
            Source::Simulated { tally, .. } | Source::Observed { tally, .. } => tally,
        }
    }

    /// How many rolls there are. Trials that a condition rejected do not count.
    pub fn rolls(&self) -> u64 {
        self.tally().trials()
    }

    /// The chance of the condition itself, if the dice have a `given`.
    pub fn condition(&self) -> Option<ConditionChance> {
        if !self.dice.expression().has_condition() {
            return None;
        }
        let exact = self.dice.condition_chance();
        let has_estimate = self.is_simulated() && self.has_rolls();
        let estimate = has_estimate.then(|| self.tally().condition_estimate());
        Some(ConditionChance { exact, estimate })
    }

    /// Where the rolls came from, to stand under a picture.
    pub fn caption(&self) -> String {
        match self.source {
            Source::Exact => "Exact odds".into(),
            Source::Simulated { .. } => format!("Seed {}", self.seed),
            Source::Observed { .. } => self.sample_size(),
        }
    }

    /// The seed of the run.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// Whether there is at least one roll.
    pub fn has_rolls(&self) -> bool {
        self.rolls() > 0
    }

    /// Whether the rolls were simulated.
    pub fn is_simulated(&self) -> bool {
        matches!(self.source, Source::Simulated { .. })
    }

    /// Whether the rolls are of real dice.
    pub fn is_observed(&self) -> bool {
        matches!(self.source, Source::Observed { .. })
    }

    /// Checkpoints along the simulation. It is empty if none were recorded.
    pub fn history(&self) -> &'a [Checkpoint] {
        match self.source {
            Source::Simulated { history, .. } => history,
            _ => &[],
        }
    }

    /// `simulated` or `observed`.
    pub fn source_name(&self) -> &'static str {
        if self.is_observed() { "observed" } else { "simulated" }
    }

    /// `1,000 rolls`, `500 trials` or `60 observed rolls`.
    pub fn sample_size(&self) -> String {
        let noun = self.dice.trial_noun();
        if self.is_observed() {
            counted(self.rolls(), &format!("observed {noun}"))
        } else {
            counted(self.rolls(), noun)
        }
    }

    /// How real rolls were read, and what was left out.
    pub fn import_notes(&self) -> &'a [String] {
        match self.source {
            Source::Observed { notes, .. } => notes,
            _ => &[],
        }
    }

    /// How often a question was answered yes.
    pub fn yes(&self) -> Estimate {
        self.tally().estimate(&Event::exactly(1))
    }

    /// The result in the last row of a real tally, if that row was open-ended, like `7+`.
    pub fn open_ended_row(&self) -> Option<i64> {
        match self.source {
            Source::Observed { open_ended, .. } => open_ended,
            _ => None,
        }
    }

    /// The rolls, if their mean can be known. An open-ended last row hides it.
    pub fn measurable_sample(&self) -> Option<&'a Tally> {
        (self.has_rolls() && self.open_ended_row().is_none()).then(|| self.tally())
    }

    /// The result from which a wait or a real tally is shown as "this or more".
    pub(super) fn tail_from(&self) -> Option<i64> {
        let odds = self.dice.distribution();
        let wait_tail = if self.dice.result_kind() != ResultKind::Wait {
            None
        } else if odds.is_some() && self.dice.long_wait().is_none() {
            self.dice.tail_from()
        } else {
            // As in a distribution, the tail holds under 0.1%.
            let (_, high) = self.frequencies().central_range(1000);
            Some(high + 1)
        };
        wait_tail.into_iter().chain(self.open_ended_row()).min()
    }

    /// The exact odds, or without them the rolls. They decide the rows of a table.
    pub fn frequencies(&self) -> Frequencies<'a> {
        match self.dice.distribution() {
            Some(odds) => Frequencies::exact(odds, self.dice.long_wait()),
            None => Frequencies::sample(self.tally()),
        }
    }

    /// Tests the rolls against the exact odds. A long wait is tested in the bins of its graph.
    ///
    /// # Errors
    ///
    /// If there is nothing to test, or the test could not have failed.
    pub fn test(&self) -> Result<Verdict, NoVerdict> {
        let origin = match self.source {
            Source::Exact => return Err(NoVerdict::NoRolls),
            Source::Simulated { .. } => Origin::Simulated,
            Source::Observed { .. } => Origin::Observed,
        };
        let odds = self.dice.distribution().ok_or(NoVerdict::NoExactOdds)?;
        let mut categories = if self.dice.long_wait().is_some() {
            let bins = Bins::of(&[*self], MAX_BINS).rows();
            bins.into_iter().map(|bin| (bin, self.frequencies().chance(bin).value())).collect()
        } else {
            Categories::of(odds)?
        };
        if let Some(first) = self.open_ended_row() {
            categories = categories.open_ended(first);
        }
        Verdict::new(categories, self.tally(), origin, self.seed)
    }
}
