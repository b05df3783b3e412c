//! Parses counts as people write them: `1000`, `1,000`, `1_000`, `1 000`, `1e3`, `1k`, `2.5M`.

use std::fmt;
use std::num::{IntErrorKind, ParseIntError};
use std::str::FromStr;

use crate::text::{commas, quoted};

/// Longer text is refused before it is parsed.
const MAX_TEXT_BYTES: usize = 4096;

/// A whole number from 1 to `MAX`.
///
/// ```
/// use dice_core::Trials;
///
/// assert_eq!("2.5M".parse(), Ok(Trials::of::<2_500_000>()));
/// assert!("0".parse::<Trials>().is_err());
/// ```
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
    /// The same error, with a message that gives `max` as the largest allowed count.
    pub fn up_to(self, max: u64) -> Self {
        Self { max, ..self }
    }
}

impl<const MAX: u64> Count<MAX> {
    /// The largest count.
    pub const MAX: Self = Self(MAX);

    /// A count that is written in source code. One that is out of range does not compile.
    pub const fn of<const N: u64>() -> Self {
        const { assert!(1 <= N && N <= MAX) };
        Self(N)
    }

    /// Checks that `number` is in range.
    ///
    /// # Errors
    ///
    /// If it is 0, or over `MAX`.
    pub fn new(number: u64) -> Result<Self, CountError> {
        Self::in_range(number).map_err(|cause| CountError { text: commas(number), cause, max: MAX })
    }

    /// Parses a count that must also be at most `max`.
    ///
    /// # Errors
    ///
    /// If the text is not such a count. The message names the narrower range.
    pub fn read_up_to(text: &str, max: u64) -> Result<Self, CountError> {
        let max = max.min(MAX);
        let text = text.trim_start_matches('\u{feff}').trim();
        let count = match parse_number(&text.to_lowercase()) {
            Ok(number) if number > max => Err(Cause::TooLarge),
            Ok(number) => Self::in_range(number),
            Err(cause) => Err(cause),
        };
        count.map_err(|cause| CountError { text: text.into(), cause, max })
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
        Self::read_up_to(text, MAX)
    }
}

/// Parses lower-case text without floating point, so that every spelling is exact.
fn parse_number(text: &str) -> Result<u64, Cause> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(Cause::TooLong);
    }
    if text.contains(char::REPLACEMENT_CHARACTER) {
        return Err(Cause::NotUtf8);
    }
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (mantissa, exponent) = split_exponent(unsigned)?;
    let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let whole = without_separators(whole)?;

    let has_digits = !whole.is_empty() || !decimals.is_empty();
    if !has_digits || !decimals.chars().all(|c| c.is_ascii_digit() || c == '.' || c == ',') {
        return Err(Cause::NotANumber);
    }
    if text.starts_with('-') {
        return Err(Cause::Negative);
    }
    // In many countries `1.000` is a thousand.
    let could_mark_thousands = decimals.len() == 3 && exponent.is_none();
    if could_mark_thousands || decimals.contains(['.', ',']) {
        return Err(Cause::Ambiguous);
    }
    // `2.5e6` is 25 times 10^5.
    let power = exponent.unwrap_or(0).saturating_sub(decimals.len() as i64);
    times_power_of_ten(&(whole + decimals), power)
}

/// Splits off `e3`, `k` and the like as a power of ten.
fn split_exponent(text: &str) -> Result<(&str, Option<i64>), Cause> {
    for (suffix, power) in [('k', 3), ('m', 6), ('b', 9), ('g', 9), ('t', 12)] {
        if let Some(mantissa) = text.strip_suffix(suffix) {
            return Ok((mantissa.trim_end(), Some(power)));
        }
    }
    let Some((mantissa, power)) = text.split_once('e') else { return Ok((text, None)) };
    let power = power.parse().or_else(|error: ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow => Ok(i64::MAX),
        IntErrorKind::NegOverflow => Ok(i64::MIN),
        _ => Err(Cause::NotANumber),
    })?;
    Ok((mantissa, Some(power)))
}

/// The digits of a whole number. Its separators, if any, must mark thousands.
fn without_separators(text: &str) -> Result<String, Cause> {
    let is_separator = |c: char| c == ',' || c == '_' || c.is_whitespace();
    let groups: Vec<&str> = text.split(is_separator).collect();
    let digits = groups.concat();
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Cause::NotANumber);
    }
    if groups.len() == 1 {
        return Ok(digits);
    }
    if groups.contains(&"") {
        return Err(Cause::NotANumber);
    }
    let is_first_group_valid = groups[0].len() <= 3 && !groups[0].starts_with('0');
    let are_later_groups_valid = groups[1..].iter().all(|group| group.len() == 3);
    if is_first_group_valid && are_later_groups_valid { Ok(digits) } else { Err(Cause::Ambiguous) }
}

/// The number that `digits` spell, times ten to the `power`.
fn times_power_of_ten(digits: &str, power: i64) -> Result<u64, Cause> {
    let significant = digits.trim_end_matches('0');
    if significant.is_empty() {
        return Ok(0);
    }
    let trailing_zeros = digits.len() - significant.len();
    let power = power.saturating_add(trailing_zeros as i64);
    if power < 0 {
        return Err(Cause::NotWhole);
    }
    let significant: u64 = significant.parse().map_err(|_| Cause::TooLarge)?;
    let power = u32::try_from(power).map_err(|_| Cause::TooLarge)?;
    let scale = 10u64.checked_pow(power).ok_or(Cause::TooLarge)?;
    significant.checked_mul(scale).ok_or(Cause::TooLarge)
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
    fn a_huge_exponent_does_not_hide_the_real_cause() {
        let cause = |mantissa: &str| {
            format!("{mantissa}99999999999999999999").parse::<Trials>().unwrap_err().cause
        };
        let causes = ["xe", "-1e", "0e", "1e-"].map(cause);
        assert_eq!(causes, [Cause::NotANumber, Cause::Negative, Cause::TooSmall, Cause::NotWhole]);
    }

    #[test]
    fn a_narrower_limit_is_applied_and_named() {
        assert_eq!(Trials::read_up_to("20", 20), Trials::new(20));
        for text in ["21", "0", "x"] {
            assert!(Trials::read_up_to(text, 20).unwrap_err().to_string().ends_with("1 to 20"));
        }
        assert!(Threads::read_up_to("2000", u64::MAX).is_err());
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
