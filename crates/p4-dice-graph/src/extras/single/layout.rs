//! Fitting the table and its graph side by side into what is left of a terminal's window.

use dice_core::screens::sums::{Bins, MAX_BINS, Setting, Sums};
use dice_core::term::{Page, Plot, Style, Table, Text};

use super::Findings;
use super::graph::distribution;
use super::table::{self, ResultTable};
use crate::extras::options::Detail;

/// A table's headings, and the rule under them.
pub const TABLE_HEADING_ROWS: usize = 2;
/// A table this short keeps a row for each result, however small the window is.
const NEVER_GROUPED: usize = 12;
/// Fewer bins than this would not show the shape.
const MIN_BINS: usize = 8;

/// A table that has been fitted to the window.
struct Fitted {
    bins: Bins,
    table: Table,
    has_outliers: bool,
}

/// The table's title, and the seed if it was used: on the same line if `width` allows.
pub fn heading(findings: &Findings, width: usize) -> Text {
    let sums = &findings.sums;
    let title = Style::Strong.on(table::title(sums));
    if !findings.uses_seed() {
        return title;
    }
    let seed = format!("Seed {} (replay with --seed)", sums.seed());
    let one_line = title.clone() + ". " + seed.as_str();
    if one_line.columns() <= width { one_line } else { title + "\n" + seed }
}

/// Writes the heading, and the table with its graph.
pub fn write_table_and_graph(page: &mut Page, findings: &Findings) {
    let heading = heading(findings, page.width());
    let heading_rows = textwrap::wrap(heading.words(), page.width()).len();
    let footnote_rows = usize::from(findings.detail == Detail::Full);
    let frame_rows = heading_rows + TABLE_HEADING_ROWS + footnote_rows;
    let height = page.rows_left().map_or(MAX_BINS, |rows| rows.saturating_sub(frame_rows));
    let width = page.width().saturating_sub(Plot::COLUMNS_BESIDE_TABLE);
    let fitted = fit_table(findings, width, height);
    let graph = distribution(&findings.sums, &fitted.bins, findings.options, Setting::BesideTable);

    let body = |page: &mut Page| page.table_with_plot(heading, &fitted.table, &graph);
    page.with_footer(body, |footer| {
        if fitted.has_outliers {
            footer.say(table::OUTLIER_FOOTNOTE);
        }
    });
}

/// Folds a long table in two if the width allows, and groups its results as far as the height
/// then requires.
fn fit_table(findings: &Findings, width: usize, height: usize) -> Fitted {
    let Findings { sums, options, detail, .. } = findings;
    // Someone who has rolled a real die wants to see the count of each face.
    let never_grouped = if sums.is_observed() { MAX_BINS } else { NEVER_GROUPED };
    let with_rows = |max_rows: usize| {
        let bins = bins_for(&[*sums], max_rows, never_grouped);
        let mut table = ResultTable::new(sums, &bins.rows(), options.view, *detail);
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

/// The most bins that fit in `max_rows` rows. Up to `never_grouped` results get a row each anyway.
pub fn bins_for(all: &[Sums], max_rows: usize, never_grouped: usize) -> Bins {
    let finest = Bins::of(all, MAX_BINS);
    let rows = finest.rows();
    if rows.len() <= max_rows || (rows.len() <= never_grouped && !finest.is_grouped()) {
        return finest;
    }
    // The results at each end of the body may need a row too.
    let end_rows = if rows.last().is_some_and(|bin| bin.is_open()) { 1 } else { 2 };
    Bins::of(all, max_rows.saturating_sub(end_rows).clamp(MIN_BINS, MAX_BINS))
}
