//! The table of sums, the graph, and what they say about the dice.

use dice_core::Seed;
use dice_core::exact::{Event, Fraction};
use dice_core::notation::Analysis;
use dice_core::simulate::Tally;
use dice_core::stats::{Binomial, Fit};
use dice_core::term::{Page, Report, SumGroups, SumView, Table};
use dice_core::text::{commas, count_range, counted, decimals_for, percent};
use serde::Serialize;

use crate::data;

pub struct Findings<'a> {
    pub seed: Seed,
    pub dice: &'a Analysis,
    /// Empty under `--exact`.
    pub tally: Tally,
    pub view: SumView,
}

impl Findings<'_> {
    /// Every row is listed, those that never came up too.
    fn counts_table(&self, rows: &[Event]) -> Table {
        let rolls = self.tally.trials();
        let decimals = decimals_for(rolls);
        let mut table = Table::new(["sum", "count", "expected", "95% range", "share", "exact"]);
        for event in rows {
            let (seen, chance) =
                (self.tally.estimate(event), self.dice.distribution().chance(event));
            table.row([
                event.to_string(),
                commas(seen.count()),
                (chance.clone() * Fraction::from(i128::from(rolls))).decimal(2),
                count_range(Binomial::new(rolls, chance.value()).likely_range()),
                percent(seen.value(), decimals),
                chance.percent(decimals),
            ]);
        }
        table
    }

    fn exact_table(&self, rows: &[Event]) -> Table {
        let chances: Vec<_> =
            rows.iter().map(|event| self.dice.distribution().chance(event)).collect();
        let fractions: Option<Vec<String>> = chances.iter().map(Fraction::short).collect();
        let mut table =
            Table::new(["sum", "exact"].into_iter().chain(fractions.as_ref().map(|_| "fraction")));
        for (row, (event, chance)) in rows.iter().zip(&chances).enumerate() {
            let fraction = fractions.as_ref().map(|fractions| fractions[row].clone());
            table.row([event.to_string(), chance.percent(4)].into_iter().chain(fraction));
        }
        table
    }

    fn summary(&self) -> String {
        let sums = self.dice.distribution();
        let trimmed = |number: Fraction| match number.decimal(4) {
            tiny if tiny.contains('e') => tiny,
            plain => plain.trim_end_matches('0').trim_end_matches('.').to_owned(),
        };
        format!(
            "Exact mean {}, standard deviation {}, range {} to {}, median {}.",
            trimmed(sums.mean()),
            trimmed(sums.deviation()),
            commas(sums.min()),
            commas(sums.max()),
            trimmed(sums.median()),
        )
    }

    /// Whether the counts are surprising for fair dice.
    fn verdict(&self) -> String {
        let (sums, rolls) = (self.dice.distribution(), self.tally.trials() as f64);
        if sums.min() == sums.max() {
            return "Only one sum is possible, so nothing can be surprising.".into();
        }
        let expected = |sum| rolls * sums.chance(&Event::exactly(sum)).value();
        let Some(fit) = Fit::of(sums.iter().map(|(sum, _)| (self.tally.count(sum), expected(sum))))
        else {
            return "These are too few rolls to tell whether the dice are fair.".into();
        };
        format!(
            "This result is {} for fair dice, which stray at least this far in {} of runs \
             (chi-square {:.1}, {} of freedom).",
            if fit.p_value < 0.05 { "surprising" } else { "not surprising" },
            if fit.p_value < 0.001 { "under 0.1%".into() } else { percent(fit.p_value, 1) },
            fit.chi_square,
            counted(fit.degrees_of_freedom, "degree"),
        )
    }
}

impl Report for Findings<'_> {
    fn text(&self, page: &mut Page) {
        let groups = SumGroups::new(self.dice.distribution(), self.view);
        let rolls = self.tally.trials();
        if rolls > 0 {
            page.say(format!("Sums of {} in {}", self.dice, counted(rolls, "roll")));
            page.table(&self.counts_table(&groups.rows()));
        } else {
            page.say(format!("Sums of {}", self.dice));
            page.table(&self.exact_table(&groups.rows()));
        }
        page.gap();
        page.plot(&groups.plot(&self.dice.to_string(), &self.tally));
        page.gap();
        page.say(self.summary());
        if rolls > 0 {
            page.say(self.verdict());
        }
        self.dice.notes().iter().for_each(|note| page.say(note));
        page.seed(self.seed);
    }

    fn json(&self) -> impl Serialize {
        data::json(self)
    }

    fn csv(&self) -> impl Iterator<Item = Vec<(&'static str, String)>> {
        data::csv(self)
    }
}
