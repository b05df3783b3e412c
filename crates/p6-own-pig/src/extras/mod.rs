//! What the handout does not ask for: the flags, rematches, other rule files, and the commands that
//! analyse, balance and design a game.

mod balance;
mod design;
mod flags;
mod rules_json;

use std::path::Path;

use dice_core::Seed;
use dice_core::pig::Rules;
use dice_core::screens::pig::GameScreen;
use dice_core::term::{Console, Failure};

use crate::game;
use crate::write_up::{SampleTurn, show_write_up};
use flags::Command;
pub use flags::Flags;
use rules_json::WriteUpJson;

/// Runs the program when it is given a command, or any flag but `--seed` and `--ascii`.
pub fn run(flags: Flags, console: &mut Console) -> Result<(), Failure> {
    let rules = match &flags.rules {
        Some(path) => read_rule_file(path, console)?,
        None => game::truffle_hunt(),
    };
    let rules = flags.game.applied_to(rules);
    let Some(command) = &flags.command else {
        let mut screen = flags.game.open_screen(console, &rules)?;
        let ending = game::play(&rules, &mut screen);
        screen.show_result(ending)?;
        return offer_rematches(&rules, &mut screen);
    };
    note_unused_flags(&flags, command, console);
    match command {
        Command::Rules => describe(console, &rules),
        Command::Odds(odds) => odds.show_odds(console, &rules),
        Command::Balance(seats) => balance::run(console, &rules, seats.strategies(&rules)),
        Command::Strategy(strategy) => strategy.show(console, &rules),
        Command::Tournament(tournament) => tournament.show(console, &rules),
        Command::Design { file } if flags.rules.is_some() => design::run(console, file, &rules),
        Command::Design { file } => design::run(console, file, &design::as_template(rules)),
    }
}

/// Plays more games, for as long as the person at the terminal wants them.
pub fn offer_rematches(rules: &Rules, screen: &mut GameScreen) -> Result<(), Failure> {
    while screen.offer_rematch()? {
        let ending = game::play(rules, screen);
        screen.show_result(ending)?;
    }
    Ok(())
}

/// Reads `--rules`, and warns of any rule in it that can never apply.
fn read_rule_file(path: &Path, console: &mut Console) -> Result<Rules, Failure> {
    const LIMIT_KIB: u64 = 64;
    let name = path.display();
    let text = console
        .read_file(path, LIMIT_KIB)
        .map_err(|error| Failure::usage(format!("cannot read the rule file {name}: {error}")))?;
    let rules =
        Rules::from_toml(&text).map_err(|error| Failure::usage(format!("{name}, {error}")))?;
    for warning in rules.warnings() {
        console.note(format!("warning: {name}: {warning}"));
    }
    Ok(rules)
}

/// Every command accepts every flag, but says which ones it does not use.
fn note_unused_flags(flags: &Flags, command: &Command, console: &mut Console) {
    match command {
        Command::Odds(odds) => flags.game.note_no_game(console, Some(odds.seats())),
        Command::Balance(seats) => flags.game.note_no_game(console, Some(seats)),
        Command::Rules | Command::Design { .. } => flags.game.note_no_game(console, None),
        Command::Strategy(_) | Command::Tournament(_) => flags.game.note_all_unused(console),
    }
    if matches!(command, Command::Balance(_) | Command::Design { .. }) {
        console.note_unused(&[("--seed", console.is_replay())], "when no dice are rolled");
    }
}

/// The `rules` command.
fn describe(console: &mut Console, rules: &Rules) -> Result<(), Failure> {
    // Unless --seed asks for another sample turn, the description is the same every time.
    let seed = if console.is_replay() { console.seed() } else { Seed(1) };
    let sample_turn = SampleTurn::play(rules, seed);
    let prediction = show_write_up(console, rules, &sample_turn)?;
    console.json(&WriteUpJson::new(console, rules, sample_turn, prediction))
}
