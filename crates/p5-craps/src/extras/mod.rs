//! What the handout does not ask for: the menu, and a seat at the table.

mod bets;
mod narrate;
pub mod play;
mod seat;

use dice_core::term::{Console, FacesFlag, Failure};

use crate::report::{Findings, View};

#[derive(Clone, Copy)]
enum Next {
    See(View),
    Watch,
    Sit,
}

/// Shows the findings, and on a terminal a menu. `watch` plays the same games again, live.
pub fn browse(
    console: &mut Console,
    mut findings: Findings,
    faces: &FacesFlag,
    watch: &dyn Fn(&mut Console) -> Result<Findings, Failure>,
) -> Result<(), Failure> {
    loop {
        let other = match findings.view {
            View::Graph => ("Breakdown by first roll", Next::See(View::FirstRolls)),
            View::FirstRolls => ("Graph", Next::See(View::Graph)),
        };
        let menu = [
            other,
            ("Watch these games live", Next::Watch),
            ("Take a seat at the table", Next::Sit),
        ];
        match console.present(&findings, &menu)? {
            Some(Next::See(view)) => findings.view = view,
            Some(Next::Watch) => {
                findings = Findings { repeats: findings.repeats, ..watch(console)? }
            }
            Some(Next::Sit) => return play::sit_down(console, play::USUAL_BANKROLL, faces),
            None => return Ok(()),
        }
    }
}
