//! The limit on the size of JSON and CSV, which list every result with all the digits of its ways.

use std::f64::consts::LOG10_2;

use dice_core::exact::BigUint;
use dice_core::screens::sums::{SumView, Sums};
use dice_core::term::{Console, Failure};

use super::rows::result_rows;

const MAX_BYTES: f64 = 1e9;

/// About the length of a result's entry without its ways: its keys, or its other columns.
const BYTES_OF_AN_ENTRY: f64 = 70.0;

/// Checks, before anything is printed, that the JSON or CSV of these results is within the limit.
pub fn check(console: &Console, all: &[Sums], view: SumView) -> Result<(), Failure> {
    if console.prints_text() {
        return Ok(());
    }
    let bytes: f64 = all.iter().map(|sums| size(console, *sums, view)).sum();
    if bytes <= MAX_BYTES {
        return Ok(());
    }
    Err(Failure::usage(format!(
        "listing every result would take about {:.1} GB, past the limit of 1 GB for --json and \
         --csv; without that flag the results are grouped",
        bytes / 1e9,
    )))
}

fn size(console: &Console, sums: Sums, view: SumView) -> f64 {
    let digits = |ways: Option<&BigUint>| ways.map_or(0.0, |ways| ways.bits() as f64 * LOG10_2);
    // Each row of CSV repeats the dice. For a result or more, it gives the chance and not the ways.
    let expression = sums.dice().expression();
    let repeated = expression.to_string().len() + expression.name().map_or(0, str::len);

    let mut bytes = 0.0;
    for row in result_rows(sums, view) {
        bytes += BYTES_OF_AN_ENTRY + digits(row.ways);
        if console.prints_csv() {
            bytes += repeated as f64;
        } else if let Some(at_least) = &row.at_least {
            bytes += BYTES_OF_AN_ENTRY + digits(at_least.ways.as_ref());
        }
    }
    bytes
}
