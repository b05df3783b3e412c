//! The answer to a yes-or-no question such as `d20+5 >= 15`: one chance, in place of a table.

use super::chosen::ChosenDice;
use super::outliers::{explain_outlier_marks, outlier_mark};
use crate::exact::{BigUint, Event, Fraction};
use crate::stats::Estimate;
use crate::term::{Page, Style, Text};
use crate::text::{commas, counted, decimals_of_share, percent};

/// The longest fraction, in characters, that stands beside its percentage.
const SHORT_FRACTION: usize = 41;
/// The longest fraction that is shown at all, on lines of its own.
const LONG_FRACTION: usize = 240;

/// Writes the exact chance that the dice answer yes, and how often they did in each run.
/// `source` labels the runs: `simulated` or `observed`.
pub fn write_question(page: &mut Page, dice: &ChosenDice, source: &str, runs: &[Estimate]) {
    page.write(Text::from("The chance that ") + Style::Strong.on(dice));

    let exact = dice.chance(&Event::exactly(1));
    if let Some(exact) = &exact {
        let longest_run = runs.iter().map(|run| run.trials()).max().unwrap_or(0);
        let decimals = decimals_of_share(longest_run).max(2);
        page.write(label("exact") + Style::Exact.on(describe_chance(exact, decimals)));
    }

    let mut has_outlier = false;
    for (index, &run) in runs.iter().enumerate() {
        let share = percent(run.value(), decimals_of_share(run.trials()));
        let mark = exact.as_ref().map_or("", |exact| outlier_mark(run, exact));
        let trials = counted(run.trials(), dice.trial_noun());
        let counts = format!(", {} of {trials}{mark}", commas(run.count()));
        let name = if index == 0 { source } else { "" };
        page.write(label(name) + Style::Simulated.on(share) + counts);
        has_outlier |= !mark.is_empty();
    }

    if let Some(ways) = ways_of_yes(dice) {
        page.write(label("ways") + Style::Exact.on(ways));
    }
    let fraction = exact.as_ref().map(Fraction::to_string).unwrap_or_default();
    if fraction.len() > SHORT_FRACTION && fraction.len() <= LONG_FRACTION {
        page.write(label("fraction") + Style::Exact.on(fraction.replace('/', " / ")));
    }
    if has_outlier {
        explain_outlier_marks(page);
    }
}

fn label(name: &str) -> Text {
    format!("{name:11}").into()
}

/// `21 out of 36`, if the total is small and that fraction is not already in lowest terms.
fn ways_of_yes(dice: &ChosenDice) -> Option<String> {
    // A loop has no fixed set of equally likely rolls to count.
    if dice.expression().has_loop() {
        return None;
    }
    let distribution = dice.distribution()?;
    let as_number = |ways: &BigUint| u32::try_from(ways).ok();
    let total = as_number(distribution.total_ways())?;
    let (_, ways) = distribution.iter().find(|&(result, _)| result == 1)?;
    let ways = as_number(ways)?;
    let is_in_lowest_terms = num_integer::gcd(ways, total) == 1;
    (ways < total && !is_in_lowest_terms)
        .then(|| format!("{} out of {}", commas(ways), commas(total)))
}

/// `55.00% = 11/20, or 1 in 1.82`
fn describe_chance(chance: &Fraction, decimals: usize) -> String {
    if chance.is_negligible() || (Fraction::from(1) - chance.clone()).is_negligible() {
        return chance.percent(decimals);
    }
    let is_impossible = *chance == Fraction::from(0);
    let is_certain = *chance == Fraction::from(1);
    if is_impossible || is_certain {
        return if is_certain { "100%: it is certain" } else { "0%: it cannot happen" }.into();
    }

    let mut words = chance.percent(decimals);
    let fraction = chance.to_string();
    if chance.is_exact() && fraction.len() <= SHORT_FRACTION {
        words += &format!(" = {fraction}");
    }
    format!("{words}, or 1 in {}", reciprocal(chance))
}

/// One divided by the chance, to three digits or to the nearest whole number.
fn reciprocal(chance: &Fraction) -> String {
    let one_in = Fraction::from(1) / chance.clone();
    let is_whole = one_in.floor().is_some_and(|whole| Fraction::from(whole) == one_in);
    let decimals = match one_in.value() {
        _ if is_whole => 0,
        ..10.0 => 2,
        ..100.0 => 1,
        _ => 0,
    };
    one_in.decimal(decimals)
}
