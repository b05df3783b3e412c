//! All that the handout does not ask for: other dice, real rolls, the test of fit, and the menu.

mod class;
mod compared;
mod export;
mod flags;
mod live;
mod menu;
mod options;
mod real_rolls;
mod show;
mod single;

use class::Class;
use dice_core::screens::sums::{ChosenDice, Sums, SumsSimulation};
use dice_core::simulate::{FixedDice, Simulation};
use dice_core::term::{Console, Failure};
pub use flags::Flags;
use menu::Session;
use single::Findings;

/// The assignment's dice in tabletop notation, from which the library works out their exact odds.
const PAIR: &str = "2d6";

/// Runs the program with any flags beyond `--seed` and `--ascii`.
pub fn run(flags: Flags, console: &mut Console) -> Result<(), Failure> {
    let dice = flags.choose_dice(console)?;
    if !flags.will_roll() {
        return show_without_rolling(&flags, console, &dice);
    }
    let exact_odds: Vec<Sums> = dice.iter().map(|dice| Sums::exact(dice, console.seed())).collect();
    export::size::check(console, &exact_odds, flags.view_options().view)?;
    let total = match flags.rolls {
        Some(total) => total,
        None => crate::ask_how_many_rolls(console)?,
    };
    let mut session = Session::new(&flags, &dice, Vec::new());
    session.roll_to(console, total, flags.live.pace())?;
    session.show_answer(console)?;
    session.run_menu(console)
}

/// Offers the menu under the assignment's answer.
pub fn offer_menu(
    flags: Flags,
    console: &mut Console,
    simulation: Simulation<FixedDice<2>>,
) -> Result<(), Failure> {
    let dice = [ChosenDice::own(PAIR)?];
    let simulation = SumsSimulation::continuing(&dice[0], console.seed(), simulation);
    Session::new(&flags, &dice, vec![simulation]).run_menu(console)
}

/// Shows the exact odds alone, or beside real rolls.
fn show_without_rolling(
    flags: &Flags,
    console: &mut Console,
    dice: &[ChosenDice],
) -> Result<(), Failure> {
    let real_rolls = match dice[0].analysis() {
        Some(analysis) => flags.data.read(console, analysis)?,
        None => None,
    };
    let seed = console.seed();
    let options = flags.view_options();
    let Some(rolls) = &real_rolls else {
        let all = Vec::from_iter(dice.iter().map(|dice| Sums::exact(dice, seed)));
        return show::report(console, &all, options, 0);
    };
    let sums = Sums::observed(&dice[0], seed, rolls.tally(), rolls.open_ended(), rolls.notes());
    let Some(column) = flags.data.group_by() else {
        return show::report(console, &[sums], options, 0);
    };
    export::size::check(console, &[sums], options.view)?;
    let whole = Findings::new(sums, options);
    console.report(&Class::new(whole, column, rolls.groups()))
}
