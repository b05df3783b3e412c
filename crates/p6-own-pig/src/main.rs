//! Program 6: Truffle Hunt, a Pig of our own.
//!
//! The game and its five decisions are in `game`, and the written description is in `description`.
//! Everything that the handout does not ask for is in `extras`.

mod description;
mod extras;
mod game;
mod rules;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use dice_core::Seeded;
use dice_core::screens::pig::{GameScreen, play_games};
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
        Some(Command::Rules) if console.prints_text() && !flags.has_any() => describe(console),
        // Any other command, or any flag but --seed and --ascii, asks for more than the assignment.
        _ => extras::run(command, &flags, console),
    }
}

/// `p6-own-pig`: a game against the computer.
fn play(console: &mut Console) -> Result<(), Failure> {
    // The roller supplies the random faces. The same seed gives the same faces again.
    let mut roller = Seeded::new(console.seed());
    // The screen shows the rules in short, the predicted chance of winning, and then each step.
    let rules = rules::truffle_hunt();
    let mut screen = GameScreen::open(console, &rules)?;
    screen.say("For the complete written description: cargo run -p p6-own-pig -- rules")?;
    // This calls `game::play`, shows who won, and offers a rematch.
    play_games(game::play, &mut roller, &mut screen)
}

/// `p6-own-pig rules`: the written description to hand in.
fn describe(console: &mut Console) -> Result<(), Failure> {
    description::show(console, &rules::truffle_hunt())?;
    Ok(())
}
