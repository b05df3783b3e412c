//! The whole report on one set of dice, in each of its forms.

pub mod fit;
mod graph;
pub mod layout;
mod remarks;
pub mod table;

use dice_core::Seed;
use dice_core::screens::sums::{Bins, MAX_BINS, Setting, Sums, write_question};
use dice_core::stats::{Method, NoVerdict, Verdict};
use dice_core::term::{Page, Plot, Report};
pub use graph::{graph, shows_running_mean};
pub use remarks::write_remarks;
use serde::Serialize;
use table::ResultTable;

use super::export::csv;
use super::options::{Detail, ViewOptions};

/// Some [`Sums`] and the test of their fit, as a table with a graph and remarks, or as JSON or CSV.
#[derive(Debug)]
pub struct Findings<'a> {
    pub sums: Sums<'a>,
    pub options: ViewOptions,
    test: Result<Verdict, NoVerdict>,
    /// How much a terminal shows. A pipe or a file always gets everything.
    detail: Detail,
}

impl<'a> Findings<'a> {
    /// Tests the rolls, if there are any.
    pub fn new(sums: Sums<'a>, options: ViewOptions) -> Self {
        Self { sums, options, test: sums.test(), detail: Detail::Brief }
    }

    /// Makes a terminal show the 95% ranges and the whole test too.
    pub fn in_full(self) -> Self {
        Self { detail: Detail::Full, ..self }
    }

    /// The test of fit, or the reason why there is none.
    pub fn test(&self) -> &Result<Verdict, NoVerdict> {
        &self.test
    }

    /// Whether the seed was used: for the rolls themselves, or to simulate the p-value of real ones.
    fn uses_seed(&self) -> bool {
        let method = self.test.as_ref().map(Verdict::method);
        self.sums.is_simulated() || matches!(method, Ok(Method::Simulated(_)))
    }

    /// Fills what is left of the window with the answer and its graph.
    fn write_screen_body(&self, page: &mut Page) {
        let Self { sums, options, detail, .. } = self;
        if sums.dice().is_question() {
            write_answer(page, sums);
        } else if shows_running_mean(sums, *options) && *detail == Detail::Brief {
            page.write(layout::heading(self, page.width()));
        } else {
            return layout::write_table_and_graph(page, self);
        }
        if let Some(graph) = graph(sums, *options, Setting::Page) {
            page.plot(&graph);
        }
    }

    /// The remarks, and the seed unless the screen's heading has given it.
    fn write_footer(&self, page: &mut Page, detail: Detail) {
        write_remarks(page, self, detail);
        let heading_has_seed = detail != Detail::Complete && !self.sums.dice().is_question();
        if !heading_has_seed && self.uses_seed() {
            page.seed(self.sums.seed());
        }
    }
}

impl Report for Findings<'_> {
    fn text(&self, page: &mut Page) {
        let sums = &self.sums;
        if sums.dice().is_question() {
            write_answer(page, sums);
        } else {
            let rows = Bins::of(&[*sums], MAX_BINS).rows();
            let table = ResultTable::new(sums, &rows, self.options.view, Detail::Complete);
            page.say(table::title(sums));
            page.table(&table.to_table());
            if table.has_outliers() {
                page.gap();
                page.say(table::OUTLIER_FOOTNOTE);
            }
        }
        if let Some(graph) = graph(sums, self.options, Setting::Page) {
            page.gap();
            page.plot(&graph);
        }
        page.gap();
        self.write_footer(page, Detail::Complete);
    }

    fn screen(&self, page: &mut Page) {
        page.with_footer(
            |body| self.write_screen_body(body),
            |footer| self.write_footer(footer, self.detail),
        );
    }

    fn graphs(&self) -> Vec<Plot> {
        if self.sums.is_observed() {
            return vec![graph::picture_of_real_rolls(self)];
        }
        graph(&self.sums, self.options, Setting::Picture).into_iter().collect()
    }

    /// That of real rolls has the test, which so stays in the picture under another `--title`.
    fn caption(&self, _: Seed) -> String {
        match &self.test {
            Ok(verdict) if self.sums.is_observed() => {
                format!("{}: {}", self.sums.caption(), fit::full_evidence(verdict))
            }
            Ok(_) | Err(_) => self.sums.caption(),
        }
    }

    fn json(&self) -> impl Serialize {
        self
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
