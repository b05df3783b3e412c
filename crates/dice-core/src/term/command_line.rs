//! Parses the command line: a program's own flags, and the ones that every program has.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::error::{ContextKind, ContextValue};
use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, FromArgMatches};
use clap_complete::Shell;

use super::charset::Charset;
use super::console::Format;
use super::picture::{PictureFile, PictureFormat};
use super::stream::Stream;
use super::{Console, Failure, Page, help, hints};
use crate::Seed;
use crate::text::shortened;

const COMMON: &str = "Common options";

/// Help opens with the examples, which a program gives as `before_help`.
const HELP_TEMPLATE: &str = "{before-help}{about}\n\n{usage-heading} {usage}\n\n{all-args}";

#[derive(Args)]
struct CommonFlags {
    /// Replay the dice of an earlier run
    #[arg(long, global = true, help_heading = COMMON, value_name = "N", allow_hyphen_values = true)]
    #[arg(value_parser = parse_seed)]
    seed: Option<Seed>,
    /// Print one JSON document; questions and other text go to standard error
    #[arg(long, global = true, help_heading = COMMON)]
    json: bool,
    /// Draw graphs and tables in plain ASCII
    #[arg(long, global = true, help_heading = COMMON)]
    ascii: bool,
    /// Print a completion script for a shell
    #[arg(long, global = true, help_heading = COMMON, value_name = "SHELL")]
    completions: Option<Shell>,
}

fn parse_seed(text: &str) -> Result<Seed, String> {
    match text.trim().parse() {
        Ok(number) => Ok(Seed(number)),
        Err(_) => Err(format!("a seed is a whole number from 0 to {}", u64::MAX)),
    }
}

/// What the command line asks for.
pub(super) enum Request {
    /// Run the program with these flags.
    Run(ArgMatches, Box<Console>),
    /// Only print this: the help, the version or a completion script.
    Print(String),
}

/// Parses `args`. `program` describes the program's own flags.
pub(super) fn parse(program: Command, args: &[OsString]) -> Result<Request, Failure> {
    let mut command = with_common_flags(program);
    let matches = match command.try_get_matches_from_mut(args) {
        Ok(matches) => matches,
        Err(error) if error.use_stderr() => return Err(usage_failure(error)),
        // clap also returns the help and the version as errors.
        Err(help) => {
            let mut page = Page::new(Stream::Out.width(), Charset::Ascii);
            page.say(help.to_string().trim_end());
            return Ok(Request::Print(page.text().into()));
        }
    };
    let common = CommonFlags::from_arg_matches(&matches).map_err(usage_failure)?;
    if let Some(shell) = common.completions {
        return Ok(Request::Print(completion_script(shell, command)));
    }

    let wants_csv = flag_value(&matches, "csv") == Some(&true);
    let format = match (common.json, wants_csv) {
        (true, true) => return Err(Failure::usage("--csv cannot be used with --json")),
        (true, false) => Format::Json,
        (false, true) => Format::Csv,
        (false, false) => Format::Text,
    };
    let mut console = Console::new(common.seed, format, common.ascii);
    console.title = flag_value(&matches, "title").cloned();
    console.has_extra_flags = has_extra_flags(&command, &matches);
    for format in PictureFormat::ALL {
        let Some(path) = flag_value::<PathBuf>(&matches, format.extension()) else { continue };
        if format == PictureFormat::Png && !cfg!(feature = "png") {
            return Err(Failure::NoPng { command: command_with_png(command.get_name(), args) });
        }
        console.pictures.push(PictureFile { path: path.clone(), format });
    }
    Ok(Request::Run(matches, Box::new(console)))
}

fn with_common_flags(program: Command) -> Command {
    let width = Stream::Out.width();
    let with_layout = |command: Command| command.help_template(HELP_TEMPLATE).term_width(width);
    let has_version = program.get_version().is_some();
    let command = CommonFlags::augment_args(program).propagate_version(has_version);
    help::hide_flags(with_layout(command).mut_subcommands(with_layout))
}

fn completion_script(shell: Shell, mut command: Command) -> String {
    let name = command.get_name().to_owned();
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, &name, &mut script);
    // The bash script spells a name with hyphens in two ways, and so completes nothing after a
    // subcommand (clap issue 6421).
    let misspelled = name.replace('-', "__subcmd__");
    String::from_utf8_lossy(&script).replace(&misspelled, &name.replace('-', "__"))
}

/// The command that builds the program with the feature `png`, and runs it with the same arguments.
fn command_with_png(program: &str, args: &[OsString]) -> String {
    let mut command = format!("cargo run -p {program} --features png --");
    for arg in args.iter().skip(1) {
        command += &format!(" {}", quoted_for_shell(&arg.to_string_lossy()));
    }
    command
}

fn quoted_for_shell(arg: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_+=./:".contains(c);
    if !arg.is_empty() && arg.chars().all(is_plain) {
        arg.into()
    } else if cfg!(unix) && arg.contains(['!', '$', '`', '"', '\\']) {
        format!("'{}'", arg.replace('\'', r"'\''"))
    } else {
        format!("\"{}\"", arg.replace('"', "\\\""))
    }
}

/// Whether there is a subcommand, or any argument but `--seed` and `--ascii`.
fn has_extra_flags(command: &Command, matches: &ArgMatches) -> bool {
    let ids = command.get_arguments().map(|arg| arg.get_id().as_str());
    let mut extra_ids = ids.filter(|id| !["seed", "ascii"].contains(id));
    let is_given = |id: &str| matches.value_source(id) == Some(ValueSource::CommandLine);
    matches.subcommand().is_some() || extra_ids.any(is_given)
}

/// The value of the flag with this id, whether the program or its subcommand declared it.
fn flag_value<'a, T>(matches: &'a ArgMatches, id: &str) -> Option<&'a T>
where
    T: Clone + Send + Sync + 'static,
{
    let in_subcommand = matches.subcommand().and_then(|(_name, matches)| flag_value(matches, id));
    in_subcommand.or_else(|| matches.try_get_one(id).ok()?)
}

/// clap's message, with the user's own words shortened to fit a line.
pub(super) fn usage_failure(mut error: clap::Error) -> Failure {
    let hint = match error.get(ContextKind::InvalidValue) {
        Some(ContextValue::String(value)) => hints::for_refused_value(value),
        _ => None,
    };
    for kind in [ContextKind::InvalidValue, ContextKind::InvalidArg, ContextKind::InvalidSubcommand]
    {
        if let Some(ContextValue::String(words)) = error.get(kind) {
            error.insert(kind, ContextValue::String(shortened(words)));
        }
    }
    let message = error.to_string();
    let message = message.trim_start_matches("error: ").trim_end();
    match hint {
        Some(hint) => Failure::Usage(format!("{message}\nhint: {hint}")),
        None => Failure::usage(message),
    }
}
