//! Groups of flags that a program can add to its own, with `#[command(flatten)]`.

use std::ffi::OsString;
use std::str::FromStr;

use clap::Args;
use clap::builder::{OsStringValueParser, TypedValueParser};

use super::{Failure, Page, PictureFlags};
use crate::text::quoted;
use crate::{Roller, Scripted, Seed, Seeded, Sides, Threads};

/// The flag that makes [`Console::report`](super::Console::report) print CSV.
#[derive(Args, Debug)]
pub struct CsvFlag {
    /// Print one CSV table
    #[arg(long, global = true, conflicts_with = "json")]
    csv: bool,
}

impl CsvFlag {
    /// Whether `--csv` was given.
    pub fn is_given(&self) -> bool {
        self.csv
    }
}

/// The flags of a simulated experiment: `--csv`, `--threads`, and the [`PictureFlags`].
#[derive(Args, Debug)]
pub struct ExperimentFlags {
    #[command(flatten)]
    csv: CsvFlag,
    #[command(flatten)]
    _picture: PictureFlags,
    /// Threads to use; the results are the same on any number [default: all cores]
    #[arg(long, global = true, value_name = "N", allow_hyphen_values = true)]
    #[arg(value_parser = parsed::<Threads>())]
    threads: Option<Threads>,
}

impl ExperimentFlags {
    /// The number of threads that was asked for, or else one for each core.
    pub fn threads(&self) -> Threads {
        self.threads.unwrap_or_else(Threads::all_cores)
    }

    /// Whether `--csv` was given.
    pub fn csv(&self) -> bool {
        self.csv.is_given()
    }

    /// Whether `--threads` was given.
    pub fn has_threads(&self) -> bool {
        self.threads.is_some()
    }
}

/// The flag that replaces random dice with a list of faces, to try out a game's rules.
#[derive(Args, Debug)]
pub struct FacesFlag {
    /// Use these faces, one for each die, in place of random ones: "3,4,1,3"
    #[arg(long, global = true, value_name = "LIST", allow_hyphen_values = true)]
    faces: Option<String>,
}

impl FacesFlag {
    /// Whether `--faces` was given.
    pub fn is_given(&self) -> bool {
        self.faces.is_some()
    }

    /// A roller that gives the listed faces, or without the flag the seed's random ones.
    ///
    /// # Errors
    ///
    /// If the list holds anything that is not a face of a die with these sides.
    pub fn roller(&self, seed: Seed, sides: Sides) -> Result<Box<dyn Roller>, Failure> {
        let Some(list) = &self.faces else { return Ok(Box::new(Seeded::new(seed))) };
        match parse_faces(list, sides) {
            Ok(script) => Ok(Box::new(script)),
            Err(cause) => Err(Failure::usage(format!("--faces: {cause}"))),
        }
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

fn parse_faces(list: &str, sides: Sides) -> Result<Scripted, String> {
    let mut faces: Vec<u32> = Vec::new();
    for item in list.split(',') {
        let Ok(face) = item.trim().parse() else {
            return Err(format!(
                "{} is not a face; list numbers from 1 to {}, with commas between them",
                quoted(item),
                sides.get()
            ));
        };
        faces.push(face);
    }
    Scripted::new(sides, faces).map_err(|error| error.to_string())
}

/// A clap `value_parser` that reads a value with its `FromStr`. Unlike clap's own, it passes on
/// text that is not UTF-8, so that the type's message, which says what is allowed, is shown.
pub fn parsed<T>() -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: std::error::Error + Send + Sync> + Clone + Send + Sync + 'static,
{
    OsStringValueParser::new().try_map(|value: OsString| value.to_string_lossy().parse::<T>())
}
