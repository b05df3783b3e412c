//! The report on several dice: one graph, a table of means, and how often the first beats the
//! second.

pub mod graph;

use dice_core::Seed;
use dice_core::exact::{Distribution, Fraction};
use dice_core::screens::sums::{Sums, write_condition};
use dice_core::stats::Versus;
use dice_core::term::{Console, Page, Plot, Report, Style, Table, Text};
use graph::{has_panels, name};
use serde::{Serialize, Serializer};

use super::export::{csv, json};
use super::options::ViewOptions;
use super::single::remarks::{percentage_points, short_fraction};

/// Several dice side by side. Each was rolled from the same seed, and so can be replayed alone.
#[derive(Debug)]
pub struct Comparison<'a> {
    /// Two or more.
    all: Vec<Sums<'a>>,
    options: ViewOptions,
    /// The first against the second, if that can be worked out exactly.
    versus: Option<Versus>,
}

#[derive(Serialize)]
struct Json<'a> {
    seed: Seed,
    #[serde(serialize_with = "serialize_each")]
    compared: &'a Comparison<'a>,
    versus: &'a Option<Versus>,
}

/// Makes each document only when it is written, since its test of fit can be large.
fn serialize_each<S: Serializer>(
    comparison: &Comparison,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let documents = comparison.all.iter().map(|&sums| json::document(sums, comparison.options));
    serializer.collect_seq(documents)
}

impl<'a> Comparison<'a> {
    /// Returns `None` unless there are at least two sets of dice.
    pub fn new(console: &Console, all: &[Sums<'a>], options: ViewOptions) -> Option<Self> {
        let [first, second, ..] = all else { return None };
        let versus = console.with_progress(1, |_| versus(first, second));
        Some(Self { all: all.to_vec(), options, versus })
    }

    fn graph(&self) -> Plot {
        graph::draw(&self.all, self.options)
    }

    fn table(&self) -> Table {
        let mut headings = if self.all[0].has_rolls() {
            vec!["dice", "mean", "exact mean", "SD", "exact SD"]
        } else {
            vec!["dice", "exact mean", "exact SD"]
        };
        if self.all.iter().any(|sums| self.options.normal_curve_of(sums.dice()).is_some()) {
            headings.push("normal error");
        }
        let mut table = Table::new(headings);
        for (index, sums) in self.all.iter().enumerate() {
            table.styled_row(self.row(index, sums));
        }
        table
    }

    fn row(&self, index: usize, sums: &Sums) -> Vec<Text> {
        let label = if has_panels(&self.all, self.options) {
            Text::from(name(sums))
        } else {
            Style::series(index).on(Plot::marker(index)) + " " + name(sums)
        };
        // A simulated mean gains one reliable digit from a hundred times as many rolls.
        let decimals = (sums.rolls().max(1).ilog10() / 2).max(2);
        let simulated = |figure: Option<Fraction>| {
            cell(Style::Simulated, figure.map(|figure| figure.decimal(decimals)))
        };
        let odds = sums.dice().distribution();
        let exact_mean = odds.map(|odds| fraction_and_decimal(&odds.mean(), decimals));
        let exact_deviation = odds.map(|odds| odds.deviation().decimal(decimals));

        let mut row = vec![label];
        if self.all[0].has_rolls() {
            row.push(simulated(sums.tally().mean()));
            row.push(cell(Style::Exact, exact_mean));
            row.push(simulated(sums.tally().deviation()));
        } else {
            row.push(cell(Style::Exact, exact_mean));
        }
        row.push(cell(Style::Exact, exact_deviation));
        if let Some(curve) = self.options.normal_curve_of(sums.dice()) {
            let (_, error) = curve.largest_error();
            row.push(format!("{} points", percentage_points(error)).into());
        }
        row
    }

    fn write_table_and_odds(&self, page: &mut Page) {
        page.table(&self.table());
        // With normal curves the question is the shape of each, and not which is higher.
        if let Some(versus) = self.versus.as_ref().filter(|_| !self.options.normal_curve) {
            let (first, second) = (name(&self.all[0]), name(&self.all[1]));
            page.write(
                Text::from(format!("Exact odds: {first} is higher "))
                    + how_often(versus.higher(), " of the time")
                    + format!(", {second} is higher ")
                    + how_often(versus.lower(), "")
                    + ", and they tie "
                    + how_often(versus.equal(), "")
                    + ".",
            );
        } else if self.versus.is_none() && self.all[..2].iter().any(is_wait) {
            page.say("Which is higher has no exact odds here, since a wait has no largest value.");
        }
    }

    fn write_notes(&self, page: &mut Page) {
        let mut notes = Vec::new();
        for sums in &self.all {
            write_condition(page, sums);
            for note in sums.dice().notes() {
                if !notes.contains(&note) {
                    notes.push(note);
                }
            }
        }
        for note in notes {
            page.say(note);
        }
        if self.all[0].has_rolls() {
            page.seed(self.all[0].seed());
        }
    }
}

fn is_wait(sums: &Sums) -> bool {
    sums.dice().tail_from().is_some()
}

/// The tail of a wait lumps its results together, so it can be compared only with dice that never
/// reach it.
fn versus(first: &Sums, second: &Sums) -> Option<Versus> {
    let (first_odds, second_odds) = (first.dice().distribution()?, second.dice().distribution()?);
    let tail_is_reached_by = |wait: &Sums, other: &Distribution| {
        wait.dice().tail_from().is_some_and(|tail_from| other.max() >= tail_from)
    };
    let has_two_tails = is_wait(first) && is_wait(second);
    if has_two_tails
        || tail_is_reached_by(first, second_odds)
        || tail_is_reached_by(second, first_odds)
    {
        return None;
    }
    Some(Versus::of(first_odds, second_odds))
}

/// A figure that is unknown is shown as a dash.
fn cell(style: Style, figure: Option<String>) -> Text {
    style.on(figure.unwrap_or_else(|| "-".into()))
}

/// `13/2 = 6.50`, or the decimal alone.
fn fraction_and_decimal(number: &Fraction, decimals: u32) -> String {
    match short_fraction(number) {
        Some(fraction) => format!("{fraction} = {}", number.decimal(decimals)),
        None => number.decimal(decimals),
    }
}

/// `50.00% of the time (1/2)`, with `unit` after the percentage.
fn how_often(chance: &Fraction, unit: &str) -> Text {
    let percentage = Style::Exact.on(chance.percent(2)) + unit;
    match short_fraction(chance) {
        Some(fraction) => percentage + format!(" ({fraction})"),
        None => percentage,
    }
}

impl Report for Comparison<'_> {
    fn text(&self, page: &mut Page) {
        page.plot(&self.graph());
        page.gap();
        self.write_table_and_odds(page);
        self.write_notes(page);
    }

    /// Panels need the rows of the table, and their titles give the normal curve's errors.
    fn screen(&self, page: &mut Page) {
        let footer = |footer: &mut Page| {
            if !has_panels(&self.all, self.options) {
                self.write_table_and_odds(footer);
            }
            self.write_notes(footer);
        };
        page.with_footer(|body| body.plot(&self.graph()), footer);
    }

    fn graphs(&self) -> Vec<Plot> {
        vec![self.graph()]
    }

    fn caption(&self, _: Seed) -> String {
        self.all[0].caption()
    }

    fn json(&self) -> impl Serialize {
        Json { seed: self.all[0].seed(), compared: self, versus: &self.versus }
    }

    fn csv(&self) -> impl Iterator<Item = Vec<(&'static str, String)>> {
        let columns = csv::OptionalColumns::of(&self.all, self.options);
        self.all.iter().flat_map(move |&sums| csv::rows(sums, self.options, columns))
    }
}
