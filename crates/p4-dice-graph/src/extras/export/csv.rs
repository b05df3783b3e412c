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
}

impl OptionalColumns {
    pub fn of(all: &[Sums], options: ViewOptions) -> Self {
        Self {
            normal: all.iter().any(|sums| options.normal_curve_of(sums.dice()).is_some()),
            condition: all.iter().any(|sums| sums.condition().is_some()),
        }
    }
}

pub fn rows(
    sums: Sums,
    options: ViewOptions,
    columns: OptionalColumns,
) -> impl Iterator<Item = Row> {
    let first_cells = vec![("seed", sums.seed().to_string()), ("dice", sums.dice().to_string())];
    let last_cells = if columns.condition { condition_cells(&sums) } else { Vec::new() };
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
    let over_total_ways = |ways: Option<BigUint>| match ways.zip(sums.dice().distribution()) {
        Some((ways, distribution)) => {
            Fraction::new(ways, distribution.total_ways().clone()).number()
        }
        None => String::new(),
    };
    // `39+` is also how a tally of real rolls writes an open-ended last row.
    let or_more = if outcome.is_tail { "+" } else { "" };
    let mut cells = vec![
        ("sum", format!("{}{or_more}", outcome.result)),
        ("count", outcome.count.to_string()),
        ("expected", over_total_ways(outcome.ways.map(|ways| ways * sums.rolls()))),
        ("ways", outcome.ways.map(BigUint::to_string).unwrap_or_default()),
        ("exact", over_total_ways(outcome.ways.cloned())),
    ];
    if let Some(at_least) = &outcome.at_least {
        cells.push(("at_least_count", at_least.count.to_string()));
        cells.push(("at_least_exact", over_total_ways(at_least.ways.clone())));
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
