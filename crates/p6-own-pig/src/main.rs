//! Program 6: Truffle Hunt, a Pig of our own.
//!
//! The game and its five decisions are in `game`, the written description is in `description`, and
//! the chance of winning is predicted in `prediction`. Everything that the handout does not ask for
//! is in `extras`.

mod description;
mod extras;
mod game;
mod prediction;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use dice_core::Seeded;
use dice_core::screens::pig::GameScreen;
use dice_core::term::{self, Console, Failure};

#[derive(Parser)]
#[command(version, about, before_help = extras::EXAMPLES)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    flags: extras::Flags,
}

#[derive(Subcommand)]
enum Command {
    /// Print the complete written description of the game
    #[command(before_help = "Examples:\n  p6-own-pig rules", group = extras::hidden_from_rules())]
    Rules,
    #[command(flatten)]
    Extra(extras::ExtraCommand),
}

fn main() -> ExitCode {
    // This reads the command line, calls `run`, and turns a failure into a message.
    term::run(run)
}

fn run(CommandLine { command, flags }: CommandLine, console: &mut Console) -> Result<(), Failure> {
    match command {
        None if !console.has_extra_flags() => play(console),
        Some(Command::Rules) if console.prints_text() && !flags.has_any() => {
            description::show(console)
        }
        // Any other command, or any flag but --seed and --ascii, asks for more than the assignment.
        _ => extras::run(command, &flags, console),
    }
}

/// `p6-own-pig`: a game against the computer.
fn play(console: &mut Console) -> Result<(), Failure> {
    // The roller supplies the random faces. The same seed gives the same faces again.
    let mut roller = Seeded::new(console.seed());
    // Our addition: the library works out the exact chance of winning from its copy of the rules.
    let solver_rules = extras::solver_rules();
    // The screen shows the rules and each step, and asks for the moves. It decides nothing.
    let mut screen = GameScreen::open(console, &description::rules_in_short(), &solver_rules)?;
    screen.say("For the complete written description: cargo run -p p6-own-pig -- rules")?;

    while screen.ask_to_play()? {
        let ending = game::play(&mut roller, &mut screen);
        screen.show_result(ending)?;
    }
    Ok(())
}
