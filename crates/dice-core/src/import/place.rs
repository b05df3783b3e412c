//! Places in a file, as results and refusals name them.

use std::fmt;

use crate::sort;
use crate::text::{commas, quoted};

/// The text of this many lines is kept. The rest are only counted.
const MAX_KEPT: usize = 12;
/// A list stops after this many characters, so that a message fits on a screen.
const MAX_LIST_LENGTH: usize = 110;

/// Some columns of a file. They display as `column "Roll"` or `columns 2 and 3`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Columns {
    /// The number of each column, from 1, and its heading, which may be empty.
    pub(super) headings: Vec<(usize, String)>,
    /// Whether these are rows, since the tally runs across the page.
    pub(super) are_rows: bool,
}

impl fmt::Display for Columns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |(number, heading): &(usize, String)| {
            if heading.is_empty() { number.to_string() } else { quoted(heading) }
        };
        let noun = if self.are_rows { "row" } else { "column" };
        let are_adjacent = self.headings.windows(2).all(|pair| pair[0].0 + 1 == pair[1].0);
        match &self.headings[..] {
            [only] => write!(f, "{noun} {}", name(only)),
            [first, _, _, .., last] if are_adjacent => {
                write!(f, "{noun}s {} to {}", name(first), name(last))
            }
            all => write!(f, "{noun}s {}", listed(all.iter().map(name), all.len())),
        }
    }
}

impl Columns {
    /// The columns one by one, as far as a message has room: `"Red", "Blue" and 3`.
    pub fn names(&self) -> String {
        let names = self.headings.iter().map(|(number, heading)| match heading.as_str() {
            "" => number.to_string(),
            heading => quoted(heading),
        });
        listed(names, self.headings.len())
    }
}

/// Some lines of a file. They display as `line 3 ("Bob") and line 7 ("Average 8")`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lines {
    first: Vec<(u32, String)>,
    count: usize,
}

impl Lines {
    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub(super) fn len(&self) -> usize {
        self.count
    }

    pub(super) fn add(&mut self, line: u32, text: impl FnOnce() -> String) {
        self.count += 1;
        if self.first.len() < MAX_KEPT {
            self.first.push((line, quoted(&text())));
            sort::by_key(&mut self.first, |(line, _)| *line);
        }
    }

    pub(super) fn extend(&mut self, other: &Self) {
        self.count += other.count;
        self.first.extend(other.first.iter().cloned());
        sort::by_key(&mut self.first, |(line, _)| *line);
    }
}

impl fmt::Display for Lines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let items = self.first.iter().map(|(line, text)| format!("line {line} ({text})"));
        f.write_str(&listed(items, self.count))
    }
}

/// `a, b and c`. Of a long list it gives the first items, and the number of the rest.
pub(super) fn listed(items: impl Iterator<Item = String>, count: usize) -> String {
    let mut shown: Vec<String> = Vec::new();
    let mut length = 0;
    for item in items {
        length += item.chars().count() + ", ".len();
        if length > MAX_LIST_LENGTH && !shown.is_empty() {
            break;
        }
        shown.push(item);
    }
    if count > shown.len() {
        shown.push(format!("{} more", commas((count - shown.len()) as u64)));
    }
    let last = shown.pop().unwrap_or_default();
    if shown.is_empty() { last } else { format!("{} and {last}", shown.join(", ")) }
}
