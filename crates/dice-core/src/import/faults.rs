//! What can be wrong in a file, and the advice for each fault. No advice drops a roll.

use std::mem::{Discriminant, discriminant};

use super::dice::Dice;
use super::lines::Lines;
use super::table::Table;
use crate::Trials;
use crate::text::{commas, quoted};

pub(super) enum Fault {
    NotAWholeNumber,
    /// The dice cannot roll it; this is the whole explanation.
    Impossible(String),
    NotACount,
    AmbiguousCount,
    NoResult,
    MissingDie,
    /// A column of totals disagrees with its row.
    NotTheSum {
        place: String,
        sum: i128,
    },
    /// A row of totals disagrees with the counts above it.
    NotTheTotal {
        sum: i128,
    },
    InOpenEnd {
        from: i64,
    },
    TooManyRolls,
}

impl Fault {
    /// The cause, a semicolon, and the way out.
    fn explain(&self, text: &str) -> String {
        let text = quoted(text);
        match self {
            Self::NotAWholeNumber => format!("{text} is not a whole number; write what was rolled"),
            Self::Impossible(explanation) => explanation.clone(),
            Self::NotACount => format!(
                "{text} is not a count; write how many times the result came up, in digits alone"
            ),
            Self::AmbiguousCount => format!(
                "{text} is ambiguous, as its separator could mark thousands or decimals; write \
                 the count in digits alone"
            ),
            Self::NoResult => format!("{text} has a count but no result; fill in the result"),
            Self::MissingDie => format!("a die is missing in {text}; fill it in"),
            Self::NotTheSum { place, sum } => {
                format!("{place} has {text}, but the sum is {}; correct one of them", commas(*sum))
            }
            Self::NotTheTotal { sum } => format!(
                "the counts add up to {}, but this line has {text}; correct the counts or this line",
                commas(*sum)
            ),
            Self::InOpenEnd { from } => {
                format!("{text} is also part of \"{from} or more\"; count it in one row only")
            }
            Self::TooManyRolls => {
                format!("the counts pass the limit of {} rolls", commas(Trials::MAX.get()))
            }
        }
    }
}

/// Everything that is wrong in one reading: for each kind, its first fault and all its lines.
#[derive(Default)]
pub(super) struct Faults(Vec<(Discriminant<Fault>, String, Lines)>);

impl Faults {
    pub(super) fn add(&mut self, fault: Fault, line: u32, text: &str) {
        let kind = discriminant(&fault);
        let index = self.0.iter().position(|(known, ..)| *known == kind).unwrap_or_else(|| {
            self.0.push((kind, format!("line {line}: {}", fault.explain(text)), Lines::default()));
            self.0.len() - 1
        });
        self.0[index].2.add(line, || text.into());
    }

    /// With the wrong dice there may be millions of these, so only the first is explained.
    pub(super) fn add_impossible(
        &mut self,
        line: u32,
        number: i64,
        explain: impl FnOnce() -> String,
    ) {
        let kind = discriminant(&Fault::Impossible(String::new()));
        let is_first = self.0.iter().all(|(known, ..)| *known != kind);
        let explanation = if is_first { explain() } else { String::new() };
        self.add(Fault::Impossible(explanation), line, &number.to_string());
    }

    /// A paragraph for each kind of fault, or `None` if there are none.
    pub(super) fn message(&self) -> Option<String> {
        let paragraph = |(_, first, lines): &(_, String, Lines)| match lines.listed(1) {
            Some(others) => format!("{first}. The same goes for {others}"),
            None => first.clone(),
        };
        (!self.0.is_empty()).then(|| Vec::from_iter(self.0.iter().map(paragraph)).join("\n"))
    }
}

/// Explains a result that the dice cannot roll, and names other dice that would fit its columns.
pub(super) fn impossible_result(
    result: i64,
    table: &Table,
    dice: &Dice,
    columns: &[usize],
) -> String {
    let (low, high) = table.range_of(columns);
    let cause =
        format!("{} cannot roll {result} (its results are from {})", dice.name, dice.range());
    if low < -10_000 || high > 10_000 {
        return format!("{cause}; correct it, or separate the results with spaces");
    }
    let mut advice =
        format!("correct it, or give --dice {} if that was rolled", dice_that_fit(low, high));
    let numbers: usize = columns.iter().map(|&index| table.columns[index].numbers).sum();
    let is_block = table.rows > 2 && numbers == table.rows * columns.len();
    if is_block
        && (2..=10).contains(&columns.len())
        && let Some(other) = die_for_each(table, columns)
    {
        advice += &format!(" (or {other}, to add up each row)");
    }
    let is_one_line = columns.len() == table.columns.len() && table.rows.min(columns.len()) == 1;
    if is_one_line && numbers == dice.results.len() {
        advice += ". If these are the counts of each result, give --layout tally or use --counts";
    }
    format!("{cause}; {advice}")
}

pub(super) fn impossible_face(face: i64, sides: i64, table: &Table, columns: &[usize]) -> String {
    let advice = |other| format!(", or give --dice {other} if those were rolled");
    let advice = die_for_each(table, columns).map(advice).unwrap_or_default();
    format!("a d{sides} has no face {face}; correct it{advice}")
}

/// The usual dice that would fit, with each of these columns as one die.
fn die_for_each(table: &Table, columns: &[usize]) -> Option<String> {
    let (low, high) = table.range_of(columns);
    let sides = [6, 8, 10, 12, 20, 100].into_iter().find(|&sides| low >= 1 && high <= sides)?;
    Some(format!("{}d{sides}", columns.len()))
}

/// The most usual dice that can roll everything from `low` to `high`.
fn dice_that_fit(low: i64, high: i64) -> String {
    let usual = [(1, 6), (2, 6), (1, 8), (1, 10), (1, 12), (3, 6), (1, 20), (1, 100)];
    match usual.into_iter().find(|&(dice, sides)| dice <= low && high <= dice * sides) {
        Some((1, sides)) => format!("d{sides}"),
        Some((dice, sides)) => format!("{dice}d{sides}"),
        None if low >= 1 => format!("d{high}"),
        None => format!("d{}{}", high - low + 1, low - 1),
    }
}
