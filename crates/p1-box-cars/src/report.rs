//! Printing the answer.

use dice_core::term::{Page, Style, Text};
use dice_core::text::{commas, counted, decimals_of_share, percent};

use crate::box_cars::{Results, experimental_probability, theoretical_probability};

/// The count, and the experimental probability beside the theoretical one.
pub fn write_answer(page: &mut Page, results: &Results) {
    let box_cars = commas(results.box_cars);
    let rolls = counted(results.rolls, "roll");
    // A longer run supports more decimals.
    let decimals = decimals_of_share(results.rolls).max(1);
    let experimental = percent(experimental_probability(results), decimals);
    let theoretical = theoretical_probability().with_percent(decimals.max(2));

    page.write(Style::Strong.on(format!("Box cars: {box_cars} in {rolls}")));
    page.write(Text::from("Experimental probability: ") + Style::Simulated.on(experimental));
    page.write(Text::from("Theoretical probability:  ") + Style::Exact.on(theoretical));
}
