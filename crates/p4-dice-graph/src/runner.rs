//! Our addition: the user may ask for a trillion rolls, so the library runs the counting loop.

use dice_core::simulate::{FixedDice, Simulation, Tally};
use dice_core::term::Console;
use dice_core::{Roller, Threads, Trials};

/// Calls `count_sums` with random faces from the run's seed, and shows the progress of a slow run.
///
/// Past a million rolls, it calls `count_sums` once for each way that the dice can land, and then
/// looks up each roll's sum. That gives the same counts sooner.
pub fn run(
    count_sums: fn(u64, &mut dyn Roller) -> Tally,
    rolls: Trials,
    console: &Console,
) -> Simulation<FixedDice<2>> {
    let two_dice = FixedDice::from_loop(count_sums);
    let mut simulation = Simulation::new(two_dice, console.seed(), Threads::all_cores());
    console.with_progress(rolls.get(), |progress| {
        simulation.run_to(rolls, progress);
    });
    simulation
}
