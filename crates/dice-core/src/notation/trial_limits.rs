//! The limits that end a trial which might never finish, or whose numbers would overflow.

use super::diagnostic::Diagnostic;
use super::tree::{MAX_STEPS, Tree};
use crate::text::commas;

/// The most dice in one trial that is not proved to end. The slowest take about 10 s.
const MAX_DICE: u64 = 500_000_000;

/// A step of a loop, or a rejection, takes time even if it throws nothing. It counts as this many
/// dice, which also keeps `rolls(k)` within its bounds.
const DICE_PER_STEP: u64 = MAX_DICE / MAX_STEPS as u64;

/// What is known about an expression's loops and its condition.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Termination {
    /// Nothing, so a trial fails after [`MAX_DICE`].
    Unknown,
    /// The exact odds show that every trial ends, after this many steps on average.
    Proved { expected_steps: f64 },
}

/// Why a trial has no result. A loop is identified by its variable's id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TrialError {
    /// Most of the [`MAX_DICE`] went on one attempt, whose loop did not stop.
    LoopTooLong { variable: usize },
    /// Most of the [`MAX_DICE`] went on attempts that `given` rejected.
    AlwaysRejected,
    /// The loop passed its [`max_steps`](super::tree::Loop::max_steps).
    StepsOutOfRange { variable: usize },
    /// A step's total was not [`allowed`](super::tree::Loop::allowed).
    TotalOutOfRange { variable: usize },
}

/// Counts the dice of one trial, over all its attempts.
#[derive(Clone, Copy)]
pub(super) struct DiceCounter {
    limit: u64,
    dice: u64,
    dice_of_rejected_attempts: u64,
}

impl DiceCounter {
    pub(super) fn new(termination: Termination) -> Self {
        let limit = if termination == Termination::Unknown { MAX_DICE } else { u64::MAX };
        Self { limit, dice: 0, dice_of_rejected_attempts: 0 }
    }

    pub(super) fn dice(self) -> u64 {
        self.dice
    }

    /// One pass through a line always ends, so the limit is not checked here.
    #[inline(always)]
    pub(super) fn add(&mut self, dice: u64) {
        self.dice = self.dice.wrapping_add(dice);
    }

    /// Counts the start of a step of this variable's loop.
    #[inline(always)]
    pub(super) fn add_step(&mut self, variable: usize) -> Result<(), TrialError> {
        self.add(DICE_PER_STEP);
        if self.dice <= self.limit {
            Ok(())
        } else if self.dice_of_rejected_attempts > self.limit / 2 {
            Err(TrialError::AlwaysRejected)
        } else {
            Err(TrialError::LoopTooLong { variable })
        }
    }

    /// Counts the end of an attempt that `given` rejected.
    #[inline(always)]
    pub(super) fn add_rejection(&mut self) -> Result<(), TrialError> {
        self.add(DICE_PER_STEP);
        self.dice_of_rejected_attempts = self.dice;
        if self.dice <= self.limit { Ok(()) } else { Err(TrialError::AlwaysRejected) }
    }
}

impl TrialError {
    /// Says what happened, and points at the loop or the condition.
    pub(super) fn diagnostic(self, tree: &Tree) -> Diagnostic {
        const TOO_MANY_DICE: &str = "One trial took as long as 500 million throws of a die, which \
                                     is the limit without exact odds";
        const OUT_OF_RANGE: &str = "which is the most that keeps this line within the limits of \
                                    10^18 and 10,000 dice";
        let variables = tree.all_variables();
        let loop_of = |id: usize| {
            (&variables[id].name, variables[id].until.as_ref().expect("only a loop has steps"))
        };
        match self {
            Self::AlwaysRejected => {
                let position = tree.given.as_ref().map_or(0, |condition| condition.span.start);
                let cause = format!("{TOO_MANY_DICE}. This condition is too rare, or impossible.");
                Diagnostic::new(position, cause)
            }
            Self::LoopTooLong { variable } => {
                let (name, until) = loop_of(variable);
                let cause =
                    format!("{TOO_MANY_DICE}. The loop for `{name}` is too long, or never ends.");
                Diagnostic::new(until.stop.span.start, cause)
            }
            Self::StepsOutOfRange { variable } => {
                let (name, until) = loop_of(variable);
                let steps = commas(until.max_steps.unwrap_or(MAX_STEPS));
                let cause = format!("In one trial `rolls({name})` passed {steps}, {OUT_OF_RANGE}.");
                Diagnostic::new(until.stop.span.start, cause)
            }
            Self::TotalOutOfRange { variable } => {
                let (name, until) = loop_of(variable);
                let size = commas(until.allowed.high.max(-until.allowed.low).unsigned_abs());
                let cause =
                    format!("In one trial `{name}` grew past {size} in size, {OUT_OF_RANGE}.");
                Diagnostic::new(until.stop.span.start, cause)
            }
        }
    }
}
