//! The findings for any dice and events, and how they are shown as text.

use dice_core::Seed;
use dice_core::exact::{Event, Fraction};
use dice_core::screens::sums::{self, ChosenDice};
use dice_core::stats::Estimate;
use dice_core::term::{Page, Plot, Report, Style, Text};
use serde::Serialize;

use super::export;
use super::runs::Runs;
use crate::five_dice::{HANDOUT_NOTE, Run};
use crate::report;
use crate::table::Results;

/// Ways are shown only if there are at most this many in all.
const MAX_TOTAL_WAYS: u64 = 100_000_000;

pub struct Findings<'a> {
    pub seed: Seed,
    pub subject: Subject,
    pub runs: &'a Runs<'a>,
    pub results: Results,
    pub view: View,
}

/// What the findings are about.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    /// The handout's dice and events.
    Handout,
    /// The handout's dice, with other events.
    FiveDice,
    OtherDice,
    /// Dice that ask a yes-or-no question. The one event is the answer yes.
    Question,
}

/// What a terminal shows with the counts. A pipe gets all three.
#[derive(Clone, Copy, PartialEq)]
pub enum View {
    Probabilities,
    Ranges,
    Graph,
}

impl<'a> Findings<'a> {
    pub fn new(
        seed: Seed,
        subject: Subject,
        runs: &'a Runs<'a>,
        events: Vec<Event>,
        counts: Vec<Run>,
    ) -> Self {
        let results = with_exact_odds(runs.longest().dice(), events, counts);
        Self { seed, subject, runs, results, view: View::Probabilities }
    }

    /// Answers these events from the same rolls, if the rolls were saved.
    pub fn set_events(&mut self, events: Vec<Event>) {
        if let Some(counts) = self.runs.recount(&events) {
            self.results = with_exact_odds(self.dice(), events, counts);
        }
    }

    pub fn dice(&self) -> &ChosenDice {
        self.runs.longest().dice()
    }

    /// The count of one event in each run.
    pub fn estimates(&self, column: usize) -> Vec<Estimate> {
        self.results.runs.iter().map(|run| Estimate::new(run.counts[column], run.rolls)).collect()
    }

    /// The dice's own notes, and any about the events.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = self.dice().notes();
        for (event, exact) in self.results.events.iter().zip(&self.results.exact) {
            if exact.is_none() && self.dice().analysis().is_some() {
                notes.push(format!(
                    "The exact probability of {event} is past the limit on exact work."
                ));
            }
        }
        notes
    }

    fn has_five_dice(&self) -> bool {
        matches!(self.subject, Subject::Handout | Subject::FiveDice)
    }

    fn heading(&self) -> String {
        if self.has_five_dice() { report::SUBJECT.into() } else { self.dice().to_string() }
    }

    fn graph(&self) -> Option<Plot> {
        let longest = self.runs.longest();
        if self.has_five_dice() && longest.rolls() > 0 {
            Some(report::graph_of_sums(longest.tally()))
        } else {
            sums::graph(&longest)
        }
    }

    fn write_counts(&self, page: &mut Page) {
        let shown = if self.results.runs.is_empty() { "probability" } else { "count" };
        page.write(Style::Strong.on(format!("{}: {shown} of each event", self.heading())));
        page.table(&self.results.counts());
        report::explain_marks(page, &self.results);
    }

    /// Writes the mean, the chance of any condition, the notes and the seed.
    fn write_remarks(&self, page: &mut Page) {
        if self.subject == Subject::OtherDice && !self.dice().is_question() {
            self.write_mean(page);
        }
        sums::write_condition(page, &self.runs.longest());
        for note in self.notes() {
            page.say(note);
        }
        if !self.results.runs.is_empty() {
            page.seed(self.seed);
        }
    }

    /// `Mean: simulated -0.0801, exact -0.0787 (-17/216).`
    fn write_mean(&self, page: &mut Page) {
        let mut figures = Vec::new();
        if let Some(mean) = self.runs.longest().tally().mean() {
            figures.push(Text::from("simulated ") + Style::Simulated.on(mean.decimal(4)));
        }
        if let Some(analysis) = self.dice().analysis() {
            figures.push(Text::from("exact ") + Style::Exact.on(exact_number(&analysis.mean())));
        }
        if let Some(figures) = figures.into_iter().reduce(|first, next| first + ", " + next) {
            page.write(Text::from("Mean: ") + figures + ".");
        }
    }

    fn write_graph_view(&self, page: &mut Page) {
        let Some(graph) = self.graph() else { return self.text(page) };
        // The counts come after the graph, so that they stay in view in a small window.
        page.with_footer(
            |page| page.plot(&graph),
            |page| {
                self.write_counts(page);
                self.write_remarks(page);
            },
        );
    }
}

fn with_exact_odds(dice: &ChosenDice, events: Vec<Event>, runs: Vec<Run>) -> Results {
    let exact = events.iter().map(|event| dice.chance(event)).collect();
    Results { events, runs, exact, total_ways: total_ways(dice) }
}

fn total_ways(dice: &ChosenDice) -> Option<u64> {
    // A loop has no fixed set of equally likely rolls to count.
    let analysis = dice.analysis().filter(|analysis| !analysis.expression().has_loop())?;
    let total = u64::try_from(analysis.distribution().total_ways()).ok()?;
    (total <= MAX_TOTAL_WAYS).then_some(total)
}

/// `6`, `14.7000 (147/10)`, or just the decimal if the fraction is long.
fn exact_number(number: &Fraction) -> String {
    match number.short() {
        Some(fraction) if fraction.contains('/') => format!("{} ({fraction})", number.decimal(4)),
        Some(_) => number.decimal(0),
        None => number.decimal(4),
    }
}

impl Report for Findings<'_> {
    fn text(&self, page: &mut Page) {
        if self.subject == Subject::Question {
            sums::write_question(page, self.dice(), "simulated", &self.estimates(0));
            self.write_remarks(page);
            return;
        }
        if !self.results.events.is_empty() {
            report::write_table(page, &self.heading(), &self.results);
        }
        if self.subject == Subject::Handout {
            page.say(HANDOUT_NOTE);
        }
        self.write_remarks(page);
        report::write_what_fits(page, &self.results, self.graph().as_ref());
    }

    fn screen(&self, page: &mut Page) {
        match self.view {
            View::Probabilities => self.text(page),
            View::Graph => self.write_graph_view(page),
            View::Ranges => {
                report::write_ranges(page, &self.results);
                self.write_counts(page);
                self.write_remarks(page);
            }
        }
    }

    fn graphs(&self) -> Vec<Plot> {
        sums::picture(&self.runs.longest()).into_iter().collect()
    }

    fn caption(&self, _seed: Seed) -> String {
        self.runs.longest().caption()
    }

    fn json(&self) -> impl Serialize {
        export::json(self)
    }

    fn csv(&self) -> impl Iterator<Item = Vec<(&'static str, String)>> {
        export::csv_rows(self).into_iter()
    }

    fn csv_columns(&self) -> Vec<&'static str> {
        export::csv_columns(self)
    }
}
