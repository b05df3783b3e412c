//! A run of `count_box_cars` that is looked at along the way, for its graph, and can be carried on.

use dice_core::exact::Event;
use dice_core::simulate::{FixedDice, Simulation, Tally, Trace};
use dice_core::term::{Console, Failure, Pace};
use dice_core::{Threads, Trials};

use crate::box_cars::count_box_cars;
use crate::report;

/// The assignment's loop as an experiment, in which a roll counts 1 if it is box cars and 0 if not.
pub fn experiment() -> FixedDice<2> {
    FixedDice::from_loop(|rolls, roller| {
        let (box_cars, mut tally) = (count_box_cars(rolls, roller), Tally::default());
        tally.record(1, box_cars);
        tally.record(0, rolls - box_cars);
        tally
    })
}

pub struct Run {
    simulation: Simulation<FixedDice<2>>,
    /// The running frequency; its latest point is the result.
    pub trace: Trace,
}

impl Run {
    pub fn new(console: &Console, threads: Threads) -> Self {
        let simulation = Simulation::new(experiment(), console.seed(), threads);
        Self { simulation, trace: Trace::default() }
    }

    /// Rolls on to `total` rolls.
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
            &mut |stop, progress| {
                self.simulation.run_to(stop, progress).estimate(&Event::exactly(1))
            },
            &|page, trace| {
                report::count(page, trace.latest());
                page.keep_in_view(|page| page.plot(&report::graph(trace)));
            },
        )
    }
}
