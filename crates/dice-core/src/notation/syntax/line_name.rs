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

/// The position of the last colon that can end a name.
fn colon(text: &str) -> Option<usize> {
    let mut colons = text.rmatch_indices(':').map(|(position, _)| position);
    colons.find(|&position| !is_in_label(&text[..position]) && !is_in_choice(&text[..position]))
}

/// Whether the text ends inside a label like `[fire: 2 rounds]`.
fn is_in_label(before: &str) -> bool {
    before.rfind('[') > before.rfind(']')
}

/// Whether the text is the start of another language's `if`, like `d20 > 10 ? d6 : d8` or
/// `if d20 > 10: d6 else: d8`. Taken for a name, it would leave just the last branch.
fn is_in_choice(before: &str) -> bool {
    let is_ternary = before
        .rsplit_once('?')
        .is_some_and(|(test, branch)| test.contains(['<', '=', '>']) && !branch.trim().is_empty());
    is_ternary || before.split_whitespace().next_back() == Some("else")
}
