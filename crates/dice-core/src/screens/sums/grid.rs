//! Tables that are measured before they are laid out: a header, and then rows of as many cells.

use crate::term::{Table, Text};

/// A table of these cells in so many parts, side by side.
pub fn folded(cells: &[Vec<Text>], parts: usize) -> Table {
    let header = cells[0].iter().cycle().take(cells[0].len() * parts);
    let mut table = Table::new(header.map(Text::words));
    let height = (cells.len() - 1).div_ceil(parts);
    for row in 1..=height {
        table.styled_row(cells[row..].iter().step_by(height).flatten().cloned());
    }
    table
}

/// The columns that it takes, with a gap after the last.
pub fn width_of(cells: &[Vec<Text>]) -> usize {
    let widest = |column: usize| cells.iter().map(|row| row[column].columns()).max().unwrap_or(0);
    (0..cells[0].len()).map(|column| widest(column) + 2).sum()
}
