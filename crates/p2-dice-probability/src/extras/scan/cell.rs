//! One cell of a table of odds: the mean of one line. A question's mean is its chance.

use dice_core::exact::{Distribution, Fraction};
use dice_core::notation::{Analysis, Expression};
use dice_core::screens::sums::{ChosenDice, check_limits};
use dice_core::simulate::Simulation;
use dice_core::term::Failure;
use dice_core::{Seed, Threads, Trials};

use super::template::Values;

/// It keeps only the means, since a thousand whole distributions might not fit in memory.
pub struct Cell {
    pub values: Values,
    /// The line as it was understood.
    pub dice: String,
    pub name: Option<String>,
    pub is_question: bool,
    /// `None` if it is past the limit on exact work.
    pub exact: Option<Fraction>,
    /// `None` under `--exact`.
    pub simulated: Option<Fraction>,
    pub error_bound: Option<f64>,
    pub notes: Vec<String>,
}

impl Cell {
    /// Finds the exact mean, and simulates the line from `seed` just as if it stood alone.
    pub fn work_out(
        values: Values,
        expression: Expression,
        rolls: Option<Trials>,
        seed: Seed,
        threads: Threads,
    ) -> Result<Self, Failure> {
        let dice = ChosenDice::analyse(expression, rolls.is_some(), &|_| ())?;
        let simulated = match rolls {
            Some(rolls) => simulate(&dice, rolls, seed, threads)?,
            None => None,
        };
        Ok(Self {
            values,
            dice: dice.expression().to_string(),
            name: dice.expression().name().map(String::from),
            is_question: dice.is_question(),
            exact: dice.analysis().map(Analysis::mean),
            simulated,
            error_bound: dice.distribution().and_then(Distribution::error_bound),
            notes: dice.notes(),
        })
    }
}

fn simulate(
    dice: &ChosenDice,
    rolls: Trials,
    seed: Seed,
    threads: Threads,
) -> Result<Option<Fraction>, Failure> {
    check_limits([dice], rolls)?;
    let tally = match dice.analysis() {
        Some(analysis) => Simulation::new(analysis, seed, threads).run(rolls),
        None => Simulation::new(dice.expression(), seed, threads).run(rolls),
    };
    match tally.failure() {
        Some(failure) => Err(Failure::usage(failure)),
        None => Ok(tally.mean()),
    }
}
