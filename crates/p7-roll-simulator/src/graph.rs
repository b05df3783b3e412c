//! Our addition under the answer: a bar for each side, the expected number of sixes, and the seed.

use dice_core::stats::Binomial;
use dice_core::term::{Style, Text};
use dice_core::text::counted;

use crate::driver::{ROLLS, Run};
use crate::output::Output;

/// Prints seven lines. With more, a past run would not fit in a window of 24 rows.
pub fn print(run: &Run, output: &mut Output) {
    for side in 1..=5 {
        output.print(bar(side, run));
    }
    output.print(bar(6, run) + " " + expected_sixes());
    match run.seed {
        Some(seed) => output.print(format!("Seed {seed} (replay with --seed)")),
        None => output.print("These faces came from --faces."),
    }
}

fn bar(side: u32, run: &Run) -> Text {
    let count = run.rolls.iter().filter(|rolled| **rolled == side.to_string()).count();
    let bar = format!("{} {}", "██".repeat(count), counted(count as u64, "roll"));
    Text::from(format!("side {side} │")) + Style::Simulated.on(bar)
}

/// The number of sixes has a binomial distribution, with a probability of 1/6 on each roll.
fn expected_sixes() -> Text {
    let sixes = Binomial::new(ROLLS as u64, 1.0 / 6.0);
    let (low, high) = sixes.likely_range().into_inner();
    Text::from("(expected: ")
        + Style::Exact.on(format!("{ROLLS}/6 = {:.2}", sixes.mean()))
        + "; 95% range: "
        + Style::Likely.on(format!("{low} to {high}"))
        + ")"
}
