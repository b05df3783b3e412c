//! Printing the result: the count, the two probabilities, and how they converge.

use dice_core::simulate::Trace;
use dice_core::stats::{Confidence, Estimate, Tolerance, rolls_needed};
use dice_core::term::{Console, Failure, Page, Plot, Style, Text};
use dice_core::text::{commas, counted, decimals_of_share, percent};
use dice_core::{Seed, Seeded};

use crate::box_cars::{ROLLS, count_box_cars, experimental_probability, theoretical_probability};

/// How close counts as converged, unless a flag says otherwise: 0.1 percentage points, which is the
/// second of the usual three tolerances (1, 0.1 and 0.01).
pub const TOLERANCE: Tolerance = Tolerance::USUAL[1];

/// Prints the result of the assignment's run, and leaves room under it for a menu of this length.
pub fn print(console: &mut Console, box_cars: u64, menu_length: usize) -> Result<(), Failure> {
    let seed = console.seed();
    console.show_leaving(console.menu_rows(menu_length), |page| {
        write_result(page, box_cars, ROLLS);
        write_likely_range(page, box_cars, ROLLS);
        write_rolls_needed(page, TOLERANCE, Confidence::USUAL);
        page.seed(seed);
        page.below_or_above(|page| page.plot(&graph(&replay(seed))));
    })
}

/// The count, and the experimental probability beside the theoretical one.
pub fn write_result(page: &mut Page, box_cars: u64, rolls: u64) {
    let decimals = decimals_of_share(rolls);
    let count = format!("Box cars: {} in {}", commas(box_cars), counted(rolls, "roll"));
    let experimental = percent(experimental_probability(box_cars, rolls), decimals);
    let theoretical = theoretical_probability().with_percent(decimals.max(2));

    page.write(Style::Strong.on(count));
    page.write(Text::from("Experimental probability: ") + Style::Simulated.on(experimental));
    page.write(Text::from("Theoretical probability:  ") + Style::Exact.on(theoretical));
}

/// The counts that 95% of runs give, and whether this run's is one of them.
pub fn write_likely_range(page: &mut Page, box_cars: u64, rolls: u64) {
    let result = Estimate::new(box_cars, rolls);
    page.likely_range(result, theoretical_probability().value(), "box cars");
}

/// How many rolls it takes to converge: first to this tolerance, and then to the usual ones.
pub fn write_rolls_needed(page: &mut Page, tolerance: Tolerance, confidence: Confidence) {
    let probability = theoretical_probability().value();
    let rolls_for = |tolerance| commas(rolls_needed(probability, tolerance, confidence));
    let mut others = Vec::new();
    for usual in Tolerance::USUAL {
        if usual != tolerance {
            others.push(format!("{} rolls for {usual}", rolls_for(usual)));
        }
    }
    page.write(
        Text::from(format!("Convergence: {confidence} of runs are within {tolerance} "))
            + "percentage points of 1/36 after "
            + Style::Exact.on(rolls_for(tolerance) + " rolls")
            + format!(" ({}).", others.join("; ")),
    );
}

/// The graph of the experimental probability as the rolls add up.
pub fn graph(trace: &Trace) -> Plot {
    Plot::convergence_in_band("Box cars so far", "rolls", trace, &theoretical_probability())
}

/// Rolls the same dice again for the graph, and notes the count after every few rolls.
fn replay(seed: Seed) -> Trace {
    const STEP: u64 = 10;
    let mut roller = Seeded::new(seed);
    let mut trace = Trace::default();
    let mut box_cars = 0;
    for step in 1..=ROLLS / STEP {
        box_cars += count_box_cars(STEP, &mut roller);
        trace.push(Estimate::new(box_cars, step * STEP));
    }
    trace
}
