//! The tables of a comparison: the statistics of each of the dice, and their chances side by side.

use dice_core::exact::Fraction;
use dice_core::screens::sums::{Bins, Sums, exact_percent};
use dice_core::term::{Plot, Style, Table, Text};

use super::Comparison;
use super::graph::result_noun;
use crate::extras::options::Detail;
use crate::extras::single::table::{padded_labels, share};
use dice_core::screens::sums::figures::{
    decimals_of_statistic, percentage_points, very_short_fraction,
};

/// Labels that are longer than this together would leave no room for the graph.
const MAX_HEADINGS: usize = 36;

/// A row for each of the dice, with the mean, the standard deviation and the variance. With rolls,
/// each simulated figure is followed by the exact one.
pub fn statistics(comparison: &Comparison) -> Table {
    let Comparison { all, options } = *comparison;
    let has_rolls = all[0].has_rolls();
    let mut headings = if has_rolls {
        vec!["dice", "mean", "exact", "SD", "exact", "variance", "exact"]
    } else {
        vec!["dice", "exact mean", "SD", "variance"]
    };
    if all.iter().any(|sums| options.normal_curve_of(sums.dice()).is_some()) {
        headings.push("normal error");
    }

    let mut table = Table::new(headings);
    for (index, sums) in all.iter().enumerate() {
        let decimals = decimals_of_statistic(sums.rolls());
        let (tally, odds) = (sums.tally(), sums.dice().distribution());
        let simulated = [tally.mean(), tally.deviation(), tally.variance()];
        let exact = [
            odds.map(|odds| fraction_and_decimal(&odds.mean(), decimals)),
            odds.map(|odds| odds.deviation().decimal(decimals)),
            odds.map(|odds| fraction_and_decimal(&odds.variance(), decimals)),
        ];
        let mut row = vec![comparison.marked_label(index)];
        for (simulated, exact) in simulated.into_iter().zip(exact) {
            row.extend(simulated.map(|figure| Style::Simulated.on(figure.decimal(decimals))));
            row.push(Style::Exact.on(exact.unwrap_or("-".into())));
        }
        if let Some(curve) = options.normal_curve_of(sums.dice()) {
            let (_, error) = curve.largest_error();
            row.push(format!("{} points", percentage_points(error)).into());
        }
        table.styled_row(row);
    }
    table
}

/// `13/2 = 6.50`, or the decimal alone.
fn fraction_and_decimal(number: &Fraction, decimals: u32) -> String {
    match very_short_fraction(number) {
        Some(fraction) => format!("{fraction} = {}", number.decimal(decimals)),
        None => number.decimal(decimals),
    }
}

/// The labels of the dice if there is room for them, and otherwise their markers.
pub fn column_headings(comparison: &Comparison) -> Vec<String> {
    let indexes = 0..comparison.all.len();
    let labels: Vec<String> = indexes.clone().map(|index| comparison.label(index)).collect();
    if labels.concat().chars().count() <= MAX_HEADINGS {
        return labels;
    }
    indexes.map(|index| Plot::marker(index).into()).collect()
}

/// A row for each bin, and a column for each of the dice with its exact chances. In a complete
/// table the simulated shares follow each. Dice without exact odds have only those. The rows are
/// folded into `parts` that stand side by side.
pub fn chances(comparison: &Comparison, bins: &Bins, detail: Detail, parts: usize) -> Table {
    let (all, view) = (comparison.all, comparison.options.view);
    let has_odds = |sums: &Sums| sums.dice().distribution().is_some();
    let shows_shares =
        |sums: &Sums| sums.has_rolls() && (detail == Detail::Complete || !has_odds(sums));
    let rows = bins.rows();
    let (noun, labels) = padded_labels(result_noun(all), &rows, view);

    let mut headings = vec![noun];
    for (sums, heading) in all.iter().zip(column_headings(comparison)) {
        let simulated = format!("{heading} simulated");
        headings.extend(has_odds(sums).then_some(heading));
        headings.extend(shows_shares(sums).then_some(simulated));
    }
    let height = rows.len().div_ceil(parts);
    let mut lines = vec![Vec::new(); height];
    for (index, (&bin, label)) in rows.iter().zip(labels).enumerate() {
        let bin = view.shown(bin);
        let row = &mut lines[index % height];
        row.push(Text::from(label));
        for sums in all {
            let is_impossible = has_odds(sums) && !sums.frequencies().has_any(bin);
            let cell =
                |style: Style, figure| if is_impossible { "-".into() } else { style.on(figure) };
            if has_odds(sums) {
                let chance = sums.frequencies().chance(bin);
                row.push(cell(Style::Exact, exact_percent(&chance, sums.rolls())));
            }
            if shows_shares(sums) {
                row.push(cell(Style::Simulated, share(sums.tally().estimate(&bin.event()))));
            }
        }
    }
    let mut table = Table::new(headings.iter().cycle().take(parts * headings.len()));
    for line in lines {
        table.styled_row(line);
    }
    table
}
