//! Reads a text file of limited size, and detects its encoding.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::require_regular_file;
use crate::text::commas;

/// How much of a file is looked at to guess a legacy encoding.
const SAMPLE_BYTES: usize = 16 * 1024;

/// Reads a regular file of at most `limit_kib` KiB as text with `\n` line ends.
///
/// UTF-8 and UTF-16 are recognised, with or without a byte-order mark. For anything else the
/// encoding is guessed as a web browser would, with a preference for Windows-1252 (Latin-1).
///
/// # Errors
///
/// If the file cannot be read, is not a regular file, or is over the limit.
pub fn read_text(path: &Path, limit_kib: u64) -> io::Result<String> {
    // This is checked first, because opening a named pipe would block.
    require_regular_file(&fs::metadata(path)?)?;
    read_text_from(&mut File::open(path)?, limit_kib)
}

/// As [`read_text`], from any source, such as standard input. UTF-8 is never copied.
pub(crate) fn read_text_from(source: &mut dyn Read, limit_kib: u64) -> io::Result<String> {
    let limit = limit_kib.saturating_mul(1024);
    let mut bytes = Vec::new();
    source.take(limit.saturating_add(1)).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        let message = format!("it is larger than the limit of {}", size_in_words(limit_kib));
        return Err(io::Error::new(ErrorKind::FileTooLarge, message));
    }
    let mut text = decode(bytes);
    let mark_length = text.len() - text.trim_start_matches('\u{feff}').len();
    text.drain(..mark_length);
    Ok(with_unix_line_ends(text))
}

fn size_in_words(kib: u64) -> String {
    if kib > 0 && kib.is_multiple_of(1024) {
        format!("{} MiB", commas(kib / 1024))
    } else {
        format!("{} KiB", commas(kib))
    }
}

/// Converts to UTF-8. A byte-order mark is kept, as a character.
fn decode(bytes: Vec<u8>) -> String {
    let known = Encoding::for_bom(&bytes).map(|(encoding, _mark_length)| encoding);
    let bytes = if known.is_none_or(|encoding| encoding == UTF_8) {
        match String::from_utf8(bytes) {
            Ok(text) => return text,
            Err(error) => error.into_bytes(),
        }
    } else {
        bytes
    };
    let encoding = known.unwrap_or_else(|| guess_legacy_encoding(&bytes));
    let (text, _had_errors) = encoding.decode_without_bom_handling(&bytes);
    text.into_owned()
}

fn guess_legacy_encoding(bytes: &[u8]) -> &'static Encoding {
    // Only the bytes around the first that is not ASCII tell encodings apart.
    let first_non_ascii = bytes.iter().position(|byte| !byte.is_ascii()).unwrap_or(0);
    let start = first_non_ascii.saturating_sub(SAMPLE_BYTES / 2);
    let end = bytes.len().min(start + SAMPLE_BYTES);

    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[start..end], end == bytes.len());
    // The detector takes a web domain as its hint. A western one keeps a file with only one or two
    // accented letters from being read as Baltic or Central European.
    detector.guess(Some(b"uk"), Utf8Detection::Deny)
}

/// Replaces `\r\n` and `\r` with `\n`, in place.
fn with_unix_line_ends(text: String) -> String {
    if !text.contains('\r') {
        return text;
    }
    let mut bytes = text.into_bytes();
    let mut follows_return = false;
    bytes.retain_mut(|byte| {
        let is_second_half = follows_return && *byte == b'\n';
        follows_return = *byte == b'\r';
        if follows_return {
            *byte = b'\n';
        }
        !is_second_half
    });
    String::from_utf8(bytes).expect("changing ASCII bytes keeps UTF-8 valid")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(mut bytes: &[u8]) -> String {
        read_text_from(&mut bytes, u64::MAX).unwrap()
    }

    #[test]
    fn text_reads_the_same_however_it_was_saved() {
        let windows = "\u{feff}a café’s\r\n\r\nend\r\n";
        for saved in [
            windows.as_bytes().to_vec(),
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            b"a caf\xe9\x92s\r\rend\r".to_vec(),
        ] {
            assert_eq!(read(&saved), "a café’s\n\nend\n", "{saved:?}");
        }
        assert_eq!(read(b""), "");
        assert_eq!(read(b"\xef\xbb\xbfa\xff"), "a\u{fffd}");
    }

    #[test]
    fn a_single_western_word_is_read_as_windows_1252() {
        let words =
            "Würfel año naïve dé à João Søren Åsa Þór più Zoë ÉLÈVE Größe n° 2×3 £5 ½ – œuf";
        for word in words.split(' ') {
            let text = format!("{word},count\n1,5\n");
            assert_eq!(read(&encoding_rs::WINDOWS_1252.encode(&text).0), text);
        }
    }

    #[test]
    fn other_legacy_encodings_are_detected() {
        for (encoding, text) in [
            (encoding_rs::WINDOWS_1251, "результат броска,количество выпадений\n1,5\n"),
            (encoding_rs::SHIFT_JIS, "サイコロの出た目,出た回数\n1,5\n"),
        ] {
            assert_eq!(read(&encoding.encode(text).0), text);
        }
    }

    #[test]
    fn the_size_limit_is_exact_and_named() {
        let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        fs::write(&path, "x".repeat(1024)).unwrap();
        assert_eq!(read_text(&path, 1).unwrap().len(), 1024);
        fs::write(&path, "x".repeat(1025)).unwrap();
        assert_eq!(read_text(&path, 1).unwrap_err().kind(), ErrorKind::FileTooLarge);
        assert_eq!([0, 1500, 2048].map(size_in_words), ["0 KiB", "1,500 KiB", "2 MiB"]);
    }
}
