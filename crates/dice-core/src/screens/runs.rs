//! The same experiment many times over, as a class would get it: `--runs`.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use serde::Serialize;

use crate::stats::{Binomial, Estimate};
use crate::term::plot::round_steps;
use crate::term::{Console, Failure, Page, Plot, Style, Table, Text, Unit, parsed};
use crate::text::{commas, count_range, counted};
use crate::{Count, Roller, Seed, Seeded, Sides, Threads, Trials};

type Runs = Count<100_000>;

/// Plays a whole run from a seed on so many threads, reporting progress.
type Play<'a> = &'a (dyn Fn(Seed, Threads, &(dyn Fn(u64) + Sync)) -> Estimate + Sync);

/// `--runs`.
#[derive(clap::Args, Debug)]
pub struct RunsFlag {
    /// Repeat the whole experiment, and plot the results
    #[arg(long, value_name = "N", value_parser = parsed::<Runs>(), allow_hyphen_values = true)]
    runs: Option<Runs>,
}

/// The results of many runs. It serializes as a list of `{seed, estimate}`.
#[derive(Debug, Serialize)]
pub struct Repeats(Vec<Repeat>);

#[derive(Debug, Serialize)]
struct Repeat {
    seed: Seed,
    estimate: Estimate,
}

impl RunsFlag {
    /// Whether `--runs` was given.
    pub fn is_given(&self) -> bool {
        self.runs.is_some()
    }

    /// Plays the runs that were asked for, each of `trials`. The first has the console's own seed.
    pub fn play(
        &self,
        console: &Console,
        trials: Trials,
        threads: Threads,
        play: Play,
    ) -> Result<Option<Repeats>, Failure> {
        let Some(runs) = self.runs else { return Ok(None) };
        let in_all = Trials::new(runs.get() * trials.get()).map_err(|_| {
            let most = commas(Trials::MAX.get() / trials.get());
            Failure::usage(format!(
                "{runs} runs of {trials} are past the limit of 10^12 in all; give --runs from 1 to \
                 {most}, or make each run shorter"
            ))
        })?;
        let seeds = seeds(console.seed(), runs);
        let results = vec![OnceLock::new(); seeds.len()];
        // Long runs keep every core busy by themselves; short ones go side by side.
        let (at_once, each) = match trials.get() {
            10_000_000.. => (1, threads),
            _ => (threads.min(Threads::all_cores()).get(), Threads::of::<1>()),
        };
        let next = AtomicUsize::new(0);
        console.with_progress(in_all.get(), |progress| {
            let work = || {
                let claims = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                for run in claims.take_while(|&run| run < seeds.len()) {
                    results[run].get_or_init(|| play(seeds[run], each, progress));
                }
            };
            thread::scope(|scope| {
                (1..at_once).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, work)));
                work();
            });
        });
        let estimates = results.into_iter().filter_map(OnceLock::into_inner);
        let repeats =
            seeds.into_iter().zip(estimates).map(|(seed, estimate)| Repeat { seed, estimate });
        Ok(Some(Repeats(repeats.collect())))
    }
}

/// Different seeds, short enough to copy. Counting up from the first would give the classes of
/// neighbouring seeds the same runs, so they are rolled, on dice that no simulation reaches.
fn seeds(first: Seed, runs: Runs) -> Vec<Seed> {
    const NINE_DIGITS: Sides = Sides::new(999_999_999).expect("it has sides");
    let (mut roller, mut taken) = (Seeded::for_batch(first, u64::MAX), BTreeSet::new());
    let rolled = std::iter::repeat_with(|| roller.roll(NINE_DIGITS).into());
    let distinct = [first.0].into_iter().chain(rolled).filter(|&seed| taken.insert(seed));
    distinct.take(runs.get() as usize).map(Seed).collect()
}

impl Repeats {
    /// Each run's result with the seed that replays it alone; without `--runs`, the only one.
    pub fn or_only(
        repeats: Option<&Self>,
        seed: Seed,
        only: Estimate,
    ) -> impl Iterator<Item = (Seed, Estimate)> {
        repeats.map_or_else(|| vec![(seed, only)], |repeats| repeats.iter().collect()).into_iter()
    }

    /// How many trials each run had.
    pub fn trials(&self) -> u64 {
        self.0[0].estimate.trials()
    }

    fn iter(&self) -> impl Iterator<Item = (Seed, Estimate)> {
        self.0.iter().map(|repeat| (repeat.seed, repeat.estimate))
    }

    fn counts(&self) -> impl Iterator<Item = u64> {
        self.iter().map(|(_, estimate)| estimate.count())
    }

    fn exact(&self, chance: f64) -> Binomial {
        Binomial::new(self.trials(), chance)
    }

    /// Says how many runs fell in the 95% range, beside how many should.
    pub fn in_likely_range(&self, page: &mut Page, chance: f64) {
        let likely = self.exact(chance).likely_range();
        self.in_range(
            page,
            chance,
            &format!("the 95% range, {}", count_range(likely.clone())),
            likely,
        );
    }

    /// Says how many runs had one of these counts, beside how many should.
    pub fn in_range(&self, page: &mut Page, chance: f64, name: &str, counts: RangeInclusive<u64>) {
        let runs = self.0.len() as u64;
        let inside = self.counts().filter(|count| counts.contains(count)).count() as u64;
        let expected = runs as f64 * (1.0 - self.exact(chance).chance_outside(&counts));
        let tenths = (10.0 * expected).round() as u64;
        page.write(
            Style::Simulated.on(format!("{} of {}", commas(inside), counted(runs, "run")))
                + " fell in "
                + Style::Likely.on(name)
                + Text::from("; ")
                + Style::Exact.on(format!("{}.{}", commas(tenths / 10), tenths % 10))
                + " should.",
        );
    }

    /// Adds a table of every run and its seed.
    pub fn list(&self, page: &mut Page, counted: &str) {
        let mut table = Table::new(["run", "seed", counted]);
        for (number, (seed, estimate)) in (1u32..).zip(self.iter()) {
            table.row([commas(number), seed.to_string(), commas(estimate.count())]);
        }
        page.gap();
        page.table(&table);
    }

    /// A dot for each run, over the exact distribution of a run's count.
    pub fn plot(&self, title: &str, x_name: &str, chance: f64) -> Plot {
        let (exact, runs) = (self.exact(chance), self.0.len() as f64);
        let trials = self.trials();
        let reach =
            |side: f64| ((exact.mean() + side * exact.deviation()).round() as u64).min(trials);
        let low = self.counts().fold(reach(-3.2), u64::min);
        let high = self.counts().fold(reach(3.2), u64::max);
        // Few runs get few columns, so that they stack up into a shape.
        let columns = (4.0 * runs.sqrt()).clamp(20.0, 36.0) as u64;
        let mut widths = round_steps().map(|width| width as u64);
        let width = widths.find(|width| (high - low) / width < columns).unwrap_or(1);
        let nearest = |count: u64| (count + width / 2) / width * width;
        let likely = exact.likely_range();
        let (mut curve, mut band, mut inside, mut outside) = (vec![], vec![], vec![], vec![]);
        for middle in (nearest(low)..=nearest(high)).step_by(width as usize) {
            let counts = middle.saturating_sub(width / 2)..=middle + (width - 1) / 2;
            let (x, expected) = (middle as i64, runs * (1.0 - exact.chance_outside(&counts)));
            let here = || self.counts().filter(|count| counts.contains(count));
            let ordinary = here().filter(|count| likely.contains(count)).count() as f64;
            curve.push((x, expected));
            inside.push((x, 0.0..=ordinary));
            outside.push((x, ordinary..=here().count() as f64));
        }
        // The band ends where the range does, which is seldom at the middle of a column.
        for end in [*likely.start() as i64, *likely.end() as i64] {
            let after = curve.partition_point(|&(x, _)| x < end).min(curve.len() - 1);
            let ((x, y), (next_x, next_y)) = (curve[after.saturating_sub(1)], curve[after]);
            band.push((
                end,
                0.0..=y + (next_y - y) * (end - x) as f64 / (next_x - x).max(1) as f64,
            ));
        }
        let between = curve.iter().filter(|&&(x, _)| band[0].0 < x && x < band[1].0);
        let between: Vec<_> = between.map(|&(x, y)| (x, 0.0..=y)).collect();
        band.splice(1..1, between);
        let has_strays = self.counts().any(|count| !likely.contains(&count));
        let grouped =
            if width > 1 { format!(", to the nearest {}", commas(width)) } else { "".into() };
        Plot::new(format!("{title}{grouped}"), x_name, Unit::Points)
            .measuring("runs")
            .band("95% range", &band)
            .line("exact", curve)
            .styled(Style::Exact)
            .stacks("a run", '●', &inside)
            .styled(Style::Simulated)
            .stacks(if has_strays { "outside the range" } else { "" }, 'x', &outside)
            .styled(Style::Simulated)
    }
}
