//! Which cells to mark as the highest.
//!
//! Where the odds only rise or only fall, as with more dice or a higher target, a mark says nothing
//! new. Where they rise and then fall, the highest cell is the best play.

/// Exact values this close, as a share of their size, count as equal. Exploding dice have errors
/// far below it.
const TOLERANCE: f64 = 1e-9;

/// The highest cells of a table, by their index row after row.
#[derive(Debug, PartialEq)]
pub enum Peaks {
    None,
    OfColumns(Vec<usize>),
    OfRows(Vec<usize>),
}

impl Peaks {
    /// The highest of each column if some column rises and then falls, or else likewise of each row.
    pub fn find(cells: &[f64], column_count: usize) -> Self {
        let mut rows = vec![Vec::new(); cells.len() / column_count];
        let mut columns = vec![Vec::new(); column_count];
        for index in 0..cells.len() {
            rows[index / column_count].push(index);
            columns[index % column_count].push(index);
        }
        if let Some(indexes) = highest_of_each(cells, &columns) {
            Self::OfColumns(indexes)
        } else if let Some(indexes) = highest_of_each(cells, &rows) {
            Self::OfRows(indexes)
        } else {
            Self::None
        }
    }

    pub fn indexes(&self) -> &[usize] {
        match self {
            Self::None => &[],
            Self::OfColumns(indexes) | Self::OfRows(indexes) => indexes,
        }
    }
}

/// The highest cells of all these lines. `None` if every line is highest at one of its ends.
fn highest_of_each(cells: &[f64], lines: &[Vec<usize>]) -> Option<Vec<usize>> {
    let mut marked = Vec::new();
    let mut has_inner_peak = false;
    for line in lines {
        let top = line.iter().map(|&index| cells[index]).fold(f64::NEG_INFINITY, f64::max);
        let is_top = |index: &usize| top - cells[*index] <= TOLERANCE * top.abs();
        has_inner_peak |= !is_top(line.first()?) && !is_top(line.last()?);
        // A line that is level has no best cell.
        if !line.iter().all(is_top) {
            marked.extend(line.iter().copied().filter(is_top));
        }
    }
    has_inner_peak.then_some(marked)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_odds_that_rise_and_fall_are_marked() {
        assert_eq!(Peaks::find(&[1.0, 2.0, 3.0], 1), Peaks::None);
        assert_eq!(Peaks::find(&[1.0, 3.0, 3.0], 1), Peaks::None);
        assert_eq!(Peaks::find(&[-3.0, -1.0, -1.0, -2.0], 1), Peaks::OfColumns(vec![1, 2]));
    }

    #[test]
    fn a_table_is_marked_along_the_parameter_that_has_a_best_value() {
        let by_rows = [1.0, 3.0, 2.0, 4.0, 5.0, 6.0];
        assert_eq!(Peaks::find(&by_rows, 3), Peaks::OfRows(vec![1, 5]));
        let by_columns = [1.0, 0.0, 3.0, 0.0, 2.0, 0.0];
        assert_eq!(Peaks::find(&by_columns, 2), Peaks::OfColumns(vec![2]));
    }
}
