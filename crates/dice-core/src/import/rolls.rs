//! The rolls in a file, and an account of how they were read.

use super::place::{Columns, Lines};
use crate::simulate::Tally;

/// The rolls in a file.
#[derive(Clone, Debug)]
pub struct Rolls {
    /// All the rolls together.
    pub tally: Tally,
    /// The rolls of each group, in order of first appearance, if they were grouped by a column.
    pub groups: Vec<Group>,
    /// The result in a last row such as `7+`, whose count includes every higher result.
    pub open_ended: Option<i64>,
    /// Where in the file they were.
    pub source: Source,
    /// The columns with digits that were neither counted nor checked as a total.
    pub columns_left_out: Option<Columns>,
    /// The same for lines: titles, comments, statistics and missing rolls.
    pub lines_left_out: Lines,
}

/// The rolls of one student, die or day.
#[derive(Clone, Debug)]
pub struct Group {
    /// The name, as the file first spells it. Names that differ only in case or spacing are the same.
    pub name: String,
    /// The group's rolls. There may be none.
    pub tally: Tally,
}

/// Where a file has its rolls.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// Every number is a result.
    List,
    /// These columns hold results.
    Results(Columns),
    /// Each of these columns is a die, and each row is added up.
    OneColumnADie(Columns),
    /// Each result stands beside its counts.
    Tally {
        /// The results, or a column for each of the faces that add up to them.
        results: Columns,
        /// The counts, which are added up.
        counts: Columns,
    },
    /// Each of these columns counts the result that its heading names.
    OneColumnAResult(Columns),
    /// There is a count for each possible result, in rising order.
    CountsInOrder,
}
