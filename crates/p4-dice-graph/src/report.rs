//! The answer: a table with the count of each sum, and the line graph.

use dice_core::simulate::Tally;
use dice_core::term::{Console, Failure, Plot, Style, Table, Text, Unit};
use dice_core::text::{commas, counted};

use crate::sums::{SUMS, TOTAL_WAYS, probability, ways_to_roll};

/// The columns that the graph needs to stand beside the table.
const GRAPH_COLUMNS: usize = 36;

/// Prints the answer. On a terminal it leaves `spare_rows` of the window for what comes next.
pub fn print_table_and_graph(
    console: &mut Console,
    counts: &Tally,
    spare_rows: usize,
) -> Result<(), Failure> {
    let rolls = counted(counts.trials(), "roll");
    let heading = Style::Strong.on(format!("Sums of 2d6 in {rolls}"))
        + format!(". Seed {} (replay with --seed)", console.seed());
    let table = table_of_counts(counts);
    let graph = line_graph(counts);

    console.show_leaving(spare_rows, |page| {
        if !page.is_terminal() {
            page.write(heading);
            page.table(&table);
            page.gap();
            page.plot(&graph);
        } else if table.width() + GRAPH_COLUMNS <= page.width() {
            page.write(heading);
            page.beside(|left| left.table(&table), 0, |right| right.plot(&graph));
        } else {
            // In a narrow window the table comes last, so that the counts stay in view.
            page.plot(&graph);
            page.write(heading);
            page.table(&table);
        }
    })
}

/// A row for each sum from 2 to 12: its count, beside the count that the exact odds expect.
fn table_of_counts(counts: &Tally) -> Table {
    let mut table = Table::new(["sum", "count", "expected", "ways"]);
    for sum in SUMS {
        let expected = counts.trials() as f64 * probability(sum);
        table.styled_row([
            Text::from(sum.to_string()),
            Style::Simulated.on(commas(counts.count(sum))),
            Style::Exact.on(two_decimals(expected)),
            Style::Exact.on(format!("{}/{TOTAL_WAYS}", ways_to_roll(sum))),
        ]);
    }
    table
}

/// A line through each sum's share of the rolls, with a mark at its exact probability.
fn line_graph(counts: &Tally) -> Plot {
    let mut shares = Vec::new();
    let mut probabilities = Vec::new();
    for sum in SUMS {
        shares.push((sum, counts.count(sum) as f64 / counts.trials() as f64));
        probabilities.push((sum, probability(sum)));
    }
    Plot::new("Share of rolls", "sum", Unit::Share)
        .line("simulated", shares)
        .styled(Style::Simulated)
        .marks("exact", 'o', probabilities)
        .styled(Style::Exact)
}

/// `1,666.67`
fn two_decimals(number: f64) -> String {
    let hundredths = (number * 100.0).round() as u64;
    format!("{}.{:02}", commas(hundredths / 100), hundredths % 100)
}
