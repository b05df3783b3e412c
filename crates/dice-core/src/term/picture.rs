//! Saving graphs as a picture and giving them a title: the flags `--svg`, `--png` and `--title`.

use std::path::PathBuf;

use super::{Console, Failure, FileKind, Plot, files, plot};
use crate::file;

const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// The flags that save a program's graphs as a picture, and give the first one a title.
// The console finds their values by id, wherever a program has put them.
#[derive(clap::Args, Debug)]
pub struct PictureFlags {
    /// Also save the graphs as one SVG picture
    #[arg(id = "svg", long, global = true, value_name = "FILE")]
    _svg: Option<PathBuf>,
    /// The same as a PNG picture, for Google Slides; needs the feature png
    #[arg(id = "png", long, global = true, value_name = "FILE")]
    _png: Option<PathBuf>,
    /// Give the first graph this title
    #[arg(id = "title", long, global = true, value_name = "TEXT", allow_hyphen_values = true)]
    _title: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum PictureFormat {
    Svg,
    Png,
}

impl PictureFormat {
    pub(super) const ALL: [Self; 2] = [Self::Svg, Self::Png];

    /// The extension of such a file, which is also the name and the id of its flag.
    pub(super) fn extension(self) -> &'static str {
        match self {
            Self::Svg => "svg",
            Self::Png => "png",
        }
    }

    fn file_kind(self) -> FileKind {
        match self {
            Self::Svg => FileKind { name: "an SVG picture", matches: is_svg },
            Self::Png => FileKind { name: "a PNG picture", matches: is_png },
        }
    }
}

/// Whether the first element is `<svg>`. An XML declaration, a doctype and comments may come first.
fn is_svg(start: &[u8]) -> bool {
    let text = file::decode(start).text;
    let Some(markup) = text.trim_start().strip_prefix('<') else { return false };
    let first_element = markup.split('<').find(|tag| !tag.starts_with(['?', '!']));
    first_element.and_then(|tag| tag.split([' ', '\t', '\n', '>']).next()) == Some("svg")
}

fn is_png(start: &[u8]) -> bool {
    start.starts_with(PNG_SIGNATURE)
}

/// A picture that the user has asked for.
#[derive(Clone, Debug)]
pub(super) struct PictureFile {
    pub path: PathBuf,
    pub format: PictureFormat,
}

impl PictureFile {
    /// Fails if the picture could not be saved, or should not be.
    fn check(&self) -> Result<(), Failure> {
        let extension = self.path.extension().unwrap_or_default().to_ascii_lowercase();
        let mut other_formats = PictureFormat::ALL.into_iter().filter(|&it| it != self.format);
        if let Some(other) = other_formats.find(|it| extension == it.extension()) {
            return Err(Failure::Usage(format!(
                "--{} saves {}; for {}, use --{} instead",
                self.format.extension(),
                self.format.file_kind().name,
                self.path.display(),
                other.extension()
            )));
        }
        self.format.file_kind().check_replaceable(&self.path)?;
        files::check_writable(&self.path)
    }
}

impl Console {
    /// Whether the graphs are to be saved as a picture.
    pub(crate) fn wants_picture(&self) -> bool {
        !self.pictures.is_empty()
    }

    /// Saves the graphs as one picture if `--svg` or `--png` was given, and otherwise does nothing.
    ///
    /// # Errors
    ///
    /// As for [`save`](Self::save).
    pub fn save_graphs(
        &mut self,
        graphs: impl FnOnce() -> Vec<Plot>,
        caption: &str,
    ) -> Result<(), Failure> {
        self.save_picture(|title| plot::picture(graphs(), title, caption))
    }

    /// As [`save_graphs`](Self::save_graphs), for the SVG that `draw` returns. `draw` gets the text
    /// of `--title`, and returns `None` if there is no graph.
    pub(crate) fn save_picture(
        &mut self,
        draw: impl FnOnce(Option<&str>) -> Option<String>,
    ) -> Result<(), Failure> {
        if !self.wants_picture() {
            return Ok(());
        }
        let Some(svg) = draw(self.title.as_deref()) else { return Ok(()) };
        for PictureFile { path, format } in self.pictures.clone() {
            // Another file may have been saved there during a long run.
            format.file_kind().check_replaceable(&path)?;
            match format {
                PictureFormat::Svg => self.save(&path, &svg)?,
                #[cfg(feature = "png")]
                PictureFormat::Png => self.save(&path, super::png::from_svg(&svg)?)?,
                #[cfg(not(feature = "png"))]
                PictureFormat::Png => unreachable!("the command line refuses --png"),
            }
        }
        self.has_saved_picture = true;
        self.has_shown_title = true;
        Ok(())
    }

    /// It is better to learn of a bad path at the start than after a long run.
    pub(super) fn check_pictures(&self) -> Result<(), Failure> {
        for picture in &self.pictures {
            picture.check()?;
            #[cfg(feature = "png")]
            if picture.format == PictureFormat::Png {
                super::png::system_fonts()?;
            }
        }
        Ok(())
    }

    /// Notes the flags that did nothing. This is known only at the end of a run.
    pub(super) fn note_unused_picture_flags(&mut self) {
        let is_unused = |format| {
            !self.has_saved_picture && self.pictures.iter().any(|picture| picture.format == format)
        };
        let flags = [
            ("--svg", is_unused(PictureFormat::Svg)),
            ("--png", is_unused(PictureFormat::Png)),
            ("--title", self.title.is_some() && !self.has_shown_title),
        ];
        self.note_unused(&flags, "here, as there is no graph");
    }
}
