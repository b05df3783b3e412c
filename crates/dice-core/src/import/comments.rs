//! Tells a comment from a cell that has `#` for another reason.

use super::cell::{Cell, has_digit};

/// What the last row that was kept looks like.
#[derive(Clone, Copy)]
pub(super) struct RowAbove {
    width: usize,
    starts_with_number: bool,
    starts_with_id: bool,
}

impl RowAbove {
    pub(super) fn new(first_cell: &str, width: usize) -> Self {
        let starts_with_number = first_cell.starts_with(|c: char| c.is_ascii_digit());
        Self { width, starts_with_number, starts_with_id: is_id(first_cell) }
    }
}

/// Whether a whole row is a comment. `#`, `# of rolls`, `#1` and `#1 Fans` may be cells instead.
pub(super) fn is_comment(cells: &[&str], above: Option<RowAbove>) -> bool {
    let Some(after) = cells.first().and_then(|first| first.strip_prefix('#')) else { return false };
    let has_other_cells = cells[1..].iter().any(|cell| !cell.is_empty());
    if is_spreadsheet_error(after) {
        return false;
    } else if !has_other_cells || after.starts_with([' ', '#']) && !after.starts_with(" of ") {
        return true;
    }
    let has_number = cells[1..].iter().any(|cell| Cell::new(cell).is_whole());
    let fits_table = match above {
        Some(above) if above.starts_with_id => is_id(cells[0]) || above.width == cells.len(),
        Some(above) => above.width == cells.len() && !above.starts_with_number,
        None => is_id(cells[0]) || !has_number,
    };
    !(after.is_empty() || after.starts_with(" of ") || fits_table)
}

/// Splits `7 # on the floor` into its numbers and its comment.
pub(super) fn after_number(text: &str) -> Option<(&str, &str)> {
    let (before, comment) = text.split_at(text.find(" #")?);
    let stands_apart = comment.starts_with(" # ") || !before.contains(char::is_alphabetic);
    let follows_number = before.trim_end().ends_with(char::is_numeric);
    let is_comment = follows_number && stands_apart && !is_spreadsheet_error(&comment[2..]);
    is_comment.then(|| (before.trim_end(), comment.trim_start()))
}

fn is_id(cell: &str) -> bool {
    cell.strip_prefix('#').and_then(|after| after.get(..1)).is_some_and(has_digit)
}

/// `#N/A` or `#REF!`, without the `#`.
fn is_spreadsheet_error(after: &str) -> bool {
    after.starts_with("N/A") || after.contains('!') && !after.contains(' ')
}
