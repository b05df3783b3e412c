//! The whole report on one set of dice, in each of its forms.

pub mod fit;
mod graph;
mod layout;
pub mod remarks;
mod table;

use dice_core::Seed;
use dice_core::screens::sums::{Setting, Sums, explain_outlier_marks, write_question};
use dice_core::term::{Page, Plot, Report};
pub use graph::{graph, shows_running_mean};
use remarks::write_remarks;
use serde::Serialize;
use table::ResultTable;

use super::export::{csv, json};
use super::options::{Detail, ViewOptions};

/// The table, graph and remarks of some [`Sums`], and their JSON and CSV.
#[derive(Clone, Copy, Debug)]
pub struct SumsReport<'a> {
    sums: Sums<'a>,
    options: ViewOptions,
    detail: Detail,
}

impl<'a> SumsReport<'a> {
    /// `detail` is how much a terminal shows. A pipe or a file always gets everything.
    pub fn new(sums: Sums<'a>, options: ViewOptions, detail: Detail) -> Self {
        Self { sums, options, detail }
    }
}

impl Report for SumsReport<'_> {
    fn text(&self, page: &mut Page) {
        let sums = &self.sums;
        if sums.dice().is_question() {
            write_answer(page, sums);
        } else {
            let table = ResultTable::complete(sums, self.options.view);
            page.say(table::title(sums));
            page.table(&table.to_table());
            if table.has_outliers() {
                page.gap();
                explain_outlier_marks(page);
            }
        }
        if let Some(graph) = graph(sums, self.options, Setting::Page) {
            page.gap();
            page.plot(&graph);
        }
        page.gap();
        write_footer(page, sums, self.options, Detail::Complete);
    }

    fn screen(&self, page: &mut Page) {
        page.with_footer(
            |body| write_screen_body(body, &self.sums, self.options, self.detail),
            |footer| write_footer(footer, &self.sums, self.options, self.detail),
        );
    }

    fn graphs(&self) -> Vec<Plot> {
        graph(&self.sums, self.options, Setting::Picture).into_iter().collect()
    }

    fn caption(&self, _: Seed) -> String {
        self.sums.caption()
    }

    fn json(&self) -> impl Serialize {
        json::document(self.sums, self.options)
    }

    fn csv(&self) -> impl Iterator<Item = Vec<(&'static str, String)>> {
        csv::rows(self.sums, self.options, csv::OptionalColumns::of(&[self.sums], self.options))
    }
}

/// [`write_question`] for one run, or none.
pub fn write_answer(page: &mut Page, sums: &Sums) {
    let runs = if sums.has_rolls() { vec![sums.yes()] } else { Vec::new() };
    write_question(page, sums.dice(), sums.source_name(), &runs);
}

/// Fills what is left of the window with the answer and its graph.
fn write_screen_body(page: &mut Page, sums: &Sums, options: ViewOptions, detail: Detail) {
    if sums.dice().is_question() {
        write_answer(page, sums);
    } else if shows_running_mean(sums, options) && detail == Detail::Brief {
        page.write(layout::heading(sums, page.width()));
    } else {
        return layout::write_table_and_graph(page, sums, options, detail);
    }
    if let Some(graph) = graph(sums, options, Setting::Page) {
        page.plot(&graph);
    }
}

/// The remarks, and the seed unless the screen's heading has given it.
fn write_footer(page: &mut Page, sums: &Sums, options: ViewOptions, detail: Detail) {
    write_remarks(page, sums, options, detail);
    let heading_has_seed = detail != Detail::Complete && !sums.dice().is_question();
    if !heading_has_seed && fit::uses_seed(sums) {
        page.seed(sums.seed());
    }
}
