//! What the handout does not ask for: the flags, the menu, a live graph and many runs.

mod convergence;
mod findings;
mod flags;
mod simulation;

use dice_core::Trials;
use dice_core::simulate::Trace;
use dice_core::stats::{Confidence, Tolerance};
use dice_core::term::{Console, Failure, Pace};
use findings::Findings;
pub use flags::Flags;
use flags::TOLERANCE;
use simulation::BoxCarsSimulation;

use crate::box_cars::{ROLLS, Results, theoretical_probability};

/// The rows of the window that the assignment's answer takes.
const ANSWER_ROWS: usize = 3;

#[derive(Clone, Copy)]
enum Choice {
    RollMore,
    Watch,
}

const MENU: [(&str, Choice); 2] =
    [("Roll more", Choice::RollMore), ("Watch these rolls converge, live", Choice::Watch)];

/// Runs the experiment as the flags say.
pub fn run(flags: &Flags, console: &mut Console) -> Result<(), Failure> {
    let plan = flags.runs.plan(flags.rolls, "box cars", theoretical_probability().value())?;
    if plan.is_some() && console.prints_text() {
        let convergence_flags = [
            ("--tolerance", flags.tolerance != TOLERANCE),
            ("--confidence", flags.confidence != Confidence::USUAL),
        ];
        console.note_unused(&convergence_flags, "on the text of --runs");
    }

    let seed = console.seed();
    let mut simulation = BoxCarsSimulation::new(flags, seed);
    let results = simulation.roll_to(console, Trace::default(), flags.rolls, flags.live.pace())?;
    let runs = plan.map(|plan| simulation::repeat(flags, console, plan, &results));
    let findings = Findings { flags, seed, results: &results, runs };
    if findings.runs.is_some() {
        return console.report(&findings);
    }
    let choice = console.present(&findings, &MENU)?;
    follow_menu(flags, console, simulation, results, choice)
}

/// Adds the convergence under the assignment's answer, and on a terminal offers the menu.
pub fn follow_up(flags: &Flags, console: &mut Console, results: Results) -> Result<(), Failure> {
    let seed = console.seed();
    let table = convergence::table(&Tolerance::USUAL, Confidence::USUAL);
    let spare_rows = ANSWER_ROWS + console.menu_rows(MENU.len());
    console.show_leaving(spare_rows, |page| convergence::write(page, &results, &table, seed))?;

    let choice = console.menu(&MENU)?;
    // With the same seed, its first rolls will be those of the assignment.
    let simulation = BoxCarsSimulation::new(flags, seed);
    follow_menu(flags, console, simulation, results, choice)
}

/// Does what was chosen and shows the result, until the user quits.
fn follow_menu(
    flags: &Flags,
    console: &mut Console,
    mut simulation: BoxCarsSimulation,
    mut results: Results,
    mut choice: Option<Choice>,
) -> Result<(), Failure> {
    let seed = console.seed();
    while let Some(chosen) = choice {
        results = match chosen {
            Choice::RollMore => {
                let total = console.ask_for_more(results.rolls, Trials::of::<ROLLS>())?;
                simulation.roll_to(console, results.history, total, Pace::AtOnce)?
            }
            Choice::Watch => {
                let total = Trials::new(results.rolls).map_err(Failure::usage)?;
                simulation = BoxCarsSimulation::new(flags, seed);
                simulation.roll_to(console, Trace::default(), total, Pace::Live)?
            }
        };
        let findings = Findings { flags, seed, results: &results, runs: None };
        choice = console.present(&findings, &MENU)?;
    }
    Ok(())
}
