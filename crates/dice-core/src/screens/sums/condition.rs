//! The chance of the condition after `given`.

use serde::Serialize;

use super::data::Sums;
use crate::exact::Fraction;
use crate::stats::Estimate;
use crate::term::{Page, Style, Text};
use crate::text::{commas, counted, decimals_of_share, percent};

/// How often the condition after `given` holds. As JSON it is `{exact, estimate}`.
#[derive(Clone, Debug, Serialize)]
pub struct ConditionChance {
    /// `None` if the exact odds are too costly.
    pub exact: Option<Fraction>,
    /// The trials that were kept, out of all that were rolled. `None` without a simulation.
    pub estimate: Option<Estimate>,
}

/// Writes the chance of the condition after `given`, exact beside simulated. Dice without a
/// condition write nothing.
pub fn write_condition(page: &mut Page, sums: &Sums) {
    let (Some(condition), Some(text)) = (sums.condition(), sums.dice().expression().condition())
    else {
        return;
    };
    let exact = condition
        .exact
        .map(|exact| Text::from("exact ") + Style::Exact.on(percent_and_fraction(&exact)));
    let simulated = condition.estimate.map(|kept| {
        let share = percent(kept.value(), decimals_of_share(kept.trials()).max(1));
        let counts =
            format!(" ({} of {} kept)", commas(kept.count()), counted(kept.trials(), "trial"));
        Text::from("simulated ") + Style::Simulated.on(share) + counts
    });
    let figures = [simulated, exact].into_iter().flatten();
    if let Some(figures) = figures.reduce(|first, second| first + ", " + second) {
        page.write(Text::from(format!("Chance of the condition {text}: ")) + figures + ".");
    }
}

/// `30.56% (11/36)`
fn percent_and_fraction(chance: &Fraction) -> String {
    match chance.short().filter(|fraction| fraction.contains('/')) {
        Some(fraction) => format!("{} ({fraction})", chance.percent(2)),
        None => chance.percent(2),
    }
}
