//! The count of each sum, and the line graph.

use dice_core::Seed;
use dice_core::term::{Detail, Page, Plot, Report, Sums};
use serde::Serialize;

pub struct Findings<'a> {
    pub sums: &'a Sums<'a>,
    /// How much a terminal shows.
    pub detail: Detail,
}

impl Report for Findings<'_> {
    fn text(&self, page: &mut Page) {
        if !page.answer(self.sums) {
            page.say(self.sums.title());
            page.table(&self.sums.table());
        }
        if let Some(graph) = self.sums.plot() {
            page.gap();
            page.plot(&graph);
        }
        page.gap();
        if self.sums.has_marks() {
            page.explain_marks();
        }
        page.remarks(self.sums, Detail::Complete);
    }

    fn screen(&self, page: &mut Page) {
        page.with_footer(
            |page| page.sums_beside_graph(self.sums, self.detail),
            |page| page.remarks(self.sums, self.detail),
        );
    }

    fn graphs(&self) -> Vec<Plot> {
        Vec::from_iter(self.sums.picture())
    }

    fn caption(&self, _: Seed) -> String {
        self.sums.caption()
    }

    fn json(&self) -> impl Serialize {
        self.sums.json()
    }

    fn csv(&self) -> impl Iterator<Item = Vec<(&'static str, String)>> {
        self.sums.csv()
    }
}
