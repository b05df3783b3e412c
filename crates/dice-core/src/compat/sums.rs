//! The released screens of sums, as thin wrappers over [`screens::sums`](crate::screens::sums).
//!
//! The released [`Sums`] simulated, laid out and exported its rolls. Those jobs now belong to
//! `SumsSimulation`, the plain `screens::sums::Sums`, and `SumsReport`.
#![allow(deprecated)]

use std::collections::BTreeMap;

use serde::Serialize;

use crate::exact::{Distribution, Event, Fraction};
use crate::notation::{Analysis, Expression};
use crate::screens::real_rolls::RealRolls;
use crate::screens::sums::bins::{Bins, MAX_BINS};
use crate::screens::sums::frequencies::Frequencies;
use crate::screens::sums::points::{Placement, Scale};
use crate::screens::sums::table::{self, ResultTable};
use crate::screens::sums::{
    self as screens, ChosenDice, Detail, DiceFlags, SumView, SumsSimulation, ViewOptions, csv,
    json, question, report,
};
use crate::simulate::{Experiment, Tally};
use crate::stats::Estimate;
use crate::term::{Console, Failure, Pace, Page, Plot, Report, Style, Table, Unit};
use crate::text::counted;
use crate::{Seed, Threads, Trials};

/// The sums that some dice gave, beside their exact odds.
#[deprecated(since = "1.1.0", note = "use `screens::sums::{SumsSimulation, Sums, SumsReport}`")]
pub struct Sums<'a> {
    dice: &'a ChosenDice,
    seed: Seed,
    threads: Threads,
    options: ViewOptions,
    /// At most one of these two is set.
    simulation: Option<SumsSimulation<'a>>,
    real_rolls: Option<RealRolls>,
}

impl<'a> Sums<'a> {
    /// The exact odds, with no rolls.
    pub fn exact(dice: &'a ChosenDice, seed: Seed, threads: Threads) -> Self {
        let options = ViewOptions::default();
        Self { dice, seed, threads, options, simulation: None, real_rolls: None }
    }

    /// Starts a new simulation. The program's own dice are rolled by `own`, and any `--dice` by
    /// their expression.
    pub fn simulating(self, own: impl Experiment<Tally = Tally> + 'a) -> Self {
        let simulation = SumsSimulation::new(self.dice, own, self.seed, self.threads);
        Self { simulation: Some(simulation), real_rolls: None, ..self }
    }

    pub(super) fn observing(self, rolls: RealRolls) -> Self {
        Self { simulation: None, real_rolls: Some(rolls), ..self }
    }

    /// Chooses which chance is shown for each sum, and whether the normal curve is too.
    pub fn shown_as(self, view: SumView, with_normal: bool) -> Self {
        Self {
            options: ViewOptions { view, normal_curve: with_normal, running_mean: false },
            ..self
        }
    }

    /// Whether the normal curve was asked for, and these dice have one.
    pub fn has_normal_curve(&self) -> bool {
        self.options.normal_curve_of(self.dice).is_some()
    }

    /// The dice.
    pub fn dice(&self) -> &'a ChosenDice {
        self.dice
    }

    /// How many rolls there are.
    pub fn rolls(&self) -> u64 {
        self.data().rolls()
    }

    /// Rolls on, and gives the tally at each size. A longer run continues a shorter one.
    pub fn tallies_at(&mut self, console: &Console, sizes: &[Trials]) -> Vec<Tally> {
        let mut tallies: BTreeMap<Trials, Tally> =
            sizes.iter().map(|&size| (size, Tally::default())).collect();
        let longest = sizes.iter().max().map_or(0, |size| size.get());
        console.with_progress(longest, |progress| {
            for (&size, tally) in &mut tallies {
                if let Some(simulation) = &mut self.simulation {
                    // A failure stays in the tally, where `Tally::failure` reports it.
                    let _ = simulation.advance(size, size, progress);
                }
                tally.clone_from(self.data().tally());
            }
        });
        sizes.iter().map(|size| tallies[size].clone()).collect()
    }

    /// What the table is of.
    pub fn title(&self) -> String {
        table::title(&self.data())
    }

    /// Every sum or group of sums beside what is expected.
    pub fn table(&self) -> Table {
        ResultTable::complete(&self.data(), self.options.view).to_table()
    }

    /// Whether [`table`](Self::table) marks any count.
    pub fn has_marks(&self) -> bool {
        !self.dice.is_question()
            && ResultTable::complete(&self.data(), self.options.view).has_outliers()
    }

    /// The graph for a page of text.
    pub fn plot(&self) -> Option<Plot> {
        screens::graph(&self.data(), self.options)
    }

    /// The graph for a picture.
    pub fn picture(&self) -> Option<Plot> {
        screens::picture(&self.data(), self.options)
    }

    /// Where the rolls came from, to stand under a picture.
    pub fn caption(&self) -> String {
        self.data().caption()
    }

    /// The document of `--json`.
    pub fn json(&self) -> impl Serialize {
        json::document(self.data(), self.options)
    }

    /// The rows of `--csv`.
    pub fn csv(&self) -> impl Iterator<Item = Vec<(&'static str, String)>> {
        let columns = csv::OptionalColumns::of(&[self.data()], self.options);
        csv::rows(self.data(), self.options, columns)
    }

    fn data(&self) -> screens::Sums<'_> {
        match (&self.simulation, &self.real_rolls) {
            (Some(simulation), _) => simulation.sums(),
            (None, Some(rolls)) => screens::Sums::observed(self.dice, self.seed, rolls),
            (None, None) => screens::Sums::exact(self.dice, self.seed),
        }
    }
}

/// The options for several dice together: whatever any of them asks for.
fn shared_options(all: &[Sums]) -> ViewOptions {
    let at_least = all.iter().any(|sums| sums.options.view == SumView::AtLeast);
    ViewOptions {
        view: if at_least { SumView::AtLeast } else { SumView::Exactly },
        normal_curve: all.iter().any(|sums| sums.options.normal_curve),
        running_mean: false,
    }
}

/// Several dice side by side.
#[deprecated(since = "1.1.0", note = "use `screens::sums::Comparison`")]
pub struct Comparison<'a>(screens::Comparison<'a>);

impl<'a> Comparison<'a> {
    /// Returns `None` unless there are at least two.
    pub fn of(console: &Console, all: &'a [Sums<'a>]) -> Option<Self> {
        let data: Vec<screens::Sums> = all.iter().map(Sums::data).collect();
        screens::Comparison::new(console, &data, shared_options(all)).map(Self)
    }
}

impl Report for Comparison<'_> {
    fn text(&self, page: &mut Page) {
        self.0.text(page);
    }

    fn screen(&self, page: &mut Page) {
        self.0.screen(page);
    }

    fn graphs(&self) -> Vec<Plot> {
        self.0.graphs()
    }

    fn caption(&self, seed: Seed) -> String {
        self.0.caption(seed)
    }

    fn json(&self) -> impl Serialize {
        self.0.json()
    }

    fn csv(&self) -> impl Iterator<Item = Vec<(&'static str, String)>> {
        self.0.csv()
    }
}

/// The sums of a distribution in at most about forty groups.
#[deprecated(since = "1.1.0", note = "use `screens::sums::SumsReport`, which groups its rows")]
#[derive(Debug)]
pub struct SumGroups<'a> {
    bins: Bins<'a>,
    view: SumView,
}

impl<'a> SumGroups<'a> {
    /// Chooses the groups.
    pub fn new(distribution: &'a Distribution, view: SumView) -> Self {
        Self { bins: Bins::new(Frequencies::Exact(distribution), None, MAX_BINS), view }
    }

    /// An event for each row of a table. Under [`SumView::Exactly`] every sum is in just one.
    pub fn rows(&self) -> Vec<Event> {
        self.bins.rows().into_iter().map(|bin| bin.event(self.view)).collect()
    }

    /// The simulated shares as a line, with the exact ones marked. An empty tally gives the exact
    /// ones alone.
    pub fn plot(&self, dice: &str, tally: &Tally) -> Plot {
        let or_more = if self.view == SumView::AtLeast { " or more" } else { "" };
        let mut plot =
            Plot::new(format!("Chance of each sum{or_more} on {dice}"), "sum", Unit::Share);
        let line = Placement::new(&self.bins, self.view, Scale::PerBin).with_gap_edges();
        if tally.trials() == 0 {
            plot = plot.line("", line.exact()).styled(Style::Exact);
        } else {
            let name = format!("simulated, {}", counted(tally.trials(), "roll"));
            plot = plot.line(&name, line.sampled(tally)).styled(Style::Simulated);
        }
        let marks = Placement::new(&self.bins, self.view, Scale::PerBin).exact();
        plot.marks("exact", 'o', marks).styled(Style::Exact)
    }
}

impl DiceFlags {
    #[doc(hidden)]
    #[deprecated(since = "1.1.0", note = "use `DiceFlags::choose` and `ChosenDice::analysis`")]
    pub fn analyse(&self, console: &mut Console, usual: &str) -> Result<Analysis, Failure> {
        let expression: Expression = self.dice.first().map_or(usual, String::as_str).parse()?;
        let analysis = console.with_progress(1, |_| expression.analyse())?;
        ChosenDice::analysed(analysis.clone()).announce(console, !self.exact_only());
        Ok(analysis)
    }
}

impl Console {
    #[doc(hidden)]
    #[deprecated(since = "1.1.0", note = "use `screens::sums::ask_for_dice`")]
    pub fn ask_for_dice(&mut self, usual: &ChosenDice) -> Result<ChosenDice, Failure> {
        screens::ask_for_dice(self, usual)
    }

    #[doc(hidden)]
    #[deprecated(since = "1.1.0", note = "use `screens::sums::roll_all`")]
    pub fn roll_sums(
        &mut self,
        all: &mut [Sums],
        total: Trials,
        pace: Pace,
    ) -> Result<(), Failure> {
        let options = shared_options(all);
        let (indices, mut simulations): (Vec<usize>, Vec<SumsSimulation>) =
            (all.iter_mut().enumerate())
                .filter_map(|(index, sums)| Some((index, sums.simulation.take()?)))
                .unzip();
        let outcome = screens::roll_all(self, &mut simulations, total, pace, options);
        for (index, simulation) in indices.into_iter().zip(simulations) {
            all[index].simulation = Some(simulation);
        }
        outcome
    }
}

impl Page {
    #[doc(hidden)]
    #[deprecated(since = "1.1.0", note = "use `screens::sums::write_question`")]
    pub fn question(&mut self, dice: &ChosenDice, kind: &str, runs: &[Estimate]) {
        screens::write_question(self, dice, kind, runs);
    }

    #[doc(hidden)]
    #[deprecated(since = "1.1.0", note = "use `screens::sums::write_question`")]
    pub fn answer(&mut self, sums: &Sums) -> bool {
        if sums.dice.is_question() {
            question::write_answer(self, &sums.data());
        }
        sums.dice.is_question()
    }

    #[doc(hidden)]
    #[deprecated(since = "1.1.0", note = "use `screens::sums::write_remarks`")]
    pub fn remarks(&mut self, sums: &Sums, detail: Detail) {
        report::write_footer(self, &sums.data(), sums.options, detail);
    }

    #[doc(hidden)]
    #[deprecated(since = "1.1.0", note = "use `screens::sums::SumsReport`")]
    pub fn sums_beside_graph(&mut self, sums: &Sums, detail: Detail) {
        report::write_screen_body(self, &sums.data(), sums.options, detail);
    }

    #[doc(hidden)]
    #[deprecated(since = "1.1.0", note = "use `screens::sums::explain_outlier_marks`")]
    pub fn explain_marks(&mut self) {
        screens::explain_outlier_marks(self);
    }
}

impl Estimate {
    #[doc(hidden)]
    #[deprecated(since = "1.1.0", note = "use `screens::sums::outlier_mark`")]
    pub fn mark_beside(self, exact: &Fraction) -> &'static str {
        screens::outlier_mark(self, exact)
    }
}
