//! Printing the result: the count, the two probabilities, and how they converge.

use dice_core::Seed;
use dice_core::stats::{Confidence, Estimate, Tolerance, rolls_needed};
use dice_core::term::{Console, Failure, Page, Plot, Style, Table, Text};
use dice_core::text::{commas, counted, decimals_of_share, percent};

use crate::box_cars::{Results, experimental_probability, theoretical_probability};

/// On a terminal, a menu with this many entries follows the result.
pub const MENU_LENGTH: usize = 2;

/// Prints the result, and leaves room under it for the menu.
pub fn print(console: &mut Console, results: &Results) -> Result<(), Failure> {
    let seed = console.seed();
    let menu_rows = console.menu_rows(MENU_LENGTH);
    // How many rolls bring 95% of runs within 1, 0.1 and 0.01 percentage points.
    let convergence = convergence_table(&Tolerance::USUAL, Confidence::USUAL);
    console.show_leaving(menu_rows, |page| write(page, results, &convergence, seed))
}

/// The whole screen: the answer first, and then our additions.
pub fn write(page: &mut Page, results: &Results, convergence: &Table, seed: Seed) {
    write_probabilities(page, results);
    let this_run = Estimate::new(results.box_cars, results.rolls);
    page.likely_range(this_run, theoretical_probability().value(), "box cars");
    page.table(convergence);
    page.seed(seed);
    page.below_or_above(|page| page.plot(&graph(results)));
}

/// The count, and the experimental probability beside the theoretical one.
pub fn write_probabilities(page: &mut Page, results: &Results) {
    let box_cars = commas(results.box_cars);
    let rolls = counted(results.rolls, "roll");
    let decimals = decimals_of_share(results.rolls).max(1);
    let experimental = percent(experimental_probability(results), decimals);
    let theoretical = theoretical_probability().with_percent(decimals.max(2));

    page.write(Style::Strong.on(format!("Box cars: {box_cars} in {rolls}")));
    page.write(Text::from("Experimental probability: ") + Style::Simulated.on(experimental));
    page.write(Text::from("Theoretical probability:  ") + Style::Exact.on(theoretical));
}

/// How many rolls it takes to converge, with a row for each meaning of "close enough".
pub fn convergence_table(tolerances: &[Tolerance], confidence: Confidence) -> Table {
    let heading = format!("Convergence: {confidence} of runs are");
    let mut table = Table::new([heading.as_str(), "after"]);
    for &tolerance in tolerances {
        let rolls = rolls_needed(theoretical_probability().value(), tolerance, confidence);
        let points = if tolerance == Tolerance::USUAL[0] { "point" } else { "points" };
        table.row([
            format!("within {tolerance} percentage {points} of 1/36"),
            counted(rolls, "roll"),
        ]);
    }
    table
}

/// The graph of the experimental probability as the rolls add up.
pub fn graph(results: &Results) -> Plot {
    let exact = theoretical_probability();
    Plot::convergence_in_band("Box cars so far", "rolls", &results.history, &exact)
}
