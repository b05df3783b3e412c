//! What the handout does not ask for: the flags, the menu, other kinds of run, and playing craps.

mod findings;
mod first_rolls;
mod flags;
mod play;
mod simulation;
mod variation;

use dice_core::Trials;
use dice_core::game_of_chance::Breakdown;
use dice_core::term::{Console, Failure, Pace};
use findings::{Findings, View};
use flags::Command;
pub use flags::Flags;

use crate::exact::CRAPS;
use crate::simulator::Results;

/// The rows of the window that the assignment's answer takes.
const ANSWER_ROWS: usize = 3;

#[derive(Clone, Copy)]
enum Choice {
    Show(View),
    Watch,
    Play,
}

/// The first entry leads to the view that is not on the screen.
fn menu(view: View) -> [(&'static str, Choice); 3] {
    let other_view = match view {
        View::Graph => ("Results by first roll", Choice::Show(View::FirstRolls)),
        View::FirstRolls => ("Graph", Choice::Show(View::Graph)),
    };
    [other_view, ("Watch these games live", Choice::Watch), ("Play craps yourself", Choice::Play)]
}

/// Simulates or plays as the flags say.
pub fn run(flags: &Flags, console: &mut Console) -> Result<(), Failure> {
    if let Some(Command::Play { bankroll }) = flags.command {
        flags.check_for_play(console)?;
        return play::run(console, bankroll, &flags.faces);
    }
    flags.check_for_simulation(console)?;
    let plan = flags.runs.plan(flags.games(), "wins", CRAPS.win().value())?;

    let (results, record) =
        simulation::run(flags, console, flags.games(), flags.breakdown(), flags.live.pace())?;
    let findings = Findings {
        seed: console.seed(),
        sampling: flags.sampling(),
        runs: plan.map(|plan| simulation::repeat(flags, console, plan, &results)),
        results,
        record: Some(record),
        view: if flags.table { View::FirstRolls } else { View::Graph },
    };
    let choice = console.present(&findings, &menu(findings.view))?;
    follow_menu(flags, console, findings, choice)
}

/// Adds the graph under the assignment's answer, and on a terminal offers the menu.
pub fn follow_up(flags: &Flags, console: &mut Console, results: Results) -> Result<(), Failure> {
    let (seed, sampling) = (console.seed(), flags.sampling());
    let menu = menu(View::Graph);
    let spare_rows = ANSWER_ROWS + console.menu_rows(menu.len());
    console.show_leaving(spare_rows, |page| variation::write(page, &results, seed))?;

    let findings =
        Findings { seed, sampling, results, record: None, runs: None, view: View::Graph };
    let choice = console.menu(&menu)?;
    follow_menu(flags, console, findings, choice)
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
            Choice::Show(View::FirstRolls) => {
                record_first_rolls(flags, console, &mut findings)?;
                findings.view = View::FirstRolls;
            }
            Choice::Show(View::Graph) => findings.view = View::Graph,
            Choice::Watch => {
                let (results, record) =
                    simulation::run(flags, console, flags.games(), flags.breakdown(), Pace::Live)?;
                findings =
                    Findings { results, record: Some(record), view: View::Graph, ..findings };
            }
            // `--svg` keeps the picture of the simulation, so the bankroll's is not saved.
            Choice::Play => return play::session(console, play::BANKROLL, &flags.faces).map(drop),
        }
        choice = console.present(&findings, &menu(findings.view))?;
    }
    Ok(())
}

/// If the run did not record its first rolls, replays its games from the seed to get them.
fn record_first_rolls(
    flags: &Flags,
    console: &mut Console,
    findings: &mut Findings,
) -> Result<(), Failure> {
    if !findings.record.is_some_and(|record| record.knows_every_first_roll()) {
        let games = Trials::new(findings.results.games).map_err(Failure::usage)?;
        let (_, record) =
            simulation::run(flags, console, games, Breakdown::ByFirstRoll, Pace::AtOnce)?;
        findings.record = Some(record);
    }
    Ok(())
}
