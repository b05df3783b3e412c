//! Reads a text file, and replaces a file whole or not at all.

mod read;
mod replace;

use std::{fs, io};

pub use read::{Decoded, decode, read_text, read_text_from};
pub use replace::{NewFile, replace};

fn require_regular_file(metadata: &fs::Metadata) -> io::Result<()> {
    if metadata.is_file() {
        Ok(())
    } else if metadata.is_dir() {
        Err(io::Error::other("it is a folder, not a regular file"))
    } else {
        Err(io::Error::other("it is not a regular file"))
    }
}
