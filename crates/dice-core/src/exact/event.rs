//! Events: the sums that someone asks about.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::text::{quoted, splits_a_number, squeezed};

/// A sum or a range of sums, ends included: `15`, `5-10`, `5..10`, `-2..2`, `>=20`, `<3`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    low: i64,
    high: i64,
    spelling: String,
}

/// A text is not an [`Event`].
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EventError {
    /// It has none of the known forms.
    #[error("{} is not an event; try 15, 5-10, -2..2, >=20 or <3", quoted(.0))]
    Unreadable(String),
    /// Its ends are the wrong way round.
    #[error("the range runs backwards; write {0}..{1}")]
    Backwards(i64, i64),
}

impl Event {
    /// The sums from one end to the other, in either order.
    pub fn between(one: i64, other: i64) -> Self {
        let (low, high) = (one.min(other), one.max(other));
        let spelling = match low {
            _ if low == high => low.to_string(),
            0.. => format!("{low}-{high}"),
            _ => format!("{low}..{high}"),
        };
        Self { low, high, spelling }
    }

    /// Just this sum.
    pub fn exactly(sum: i64) -> Self {
        Self::between(sum, sum)
    }

    /// This sum or more.
    pub fn at_least(low: i64) -> Self {
        Self { low, high: i64::MAX, spelling: format!(">={low}") }
    }

    /// The sums that count.
    pub fn sums(&self) -> RangeInclusive<i64> {
        self.low..=self.high
    }
}

impl FromStr for Event {
    type Err = EventError;

    fn from_str(text: &str) -> Result<Self, EventError> {
        let spelling = squeezed(text.trim_start_matches('\u{feff}')).replace(['–', '−'], "-");
        let spelling = spelling.strip_prefix('=').unwrap_or(&spelling).to_owned();
        match ends(&spelling).filter(|_| !splits_a_number(text)) {
            None => Err(EventError::Unreadable(text.into())),
            Some((low, high)) if low > high => Err(EventError::Backwards(high, low)),
            Some((low, high)) => Ok(Self { low, high, spelling }),
        }
    }
}

fn ends(text: &str) -> Option<(i64, i64)> {
    let after = |sign: &str| text.strip_prefix(sign)?.parse::<i64>().ok();
    let split = || {
        // The dash of a range is the first one that is not a leading minus sign.
        let dash = || text.match_indices('-').find(|&(place, _)| place > 0);
        let around_dash = || dash().map(|(place, _)| (&text[..place], &text[place + 1..]));
        let (low, high) = text.split_once("..").or_else(around_dash)?;
        Some((low.parse().ok()?, high.parse().ok()?))
    };
    (after("").map(|sum| (sum, sum)))
        .or_else(|| Some((after(">=")?, i64::MAX)))
        .or_else(|| Some((i64::MIN, after("<=")?)))
        .or_else(|| Some((after(">")?.checked_add(1)?, i64::MAX)))
        .or_else(|| Some((i64::MIN, after("<")?.checked_sub(1)?)))
        .or_else(split)
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.spelling)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_includes_its_ends() {
        for (text, sums) in [
            ("15", 15..=15),
            ("=15", 15..=15),
            ("-3", -3..=-3),
            (" 5 - 10 ", 5..=10),
            ("5..10", 5..=10),
            ("-2..2", -2..=2),
            ("-5--2", -5..=-2),
            (">=20", 20..=i64::MAX),
            (">20", 21..=i64::MAX),
            ("<=3", i64::MIN..=3),
            ("<3", i64::MIN..=2),
        ] {
            assert_eq!(text.parse::<Event>().unwrap().sums(), sums, "{text}");
        }
    }

    #[test]
    fn faulty_events_are_refused() {
        assert_eq!("10-5".parse::<Event>(), Err(EventError::Backwards(5, 10)));
        for text in ["", "abc", "5-", "1 5", "1.5", "5-10-15", ">9223372036854775807", "é-1"] {
            assert_eq!(text.parse::<Event>(), Err(EventError::Unreadable(text.into())));
        }
    }
}
