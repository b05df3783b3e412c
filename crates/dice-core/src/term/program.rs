//! Runs a program from start to end: its command line, its console, and its exit code.

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{ArgMatches, Command};

use super::charset::Charset;
use super::command_line::{self, Request};
use super::stream::Stream;
use super::{Console, Failure, Page, hidden_flags, hints, signals};

type Program<'a> = &'a dyn Fn(&ArgMatches, &mut Console) -> Result<(), Failure>;

/// Runs a program: reads its flags and the common ones, hands it a [`Console`], and turns the
/// outcome into a message and an exit code.
///
/// The common flags are `--seed`, `--json`, `--ascii`, `--completions` and `--help`. For
/// `--version`, give `Flags` the attribute `#[command(version)]`.
pub fn run<Flags: clap::Parser>(
    program: fn(Flags, &mut Console) -> Result<(), Failure>,
) -> ExitCode {
    run_with_args(std::env::args_os(), program)
}

/// As [`run`], with these arguments in place of the real ones. The first is the program's name.
pub fn run_with_args<Flags: clap::Parser>(
    args: impl IntoIterator<Item = impl Into<OsString>>,
    program: fn(Flags, &mut Console) -> Result<(), Failure>,
) -> ExitCode {
    let args: Vec<OsString> = args.into_iter().map(Into::into).collect();
    run_command(Flags::command(), &args, &|matches, console| {
        let flags = Flags::from_arg_matches(matches).map_err(command_line::usage_failure)?;
        program(flags, console)
    })
}

/// As [`run`], for a small program with no flags of its own. It gets `--seed` and `--ascii`.
pub fn run_simple(program: fn(&mut Console) -> Result<(), Failure>) -> ExitCode {
    let command = Command::new("program").group(hidden_flags(&["--json", "--completions"]));
    let args: Vec<OsString> = std::env::args_os().collect();
    run_command(command, &args, &|_, console| {
        if !console.prints_text() {
            return Err(Failure::usage("this program prints only text; leave out --json"));
        }
        program(console)
    })
}

fn run_command(command: Command, args: &[OsString], program: Program) -> ExitCode {
    signals::prepare();
    let outcome = match command_line::parse(command, args) {
        Ok(Request::Run(matches, mut console)) => run_program(program, &matches, &mut console),
        Ok(Request::Print(text)) => Stream::Out.write(&text).map_err(Failure::from),
        Err(failure) => Err(failure),
    };
    finish(outcome.err(), args)
}

fn run_program(
    program: Program,
    matches: &ArgMatches,
    console: &mut Console,
) -> Result<(), Failure> {
    // It is better to learn of a bad path now than after a long run.
    console.check_pictures()?;
    match program(matches, console) {
        Ok(()) => {
            console.note_unused_picture_flags();
            Ok(())
        }
        // Standard output is one JSON document even when there is no result.
        Err(Failure::Quit) => console.json(&()),
        Err(failure) => Err(failure),
    }
}

/// Prints the error, if any, and a hint about arguments that the shell seems to have changed.
fn finish(failure: Option<Failure>, args: &[OsString]) -> ExitCode {
    // The raw arguments are searched, since it may be parsing them that failed.
    let has_ascii_flag = args.iter().any(|arg| arg == "--ascii");
    let mut page = Page::for_messages(Charset::ascii_if(has_ascii_flag));

    if let Some(failure) = &failure {
        failure.write(&mut page);
    }
    if let Some(hint) = hints::for_arguments(args) {
        page.say(format!("hint: {hint}"));
    }
    Stream::Err.try_write(page.text());
    ExitCode::from(failure.as_ref().map_or(0, Failure::exit_code))
}
