//! A range of results that are counted together.

use std::fmt;

use crate::exact::Event;
use crate::text::commas;

/// The results that share a row of a table, a bar of a graph, or a category of a test.
///
/// It displays as `7`, `1-5`, `39 or more` or `-12 or less`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bin {
    /// The lowest result, or `i64::MIN` if there is none.
    pub first: i64,
    /// The highest result, or `i64::MAX` if there is none.
    pub last: i64,
}

impl Bin {
    /// Just this result.
    pub fn single(result: i64) -> Self {
        Self { first: result, last: result }
    }

    /// This result or more.
    pub fn at_least(first: i64) -> Self {
        Self { first, last: i64::MAX }
    }

    /// Whether it has no highest result.
    pub fn is_open(self) -> bool {
        self.last == i64::MAX
    }

    /// The event that a roll falls in this bin.
    pub fn event(self) -> Event {
        Event::between(self.first, self.last)
    }
}

impl fmt::Display for Bin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, last) = (commas(self.first), commas(self.last));
        match (self.first, self.last) {
            (i64::MIN, i64::MAX) => f.write_str("any"),
            (_, i64::MAX) => write!(f, "{first} or more"),
            (i64::MIN, _) => write!(f, "{last} or less"),
            _ if first == last => f.write_str(&first),
            (..0, _) => write!(f, "{first}..{last}"),
            _ => write!(f, "{first}-{last}"),
        }
    }
}
