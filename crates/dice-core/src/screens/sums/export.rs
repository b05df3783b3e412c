//! JSON and CSV, which keep every outcome. They are written as they are made, for the ways of
//! large pools run to thousands of digits each.

use std::thread;

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

use super::digits::Digits;
use super::groups::SumView;
use super::sums::Sums;
use crate::Seed;
use crate::exact::{BigUint, Distribution, Event, Fraction, decimal};
use crate::stats::{Estimate, Verdict};

/// Outcomes are made this many at a time, shared among the threads.
const BATCH: usize = 1024;

#[derive(Serialize)]
struct Json<'a> {
    seed: Seed,
    dice: String,
    rolls: u64,
    total_ways: Option<String>,
    mean: Option<Fraction>,
    standard_deviation: Option<f64>,
    median: Option<f64>,
    notes: Vec<String>,
    #[serde(serialize_with = "each_outcome")]
    outcomes: &'a Sums<'a>,
    fit: Option<Verdict>,
    source: &'static str,
    /// The mean and standard deviation of the rolls.
    sample: Option<Sample>,
    #[serde(skip_serializing_if = "Option::is_none")]
    normal: Option<Normal>,
    #[serde(skip_serializing_if = "Option::is_none")]
    yes: Option<Yes>,
}

#[derive(Serialize)]
struct Sample {
    mean: f64,
    standard_deviation: f64,
}

#[derive(Serialize)]
struct Normal {
    largest_error: f64,
    at: i64,
}

#[derive(Serialize)]
struct Yes {
    exact: Option<Fraction>,
    estimate: Option<Estimate>,
}

#[derive(Serialize)]
struct Outcome {
    sum: i64,
    count: u64,
    ways: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_least: Option<AtLeast>,
    /// For CSV: the expected count, the chance, and the chance of at least this.
    #[serde(skip)]
    figures: [String; 3],
}

#[derive(Serialize)]
struct AtLeast {
    count: u64,
    ways: Option<String>,
}

/// A sum with its count and ways, and those of it or more.
type Plain<'a> = (i64, u64, Option<&'a BigUint>, Option<(u64, BigUint)>);

impl Sums<'_> {
    /// The document of `--json`.
    pub fn json(&self) -> impl Serialize {
        let (odds, has_rolls) = (self.dice.odds(), self.rolls() > 0);

        let sample = |rolls: Distribution| Sample {
            mean: rolls.mean().value(),
            standard_deviation: rolls.deviation().value(),
        };
        Json {
            seed: self.seed,
            dice: self.dice.to_string(),
            rolls: self.rolls(),
            total_ways: odds.map(|odds| odds.total_ways().to_string()),
            mean: odds.map(Distribution::mean),
            standard_deviation: odds.map(|odds| odds.deviation().value()),
            median: odds.map(|odds| odds.median().value()),
            notes: [self.how_read(), &self.dice.notes()].concat(),
            outcomes: self,
            fit: self.verdict(),
            source: if has_rolls { self.kind() } else { "exact" },
            sample: self.sample().map(sample),
            normal: (self.normal.map(|curve| curve.largest_error()))
                .map(|(at, largest_error)| Normal { largest_error, at }),
            yes: self.dice.is_question().then(|| Yes {
                exact: self.dice.chance(&Event::exactly(1)),
                estimate: has_rolls.then(|| self.yes()),
            }),
        }
    }

    /// The rows of `--csv`.
    pub fn csv(&self) -> impl Iterator<Item = Vec<(&'static str, String)>> {
        self.csv_with(self.normal.is_some())
    }

    pub(crate) fn csv_with(
        &self,
        normal: bool,
    ) -> impl Iterator<Item = Vec<(&'static str, String)>> {
        let dice = self.dice.to_string();
        self.outcomes(true).map(move |Outcome { sum, count, ways, at_least, figures }| {
            let [expected, exact, or_more] = figures;
            let mut row = vec![
                ("seed", self.seed.to_string()),
                ("dice", dice.clone()),
                ("sum", sum.to_string()),
                ("count", count.to_string()),
                ("expected", expected),
                ("ways", ways.unwrap_or_default()),
                ("exact", exact),
            ];
            if let Some(AtLeast { count, .. }) = at_least {
                row.extend([("at_least_count", count.to_string()), ("at_least_exact", or_more)]);
            }
            let curve = self.normal.map(|curve| format!("{:?}", curve.chance(sum, sum)));
            row.extend(normal.then(|| ("normal", curve.unwrap_or_default())));
            row
        })
    }

    /// Every possible sum; without the exact odds, those that came up.
    fn outcomes(&self, for_csv: bool) -> Box<dyn Iterator<Item = Outcome> + '_> {
        let (odds, tally, rolls) = (self.dice.odds(), self.tally(), self.rolls());
        let total = odds.map_or(&BigUint::ZERO, Distribution::total_ways).clone();
        let possible =
            odds.into_iter().flat_map(Distribution::iter).map(|(sum, ways)| (sum, Some(ways)));
        let seen = tally.iter().take(if odds.is_none() { usize::MAX } else { 0 });
        let mut left = (self.view == SumView::AtLeast).then(|| (rolls, total.clone()));
        let mut plain = possible.chain(seen.map(|(sum, _)| (sum, None))).map(move |(sum, ways)| {
            let (count, at_least) = (tally.count(sum), left.clone());
            if let Some((count_left, ways_left)) = &mut left {
                *count_left -= count;
                *ways_left -= ways.unwrap_or(&BigUint::ZERO);
            }
            (sum, count, ways, at_least)
        });
        let threads = if total.bits() > 1000 { self.threads.get().min(16) as usize } else { 1 };
        let alike =
            self.dice.expression.plain_dice().filter(|dice| dice.iter().all(|&it| it == dice[0]));
        let mut ready = (alike.filter(|_| odds.is_some()))
            .and_then(|dice| decimal::ways_of_each_sum(dice.len() as u32, *dice.first()?));
        let (digits, converts) = (Digits::up_to(&total), ready.is_none());
        let outcome = move |(sum, count, ways, at_least): &Plain| {
            let chance = |ways: BigUint| Fraction::new(ways, total.clone()).number();
            let figures = ways.filter(|_| for_csv).map(|ways| {
                let or_more = at_least.as_ref().map(|(_, ways)| chance(ways.clone()));
                [chance(ways * rolls), chance(ways.clone()), or_more.unwrap_or_default()]
            });
            let at_least = at_least.as_ref().map(|(count, or_more)| AtLeast {
                count: *count,
                ways: (ways.is_some() && !for_csv).then(|| digits.of(or_more)),
            });
            let ways = ways.filter(|_| converts).map(|ways| digits.of(ways));
            Outcome {
                sum: *sum,
                count: *count,
                ways,
                at_least,
                figures: figures.unwrap_or_default(),
            }
        };
        let batches = std::iter::from_fn(move || {
            let batch: Vec<Plain> = plain.by_ref().take(BATCH).collect();
            (!batch.is_empty()).then(|| shared(&batch, threads, &outcome))
        });
        Box::new(batches.flatten().map(move |outcome| match &mut ready {
            Some(ready) => Outcome { ways: ready.next(), ..outcome },
            None => outcome,
        }))
    }
}

/// If the system refuses a thread, this one does its share.
fn shared(
    batch: &[Plain],
    threads: usize,
    make: &(dyn Fn(&Plain) -> Outcome + Sync),
) -> Vec<Outcome> {
    let make_all = |part: &[Plain]| part.iter().map(make).collect::<Vec<_>>();
    thread::scope(|scope| {
        let mut parts = Vec::new();
        for part in batch.chunks(batch.len().div_ceil(threads)) {
            let spawn = || thread::Builder::new().spawn_scoped(scope, || make_all(part)).ok();
            parts.push((part, (!parts.is_empty()).then(spawn).flatten()));
        }
        let mut outcomes = Vec::new();
        for (part, helper) in parts {
            outcomes.extend(
                helper.and_then(|helper| helper.join().ok()).unwrap_or_else(|| make_all(part)),
            );
        }
        outcomes
    })
}

fn each_outcome<S: Serializer>(sums: &Sums, serializer: S) -> Result<S::Ok, S::Error> {
    let mut list = serializer.serialize_seq(None)?;
    sums.outcomes(false).try_for_each(|outcome| list.serialize_element(&outcome))?;
    list.end()
}
