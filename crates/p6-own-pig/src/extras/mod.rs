//! What the handout does not ask for: the flags, other rule files, and the commands that analyse,
//! balance and design a game.

mod any_description;
mod balance;
mod design;
mod flags;
mod rule_file;
mod rules_json;
mod solver_rules;

use dice_core::pig::Rules;
use dice_core::term::{Console, Failure};

use crate::{Command, game};
use design::Draft;
pub use flags::{EXAMPLES, ExtraCommand, Flags, hidden_from_rules};
use rules_json::DescriptionJson;
pub use solver_rules::{exact_chance, rules_with_story, solver_rules};

/// Runs the program when the command line asks for more than the assignment.
pub fn run(command: Option<Command>, flags: &Flags, console: &mut Console) -> Result<(), Failure> {
    let rules = match &flags.rules {
        Some(path) => rule_file::read(path, console)?,
        None if matches!(command, Some(Command::Rules)) => rules_with_story(),
        None => solver_rules(),
    };
    let rules = flags.game.applied_to(rules);
    match command {
        None if flags.rules.is_some() => rule_file::play(&rules, &flags.game, console),
        None => flags.game.play(console, &rules, game::play),
        Some(Command::Rules) => {
            flags.game.note_no_game(console, None);
            let (sample_turn, prediction) = any_description::show(console, &rules)?;
            console.json(&DescriptionJson::new(console, &rules, sample_turn, prediction))
        }
        Some(Command::Extra(command)) => run_command(&command, flags, &rules, console),
    }
}

fn run_command(
    command: &ExtraCommand,
    flags: &Flags,
    rules: &Rules,
    console: &mut Console,
) -> Result<(), Failure> {
    note_unused_flags(flags, command, console);
    match command {
        ExtraCommand::Odds(odds) => odds.show_odds(console, rules),
        ExtraCommand::Balance(seats) => balance::run(console, rules, seats.strategies(rules)),
        ExtraCommand::Strategy(strategy) => strategy.show(console, rules),
        ExtraCommand::Tournament(tournament) => tournament.show(console, rules),
        ExtraCommand::Design { file } if flags.rules.is_some() => {
            design::run(console, file, Draft::from_rules(rules))
        }
        ExtraCommand::Design { file } => {
            design::run(console, file, Draft { name: "My Pig".into(), ..Draft::from_rules(rules) })
        }
    }
}

/// Every command accepts every flag, but says which ones it does not use.
fn note_unused_flags(flags: &Flags, command: &ExtraCommand, console: &mut Console) {
    match command {
        ExtraCommand::Odds(odds) => flags.game.note_no_game(console, Some(odds.seats())),
        ExtraCommand::Balance(seats) => flags.game.note_no_game(console, Some(seats)),
        ExtraCommand::Design { .. } => flags.game.note_no_game(console, None),
        ExtraCommand::Strategy(_) | ExtraCommand::Tournament(_) => {
            flags.game.note_all_unused(console)
        }
    }
    if matches!(command, ExtraCommand::Balance(_) | ExtraCommand::Design { .. }) {
        console.note_unused(&[("--seed", console.is_replay())], "when no dice are rolled");
    }
}
