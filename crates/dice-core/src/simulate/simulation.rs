//! Plays the trials of an experiment in batches, and shares the batches among threads.

use std::ops::Range;
use std::sync::Mutex;

use super::decks::Dealer;
use super::experiment::Experiment;
use crate::roller::BATCH_SIZE;
use crate::{Seed, Seeded, Threads, Trials, parallel};

/// Trials between reports of progress, when they are played one at a time.
const REPORT_EVERY: u64 = 1024;

/// Where a simulation's dice come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sampling {
    /// Every die is independent of every other.
    Independent,
    /// Pairs of dice are dealt from decks; see [`Simulation::stratified`].
    Stratified,
}

impl Sampling {
    /// The name in lower case: `independent` or `stratified`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Independent => "independent",
            Self::Stratified => "stratified",
        }
    }
}

/// An experiment under way. It can be run further at any time, with the same result as if the
/// total had been asked for at once.
///
/// ```
/// use dice_core::notation::Expression;
/// use dice_core::simulate::Simulation;
/// use dice_core::{Seed, Threads, Trials};
///
/// let dice: Expression = "2d6".parse()?;
/// let tally = Simulation::new(&dice, Seed(42), Threads::all_cores()).run(Trials::of::<1000>());
/// assert_eq!(tally.count(12), 26);
/// # Ok::<(), dice_core::notation::NotationError>(())
/// ```
pub struct Simulation<E: Experiment> {
    experiment: E,
    seed: Seed,
    threads: Threads,
    /// The source of all dice, if the sampling is stratified.
    dealer: Option<Box<Dealer>>,
    /// Runs of up to this many trials do not take the bulk path.
    plain_up_to: u64,
    trials_done: u64,
    /// The dice of the batch that is partly played, if one is.
    roller: Seeded,
    tally: E::Tally,
}

impl<E: Experiment> Simulation<E> {
    /// A simulation that has played no trials yet.
    pub fn new(experiment: E, seed: Seed, threads: Threads) -> Self {
        Self {
            plain_up_to: experiment.plain_up_to(),
            experiment,
            seed,
            threads,
            dealer: None,
            trials_done: 0,
            roller: Seeded::new(seed),
            tally: E::Tally::default(),
        }
    }

    /// A simulation of a game played with a pair of dice, whose totals vary less from seed to seed.
    ///
    /// There is a shuffled deck of the 36 rolls for each pair (first total, roll number), reshuffled
    /// when it is empty. No trial draws twice from one deck, and which card it gets depends only on
    /// other decks, so each trial is exactly fair. Across trials the rolls even out, so they are
    /// not independent, and they are played on one thread.
    pub fn stratified(experiment: E, seed: Seed) -> Self {
        let dealer = Some(Box::new(Dealer::new(seed)));
        Self { dealer, ..Self::new(experiment, seed, Threads::of::<1>()) }
    }

    /// Takes the [bulk path](Experiment::bulk) however short the run is. The counts are the same.
    pub fn in_bulk(self) -> Self {
        Self { plain_up_to: 0, ..self }
    }

    /// Where the dice come from.
    pub fn sampling(&self) -> Sampling {
        if self.dealer.is_some() { Sampling::Stratified } else { Sampling::Independent }
    }

    /// Plays until `total` trials are done, and returns the counts. It is
    /// [`run_to`](Self::run_to) for a caller that shows no progress and runs no further.
    pub fn run(mut self, total: Trials) -> E::Tally {
        self.run_to(total, &|_| ());
        self.tally
    }

    /// Plays on until `total` trials are done, and returns the counts so far. It plays nothing if
    /// that many are done already, and stops early if a trial [fails](Experiment::has_failed).
    ///
    /// `progress` is called from every thread with the number of trials just played.
    pub fn run_to(&mut self, total: Trials, progress: &(dyn Fn(u64) + Sync)) -> &E::Tally {
        let total = total.get();
        let path = if total <= self.plain_up_to { PlayPath::Plain } else { PlayPath::Bulk };
        let runner = Runner { experiment: &self.experiment, seed: self.seed, path, progress };
        while self.trials_done < total && !self.experiment.has_failed(&self.tally) {
            let trials_left = total - self.trials_done;
            let batch = self.trials_done / BATCH_SIZE;
            let done_in_batch = self.trials_done % BATCH_SIZE;

            if let Some(dealer) = &mut self.dealer {
                let trials = trials_left.min(REPORT_EVERY);
                dealer.play(trials, &mut |dice| self.experiment.trial(dice, &mut self.tally));
                progress(trials);
                self.trials_done += trials;
            } else if done_in_batch == 0 && trials_left >= BATCH_SIZE {
                let batches = trials_left / BATCH_SIZE;
                runner.play_batches(batch..batch + batches, self.threads, &mut self.tally);
                self.trials_done += batches * BATCH_SIZE;
            } else {
                if done_in_batch == 0 {
                    self.roller = Seeded::for_batch(self.seed, batch);
                }
                let trials = trials_left.min(BATCH_SIZE - done_in_batch);
                runner.play(&mut self.roller, trials, &mut self.tally);
                self.trials_done += trials;
            }
        }
        &self.tally
    }

    /// The counts so far.
    pub fn tally(&self) -> &E::Tally {
        &self.tally
    }

    /// Ends the simulation, and returns its counts.
    pub fn into_tally(self) -> E::Tally {
        self.tally
    }
}

/// Which of an experiment's methods plays the trials.
#[derive(Clone, Copy)]
enum PlayPath {
    /// [`Experiment::trials`].
    Plain,
    /// [`Experiment::bulk`].
    Bulk,
}

/// What the threads of one run share.
struct Runner<'a, E> {
    experiment: &'a E,
    seed: Seed,
    path: PlayPath,
    progress: &'a (dyn Fn(u64) + Sync),
}

impl<E: Experiment> Runner<'_, E> {
    /// Plays whole batches in parallel. Each batch is added to `tally` as soon as it ends, since
    /// with millions of different results a running tally for each thread would multiply the memory.
    fn play_batches(&self, batches: Range<u64>, threads: Threads, tally: &mut E::Tally) {
        let shared_tally = Mutex::new(&mut *tally);
        let outcome = parallel::try_for_each(batches, threads, |batch| {
            let mut batch_tally = E::Tally::default();
            self.play(&mut Seeded::for_batch(self.seed, batch), BATCH_SIZE, &mut batch_tally);
            if self.experiment.has_failed(&batch_tally) {
                return Err(batch_tally);
            }
            **parallel::lock(&shared_tally) += batch_tally;
            Ok(())
        });
        // Only the earliest failure counts, so that it is the same on any number of threads.
        if let Err(failed_tally) = outcome {
            *tally += failed_tally;
        }
    }

    /// Plays exactly `trials` trials from one generator, unless one of them fails.
    fn play(&self, roller: &mut Seeded, trials: u64, tally: &mut E::Tally) {
        let mut trials_left = trials;
        while trials_left > 0 && !self.experiment.has_failed(tally) {
            let played = match self.path {
                PlayPath::Plain => {
                    let count = trials_left.min(REPORT_EVERY);
                    self.experiment.trials(roller, count, tally);
                    count
                }
                PlayPath::Bulk => self.play_in_bulk(roller, trials_left, tally),
            };
            (self.progress)(played);
            trials_left -= played;
        }
    }

    /// Plays from 1 to `max_trials` trials, and returns how many. While the bulk path plays none,
    /// as it may in the middle of a random word, they are played singly.
    fn play_in_bulk(&self, roller: &mut Seeded, max_trials: u64, tally: &mut E::Tally) -> u64 {
        let max_singles = max_trials.min(REPORT_EVERY);
        for singles in 0..max_singles {
            let trials_left = max_trials - singles;
            let played = self.experiment.bulk(roller, trials_left, tally);
            assert!(
                played <= trials_left,
                "`bulk` played {played} trials, not up to {trials_left}"
            );
            if played > 0 {
                return singles + played;
            }
            self.experiment.trial(roller, tally);
        }
        max_singles
    }
}
