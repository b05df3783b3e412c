//! The menu under the answer.

use dice_core::Trials;
use dice_core::term::{ChosenDice, Console, Detail, Failure, Pace, Sums};

use super::flags::{Extras, present};

#[derive(Clone, Copy)]
enum Next {
    RollMore,
    Watch,
    Details,
    OwnRolls,
}

/// Several dice have only the first two.
const MENU: [(&str, Next); 4] = [
    ("Roll more", Next::RollMore),
    ("Watch these rolls settle, live", Next::Watch),
    ("Ranges, and the test in full", Next::Details),
    ("Is my die fair? Type or paste rolls", Next::OwnRolls),
];

const BACK: [(&str, ()); 1] = [("Back", ())];

/// Shows the answer, and again after whatever is chosen.
pub fn show<'a>(
    console: &mut Console,
    extras: &Extras,
    dice: &'a [ChosenDice],
    mut all: Vec<Sums<'a>>,
) -> Result<(), Failure> {
    let menu = if matches!(dice, [one] if !one.is_question()) { &MENU[..] } else { &MENU[..2] };
    while let Some(next) = present(console, &all, Detail::Brief, menu)? {
        let done = Trials::new(all[0].rolls()).map_err(Failure::usage)?;
        match next {
            Next::RollMore => {
                let total = console.ask_for_more(done.get(), done)?;
                console.roll_sums(&mut all, total, Pace::AtOnce)?;
            }
            Next::Watch => all = extras.roll(console, dice, done, Pace::Live)?,
            Next::Details => present(console, &all, Detail::Full, &BACK)?.ok_or(Failure::Quit)?,
            Next::OwnRolls => {
                let rolled = console.ask_for_dice(&dice[0])?;
                if let Some(own) = console.ask_for_rolls(extras.unrolled(console, &rolled))? {
                    present(console, &[own], Detail::Brief, &BACK)?.ok_or(Failure::Quit)?;
                }
            }
        }
    }
    Ok(())
}
