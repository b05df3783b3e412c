//! Fitting the table and its graph side by side into what is left of a terminal's window.

use dice_core::screens::sums::{
    Bins, MAX_BINS, Setting, Sums, distribution_graph, explain_outlier_marks,
};
use dice_core::term::{Page, Style, Table, Text};

use super::fit;
use super::table::{self, ResultTable};
use crate::extras::options::{Detail, ViewOptions};

/// The columns that a graph needs beside a table, with the gap between them.
const GRAPH_COLUMNS: usize = 30;
/// The table's headings, the rule under them, and the footnote about outliers.
const FRAME_ROWS: usize = 3;
/// A table this short keeps a row for each result, however small the window is.
const NEVER_GROUPED: usize = 12;
/// Fewer bins than this would not show the shape.
const MIN_BINS: usize = 8;

/// A table that has been fitted to the window.
struct Fitted<'a> {
    bins: Bins<'a>,
    table: Table,
    has_outliers: bool,
}

/// The table's title, and the seed if it was used: on the same line if `width` allows.
pub fn heading(sums: &Sums, width: usize) -> Text {
    let title = Style::Strong.on(table::title(sums));
    if !fit::uses_seed(sums) {
        return title;
    }
    let seed = format!("Seed {} (replay with --seed)", sums.seed());
    let one_line = title.clone() + ". " + seed.as_str();
    if one_line.columns() <= width { one_line } else { title + "\n" + seed }
}

/// Writes the heading, and the table with its graph beside it. Where the window is too narrow for
/// both, the graph goes first, so that it is the counts that stay in view.
pub fn write_table_and_graph(page: &mut Page, sums: &Sums, options: ViewOptions, detail: Detail) {
    let heading = heading(sums, page.width());
    let heading_rows = textwrap::wrap(heading.words(), page.width()).len();
    let height = match page.rows_left() {
        Some(rows) => rows.saturating_sub(heading_rows + FRAME_ROWS),
        None => MAX_BINS,
    };
    let width = page.width().saturating_sub(GRAPH_COLUMNS);
    let fitted = fit_table(sums, options, detail, width, height);
    let curve = options.normal_curve_of(sums.dice());
    let graph = distribution_graph(sums, &fitted.bins, options.view, curve, Setting::BesideTable);

    let body = |page: &mut Page| {
        if fitted.table.width() <= width {
            page.write(heading);
            page.beside(|left| left.table(&fitted.table), 0, |right| right.plot(&graph));
        } else {
            page.plot(&graph);
            page.write(heading);
            page.table(&fitted.table);
        }
    };
    page.with_footer(body, |footer| {
        if fitted.has_outliers {
            explain_outlier_marks(footer);
        }
    });
}

/// Folds a long table in two if the width allows, and groups its results as far as the height
/// then requires.
fn fit_table<'a>(
    sums: &Sums<'a>,
    options: ViewOptions,
    detail: Detail,
    width: usize,
    height: usize,
) -> Fitted<'a> {
    let with_rows = |max_rows: usize| {
        let bins = bins_for(sums, max_rows);
        let mut table = ResultTable::new(sums, &bins.rows(), options.view, detail);
        if table.to_table().width() > width {
            table.drop_percentages();
        }
        (bins, table)
    };

    let (bins, long) = with_rows(2 * height);
    let folded = long.folded(2);
    if long.rows() > height.max(MIN_BINS) && folded.width() <= width {
        return Fitted { bins, table: folded, has_outliers: long.has_outliers() };
    }
    let (bins, short) = with_rows(height);
    Fitted { bins, table: short.to_table(), has_outliers: short.has_outliers() }
}

/// Bins for about `max_rows` rows, the tails included.
fn bins_for<'a>(sums: &Sums<'a>, max_rows: usize) -> Bins<'a> {
    // Someone who has rolled a real die wants to see the count of each face.
    let never_grouped = if sums.is_observed() { MAX_BINS } else { NEVER_GROUPED };
    let max_bins = if sums.open_ended_row().is_some() {
        MAX_BINS
    } else if sums.tail_from().is_some() {
        max_rows.saturating_sub(1)
    } else if sums.frequencies().has_at_most(never_grouped.max(max_rows)) {
        MAX_BINS
    } else {
        max_rows.saturating_sub(2)
    };
    Bins::of(sums, max_bins.clamp(MIN_BINS, MAX_BINS))
}
