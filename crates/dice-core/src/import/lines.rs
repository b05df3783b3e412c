//! Lists of lines and columns, as messages name them.

use super::sheet::Row;
use crate::text::{commas, quoted};

/// A message names this many lines or columns, and counts the rest.
const MAX_LISTED: usize = 12;

/// Some lines of a file: the first few with their text, and how many there are.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lines {
    first: Vec<(u32, String)>,
    count: usize,
}

impl Lines {
    pub(crate) fn add(&mut self, line: u32, text: impl FnOnce() -> String) {
        self.count += 1;
        if self.first.len() < MAX_LISTED {
            self.first.push((line, quoted(&text())));
            self.first.sort_by_key(|(line, _)| *line);
        }
    }

    pub(crate) fn extend(&mut self, other: &Self) {
        self.count += other.count;
        self.first.extend(other.first.iter().cloned());
        self.first.sort_by_key(|(line, _)| *line);
    }

    pub(crate) fn add_row(&mut self, row: Row) {
        self.add(row.line, || row.shown());
    }

    /// `line 3 ("Bob") and line 7 ("Average 8")`, without the first `skip` of them.
    pub(crate) fn listed(&self, skip: usize) -> Option<String> {
        let items =
            self.first.iter().skip(skip).map(|(line, text)| format!("line {line} ({text})"));
        (self.count > skip).then(|| listed(items, self.count - skip))
    }
}

/// `a, b and c`. Of a long list it gives the first items, and the number of the rest.
pub(super) fn listed(items: impl Iterator<Item = String>, count: usize) -> String {
    let mut shown: Vec<String> = items.take(MAX_LISTED).collect();
    if count > shown.len() {
        shown.push(format!("{} more", commas((count - shown.len()) as u64)));
    }
    let last = shown.pop().unwrap_or_default();
    if shown.is_empty() { last } else { format!("{} and {last}", shown.join(", ")) }
}
