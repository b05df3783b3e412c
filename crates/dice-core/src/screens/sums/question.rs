//! The answer to a yes-or-no question such as `d20+5 >= 15`: one chance, in place of a table.

use super::chosen::ChosenDice;
use crate::exact::{Event, Fraction};
use crate::stats::{Binomial, Estimate};
use crate::term::{Page, Style, Text};
use crate::text::{commas, count_range, counted, decimals_of_share, percent};

/// Writes the exact chance that the dice answer yes, and how often they did in each run.
/// `source` labels the runs: `simulated` or `observed`.
pub fn write_question(page: &mut Page, dice: &ChosenDice, source: &str, runs: &[Estimate]) {
    page.write(match dice.expression().name() {
        Some(name) => Style::Strong.on(name) + format!(": the chance that {}", dice.expression()),
        None => Text::from("The chance that ") + Style::Strong.on(dice),
    });

    let exact = dice.chance(&Event::exactly(1));
    if let Some(exact) = &exact {
        let longest_run = runs.iter().map(|run| run.trials()).max().unwrap_or(0);
        page.write(label("exact") + Style::Exact.on(describe_chance(exact, longest_run)));
    }
    for (index, &run) in runs.iter().enumerate() {
        let share = percent(run.value(), decimals_of_share(run.trials()));
        let trials = counted(run.trials(), dice.trial_noun());
        let remark = exact.as_ref().and_then(|exact| remark_if_unusual(run, exact));
        let counts = format!(", {} of {trials}{}", commas(run.count()), remark.unwrap_or_default());
        let name = if index == 0 { source } else { "" };
        page.write(label(name) + Style::Simulated.on(share) + counts);
    }
    if let Some(ways) = ways_of_yes(dice) {
        page.write(label("ways") + Style::Exact.on(ways));
    }
}

/// An exact chance as a percentage, to stand beside the shares of this many rolls. It has at least
/// two decimals, and at least two significant digits: `16.67%`, `0.013%`.
pub fn exact_percent(chance: &Fraction, rolls: u64) -> String {
    let for_two_digits = match chance.value() {
        // Anything that rounds to 0 is given two digits anyway.
        ..0.000_001 => 2,
        value => (-1.0 - value.log10().floor()) as usize,
    };
    chance.percent(decimals_of_share(rolls).max(for_two_digits).max(2))
}

fn label(name: &str) -> Text {
    format!("{name:11}").into()
}

/// The range of counts that 95% of runs give, if this run is outside it.
fn remark_if_unusual(run: Estimate, exact: &Fraction) -> Option<String> {
    let likely = Binomial::new(run.trials(), exact.value()).likely_range();
    (!likely.contains(&run.count())).then(|| format!(" (95% of runs give {})", count_range(likely)))
}

/// `21 out of 36`, if the total is small and that fraction is not already in lowest terms.
fn ways_of_yes(dice: &ChosenDice) -> Option<String> {
    let total = dice.total_ways()?;
    let (_, ways) = dice.distribution()?.iter().find(|&(result, _)| result == 1)?;
    let ways = u32::try_from(ways).ok()?;
    let is_in_lowest_terms = num_integer::gcd(ways, total) == 1;
    (ways < total && !is_in_lowest_terms)
        .then(|| format!("{} out of {}", commas(ways), commas(total)))
}

/// `55.00% = 11/20, or 1 in 1.82`
fn describe_chance(chance: &Fraction, rolls: u64) -> String {
    if chance.is_exact() && *chance == Fraction::from(0) {
        return "0%: it cannot happen".into();
    } else if chance.is_exact() && *chance == Fraction::from(1) {
        return "100%: it is certain".into();
    }
    let mut words = exact_percent(chance, rolls);
    if let Some(fraction) = chance.short() {
        words += &format!(" = {fraction}");
    }
    if let Some(one_in) = reciprocal(chance) {
        words += &format!(", or 1 in {one_in}");
    }
    words
}

/// One divided by the chance, to three digits or to the nearest whole number. `None` if that would
/// be too long to read, or would round to 1.
fn reciprocal(chance: &Fraction) -> Option<String> {
    if chance.is_negligible() || !(1e-15..0.995).contains(&chance.value()) {
        return None;
    }
    let one_in = Fraction::from(1) / chance.clone();
    let is_whole = one_in.floor().is_some_and(|whole| Fraction::from(whole) == one_in);
    let decimals = match one_in.value() {
        _ if is_whole => 0,
        ..10.0 => 2,
        ..100.0 => 1,
        _ => 0,
    };
    Some(one_in.decimal(decimals))
}
