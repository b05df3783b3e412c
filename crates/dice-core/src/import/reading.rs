//! One way to read a table: which columns hold the results, the faces or the counts.

use super::cell::Value;
use super::column::Column;
use super::rolls::Source;
use super::table::Table;

/// Which columns hold what. A `total` is a column that must be the sum of the dice or the counts.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Reading {
    /// Each cell of these columns is a result, or a list of them.
    List(Vec<usize>),
    /// Each of these columns is a die, and each row is added up.
    Dice { faces: Vec<usize>, total: Option<usize> },
    /// Each row has a result, or the faces that add up to it, and counts that are added up.
    Tally { results: Vec<usize>, counts: Vec<usize>, total: Option<usize> },
    /// Each row is a whole tally. Its columns count the `results` that their headings name, or
    /// else each possible result in rising order.
    Wide { results: Option<Vec<Value>>, counts: Vec<usize>, total: Option<usize> },
    /// This column has a count for each possible result, in rising order.
    Counts(usize),
}

impl Reading {
    pub(super) fn is_tally(&self) -> bool {
        !matches!(self, Self::List(_) | Self::Dice { .. })
    }

    /// The columns that are read, with the results first.
    pub(super) fn columns(&self) -> Vec<usize> {
        match self {
            Self::List(columns)
            | Self::Dice { faces: columns, .. }
            | Self::Wide { counts: columns, .. } => columns.clone(),
            Self::Tally { results, counts, .. } => [&results[..], counts].concat(),
            Self::Counts(column) => vec![*column],
        }
    }

    /// Whether a column is read, or checked as a total.
    pub(super) fn uses(&self, column: usize) -> bool {
        match self {
            Self::List(columns) => columns.contains(&column),
            Self::Dice { faces: columns, total } | Self::Wide { counts: columns, total, .. } => {
                columns.contains(&column) || *total == Some(column)
            }
            Self::Tally { results, counts, total } => {
                results.contains(&column) || counts.contains(&column) || *total == Some(column)
            }
            Self::Counts(counts) => *counts == column,
        }
    }

    /// The reading as the user is told it.
    pub(super) fn source(&self, table: &Table) -> Source {
        match self {
            Self::List(all) if all.len() == table.columns.len() && !table.has_header() => {
                Source::List
            }
            Self::List(columns) => Source::Results(table.describe(columns)),
            Self::Dice { faces, .. } => Source::OneColumnADie(table.describe(faces)),
            Self::Tally { results, counts, .. } => {
                Source::Tally { results: table.describe(results), counts: table.describe(counts) }
            }
            Self::Wide { results: Some(_), counts, .. } => {
                Source::OneColumnAResult(table.describe(counts))
            }
            Self::Wide { results: None, .. } | Self::Counts(_) => Source::CountsInOrder,
        }
    }
}

/// A reading, and the table that it reads.
#[derive(Clone)]
pub(super) struct Candidate<'a> {
    pub table: &'a Table,
    pub reading: Reading,
}

impl Candidate<'_> {
    /// The first column that is read. In a tally, it has the results.
    pub(super) fn results(&self) -> &Column {
        &self.table.columns[self.reading.columns()[0]]
    }
}
