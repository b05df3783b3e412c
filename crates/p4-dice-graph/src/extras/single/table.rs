//! The table of results: a row for each bin, with its count beside what the exact odds expect.

use dice_core::exact::Fraction;
use dice_core::screens::sums::{ResultKind, SumView, Sums, exact_percent};
use dice_core::stats::{Bin, Binomial, Estimate};
use dice_core::term::{Style, Table, Text};
use dice_core::text::{commas, count_range, decimals_of_share, percent};

use crate::extras::options::Detail;
use dice_core::screens::sums::figures::SHORT_FRACTION;

/// The longest `ways/total` in a complete table of exact odds, in characters.
const LONG_WAYS: usize = 17;

pub const OUTLIER_FOOTNOTE: &str =
    "* The count is outside this range. By chance, about 1 in 20 is.";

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
        _ if dice.expression().name().is_some() => dice.to_string(),
        ResultKind::Face => format!("Faces of {dice}"),
        ResultKind::Sum => format!("Sums of {dice}"),
        ResultKind::Wait => format!("Waiting times of {dice}"),
        ResultKind::Other => format!("Results of {dice}"),
    };
    if sums.has_rolls() { format!("{subject} in {}", sums.sample_size()) } else { subject }
}

impl ResultTable {
    pub fn new(sums: &Sums, rows: &[Bin], view: SumView, detail: Detail) -> Self {
        let shown = || rows.iter().map(|&bin| view.shown(bin));
        let counts: Vec<Estimate> =
            shown().map(|bin| sums.tally().estimate(&bin.event())).collect();
        let chances: Vec<Fraction> = shown().map(|bin| sums.frequencies().chance(bin)).collect();

        let labels = label_column(sums.dice().result_kind().noun(), rows, view);
        let mut table = Self { columns: vec![labels], has_outliers: false };
        if sums.dice().distribution().is_none() {
            table.columns.extend([count_column(&counts), share_column(&counts)]);
        } else if !sums.has_rolls() {
            table.add_exact_odds(sums, &chances, detail);
        } else if detail == Detail::Brief {
            table.columns.extend([count_column(&counts), expected_column(&chances, sums.rolls())]);
        } else {
            table.add_all_columns(sums, &counts, &chances, detail);
        }
        table
    }

    /// The columns for exact odds with no rolls.
    fn add_exact_odds(&mut self, sums: &Sums, chances: &[Fraction], detail: Detail) {
        self.columns.push(exact_column(chances, 0));
        let longest = if detail == Detail::Complete { LONG_WAYS } else { SHORT_FRACTION };
        let ways = ways_column(sums, chances, longest);
        self.columns.extend(ways.or_else(|| fraction_column(chances)));
    }

    /// The columns for rolls beside their exact odds and their 95% ranges.
    fn add_all_columns(
        &mut self,
        sums: &Sums,
        counts: &[Estimate],
        chances: &[Fraction],
        detail: Detail,
    ) {
        let rolls = sums.rolls();
        let likely = |chance: &Fraction| Binomial::new(rolls, chance.value()).likely_range();
        let ranges: Vec<_> = chances.iter().map(likely).collect();
        let pairs = counts.iter().zip(&ranges);
        let marks: Vec<&str> =
            pairs.map(|(run, range)| if range.contains(&run.count()) { "" } else { "*" }).collect();
        self.has_outliers = marks.iter().any(|mark| !mark.is_empty());

        let ranges = Column::new("95% range", Style::Likely, ranges.into_iter().map(count_range));
        self.columns.extend([
            count_column(counts),
            expected_column(chances, rolls),
            if self.has_outliers { with_marks(ranges, &marks) } else { ranges },
            share_column(counts),
            exact_column(chances, rolls),
        ]);
        if detail == Detail::Complete {
            self.columns.extend(ways_column(sums, chances, SHORT_FRACTION));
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

/// The heading and the labels of the rows, padded to one width. A table would align them to the left
/// once one says "or more".
pub fn padded_labels(heading: &str, rows: &[Bin], view: SumView) -> (String, Vec<String>) {
    let labels: Vec<String> = rows.iter().map(|&bin| view.label(bin)).collect();
    let width = labels.iter().map(String::len).fold(heading.len(), usize::max);
    let padded = labels.iter().map(|label| format!("{label:>width$}")).collect();
    (format!("{heading:>width$}"), padded)
}

fn label_column(heading: &str, rows: &[Bin], view: SumView) -> Column {
    let (heading, labels) = padded_labels(heading, rows, view);
    Column { heading, cells: labels.into_iter().map(Text::from).collect() }
}

fn count_column(counts: &[Estimate]) -> Column {
    Column::new("count", Style::Simulated, counts.iter().map(|rolls| commas(rolls.count())))
}

/// Puts each mark after its cell, and a space after the other cells to keep the digits aligned.
fn with_marks(column: Column, marks: &[&str]) -> Column {
    let cells = column.cells.into_iter().zip(marks).map(|(cell, mark)| cell + format!("{mark:1}"));
    Column { heading: column.heading + " ", cells: cells.collect() }
}

fn expected_column(chances: &[Fraction], rolls: u64) -> Column {
    let expected_count = |chance: &Fraction| {
        let expected = chance.clone() * Fraction::from(i128::from(rolls));
        match expected.value() {
            ..0.05 => "<0.1".into(),
            ..1.0 => expected.decimal(1),
            _ => expected.decimal(u32::from(rolls < 10_000)),
        }
    };
    Column::new("expected", Style::Exact, chances.iter().map(expected_count))
}

fn share_column(counts: &[Estimate]) -> Column {
    Column::new("share", Style::Simulated, counts.iter().copied().map(share))
}

/// A share of the rolls, with the digits that mean something after so many.
pub fn share(rolls: Estimate) -> String {
    percent(rolls.value(), decimals_of_share(rolls.trials()))
}

fn exact_column(chances: &[Fraction], rolls: u64) -> Column {
    Column::new("exact", Style::Exact, chances.iter().map(|chance| exact_percent(chance, rolls)))
}

/// The ways out of the total, not reduced: `6/36`. `None` if one could be longer than `longest`.
fn ways_column(sums: &Sums, chances: &[Fraction], longest: usize) -> Option<Column> {
    let total = sums.dice().total_ways()?;
    if format!("{total}/{total}").len() > longest {
        return None;
    }
    let mut cells = Vec::new();
    for chance in chances {
        let ways = (chance.clone() * Fraction::from(i128::from(total))).floor()?;
        cells.push(format!("{ways}/{total}"));
    }
    Some(Column::new("ways", Style::Exact, cells.into_iter()))
}

/// The chances in lowest terms, for as many rows from the top as are short.
/// The first rows of a wait, `1/6`, `5/36` and `25/216`, show its pattern.
fn fraction_column(chances: &[Fraction]) -> Option<Column> {
    let short =
        |chance: &Fraction| chance.short().filter(|fraction| fraction.len() <= SHORT_FRACTION);
    let mut cells: Vec<String> = chances.iter().map_while(short).collect();
    if cells.len() < chances.len().min(3) {
        return None;
    }
    cells.resize(chances.len(), String::new());
    Some(Column::new("fraction", Style::Exact, cells.into_iter()))
}
