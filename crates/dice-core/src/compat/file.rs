//! Released behaviour of `file` that the encoding libraries lack.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

/// Recognises UTF-16 without a byte-order mark, by the zero bytes of its first two characters.
pub fn utf16_without_mark(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [1..=127, 0, _, 0, ..] => Some(UTF_16LE),
        [0, 1..=127, 0, ..] => Some(UTF_16BE),
        _ => None,
    }
}
