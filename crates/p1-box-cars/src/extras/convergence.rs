//! What stands under the answer: how far runs stray from 1/36, and how they converge on it.

use dice_core::Seed;
use dice_core::stats::{Confidence, Estimate, Tolerance, rolls_needed};
use dice_core::term::{Page, Plot, Table};
use dice_core::text::commas;

use crate::box_cars::{Results, theoretical_probability};

/// Writes the 95% range, the [`table`], the seed, and the graph if the window has room for it.
pub fn write(page: &mut Page, results: &Results, table: &Table, seed: Seed) {
    let this_run = Estimate::new(results.box_cars, results.rolls);
    page.likely_range(this_run, theoretical_probability().value(), "box cars");
    page.table(table);
    page.seed(seed);
    if page.has_room_for_plot() {
        page.plot(&graph(results));
    }
}

/// How many rolls it takes to converge, with a row for each meaning of "close enough".
pub fn table(tolerances: &[Tolerance], confidence: Confidence) -> Table {
    let heading = format!("How close, in {confidence} of runs");
    let mut table = Table::new([heading.as_str(), "Rolls needed"]);
    for &tolerance in tolerances {
        let rolls = rolls_needed(theoretical_probability().value(), tolerance, confidence);
        let points = if tolerance == Tolerance::USUAL[0] { "point" } else { "points" };
        table.row([format!("within {tolerance} percentage {points} of 1/36"), commas(rolls)]);
    }
    table
}

/// The graph of the experimental probability as the rolls add up.
pub fn graph(results: &Results) -> Plot {
    let exact = theoretical_probability();
    Plot::convergence_in_band("Box cars so far", "rolls", &results.history, &exact)
}
