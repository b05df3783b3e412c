//! The lines under a table and its graph: summary statistics, the test of fit, and notes.

use dice_core::exact::Fraction;
use dice_core::screens::sums::{Sums, write_condition};
use dice_core::term::{Page, Style, Text};
use dice_core::text::commas;

use super::{Findings, fit};
use crate::extras::options::Detail;
use dice_core::screens::sums::figures::{
    decimals_of_statistic, percentage_points, rounded, with_fraction,
};

/// Writes how real rolls were read, the summary statistics, the chance of any condition, the test
/// of fit, and the notes about the dice.
pub fn write_remarks(page: &mut Page, findings: &Findings, detail: Detail) {
    let sums = &findings.sums;
    for note in sums.import_notes() {
        page.say(note);
    }
    if shows_statistics(findings, detail) {
        write_statistics(page, sums, detail);
    }
    write_condition(page, sums);
    if let Some(curve) = findings.options.normal_curve_of(sums.dice()) {
        let (result, error) = curve.largest_error();
        page.say(format!(
            "The normal curve's largest error is {} percentage points, at {}.",
            percentage_points(error),
            commas(result),
        ));
    }
    fit::write(page, findings, detail);
    for note in sums.dice().notes() {
        page.say(note);
    }
}

/// A first screen that is about the assignment, or about a real die's fairness, has no room for
/// the mean.
fn shows_statistics(Findings { sums, options, .. }: &Findings, detail: Detail) -> bool {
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
    let exact = sums.dice().distribution().map(|odds| {
        [with_fraction(&odds.mean()), rounded(&odds.deviation()), with_fraction(&odds.variance())]
    });
    let decimals = decimals_of_statistic(sums.rolls());
    let sample = sums.measurable_sample().and_then(|tally| {
        let figures = [tally.mean()?, tally.deviation()?, tally.variance()?];
        Some(figures.map(|figure: Fraction| figure.decimal(decimals)))
    });
    match (exact, sample) {
        (Some(exact), Some(sample)) => {
            let names = ["Mean", "Standard deviation", "Variance"];
            let shown = if detail == Detail::Brief { 1 } else { names.len() };
            for (name, (sample, exact)) in names.iter().zip(sample.iter().zip(exact)).take(shown) {
                let start = Text::from(format!("{name}: {} ", sums.source_name()));
                let sample = Style::Simulated.on(sample);
                page.write(start + sample + ", exact " + Style::Exact.on(exact) + ".");
            }
            if detail == Detail::Complete {
                page.say(range_and_median("Exact", sums));
            }
        }
        (Some(exact), None) => write_one_source(page, "Exact", exact, sums),
        (None, Some(sample)) => write_one_source(page, "Simulated", sample, sums),
        (None, None) => {}
    }
}

fn write_one_source(page: &mut Page, source: &str, figures: [String; 3], sums: &Sums) {
    let [mean, deviation, variance] = figures;
    page.say(format!("{source} mean {mean}, standard deviation {deviation}, variance {variance}."));
    page.say(range_and_median(source, sums));
}

/// `Exact range 2 to 12, median 7.`
fn range_and_median(source: &str, sums: &Sums) -> String {
    let range = sums.frequencies().range();
    let range = match (range.first, range.last) {
        (i64::MIN, i64::MAX) => "without limit".into(),
        (i64::MIN, last) => format!("{} or less", commas(last)),
        (first, i64::MAX) => format!("{} or more", commas(first)),
        (first, last) => format!("{} to {}", commas(first), commas(last)),
    };
    match sums.frequencies().median() {
        Some(median) => format!("{source} range {range}, median {}.", rounded(&median)),
        None => format!("{source} range {range}."),
    }
}
