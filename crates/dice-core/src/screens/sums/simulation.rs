//! Rolling the chosen dice, within the limits on memory and time.

use super::chosen::ChosenDice;
use super::data::{Checkpoint, Source, Sums};
use crate::exact::Event;
use crate::simulate::{Experiment, Simulation, Tally, Trace};
use crate::term::{Console, Failure};
use crate::text::{commas, counted};
use crate::{Seed, Threads, Trials};

/// The most different results that a run may have to count. Their counts then take 320 MB.
const MAX_DIFFERENT_RESULTS: u64 = 20_000_000;

/// The most loop steps that a simulation may be expected to take, rejected trials included.
const MAX_EXPECTED_STEPS: f64 = 1e12;

/// Called with the number of trials that have just been played.
type Progress<'a> = &'a (dyn Fn(u64) + Sync);

/// A simulation of some [`ChosenDice`]. It can be continued at any time, with the same counts as
/// if the total had been asked for at once.
pub struct SumsSimulation<'a> {
    dice: &'a ChosenDice,
    seed: Seed,
    simulation: Box<dyn AnySimulation + 'a>,
    /// `None` unless a graph needs to show the run converging.
    history: Option<Vec<Checkpoint>>,
}

/// A [`Simulation`] of any type of experiment: the program's own, or an expression.
trait AnySimulation {
    fn run_to(&mut self, total: Trials, progress: Progress);
    fn tally(&self) -> &Tally;
}

impl<E: Experiment<Tally = Tally>> AnySimulation for Simulation<E> {
    fn run_to(&mut self, total: Trials, progress: Progress) {
        Simulation::run_to(self, total, progress);
    }

    fn tally(&self) -> &Tally {
        Simulation::tally(self)
    }
}

impl<'a> SumsSimulation<'a> {
    /// A simulation with no rolls yet. The program's own dice are rolled by the experiment `own`,
    /// and any `--dice` by their expression.
    pub fn new(
        dice: &'a ChosenDice,
        own: impl Experiment<Tally = Tally> + 'a,
        seed: Seed,
        threads: Threads,
    ) -> Self {
        let simulation: Box<dyn AnySimulation> = match dice.analysis() {
            _ if dice.is_own() => Box::new(Simulation::new(own, seed, threads)),
            // A bare expression would have to solve its loops again, to learn that they end.
            Some(analysis) => Box::new(Simulation::new(analysis, seed, threads)),
            None => Box::new(Simulation::new(dice.expression(), seed, threads)),
        };
        // The graph of a question is its running frequency of yes.
        let history = dice.is_question().then(Vec::new);
        Self { dice, seed, simulation, history }
    }

    /// Goes on from a simulation of these dice that was started from this seed.
    pub fn continuing(
        dice: &'a ChosenDice,
        seed: Seed,
        simulation: Simulation<impl Experiment<Tally = Tally> + 'a>,
    ) -> Self {
        Self { dice, seed, simulation: Box::new(simulation), history: None }
    }

    /// Also records the mean at about a hundred points of the run, for a graph of the running mean.
    pub fn recording_mean(mut self) -> Self {
        self.history.get_or_insert_default();
        self
    }

    /// The results so far.
    pub fn sums(&self) -> Sums<'_> {
        let history = self.history.as_deref().unwrap_or_default();
        Sums::new(
            self.dice,
            self.seed,
            Source::Simulated { tally: self.simulation.tally(), history },
        )
    }

    /// Checks that a run of `total` rolls is within the limits.
    ///
    /// # Errors
    ///
    /// As [`check_limits`] does.
    pub fn check_limits(&self, total: Trials) -> Result<(), Failure> {
        check_limits([self.dice], total)
    }

    /// Rolls until there are `total` rolls, with a progress bar if that is slow.
    ///
    /// # Errors
    ///
    /// If the run is [past a limit](check_limits), or a trial's loop does not end in time.
    pub fn roll_to(&mut self, console: &Console, total: Trials) -> Result<(), Failure> {
        self.check_limits(total)?;
        console.with_progress(self.rolls_short_of(total), |progress| {
            self.advance(total, total, progress)
        })
    }

    /// How many more rolls it takes to reach `total`.
    pub fn rolls_short_of(&self, total: Trials) -> u64 {
        total.get().saturating_sub(self.simulation.tally().trials())
    }

    /// Rolls as far as `target`, in a run that will end at `total`. The history gains that run's
    /// regular checkpoints on the way, and one at `target`.
    ///
    /// # Errors
    ///
    /// If a trial's loop does not end in time.
    pub fn advance(
        &mut self,
        target: Trials,
        total: Trials,
        progress: Progress,
    ) -> Result<(), Failure> {
        if self.history.is_some() {
            for stop in Trace::stops(total).take_while(|&stop| stop < target) {
                self.roll_and_record(stop, progress)?;
            }
        }
        self.roll_and_record(target, progress)
    }

    /// Drops the checkpoints after roll `start` that are not regular ones of a run to `total`.
    pub fn keep_regular_checkpoints(&mut self, start: u64, total: Trials) {
        let regular: Vec<u64> = Trace::stops(total).map(Trials::get).collect();
        if let Some(history) = &mut self.history {
            history.retain(|point| point.trials <= start || regular.contains(&point.trials));
        }
    }

    fn roll_and_record(&mut self, target: Trials, progress: Progress) -> Result<(), Failure> {
        if self.rolls_short_of(target) == 0 {
            return Ok(());
        }
        self.simulation.run_to(target, progress);
        let tally = self.simulation.tally();
        if let Some(failure) = tally.failure() {
            return Err(Failure::usage(failure));
        }
        if let Some(history) = &mut self.history
            && let Some(mean) = tally.mean()
        {
            let yes = tally.estimate(&Event::exactly(1));
            history.push(Checkpoint { trials: tally.trials(), mean: mean.value(), yes });
        }
        Ok(())
    }
}

/// Checks, before anything is rolled, that all these dice can be rolled `total` times each.
///
/// # Errors
///
/// If they could give more than 20 million different results between them, or if one is expected
/// to take more than 10^12 steps. The message says how many rolls are allowed.
pub fn check_limits<'a>(
    all_dice: impl IntoIterator<Item = &'a ChosenDice>,
    total: Trials,
) -> Result<(), Failure> {
    let mut possible = Vec::new();
    for dice in all_dice {
        check_expected_steps(dice, total)?;
        possible.push(possible_results(dice));
    }
    check_different_results(&possible, total)
}

/// How many different results the dice can give, at most.
fn possible_results(dice: &ChosenDice) -> u64 {
    match dice.distribution() {
        // The last outcome of a wait stands for many results.
        Some(distribution) if dice.tail_from().is_none() => distribution.iter().len() as u64,
        // Waits of 1, 2, ..., n steps take n²/2 steps together, so the limit on steps bounds n.
        Some(_) => (2.0 * MAX_EXPECTED_STEPS).sqrt() as u64,
        None => {
            let (low, high) = dice.expression().range().into_inner();
            high.abs_diff(low).saturating_add(1)
        }
    }
}

/// `possible` holds the number of possible results of each of the dice.
fn check_different_results(possible: &[u64], total: Trials) -> Result<(), Failure> {
    let different: u64 = possible.iter().map(|&results| results.min(total.get())).sum();
    if different <= MAX_DIFFERENT_RESULTS {
        return Ok(());
    }
    let allowed_rolls = MAX_DIFFERENT_RESULTS / possible.len() as u64;
    Err(Failure::usage(format!(
        "{} rolls could give {} different results, past the limit of 20 million; roll at most {} \
         times, or use dice with a smaller range",
        commas(total.get()),
        commas(different),
        commas(allowed_rolls),
    )))
}

fn check_expected_steps(dice: &ChosenDice, total: Trials) -> Result<(), Failure> {
    let allowed_trials = (MAX_EXPECTED_STEPS / dice.expected_steps()) as u64;
    if total.get() <= allowed_trials {
        return Ok(());
    }
    let rejected =
        if dice.expression().has_condition() { ", counting rejected trials" } else { "" };
    let way_out = match (allowed_trials, dice.analysis()) {
        (0, Some(_)) => "use --exact".to_owned(),
        (0, None) => "ask about something less rare".to_owned(),
        (_, Some(_)) => format!("ask for at most {}, or use --exact", commas(allowed_trials)),
        (_, None) => format!("ask for at most {}", commas(allowed_trials)),
    };
    Err(Failure::usage(format!(
        "{} of {dice} would pass the limit of 10^12 expected steps{rejected}; {way_out}",
        counted(total.get(), "trial"),
    )))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allows(possible: &[u64], rolls: u64) -> bool {
        check_different_results(possible, Trials::new(rolls).unwrap()).is_ok()
    }

    #[test]
    fn different_results_are_bounded_by_both_the_range_and_the_rolls() {
        assert!(allows(&[u64::MAX], 20_000_000));
        assert!(!allows(&[u64::MAX], 20_000_001));
        assert!(allows(&[20_000_000], 1_000_000_000_000));
        assert!(!allows(&[20_000_001], 1_000_000_000_000));
    }

    #[test]
    fn compared_dice_share_the_limit() {
        assert!(allows(&[u64::MAX, u64::MAX], 10_000_000));
        assert!(!allows(&[u64::MAX, u64::MAX], 10_000_001));
    }
}
