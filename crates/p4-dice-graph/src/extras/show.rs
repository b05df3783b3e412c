//! Choosing what to print: the assignment's own report, the findings on other dice, or a comparison.

use dice_core::screens::sums::{Sums, picture};
use dice_core::term::{Console, Failure};

use super::compared::Comparison;
use super::export;
use super::options::{Detail, ViewOptions};
use super::single::{Findings, write_remarks};

/// Prints the assignment's table and graph, and then the remarks. With `--svg` it saves the graph.
pub fn assignment(console: &mut Console, sums: Sums) -> Result<(), Failure> {
    let graphs = || picture(&sums).into_iter().collect();
    // The answer is printed even if the picture cannot be saved.
    let saved = console.save_graphs(graphs, &sums.caption());
    crate::report::print_table_and_graph(console, sums.tally())?;
    remarks(console, sums)?;
    saved
}

/// Prints the test of fit in one line on a terminal, and in full, with the mean, into a pipe.
fn remarks(console: &mut Console, sums: Sums) -> Result<(), Failure> {
    let findings = Findings::new(sums, ViewOptions::default());
    console.show(|page| {
        if page.is_terminal() {
            write_remarks(page, &findings, Detail::Brief);
        } else {
            page.gap();
            write_remarks(page, &findings, Detail::Complete);
        }
    })
}

/// Prints the findings on one set of dice, or the comparison of several, with room under them for
/// a menu of this many entries.
pub fn report(
    console: &mut Console,
    all: &[Sums],
    options: ViewOptions,
    menu_entries: usize,
) -> Result<(), Failure> {
    export::size::check(console, all, options.view)?;
    let spare_rows = console.menu_rows(menu_entries);
    match all {
        [sums] => console.report_leaving(spare_rows, &Findings::new(*sums, options)),
        _ => console.report_leaving(spare_rows, &Comparison::new(all, options)),
    }
}
