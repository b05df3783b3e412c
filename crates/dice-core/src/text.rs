//! Formats numbers for people, and makes users' words safe to print.

use std::ops::RangeInclusive;

/// A whole number with commas between its thousands.
pub fn commas(number: impl Into<i128>) -> String {
    let number = number.into();
    let digits = number.unsigned_abs().to_string();
    let mut text = String::from(if number < 0 { "-" } else { "" });
    for (index, digit) in digits.chars().enumerate() {
        let digits_left = digits.len() - index;
        if index > 0 && digits_left.is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A number with a noun that takes a plain `s`: `1 roll`, `1,000 rolls`.
pub fn counted(number: impl Into<i128>, noun: &str) -> String {
    let number = number.into();
    format!("{} {noun}{}", commas(number), if number == 1 { "" } else { "s" })
}

/// A range of counts for a table: `18-38`, or `0` when both ends are the same.
///
/// # Panics
///
/// If the range starts after it ends.
pub fn count_range(counts: RangeInclusive<u64>) -> String {
    let (low, high) = counts.into_inner();
    assert!(low <= high, "the range {low} to {high} is empty");
    if low == high { commas(low) } else { format!("{}-{}", commas(low), commas(high)) }
}

/// The meaningful decimals of a percentage that was estimated from this many trials: 0 for 100
/// trials, 1 for 1,000, 2 for 10,000 to 100,000, and 3 for a million.
pub fn decimals_of_share(trials: u64) -> usize {
    let power_of_ten = trials.saturating_sub(1).max(1).ilog10() as usize + 1; // Rounded up.
    let decimals_of_one_trial = power_of_ten.saturating_sub(2);
    // The standard error falls with the square root of the trials. This shows two digits of it.
    let decimals_of_standard_error = power_of_ten / 2;
    decimals_of_one_trial.min(decimals_of_standard_error)
}

/// A share as a percentage. Only exactly 0 and 1 print as 0% and 100%: a share too small for
/// `decimals` gets two significant digits (`0.00063%`, `1.5e-76%`), and one too near 1 is `>99.99%`.
///
/// A share outside 0 to 1 is simply multiplied by 100, and NaN prints as `NaN%`.
///
/// # Panics
///
/// If `decimals` is over 65,535, as Rust's formatting does.
pub fn percent(share: f64, decimals: usize) -> String {
    // Formatting alone would round 15.625 down to 15.62, since it takes a half to the even digit.
    let scale = 10f64.powi(decimals.min(f64::DIGITS as usize) as i32);
    let rounded = format!("{:.decimals$}", (100.0 * share * scale).round() / scale);
    let is_uncertain = 0.0 < share && share < 1.0;
    if is_uncertain && rounded.parse() == Ok(0.0) {
        format!("{}%", two_significant_digits(100.0 * share))
    } else if is_uncertain && rounded.starts_with("100") {
        let point = if decimals > 0 { "." } else { "" };
        format!(">99{point}{}%", "9".repeat(decimals))
    } else {
        format!("{rounded}%")
    }
}

/// A number between 0 and 1: `0.00063`, or `1.5e-76` where the zeros would be too many to count.
fn two_significant_digits(number: f64) -> String {
    const MAX_DECIMALS: usize = 8;
    let decimals = (1.0 - number.log10().floor()) as usize;
    if decimals <= MAX_DECIMALS { format!("{number:.decimals$}") } else { format!("{number:.1e}") }
}

/// How often something with this chance happens: `about 1 time in 21 (4.75%)`.
///
/// # Panics
///
/// If `chance` is NaN, or outside 0 to 1 by more than a rounding error.
pub fn how_often(chance: f64) -> String {
    const ROUNDING_ERROR: f64 = 1e-9;
    let is_probability = (-ROUNDING_ERROR..=1.0 + ROUNDING_ERROR).contains(&chance);
    assert!(is_probability, "{chance} is not a probability");

    let one_time_in = 1.0 / chance.abs();
    let words = match one_time_in {
        ..=1.0 => return "every time".into(),
        ..1.001 => return "nearly every time".into(),
        ..2.0 => "more often than not".into(),
        ..1e9 => format!("about 1 time in {}", commas(one_time_in.round() as u64)),
        _ => return "under 1 time in a billion".into(),
    };
    format!("{words} ({})", percent(chance, 2))
}

/// A user's words for use in a message: quoted, shortened, and with control characters escaped.
pub fn quoted(words: &str) -> String {
    format!("\"{}\"", shortened(words))
}

/// As [`quoted`], without the quotes.
pub fn shortened(words: &str) -> String {
    const MAX_CHARACTERS: usize = 32;
    let shown: String = words.chars().take(MAX_CHARACTERS).collect();
    let more = if shown.len() < words.len() { "..." } else { "" };
    printable(&shown) + more
}

/// Escapes every character that a terminal would act on instead of showing.
pub(crate) fn printable(line: &str) -> String {
    let mut text = String::with_capacity(line.len());
    for c in line.chars() {
        let reorders_text = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if c.is_control() || reorders_text {
            text.extend(c.escape_default());
        } else {
            text.push(c);
        }
    }
    text
}

/// The phrase in lower case and without spaces, for comparing it with others.
pub(crate) fn squeezed(phrase: &str) -> String {
    phrase.split_whitespace().collect::<String>().to_lowercase()
}

/// Whether a space splits a number, as in `1 5`, which [`squeezed`] would misread as 15.
pub(crate) fn splits_a_number(phrase: &str) -> bool {
    let words: Vec<&str> = phrase.split_whitespace().collect();
    let is_digit = |c: char| c.is_ascii_digit();
    words.windows(2).any(|pair| pair[0].ends_with(is_digit) && pair[1].starts_with(is_digit))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_certainty_prints_as_certainty() {
        let shown = [0.0, 1.5e-78, 0.00005, 1.0 / 36.0, 0.999_999, 1.0].map(|p| percent(p, 2));
        assert_eq!(shown, ["0.00%", "1.5e-76%", "0.01%", "2.78%", ">99.99%", "100.00%"]);
    }

    #[test]
    fn a_half_is_rounded_up() {
        assert_eq!([5.0 / 32.0, 1.0 / 32.0].map(|share| percent(share, 2)), ["15.63%", "3.13%"]);
    }

    #[test]
    fn a_tiny_share_is_still_a_percentage() {
        let shown = [3e-5, 6.3e-6, 1.2e-9, 1.2e-10].map(|share| percent(share, 2));
        assert_eq!(shown, ["0.0030%", "0.00063%", "0.00000012%", "1.2e-8%"]);
    }

    #[test]
    fn a_share_near_either_end_is_not_rounded_to_certainty() {
        assert_eq!([0.004, 0.995].map(|share| percent(share, 0)), ["0.40%", ">99%"]);
        assert_eq!([-0.25, 1.5].map(|share| percent(share, 0)), ["-25%", "150%"]);
    }

    #[test]
    fn a_chance_is_put_into_words_up_to_both_ends() {
        assert_eq!(how_often(0.0475), "about 1 time in 21 (4.75%)");
        assert_eq!([1.0, 1.0 + 1e-15].map(how_often), ["every time"; 2]);
        assert_eq!([0.0, -0.0, -1e-17].map(how_often), ["under 1 time in a billion"; 3]);
    }

    #[test]
    fn impossible_arguments_are_refused() {
        for chance in [f64::NAN, -0.5, 2.0] {
            assert!(std::panic::catch_unwind(|| how_often(chance)).is_err(), "{chance}");
        }
        assert!(std::panic::catch_unwind(|| count_range(RangeInclusive::new(5, 3))).is_err());
    }

    #[test]
    fn a_share_gains_a_decimal_for_each_hundredfold() {
        let trials = [1, 100, 101, 1000, 10_000, 100_000, 1_000_000, 1_000_000_000_000];
        assert_eq!(trials.map(decimals_of_share), [0, 0, 1, 1, 2, 2, 3, 6]);
    }

    #[test]
    fn commas_mark_thousands() {
        assert_eq!([0, 999, 1000, -123_456].map(commas), ["0", "999", "1,000", "-123,456"]);
    }

    #[test]
    fn quoted_words_are_escaped_and_shortened() {
        assert_eq!(quoted("\x1b[2J\n\u{9b}é"), r#""\u{1b}[2J\n\u{9b}é""#);
        assert_eq!(quoted(&"é".repeat(99)), format!("\"{}...\"", "é".repeat(32)));
    }
}
