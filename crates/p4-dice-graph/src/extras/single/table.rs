//! The table of results: a row for each bin, with its count beside what the exact odds expect.

use dice_core::exact::{Event, Fraction};
use dice_core::screens::sums::{Bin, Bins, MAX_BINS, ResultKind, SumView, Sums, outlier_mark};
use dice_core::stats::{Binomial, Estimate};
use dice_core::term::{Style, Table, Text};
use dice_core::text::{commas, count_range, decimals_for, decimals_of_share, percent};

use crate::extras::options::Detail;

/// The longest `ways/total` or fraction, in characters, beside a graph or beside the counts.
const SHORT_FRACTION: usize = 11;
/// The longest fraction in a complete table of exact odds.
const LONG_FRACTION: usize = 21;
/// With more ways than this in all, fractions in lowest terms are easier to read.
const MAX_TOTAL_WAYS: u64 = 10_000_000;

/// The columns of a table, before it is laid out.
pub struct ResultTable {
    columns: Vec<Column>,
    has_outliers: bool,
}

struct Column {
    heading: String,
    cells: Vec<Text>,
}

impl Column {
    fn new(heading: &str, style: Style, cells: impl Iterator<Item = String>) -> Self {
        Self { heading: heading.into(), cells: cells.map(|cell| style.on(cell)).collect() }
    }
}

/// `Sums of 2d6 in 1,000 rolls`
pub fn title(sums: &Sums) -> String {
    let dice = sums.dice();
    let subject = match dice.result_kind() {
        ResultKind::Sum => format!("Sums of {dice}"),
        ResultKind::Wait => format!("Waiting times of {dice}"),
        ResultKind::Other => format!("Results of {dice}"),
    };
    if sums.has_rolls() { format!("{subject} in {}", sums.sample_size()) } else { subject }
}

impl ResultTable {
    /// Every column and digit, for a pipe or a file.
    pub fn complete(sums: &Sums, view: SumView) -> Self {
        Self::new(sums, &Bins::of(sums, MAX_BINS).rows(), view, Detail::Complete)
    }

    pub fn new(sums: &Sums, rows: &[Bin], view: SumView, detail: Detail) -> Self {
        let events: Vec<Event> = rows.iter().map(|bin| bin.event(view)).collect();
        let counts: Vec<Estimate> =
            events.iter().map(|event| sums.tally().estimate(event)).collect();
        let chances: Option<Vec<Fraction>> =
            events.iter().map(|event| sums.dice().chance(event)).collect();

        let labels = label_column(sums.dice().result_kind().noun(), rows, view);
        let mut table = Self { columns: vec![labels], has_outliers: false };
        match chances {
            Some(chances) if sums.has_rolls() => table.add_both(sums, &counts, &chances, detail),
            Some(chances) => table.add_exact_odds(sums, &chances, detail),
            None => table.add_rolls(sums, &counts, detail),
        }
        table
    }

    /// The columns for rolls that have no exact odds.
    fn add_rolls(&mut self, sums: &Sums, counts: &[Estimate], detail: Detail) {
        self.columns.push(count_column(counts));
        self.columns.push(share_column(counts, percent_decimals(sums, detail)));
    }

    /// The columns for exact odds with no rolls.
    fn add_exact_odds(&mut self, sums: &Sums, chances: &[Fraction], detail: Detail) {
        self.columns.push(exact_column(chances, percent_decimals(sums, detail).max(2)));
        let longest = if detail == Detail::Complete { LONG_FRACTION } else { SHORT_FRACTION };
        let ways = ways_column(sums, chances, longest);
        self.columns.extend(ways.or_else(|| fraction_column(chances, longest)));
    }

    /// The columns for rolls beside their exact odds.
    fn add_both(&mut self, sums: &Sums, counts: &[Estimate], chances: &[Fraction], detail: Detail) {
        let pairs = counts.iter().zip(chances);
        let marks: Vec<&str> = pairs.map(|(&count, chance)| outlier_mark(count, chance)).collect();
        self.has_outliers = marks.iter().any(|mark| !mark.is_empty());

        // In a pipe the marks have the last column, so that the counts stay plain numbers.
        if self.has_outliers && detail != Detail::Complete {
            self.columns.push(with_marks(count_column(counts), &marks));
        } else {
            self.columns.push(count_column(counts));
        }
        self.columns.push(expected_column(chances, sums.rolls(), detail));
        if detail == Detail::Brief {
            return;
        }

        let decimals = percent_decimals(sums, detail);
        self.columns.push(range_column(chances, sums.rolls()));
        self.columns.push(share_column(counts, decimals));
        self.columns.push(exact_column(chances, decimals.max(1)));
        if detail == Detail::Complete {
            self.columns.extend(ways_column(sums, chances, SHORT_FRACTION));
            if self.has_outliers {
                let cells = marks.into_iter().map(Text::from).collect();
                self.columns.push(Column { heading: String::new(), cells });
            }
        }
    }

    /// Whether any count is marked as outside its 95% range.
    pub fn has_outliers(&self) -> bool {
        self.has_outliers
    }

    pub fn rows(&self) -> usize {
        self.columns[0].cells.len()
    }

    /// Drops the two percentages that follow the 95% ranges, to make room for a graph.
    pub fn drop_percentages(&mut self) {
        self.columns.truncate(4);
    }

    pub fn to_table(&self) -> Table {
        self.folded(1)
    }

    /// The table cut into this many parts, which stand side by side.
    pub fn folded(&self, parts: usize) -> Table {
        let headings: Vec<&str> =
            self.columns.iter().map(|column| column.heading.as_str()).collect();
        let mut table = Table::new(headings.repeat(parts));
        let height = self.rows().div_ceil(parts);
        for line in 0..height {
            let mut cells = Vec::new();
            for row in (line..self.rows()).step_by(height) {
                cells.extend(self.columns.iter().map(|column| column.cells[row].clone()));
            }
            table.styled_row(cells);
        }
        table
    }
}

/// A screen shows only the digits that mean something after this many rolls.
fn percent_decimals(sums: &Sums, detail: Detail) -> usize {
    if detail == Detail::Complete {
        decimals_for(sums.rolls())
    } else {
        decimals_of_share(sums.rolls())
    }
}

/// The labels are padded, since a table would align them to the left once one says "or more".
fn label_column(heading: &str, rows: &[Bin], view: SumView) -> Column {
    let labels: Vec<String> = rows.iter().map(|bin| bin.label(view)).collect();
    let width = labels.iter().map(String::len).fold(heading.len(), usize::max);
    let cells = labels.iter().map(|label| format!("{label:>width$}").into()).collect();
    Column { heading: format!("{heading:>width$}"), cells }
}

fn count_column(counts: &[Estimate]) -> Column {
    Column::new("count", Style::Simulated, counts.iter().map(|rolls| commas(rolls.count())))
}

/// Puts each mark after its cell, and a space after the other cells to keep the digits aligned.
fn with_marks(column: Column, marks: &[&str]) -> Column {
    let cells = column.cells.into_iter().zip(marks).map(|(cell, mark)| cell + format!("{mark:1}"));
    Column { heading: column.heading + " ", cells: cells.collect() }
}

fn expected_column(chances: &[Fraction], rolls: u64, detail: Detail) -> Column {
    let expected_count = |chance: &Fraction| {
        let expected = chance.clone() * Fraction::from(i128::from(rolls));
        if detail == Detail::Complete {
            expected.decimal(2)
        } else if expected.value() < 0.05 {
            "<0.1".into()
        } else if expected.value() < 1.0 || rolls < 10_000 {
            expected.decimal(1)
        } else {
            expected.decimal(0)
        }
    };
    Column::new("expected", Style::Exact, chances.iter().map(expected_count))
}

fn range_column(chances: &[Fraction], rolls: u64) -> Column {
    let range =
        |chance: &Fraction| count_range(Binomial::new(rolls, chance.value()).likely_range());
    Column::new("95% range", Style::Likely, chances.iter().map(range))
}

fn share_column(counts: &[Estimate], decimals: usize) -> Column {
    Column::new(
        "share",
        Style::Simulated,
        counts.iter().map(|rolls| percent(rolls.value(), decimals)),
    )
}

fn exact_column(chances: &[Fraction], decimals: usize) -> Column {
    Column::new("exact", Style::Exact, chances.iter().map(|chance| chance.percent(decimals)))
}

/// The ways out of the total, not reduced: `6/36`. `None` if one could be longer than `longest`.
fn ways_column(sums: &Sums, chances: &[Fraction], longest: usize) -> Option<Column> {
    // A loop has no fixed set of equally likely rolls to count.
    if sums.dice().expression().has_loop() {
        return None;
    }
    let total = u64::try_from(sums.dice().distribution()?.total_ways()).ok()?;
    if total > MAX_TOTAL_WAYS || format!("{total}/{total}").len() > longest {
        return None;
    }
    let mut cells = Vec::new();
    for chance in chances {
        let ways = (chance.clone() * Fraction::from(i128::from(total))).floor()?;
        cells.push(format!("{ways}/{total}"));
    }
    Some(Column::new("ways", Style::Exact, cells.into_iter()))
}

/// The chances in lowest terms, for as many rows from the top as are no longer than `longest`.
/// The first rows of a wait, `1/6`, `5/36` and `25/216`, show its pattern.
fn fraction_column(chances: &[Fraction], longest: usize) -> Option<Column> {
    let short = |chance: &Fraction| chance.short().filter(|fraction| fraction.len() <= longest);
    let mut cells: Vec<String> = chances.iter().map_while(short).collect();
    if cells.len() < chances.len().min(3) {
        return None;
    }
    cells.resize(chances.len(), String::new());
    Some(Column::new("fraction", Style::Exact, cells.into_iter()))
}
