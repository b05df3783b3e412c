//! The report on several dice: their statistics, which beats which, and their chances side by side.

mod contest;
pub mod graph;
mod tables;

use contest::Contest;
use dice_core::Seed;
use dice_core::exact::Fraction;
use dice_core::screens::sums::{Bins, MAX_BINS, Setting, Sums, write_condition};
use dice_core::stats::Versus;
use dice_core::term::{Page, Plot, Report, Style, Table, Text};
use serde::{Serialize, Serializer};

use super::export::csv;
use super::options::{Detail, ViewOptions};
use super::single::Findings;
use super::single::layout::{TABLE_HEADING_ROWS, bins_for};

/// A longer name or expression does not fit in a table. It is written once, and then numbered.
const MAX_LABEL: usize = 24;
/// The chances of this many results get a row each, however small the window is.
const NEVER_GROUPED: usize = 20;

/// Two or more dice side by side. Each was rolled from the same seed, so it can be replayed alone.
#[derive(Debug)]
pub struct Comparison<'a> {
    all: &'a [Sums<'a>],
    options: ViewOptions,
}

/// What the comparison is about, which decides its graph and its tables.
#[derive(Clone, Copy, PartialEq)]
enum Focus {
    /// The chance of yes, for each of several questions.
    Questions,
    /// How near each is to its normal curve.
    Shapes,
    /// The chance of each result, and which is higher.
    Results,
}

#[derive(Serialize)]
struct Json<'a> {
    seed: Seed,
    #[serde(serialize_with = "serialize_each")]
    compared: &'a Comparison<'a>,
    versus: Option<Versus>,
    higher: Vec<Vec<Option<Fraction>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error_bound: Option<f64>,
}

/// Tests each only when it is written, since its test of fit can be large.
fn serialize_each<S: Serializer>(
    comparison: &Comparison,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer
        .collect_seq(comparison.all.iter().map(|&sums| Findings::new(sums, comparison.options)))
}

impl<'a> Comparison<'a> {
    pub fn new(all: &'a [Sums<'a>], options: ViewOptions) -> Self {
        Self { all, options }
    }

    fn focus(&self) -> Focus {
        let has_curve = |sums: &Sums| self.options.normal_curve_of(sums.dice()).is_some();
        if self.all.iter().all(|sums| sums.dice().is_question()) {
            Focus::Questions
        } else if self.all.iter().any(has_curve) && !self.shows_running_means() {
            Focus::Shapes
        } else {
            Focus::Results
        }
    }

    fn shows_running_means(&self) -> bool {
        self.options.running_mean && self.all.iter().all(|sums| !sums.history().is_empty())
    }

    /// What the text calls the dice with this index: their name, their expression, or `dice 2`.
    fn label(&self, index: usize) -> String {
        let title = self.all[index].dice().to_string();
        if title.chars().count() <= MAX_LABEL { title } else { format!("dice {}", index + 1) }
    }

    /// The label, after the marker that the dice have in the graph.
    fn marked_label(&self, index: usize) -> Text {
        match self.focus() {
            Focus::Results => marker(index) + " " + self.label(index),
            Focus::Questions | Focus::Shapes => self.label(index).into(),
        }
    }

    /// Says which dice the numbered labels stand for.
    fn write_key(&self, page: &mut Page) {
        for (index, sums) in self.all.iter().enumerate() {
            if sums.dice().to_string().chars().count() > MAX_LABEL {
                page.write(self.marked_label(index) + format!(": {}", sums.dice()));
            }
        }
    }

    /// Writes the answer. A pipe gets every part, one under another.
    fn write_body(&self, page: &mut Page) {
        let graph = |setting| graph::draw(self, setting);
        if self.focus() == Focus::Questions {
            page.plot(&graph(Setting::Page));
            if self.shows_running_means() {
                page.plot(&graph::bars_of_questions(self.all));
            }
            return;
        }

        self.write_key(page);
        // On a terminal, panels need the table's rows, and their titles give the curve's errors.
        if self.focus() == Focus::Results || !page.is_terminal() {
            page.table(&tables::statistics(self));
        }
        if self.focus() == Focus::Results {
            Contest::new(self.all).write(page, self);
            self.write_chances_and_graph(page);
        } else {
            gap_in_a_pipe(page);
            page.plot(&graph(Setting::Page));
        }
    }

    /// On a terminal, what does not fit goes above the statistics, so that they stay in view.
    fn write_chances_and_graph(&self, page: &mut Page) {
        let finest = |detail| tables::chances(self, &Bins::of(self.all, MAX_BINS), detail, 1);
        let Some(rows_left) = page.rows_left() else {
            page.gap();
            page.table(&finest(Detail::Complete));
            page.gap();
            return page.plot(&graph::draw(self, Setting::Page));
        };
        if let Some(table) = self.table_beside_graph(page.width(), rows_left)
            && page.has_room_for_plot()
        {
            let graph = graph::draw(self, Setting::BesideTable);
            page.beside(|left| left.table(&table), 0, |right| right.plot(&graph));
        } else {
            page.below_or_above(|page| page.plot(&graph::draw(self, Setting::Page)));
            page.below_or_above(|page| page.table(&finest(Detail::Brief)));
        }
    }

    /// The table of chances, folded in two if need be, if it fits with room for a graph beside it.
    fn table_beside_graph(&self, width: usize, height: usize) -> Option<Table> {
        let max_rows = height.saturating_sub(TABLE_HEADING_ROWS);
        let bins = bins_for(self.all, max_rows, NEVER_GROUPED);
        let parts = (1..=2).find(|parts| bins.rows().len() <= parts * max_rows)?;
        let table = tables::chances(self, &bins, Detail::Brief, parts);
        (table.width() + Plot::COLUMNS_BESIDE_TABLE <= width).then_some(table)
    }

    fn write_notes(&self, page: &mut Page) {
        for sums in self.all {
            write_condition(page, sums);
            for note in sums.dice().notes() {
                page.say(note);
            }
        }
        let first = &self.all[0];
        if first.has_rolls() {
            let (rolls, seed) = (first.sample_size(), first.seed());
            page.say(format!("{rolls} of each. Seed {seed} (replay with --seed)"));
        }
    }
}

/// The character and the colour of the dice with this index in a graph.
fn marker(index: usize) -> Text {
    Style::series(index).on(Plot::marker(index))
}

/// A terminal has no row to spare.
fn gap_in_a_pipe(page: &mut Page) {
    if !page.is_terminal() {
        page.gap();
    }
}

impl Report for Comparison<'_> {
    fn text(&self, page: &mut Page) {
        page.with_footer(|body| self.write_body(body), |footer| self.write_notes(footer));
    }

    fn graphs(&self) -> Vec<Plot> {
        vec![graph::draw(self, Setting::Picture)]
    }

    fn caption(&self, _: Seed) -> String {
        self.all[0].caption()
    }

    fn json(&self) -> impl Serialize {
        let contest = Contest::new(self.all);
        let versus = contest.versus(0, 1).cloned();
        let bounds = self.all.iter().filter_map(|sums| sums.dice().distribution()?.error_bound());
        let error_bound = bounds.reduce(f64::max);
        Json {
            seed: self.all[0].seed(),
            compared: self,
            versus,
            higher: contest.higher(),
            error_bound,
        }
    }

    fn csv(&self) -> impl Iterator<Item = Vec<(&'static str, String)>> {
        let columns = csv::OptionalColumns::of(self.all, self.options);
        self.all.iter().flat_map(move |&sums| csv::rows(sums, self.options, columns))
    }
}
