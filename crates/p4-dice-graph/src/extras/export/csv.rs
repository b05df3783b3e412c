//! The CSV table of one set of dice: a row for each result. A figure that is unknown is left blank.

use dice_core::exact::{BigUint, Fraction};
use dice_core::screens::sums::Sums;

use super::rows::{ResultRow, result_rows};
use crate::extras::options::ViewOptions;

/// Each cell of a row, with the name of its column.
type Row = Vec<(&'static str, String)>;

/// The columns that only some dice have. Compared dice share one table, and so one set of columns.
#[derive(Clone, Copy)]
pub struct OptionalColumns {
    normal: bool,
    condition: bool,
    name: bool,
}

impl OptionalColumns {
    pub fn of(all: &[Sums], options: ViewOptions) -> Self {
        Self {
            normal: all.iter().any(|sums| options.normal_curve_of(sums.dice()).is_some()),
            condition: all.iter().any(|sums| sums.condition().is_some()),
            name: all.iter().any(|sums| sums.dice().expression().name().is_some()),
        }
    }
}

pub fn rows(
    sums: Sums,
    options: ViewOptions,
    columns: OptionalColumns,
) -> impl Iterator<Item = Row> {
    let expression = sums.dice().expression();
    let first_cells = vec![("seed", sums.seed().to_string()), ("dice", expression.to_string())];
    let mut last_cells = if columns.condition { condition_cells(&sums) } else { Vec::new() };
    if columns.name {
        last_cells.push(("name", expression.name().unwrap_or_default().into()));
    }
    let normal_curve = options.normal_curve_of(sums.dice());

    result_rows(sums, options.view).map(move |outcome| {
        let mut row = first_cells.clone();
        row.extend(outcome_cells(&sums, &outcome));
        if columns.normal {
            let chance = normal_curve.map(|curve| curve.chance(outcome.result, outcome.result));
            row.push(("normal", chance.map(|chance| format!("{chance:?}")).unwrap_or_default()));
        }
        row.extend(last_cells.iter().cloned());
        row
    })
}

fn outcome_cells(sums: &Sums, outcome: &ResultRow) -> Row {
    let odds = sums.dice().distribution();
    let chance = |ways: Option<&BigUint>| Some(odds?.chance_of_ways(ways?.clone()));
    let number = |figure: Option<Fraction>| figure.map(|it| it.number()).unwrap_or_default();
    let exact = chance(outcome.ways);
    let expected = exact.clone().map(|exact| exact * i128::from(sums.rolls()).into());
    // The ways of exploding dice are not the true ones.
    let ways = outcome.ways.filter(|_| exact.as_ref().is_some_and(Fraction::is_exact));
    // `39+` is also how a tally of real rolls writes an open-ended last row.
    let or_more = if outcome.is_tail { "+" } else { "" };
    let mut cells = vec![
        ("sum", format!("{}{or_more}", outcome.result)),
        ("count", outcome.count.to_string()),
        ("expected", number(expected)),
        ("ways", ways.map(BigUint::to_string).unwrap_or_default()),
        ("exact", number(exact)),
    ];
    if let Some(at_least) = &outcome.at_least {
        cells.push(("at_least_count", at_least.count.to_string()));
        cells.push(("at_least_exact", number(chance(at_least.ways.as_ref()))));
    }
    cells
}

/// The chance of the condition after `given`, which is the same on every row.
fn condition_cells(sums: &Sums) -> Row {
    let condition = sums.condition();
    let estimate = condition.as_ref().and_then(|condition| condition.estimate);
    let exact = condition.and_then(|condition| condition.exact);
    vec![
        (
            "condition_estimate",
            estimate.map(|kept| format!("{:?}", kept.value())).unwrap_or_default(),
        ),
        ("condition_exact", exact.map(|exact| exact.number()).unwrap_or_default()),
    ]
}
