//! What the handout does not ask for: rolling more, watching live, and many runs.

use dice_core::exact::Event;
use dice_core::simulate::Simulation;
use dice_core::term::{Console, Failure, Pace, Repeats, RunsFlag};
use dice_core::{Threads, Trials};

use crate::box_cars::ROLLS;
use crate::run::{Run, experiment};

#[derive(Clone, Copy)]
pub enum Next {
    RollMore,
    Watch,
}

pub const MENU: [(&str, Next); 2] =
    [("Roll more", Next::RollMore), ("Watch these rolls converge, live", Next::Watch)];

/// Does what was chosen in the menu.
pub fn go_on(
    console: &mut Console,
    run: &mut Run,
    next: Next,
    threads: Threads,
) -> Result<(), Failure> {
    let done = run.trace.latest().trials();
    let (total, pace) = match next {
        Next::RollMore => (console.ask_for_more(done, ROLLS)?, Pace::AtOnce),
        Next::Watch => {
            *run = Run::new(console, threads);
            (Trials::new(done).map_err(Failure::usage)?, Pace::Live)
        }
    };
    run.roll_to(console, total, pace)
}

/// The runs of `--runs`.
pub fn repeat(
    console: &Console,
    runs: &RunsFlag,
    rolls: Trials,
    threads: Threads,
) -> Result<Option<Repeats>, Failure> {
    let dice = experiment();
    runs.play(console, rolls, threads, &|seed, threads, progress| {
        Simulation::new(&dice, seed, threads)
            .in_bulk()
            .run_to(rolls, progress)
            .estimate(&Event::exactly(1))
    })
}
