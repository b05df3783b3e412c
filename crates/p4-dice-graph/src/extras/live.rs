//! Rolling one or several dice together, at once or with the graph redrawn as the rolls come in.

use dice_core::Trials;
use dice_core::screens::sums::{Setting, Sums, SumsSimulation, check_limits};
use dice_core::term::{Console, Failure, Pace, Page};

use super::compared::{self, Comparison};
use super::options::ViewOptions;
use super::single::{graph, write_answer};

/// Rolls each simulation until it has `total` rolls, or until the person watching stops it.
///
/// A run that is watched to its end gives the same counts and graphs as one that is not.
///
/// # Errors
///
/// If the run is [past a limit](check_limits), a trial's loop does not end in time, or the
/// terminal fails.
pub fn roll_all(
    console: &mut Console,
    simulations: &mut [SumsSimulation],
    total: Trials,
    pace: Pace,
    options: ViewOptions,
) -> Result<(), Failure> {
    check_limits(simulations.iter().map(|simulation| simulation.sums().dice()), total)?;
    let mut target = total;
    if pace == Pace::Live {
        target = watch(console, simulations, total, options)?;
    }
    let rolls_left = simulations.iter().map(|simulation| simulation.rolls_short_of(target)).sum();
    console.with_progress(rolls_left, |progress| advance_all(simulations, target, total, progress))
}

/// Shows the run live, and returns how far it may go: `total`, or where the person stopped it.
fn watch(
    console: &mut Console,
    simulations: &mut [SumsSimulation],
    total: Trials,
    options: ViewOptions,
) -> Result<Trials, Failure> {
    let starts: Vec<u64> = simulations.iter().map(|simulation| simulation.sums().rolls()).collect();
    let mut outcome = Ok(());
    let reached = console.live(total, &mut |target, page| {
        if outcome.is_ok() {
            outcome = advance_all(simulations, target, total, &|_| ());
        }
        match &outcome {
            Ok(()) => draw_frame(page, simulations, options),
            Err(failure) => page.say(format!("The run has stopped: {failure}")),
        }
    })?;
    outcome?;

    // Each frame added a checkpoint wherever the clock put it, which a replay would not repeat.
    if reached == total {
        for (simulation, start) in simulations.iter_mut().zip(starts) {
            simulation.keep_regular_checkpoints(start, total);
        }
    }
    Ok(reached)
}

fn advance_all(
    simulations: &mut [SumsSimulation],
    target: Trials,
    total: Trials,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<(), Failure> {
    simulations.iter_mut().try_for_each(|simulation| simulation.advance(target, total, progress))
}

fn draw_frame(page: &mut Page, simulations: &[SumsSimulation], options: ViewOptions) {
    let all: Vec<Sums> = simulations.iter().map(SumsSimulation::sums).collect();
    let [sums] = &all[..] else {
        return page.plot(&compared::graph::draw(&Comparison::new(&all, options), Setting::Page));
    };
    if sums.dice().is_question() {
        write_answer(page, sums);
    }
    if let Some(graph) = graph(sums, options, Setting::Page) {
        page.plot(&graph);
    }
}
