//! What the handout does not ask for: the flags, the menu, other kinds of run, and playing craps.

mod findings;
mod flags;
mod play;
mod simulation;

use dice_core::term::{Console, Failure, Pace};
use findings::{Findings, View};
use flags::Command;
pub use flags::Flags;

use crate::simulator::Results;

#[derive(Clone, Copy)]
enum Choice {
    Show(View),
    Watch,
    Play,
}

pub const MENU_LENGTH: usize = 3;

/// The first entry leads to the view that is not on the screen.
fn menu(view: View) -> [(&'static str, Choice); MENU_LENGTH] {
    let other_view = match view {
        View::Graph => ("Results by first roll", Choice::Show(View::FirstRolls)),
        View::FirstRolls => ("Graph", Choice::Show(View::Graph)),
    };
    [other_view, ("Watch these games live", Choice::Watch), ("Play craps yourself", Choice::Play)]
}

/// Simulates or plays as the flags say.
pub fn run(flags: Flags, console: &mut Console) -> Result<(), Failure> {
    if let Some(Command::Play { bankroll }) = flags.command {
        flags.check_for_play(console)?;
        return play::run(console, bankroll, &flags.faces);
    }
    flags.check_for_simulation(console)?;

    let repeats = simulation::repeat(&flags, console)?;
    let results = simulation::run(&flags, console, flags.live.pace())?;
    let view = if flags.table { View::FirstRolls } else { View::Graph };
    let findings = Findings { results, repeats, view };
    let choice = console.present(&findings, &menu(view))?;
    follow_menu(&flags, console, findings, choice)
}

/// Offers the menu under the assignment's answer.
pub fn offer_menu(flags: Flags, console: &mut Console, results: Results) -> Result<(), Failure> {
    let findings = Findings { results, repeats: None, view: View::Graph };
    let choice = console.menu(&menu(findings.view))?;
    follow_menu(&flags, console, findings, choice)
}

/// Does what was chosen and shows the result, until the user quits.
fn follow_menu(
    flags: &Flags,
    console: &mut Console,
    mut findings: Findings,
    mut choice: Option<Choice>,
) -> Result<(), Failure> {
    while let Some(chosen) = choice {
        match chosen {
            Choice::Show(view) => findings.view = view,
            Choice::Watch => {
                findings.results = simulation::run(flags, console, Pace::Live)?;
                findings.view = View::Graph;
            }
            // `--svg` keeps the picture of the simulation, so the bankroll's is not saved.
            Choice::Play => return play::session(console, play::BANKROLL, &flags.faces).map(drop),
        }
        choice = console.present(&findings, &menu(findings.view))?;
    }
    Ok(())
}
