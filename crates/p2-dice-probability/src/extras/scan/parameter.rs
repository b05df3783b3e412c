//! One `--for`: a name, and the values that it takes.

use std::collections::BTreeSet;
use std::str::FromStr;

use dice_core::text::quoted;

/// The most cells in a table of odds.
pub const MAX_CELLS: usize = 1000;

/// `n=1..10` or `s=4,6,8`. It has at least one value, and no value twice.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    name: String,
    values: Vec<i64>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ParameterError {
    #[error("write a name and its values, as in n=1..10 or s=4,6,8")]
    NoName,
    #[error("{} is not a whole number; write a range such as 1..10, or a list such as 4,6,8", quoted(.0))]
    NotANumber(String),
    #[error("the range is backwards; write {low}..{high}")]
    Backwards { low: i64, high: i64 },
    #[error("{0} is listed twice")]
    Repeated(i64),
    #[error("that is past the limit of 1,000 values")]
    TooManyValues,
}

impl Parameter {
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn values(&self) -> &[i64] {
        &self.values
    }

    /// What stands for the value in the dice: `{n}`.
    pub fn placeholder(&self) -> String {
        format!("{{{}}}", self.name)
    }
}

impl FromStr for Parameter {
    type Err = ParameterError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, list) = text.split_once('=').ok_or(ParameterError::NoName)?;
        let name = name.trim();
        let is_word = name.chars().all(|c| c.is_alphanumeric() || c == '_');
        if !is_word || !name.starts_with(char::is_alphabetic) {
            return Err(ParameterError::NoName);
        }

        let mut values = Vec::new();
        let mut seen = BTreeSet::new();
        for item in list.split(',') {
            // A single number is a range with one value.
            let (first, last) = item.split_once("..").unwrap_or((item, item));
            let (first, last) = (whole_number(first)?, whole_number(last)?);
            if first > last {
                return Err(ParameterError::Backwards { low: last, high: first });
            }
            for value in first..=last {
                if !seen.insert(value) {
                    return Err(ParameterError::Repeated(value));
                }
                if values.len() == MAX_CELLS {
                    return Err(ParameterError::TooManyValues);
                }
                values.push(value);
            }
        }
        Ok(Self { name: name.into(), values })
    }
}

fn whole_number(text: &str) -> Result<i64, ParameterError> {
    let text = text.trim();
    // `1,000` would otherwise be read as the two values 1 and 0.
    let has_leading_zero = text.len() > 1 && text.starts_with('0');
    let number = text.parse().ok().filter(|_| !has_leading_zero);
    number.ok_or_else(|| ParameterError::NotANumber(text.into()))
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg64;

    use super::*;

    fn values(text: &str) -> Result<Vec<i64>, ParameterError> {
        text.parse::<Parameter>().map(|parameter| parameter.values)
    }

    #[test]
    fn ranges_and_lists_keep_their_order() {
        assert_eq!(values("n=-1..2"), Ok(vec![-1, 0, 1, 2]));
        assert_eq!(values(" n = 20, 4..6 "), Ok(vec![20, 4, 5, 6]));
        assert_eq!(values("n=1..1000").unwrap().len(), MAX_CELLS);
    }

    #[test]
    fn each_mistake_is_named() {
        use ParameterError::*;
        for text in ["1..10", "=3", "1=3", "a b=3"] {
            assert_eq!(values(text), Err(NoName), "{text}");
        }
        assert_eq!(values("n=1-10"), Err(NotANumber("1-10".into())));
        assert_eq!(values("n=1..1,000"), Err(NotANumber("000".into())));
        assert_eq!(values("n=5..1"), Err(Backwards { low: 1, high: 5 }));
        assert_eq!(values("n=1..3,2"), Err(Repeated(2)));
        assert_eq!(values("n=0..9223372036854775807"), Err(TooManyValues));
    }

    #[test]
    fn whatever_is_accepted_reads_the_same_as_a_plain_list() {
        let pieces = ["1", "7", "0", "-", "..", ",", " ", "é", "9223372036854775807"];
        let mut random = Pcg64::seed_from_u64(1);
        let mut accepted = 0;
        for _ in 0..5000 {
            let length = random.random_range(0..7);
            let text: String =
                (0..length).map(|_| pieces[random.random_range(0..pieces.len())]).collect();
            if let Ok(read) = values(&format!("n={text}")) {
                let list: Vec<String> = read.iter().map(i64::to_string).collect();
                assert_eq!(values(&format!("n={}", list.join(","))), Ok(read), "{text}");
                accepted += 1;
            }
        }
        assert!(accepted > 100, "{accepted}");
    }
}
