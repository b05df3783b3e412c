//! What the handout does not ask for: other dice, events and runs, JSON and CSV, and the menu.

mod export;
mod findings;
mod flags;
mod menu;
mod runs;

use dice_core::exact::Event;
use dice_core::screens::sums::{ChosenDice, OddsFor};
use dice_core::term::{Console, Failure};
use findings::{Findings, Subject};
pub use flags::Flags;
use menu::Choice;
use runs::Runs;

use crate::five_dice;

/// The assignment's dice in tabletop notation.
const FIVE_DICE: &str = "5d6";

/// Runs the experiment as the flags say.
pub fn run(flags: Flags, console: &mut Console) -> Result<(), Failure> {
    run_from_choice(&flags, console, None)
}

/// The rows of the window that [`offer_menu`] needs.
pub fn menu_rows(console: &Console) -> usize {
    console.menu_rows(menu::UNDER_THE_ASSIGNMENT.len())
}

/// Offers the menu under the assignment's answer.
pub fn offer_menu(flags: Flags, console: &mut Console) -> Result<(), Failure> {
    match console.menu(&menu::UNDER_THE_ASSIGNMENT)? {
        // The seed is the same, so rolling again gives the assignment's rolls.
        Some(choice) => run_from_choice(&flags, console, Some(choice)),
        None => Ok(()),
    }
}

/// Rolls the dice, does what has already been chosen from the menu, and shows the result.
fn run_from_choice(
    flags: &Flags,
    console: &mut Console,
    choice: Option<Choice>,
) -> Result<(), Failure> {
    let chosen = flags.dice.choose(console, FIVE_DICE, OddsFor::Events, &flags.experiment)?;
    let dice = &chosen[0];
    let sizes = if flags.dice.exact_only() {
        &[]
    } else if flags.rolls.is_empty() {
        &five_dice::ROLLS[..]
    } else {
        &flags.rolls
    };
    // The limits are checked first, so that nobody types events for a run that is then refused.
    let mut runs = Runs::new(dice, sizes, console.seed(), flags.experiment.threads())?;
    let (subject, events) = choose_events(flags, dice, console)?;
    let counts = runs.roll(console, &events)?;
    let findings = Findings::new(console.seed(), subject, &runs, events, counts);
    menu::show(console, findings, choice)
}

fn choose_events(
    flags: &Flags,
    dice: &ChosenDice,
    console: &mut Console,
) -> Result<(Subject, Vec<Event>), Failure> {
    let has_events = !flags.event.is_empty();
    Ok(match (flags.dice.has_dice(), has_events) {
        (false, false) => (Subject::Handout, five_dice::events()),
        (false, true) => (Subject::FiveDice, flags.event.clone()),
        (true, true) => (Subject::OtherDice, flags.event.clone()),
        (true, false) if dice.is_question() => (Subject::Question, vec![Event::exactly(1)]),
        (true, false) => (Subject::OtherDice, menu::ask_for_events(console)?),
    })
}
