//! Choosing the report to print: the assignment's own, the library's, or a comparison.

use dice_core::screens::sums::{Sums, picture};
use dice_core::term::{Console, Failure};

use super::compared::Comparison;
use super::menu::ENTRIES;
use super::options::{Detail, ViewOptions};
use super::single::SumsReport;
use super::single::remarks::write_remarks;

/// The rows of the window that the test of fit and the menu need under the assignment's answer.
pub fn follow_up_rows(console: &Console) -> usize {
    1 + console.menu_rows(ENTRIES.len())
}

/// Prints the assignment's table and graph, and then the remarks. With `--svg` it saves the graph.
pub fn assignment(console: &mut Console, sums: &Sums) -> Result<(), Failure> {
    let graphs = || picture(sums).into_iter().collect();
    // The answer is printed even if the picture cannot be saved.
    let saved = console.save_graphs(graphs, &sums.caption());
    crate::report::print_table_and_graph(console, sums.tally(), follow_up_rows(console))?;
    remarks(console, sums)?;
    saved
}

/// Prints the test of fit in one line on a terminal, and in full, with the mean, into a pipe.
pub fn remarks(console: &mut Console, sums: &Sums) -> Result<(), Failure> {
    console.show(|page| {
        let is_terminal = page.is_terminal();
        if is_terminal {
            write_remarks(page, sums, ViewOptions::default(), Detail::Brief);
        } else {
            page.gap();
            write_remarks(page, sums, ViewOptions::default(), Detail::Complete);
        }
    })
}

/// Prints the library's report on one set of dice, or its comparison of several, with room under it
/// for a menu of this many entries.
pub fn report(
    console: &mut Console,
    all: &[Sums],
    options: ViewOptions,
    detail: Detail,
    menu_entries: usize,
) -> Result<(), Failure> {
    let spare_rows = console.menu_rows(menu_entries);
    match Comparison::new(console, all, options) {
        Some(comparison) => console.report_leaving(spare_rows, &comparison),
        None => console.report_leaving(spare_rows, &SumsReport::new(all[0], options, detail)),
    }
}
