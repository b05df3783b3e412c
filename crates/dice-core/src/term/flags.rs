//! The flags that programs share.

use std::ffi::OsString;
use std::str::FromStr;

use clap::builder::{OsStringValueParser, TypedValueParser};
use clap::error::{ContextKind, ContextValue};
use clap::{Args, FromArgMatches, Parser};
use clap_complete::Shell;

use super::Failure;
use super::console::{Console, Format, Stream};
use super::page::{Charset, Page};
use crate::text::{quoted, shortened};
use crate::{Roller, Scripted, Seed, Seeded, Sides, Threads};

const COMMON: &str = "Common options";

#[derive(Args)]
struct CommonFlags {
    /// Replay the dice of an earlier run
    #[arg(long, global = true, help_heading = COMMON, value_name = "N", allow_hyphen_values = true)]
    #[arg(value_parser = read_seed)]
    seed: Option<Seed>,
    /// Print one JSON document; prompts and narration go to standard error
    #[arg(long, global = true, help_heading = COMMON)]
    json: bool,
    /// Draw graphs and tables in plain ASCII
    #[arg(long, global = true, help_heading = COMMON)]
    ascii: bool,
    /// Print a completion script for a shell
    #[arg(long, global = true, help_heading = COMMON, value_name = "SHELL")]
    completions: Option<Shell>,
}

/// `--csv` and `--threads`.
#[derive(Args, Debug)]
pub struct ExperimentFlags {
    /// Print one CSV table
    #[arg(long, global = true, conflicts_with = "json")]
    csv: bool,
    /// Threads to use; the counts are the same on any number [default: all cores]
    #[arg(long, global = true, value_name = "N", allow_hyphen_values = true)]
    #[arg(value_parser = parsed::<Threads>())]
    threads: Option<Threads>,
}

impl ExperimentFlags {
    /// The threads asked for, or one a core.
    pub fn threads(&self) -> Threads {
        self.threads.unwrap_or_else(Threads::all_cores)
    }

    /// Whether `--csv` was given.
    pub fn csv(&self) -> bool {
        self.csv
    }
}

/// `--faces`.
#[derive(Args, Debug)]
pub struct FacesFlag {
    /// Use these faces, one a die, in place of random ones
    #[arg(long, global = true, value_name = "3,4,1,3", allow_hyphen_values = true)]
    faces: Option<String>,
}

impl FacesFlag {
    /// Whether `--faces` was given.
    pub fn is_given(&self) -> bool {
        self.faces.is_some()
    }

    /// The faces given, checked against the dice, or else the seed's.
    pub fn roller(&self, seed: Seed, sides: Sides) -> Result<Box<dyn Roller>, Failure> {
        let Some(list) = &self.faces else { return Ok(Box::new(Seeded::new(seed))) };
        let face = |text: &str| {
            text.trim().parse().map_err(|_| {
                let (text, top) = (quoted(text), sides.get());
                Failure::usage(format!(
                    "--faces: {text} is not a face; list numbers from 1 to {top}, with commas"
                ))
            })
        };
        let faces: Vec<u32> = list.split(',').map(face).collect::<Result<_, _>>()?;
        let script =
            Scripted::new(sides, faces).map_err(|e| Failure::usage(format!("--faces: {e}")))?;
        Ok(Box::new(script))
    }

    /// Says where the dice come from.
    pub fn show_source(&self, page: &mut Page, seed: Seed) {
        if self.is_given() {
            page.say(format!("Seed {seed} (unused: --faces gives the dice)"));
        } else {
            page.seed(seed);
        }
    }
}

/// Reads a flag's value with its `FromStr`, which then also gets to explain bytes that are not UTF-8.
pub fn parsed<T>() -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: std::error::Error + Send + Sync> + Clone + Send + Sync + 'static,
{
    OsStringValueParser::new().try_map(|value: OsString| value.to_string_lossy().parse::<T>())
}

fn read_seed(text: &str) -> Result<Seed, String> {
    text.trim()
        .parse()
        .map(Seed)
        .map_err(|_| format!("a seed is a whole number from 0 to {}", u64::MAX))
}

/// What the command line asks for.
pub enum Request<Flags> {
    Run(Flags, Console),
    Print(String),
}

pub fn read<Flags: Parser>() -> Result<Request<Flags>, Failure> {
    const TEMPLATE: &str = "{before-help}{about}\n\n{usage-heading} {usage}\n\n{all-args}";
    let width = Stream::Out.width();
    let styled = |command: clap::Command| command.help_template(TEMPLATE).term_width(width);
    let mut command = styled(CommonFlags::augment_args(Flags::command()))
        .mut_subcommands(styled)
        .propagate_version(true);
    let parsed = command.try_get_matches_from_mut(std::env::args_os()).and_then(|matches| {
        let csv = matches!(matches.try_get_one("csv"), Ok(Some(true)));
        Ok((Flags::from_arg_matches(&matches)?, CommonFlags::from_arg_matches(&matches)?, csv))
    });
    let (flags, common, csv) = match parsed {
        Ok(parsed) => parsed,
        Err(error) if error.use_stderr() => return Err(refusal(error)),
        Err(help) => {
            let mut page = Page::new(width, Charset::Ascii);
            page.say(help.to_string().trim_end());
            return Ok(Request::Print(page.text().into()));
        }
    };
    if let Some(shell) = common.completions {
        let (name, mut script) = (command.get_name().to_owned(), Vec::new());
        clap_complete::generate(shell, &mut command, name, &mut script);
        return Ok(Request::Print(String::from_utf8_lossy(&script).into()));
    }
    let format = if common.json {
        Format::Json
    } else if csv {
        Format::Csv
    } else {
        Format::Text
    };
    let charset = if common.ascii { Charset::Ascii } else { Charset::Unicode };
    Ok(Request::Run(flags, Console::new(common.seed, format, charset)))
}

/// Looks at the raw arguments, so that it answers even when they could not be read.
pub fn charset_asked_for() -> Charset {
    let is_asked = std::env::args_os().any(|argument| argument == "--ascii");
    if is_asked { Charset::Ascii } else { Charset::Unicode }
}

/// clap's message, with the user's own words cut to a length that fits a line.
fn refusal(mut error: clap::Error) -> Failure {
    for kind in [ContextKind::InvalidValue, ContextKind::InvalidArg, ContextKind::InvalidSubcommand]
    {
        if let Some(ContextValue::String(words)) = error.get(kind) {
            error.insert(kind, ContextValue::String(shortened(words)));
        }
    }
    Failure::usage(error.to_string().trim_start_matches("error: ").trim_end())
}
