//! The flags for graphs: `--svg` and `--title`.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, StringValueParser, TypedValueParser};

/// The value of `--svg`. The console finds it by this type, wherever a program has put the flag.
#[derive(Clone, Debug)]
pub struct SvgPath(pub PathBuf);

/// The value of `--title`, found in the same way.
#[derive(Clone, Debug)]
pub struct Title(pub String);

/// The flags that save a program's graphs as a picture, and give the first one a title.
#[derive(clap::Args, Debug)]
pub struct PictureFlags {
    /// Also save the graphs as one SVG picture
    #[arg(long, global = true, value_name = "FILE")]
    #[arg(value_parser = PathBufValueParser::new().map(SvgPath))]
    svg: Option<SvgPath>,
    /// Give the first graph this title
    #[arg(long, global = true, value_name = "TEXT", allow_hyphen_values = true)]
    #[arg(value_parser = StringValueParser::new().map(Title))]
    title: Option<Title>,
}

impl PictureFlags {
    /// Whether `--svg` was given.
    pub fn has_svg(&self) -> bool {
        self.svg.is_some()
    }

    /// Whether `--title` was given.
    pub fn has_title(&self) -> bool {
        self.title.is_some()
    }
}
