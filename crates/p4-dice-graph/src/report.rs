//! The answer: a table with the count of each sum, and the line graph.

use dice_core::simulate::Tally;
use dice_core::term::{Console, Failure, Plot, Style, Table, Text, Unit};
use dice_core::text::{commas, counted};

use crate::sums::{SUMS, TOTAL_WAYS, probability, ways_to_roll};

/// The rows of a terminal that the graph leaves free, for our menu.
const SPARE_ROWS: usize = 6;

/// Prints the answer.
pub fn print_table_and_graph(console: &mut Console, counts: &Tally) -> Result<(), Failure> {
    let rolls = counted(counts.trials(), "roll");
    let heading = Style::Strong.on(format!("Sums of two dice in {rolls}"))
        + format!(". Seed {} (replay with --seed)", console.seed());
    let table = table_of_counts(counts);
    let graph = line_graph(counts);

    console.show_leaving(SPARE_ROWS, |page| page.table_with_plot(heading, &table, &graph))
}

/// A row for each sum from 2 to 12: its count, beside the count that the exact odds expect.
fn table_of_counts(counts: &Tally) -> Table {
    let mut table = Table::new(["sum", "count", "expected", "chance"]);
    for sum in SUMS {
        table.styled_row([
            Text::from(sum.to_string()),
            Style::Simulated.on(commas(counts.count(sum))),
            Style::Exact.on(rounded(expected_count(counts, sum), counts.trials())),
            Style::Exact.on(format!("{}/{TOTAL_WAYS}", ways_to_roll(sum))),
        ]);
    }
    table
}

/// A line through the count of each sum, with a mark at its expected count.
fn line_graph(counts: &Tally) -> Plot {
    let mut simulated = Vec::new();
    let mut expected = Vec::new();
    for sum in SUMS {
        simulated.push((sum, counts.count(sum) as f64));
        expected.push((sum, expected_count(counts, sum)));
    }
    Plot::new("Count of each sum", "sum", Unit::Number)
        .line("count", simulated)
        .styled(Style::Simulated)
        .marks("expected", 'o', expected)
        .styled(Style::Exact)
}

/// How often `sum` comes up on average, in as many rolls as were counted.
fn expected_count(counts: &Tally, sum: i64) -> f64 {
    counts.trials() as f64 * probability(sum)
}

/// An expected count as text: `27.78`, or `1,667` in a long run, where decimals are of no use.
fn rounded(expected: f64, rolls: u64) -> String {
    if rolls < 5000 { format!("{expected:.2}") } else { commas(expected.round() as u64) }
}
