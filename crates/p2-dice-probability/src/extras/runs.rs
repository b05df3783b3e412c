//! Simulates runs of any size with any dice, on all cores.

use std::collections::BTreeMap;

use dice_core::exact::Event;
use dice_core::screens::sums::{ChosenDice, Sums, SumsSimulation};
use dice_core::simulate::{FixedDice, Tally};
use dice_core::term::{Console, Failure};
use dice_core::{Seed, Threads, Trials};

use crate::five_dice::{Run, count_events, count_sums};

/// A tally with more different results than this is not copied, to save memory.
const MAX_SAVED_RESULTS: usize = 1_000_000;

/// One simulation, looked at after each number of rolls. So a longer run continues a shorter one.
pub struct Runs<'a> {
    /// The number of rolls in each run, in the order that they were asked for.
    sizes: &'a [Trials],
    simulation: SumsSimulation<'a>,
    exact_odds: Sums<'a>,
    /// The tally at each size, for counting further events.
    saved: BTreeMap<Trials, Tally>,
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
        Ok(Self { sizes, simulation, exact_odds: Sums::exact(dice, seed), saved: BTreeMap::new() })
    }

    /// Rolls every run, and counts the events in each.
    pub fn roll(&mut self, console: &Console, events: &[Event]) -> Result<Vec<Run>, Failure> {
        let mut rising = self.sizes.to_vec();
        rising.sort_unstable();
        let mut runs = BTreeMap::new();
        for size in rising {
            self.simulation.roll_to(console, size)?;
            let tally = self.simulation.sums().tally();
            runs.insert(size, count_events(tally, events));
            if tally.iter().len() <= MAX_SAVED_RESULTS / self.sizes.len() {
                self.saved.insert(size, tally.clone());
            }
        }
        Ok(self.sizes.iter().map(|size| runs[size].clone()).collect())
    }

    /// Counts other events in the same rolls. `None` if the tallies were too large to save.
    pub fn recount(&self, events: &[Event]) -> Option<Vec<Run>> {
        self.sizes.iter().map(|size| Some(count_events(self.saved.get(size)?, events))).collect()
    }

    /// The dice, with the results of the longest run if there is one.
    pub fn longest(&self) -> Sums<'_> {
        if self.sizes.is_empty() { self.exact_odds } else { self.simulation.sums() }
    }
}
