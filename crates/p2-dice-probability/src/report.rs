//! The findings, as text, JSON and CSV.

use dice_core::Seed;
use dice_core::exact::Event;
use dice_core::simulate::Tally;
use dice_core::term::{EventRows, EventTable, Page, Plot, Report, Style, Sums};
use serde::Serialize;

pub struct Findings<'a> {
    pub seed: Seed,
    /// The longest run.
    pub sums: &'a Sums<'a>,
    pub events: Vec<Event>,
    pub runs: Vec<Tally>,
    pub note: Option<&'static str>,
    pub view: View,
}

/// What a terminal shows with the counts. A pipe gets it all.
#[derive(Clone, Copy, PartialEq)]
pub enum View {
    Counts,
    Ranges,
    Graph,
    /// The dice ask a question, and the one event is its yes.
    YesOrNo,
}

#[derive(Serialize)]
struct Json<Events> {
    seed: Seed,
    dice: String,
    events: Events,
    notes: Vec<String>,
}

impl Findings<'_> {
    pub fn has_ranges(&self) -> bool {
        self.table().has_ranges()
    }

    /// The count and probability of each event in each run, beside its exact chance.
    fn table(&self) -> EventTable {
        EventTable::new(self.sums.dice(), &self.events, &self.runs)
    }

    fn answer(&self, page: &mut Page, rows: EventRows) {
        let dice = self.sums.dice();
        if self.view == View::YesOrNo {
            let yes = self.runs.iter().map(|run| run.estimate(&self.events[0]));
            page.question(dice, "simulated", &Vec::from_iter(yes));
        } else if !self.events.is_empty() {
            let shown = match rows {
                _ if self.runs.is_empty() => "probability",
                EventRows::Counts | EventRows::Ranges => "count",
                _ => "count and probability",
            };
            page.write(Style::Strong.on(format!("The sum of {dice}: {shown} of each event")));
            page.events(&self.table(), rows);
        }
    }

    fn notes(&self, page: &mut Page) {
        self.sums.dice().notes().iter().for_each(|note| page.say(note));
        if !self.runs.is_empty() {
            page.seed(self.seed);
        }
    }

    fn graph(&self, page: &mut Page) {
        self.sums.plot().iter().for_each(|graph| page.plot(graph));
    }
}

impl Report for Findings<'_> {
    fn text(&self, page: &mut Page) {
        self.answer(page, EventRows::All);
        self.note.into_iter().for_each(|note| page.say(note));
        self.notes(page);
        if let Some(graph) = self.sums.plot() {
            page.gap();
            page.plot(&graph);
        }
    }

    /// Where the window is too narrow for everything, the counts come last, and so stay in view.
    fn screen(&self, page: &mut Page) {
        let rows = match self.view {
            View::Ranges => EventRows::Ranges,
            View::Graph => EventRows::Counts,
            _ => EventRows::Probabilities,
        };
        let note = self.note.filter(|_| self.view == View::Counts);
        let body = |page: &mut Page| {
            if page.fits_events(&self.table(), rows) {
                self.answer(page, rows);
                note.into_iter().for_each(|note| page.say(note));
                if self.view == View::Graph || self.events.is_empty() || page.has_room_for_plot() {
                    self.graph(page);
                }
            } else {
                match self.view {
                    View::Graph => self.graph(page),
                    _ => self.answer(page, rows),
                }
                note.into_iter().for_each(|note| page.say(note));
                self.answer(page, EventRows::Counts);
            }
        };
        page.with_footer(body, |page| self.notes(page));
    }

    fn graphs(&self) -> Vec<Plot> {
        Vec::from_iter(self.sums.picture())
    }

    fn caption(&self, _: Seed) -> String {
        self.sums.caption()
    }

    fn json(&self) -> impl Serialize {
        let dice = self.sums.dice();
        Json { seed: self.seed, dice: dice.to_string(), events: self.table(), notes: dice.notes() }
    }

    fn csv(&self) -> impl Iterator<Item = Vec<(&'static str, String)>> {
        self.table().csv(self.seed, self.sums.dice()).into_iter()
    }

    /// There may be no events, so any will do to learn the columns.
    fn csv_columns(&self) -> Vec<&'static str> {
        let dice = self.sums.dice();
        let rows = EventTable::new(dice, &[Event::exactly(0)], &[]).csv(self.seed, dice);
        rows[0].iter().map(|&(column, _)| column).collect()
    }
}
