//! The table of some sums, alone or beside their graph.

use super::grid::{folded, width_of};
use super::groups::{MAX_ROWS, SumGroups};
use super::sums::{Detail, Sums};
use crate::exact::{Event, Fraction};
use crate::stats::Binomial;
use crate::term::{Page, Style, Table, Text};
use crate::text::{commas, count_range, counted, decimals_for, decimals_of_share, percent};

/// The least that a graph beside a table needs.
const GRAPH_COLUMNS: usize = 32;
/// A d20 keeps a row for each face, however small the window.
const NEVER_GROUPED: usize = 20;

impl Sums<'_> {
    /// What the table is of.
    pub fn title(&self) -> String {
        match self.rolls() {
            0 => format!("Sums of {}", self.dice),
            rolls if self.is_observed() => {
                format!("Sums of {} in {}", self.dice, counted(rolls, "observed roll"))
            }
            rolls => format!("Sums of {} in {}", self.dice, counted(rolls, "roll")),
        }
    }

    /// Every sum or group of sums, those that never came up too, beside what is expected.
    pub fn table(&self) -> Table {
        folded(&self.cells(&self.rows(MAX_ROWS), Detail::Complete), 1)
    }

    fn rows(&self, most: usize) -> Vec<Event> {
        SumGroups::at_most(most, &self.outline(), self.view).rows()
    }

    /// The header, and then the rows.
    fn cells(&self, rows: &[Event], detail: Detail) -> Vec<Vec<Text>> {
        let (rolls, is_complete) = (self.rolls(), detail == Detail::Complete);
        let decimals = if is_complete { decimals_for(rolls) } else { decimals_of_share(rolls) };
        let seen: Vec<_> = rows.iter().map(|event| self.tally().estimate(event)).collect();
        let exact: Vec<_> = rows.iter().filter_map(|event| self.dice.chance(event)).collect();
        let mark = |row: usize| exact.get(row).map_or("", |exact| seen[row].mark_beside(exact));
        let is_marked = (0..rows.len()).any(|row| !mark(row).is_empty());

        let mut cells = vec![Vec::new(); rows.len() + 1];
        let mut column = |shown: bool, name: &str, cell: &dyn Fn(usize) -> Text| {
            if shown {
                cells[0].push(name.into());
                cells[1..].iter_mut().enumerate().for_each(|(row, cells)| cells.push(cell(row)));
            }
        };
        let (has_rolls, has_odds, is_brief) =
            (rolls > 0, !exact.is_empty(), detail == Detail::Brief);
        // In a pipe the mark has the last column, so that the others stay plain numbers.
        let room = usize::from(is_marked && !is_complete);
        column(true, "sum", &|row| rows[row].to_string().into());
        column(has_rolls, &format!("count{:room$}", ""), &|row| {
            Style::Simulated.on(commas(seen[row].count())) + format!("{:room$.room$}", mark(row))
        });
        column(has_rolls && has_odds, "expected", &|row| {
            let places = if is_complete { 2 } else { u32::from(rolls < 10_000) };
            let expected = exact[row].clone() * Fraction::from(i128::from(rolls));
            let is_tiny = !is_complete && expected.value() < 0.05;
            Style::Exact.on(if is_tiny {
                "<0.1".into()
            } else {
                expected.decimal(places.max(u32::from(expected.value() < 1.0)))
            })
        });
        column(has_rolls && has_odds && !is_brief, "95% range", &|row| {
            Style::Likely.on(count_range(Binomial::new(rolls, exact[row].value()).likely_range()))
        });
        column(has_rolls && !(is_brief && has_odds), "share", &|row| {
            Style::Simulated.on(percent(seen[row].value(), decimals))
        });
        column(has_odds && !(is_brief && has_rolls), "exact", &|row| {
            Style::Exact.on(exact[row].percent(decimals.max(if has_rolls { 1 } else { 2 })))
        });
        let longest = if is_complete { usize::MAX } else { 11 };
        let fraction = |exact: &Fraction| exact.short().filter(|short| short.len() <= longest);
        let fractions: Option<Vec<_>> =
            exact.iter().map(|exact| (!has_rolls).then(|| fraction(exact))?).collect();
        if let Some(fractions) = fractions.filter(|_| has_odds) {
            column(true, "fraction", &|row| Style::Exact.on(&fractions[row]));
        }
        column(is_marked && is_complete, "", &|row| mark(row).into());
        cells
    }

    fn is_marked(&self, rows: &[Event]) -> bool {
        let mark =
            |event| Some(self.tally().estimate(event).mark_beside(&self.dice.chance(event)?));
        rows.iter().filter_map(mark).any(|mark| !mark.is_empty())
    }

    /// Whether [`table`](Self::table) marks any count.
    pub fn has_marks(&self) -> bool {
        !self.dice.is_question() && self.is_marked(&self.rows(MAX_ROWS))
    }
}

impl Page {
    /// Fills what is left of the window with the title, the table and the graph beside it. A long
    /// table is folded in two, or its sums are grouped. Where the window is too narrow for both,
    /// the graph goes first, so that it is the counts that stay in view.
    pub fn sums_beside_graph(&mut self, sums: &Sums, detail: Detail) {
        if self.answer(sums) {
            return sums.plot().iter().for_each(|plot| self.plot(plot));
        }
        // A title, a header, a rule, and a line about marks.
        let (height, width) =
            (self.rows_left().map_or(MAX_ROWS, |rows| rows.saturating_sub(4)), self.width());
        let fits = |cells: &[Vec<Text>], parts| parts * width_of(cells) + GRAPH_COLUMNS <= width;
        let mut most = MAX_ROWS;
        let (rows, cells, parts) = loop {
            let rows = sums.rows(most);
            let mut cells = sums.cells(&rows, detail);
            // Long counts leave room for the ranges or the shares, but not both.
            if detail == Detail::Full && !fits(&cells, 1) {
                cells.iter_mut().for_each(|row| row.truncate(4));
            }
            let parts = if rows.len() > height.max(12) && fits(&cells, 2) { 2 } else { 1 };
            let singles = if sums.is_observed() { MAX_ROWS } else { NEVER_GROUPED };
            if rows.len() <= parts * height || sums.outline().iter().len() <= singles || most <= 10
            {
                break (rows, cells, parts);
            }
            most = most * 3 / 4;
        };
        let (table, is_beside) = (folded(&cells, parts), fits(&cells, parts));
        let heading = |page: &mut Page| {
            let seed = sums.seed_used().map(|seed| format!(". Seed {seed} (replay with --seed)"));
            page.write(Style::Strong.on(sums.title()) + seed.unwrap_or_default());
        };
        let body = |page: &mut Page| {
            if is_beside {
                heading(page);
                page.beside(|left| left.table(&table), 0, |right| right.plot(&sums.sketch()));
            } else {
                page.plot(&sums.sketch());
                heading(page);
                page.table(&table);
            }
        };
        self.with_footer(body, |page| {
            if sums.is_marked(&rows) {
                page.explain_marks();
            }
        });
    }
}
