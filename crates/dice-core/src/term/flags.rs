//! The flags that programs share.

use std::ffi::OsString;
use std::str::FromStr;

use clap::builder::{BoolValueParser, OsStringValueParser, TypedValueParser};
use clap::error::{ContextKind, ContextValue};
use clap::parser::ValueSource;
use clap::{ArgAction, ArgMatches, Args, FromArgMatches};
use clap_complete::Shell;

use super::Failure;
use super::console::{Console, Format};
use super::page::{Charset, Page};
use super::picture::{PictureFlags, SvgPath, Title};
use super::stream::Stream;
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

/// The value of `--csv`. The console knows it by this type, wherever a program has put the flag.
#[derive(Clone, Debug)]
struct Csv(bool);

/// The flag that makes [`Console::report`] print CSV.
#[derive(Args, Debug)]
pub struct CsvFlag {
    /// Print one CSV table
    #[arg(long, global = true, conflicts_with = "json")]
    #[arg(action = ArgAction::SetTrue, value_parser = BoolValueParser::new().map(Csv))]
    csv: Csv,
}

impl CsvFlag {
    /// Whether `--csv` was given.
    pub fn is_given(&self) -> bool {
        self.csv.0
    }
}

/// The flags of a simulated experiment: `--csv`, `--svg`, `--title` and `--threads`.
#[derive(Args, Debug)]
pub struct ExperimentFlags {
    #[command(flatten)]
    csv: CsvFlag,
    #[command(flatten)]
    picture: PictureFlags,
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
        self.csv.is_given()
    }

    /// Whether `--svg` was given.
    pub fn has_svg(&self) -> bool {
        self.picture.has_svg()
    }

    /// Whether `--threads` was given.
    pub fn has_threads(&self) -> bool {
        self.threads.is_some()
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
pub enum Request {
    Run(ArgMatches, Console),
    Print(String),
}

/// `own` holds the program's own flags.
pub fn read(own: clap::Command, args: Vec<OsString>) -> Result<Request, Failure> {
    const TEMPLATE: &str = "{before-help}{about}\n\n{usage-heading} {usage}\n\n{all-args}";
    let width = Stream::Out.width();
    let styled = |command: clap::Command| command.help_template(TEMPLATE).term_width(width);
    let mut command =
        styled(CommonFlags::augment_args(own)).mut_subcommands(styled).propagate_version(true);
    command = super::help::hide_flags(command);
    let parsed = command
        .try_get_matches_from_mut(args)
        .and_then(|matches| Ok((CommonFlags::from_arg_matches(&matches)?, matches)));
    let (common, matches) = match parsed {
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
    let csv = value_of_type::<Csv>(&matches);
    let format = match csv {
        Some(Csv(true)) if common.json => {
            return Err(Failure::usage("--csv cannot be used with --json"));
        }
        _ if common.json => Format::Json,
        Some(Csv(true)) => Format::Csv,
        _ => Format::Text,
    };
    let charset = if common.ascii { Charset::Ascii } else { Charset::Unicode };
    let mut console = Console::new(common.seed, format, charset);
    console.picture = value_of_type(&matches).map(|SvgPath(path)| path.clone());
    console.title = value_of_type(&matches).map(|Title(title)| title.clone());
    console.has_extra_flags = has_extra_flags(&command, &matches);
    if csv.is_some() && format != Format::Text && matches.subcommand().is_none() {
        console.note_unused(&[("--ascii", common.ascii)], "on JSON or CSV");
    }
    Ok(Request::Run(matches, console))
}

fn has_extra_flags(command: &clap::Command, matches: &ArgMatches) -> bool {
    let is_given = |id: &str| matches.value_source(id) == Some(ValueSource::CommandLine);
    let mut ids = matches.ids().map(|id| id.as_str());
    let is_flag = |id: &str| command.get_arguments().any(|flag| flag.get_id() == id);
    let is_extra = |id: &str| is_flag(id) && is_given(id) && !["seed", "ascii"].contains(&id);
    matches.subcommand().is_some() || ids.any(is_extra)
}

fn value_of_type<T: Clone + Send + Sync + 'static>(matches: &ArgMatches) -> Option<&T> {
    let own = matches.ids().find_map(|id| matches.try_get_one(id.as_str()).ok().flatten());
    own.or_else(|| value_of_type(matches.subcommand()?.1))
}

/// clap's message, with the user's own words cut to a length that fits a line.
pub fn refusal(mut error: clap::Error) -> Failure {
    for kind in [ContextKind::InvalidValue, ContextKind::InvalidArg, ContextKind::InvalidSubcommand]
    {
        if let Some(ContextValue::String(words)) = error.get(kind) {
            error.insert(kind, ContextValue::String(shortened(words)));
        }
    }
    Failure::usage(error.to_string().trim_start_matches("error: ").trim_end())
}
