//! A yes-or-no question, answered as one.

use super::chosen::ChosenDice;
use crate::exact::{Event, Fraction};
use crate::simulate::Trace;
use crate::stats::Estimate;
use crate::term::{Page, Plot, Style, Text};
use crate::text::{commas, counted, decimals_of_share, percent};

/// The longest fractions that stand beside their percentage, and on lines of their own.
const SHORT_FRACTION: usize = 41;
const LONG_FRACTION: usize = 240;

impl ChosenDice {
    /// The share of yes closing in on its chance, if there is both a run and a chance.
    pub(crate) fn convergence(&self, trace: &Trace) -> Option<Plot> {
        let exact = self.chance(&Event::exactly(1)).filter(|_| trace.latest().trials() > 0)?;
        Some(Plot::convergence_in_band(&format!("How often {self}"), "rolls", trace, &exact))
    }
}

impl Page {
    /// The chance that the dice answer yes, beside its share in each run of this `kind`.
    pub fn question(&mut self, dice: &ChosenDice, kind: &str, runs: &[Estimate]) {
        self.write(Text::from("The chance that ") + Style::Strong.on(dice));
        let most = runs.iter().map(|run| run.trials()).max().unwrap_or(0);
        let exact = dice.chance(&Event::exactly(1));
        let label = |name: &str| Text::from(format!("{name:11}"));
        if let Some(exact) = &exact {
            self.write(
                label("exact")
                    + Style::Exact.on(in_three_ways(exact, decimals_of_share(most).max(2))),
            );
        }

        let fraction = exact.as_ref().map(Fraction::to_string).unwrap_or_default();
        let mut is_marked = false;
        for (place, &run) in runs.iter().enumerate() {
            let share = percent(run.value(), decimals_of_share(run.trials()));
            let mark = exact.as_ref().map_or("", |exact| run.mark_beside(exact));
            let counts =
                format!(", {} of {}{mark}", commas(run.count()), counted(run.trials(), "roll"));
            self.write(
                label(if place == 0 { kind } else { "" }) + Style::Simulated.on(share) + counts,
            );
            is_marked |= !mark.is_empty();
        }
        if (SHORT_FRACTION + 1..=LONG_FRACTION).contains(&fraction.len()) {
            self.write(label("fraction") + Style::Exact.on(fraction.replace('/', " / ")));
        }
        if is_marked {
            self.explain_marks();
        }
    }
}

/// `55.00% = 11/20, or 1 in 1.82`
fn in_three_ways(chance: &Fraction, decimals: usize) -> String {
    match chance {
        never if *never == Fraction::from(0) => return "0%: it cannot happen".into(),
        always if *always == Fraction::from(1) => return "100%: it is certain".into(),
        _ => {}
    }
    let one_in = Fraction::from(1) / chance.clone();
    let is_whole = one_in.floor().is_some_and(|whole| Fraction::from(whole) == one_in);
    let places = [10.0, 100.0].iter().filter(|&&size| !is_whole && one_in.value() < size).count();
    let one_in = one_in.decimal(places as u32);
    let fraction = chance.to_string();
    let fraction =
        if fraction.len() <= SHORT_FRACTION { format!(" = {fraction}") } else { String::new() };
    format!("{}{fraction}, or 1 in {one_in}", chance.percent(decimals))
}
