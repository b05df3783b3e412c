//! What the user says about a file with `--column`, `--layout` and `--where`.

use std::fmt;

use super::candidates::Candidate;
use super::filter::Condition;
use super::reading::Reading;
use super::table::Table;

/// What the numbers in a file are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Results, one for each roll.
    List,
    /// Results with their counts.
    Tally,
}

/// The flags that say how to read a file. They display as they are typed, in any shell.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// A heading or a number, or several with commas between them.
    pub column: Option<String>,
    pub layout: Option<Layout>,
    pub conditions: Vec<Condition>,
}

impl Options {
    /// The columns that `--column` names, in its order.
    pub(super) fn named_columns(&self, table: &Table) -> Result<Vec<usize>, String> {
        let Some(names) = &self.column else { return Ok(Vec::new()) };
        if let Some(one) = table.find_column(names) {
            return Ok(vec![one]);
        }
        let mut columns = Vec::new();
        for name in names.split(',') {
            let column = table.find_column(name).ok_or_else(|| table.no_such_column(name))?;
            if !columns.contains(&column) {
                columns.push(column);
            }
        }
        Ok(columns)
    }

    /// The simplest options that pick this reading, as `picks_it` judges.
    pub(super) fn narrowed_to(
        &self,
        candidate: &Candidate,
        picks_it: impl Fn(&Self) -> bool,
    ) -> Self {
        let Candidate { table, reading } = candidate;
        let with = |layout, columns: &[usize]| {
            let names = Vec::from_iter(columns.iter().map(|&index| table.flag_name(index)));
            let column = if names.is_empty() { self.column.clone() } else { Some(names.join(",")) };
            Self { column, layout, conditions: self.conditions.clone() }
        };
        let all = reading.columns();
        let list = Some(Layout::List);
        let tally = Some(Layout::Tally);
        let (shorter, in_full) = match reading {
            Reading::List(one) if one.len() == 1 => (vec![with(self.layout, one)], with(list, one)),
            Reading::List(_) => (vec![with(list, &[])], with(list, &all)),
            Reading::Dice { .. } => (Vec::new(), with(None, &all)),
            Reading::Counts(_) => (Vec::new(), with(tally, &[])),
            Reading::Tally { counts, .. } => (
                vec![with(tally, &[]), with(tally, counts), with(tally, &all[..1])],
                with(tally, &all),
            ),
        };
        shorter.into_iter().find(picks_it).unwrap_or(in_full)
    }
}

impl fmt::Display for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flag = |name: &str, value: &str| {
            let is_plain = value.chars().all(|c| c.is_alphanumeric() || c == '=');
            if is_plain { format!("--{name} {value}") } else { format!("--{name} \"{value}\"") }
        };
        let mut flags =
            Vec::from_iter(self.conditions.iter().map(|it| flag("where", &it.to_string())));
        flags.extend(self.layout.map(|layout| match layout {
            Layout::List => flag("layout", "list"),
            Layout::Tally => flag("layout", "tally"),
        }));
        flags.extend(self.column.iter().map(|names| flag("column", names)));
        f.write_str(&flags.join(" "))
    }
}
