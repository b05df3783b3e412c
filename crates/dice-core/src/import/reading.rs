//! One way to read a table, and the rolls that it gives.

use super::cell::Cell;
use super::dice::{Dice, fitting};
use super::outcome::{Refusal, Rolls};
use super::table::Table;
use crate::Trials;
use crate::simulate::Tally;
use crate::text::{commas, counted, quoted};

const MAX_ROLLS: u64 = Trials::MAX.get();

#[derive(Clone, Debug, PartialEq)]
pub enum Reading {
    /// Each cell of these columns is a result.
    List(Vec<usize>),
    /// Each of these columns is a die, and each row is added up.
    Dice(Vec<usize>),
    /// The counts of several columns are added up.
    Tally { results: usize, counts: Vec<usize> },
}

impl Reading {
    pub fn describe(&self, table: &Table) -> String {
        let names = |columns: &[usize]| listed(columns.iter().map(|&column| table.name(column)));
        let filled =
            table.columns.iter().filter(|column| column.wholes + column.others > 0).count();
        match self {
            Self::List(all) if all.len() == filled && table.header.is_none() => {
                "a list of results".into()
            }
            Self::List(one) if one.len() == 1 => format!("the results in column {}", names(one)),
            Self::List(some) => format!("a list of the results in columns {}", names(some)),
            Self::Dice(columns) => format!("one column a die, adding up {}", names(columns)),
            Self::Tally { results, counts } => {
                let kind = if table.is_across { "row" } else { "column" };
                let (results, plural) =
                    (table.name(*results), if counts.len() > 1 { "s" } else { "" });
                format!(
                    "a tally, with results in {kind} {results} and counts in {kind}{plural} {}",
                    names(counts)
                )
            }
        }
    }

    pub fn read(&self, table: &Table, dice: &Dice) -> Result<Rolls, Refusal> {
        let mut reader = Reader {
            table,
            dice,
            tally: Tally::default(),
            skipped: table.skipped.clone(),
            notes: Vec::new(),
        };
        match self {
            Self::List(columns) => reader.list(columns)?,
            Self::Dice(columns) => reader.sums(columns)?,
            Self::Tally { results, counts } => {
                counts.iter().try_for_each(|&counts| reader.counts(*results, counts))?
            }
        }
        let Reader { tally, mut skipped, mut notes, .. } = reader;
        if tally.trials() == 0 {
            return Err(format!("read as {}, it holds no rolls", self.describe(table)).into());
        }
        skipped.sort_unstable();
        skipped.dedup();
        if !skipped.is_empty() {
            let row = |&row: &usize| {
                let cells = table.sheet.row(row).map(|cell| table.sheet.text(cell)).take(20);
                let text = quoted(cells.collect::<Vec<_>>().join(" ").trim());
                match table.sheet.line(row) {
                    _ if table.is_across => text,
                    line if text == quoted("") => format!("line {line}"),
                    line => format!("line {line} ({text})"),
                }
            };
            notes.insert(0, format!("Not counted as rolls: {}.", listed(skipped.iter().map(row))));
        }
        Ok(Rolls { tally, how: self.describe(table), notes })
    }
}

struct Reader<'a> {
    table: &'a Table,
    dice: &'a Dice,
    tally: Tally,
    skipped: Vec<usize>,
    notes: Vec<String>,
}

impl Reader<'_> {
    fn list(&mut self, columns: &[usize]) -> Result<(), Refusal> {
        let table = self.table;
        let mut is_used = vec![false; table.columns.len()];
        columns.iter().for_each(|&column| is_used[column] = true);
        for row in table.rows() {
            let (before, mut is_missing) = (self.tally.trials(), false);
            for (cell, _) in table.sheet.row(row).zip(&is_used).filter(|(_, used)| **used) {
                is_missing |= cell == Cell::Missing;
                let is_label = cell.is_word() && table.sheet.text(cell).ends_with(':');
                if !cell.is_empty() && !is_label {
                    self.tally.record(self.result(row, cell, columns)?, 1);
                }
            }
            // In a log, a row with no result; not the rows below the end of a shorter column.
            let is_last = table.body.last() == Some(&(row as u32));
            let had_one =
                |above| columns.iter().any(|&column| !table.sheet.cell(above, column).is_empty());
            if self.tally.trials() == before
                && (is_missing || is_last && row > 0 && had_one(row - 1))
            {
                self.skipped.push(row);
            }
        }
        Ok(())
    }

    fn sums(&mut self, columns: &[usize]) -> Result<(), Refusal> {
        let (table, dice) = (self.table, self.dice);
        // Dice of different sizes may stand in any order.
        let mut rising = columns.to_vec();
        rising.sort_by_key(|&column| table.columns[column].high);
        for row in table.rows() {
            let (mut sum, mut faces) = (0, 0);
            for (&column, &sides) in rising.iter().zip(&dice.plain) {
                let cell = table.sheet.cell(row, column);
                if cell.is_empty() {
                    continue;
                }
                let face = self.whole(row, cell)?;
                if !(1..=sides).contains(&face) {
                    let (low, high) = self.span(columns);
                    let other = format!("{}{}", columns.len(), fitting(low, high, true));
                    let advice =
                        if low >= 1 { format!(", or give --dice {other}") } else { String::new() };
                    return Err(
                        self.at(row, format!("a d{sides} has no face {face}; mend it{advice}"))
                    );
                }
                (sum, faces) = (sum + face, faces + 1);
            }
            if faces == columns.len() {
                self.tally.record(sum, 1);
            } else if faces == 0 || table.body.last() == Some(&(row as u32)) {
                self.skipped.push(row);
            } else {
                let (low, high) = self.span(columns);
                return Err(self.at(row, format!(
                    "a die of {} is missing; fill it in, or read each die alone with --dice {} --layout list",
                    dice.name,
                    fitting(low, high, true)
                )));
            }
        }
        Ok(())
    }

    fn counts(&mut self, results: usize, counts: usize) -> Result<(), Refusal> {
        let (table, sheet) = (self.table, &self.table.sheet);
        let before = self.tally.trials();
        let has_plain_counts =
            table.rows().any(|row| matches!(sheet.cell(row, counts), Cell::Whole(1..)));
        for row in table.rows() {
            let (result, cell) = (sheet.cell(row, results), sheet.cell(row, counts));
            let text = || quoted(&sheet.text(cell));
            let count = match cell {
                Cell::Blank | Cell::Missing => 0,
                Cell::Padded(1..) if has_plain_counts => {
                    let doubt = "is ambiguous, as its separator could mark thousands or decimals";
                    return Err(self.at(row, format!("{} {doubt}; write it without", text())));
                }
                _ => cell.whole().and_then(|count| u64::try_from(count).ok()).ok_or_else(|| {
                    self.at(
                        row,
                        format!("{} is not a count; write a whole number, in digits alone", text()),
                    )
                })?,
            };
            // A tally may list results that cannot come up, so long as they did not.
            if count == 0 {
                self.skipped.extend((cell == Cell::Missing).then_some(row));
            } else if !result.is_empty() {
                self.tally.record(self.result(row, result, &[results])?, count);
            } else if table.body.last() == Some(&(row as u32)) {
                self.skipped.push(row);
            } else {
                return Err(self.at(row, format!("the count {} has no result beside it", text())));
            }
            if self.tally.trials() > MAX_ROLLS {
                return Err(format!("it is past the limit of {} rolls", commas(MAX_ROLLS)).into());
            }
        }
        let (rolls, last) = (self.tally.trials() - before, table.rows().next_back().unwrap_or(0));
        let stated = |row: &usize| sheet.cell(*row, counts).whole().filter(|_| *row >= last);
        if let Some(place) = self.skipped.iter().position(|row| stated(row) == Some(rolls as i64)) {
            self.skipped.remove(place);
        } else if self.skipped.iter().any(|row| stated(row).is_some()) {
            let (name, rolls) = (table.name(counts), counted(rolls, "roll"));
            self.notes.push(format!("The counts of {name} add up to {rolls}."));
        }
        Ok(())
    }

    fn result(&self, row: usize, cell: Cell, columns: &[usize]) -> Result<i64, Refusal> {
        let result = self.whole(row, cell)?;
        if self.dice.can_roll(result) {
            return Ok(result);
        }
        let (name, range, advice) = (&self.dice.name, self.dice.range(), self.advice(columns));
        Err(self.at(
            row,
            format!("{name} cannot roll {result} (its results are from {range}); {advice}"),
        ))
    }

    /// What to do about columns that hold something the dice cannot roll.
    fn advice(&self, columns: &[usize]) -> String {
        let ((low, high), rows) = (self.span(columns), self.table.body.len());
        if high - low > 10_000 || high > 10_000 {
            return "mend it, or part the results with spaces".into();
        }
        let other = fitting(low, high, false);
        let wholes: usize =
            columns.iter().map(|&column| self.table.columns[column].wholes as usize).sum();
        let could_be_dice =
            rows > 2 && wholes == rows * columns.len() && low >= 1 && other.starts_with('d');
        let more = match columns.len() {
            _ if wholes == self.dice.results.len() && rows == 1 => {
                "; if these are counts, give them to --counts".into()
            }
            dice @ 2..=6 if could_be_dice => format!(" (or {dice}{other}, to add up each row)"),
            _ => String::new(),
        };
        format!("mend it, or give --dice {other}, which would fit{more}")
    }

    fn whole(&self, row: usize, cell: Cell) -> Result<i64, Refusal> {
        cell.whole().ok_or_else(|| {
            let text = quoted(&self.table.sheet.text(cell));
            self.at(row, format!("{text} is not a whole number; mend it, or start the line with #"))
        })
    }

    fn span(&self, columns: &[usize]) -> (i64, i64) {
        let filled = columns
            .iter()
            .map(|&column| &self.table.columns[column])
            .filter(|column| column.wholes > 0);
        filled.fold((i64::MAX, i64::MIN), |(low, high), column| {
            (low.min(column.low), high.max(column.high))
        })
    }

    fn at(&self, row: usize, fault: String) -> Refusal {
        Refusal::Line(self.table.sheet.line(row), fault)
    }
}

/// `a, b and c`, or the first few of many.
pub fn listed(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items.len().saturating_sub(5);
    let mut shown: Vec<String> = items.take(5).collect();
    shown.extend((more > 0).then(|| format!("{} more", commas(more as u64))));
    let last = shown.pop().unwrap_or_default();
    if shown.is_empty() { last } else { format!("{} and {last}", shown.join(", ")) }
}
