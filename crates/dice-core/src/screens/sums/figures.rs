//! Statistics as text, with the digits that a reader can use.

use crate::exact::Fraction;

/// The longest fraction that is of use beside its decimal, in characters: `57815/46656`.
pub const SHORT_FRACTION: usize = 11;

/// The number in lowest terms, if that is short and not a whole number.
pub fn short_fraction(number: &Fraction) -> Option<String> {
    number.short().filter(|fraction| fraction.contains('/') && fraction.len() <= SHORT_FRACTION)
}

/// As [`short_fraction`], for a line that holds several.
pub fn very_short_fraction(number: &Fraction) -> Option<String> {
    const MAX_CHARACTERS: usize = 8;
    short_fraction(number).filter(|fraction| fraction.len() <= MAX_CHARACTERS)
}

/// An exact figure to four decimals, or to two from 100 up, without zeros at the end.
pub fn rounded(number: &Fraction) -> String {
    let text = number.decimal(if number.value().abs() < 100.0 { 4 } else { 2 });
    if text.contains('e') || !text.contains('.') {
        return text;
    }
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// `-0.0787 (-17/216)`, or the [rounded] figure alone.
pub fn with_fraction(number: &Fraction) -> String {
    match short_fraction(number) {
        Some(fraction) => format!("{} ({fraction})", rounded(number)),
        None => rounded(number),
    }
}

/// The decimals of a statistic of this many rolls. It gains one from a hundred times as many.
pub fn decimals_of_statistic(rolls: u64) -> u32 {
    (rolls.max(1).ilog10() / 2 + 1).max(2)
}

/// A difference between two chances in percentage points, to two significant digits.
pub fn percentage_points(difference: f64) -> String {
    let points = 100.0 * difference;
    if points < 1e-4 {
        return format!("{points:.1e}");
    }
    let decimals = (1.0 - points.log10().floor()).max(0.0) as usize;
    format!("{points:.decimals$}")
}
