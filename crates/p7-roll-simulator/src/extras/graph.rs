//! The graph of a run: a bar for each side.

use dice_core::stats::Binomial;
use dice_core::term::{Page, Style, Text};
use dice_core::text::counted;

use crate::driver::{ROLLS, Run};

pub fn write(page: &mut Page, run: &Run) {
    page.gap();
    for side in 1..=6 {
        let count = run.rolls.iter().filter(|rolled| **rolled == side.to_string()).count();
        let bar = format!("{} {}", "██".repeat(count), counted(count as u64, "roll"));
        page.write(Text::from(format!("side {side} │")) + Style::Simulated.on(bar));
    }

    // A side's count has a binomial distribution, with a probability of 1/6 on each roll.
    let (low, high) = Binomial::new(ROLLS as u64, 1.0 / 6.0).likely_range().into_inner();
    let range = Style::Likely.on(format!("{low} to {high}"));
    page.write(Text::from("In at least 95% of runs, a given side comes up ") + range + " times.");
}
