//! One way to read a table: which columns hold the results, the faces or the counts.

use super::table::Table;

/// Which columns hold what. A `total` is a column that must be the sum of the dice or the counts.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Reading {
    /// Each cell of these columns is a result.
    List(Vec<usize>),
    /// Each of these columns is a die, and each row is added up.
    Dice { faces: Vec<usize>, total: Option<usize> },
    /// Each row has a result, or the faces that add up to it, and counts that are added up.
    Tally { results: Vec<usize>, counts: Vec<usize>, total: Option<usize> },
    /// The cells of these columns are a count for each possible result, in rising order.
    Counts(Vec<usize>),
}

impl Reading {
    pub(super) fn is_tally(&self) -> bool {
        matches!(self, Self::Tally { .. } | Self::Counts(_))
    }

    /// The columns that are read, with the results first.
    pub(super) fn columns(&self) -> Vec<usize> {
        match self {
            Self::List(columns) | Self::Counts(columns) | Self::Dice { faces: columns, .. } => {
                columns.clone()
            }
            Self::Tally { results, counts, .. } => [&results[..], counts].concat(),
        }
    }

    /// The words that follow "Read it as".
    pub(super) fn describe(&self, table: &Table) -> String {
        match self {
            Self::List(all) if all.len() == table.columns.len() && !table.has_header => {
                "a list of results".into()
            }
            Self::List(columns) => format!("the results in {}", table.describe(columns)),
            Self::Dice { faces, .. } => {
                format!("one column a die, adding up {}", table.names(faces))
            }
            Self::Tally { results, counts, .. } => {
                let kind = if results.len() > 1 { "faces" } else { "results" };
                let (results, counts) = (table.describe(results), table.describe(counts));
                format!("a tally, with {kind} in {results} and counts in {counts}")
            }
            Self::Counts(_) => "a count for each result, in rising order".into(),
        }
    }

    /// The columns with numbers that are neither read nor checked as a total.
    pub(super) fn unread_columns(&self, table: &Table) -> Vec<usize> {
        let mut used = self.columns();
        if let Self::Dice { total, .. } | Self::Tally { total, .. } = self {
            used.extend(total);
        }
        used.sort_unstable();
        let mut unread = table.columns_where(|column| column.has_digits && !column.is_filter);
        unread.retain(|index| used.binary_search(index).is_err());
        unread
    }
}
