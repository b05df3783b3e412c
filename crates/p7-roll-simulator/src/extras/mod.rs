//! What the handout does not ask for: a graph beside the exact odds, and JSON.

use dice_core::exact::{Distribution, Event, Fraction};
use dice_core::stats::Binomial;
use dice_core::term::{Page, Style, Text};
use dice_core::text::count_range;
use dice_core::{Seed, Sides};
use serde::Serialize;

/// A bar for each side, and the sixes that the exact odds expect.
pub fn graph(page: &mut Page, rolls: &[String]) {
    page.say("side │ times rolled");
    for side in 1..=6 {
        let count = rolls.iter().filter(|rolled| **rolled == side.to_string()).count();
        let bar = Style::Simulated.on(format!("{} {count}", "██".repeat(count)));
        page.write(Text::from(format!("{side:>4} │")) + bar);
    }
    let chance = Distribution::sum_of(1, Sides::SIX).chance(&Event::exactly(6));
    let likely = Binomial::new(rolls.len() as u64, chance.value()).likely_range();
    let expected = (chance.clone() * Fraction::from(rolls.len() as i128)).decimal(2);
    page.write(
        Text::from(format!("At an exact chance of {chance}, "))
            + Style::Exact.on(format!("{expected} sixes"))
            + " are expected; 95% of runs give "
            + Style::Likely.on(count_range(likely))
            + ".",
    );
}

#[derive(Serialize)]
pub struct Json {
    seed: Seed,
    initial: Option<u32>,
    rolls: Vec<Option<u32>>,
    sixes: u32,
}

impl Json {
    pub fn of(seed: Seed, initial: &str, rolls: &[String], sixes: u32) -> Self {
        let rolls = rolls.iter().map(|side| side.parse().ok()).collect();
        Self { seed, initial: initial.parse().ok(), rolls, sixes }
    }
}
