//! Our addition under the answer: a bar for each side, and the expected number of sixes.

use dice_core::stats::Binomial;
use dice_core::term::{Page, Style, Text};
use dice_core::text::counted;

pub fn write(page: &mut Page, rolls: &[String]) {
    for side in 1..=6 {
        let count = rolls.iter().filter(|rolled| **rolled == side.to_string()).count();
        let bar = format!("{} {}", "██".repeat(count), counted(count as u64, "roll"));
        page.write(Text::from(format!("side {side} │")) + Style::Simulated.on(bar));
    }

    // The number of sixes has a binomial distribution, with a probability of 1/6 on each roll.
    let sixes = Binomial::new(rolls.len() as u64, 1.0 / 6.0);
    let (low, high) = sixes.likely_range().into_inner();
    page.write(
        Text::from("Expected number of sixes: ")
            + Style::Exact.on(format!("{}/6 = {:.2}", rolls.len(), sixes.mean()))
            + ". At least 95% of runs give "
            + Style::Likely.on(format!("{low} to {high}"))
            + ".",
    );
}
