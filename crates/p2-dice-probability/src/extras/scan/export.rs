//! A table of odds as JSON and as CSV. The README lists their keys and columns.

use std::collections::BTreeMap;

use dice_core::exact::Fraction;
use dice_core::{Seed, Trials};
use serde::Serialize;

use super::Scan;
use super::cell::Cell;
use crate::extras::export::SampleEntry;

/// The CSV columns that do not depend on the parameters.
const FIXED_COLUMNS: [&str; 6] = ["seed", "dice", "trials", "estimate", "exact", "name"];

#[derive(Serialize)]
pub struct Document<'a> {
    seed: Seed,
    scan: Vec<CellEntry<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error_bound: Option<f64>,
}

#[derive(Serialize)]
struct CellEntry<'a> {
    values: BTreeMap<&'a str, i64>,
    dice: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    mean: Option<&'a Fraction>,
    sample: Option<SampleEntry>,
}

pub fn json<'a>(scan: &'a Scan) -> Document<'a> {
    let mut entries = Vec::new();
    for cell in &scan.cells {
        let names = scan.template.parameters().map(|parameter| parameter.name());
        entries.push(CellEntry {
            values: names.zip(cell.values.iter().copied()).collect(),
            dice: &cell.dice,
            name: cell.name.as_deref(),
            mean: cell.exact.as_ref(),
            sample: cell.simulated.as_ref().map(|mean| SampleEntry { mean: mean.value() }),
        });
    }
    let error_bound = scan.cells.iter().filter_map(|cell| cell.error_bound).reduce(f64::max);
    Document { seed: scan.seed, scan: entries, error_bound }
}

/// The names in [`csv_row`], with each parameter's own name for its value. A parameter that is
/// named like another column keeps the general name, so that no two columns share one.
pub fn csv_columns<'a>(scan: &'a Scan) -> Vec<&'a str> {
    let first_row = csv_row(scan, &scan.cells[0]);
    let mut columns: Vec<&str> = first_row.into_iter().map(|(column, _)| column).collect();
    for (column, parameter) in columns[1..].iter_mut().zip(scan.template.parameters()) {
        if !FIXED_COLUMNS.contains(&parameter.name()) {
            *column = parameter.name();
        }
    }
    columns
}

pub fn csv_row(scan: &Scan, cell: &Cell) -> Vec<(&'static str, String)> {
    let number = |mean: &Option<Fraction>| mean.as_ref().map(Fraction::number).unwrap_or_default();
    let mut row = vec![("seed", scan.seed.to_string())];
    row.extend(
        ["row value", "column value"].into_iter().zip(cell.values.iter().map(i64::to_string)),
    );
    row.extend([
        ("dice", cell.dice.clone()),
        ("trials", scan.rolls.map_or(0, Trials::get).to_string()),
        ("estimate", number(&cell.simulated)),
        ("exact", number(&cell.exact)),
    ]);
    row.extend(cell.name.clone().map(|name| ("name", name)));
    row
}
