//! What the user says about a file.

/// What the numbers in a file are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Results, one for each roll.
    List,
    /// Results with their counts.
    Tally,
}

/// How to read a file. By default the file itself must make that clear.
///
/// A column is named by its heading, in any case, or by its number, from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// The column to read, or several, as in `2,3` or `2-6`. All others are set aside.
    pub column: Option<String>,
    /// What the numbers are.
    pub layout: Option<Layout>,
    /// Only the rows that pass all of these are read.
    pub filters: Vec<RowFilter>,
    /// The column that says whose rolls each row has. Each of its values gets a tally of its own.
    pub group_by: Option<String>,
}

/// Picks the rows that have this value in this column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RowFilter {
    /// The heading or number of the column.
    pub column: String,
    /// The value, in any case. `4` matches `4.0`, and `d20` matches `1D20`.
    pub value: String,
}
