//! Running an experiment many times: in batches, on all cores, with the same counts on any.
//!
//! # Which path runs when
//!
//! Every path takes the same faces from a seed, and so makes the same counts.
//!
//! | experiment | up to a million trials | beyond, or [`in_bulk`](Simulation::in_bulk) |
//! | --- | --- | --- |
//! | [`FixedDice`] | its own loop | a chart |
//! | an [`Expression`](crate::notation::Expression) | as beyond | a chart where one fits and is faster, or else its compiled steps |
//! | a game of [`luck`](crate::luck) | its own loop | [`Model::bulk`](crate::luck::Model::bulk) |
//!
//! A *chart* is one table for the whole of a trial, learnt by following every face from every state
//! that the trial can be in. It reads several faces in each look-up.

mod chart;
mod decks;
mod experiment;
mod fixed;
mod kernels;
mod machine;
mod pace;
mod tally;
mod trace;

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;

pub(crate) use chart::Chart;
pub use experiment::Experiment;
pub use fixed::FixedDice;
pub(crate) use machine::{Machine, Memory, Next};
pub use tally::Tally;
pub use trace::Trace;

use crate::{Seed, Seeded, Threads, Trials};
use decks::Dealer;

/// Trials in a batch. Each batch has its own generator, so this is part of what a seed means.
pub(crate) const BATCH: u64 = 1 << 18;

/// Trials between reports of progress, where they are played one by one.
const REPORT_EVERY: u64 = 1024;

/// Where a simulation's dice come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sampling {
    /// Every die is independent of every other.
    Independent,
    /// Pairs of dice are dealt from decks; see [`Simulation::stratified`].
    Stratified,
}

impl Sampling {
    /// `independent` or `stratified`.
    pub fn name(self) -> &'static str {
        if self == Self::Stratified { "stratified" } else { "independent" }
    }
}

/// An experiment under way. It can be run further at any time, with the same result as if the
/// total had been asked for at once.
pub struct Simulation<E: Experiment> {
    experiment: E,
    seed: Seed,
    threads: Threads,
    dealer: Option<Box<Dealer>>,
    plain_up_to: u64,
    done: u64,
    /// The dice of the batch that `done` lies in.
    roller: Seeded,
    tally: E::Tally,
}

impl<E: Experiment> Simulation<E> {
    /// A simulation that has played no trials yet.
    pub fn new(experiment: E, seed: Seed, threads: Threads) -> Self {
        let (roller, tally) = (Seeded::new(seed), Default::default());
        let plain_up_to = experiment.plain_up_to();
        Self { experiment, seed, threads, dealer: None, plain_up_to, done: 0, roller, tally }
    }

    /// A simulation of a game played with a pair of dice, with less luck in its totals.
    ///
    /// There is a shuffled deck of the 36 rolls for each pair (first total, roll number), reshuffled
    /// when it is empty. No trial draws twice from one deck, and which card it gets depends only on
    /// other decks, so each trial is exactly fair. Across trials the rolls even out, so they are
    /// not independent, and they are played on one thread.
    pub fn stratified(experiment: E, seed: Seed) -> Self {
        let dealer = Some(Box::new(Dealer::new(seed)));
        Self { dealer, ..Self::new(experiment, seed, Threads::of::<1>()) }
    }

    /// Takes the bulk path however short the run is. The counts are the same.
    pub fn in_bulk(self) -> Self {
        Self { plain_up_to: 0, ..self }
    }

    /// Where the dice come from.
    pub fn sampling(&self) -> Sampling {
        if self.dealer.is_some() { Sampling::Stratified } else { Sampling::Independent }
    }

    /// Plays on until `total` trials are done, and returns the counts so far.
    ///
    /// `progress` is called from every thread with the number of trials just played.
    pub fn run_to(&mut self, total: Trials, progress: &(dyn Fn(u64) + Sync)) -> &E::Tally {
        let total = total.get();
        let route = if total <= self.plain_up_to { Route::Readable } else { Route::Bulk };
        let job = Job { experiment: &self.experiment, seed: self.seed, route, progress };
        while self.done < total {
            let (batch, into_batch) = (self.done / BATCH, self.done % BATCH);
            let whole_batches = batch..total / BATCH;
            if let Some(dealer) = &mut self.dealer {
                let trials = (total - self.done).min(REPORT_EVERY);
                dealer.deal_to(trials, &mut |dice| self.experiment.trial(dice, &mut self.tally));
                progress(trials);
                self.done += trials;
            } else if into_batch == 0 && !whole_batches.is_empty() {
                self.done = whole_batches.end * BATCH;
                job.play_batches(whole_batches, self.threads, &mut self.tally);
            } else {
                if into_batch == 0 {
                    self.roller = Seeded::for_batch(self.seed, batch);
                }
                let trials = (BATCH - into_batch).min(total - self.done);
                job.play(&mut self.roller, trials, &mut self.tally);
                self.done += trials;
            }
        }
        &self.tally
    }

    /// Ends the simulation, and gives up its counts.
    pub fn into_tally(self) -> E::Tally {
        self.tally
    }
}

/// Runs `work` on up to so many threads at once, this one among them. If the system refuses a
/// thread, the rest do its share.
fn on_threads(threads: u64, work: &(dyn Fn() + Sync)) {
    // Hundreds of threads on a few cores would only spend time and memory waiting on each other.
    let useful = if threads > 4 { threads.min(4 * Threads::all_cores().get()) } else { threads };
    thread::scope(|scope| {
        (1..useful).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, work)));
        work();
    });
}

#[derive(Clone, Copy)]
enum Route {
    Readable,
    Bulk,
}

/// What the threads of one run share.
struct Job<'a, E> {
    experiment: &'a E,
    seed: Seed,
    route: Route,
    progress: &'a (dyn Fn(u64) + Sync),
}

impl<E: Experiment> Job<'_, E> {
    /// Each thread takes the next batch that nobody has. It hands in each batch's counts at once,
    /// since with very wide dice a running tally for every thread would multiply the memory.
    fn play_batches(&self, batches: Range<u64>, threads: Threads, total: &mut E::Tally) {
        let (next, total) = (AtomicU64::new(batches.start), Mutex::new(total));
        let work = || {
            let claims = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for batch in claims.take_while(|batch| batches.contains(batch)) {
                let mut tally = E::Tally::default();
                self.play(&mut Seeded::for_batch(self.seed, batch), BATCH, &mut tally);
                **total.lock().unwrap_or_else(PoisonError::into_inner) += tally;
            }
        };
        on_threads(threads.get().min(batches.end - batches.start), &work);
    }

    /// Plays exactly `trials` trials. Single trials fill in wherever the bulk path cannot go.
    fn play(&self, roller: &mut Seeded, trials: u64, tally: &mut E::Tally) {
        let (mut done, mut reported) = (0, 0);
        while done < trials {
            let played = match self.route {
                Route::Readable => {
                    let count = (trials - done).min(REPORT_EVERY);
                    self.experiment.trials(roller, count, tally);
                    count
                }
                Route::Bulk => self.experiment.bulk(roller, trials - done, tally),
            };
            if played == 0 {
                self.experiment.trial(roller, tally);
            }
            done += played.max(1);
            if done - reported >= REPORT_EVERY || done == trials {
                (self.progress)(done - reported);
                reported = done;
            }
        }
    }
}
