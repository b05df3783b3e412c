//! Runs of any length: `count_box_cars` as a simulation that uses all cores and can be continued.

use dice_core::exact::Event;
use dice_core::screens::runs::{Repeats, RunsFlag};
use dice_core::simulate::{FixedDice, Simulation, Tally, Trace};
use dice_core::stats::Estimate;
use dice_core::term::{Console, Failure, Pace, Page};
use dice_core::{Roller, Seed, Threads, Trials};

use crate::box_cars::count_box_cars;
use crate::report;

/// The two results of a roll, as a `Tally` counts them.
const BOX_CARS: i64 = 1;
const OTHER: i64 = 0;

fn tally_box_cars(rolls: u64, roller: &mut dyn Roller) -> Tally {
    let box_cars = count_box_cars(rolls, roller);
    let mut tally = Tally::default();
    tally.record(BOX_CARS, box_cars);
    tally.record(OTHER, rolls - box_cars);
    tally
}

fn box_cars_in(tally: &Tally) -> Estimate {
    tally.estimate(&Event::exactly(BOX_CARS))
}

/// A simulation, and the count at points along the way.
pub struct Run {
    simulation: Simulation<FixedDice<2>>,
    trace: Trace,
}

impl Run {
    pub fn new(seed: Seed, threads: Threads) -> Self {
        let simulation = Simulation::new(FixedDice::from_loop(tally_box_cars), seed, threads);
        Self { simulation, trace: Trace::default() }
    }

    /// The latest point of the trace is the result so far.
    pub fn trace(&self) -> &Trace {
        &self.trace
    }

    /// Rolls on until there are `total` rolls in all.
    pub fn roll_to(
        &mut self,
        console: &mut Console,
        total: Trials,
        pace: Pace,
    ) -> Result<(), Failure> {
        console.run_traced(
            &mut self.trace,
            total,
            pace,
            &mut |rolls, progress| box_cars_in(self.simulation.run_to(rolls, progress)),
            &draw_live_frame,
        )
    }
}

fn draw_live_frame(page: &mut Page, trace: &Trace) {
    report::write_result(page, trace.latest().count(), trace.latest().trials());
    page.below_or_above(|page| page.plot(&report::graph(trace)));
}

/// Plays the runs of `--runs`, if it was given.
pub fn repeat(
    console: &Console,
    runs: &RunsFlag,
    rolls: Trials,
    threads: Threads,
) -> Result<Option<Repeats>, Failure> {
    let experiment = FixedDice::<2>::from_loop(tally_box_cars);
    runs.play(console, rolls, threads, &|seed, threads, progress| {
        let mut simulation = Simulation::new(&experiment, seed, threads).in_bulk();
        box_cars_in(simulation.run_to(rolls, progress))
    })
}
