//! The same experiment run many times over, as a class would run it: the `--runs` flag.

mod dot_plot;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use serde::Serialize;

use crate::stats::{Binomial, Estimate};
use crate::term::{Console, Failure, Page, Plot, Style, Table, parsed};
use crate::text::{commas, counted};
use crate::{Count, Roller, Seed, Seeded, Sides, Threads, Trials, parallel};

type RunCount = Count<100_000>;

/// Plays one whole run from a seed, on this many threads, and reports its progress.
type PlayRun<'a> = &'a (dyn Fn(Seed, Threads, &(dyn Fn(u64) + Sync)) -> Estimate + Sync);

/// A run of this many trials has enough batches to keep every core busy by itself.
const LONG_RUN: u64 = 10_000_000;

/// The flag that repeats an experiment, `--runs N`.
#[derive(clap::Args, Debug)]
pub struct RunsFlag {
    /// Repeat the whole experiment, and plot the results
    #[arg(long, value_name = "N", value_parser = parsed::<RunCount>(), allow_hyphen_values = true)]
    runs: Option<RunCount>,
}

/// The results of one or more runs. It serializes as a list of `{seed, estimate}`.
#[derive(Debug, Serialize)]
pub struct Repeats(Vec<Run>);

#[derive(Debug, Serialize)]
struct Run {
    seed: Seed,
    estimate: Estimate,
}

impl RunsFlag {
    /// Whether `--runs` was given.
    pub fn is_given(&self) -> bool {
        self.runs.is_some()
    }

    /// Plays the runs that were asked for, each of `trials`. The first has the console's own seed.
    ///
    /// # Errors
    ///
    /// If the runs have more than 10^12 trials in all.
    pub fn play(
        &self,
        console: &Console,
        trials: Trials,
        threads: Threads,
        play: PlayRun,
    ) -> Result<Option<Repeats>, Failure> {
        let Some(run_count) = self.runs else { return Ok(None) };
        let max_runs = Trials::MAX.get() / trials.get();
        if run_count.get() > max_runs {
            return Err(Failure::usage(format!(
                "{run_count} runs of {trials} are past the limit of 10^12 in all; give --runs from \
                 1 to {}, or make each run shorter",
                commas(max_runs)
            )));
        }

        let one_thread = Threads::of::<1>();
        let (runs_at_once, threads_per_run) =
            if trials.get() >= LONG_RUN { (one_thread, threads) } else { (threads, one_thread) };
        let seeds = distinct_seeds(console.seed(), run_count);
        let runs = console.with_progress(run_count.get() * trials.get(), |progress| {
            let play_one =
                |&seed: &Seed| Run { seed, estimate: play(seed, threads_per_run, progress) };
            parallel::map(&seeds, runs_at_once, play_one)
        });
        Ok(Some(Repeats(runs)))
    }
}

/// `first`, and then random seeds that are short enough to copy. Counting up from `first` would give
/// seeds 1 and 2 nearly the same runs. They are drawn from a batch that no simulation reaches.
fn distinct_seeds(first: Seed, count: RunCount) -> Vec<Seed> {
    const NINE_DIGITS: Sides = Sides::new(999_999_999).expect("it has sides");
    let mut roller = Seeded::for_batch(first, u64::MAX);
    let mut seeds = vec![first];
    let mut taken = BTreeSet::from([first.0]);
    while (seeds.len() as u64) < count.get() {
        let seed = u64::from(roller.roll(NINE_DIGITS));
        if taken.insert(seed) {
            seeds.push(Seed(seed));
        }
    }
    seeds
}

impl Repeats {
    /// Each run's seed and result. Without `--runs`, there is only the one that is given.
    pub fn or_only(
        repeats: Option<&Self>,
        seed: Seed,
        only: Estimate,
    ) -> impl Iterator<Item = (Seed, Estimate)> {
        let runs = match repeats {
            Some(Self(runs)) => runs.iter().map(|run| (run.seed, run.estimate)).collect(),
            None => vec![(seed, only)],
        };
        runs.into_iter()
    }

    /// How many trials each run had.
    pub fn trials(&self) -> u64 {
        self.0[0].estimate.trials()
    }

    fn counts(&self) -> Vec<u64> {
        self.0.iter().map(|run| run.estimate.count()).collect()
    }

    /// Says how many runs were in the 95% range, beside the expected number.
    ///
    /// # Panics
    ///
    /// If `chance`, the exact probability of a success, is not from 0 to 1.
    pub fn in_likely_range(&self, page: &mut Page, chance: f64) {
        let range = Binomial::new(self.trials(), chance).likely_range();
        let name =
            format!("the 95% range of {} to {}", commas(*range.start()), commas(*range.end()));
        self.in_range(page, chance, &name, range);
    }

    /// Says how many runs had one of these counts, beside the expected number.
    ///
    /// # Panics
    ///
    /// If `chance`, the exact probability of a success, is not from 0 to 1.
    pub fn in_range(&self, page: &mut Page, chance: f64, name: &str, counts: RangeInclusive<u64>) {
        let runs = self.0.len() as u64;
        let inside = self.counts().iter().filter(|count| counts.contains(count)).count() as u64;
        let chance_inside = 1.0 - Binomial::new(self.trials(), chance).chance_outside(&counts);
        let tenths = (10.0 * runs as f64 * chance_inside).round() as u64;
        let expected = format!("{}.{}", commas(tenths / 10), tenths % 10);
        page.write(
            Style::Simulated.on(format!("{} of {}", commas(inside), counted(runs, "run")))
                + if inside == 1 { " was in " } else { " were in " }
                + Style::Likely.on(name)
                + " (expected: "
                + Style::Exact.on(expected)
                + ").",
        );
    }

    /// Adds a table of every run and its seed. `counted` heads the column of counts.
    pub fn list(&self, page: &mut Page, counted: &str) {
        let mut table = Table::new(["run", "seed", counted]);
        for (number, run) in (1u32..).zip(&self.0) {
            table.row([commas(number), run.seed.to_string(), commas(run.estimate.count())]);
        }
        page.gap();
        page.table(&table);
    }

    /// A dot for each run, over the exact distribution of a run's count.
    ///
    /// # Panics
    ///
    /// If `chance`, the exact probability of a success, is not from 0 to 1.
    pub fn plot(&self, title: &str, x_name: &str, chance: f64) -> Plot {
        dot_plot::plot(title, x_name, &self.counts(), self.trials(), chance)
    }
}
