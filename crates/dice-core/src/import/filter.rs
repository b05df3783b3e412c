//! Picking rows with `--where`, and noticing a log of several kinds of dice, which needs that.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::str::FromStr;

use super::body;
use super::cell::Cell;
use super::dice::Dice;
use super::lines::listed;
use super::sheet::{Row, Sheet};
use super::table::Table;
use super::{Choice, Options, Refusal};
use crate::text::quoted;

/// One `--where`: the rows whose cell in this column has this value.
#[derive(Clone, Debug)]
pub struct Condition {
    pub column: String,
    pub value: String,
}

impl FromStr for Condition {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (column, value) =
            text.split_once('=').ok_or("give a column and a value, as in die=d20")?;
        Ok(Self {
            column: column.trim().into(),
            value: value.trim_start_matches('=').trim().into(),
        })
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.column, self.value)
    }
}

impl Condition {
    /// Removes the rows of data that do not match, and gives the column that was compared. `4`
    /// matches `4.0`, and `d20` matches `1D20`.
    pub(crate) fn apply(&self, sheet: &mut Sheet, dice: &Dice) -> Result<usize, String> {
        let table = body::find_table(sheet, dice, &[]);
        let column =
            table.find_column(&self.column).ok_or_else(|| table.no_such_column(&self.column))?;
        let wanted = self.value.to_lowercase();
        let number = Cell::new(&wanted).number();
        let kind = kind_of_dice(&wanted, false);
        let matches = |row: Row| {
            let cell = row.cell(column);
            cell.text.to_lowercase() == wanted
                || number.is_some() && cell.number() == number
                || kind.is_some() && kind_of_dice(cell.text, false) == kind
        };
        if !table.body.rows().any(matches) {
            let values = values_in(&table, column);
            let known = listed(values.iter().map(|value| quoted(value)), values.len());
            let (value, column) = (quoted(&self.value), table.describe(&[column]));
            return Err(format!("no row has {value} in {column}, which has {known}"));
        }
        let first_line = table.body.rows().next().map_or(0, |row| row.line);
        drop(table);
        sheet.retain(|row| row.line < first_line || matches(row));
        Ok(column)
    }
}

/// The different texts in a column, as far as a message could need them.
fn values_in(table: &Table, column: usize) -> BTreeSet<&str> {
    let mut values = BTreeSet::new();
    for row in table.body.rows().filter(|row| !row.cell(column).is_empty()) {
        values.insert(row.cell(column).text);
        if values.len() == 1000 {
            break;
        }
    }
    values
}

/// Refuses a log of several kinds of dice, and offers the `--where` that picks the right rows.
pub(super) fn refuse_mixed_dice(
    table: &Table,
    dice: &Dice,
    options: &Options,
) -> Result<(), Refusal> {
    for index in 0..table.columns.len().min(50) {
        let kinds = kinds_of_dice(table, index);
        if kinds.len() < 2 {
            continue;
        }
        let cause = format!("{} names more than one kind of dice", table.describe(&[index]));
        let column = table.flag_name(index);
        let Some(&value) = kinds.get(&dice.name) else {
            let advice =
                format!("pick one kind with --where {column}=VALUE, and name it with --dice");
            return Err(Refusal::Invalid(format!("{cause}; {advice}")));
        };
        let mut options = options.clone();
        options.conditions.push(Condition { column, value: value.into() });
        let description = format!("the rolls of {} alone", dice.name);
        return Err(Refusal::Question(cause, vec![Choice { options, description }]));
    }
    Ok(())
}

/// If a column says which dice each row is for: each kind, and how the column writes it.
fn kinds_of_dice(table: &Table, index: usize) -> BTreeMap<String, &str> {
    let column = &table.columns[index];
    // Bare numbers of sides, such as 4, 6 and 20, might be rolls if they were few.
    let heading = column.heading.to_lowercase();
    let is_headed = ["sides", "die", "dice", "size", "type"].iter().any(|it| heading.ends_with(it));
    let may_be_bare = table.columns.len() > 1 && (is_headed || table.rows >= 12);
    let kind = |text: &str| kind_of_dice(text, may_be_bare);
    let named = table.body.rows().take(20).filter_map(|row| kind(row.cell(index).text));
    if column.is_filter || 5 * named.count() < 4 * table.rows.min(20) {
        return BTreeMap::new();
    }
    let values = values_in(table, index);
    if column.is_numeric() && values.iter().any(|text| kind(text).is_none()) {
        return BTreeMap::new();
    }
    values.into_iter().filter_map(|text| Some((kind(text)?, text))).collect()
}

/// `1d20` for `d20`, `1D20` or perhaps `20`; `None` unless it names dice of a usual size.
fn kind_of_dice(text: &str, may_be_bare: bool) -> Option<String> {
    let text = text.to_lowercase().replace(' ', "").replace("d%", "d100");
    let (count, rest) = text.split_once('d').or(may_be_bare.then_some(("", &text)))?;
    let count: u32 = if count.is_empty() { 1 } else { count.parse().ok()? };
    let sides = rest.split(|c: char| !c.is_ascii_digit()).next()?;
    let is_usual = matches!(sides, "4" | "6" | "8" | "10" | "12" | "20" | "100");
    (is_usual && (text.contains('d') || sides == rest)).then(|| format!("{count}d{rest}"))
}
