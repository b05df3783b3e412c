//! Prints the answer: the table of events, and a graph of every sum.

use dice_core::exact::{Event, Fraction};
use dice_core::simulate::Tally;
use dice_core::term::{Console, Failure, Page, Plot, Style, Unit};
use dice_core::text::counted;

use crate::five_dice::{HANDOUT_NOTE, Run, TOTAL_WAYS, count_event, probability, ways_of_each_sum};
use crate::table::Results;

/// What the events are about.
pub const SUBJECT: &str = "The sum of 5d6";

/// Prints the assignment's answer. `sums` are those of the longest run. On a terminal it leaves
/// `spare_rows` of the window for what comes next.
pub fn print(
    console: &mut Console,
    events: Vec<Event>,
    runs: Vec<Run>,
    sums: &Tally,
    spare_rows: usize,
) -> Result<(), Failure> {
    let ways = ways_of_each_sum();
    let mut exact = Vec::new();
    for event in &events {
        exact.push(Some(Fraction::new(count_event(&ways, event), TOTAL_WAYS)));
    }
    let results = Results { events, runs, exact, total_ways: Some(TOTAL_WAYS) };
    let graph = graph_of_sums(sums);
    let seed = console.seed();

    console.show_leaving(spare_rows, |page| {
        write_table(page, SUBJECT, &results);
        page.say(HANDOUT_NOTE);
        page.seed(seed);
        write_what_fits(page, &results, Some(&graph));
    })
}

/// Writes the handout's table, with its heading.
pub fn write_table(page: &mut Page, subject: &str, results: &Results) {
    let shown = if results.runs.is_empty() { "probability" } else { "count and probability" };
    page.write(Style::Strong.on(format!("{subject}: {shown} of each event")));
    page.table(&results.counts_and_probabilities());
    explain_marks(page, results);
}

/// Writes what follows the table. A file or a pipe gets everything, and a terminal gets what keeps
/// the counts in view.
pub fn write_what_fits(page: &mut Page, results: &Results, graph: Option<&Plot>) {
    let is_terminal = page.is_terminal();
    if is_terminal && results.counts_and_probabilities().width() > page.width() {
        // The table was split to fit the window, so its first counts have scrolled away.
        page.table(&results.counts());
        return;
    }
    if let Some(graph) = graph
        && (page.has_room_for_plot() || results.events.is_empty())
    {
        if !is_terminal {
            page.gap();
        }
        page.plot(graph);
    }
    if !is_terminal && results.has_ranges() {
        page.gap();
        write_ranges(page, results);
    }
}

/// Writes the range that each count is likely to be in.
pub fn write_ranges(page: &mut Page, results: &Results) {
    page.write(Style::Strong.on("The 95% range of each count, from the exact probability"));
    page.table(&results.ranges());
}

/// Says what a `*` means, if the table has one.
pub fn explain_marks(page: &mut Page, results: &Results) {
    if results.has_outliers() {
        page.say("* Outside its 95% range: about 1 count in 20, often with those that overlap it.");
    }
}

/// A line through each sum's experimental probability, with a mark at its exact one.
pub fn graph_of_sums(sums: &Tally) -> Plot {
    let mut simulated = Vec::new();
    let mut exact = Vec::new();
    for (sum, ways) in ways_of_each_sum().iter() {
        simulated.push((sum, probability(sums.count(sum), sums.trials())));
        exact.push((sum, probability(ways, TOTAL_WAYS)));
    }
    Plot::new("Chance of each sum: 5d6", "sum", Unit::Share)
        .line(&format!("simulated, {}", counted(sums.trials(), "roll")), simulated)
        .styled(Style::Simulated)
        .marks("exact", 'o', exact)
        .styled(Style::Exact)
}
