//! Numbers and users' words, made fit to print.

use std::ops::RangeInclusive;

/// A whole number with commas between its thousands.
pub fn commas(number: impl Into<i128>) -> String {
    let number = number.into();
    let digits = number.unsigned_abs().to_string();
    let mut text = String::from(if number < 0 { "-" } else { "" });
    for (place, digit) in digits.chars().enumerate() {
        if place > 0 && (digits.len() - place).is_multiple_of(3) {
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

/// A range of counts for a table: `18-38`, or `0` when its ends meet.
pub fn count_range(counts: RangeInclusive<u64>) -> String {
    match counts.into_inner() {
        (low, high) if low == high => commas(low),
        (low, high) => format!("{}-{}", commas(low), commas(high)),
    }
}

/// The decimals that a percentage needs to show the precision of so many trials.
pub fn decimals_for(trials: u64) -> usize {
    if trials <= 1_000_000_000 { 4 } else { 6 }
}

/// The decimals of a percentage that mean something after so many trials: about two digits of the
/// share's own uncertainty, and never finer than one trial. That is 0 for 100 trials, 1 for 1,000,
/// 2 for 10,000 to 100,000 and 3 for a million.
pub fn decimals_of_share(trials: u64) -> usize {
    let digits = trials.saturating_sub(1).max(1).ilog10() as usize + 1;
    digits.saturating_sub(2).min(digits / 2)
}

/// A share as a percentage. Only exactly 0 and 1 print as 0% and 100%: a share too small for
/// `decimals` prints as a plain probability (`1.5e-78`), and one too near 1 as `>99.99%`.
pub fn percent(share: f64, decimals: usize) -> String {
    let half_step = 0.005 / 10f64.powi(decimals as i32);
    if 0.0 < share && share < half_step {
        format!("{share:.1e}")
    } else if 1.0 - half_step <= share && share < 1.0 {
        format!(">{:.decimals$}%", 100.0 - 200.0 * half_step)
    } else {
        format!("{:.decimals$}%", 100.0 * share)
    }
}

/// How often something with this chance happens: `about 1 time in 21 (4.75%)`.
pub fn how_often(chance: f64) -> String {
    let words = match 1.0 / chance {
        ..=1.0 => return "every time".into(),
        ..1.001 => return "nearly every time".into(),
        ..2.0 => "more often than not".into(),
        times @ ..1e9 => format!("about 1 time in {}", commas(times.round() as u64)),
        _ => return "under 1 time in a billion".into(),
    };
    format!("{words} ({})", percent(chance, 2))
}

/// A user's words for use in a message: quoted, cut short, and with control characters spelt out.
pub fn quoted(words: &str) -> String {
    format!("\"{}\"", shortened(words))
}

pub(crate) fn shortened(words: &str) -> String {
    const LONGEST: usize = 32;
    let shown: String = words.chars().take(LONGEST).collect();
    let more = if shown.len() < words.len() { "..." } else { "" };
    printable(&shown) + more
}

/// Spells out every character that a terminal would obey instead of showing.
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

/// Lower case without spaces: the form in which phrases are compared.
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
        assert_eq!(shown, ["0.00%", "1.5e-78", "0.01%", "2.78%", ">99.99%", "100.00%"]);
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
    fn quoted_words_cannot_drive_a_terminal() {
        assert_eq!(quoted("\x1b[2J\n\u{9b}é"), r#""\u{1b}[2J\n\u{9b}é""#);
        assert_eq!(quoted(&"é".repeat(99)), format!("\"{}...\"", "é".repeat(32)));
    }
}
