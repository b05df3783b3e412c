//! Simulates runs of any size with any dice, on all cores.

use dice_core::exact::Event;
use dice_core::screens::sums::{ChosenDice, Sums, SumsSimulation};
use dice_core::simulate::{FixedDice, Tally};
use dice_core::stats::Estimate;
use dice_core::term::{Console, Failure};
use dice_core::{Seed, Threads, Trials};

use crate::five_dice::count_sums;

/// A tally with more different results than this is not copied, to save memory.
const MAX_SAVED_RESULTS: usize = 1_000_000;

/// One simulation, looked at after each number of rolls. So a longer run continues a shorter one.
pub struct Runs<'a> {
    /// The number of rolls in each run, in the order that they were asked for.
    sizes: &'a [Trials],
    simulation: SumsSimulation<'a>,
    exact_odds: Sums<'a>,
    tallies: Option<Vec<Tally>>,
}

impl<'a> Runs<'a> {
    /// Checks the runs against the limits, and rolls nothing yet.
    pub fn new(
        dice: &'a ChosenDice,
        sizes: &'a [Trials],
        seed: Seed,
        threads: Threads,
    ) -> Result<Self, Failure> {
        // Without `--dice`, the simulation runs the assignment's own loop.
        let five_dice = FixedDice::<5>::from_loop(count_sums);
        let simulation = SumsSimulation::new(dice, five_dice, seed, threads);
        if let Some(&longest) = sizes.iter().max() {
            simulation.check_limits(longest)?;
        }
        Ok(Self { sizes, simulation, exact_odds: Sums::exact(dice, seed), tallies: None })
    }

    /// Rolls every run. For each event, it gives the event's count in each run.
    pub fn roll(
        &mut self,
        console: &Console,
        events: &[Event],
    ) -> Result<Vec<Vec<Estimate>>, Failure> {
        let mut rising: Vec<(usize, Trials)> = self.sizes.iter().copied().enumerate().collect();
        rising.sort_by_key(|&(_, size)| size);

        let mut estimates = vec![vec![Estimate::default(); rising.len()]; events.len()];
        let mut tallies = vec![None; rising.len()];
        for (run, size) in rising {
            self.simulation.roll_to(console, size)?;
            let tally = self.simulation.sums().tally();
            for (event, row) in events.iter().zip(&mut estimates) {
                row[run] = tally.estimate(event);
            }
            if tally.iter().len() <= MAX_SAVED_RESULTS / self.sizes.len() {
                tallies[run] = Some(tally.clone());
            }
        }
        self.tallies = tallies.into_iter().collect();
        Ok(estimates)
    }

    /// The tally of each run, for counting further events. `None` if they were too large to save.
    pub fn tallies(&self) -> Option<&[Tally]> {
        self.tallies.as_deref()
    }

    /// The dice, with the results of the longest run if there is one.
    pub fn longest(&self) -> Sums<'_> {
        if self.sizes.is_empty() { self.exact_odds } else { self.simulation.sums() }
    }
}
