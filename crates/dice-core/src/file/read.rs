//! Reads a text file of limited size.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use super::require_regular_file;
use crate::text::commas;

/// The text of a file.
#[derive(Debug, PartialEq, Eq)]
pub struct Decoded {
    /// The text, with `\n` line ends and no byte-order mark.
    pub text: String,
    /// Whether some bytes were not valid, and have been replaced with U+FFFD.
    pub had_errors: bool,
}

/// Reads a regular file of at most `limit_kib` KiB, and [decodes](decode) it.
///
/// # Errors
///
/// If the file cannot be read, is not a regular file, or is over the limit.
pub fn read_text(path: &Path, limit_kib: u64) -> io::Result<Decoded> {
    // This is checked first, because opening a named pipe would block.
    require_regular_file(&fs::metadata(path)?)?;
    read_text_from(&mut File::open(path)?, limit_kib)
}

/// As [`read_text`], from any source, such as standard input.
///
/// # Errors
///
/// If the source cannot be read, or is over the limit.
pub fn read_text_from(source: &mut dyn Read, limit_kib: u64) -> io::Result<Decoded> {
    let limit = limit_kib.saturating_mul(1024);
    let mut bytes = Vec::new();
    source.take(limit.saturating_add(1)).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        let message = format!("it is larger than the limit of {}", size_in_words(limit_kib));
        return Err(io::Error::new(ErrorKind::FileTooLarge, message));
    }
    Ok(decode(&bytes))
}

/// Decodes UTF-8, or UTF-16 with its byte-order mark.
pub fn decode(bytes: &[u8]) -> Decoded {
    let (text, _encoding, had_errors) = encoding_rs::UTF_8.decode(bytes);
    let mut text = text.replace("\r\n", "\n");
    if text.contains('\r') {
        text = text.replace('\r', "\n");
    }
    Decoded { text, had_errors }
}

fn size_in_words(kib: u64) -> String {
    if kib > 0 && kib.is_multiple_of(1024) {
        format!("{} MiB", commas(kib / 1024))
    } else {
        format!("{} KiB", commas(kib))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(mut bytes: &[u8]) -> (String, bool) {
        let Decoded { text, had_errors } = read_text_from(&mut bytes, u64::MAX).unwrap();
        (text, had_errors)
    }

    #[test]
    fn text_reads_the_same_however_it_was_saved() {
        let windows = "\u{feff}a café’s\r\n\r\nend\r\n";
        for saved in [
            windows.as_bytes().to_vec(),
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            "a café’s\r\rend\r".into(),
        ] {
            assert_eq!(read(&saved), ("a café’s\n\nend\n".into(), false), "{saved:?}");
        }
        assert_eq!(read(b""), (String::new(), false));
    }

    #[test]
    fn other_bytes_are_replaced_and_reported() {
        assert_eq!(read(b"caf\xe9,5"), ("caf\u{fffd},5".into(), true));
        assert_eq!(read("\u{fffd}".as_bytes()), ("\u{fffd}".into(), false));
    }

    #[test]
    fn the_size_limit_is_exact_and_named() {
        let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        fs::write(&path, "x".repeat(1024)).unwrap();
        assert_eq!(read_text(&path, 1).unwrap().text.len(), 1024);
        fs::write(&path, "x".repeat(1025)).unwrap();
        assert_eq!(read_text(&path, 1).unwrap_err().kind(), ErrorKind::FileTooLarge);
        assert_eq!([0, 1500, 2048].map(size_in_words), ["0 KiB", "1,500 KiB", "2 MiB"]);
    }
}
