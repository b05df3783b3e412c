//! Why a file was not read, and what the user may choose from.

use std::ops::RangeInclusive;

use super::options::{Options, RowFilter};
use super::place::{Columns, Lines};
use super::rolls::Source;

/// Why a file was not read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// It has no number that could be a roll.
    NoRolls,
    /// It is a spreadsheet's own file.
    Workbook,
    /// It is some other file that is not plain text.
    NotText,
    /// This line opens a quote that takes in the rows below it.
    UnclosedQuote(u32),
    /// The options name a column that it does not have.
    NoSuchColumn {
        /// The name in the options.
        name: String,
        /// The columns that it has.
        columns: Columns,
    },
    /// No row passes a filter.
    NoSuchRow {
        /// The value that was wanted.
        value: String,
        /// The column that was searched.
        column: Columns,
        /// The first of the values that it has, listed for a message.
        values: String,
    },
    /// The options say that it is a tally, but it is none.
    NotATally,
    /// It lists each result once, with no counts or with shares.
    NoCounts,
    /// These columns each count one result, and the other results have no column.
    SomeResultsCounted(Columns),
    /// None of these columns, which are all that it has, looks like results.
    NoResults(Columns),
    /// It is a tally whose results could be along the top or down the side.
    EitherEdge,
    /// A column names several kinds of dice.
    MixedDice {
        /// That column.
        column: Columns,
        /// The filter that picks the right dice, if they are among them.
        filter: Option<RowFilter>,
    },
    /// A name in the column of groups has U+FFFD, so that two names may have become the same.
    UndecodedName {
        /// That column.
        column: Columns,
        /// The first line with such a name.
        line: u32,
    },
    /// This column has more than [`MAX_GROUPS`](super::MAX_GROUPS) different values.
    TooManyGroups(Columns),
    /// Some cells are wrong. There is one entry for each kind of fault, and at least one.
    Faults(Vec<Fault>),
    /// The user has to choose.
    Ambiguous {
        /// If only one reading was found: the columns of numbers that it does not explain.
        unexplained: Option<Columns>,
        /// The readings, the likeliest first.
        choices: Vec<Choice>,
    },
}

/// One way to read a file that is [ambiguous](Refusal::Ambiguous).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The options that pick it.
    pub options: Options,
    /// Where it takes the rolls from.
    pub source: Source,
    /// How many rolls that gives, or else its first fault.
    pub rolls: Result<u64, Fault>,
}

/// The first cell with some kind of fault, and where the others are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// What is wrong.
    pub kind: FaultKind,
    /// The line of the file, from 1.
    pub line: u32,
    /// The cell's column, unless the fault is in the whole line or the file has no columns.
    pub column: Option<Columns>,
    /// The text of the cell, or of the line.
    pub text: String,
    /// The other cells with a fault of this kind.
    pub others: Lines,
}

/// What can be wrong with a cell or a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// It should be a result or a face.
    NotAWholeNumber,
    /// It has several results, but not as a plain list.
    NotAList,
    /// The dice cannot roll it.
    ImpossibleResult {
        /// The range of all the results, if so many are impossible that the dice may be wrong.
        range: Option<RangeInclusive<i64>>,
        /// How many numbers each row has, if they could be the faces of that many dice.
        row_length: Option<usize>,
    },
    /// Its die has no such face.
    ImpossibleFace {
        /// The sides of that die.
        sides: i64,
        /// The range of all the faces.
        range: RangeInclusive<i64>,
    },
    /// It holds a list that could be results, or faces to add up.
    FacesOrResults,
    /// It should be a count.
    NotACount,
    /// It is blank, and no total shows that the count is 0.
    MissingCount,
    /// It should list one count for each possible result.
    WrongLength,
    /// Its separator could mark thousands or decimals.
    AmbiguousCount,
    /// The line has a count but no result.
    MissingResult,
    /// The line lacks one of its dice.
    MissingDie,
    /// The line has rolls, but does not say whose.
    MissingName,
    /// The headings name results, but not this one.
    MissingColumn(i64),
    /// It is a total, but the numbers that it sums up come to this.
    WrongTotal(i128),
    /// The line is not labelled as a total, but is the sum of the rows below it.
    SumOfRowsBelow,
    /// The line is worded as a remark or a statistic, but its number could be a roll or a count.
    UnexplainedNumber,
    /// It has a row of its own, and is also part of the open-ended row that starts here.
    InOpenEnd(i64),
    /// The counts pass [`Trials::MAX`](crate::Trials::MAX).
    TooManyRolls,
}
