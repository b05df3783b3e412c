//! An event: a set of sums whose chance is wanted, such as `5-10` or `even`, and its parser.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::text::{quoted, splits_a_number, squeezed};

/// The sums that someone asks about, with the ends of ranges included.
///
/// | form | examples |
/// | --- | --- |
/// | one sum | `15` |
/// | a range | `5-10`, `5..10`, `5 to 10`, `-2..2` |
/// | from or up to a sum | `>=20`, `≥20`, `20+`, `<3` |
/// | every other sum | `even`, `odd` |
/// | any of several | `7 or 11`, `2,3,12` |
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    /// The event is the union of these. There is at least one.
    parts: Vec<Part>,
    /// How the event is displayed.
    spelling: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Between(i64, i64),
    /// The sums that leave this remainder when divided by 2.
    Parity(i64),
}

/// A text is not an [`Event`].
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum EventError {
    /// It has none of the known forms.
    #[error("{} is not an event; try 15, 5-10, -2..2, >=20, <3, even or \"7 or 11\"", quoted(.0))]
    Unreadable(String),
    /// Its ends are the wrong way round.
    #[error("the range runs backwards; write {0}..{1}")]
    Backwards(i64, i64),
    /// A comma could separate thousands or sums, as in `1,000`.
    #[error(
        "{} is ambiguous: write one number without its comma, or join several with \"or\"",
        quoted(.0)
    )]
    Ambiguous(String),
    /// It asks about the faces, like `doubles`, and an event sees only their sum.
    #[error(
        "{} is about the faces, but an event is about their sum; put the question in the dice \
         instead: \"match(2d6) >= 2\" is doubles, and \"run(5d6) = 5\" is a straight",
        quoted(.0)
    )]
    AboutFaces(String),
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
        Self { parts: vec![Part::Between(low, high)], spelling }
    }

    /// Just this sum.
    pub fn exactly(sum: i64) -> Self {
        Self::between(sum, sum)
    }

    /// This sum or more.
    pub fn at_least(low: i64) -> Self {
        Self { parts: vec![Part::Between(low, i64::MAX)], spelling: format!(">={low}") }
    }

    /// The smallest range that holds all the event's sums. A union, `even` and `odd` leave some of
    /// it out, so ask [`contains`](Self::contains) about each sum.
    pub fn sums(&self) -> RangeInclusive<i64> {
        let mut lowest = i64::MAX;
        let mut highest = i64::MIN;
        for part in &self.parts {
            let Part::Between(low, high) = *part else { return i64::MIN..=i64::MAX };
            lowest = lowest.min(low);
            highest = highest.max(high);
        }
        lowest..=highest
    }

    /// Whether this sum is in the event.
    pub fn contains(&self, sum: i64) -> bool {
        self.parts.iter().any(|part| match *part {
            Part::Between(low, high) => (low..=high).contains(&sum),
            Part::Parity(remainder) => sum.rem_euclid(2) == remainder,
        })
    }

    /// The event as it is displayed, but with `5..10` for `5-10`, which a spreadsheet would turn
    /// into a date.
    pub fn spreadsheet_spelling(&self) -> String {
        let mut spelling = String::new();
        for c in self.spelling.chars() {
            // After a digit, a dash cannot be a minus sign.
            if c == '-' && spelling.ends_with(|last: char| last.is_ascii_digit()) {
                spelling.push_str("..");
            } else {
                spelling.push(c);
            }
        }
        spelling
    }

    /// The event as ranges that do not overlap, unless it has `even` or `odd` in it.
    #[cfg(feature = "term")]
    pub(super) fn disjoint_ranges(&self) -> Option<Vec<(i64, i64)>> {
        let mut ranges = Vec::new();
        for part in &self.parts {
            let Part::Between(low, high) = *part else { return None };
            ranges.push((low, high));
        }
        crate::sort::by(&mut ranges, Ord::cmp);
        let mut disjoint: Vec<(i64, i64)> = Vec::new();
        for (low, high) in ranges {
            match disjoint.last_mut() {
                Some((_, end)) if low <= *end => *end = high.max(*end),
                _ => disjoint.push((low, high)),
            }
        }
        Some(disjoint)
    }

    /// `Some(true)` if it holds every sum in the range, and `Some(false)` if it holds none.
    pub(super) fn verdict_on(&self, range: &RangeInclusive<i64>) -> Option<bool> {
        // Between the ends of its parts, only the parity of a sum matters.
        let mut starts = vec![*range.start()];
        for part in &self.parts {
            if let Part::Between(low, high) = *part {
                starts.extend([low, high.saturating_add(1)]);
            }
        }
        let samples = starts.into_iter().flat_map(|start| [start, start.saturating_add(1)]);
        let verdict = self.contains(*range.start());
        let mut in_range = samples.filter(|sum| range.contains(sum));
        in_range.all(|sum| self.contains(sum) == verdict).then_some(verdict)
    }

    /// Whether the event is sure to hold either all the sums from `first` up, or none of them.
    pub(super) fn is_constant_from(&self, first: i64) -> bool {
        self.parts.iter().all(|part| match *part {
            Part::Between(low, i64::MAX) => low <= first,
            Part::Between(_, high) => high < first,
            Part::Parity(_) => false,
        })
    }

    /// The highest sum at which one of the event's ranges begins or ends; 0 if it has no range.
    pub(super) fn last_boundary(&self) -> i64 {
        let boundary = |part: &Part| match *part {
            Part::Between(low, i64::MAX) => low,
            Part::Between(_, high) => high,
            Part::Parity(_) => 0,
        };
        self.parts.iter().map(boundary).max().unwrap_or(0)
    }
}

/// Other spellings, each with the one that the parser reads.
const SYNONYMS: [(&str, &str); 7] = [
    ("–", "-"),
    ("−", "-"),
    ("≥", ">="),
    ("≤", "<="),
    ("ormore", "+"),
    (",or", ","),
    ("\u{feff}", ""),
];

/// Words that ask about the faces of the dice, which a sum does not tell.
const FACE_WORDS: [&str; 9] =
    ["double", "triple", "pair", "kind", "same", "match", "straight", "house", "yahtzee"];

impl FromStr for Event {
    type Err = EventError;

    fn from_str(text: &str) -> Result<Self, EventError> {
        let mut plain = squeezed(text);
        for (synonym, standard) in SYNONYMS {
            plain = plain.replace(synonym, standard);
        }
        if FACE_WORDS.iter().any(|word| plain.contains(word)) {
            return Err(EventError::AboutFaces(text.into()));
        }
        if may_have_thousands_separator(text) {
            return Err(EventError::Ambiguous(text.into()));
        }
        if splits_a_number(text) {
            return Err(EventError::Unreadable(text.into()));
        }
        let mut parts = Vec::new();
        let mut spellings = Vec::new();
        for word in plain.split(',').flat_map(|words| words.split("or")) {
            let word = word.strip_prefix('=').unwrap_or(word);
            let part = parse_part(word).ok_or_else(|| EventError::Unreadable(text.into()))?;
            if let Part::Between(first, last) = part
                && first > last
            {
                return Err(EventError::Backwards(last, first));
            }
            parts.push(part);
            spellings.push(word.replace("to", " to "));
        }
        let with_commas = spellings.join(",");
        let needs_or = plain.contains("or") || may_have_thousands_separator(&with_commas);
        Ok(Self { parts, spelling: if needs_or { spellings.join(" or ") } else { with_commas } })
    }
}

/// Whether some commas could be those of one number, as in `1,000` but not in `5,10,100`.
fn may_have_thousands_separator(text: &str) -> bool {
    text.split(|c: char| !c.is_ascii_digit() && c != ',').any(|digits| {
        let Some((first, rest)) = digits.trim_matches(',').split_once(',') else { return false };
        let is_one_number = first.len() <= 3 && rest.split(',').all(|group| group.len() == 3);
        let has_padding = rest.split(',').any(|group| group.len() == 3 && group.starts_with('0'));
        is_one_number || has_padding
    })
}

/// Reads one part of a union, which is in lower case and has no spaces.
fn parse_part(word: &str) -> Option<Part> {
    let number = |digits: &str| digits.parse::<i64>().ok();
    let part = if word == "even" {
        Part::Parity(0)
    } else if word == "odd" {
        Part::Parity(1)
    } else if let Some(sum) = number(word) {
        Part::Between(sum, sum)
    } else if let Some(low) = word.strip_prefix(">=").or(word.strip_suffix('+')) {
        Part::Between(number(low)?, i64::MAX)
    } else if let Some(high) = word.strip_prefix("<=") {
        Part::Between(i64::MIN, number(high)?)
    } else if let Some(below) = word.strip_prefix('>') {
        Part::Between(number(below)?.checked_add(1)?, i64::MAX)
    } else if let Some(above) = word.strip_prefix('<') {
        Part::Between(i64::MIN, number(above)?.checked_sub(1)?)
    } else {
        let (first, last) = split_range(word)?;
        Part::Between(number(first)?, number(last)?)
    };
    Some(part)
}

/// The two ends of `5..10`, `5to10` or `5-10`.
fn split_range(word: &str) -> Option<(&str, &str)> {
    word.split_once("..").or(word.split_once("to")).or_else(|| {
        // A dash at the very start is a minus sign.
        let (dash, _) = word.match_indices('-').find(|&(index, _)| index > 0)?;
        Some((&word[..dash], &word[dash + 1..]))
    })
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
            ("-5 to 10", -5..=10),
            ("15+", 15..=i64::MAX),
            ("15 or more", 15..=i64::MAX),
            ("≥20", 20..=i64::MAX),
        ] {
            assert_eq!(text.parse::<Event>().unwrap().sums(), sums, "{text}");
        }
    }

    #[test]
    fn unions_and_parities_leave_sums_out() {
        for (text, echo, sums) in [
            ("7 OR 11", "7 or 11", vec![7, 11]),
            ("2, 3, or 12", "2,3,12", vec![2, 3, 12]),
            ("5,10,100", "5,10,100", vec![5, 10]),
            ("1, 100", "1 or 100", vec![1]),
            ("1 to 2 or 11+", "1 to 2 or 11+", vec![1, 2, 11, 12]),
            ("Even", "even", vec![-2, 0, 2, 4, 6, 8, 10, 12]),
            ("odd,2", "odd,2", vec![-1, 1, 2, 3, 5, 7, 9, 11]),
        ] {
            let event: Event = text.parse().unwrap();
            assert_eq!(event.to_string(), echo);
            assert_eq!(Vec::from_iter((-2..=12).filter(|&sum| event.contains(sum))), sums);
            assert!(sums.iter().all(|sum| event.sums().contains(sum)));
        }
    }

    #[test]
    fn a_spreadsheet_gets_ranges_with_dots() {
        for (text, spelling) in
            [("5-10", "5..10"), ("-5--2", "-5..-2"), ("1-2 or 4-5", "1..2 or 4..5"), ("-3", "-3")]
        {
            assert_eq!(text.parse::<Event>().unwrap().spreadsheet_spelling(), spelling);
        }
    }

    #[test]
    fn malformed_events_are_refused() {
        assert_eq!("10-5".parse::<Event>(), Err(EventError::Backwards(5, 10)));
        for text in ["1,000", ">=12,500", "1-1,000", "2,1,000"] {
            assert_eq!(text.parse::<Event>(), Err(EventError::Ambiguous(text.into())));
        }
        assert!("Doubles".parse::<Event>().unwrap_err().to_string().contains("match(2d6)"));
        for text in [
            "",
            "7 or",
            "2,,3",
            "abc",
            "5-",
            "1 5",
            "1.5",
            "5-10-15",
            ">9223372036854775807",
            "é-1",
        ] {
            assert_eq!(text.parse::<Event>(), Err(EventError::Unreadable(text.into())));
        }
    }
}
