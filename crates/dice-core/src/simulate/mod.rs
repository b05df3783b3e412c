//! Running an experiment many times: in batches, on all cores, with the same counts on any.

mod fixed;
mod tally;
mod trace;

use std::ops::{AddAssign, Range};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

pub use fixed::FixedDice;
pub use tally::Tally;
pub use trace::Trace;

use crate::{Roller, Seed, Seeded, Threads, Trials};

/// Trials in a batch. Each batch has its own generator, so this is part of what a seed means.
pub(crate) const BATCH: u64 = 1 << 18;

/// Runs up to this size, the largest that an assignment asks for, never take a bulk path.
const READABLE_UP_TO: u64 = 1_000_000;

/// Something to do with dice over and over, and what to count.
pub trait Experiment: Sync {
    /// The counts. Adding tallies must give the same result in any order.
    type Tally: Default + AddAssign + Send;

    /// Plays one trial and counts it.
    fn trial(&self, roller: &mut dyn Roller, tally: &mut Self::Tally);

    /// Plays this many trials one after another. It is what a short run executes.
    fn trials(&self, roller: &mut dyn Roller, count: u64, tally: &mut Self::Tally) {
        (0..count).for_each(|_| self.trial(roller, tally));
    }

    /// Plays up to `most` trials in some faster way, and returns how many it played, which may be
    /// none. It must use the same faces and make the same counts as [`trial`](Self::trial).
    fn bulk(&self, _roller: &mut Seeded, _most: u64, _tally: &mut Self::Tally) -> u64 {
        0
    }
}

/// An experiment under way. It can be run further at any time, with the same result as if the
/// total had been asked for at once.
pub struct Simulation<E: Experiment> {
    experiment: E,
    seed: Seed,
    threads: Threads,
    pool: Option<ThreadPool>,
    done: u64,
    /// The dice of the batch that `done` lies in.
    roller: Seeded,
    tally: E::Tally,
}

impl<E: Experiment> Simulation<E> {
    /// A simulation that has played no trials yet.
    pub fn new(experiment: E, seed: Seed, threads: Threads) -> Self {
        let roller = Seeded::new(seed);
        Self { experiment, seed, threads, pool: None, done: 0, roller, tally: Default::default() }
    }

    /// Plays on until `total` trials are done, and returns the counts so far.
    ///
    /// `progress` is called from every thread with the number of trials just played.
    pub fn run_to(&mut self, total: Trials, progress: &(dyn Fn(u64) + Sync)) -> &E::Tally {
        let total = total.get();
        let route = if total <= READABLE_UP_TO { Route::Readable } else { Route::Bulk };
        let job = Job { experiment: &self.experiment, seed: self.seed, route, progress };
        while self.done < total {
            let (batch, into_batch) = (self.done / BATCH, self.done % BATCH);
            let whole_batches = batch..total / BATCH;
            if into_batch == 0 && !whole_batches.is_empty() {
                self.done = whole_batches.end * BATCH;
                if self.pool.is_none() && self.threads.get() > 1 && whole_batches.end > batch + 1 {
                    self.pool = thread_pool(self.threads);
                }
                job.play_batches(whole_batches, self.pool.as_ref(), &mut self.tally);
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

/// `None` if the system refuses the threads; the caller then gets the same counts alone.
fn thread_pool(threads: Threads) -> Option<ThreadPool> {
    // Hundreds of threads on a few cores would only spend time and memory waiting on each other.
    let useful = threads.get().min(4 * Threads::all_cores().get());
    ThreadPoolBuilder::new().num_threads(useful as usize).build().ok()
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
    fn play_batches(&self, batches: Range<u64>, pool: Option<&ThreadPool>, total: &mut E::Tally) {
        let (next, total) = (AtomicU64::new(batches.start), Mutex::new(total));
        let work = || {
            let claims = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for batch in claims.take_while(|batch| batches.contains(batch)) {
                let mut tally = E::Tally::default();
                self.play(&mut Seeded::for_batch(self.seed, batch), BATCH, &mut tally);
                **total.lock().unwrap_or_else(PoisonError::into_inner) += tally;
            }
        };
        match pool {
            Some(pool) => drop(pool.broadcast(|_| work())),
            None => work(),
        }
    }

    /// Plays exactly `trials` trials. Single trials fill in wherever the bulk path cannot go.
    fn play(&self, roller: &mut Seeded, trials: u64, tally: &mut E::Tally) {
        const REPORT_EVERY: u64 = 1024;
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
