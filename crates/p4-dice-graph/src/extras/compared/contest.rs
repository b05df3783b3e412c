//! Which of several dice beats which, when each is rolled once.

use dice_core::exact::{Distribution, Fraction};
use dice_core::screens::sums::Sums;
use dice_core::stats::Versus;
use dice_core::term::{Page, Plot, Style, Table, Text};

use super::{Comparison, gap_in_a_pipe, marker, tables};
use dice_core::screens::sums::figures::very_short_fraction;

/// The exact odds of each of the dice against each other.
pub struct Contest {
    /// `[i][j]` is dice i against dice j. It is `None` where i = j, or where there are no exact odds.
    pairs: Vec<Vec<Option<Versus>>>,
}

impl Contest {
    pub fn new(all: &[Sums]) -> Self {
        let mut pairs = vec![vec![None; all.len()]; all.len()];
        for (first, second) in each_pair(all.len()) {
            let odds = all[first].dice().distribution().zip(all[second].dice().distribution());
            if let Some(versus) = odds.and_then(|(first, second)| Versus::of(first, second)) {
                let Versus { higher, equal, lower } = versus.clone();
                pairs[second][first] = Some(Versus { higher: lower, equal, lower: higher });
                pairs[first][second] = Some(versus);
            }
        }
        Self { pairs }
    }

    pub fn versus(&self, first: usize, second: usize) -> Option<&Versus> {
        self.pairs[first][second].as_ref()
    }

    /// `[i][j]` is the chance that dice i beat dice j.
    pub fn higher(&self) -> Vec<Vec<Option<Fraction>>> {
        let higher = |pair: &Option<Versus>| Some(pair.as_ref()?.higher.clone());
        self.pairs.iter().map(|row| row.iter().map(higher).collect()).collect()
    }

    /// Writes a sentence for two dice, and a table for more.
    pub fn write(&self, page: &mut Page, comparison: &Comparison) {
        let all = comparison.all;
        let is_any_known = self.pairs.iter().flatten().any(Option::is_some);
        if let ([_, _], Some(versus)) = (all, self.versus(0, 1)) {
            page.write(sentence(versus, &comparison.label(0), &comparison.label(1)));
        } else if is_any_known {
            gap_in_a_pipe(page);
            page.table(&self.fitted_table(comparison, page.width()));
        }

        if let Some(cycle) = self.longest_cycle() {
            let names = cycle.iter().chain(cycle.first()).map(|&index| comparison.label(index));
            page.say(format!("A cycle: {}.", Vec::from_iter(names).join(" beats ")));
        }
        let mut has_unknown_pair = false;
        let mut is_repeat = vec![false; all.len()];
        for (first, second) in each_pair(all.len()) {
            let odds = all[first].dice().distribution().zip(all[second].dice().distribution());
            let Some((first_odds, second_odds)) = odds else { continue };
            has_unknown_pair |= self.versus(first, second).is_none();
            if !is_repeat[second] && are_identical(first_odds, second_odds) {
                is_repeat[second] = true;
                let (first, second) = (comparison.label(first), comparison.label(second));
                page.say(format!("{first} and {second} have identical distributions."));
            }
        }
        if has_unknown_pair {
            page.say("Which is higher has no exact odds where it depends on the tail of a wait.");
        }
    }

    /// Gives up the fractions, and then the labels, until the table fits in `width` columns.
    fn fitted_table(&self, comparison: &Comparison, width: usize) -> Table {
        let indexes = 0..comparison.all.len();
        let labels: Vec<Text> = indexes.clone().map(|it| comparison.marked_label(it)).collect();
        let markers: Vec<Text> = indexes.clone().map(marker).collect();
        let headings = tables::column_headings(comparison);
        let short_headings: Vec<String> = indexes.map(|it| Plot::marker(it).into()).collect();
        let percent = |chance: &Fraction| chance.percent(2);
        let fuller = [
            self.table(&labels, &headings, &fraction_and_percent),
            self.table(&labels, &headings, &percent),
            self.table(&labels, &short_headings, &percent),
        ];
        let fitting = fuller.into_iter().find(|table| table.width() <= width);
        fitting.unwrap_or_else(|| self.table(&markers, &short_headings, &percent))
    }

    /// The chance that the dice of each row beat those of each column.
    fn table(
        &self,
        rows: &[Text],
        columns: &[String],
        shown: &dyn Fn(&Fraction) -> String,
    ) -> Table {
        let headings = columns.iter().map(|it| format!("beats {it}"));
        let mut table = Table::new(["dice".into()].into_iter().chain(headings));
        for (label, chances) in rows.iter().zip(self.higher()) {
            let cell = |chance: &Option<Fraction>| {
                Style::Exact.on(chance.as_ref().map_or("-".into(), shown))
            };
            table.styled_row([label.clone()].into_iter().chain(chances.iter().map(cell)));
        }
        table
    }

    /// Whether the first wins against the second more often than it loses.
    fn beats(&self, first: usize, second: usize) -> bool {
        self.versus(first, second).is_some_and(|versus| {
            versus.higher > versus.lower && !is_same(&versus.higher, &versus.lower)
        })
    }

    /// The most dice of which each beats the next, and the last beats the first.
    fn longest_cycle(&self) -> Option<Vec<usize>> {
        let count = self.pairs.len();
        let beaten: Vec<Vec<usize>> = (0..count)
            .map(|first| (0..count).filter(|&second| self.beats(first, second)).collect())
            .collect();
        // Paths are tried in order of length, each from the first dice in it.
        let mut paths: Vec<Vec<usize>> = (0..count).map(|start| vec![start]).collect();
        let mut longest = None;
        while !paths.is_empty() {
            let beaten_by_last = |path: &[usize]| &beaten[path[path.len() - 1]];
            let cycle = paths.iter().find(|path| beaten_by_last(path).contains(&path[0]));
            longest = cycle.cloned().or(longest);
            let mut longer = Vec::new();
            for path in &paths {
                for &next in beaten_by_last(path) {
                    if next > path[0] && !path.contains(&next) {
                        longer.push([path, &[next][..]].concat());
                    }
                }
            }
            paths = longer;
        }
        longest
    }
}

/// Each pair of indexes under `count`, the lower first.
fn each_pair(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(move |first| (first + 1..count).map(move |second| (first, second)))
}

/// `2/3 = 66.67%`, or the percentage alone.
fn fraction_and_percent(chance: &Fraction) -> String {
    very_short_fraction(chance).map_or_else(|| chance.percent(2), |_| chance.with_percent(2))
}

/// `Higher roll: 2d6 50.00% (1/2), 1d12 41.67% (5/12), a tie 8.33% (1/12).`
fn sentence(versus: &Versus, first: &str, second: &str) -> Text {
    let how_often = |chance: &Fraction| {
        let fraction = very_short_fraction(chance).map(|fraction| format!(" ({fraction})"));
        Style::Exact.on(chance.percent(2)) + fraction.unwrap_or_default()
    };
    Text::from(format!("Higher roll: {first} "))
        + how_often(&versus.higher)
        + format!(", {second} ")
        + how_often(&versus.lower)
        + ", a tie "
        + how_often(&versus.equal)
        + "."
}

/// Whether they list the same results with the same chances. The mean and the variance stand in
/// for what lies inside a tail.
fn are_identical(first: &Distribution, second: &Distribution) -> bool {
    let has_same_rows =
        first.iter().zip(second.iter()).all(|((result, ways), (other_result, other_ways))| {
            let other_chance = second.chance_of_ways(other_ways.clone());
            result == other_result && is_same(&first.chance_of_ways(ways.clone()), &other_chance)
        });
    has_same_rows
        && is_same(&first.mean(), &second.mean())
        && is_same(&first.variance(), &second.variance())
}

/// Whether two numbers are equal, or are approximations that differ only by their error.
fn is_same(one: &Fraction, other: &Fraction) -> bool {
    let are_exact = one.is_exact() && other.is_exact();
    if are_exact { one == other } else { (one.clone() - other.clone()).is_negligible() }
}
