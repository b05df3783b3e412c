//! Saving graphs as a picture and giving them a title: the flags `--svg` and `--title`.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, StringValueParser, TypedValueParser};

use super::{Console, Failure};

const NO_GRAPH: &str = "here, as there is no graph";

/// The value of `--svg`. The console finds it by this type, wherever a program has put the flag.
#[derive(Clone, Debug)]
pub(crate) struct SvgPath(pub PathBuf);

/// The value of `--title`, found in the same way.
#[derive(Clone, Debug)]
pub(crate) struct Title(pub String);

/// The flags that save a program's graphs as a picture, and give the first one a title.
#[derive(clap::Args, Debug)]
pub struct PictureFlags {
    /// Also save the graphs as one SVG picture
    #[arg(id = "svg", long, global = true, value_name = "FILE")]
    #[arg(value_parser = PathBufValueParser::new().map(SvgPath))]
    _svg: Option<SvgPath>,
    /// Give the first graph this title
    #[arg(id = "title", long, global = true, value_name = "TEXT", allow_hyphen_values = true)]
    #[arg(value_parser = StringValueParser::new().map(Title))]
    _title: Option<Title>,
}

/// See [`Console::save_picture`].
pub(crate) fn save(
    console: &mut Console,
    draw: impl FnOnce(Option<&str>) -> Option<String>,
) -> Result<(), Failure> {
    let Some(path) = console.picture.clone() else { return Ok(()) };
    let Some(picture) = draw(console.title.as_deref()) else { return Ok(()) };
    console.save(&path, &picture)?;
    console.has_saved_picture = true;
    Ok(())
}

/// Notes what `--svg` and `--title` did that the user may not expect. This comes at the end of a
/// run, when it is known, and where the result does not push it off the screen.
pub(crate) fn note_surprises(console: &mut Console) {
    if !console.has_saved_picture {
        let is_title_unused = console.title.is_some() && !console.is_title_accounted_for;
        console.note_unused(
            &[("--svg", console.wants_picture()), ("--title", is_title_unused)],
            NO_GRAPH,
        );
    } else if let Some(path) = console.picture.clone().filter(|path| has_other_extension(path)) {
        console.note(format!(
            "note: {} is an SVG file, whatever its name says. Rename it to end in .svg, so that \
             other programs can open it.",
            path.display()
        ));
    }
}

fn has_other_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("svg"))
}
