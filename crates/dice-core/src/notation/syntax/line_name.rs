//! The name of a line: the text before the colon in `Greatsword: 2d6+4`.

use crate::text::printable;

/// The line's name, if it has one, on one line and safe to print.
pub(crate) fn line_name(text: &str) -> Option<String> {
    let words: Vec<&str> = text[..colon(text)?].split_whitespace().collect();
    (!words.is_empty()).then(|| printable(&words.join(" ")))
}

/// The byte offset just past the name and its colon, or 0 if there is none.
pub(super) fn start_of_dice(text: &str) -> usize {
    colon(text).map_or(0, |position| position + 1)
}

/// The position of the last colon that is not in a label like `[fire: 2 rounds]`.
fn colon(text: &str) -> Option<usize> {
    let is_in_label = |position: usize| text[..position].rfind('[') > text[..position].rfind(']');
    text.rmatch_indices(':').map(|(position, _)| position).find(|&position| !is_in_label(position))
}
