//! Program 2: five-dice probabilities. The assignment is in `five_dice`; this file reads the flags,
//! runs the dice and asks.

mod five_dice;
mod report;

use std::collections::{BTreeMap, BTreeSet};
use std::process::ExitCode;

use clap::Parser;
use dice_core::Trials;
use dice_core::exact::Event;
use dice_core::simulate::{Experiment, Simulation, Tally};
use dice_core::term::{self, Console, DiceFlags, ExperimentFlags, Failure, parsed};
use report::Findings;

const EXAMPLES: &str = "\
Examples:
  p2-dice-probability
  p2-dice-probability --event 17-18 --rolls 1M
  p2-dice-probability --dice \"2d20kh+5\" --event \">=15\"";

#[derive(Parser)]
#[command(version, about, before_help = EXAMPLES)]
struct Flags {
    /// The size of a run; repeat for more [default: 100, 1k, 10k and 100k]
    #[arg(long, value_name = "N", value_parser = parsed::<Trials>(), allow_hyphen_values = true)]
    rolls: Vec<Trials>,
    /// Sums to ask about: 15, 5-10, -2..2, ">=20", "<3"; repeat for more
    #[arg(long, value_name = "E", value_parser = parsed::<Event>(), allow_hyphen_values = true)]
    event: Vec<Event>,
    #[command(flatten)]
    dice: DiceFlags,
    #[command(flatten)]
    experiment: ExperimentFlags,
}

fn main() -> ExitCode {
    term::run(run)
}

fn run(flags: Flags, console: &mut Console) -> Result<(), Failure> {
    let dice = flags.dice.analyse(console, five_dice::NOTATION)?;
    let (events, note) = match (&flags.event[..], flags.dice.has_dice()) {
        ([], false) => (five_dice::events(), Some(five_dice::HANDOUT_NOTE)),
        ([], true) => (ask_for_events(console)?, None),
        (given, _) => (given.to_vec(), None),
    };
    let runs = if dice.to_string() == five_dice::NOTATION {
        simulate(five_dice::experiment(), &flags, console)
    } else {
        simulate(&dice, &flags, console)
    };
    let mut findings = Findings { seed: console.seed(), dice: &dice, events, runs, note };
    console.report(&findings)?;

    while let Some(event) =
        console.offer_with("Try another event?", "Which sums?", "", str::parse)?
    {
        findings.events = vec![event];
        console.show(|page| page.table(&findings.table()))?;
    }
    Ok(())
}

/// One tally for each size of run. A longer run carries on from a shorter one.
fn simulate(dice: impl Experiment<Tally = Tally>, flags: &Flags, console: &Console) -> Vec<Tally> {
    let sizes = match &flags.rolls[..] {
        _ if flags.dice.exact_only() => &[],
        [] => &five_dice::ROLLS[..],
        given => given,
    };
    let mut simulation = Simulation::new(dice, console.seed(), flags.experiment.threads());
    let longest = sizes.iter().max().map_or(0, |size| size.get());
    let by_size: BTreeMap<_, _> = console.watch(longest, |progress| {
        let rising = BTreeSet::from_iter(sizes).into_iter();
        rising.map(|&size| (size, simulation.run_to(size, progress).clone())).collect()
    });
    sizes.iter().map(|size| by_size[size].clone()).collect()
}

fn ask_for_events(console: &mut Console) -> Result<Vec<Event>, Failure> {
    const MOST: usize = 1000;
    let read = |answer: &str| (!answer.is_empty()).then(|| answer.parse()).transpose();
    let mut events = Vec::new();
    while let Some(event) =
        console.ask("An event, such as 15, 5-10 or >=20 (Enter to finish)", "", read)?
    {
        if events.len() == MOST {
            return Err(Failure::usage(
                "that is past the limit of 1,000 events; end the list with an empty line",
            ));
        }
        events.push(event);
    }
    Ok(events)
}
