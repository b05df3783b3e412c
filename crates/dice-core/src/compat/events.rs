//! The released table of several events in several runs. p2 now builds its own on [`Table`].
#![allow(deprecated)]

use serde::Serialize;

use crate::Seed;
use crate::exact::{Event, Fraction};
use crate::screens::sums::{ChosenDice, explain_outlier_marks, outlier_mark};
use crate::simulate::Tally;
use crate::stats::{Binomial, Estimate};
use crate::term::{Page, Style, Table, Text};
use crate::text::{commas, count_range, decimals_for, decimals_of_share, percent};

/// A column for each event. As JSON it is a list of `{event, exact, runs}`.
#[deprecated(since = "1.1.0", note = "build a `Table` from `Tally::estimate`")]
#[derive(Debug, Serialize)]
pub struct EventTable(Vec<EventColumn>);

#[derive(Debug, Serialize)]
struct EventColumn {
    event: String,
    exact: Option<Fraction>,
    runs: Vec<Estimate>,
}

/// What an [`EventTable`] shows of each run.
#[deprecated(since = "1.1.0", note = "build a `Table` from `Tally::estimate`")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EventRows {
    /// The counts alone.
    Counts,
    /// The counts and their shares.
    Probabilities,
    /// The counts and their 95% ranges.
    Ranges,
    /// All three with every digit, for a pipe or a file.
    All,
}

impl EventColumn {
    /// `*` if the run's count is outside its 95% range.
    fn mark(&self, run: usize) -> &'static str {
        self.exact.as_ref().map_or("", |exact| outlier_mark(self.runs[run], exact))
    }

    fn has_marks(&self) -> bool {
        (0..self.runs.len()).any(|run| !self.mark(run).is_empty())
    }

    fn range(&self, run: usize) -> String {
        let Some(exact) = &self.exact else { return String::new() };
        count_range(Binomial::new(self.runs[run].trials(), exact.value()).likely_range())
    }
}

impl EventTable {
    /// Counts each event in each run.
    pub fn new(dice: &ChosenDice, events: &[Event], runs: &[Tally]) -> Self {
        let column = |event: &Event| EventColumn {
            event: event.to_string(),
            exact: dice.chance(event),
            runs: runs.iter().map(|run| run.estimate(event)).collect(),
        };
        Self(events.iter().map(column).collect())
    }

    /// Whether there are both runs and exact chances.
    pub fn has_ranges(&self) -> bool {
        self.0.iter().any(|column| column.exact.is_some() && !column.runs.is_empty())
    }

    /// A CSV row for each event and run, or one with no estimate where there are no runs.
    pub fn csv(&self, seed: Seed, dice: &ChosenDice) -> Vec<Vec<(&'static str, String)>> {
        let no_run = [Estimate::default()];
        let mut rows = Vec::new();
        for EventColumn { event, exact, runs } in &self.0 {
            for run in if runs.is_empty() { &no_run } else { &runs[..] } {
                let mut cells = run.csv_beside(exact.as_ref().unwrap_or(&Fraction::from(0)));
                if let (None, Some((_, exact_cell))) = (exact, cells.last_mut()) {
                    exact_cell.clear();
                }
                let labels = [
                    ("seed", seed.to_string()),
                    ("dice", dice.to_string()),
                    ("event", event.clone()),
                ];
                rows.push(labels.into_iter().chain(cells).collect());
            }
        }
        rows
    }

    /// The number of rolls in each run.
    fn sizes(&self) -> Vec<u64> {
        let runs = self.0.first().map_or(&[][..], |column| &column.runs);
        runs.iter().map(|run| run.trials()).collect()
    }

    fn to_table(&self, shown: EventRows) -> Table {
        let sizes = self.sizes();
        let longest = sizes.iter().copied().max().unwrap_or(0);
        let decimals = |rolls| match shown {
            EventRows::All => decimals_for(longest),
            _ => decimals_of_share(rolls),
        };
        let first_heading = match shown {
            _ if sizes.is_empty() => "sum",
            EventRows::Counts => "rolls",
            _ => "rolls / sum",
        };
        let events = self.0.iter().map(|column| column.event.as_str());
        let mut table = Table::new([first_heading].into_iter().chain(events));
        let mut add_row = |name: &str, cell: &dyn Fn(&EventColumn) -> Text| {
            table.styled_row([name.into()].into_iter().chain(self.0.iter().map(cell)));
        };

        for (run, &rolls) in sizes.iter().enumerate() {
            add_row(&commas(rolls), &|column| {
                Text::from(column.mark(run)) + Style::Simulated.on(commas(column.runs[run].count()))
            });
            if matches!(shown, EventRows::Probabilities | EventRows::All) {
                add_row("probability", &|column| {
                    Style::Simulated.on(percent(column.runs[run].value(), decimals(rolls)))
                });
            }
            if matches!(shown, EventRows::Ranges | EventRows::All) && self.has_ranges() {
                add_row("95% range", &|column| Style::Likely.on(column.range(run)));
            }
        }

        let exact = |column: &EventColumn| {
            column.exact.as_ref().map(|exact| exact.percent(decimals(longest).max(2)))
        };
        if self.0.iter().any(|column| column.exact.is_some()) {
            add_row("exact", &|column| Style::Exact.on(exact(column).unwrap_or_default()));
        }
        let fraction = |column: &EventColumn| column.exact.as_ref()?.short();
        if shown != EventRows::Counts && self.0.iter().any(|column| fraction(column).is_some()) {
            add_row("fraction", &|column| Style::Exact.on(fraction(column).unwrap_or_default()));
        }
        table
    }
}

impl Page {
    /// Adds the table, and what its marks mean.
    #[doc(hidden)]
    #[deprecated(since = "1.1.0", note = "build a `Table`, and use `Page::table`")]
    pub fn events(&mut self, events: &EventTable, shown: EventRows) {
        self.table(&events.to_table(shown));
        if events.0.iter().any(EventColumn::has_marks) {
            explain_outlier_marks(self);
        }
    }

    /// Whether the table fits across the page in one piece.
    #[doc(hidden)]
    #[deprecated(since = "1.1.0", note = "compare `Table::width` with `Page::width`")]
    pub fn fits_events(&self, events: &EventTable, shown: EventRows) -> bool {
        events.to_table(shown).width() <= self.width()
    }
}
