//! Prints the handout's table: a count and a probability for each event and each number of rolls.

use std::ops::RangeInclusive;

use dice_core::simulate::Tally;
use dice_core::term::{Console, Failure, Page, Style, Table, Text};
use dice_core::text::{commas, decimals_of_share, percent};

use crate::exact::{TOTAL_WAYS, ways_of_each_sum};
use crate::five_dice::{EVENTS, ROLLS, count_event, probability};

pub const DICE_NAME: &str = "Five six-sided dice";

pub const HANDOUT_NOTE: &str =
    "The highest sum is 30, so we added 15 to 25 to the handout's 15 to 35.";

/// What the table says about one event.
pub struct EventResult {
    pub heading: String,
    /// How often it happened in each run.
    pub counts: Vec<u64>,
    /// Its exact probability, ready to print.
    pub exact: String,
}

/// Counts each event in each run, and prints the table.
pub fn print(console: &mut Console, runs: &[Tally]) -> Result<(), Failure> {
    let ways_of_sums = ways_of_each_sum();
    let mut results = Vec::new();
    for event in &EVENTS {
        let mut counts = Vec::new();
        for sums in runs {
            counts.push(count_event(sums, event));
        }
        let ways = count_event(&ways_of_sums, event);
        let exact = format!("{ways}/{TOTAL_WAYS} = {}", percent(probability(ways, TOTAL_WAYS), 2));
        results.push(EventResult { heading: heading(event), counts, exact });
    }

    let seed = console.seed();
    // The console hands us an empty page, and prints it once we have filled it.
    console.show(|page| {
        write_table(page, DICE_NAME, &ROLLS, &results);
        page.say(HANDOUT_NOTE);
        page.seed(seed);
    })
}

/// "Sum of 15", or "Sum of 5 to 10".
pub fn heading(event: &RangeInclusive<i64>) -> String {
    let (low, high) = (event.start(), event.end());
    if low == high { format!("Sum of {low}") } else { format!("Sum of {low} to {high}") }
}

/// Writes the table, with a column for each number of rolls and two rows for each event.
pub fn write_table(page: &mut Page, dice_name: &str, run_sizes: &[u64], results: &[EventResult]) {
    let mut header = vec!["Number of rolls".to_string(), String::new()];
    for &rolls in run_sizes {
        header.push(commas(rolls));
    }
    header.push("Exact".to_string());

    let mut table = Table::new(header);
    for result in results {
        let mut count_row = vec![Text::from(result.heading.as_str()), Text::from("Count")];
        let mut probability_row = vec![Text::from(""), Text::from("Probability")];
        for (&count, &rolls) in result.counts.iter().zip(run_sizes) {
            let estimate = probability(count, rolls);
            // More rolls support more decimals.
            let percentage = percent(estimate, decimals_of_share(rolls));
            count_row.push(Style::Simulated.on(commas(count)));
            probability_row.push(Style::Simulated.on(percentage));
        }
        probability_row.push(Style::Exact.on(&result.exact));
        table.styled_row(count_row);
        table.styled_row(probability_row);
    }

    page.write(Style::Strong.on(format!("{dice_name}: count and probability of each event")));
    page.table(&table);
    if run_sizes.len() > 1 {
        page.say("A longer run includes the rolls of the shorter ones.");
    }
}
