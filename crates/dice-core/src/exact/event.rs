//! Events: the sums that someone asks about.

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
    /// One or more.
    parts: Vec<Part>,
    spelling: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Between(i64, i64),
    /// The sums that leave this remainder when halved.
    Parity(i64),
}

/// A text is not an [`Event`].
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EventError {
    /// It has none of the known forms.
    #[error("{} is not an event; try 15, 5-10, -2..2, >=20, <3, even or \"7 or 11\"", quoted(.0))]
    Unreadable(String),
    /// Its ends are the wrong way round.
    #[error("the range runs backwards; write {0}..{1}")]
    Backwards(i64, i64),
    /// A comma could part thousands or sums, as in `1,000`.
    #[error(
        "{} is ambiguous: write one number without its comma, or join several with \"or\"",
        quoted(.0)
    )]
    Ambiguous(String),
    /// It asks about the faces, like `doubles`, and an event sees only their sum.
    #[error(
        "{} is about the faces, and an event is about their sum; ask it in the dice, where match \
         is the most dice alike: \"match(2d6) >= 2\" is doubles, and \"run(5d6) = 5\" a straight",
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

    /// The least range that holds the sums that count. A union, `even` and `odd` leave some of it
    /// out, so ask [`contains`](Self::contains) about each sum.
    pub fn sums(&self) -> RangeInclusive<i64> {
        let widen = |(least, most): (i64, i64), part: &Part| match *part {
            Part::Between(low, high) => (least.min(low), most.max(high)),
            Part::Parity(_) => (i64::MIN, i64::MAX),
        };
        let (low, high) = self.parts.iter().fold((i64::MAX, i64::MIN), widen);
        low..=high
    }

    /// Whether this sum counts.
    pub fn contains(&self, sum: i64) -> bool {
        self.parts.iter().any(|part| match *part {
            Part::Between(low, high) => (low..=high).contains(&sum),
            Part::Parity(remainder) => sum.rem_euclid(2) == remainder,
        })
    }
}

impl FromStr for Event {
    type Err = EventError;

    fn from_str(text: &str) -> Result<Self, EventError> {
        const SAME: [(&str, &str); 7] = [
            ("–", "-"),
            ("−", "-"),
            ("≥", ">="),
            ("≤", "<="),
            ("ormore", "+"),
            (",or", ","),
            ("\u{feff}", ""),
        ];
        const OF_FACES: [&str; 9] =
            ["double", "triple", "pair", "kind", "same", "match", "straight", "house", "yahtzee"];
        let plain = SAME.iter().fold(squeezed(text), |plain, (from, to)| plain.replace(from, to));
        if OF_FACES.iter().any(|word| plain.contains(word)) {
            return Err(EventError::AboutFaces(text.into()));
        }
        if has_thousands(text) {
            return Err(EventError::Ambiguous(text.into()));
        }
        let (mut parts, mut spellings) = (Vec::new(), Vec::new());
        for word in plain.split(',').flat_map(|words| words.split("or")) {
            let word = word.strip_prefix('=').unwrap_or(word);
            parts.push(match (word, ends(word).filter(|_| !splits_a_number(text))) {
                ("even", _) => Part::Parity(0),
                ("odd", _) => Part::Parity(1),
                (_, None) => return Err(EventError::Unreadable(text.into())),
                (_, Some((low, high))) if low > high => {
                    return Err(EventError::Backwards(high, low));
                }
                (_, Some((low, high))) => Part::Between(low, high),
            });
            spellings.push(word.replace("to", " to "));
        }
        let listed = spellings.join(",");
        let is_listed = !plain.contains("or") && !has_thousands(&listed);
        Ok(Self { parts, spelling: if is_listed { listed } else { spellings.join(" or ") } })
    }
}

/// Whether some commas could be those of one number, as in `1,000` but not in `5,10,100`.
fn has_thousands(text: &str) -> bool {
    text.split(|c: char| !c.is_ascii_digit() && c != ',').any(|digits| {
        let groups: Vec<&str> = digits.trim_matches(',').split(',').collect();
        let is_padded = |group: &&str| group.len() == 3 && group.starts_with('0');
        let is_one_number = groups[0].len() <= 3 && groups[1..].iter().all(|it| it.len() == 3);
        groups.len() > 1 && (is_one_number || groups[1..].iter().any(is_padded))
    })
}

fn ends(text: &str) -> Option<(i64, i64)> {
    let after = |sign: &str| text.strip_prefix(sign)?.parse::<i64>().ok();
    let split = || {
        // The dash of a range is the first one that is not a leading minus sign.
        let dash = || text.match_indices('-').find(|&(place, _)| place > 0);
        let around_dash = || dash().map(|(place, _)| (&text[..place], &text[place + 1..]));
        let (low, high) = text.split_once("..").or(text.split_once("to")).or_else(around_dash)?;
        Some((low.parse().ok()?, high.parse().ok()?))
    };
    (after("").map(|sum| (sum, sum)))
        .or_else(|| Some((after(">=")?, i64::MAX)))
        .or_else(|| Some((i64::MIN, after("<=")?)))
        .or_else(|| Some((after(">")?.checked_add(1)?, i64::MAX)))
        .or_else(|| Some((i64::MIN, after("<")?.checked_sub(1)?)))
        .or_else(|| Some((text.strip_suffix('+')?.parse().ok()?, i64::MAX)))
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
    fn faulty_events_are_refused() {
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
