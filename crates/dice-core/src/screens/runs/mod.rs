//! The same experiment run many times over, as a class would run it: the `--runs` flag.

mod dot_plot;

use std::collections::HashSet;
use std::ops::RangeInclusive;

use serde::{Serialize, Serializer};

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

/// Runs that were asked for and are within the limit, but are not played yet.
#[derive(Clone, Copy, Debug)]
pub struct RunPlan {
    runs: RunCount,
    trials: Trials,
    /// What a run counts, as a plural: "wins".
    successes: &'static str,
    /// The exact probability of a success.
    chance: f64,
}

/// The results of one or more runs. It serializes as a list of `{seed, estimate}`.
#[derive(Debug)]
pub struct Runs {
    plan: RunPlan,
    runs: Vec<Run>,
}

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

    /// The runs that were asked for, if any. Each has `trials` trials and counts `successes`, a
    /// plural such as "wins". `chance` is the exact probability of one, and must be from 0 to 1.
    ///
    /// # Errors
    ///
    /// If the runs have more than 10^12 trials in all.
    pub fn plan(
        &self,
        trials: Trials,
        successes: &'static str,
        chance: f64,
    ) -> Result<Option<RunPlan>, Failure> {
        let Some(runs) = self.runs else { return Ok(None) };
        let max_runs = Trials::MAX.get() / trials.get();
        if runs.get() > max_runs {
            return Err(Failure::usage(format!(
                "{runs} runs of {trials} are past the limit of 10^12 in all; give --runs from 1 to \
                 {}, or make each run shorter",
                commas(max_runs)
            )));
        }
        Ok(Some(RunPlan { runs, trials, successes, chance }))
    }
}

impl RunPlan {
    /// Plays the runs. `first` is the result of the console's own seed, which is the first run's.
    /// That run is played again only if it was stopped early.
    pub fn play(self, console: &Console, threads: Threads, first: Estimate, play: PlayRun) -> Runs {
        let trials = self.trials.get();
        let mut runs = Vec::new();
        if first.trials() == trials {
            runs.push(Run { seed: console.seed(), estimate: first });
        }
        let seeds = &distinct_seeds(console.seed(), self.runs)[runs.len()..];

        let one_thread = Threads::of::<1>();
        let (runs_at_once, threads_per_run) =
            if trials >= LONG_RUN { (one_thread, threads) } else { (threads, one_thread) };
        runs.extend(console.with_progress(seeds.len() as u64 * trials, |progress| {
            let play_one =
                |&seed: &Seed| Run { seed, estimate: play(seed, threads_per_run, progress) };
            parallel::map(seeds, runs_at_once, play_one)
        }));
        Runs { plan: self, runs }
    }
}

/// `first`, and then random seeds that are short enough to copy. Counting up from `first` would give
/// seeds 1 and 2 nearly the same runs. They are drawn from a batch that no simulation reaches.
fn distinct_seeds(first: Seed, count: RunCount) -> Vec<Seed> {
    const NINE_DIGITS: Sides = Sides::new(999_999_999).expect("it has sides");
    let mut roller = Seeded::for_batch(first, u64::MAX);
    let mut seeds = vec![first];
    let mut taken = HashSet::from([first.0]);
    while (seeds.len() as u64) < count.get() {
        let seed = u64::from(roller.roll(NINE_DIGITS));
        if taken.insert(seed) {
            seeds.push(Seed(seed));
        }
    }
    seeds
}

impl Runs {
    /// Each run's seed and result. Without `--runs`, there is only the one that is given.
    pub fn or_only(
        runs: Option<&Self>,
        seed: Seed,
        only: Estimate,
    ) -> impl Iterator<Item = (Seed, Estimate)> {
        let results = match runs {
            Some(all) => all.runs.iter().map(|run| (run.seed, run.estimate)).collect(),
            None => vec![(seed, only)],
        };
        results.into_iter()
    }

    /// How many trials each run had.
    pub fn trials(&self) -> u64 {
        self.plan.trials.get()
    }

    fn counts(&self) -> Vec<u64> {
        self.runs.iter().map(|run| run.estimate.count()).collect()
    }

    /// The exact distribution of one run's count.
    fn exact(&self) -> Binomial {
        Binomial::new(self.trials(), self.plan.chance)
    }

    /// Says how many runs were in the 95% range, beside the expected number.
    pub fn write_in_likely_range(&self, page: &mut Page) {
        let range = self.exact().likely_range();
        let (low, high) = (commas(*range.start()), commas(*range.end()));
        let name = format!("the 95% range of {low} to {high} {}", self.plan.successes);
        self.write_in_range(page, &name, range);
    }

    /// Says how many runs had one of these counts, beside the expected number.
    pub fn write_in_range(&self, page: &mut Page, name: &str, counts: RangeInclusive<u64>) {
        let runs = self.plan.runs.get();
        let inside = self.counts().iter().filter(|count| counts.contains(count)).count() as u64;
        let expected = runs as f64 * (1.0 - self.exact().chance_outside(&counts));
        let expected = if expected < 100.0 {
            format!("{expected:.1}")
        } else {
            commas(expected.round() as u64)
        };
        page.write(
            Style::Simulated.on(format!("{} of {}", commas(inside), counted(runs, "run")))
                + if inside == 1 { " was in " } else { " were in " }
                + Style::Likely.on(name)
                + " (expected: "
                + Style::Exact.on(expected)
                + ").",
        );
    }

    /// Adds a table of every run and its seed.
    pub fn write_list(&self, page: &mut Page) {
        let mut table = Table::new(["run", "seed", self.plan.successes]);
        for (number, run) in (1u32..).zip(&self.runs) {
            table.row([commas(number), run.seed.to_string(), commas(run.estimate.count())]);
        }
        page.gap();
        page.table(&table);
    }

    /// A dot for each run, over the exact distribution of a run's count.
    pub fn plot(&self, title: &str) -> Plot {
        dot_plot::plot(title, self.plan.successes, &self.counts(), self.trials(), self.plan.chance)
    }
}

impl Serialize for Runs {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.runs.serialize(serializer)
    }
}
