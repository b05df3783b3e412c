//! The lines under a table and its graph: summary statistics, the test of fit, and notes.

use dice_core::exact::Fraction;
use dice_core::screens::sums::{Frequencies, Sums, write_condition};
use dice_core::term::{Page, Style, Text};
use dice_core::text::commas;

use super::fit;
use crate::extras::options::{Detail, ViewOptions};

/// Writes how real rolls were read, the mean and standard deviation, the chance of any condition,
/// the test of fit, and the notes about the dice.
pub fn write_remarks(page: &mut Page, sums: &Sums, options: ViewOptions, detail: Detail) {
    for note in sums.import_notes() {
        page.say(note);
    }
    if shows_statistics(sums, options, detail) {
        write_statistics(page, sums, detail);
    }
    write_condition(page, sums);
    if let Some(curve) = options.normal_curve_of(sums.dice()) {
        let (result, error) = curve.largest_error();
        page.say(format!(
            "The normal curve's largest error is {} percentage points, at {}.",
            percentage_points(error),
            commas(result),
        ));
    }
    fit::write(page, sums, detail);
    for note in sums.dice().notes() {
        page.say(note);
    }
}

/// A first screen that is about the assignment, or about a real die's fairness, has no room for
/// the mean.
fn shows_statistics(sums: &Sums, options: ViewOptions, detail: Detail) -> bool {
    if sums.dice().is_question() {
        return false;
    }
    let is_assignment = sums.dice().is_own() && sums.has_rolls() && !options.running_mean;
    match detail {
        Detail::Brief => !sums.is_observed() && !is_assignment,
        Detail::Full => !sums.is_observed(),
        Detail::Complete => true,
    }
}

fn write_statistics(page: &mut Page, sums: &Sums, detail: Detail) {
    let exact = sums.dice().distribution().map(Frequencies::Exact);
    let sample = sums.measurable_sample().map(Frequencies::Sample);
    match (exact, sample) {
        (Some(exact), Some(sample)) => {
            let source = sums.source_name();
            let beside = |name: &str, sample: String, exact: String| {
                let sample = Text::from(format!("{name}: {source} ")) + Style::Simulated.on(sample);
                sample + ", exact " + Style::Exact.on(exact) + "."
            };
            page.write(beside("Mean", rounded(&sample.mean()), exact_mean(exact)));
            if detail != Detail::Brief {
                let (sample, exact) = (rounded(&sample.deviation()), rounded(&exact.deviation()));
                page.write(beside("Standard deviation", sample, exact));
            }
            if detail == Detail::Complete {
                page.say(format!("Exact {}.", range_and_median(exact, sums.dice().tail_from())));
            }
        }
        (Some(exact), None) => page.say(format!(
            "Exact mean {}, standard deviation {}, {}.",
            exact_mean(exact),
            rounded(&exact.deviation()),
            range_and_median(exact, sums.dice().tail_from()),
        )),
        (None, Some(sample)) => page.say(format!(
            "Simulated mean {}, standard deviation {}, {}.",
            rounded(&sample.mean()),
            rounded(&sample.deviation()),
            range_and_median(sample, None),
        )),
        (None, None) => {}
    }
}

/// `-0.0787 (-17/216)`
fn exact_mean(exact: Frequencies) -> String {
    let mean = exact.mean();
    with_fraction(rounded(&mean), &mean)
}

/// `range 2 to 12, median 7`. A wait, which has a tail, has no largest result.
fn range_and_median(frequencies: Frequencies, tail_from: Option<i64>) -> String {
    let (min, median) = (commas(frequencies.min()), frequencies.median());
    let Some(tail_from) = tail_from else {
        return format!(
            "range {min} to {}, median {}",
            commas(frequencies.max()),
            rounded(&median)
        );
    };
    let or_more = if median == Fraction::from(i128::from(tail_from)) { " or more" } else { "" };
    format!("range {min} or more, median {}{or_more}", rounded(&median))
}

/// The number in lowest terms, if that is short and not a whole number.
pub fn short_fraction(number: &Fraction) -> Option<String> {
    number.short().filter(|fraction| fraction.contains('/'))
}

/// `figure`, followed by its [short fraction](short_fraction) in brackets.
fn with_fraction(figure: String, number: &Fraction) -> String {
    match short_fraction(number) {
        Some(fraction) => format!("{figure} ({fraction})"),
        None => figure,
    }
}

/// At most four decimals, without zeros at the end.
fn rounded(number: &Fraction) -> String {
    let text = number.decimal(4);
    if text.contains('e') {
        return text;
    }
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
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
