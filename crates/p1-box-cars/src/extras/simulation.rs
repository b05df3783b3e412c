//! Runs of any length: `count_box_cars` as a simulation that uses all cores and can be continued.

use dice_core::exact::Event;
use dice_core::screens::runs::{RunPlan, Runs};
use dice_core::simulate::{FixedDice, Simulation, Tally, Trace};
use dice_core::stats::Estimate;
use dice_core::term::{Console, Failure, Pace, Page};
use dice_core::{Seed, Trials};

use super::{Flags, convergence};
use crate::box_cars::{Results, count_box_cars};
use crate::report;

/// A trial is one roll, and its result is the number of box cars in it: 1 or 0.
fn experiment() -> FixedDice<2> {
    FixedDice::new(|roller| count_box_cars(1, roller).box_cars as u32)
}

fn box_cars_in(tally: &Tally) -> Estimate {
    tally.estimate(&Event::exactly(1))
}

pub struct BoxCarsSimulation(Simulation<FixedDice<2>>);

impl BoxCarsSimulation {
    pub fn new(flags: &Flags, seed: Seed) -> Self {
        Self(Simulation::new(experiment(), seed, flags.experiment.threads()))
    }

    /// Rolls on until there are `total` rolls in all, and adds the new counts to `history`.
    pub fn roll_to(
        &mut self,
        console: &mut Console,
        mut history: Trace,
        total: Trials,
        pace: Pace,
    ) -> Result<Results, Failure> {
        console.run_traced(
            &mut history,
            total,
            pace,
            &mut |rolls, progress| box_cars_in(self.0.run_to(rolls, progress)),
            &|page, history| draw_live_frame(page, &results_of(history.clone())),
        )?;
        Ok(results_of(history))
    }
}

fn results_of(history: Trace) -> Results {
    let latest = history.latest();
    Results { rolls: latest.trials(), box_cars: latest.count(), history }
}

fn draw_live_frame(page: &mut Page, results: &Results) {
    report::write_answer(page, results);
    page.below_or_above(|page| page.plot(&convergence::graph(results)));
}

/// Plays the runs of `--runs` that follow the first.
pub fn repeat(flags: &Flags, console: &Console, plan: RunPlan, first: &Results) -> Runs {
    let experiment = experiment();
    let play_run = |seed, threads, progress: &(dyn Fn(u64) + Sync)| {
        let mut simulation = Simulation::new(&experiment, seed, threads).in_bulk();
        box_cars_in(simulation.run_to(flags.rolls, progress))
    };
    plan.play(console, flags.experiment.threads(), first.history.latest(), &play_run)
}
