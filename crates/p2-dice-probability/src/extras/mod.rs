//! What the handout does not ask for: other dice, events and runs, tables of odds, JSON and CSV,
//! and the menu.

mod export;
mod findings;
mod flags;
mod menu;
mod runs;
mod scan;
mod views;

use dice_core::exact::Event;
use dice_core::screens::sums::{ChosenDice, Sums};
use dice_core::simulate::Tally;
use dice_core::term::{Console, Failure};
use findings::{Answer, Findings, Subject};
pub use flags::Flags;
use runs::Runs;

use crate::five_dice::EVENTS;

/// The assignment's dice in tabletop notation.
const FIVE_DICE: &str = "5d6";

/// Runs the experiment as the flags say.
pub fn run(flags: Flags, console: &mut Console) -> Result<(), Failure> {
    let sizes = flags.run_sizes();
    if !flags.parameters.is_empty() {
        return scan::run(&flags, sizes.into_iter().max(), console);
    }
    let will_roll = !flags.dice.exact_only();
    let chosen = flags.dice.choose(console, FIVE_DICE, will_roll, &flags.experiment)?;
    let dice = &chosen[0];
    // The limits are checked first, so that nobody types events for a run that is then refused.
    let mut runs = Runs::new(dice, &sizes, console.seed(), flags.experiment.threads())?;
    let (subject, events) = choose_events(&flags, dice, console)?;
    let estimates = runs.roll(console, &events)?;

    let run_sizes = sizes.iter().map(|size| size.get()).collect();
    let mut findings = Findings::new(subject, runs.longest(), run_sizes, runs.tallies());
    for (event, estimates) in events.into_iter().zip(estimates) {
        findings.answers.push(Answer::new(dice, event, estimates));
    }
    menu::show(console, findings)
}

/// Follows the assignment's answer with a menu that offers more about the same `runs`.
pub fn offer_more(console: &mut Console, runs: &[Tally]) -> Result<(), Failure> {
    let Some(longest) = runs.last() else { return Ok(()) };
    let dice = ChosenDice::own(FIVE_DICE)?;
    let longest = Sums::simulated(&dice, console.seed(), longest);
    let sizes = runs.iter().map(Tally::trials).collect();
    let mut findings = Findings::new(Subject::Handout, longest, sizes, Some(runs));
    for event in handout_events() {
        findings.add_event(event);
    }
    menu::offer(console, findings)
}

fn handout_events() -> Vec<Event> {
    EVENTS.iter().map(|sums| Event::between(*sums.start(), *sums.end())).collect()
}

fn choose_events(
    flags: &Flags,
    dice: &ChosenDice,
    console: &mut Console,
) -> Result<(Subject, Vec<Event>), Failure> {
    let has_events = !flags.event.is_empty();
    Ok(match (flags.dice.has_dice(), has_events) {
        (false, false) => (Subject::Handout, handout_events()),
        (false, true) => (Subject::FiveDice, flags.event.clone()),
        (true, true) => (Subject::OtherDice, flags.event.clone()),
        (true, false) if dice.is_question() => (Subject::Question, vec![Event::exactly(1)]),
        (true, false) => (Subject::OtherDice, menu::ask_for_events(console)?),
    })
}
