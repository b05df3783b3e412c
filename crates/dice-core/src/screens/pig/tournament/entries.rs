//! A tournament's entries: from the command line, or from the CSV file that a form exports.

use std::str::FromStr;

use crate::pig::{PhraseError, Strategy};
use crate::text::{commas, counted, printable, quoted};

pub(super) const MAX_ENTRIES: usize = 64;

/// What spreadsheets put between cells, depending on their language.
const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];

/// One entry of a tournament.
#[derive(Clone, Debug)]
pub(super) struct Competitor {
    /// The user's text with any control characters spelt out, or else the strategy's own name.
    pub name: String,
    pub strategy: Strategy,
}

impl Competitor {
    fn new(name: &str, strategy: Strategy) -> Self {
        let name = match name.trim() {
            "" => strategy.to_string(),
            name => printable(name),
        };
        Self { name, strategy }
    }
}

/// `STRATEGY` or `NAME=STRATEGY`.
impl FromStr for Competitor {
    type Err = PhraseError;

    fn from_str(text: &str) -> Result<Self, PhraseError> {
        // A name may hold an `=`, and a strategy never does.
        let (name, strategy) = text.rsplit_once('=').unwrap_or(("", text));
        Ok(Self::new(name, strategy.parse()?))
    }
}

/// Why a file gives no list of entries.
#[derive(Debug, thiserror::Error)]
pub(super) enum EntriesError {
    #[error(
        "no column has a heading that contains \"strategy\"; save a CSV file that starts with a \
         line such as: name,strategy"
    )]
    NoHeading,
    #[error("the columns {0} and {1} both hold strategies; delete or rename one of them")]
    TwoStrategyColumns(String, String),
    #[error("there are {} entries, past the limit of {MAX_ENTRIES}; hold two tournaments", commas(*.0 as u64))]
    TooMany(usize),
    #[error(
        "{} cannot be read:\n{}\nA strategy is optimal, or like hold-at-20 or \
         hold-at-21+pace-8+race-71. Correct or delete each of these rows.",
        counted(.0.len() as u64, "row"),
        .0.join("\n")
    )]
    BadRows(Vec<String>),
}

/// A row of the file that is not blank.
struct CsvRow {
    line: usize,
    cells: Vec<String>,
}

impl CsvRow {
    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    fn filled_cells(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    fn has_strategy(&self) -> bool {
        self.cells.iter().any(|cell| cell.parse::<Strategy>().is_ok())
    }

    /// The columns in which this row contains a word, in upper or lower case.
    fn columns_with(&self, word: &str) -> Vec<usize> {
        let has_word = |&column: &usize| self.cells[column].to_lowercase().contains(word);
        (0..self.cells.len()).filter(has_word).collect()
    }
}

/// Reads every entry of a CSV file, or names every row that is wrong.
pub(super) fn from_csv(text: &str) -> Result<Vec<Competitor>, EntriesError> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let (heading, rows) = split_off_heading(split_best(&text)).ok_or(EntriesError::NoHeading)?;
    if rows.len() > MAX_ENTRIES {
        return Err(EntriesError::TooMany(rows.len()));
    }
    let strategy_column = strategy_column(&heading, &rows)?;
    let name_columns = name_columns(&heading, strategy_column);

    let mut entries = Vec::new();
    let mut bad_rows = Vec::new();
    for row in &rows {
        let mut names: Vec<&str> = name_columns.iter().map(|&column| row.cell(column)).collect();
        names.retain(|name| !name.is_empty());
        names.dedup();
        let name = names.join(" ");
        match read_strategy(row, strategy_column, heading.cells.len()) {
            Ok(strategy) => entries.push(Competitor::new(&name, strategy)),
            Err(cause) if name.is_empty() => bad_rows.push(format!("- line {}: {cause}", row.line)),
            Err(cause) => bad_rows.push(format!("- line {}, {}: {cause}", row.line, quoted(&name))),
        }
    }
    if bad_rows.is_empty() { Ok(entries) } else { Err(EntriesError::BadRows(bad_rows)) }
}

/// Splits on the separator that finds the most strategies, or else the most cells.
fn split_best(text: &str) -> Vec<CsvRow> {
    let tables = SEPARATORS.map(|separator| split_rows(text, separator));
    let best = tables.into_iter().max_by_key(|rows| {
        let strategies = rows.iter().filter(|row| row.has_strategy()).count();
        let cells: usize = rows.iter().map(|row| row.cells.len()).sum();
        (strategies, cells)
    });
    best.unwrap_or_default()
}

fn split_rows(text: &str, separator: u8) -> Vec<CsvRow> {
    let mut format = csv::ReaderBuilder::new();
    format.has_headers(false).flexible(true).delimiter(separator).trim(csv::Trim::All);
    let mut rows = Vec::new();
    // Text that is already in memory, in rows of any length, cannot fail to be read.
    for record in format.from_reader(text.as_bytes()).records().flatten() {
        let Some(start) = record.position() else { continue };
        // A record's position is before the empty lines that were skipped to reach it.
        let rest = text.as_bytes().iter().skip(start.byte() as usize);
        let line = start.line() as usize + rest.take_while(|&&byte| byte == b'\n').count();
        rows.push(CsvRow { line, cells: record.iter().map(String::from).collect() });
    }
    rows.retain(|row| row.filled_cells() > 0);
    rows
}

/// The heading, and the rows under it. A title above it may mention "strategy" too, but fills only
/// one cell.
fn split_off_heading(mut rows: Vec<CsvRow>) -> Option<(CsvRow, Vec<CsvRow>)> {
    let rows_before_entries = rows.iter().position(CsvRow::has_strategy).unwrap_or(rows.len());
    let mut candidates =
        (0..rows_before_entries).filter(|&index| !rows[index].columns_with("strategy").is_empty());
    let with_several_cells = candidates.clone().find(|&index| rows[index].filled_cells() > 1);
    let index = with_several_cells.or(candidates.next())?;
    let rows_under = rows.split_off(index + 1);
    Some((rows.pop()?, rows_under))
}

/// A form may also ask "Why this strategy?", so the answers decide between such headings.
fn strategy_column(heading: &CsvRow, rows: &[CsvRow]) -> Result<usize, EntriesError> {
    let candidates = heading.columns_with("strategy");
    let has_a_strategy =
        |&&column: &&usize| rows.iter().any(|row| row.cell(column).parse::<Strategy>().is_ok());
    let mut with_strategies = candidates.iter().filter(has_a_strategy);
    match (with_strategies.next(), with_strategies.next()) {
        (Some(&one), Some(&other)) => Err(EntriesError::TwoStrategyColumns(
            quoted(heading.cell(one)),
            quoted(heading.cell(other)),
        )),
        (column, _) => column.or(candidates.first()).copied().ok_or(EntriesError::NoHeading),
    }
}

/// A name may be split into "First name" and "Last name". The "Username" that some forms add is
/// used only if there is no other name.
fn name_columns(heading: &CsvRow, strategy_column: usize) -> Vec<usize> {
    let mut columns = heading.columns_with("name");
    columns.retain(|&column| column != strategy_column);
    let usernames = heading.columns_with("username");
    if columns != usernames {
        columns.retain(|column| !usernames.contains(column));
    }
    columns
}

/// The row's strategy, or else what is wrong with the row.
fn read_strategy(row: &CsvRow, column: usize, column_count: usize) -> Result<Strategy, String> {
    // A stray separator may have split the strategy itself, or joined two entries in one row.
    if row.cells.iter().skip(column_count).any(|cell| !cell.is_empty()) {
        return Err("it has more cells than the heading".into());
    }
    match row.cell(column) {
        "" => Err("it has no strategy".into()),
        text => text.parse().map_err(|_| format!("{} is not a strategy", quoted(text))),
    }
}
