//! Dice against dice: one graph, a table of means, and the chance that the first wins.

use std::f64::consts::TAU;

use serde::Serialize;

use super::groups::{REACH, SumGroups, SumView, legend};
use super::remarks::points;
use super::sums::Sums;
use crate::Seed;
use crate::exact::{Distribution, Fraction};
use crate::stats::{NormalCurve, Versus};
use crate::term::{Console, Page, Plot, Report, Style, Table, Text, Unit};
use crate::text::shortened;

/// Several dice side by side. Each was rolled from the same seed, and so replays alone.
pub struct Comparison<'a> {
    all: &'a [Sums<'a>],
    /// `None` if the exact odds of the first or the second are too costly.
    versus: Option<Versus>,
}

#[derive(Serialize)]
struct Json<'a, Document> {
    seed: Seed,
    compared: Vec<Document>,
    versus: &'a Option<Versus>,
}

impl<'a> Comparison<'a> {
    /// Returns `None` unless there are at least two.
    pub fn of(console: &Console, all: &'a [Sums<'a>]) -> Option<Self> {
        let [first, second, ..] = all else { return None };
        let odds = first.dice.odds().zip(second.dice.odds());
        let versus =
            console.with_progress(1, |_| odds.map(|(first, second)| Versus::of(first, second)));
        Some(Self { all, versus })
    }

    /// All the dice on one graph, each with its exact chances marked by its letter. Sums that are
    /// grouped are drawn at their average chance, so that heights can be compared.
    pub(crate) fn plot(all: &[Sums]) -> Plot {
        let is_at_least = all.iter().any(|sums| sums.view == SumView::AtLeast);
        let title = if is_at_least { "Chance of each sum or more" } else { "Chance of each sum" };
        let outlines: Vec<_> = all.iter().map(Sums::outline).collect();
        let is_standard = is_standard(all);
        let groups = Vec::from_iter(all.iter().zip(&outlines).map(|(sums, odds)| {
            SumGroups::new(odds, sums.view).standardised(sums.normal.filter(|_| is_standard))
        }));
        let mut plot = if is_standard { bell() } else { Plot::new(title, "sum", Unit::Share) };
        for (place, (sums, groups)) in all.iter().zip(&groups).enumerate() {
            let once = |name: String| if place == 0 { name } else { String::new() };
            if let Some(curve) = sums.normal.as_ref().filter(|_| !is_standard) {
                plot = groups.curved(plot, &once("normal curve".into()), curve, groups.per_sum());
            }
            let name = once(legend(sums.kind(), sums.tally()));
            plot = groups.lined(plot, &name, sums.tally(), groups.per_sum());
        }
        for ((sums, groups), letter) in all.iter().zip(&groups).zip('a'..) {
            let kind = if sums.dice.odds().is_some() { "exact" } else { "simulated" };
            let name = format!("{} {kind}", shortened(&sums.dice.to_string()));
            plot = groups.marked(plot, &name, letter, groups.per_sum());
        }
        plot
    }

    fn table(&self) -> Table {
        let (has_rolls, has_normal) =
            (self.all[0].rolls() > 0, self.all.iter().any(|sums| sums.normal.is_some()));

        let mut header = vec!["dice"];
        for name in ["mean", "deviation"] {
            header.extend([name].into_iter().chain(has_rolls.then_some("exact")));
        }
        let mut table = Table::new(header.into_iter().chain(has_normal.then_some("normal error")));
        // A mean gains a digit for each hundredfold in rolls.
        let places = (self.all[0].rolls().max(1).ilog10() / 2).max(2);
        for (sums, letter) in self.all.iter().zip('a'..) {
            let mut row =
                vec![Text::from(format!("{letter} {}", shortened(&sums.dice.to_string())))];
            let sample = sums.sample();
            for figure in [Distribution::mean, Distribution::deviation] {
                let shown = |odds| figure(odds).decimal(places);
                row.extend(sample.as_ref().map(|sample| Style::Simulated.on(shown(sample))));
                row.push(Style::Exact.on(sums.dice.odds().map_or("-".into(), shown)));
            }
            row.extend(
                sums.normal
                    .map(|curve| format!("{} points", points(curve.largest_error().1)).into()),
            );
            table.styled_row(row);
        }
        table
    }

    fn show(&self, page: &mut Page, versus: Option<&Versus>) {
        page.with_footer(|page| page.plot(&Self::plot(self.all)), |page| self.foot(page, versus));
    }

    fn foot(&self, page: &mut Page, versus: Option<&Versus>) {
        page.table(&self.table());
        if let Some(versus) = versus {
            let [first, second] = [0, 1].map(|place| self.all[place].dice);
            let chance = |chance: &Fraction| Style::Exact.on(chance.with_percent(2));
            page.write(
                Text::from(format!("Exactly, {first} beats {second} in "))
                    + chance(versus.higher())
                    + " of rolls, ties in "
                    + chance(versus.equal())
                    + " and loses in "
                    + chance(versus.lower())
                    + ".",
            );
        }
        self.all.iter().flat_map(|sums| sums.dice.notes()).for_each(|note| page.say(note));
        if self.all[0].rolls() > 0 {
            page.seed(self.all[0].seed);
        }
    }
}

/// Whether the dice share one scale and one normal curve. On a scale of sums, thirty dice would
/// squeeze one into a corner. Dice with spikes far above the curve would flatten it instead.
fn is_standard(all: &[Sums]) -> bool {
    let is_near = |curve: NormalCurve| {
        let (sum, error) = curve.largest_error();
        let (low, high) = curve.edges(sum, sum);
        error / (high - low) < 0.6
    };
    all.iter().all(|sums| sums.normal.is_some_and(is_near) && sums.view == SumView::Exactly)
}

fn bell() -> Plot {
    let height = |x: i64| (x, (-(x as f64 / 100.0).powi(2) / 2.0).exp() / TAU.sqrt());
    Plot::new("Sums in standard deviations (z) from the mean", "z", Unit::Share)
        .in_hundredths()
        .measuring("chance per deviation")
        .dashed("normal curve", (-REACH..=REACH).step_by(10).map(height))
}

impl Report for Comparison<'_> {
    fn text(&self, page: &mut Page) {
        self.show(page, self.versus.as_ref());
    }

    /// Where many dice are held against the bell, the graph needs the rows more than a contest does.
    fn screen(&self, page: &mut Page) {
        let is_about_shapes = self.all.len() > 2 && is_standard(self.all);
        self.show(page, self.versus.as_ref().filter(|_| !is_about_shapes));
    }

    fn graphs(&self) -> Vec<Plot> {
        vec![Self::plot(self.all)]
    }

    fn caption(&self, _: Seed) -> String {
        self.all[0].caption()
    }

    fn json(&self) -> impl Serialize {
        let compared = self.all.iter().map(Sums::json).collect();
        Json { seed: self.all[0].seed, compared, versus: &self.versus }
    }

    fn csv(&self) -> impl Iterator<Item = Vec<(&'static str, String)>> {
        let has_normal = self.all.iter().any(|sums| sums.normal.is_some());
        self.all.iter().flat_map(move |sums| sums.csv_with(has_normal))
    }
}
