//! What the handout does not ask for: the flags, the menu, a live graph and many runs.

mod findings;
mod flags;
mod run;

use dice_core::Trials;
use dice_core::stats::Confidence;
use dice_core::term::{Console, Failure, Pace};
use findings::Findings;
pub use flags::Flags;
use run::Run;

use crate::box_cars::ROLLS;
use crate::report::TOLERANCE;

#[derive(Clone, Copy)]
enum Choice {
    RollMore,
    Watch,
}

const MENU: [(&str, Choice); 2] =
    [("Roll more", Choice::RollMore), ("Watch these rolls converge, live", Choice::Watch)];

pub const MENU_LENGTH: usize = MENU.len();

/// Runs the experiment as the flags say.
pub fn run(flags: Flags, console: &mut Console) -> Result<(), Failure> {
    let threads = flags.experiment.threads();
    if flags.runs.is_given() && console.prints_text() {
        let convergence_flags = [
            ("--tolerance", flags.tolerance != TOLERANCE),
            ("--confidence", flags.confidence != Confidence::USUAL),
        ];
        console.note_unused(&convergence_flags, "on the text of --runs");
    }
    let repeats = run::repeat(console, &flags.runs, flags.rolls, threads)?;
    let mut run = Run::new(console.seed(), threads);
    run.roll_to(console, flags.rolls, flags.live.pace())?;

    let findings = Findings::new(&flags, console.seed(), run.trace(), repeats.as_ref());
    if repeats.is_some() {
        return console.report(&findings);
    }
    let choice = console.present(&findings, &MENU)?;
    follow_menu(&flags, console, run, choice)
}

/// Offers the menu under the assignment's answer.
pub fn offer_menu(flags: Flags, console: &mut Console) -> Result<(), Failure> {
    let Some(choice) = console.menu(&MENU)? else { return Ok(()) };
    // The same seed brings a new run to where the assignment's stopped.
    let mut run = Run::new(console.seed(), flags.experiment.threads());
    run.roll_to(console, flags.rolls, Pace::AtOnce)?;
    follow_menu(&flags, console, run, Some(choice))
}

/// Does what was chosen and shows the result, until the user quits.
fn follow_menu(
    flags: &Flags,
    console: &mut Console,
    mut run: Run,
    mut choice: Option<Choice>,
) -> Result<(), Failure> {
    while let Some(chosen) = choice {
        let rolls_so_far = run.trace().latest().trials();
        match chosen {
            Choice::RollMore => {
                let total = console.ask_for_more(rolls_so_far, Trials::of::<ROLLS>())?;
                run.roll_to(console, total, Pace::AtOnce)?;
            }
            Choice::Watch => {
                let total = Trials::new(rolls_so_far).map_err(Failure::usage)?;
                run = Run::new(console.seed(), flags.experiment.threads());
                run.roll_to(console, total, Pace::Live)?;
            }
        }
        choice =
            console.present(&Findings::new(flags, console.seed(), run.trace(), None), &MENU)?;
    }
    Ok(())
}
