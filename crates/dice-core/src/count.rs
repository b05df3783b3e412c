//! Counts as people spell them: `1000`, `1,000`, `1_000`, `1 000`, `1e3`, `1k`, `2.5M`.

use std::fmt;
use std::str::FromStr;

use crate::text::{commas, quoted};

/// A whole number from 1 to `MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Count<const MAX: u64>(u64);

/// A number of rolls or games.
pub type Trials = Count<1_000_000_000_000>;

/// A number of threads.
pub type Threads = Count<1024>;

/// Why a text or a number is not a [`Count`]. The message names the allowed range.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} {cause}; give a whole number from 1 to {}", quoted(text), commas(*max))]
pub struct CountError {
    text: String,
    cause: Cause,
    max: u64,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error("is not a number")]
    NotANumber,
    #[error("is not valid UTF-8 text")]
    NotUtf8,
    #[error("is too long")]
    TooLong,
    #[error("is ambiguous, as its separator could mark thousands or decimals")]
    Ambiguous,
    #[error("is not whole")]
    NotWhole,
    #[error("is negative")]
    Negative,
    #[error("is too small")]
    TooSmall,
    #[error("is too large")]
    TooLarge,
}

impl CountError {
    /// The same fault, where only counts up to `max` would have been allowed.
    pub fn up_to(self, max: u64) -> Self {
        Self { max, ..self }
    }
}

impl<const MAX: u64> Count<MAX> {
    pub(crate) const MAX: Self = Self(MAX);

    /// A count written in source code; one that is out of range does not compile.
    pub const fn of<const N: u64>() -> Self {
        const { assert!(1 <= N && N <= MAX) };
        Self(N)
    }

    /// Checks that `number` is in range.
    pub fn new(number: u64) -> Result<Self, CountError> {
        Self::in_range(number).map_err(|cause| CountError { text: commas(number), cause, max: MAX })
    }

    /// Reads a count where no more than `most` will do, and names that range in any refusal.
    pub fn read_up_to(text: &str, most: u64) -> Result<Self, CountError> {
        let too_large =
            || CountError { text: text.trim().into(), cause: Cause::TooLarge, max: MAX };
        let count = text.parse().and_then(|count: Self| match count.0 <= most {
            true => Ok(count),
            false => Err(too_large()),
        });
        count.map_err(|error| error.up_to(most.min(MAX)))
    }

    /// The number itself.
    pub const fn get(self) -> u64 {
        self.0
    }

    fn in_range(number: u64) -> Result<Self, Cause> {
        match number {
            0 => Err(Cause::TooSmall),
            _ if number > MAX => Err(Cause::TooLarge),
            _ => Ok(Self(number)),
        }
    }
}

impl Threads {
    /// One thread for each of this machine's cores.
    pub fn all_cores() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, |cores| cores.get() as u64);
        Self::new(cores).unwrap_or(Self::of::<1024>())
    }
}

impl<const MAX: u64> fmt::Display for Count<MAX> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&commas(self.0))
    }
}

impl<const MAX: u64> FromStr for Count<MAX> {
    type Err = CountError;

    fn from_str(text: &str) -> Result<Self, CountError> {
        let text = text.trim_start_matches('\u{feff}').trim();
        read_number(&text.to_lowercase()).and_then(Self::in_range).map_err(|cause| CountError {
            text: text.into(),
            cause,
            max: MAX,
        })
    }
}

/// Reads a number without floating point, so that every spelling is exact.
fn read_number(text: &str) -> Result<u64, Cause> {
    if text.len() > 4096 {
        return Err(Cause::TooLong);
    }
    if text.contains(char::REPLACEMENT_CHARACTER) {
        return Err(Cause::NotUtf8);
    }
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (mantissa, exponent) = split_exponent(unsigned)?;
    let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let mut digits = ungrouped(whole)?;
    if !decimals.chars().all(|c| c.is_ascii_digit() || c == '.' || c == ',') {
        return Err(Cause::NotANumber);
    }
    if digits.is_empty() && decimals.is_empty() {
        return Err(Cause::NotANumber);
    }
    if text.starts_with('-') {
        return Err(Cause::Negative);
    }
    if decimals.contains(['.', ',']) || (decimals.len() == 3 && exponent.is_none()) {
        return Err(Cause::Ambiguous);
    }
    digits.push_str(decimals);
    scaled(&digits, exponent.unwrap_or(0).saturating_sub(decimals.len() as i64))
}

/// Splits off `e3`, `k` and the like as a power of ten.
fn split_exponent(text: &str) -> Result<(&str, Option<i64>), Cause> {
    for (suffix, power) in [('k', 3), ('m', 6), ('b', 9), ('g', 9), ('t', 12)] {
        if let Some(mantissa) = text.strip_suffix(suffix) {
            return Ok((mantissa.trim_end(), Some(power)));
        }
    }
    let Some((mantissa, power)) = text.split_once('e') else { return Ok((text, None)) };
    match power.parse::<i64>() {
        Ok(power) => Ok((mantissa, Some(power))),
        Err(error) if *error.kind() == std::num::IntErrorKind::PosOverflow => Err(Cause::TooLarge),
        Err(_) => Err(Cause::NotANumber),
    }
}

/// The digits of a whole number whose separators, if any, mark thousands.
fn ungrouped(text: &str) -> Result<String, Cause> {
    let groups: Vec<&str> =
        text.split(|c: char| c == ',' || c == '_' || c.is_whitespace()).collect();
    let digits = groups.concat();
    let has_gap = groups.len() > 1 && groups.contains(&"");
    if has_gap || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Cause::NotANumber);
    }
    let leads_well = groups[0].len() <= 3 && !groups[0].starts_with('0');
    if groups.len() > 1 && !(leads_well && groups[1..].iter().all(|group| group.len() == 3)) {
        return Err(Cause::Ambiguous);
    }
    Ok(digits)
}

/// `digits` times ten to the `power`.
fn scaled(digits: &str, power: i64) -> Result<u64, Cause> {
    let significant = digits.trim_end_matches('0');
    if significant.is_empty() {
        return Ok(0);
    }
    let power = power.saturating_add((digits.len() - significant.len()) as i64);
    if power < 0 {
        return Err(Cause::NotWhole);
    }
    let scale = u32::try_from(power).ok().and_then(|power| 10u64.checked_pow(power));
    let number = significant.parse::<u64>().ok().zip(scale).and_then(|(n, by)| n.checked_mul(by));
    number.ok_or(Cause::TooLarge)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_its_number() {
        let thousand = ["1000", "1,000", "1_000", "1 000", "1\u{202f}000", "1e3", "1E+3", "1k"];
        for text in thousand.into_iter().chain(["1 K", "+1000", "\u{feff} 1000\r\n", "1000.0"]) {
            assert_eq!(text.parse(), Trials::new(1000), "{text}");
        }
        assert_eq!("2.5M".parse(), Trials::new(2_500_000));
        assert_eq!("1.001k".parse(), Trials::new(1001));
        assert_eq!("1e12".parse(), Trials::new(1_000_000_000_000));
    }

    #[test]
    fn every_refusal_has_its_cause() {
        for (texts, cause) in [
            (&["", "abc", "k", ".", "1e", "1,,000", "0x10", "nan", "--5"][..], Cause::NotANumber),
            (&["1.000", "1,5", "1.000.000", "1,5k", "0,500", "1.000,5"], Cause::Ambiguous),
            (&["1.5", "1e-3", "1.0001k", "1.5e-9223372036854775808"], Cause::NotWhole),
            (&["-5", "-1k"], Cause::Negative),
            (&["0", "0k", "0e99"], Cause::TooSmall),
            (&["1e99", "1000000000001", "2T", "1e99999999999999999999"], Cause::TooLarge),
            (&["1\u{fffd}"], Cause::NotUtf8),
            (&[&"1".repeat(5000)], Cause::TooLong),
        ] {
            for text in texts {
                let error = text.parse::<Trials>().unwrap_err();
                assert_eq!(error.cause, cause, "{text}");
                assert!(error.to_string().ends_with("from 1 to 1,000,000,000,000"));
            }
        }
    }
}
