//! The tables of the answer: a column for each event, and rows for each run and the exact odds.

use std::ops::RangeInclusive;

use dice_core::exact::{Event, Fraction};
use dice_core::stats::Binomial;
use dice_core::term::{Style, Table, Text};
use dice_core::text::{commas, count_range, decimals_of_share, percent};

use crate::five_dice::{Run, probability};

/// Everything that the tables show. The extras use it too, and they may have no runs, or dice whose
/// exact odds are unknown. The assignment always has both.
pub struct Results {
    pub events: Vec<Event>,
    pub runs: Vec<Run>,
    /// The exact probability of each event. It is always known for the assignment's dice.
    pub exact: Vec<Option<Fraction>>,
    /// In how many equally likely ways the dice can land, if those are few enough to show.
    pub total_ways: Option<u64>,
}

impl Results {
    /// The handout's table: for each number of rolls, the count and the probability of each event.
    /// The exact odds follow.
    pub fn counts_and_probabilities(&self) -> Table {
        let mut table = self.empty_table();
        for run in &self.runs {
            table.styled_row(self.count_row(run));
            table.styled_row(probability_row(run));
        }
        self.add_exact_percentages(&mut table);
        self.add_exact_row(&mut table, "ways", |exact| self.ways(exact));
        // Ways that are already in lowest terms need no second row.
        if self.exact.iter().flatten().any(|exact| exact.short() != self.ways(exact)) {
            self.add_exact_row(&mut table, "fraction", Fraction::short);
        }
        table
    }

    /// The counts alone, for a window with little room.
    pub fn counts(&self) -> Table {
        let mut table = self.empty_table();
        for run in &self.runs {
            table.styled_row(self.count_row(run));
        }
        self.add_exact_percentages(&mut table);
        table
    }

    /// The range that each count falls in 95% of the time.
    pub fn ranges(&self) -> Table {
        let mut table = self.empty_table();
        for run in &self.runs {
            let mut row = vec![Text::from(commas(run.rolls))];
            for column in 0..self.events.len() {
                let range = self.likely_range(run, column).map(count_range);
                row.push(Style::Likely.on(range.unwrap_or_default()));
            }
            table.styled_row(row);
        }
        table
    }

    /// Whether there are both counts and exact odds to compare them with.
    pub fn has_ranges(&self) -> bool {
        !self.runs.is_empty() && self.exact.iter().any(Option::is_some)
    }

    /// Whether any count is marked with `*`.
    pub fn has_outliers(&self) -> bool {
        let columns = 0..self.events.len();
        self.runs.iter().any(|run| columns.clone().any(|column| self.is_outlier(run, column)))
    }

    fn empty_table(&self) -> Table {
        let first_heading = if self.runs.is_empty() { "event" } else { "rolls" };
        let mut headings = vec![first_heading.to_owned()];
        headings.extend(self.events.iter().map(Event::to_string));
        Table::new(headings)
    }

    fn count_row(&self, run: &Run) -> Vec<Text> {
        let mut row = vec![Text::from(commas(run.rolls))];
        for (column, &count) in run.counts.iter().enumerate() {
            let mark = if self.is_outlier(run, column) { "*" } else { "" };
            row.push(Text::from(mark) + Style::Simulated.on(commas(count)));
        }
        row
    }

    /// An exact probability as ways out of the total, such as `651/7776`.
    fn ways(&self, exact: &Fraction) -> Option<String> {
        let total = self.total_ways?;
        let ways = exact.clone() * Fraction::from(i128::from(total));
        Some(format!("{}/{total}", ways.short()?))
    }

    fn add_exact_percentages(&self, table: &mut Table) {
        // As many decimals as the longest run has, and at least two. With no run, four.
        let longest_run = self.runs.iter().map(|run| run.rolls).max();
        let decimals = longest_run.map_or(4, decimals_of_share).max(2);
        self.add_exact_row(table, "exact", |exact| Some(exact.percent(decimals)));
    }

    /// Adds a row with each exact probability as `format` writes it, unless it would be blank.
    fn add_exact_row(
        &self,
        table: &mut Table,
        name: &str,
        format: impl Fn(&Fraction) -> Option<String>,
    ) {
        let mut row = vec![Text::from(name)];
        let mut is_blank = true;
        for exact in &self.exact {
            let cell = exact.as_ref().and_then(&format);
            is_blank &= cell.is_none();
            row.push(Style::Exact.on(cell.unwrap_or_default()));
        }
        if !is_blank {
            table.styled_row(row);
        }
    }

    /// The middle 95% of the binomial distribution of this count.
    fn likely_range(&self, run: &Run, column: usize) -> Option<RangeInclusive<u64>> {
        let exact = self.exact[column].as_ref()?;
        Some(Binomial::new(run.rolls, exact.value()).likely_range())
    }

    fn is_outlier(&self, run: &Run, column: usize) -> bool {
        self.likely_range(run, column).is_some_and(|range| !range.contains(&run.counts[column]))
    }
}

fn probability_row(run: &Run) -> Vec<Text> {
    let mut row = vec![Text::from("probability")];
    for &count in &run.counts {
        let percentage = percent(probability(count, run.rolls), decimals_of_share(run.rolls));
        row.push(Style::Simulated.on(percentage));
    }
    row
}
