//! The JSON document of one set of dice. Its keys are listed in p4-dice-graph's README.

use dice_core::Seed;
use dice_core::exact::{BigUint, Distribution, Event, Fraction};
use dice_core::screens::sums::{ConditionChance, SumView, Sums};
use dice_core::stats::{Estimate, Verdict};
use serde::{Serialize, Serializer};

use super::rows::{ResultRow, result_rows};
use crate::extras::single::{Findings, shows_running_mean};

#[derive(Serialize)]
struct Document<'a> {
    seed: Seed,
    dice: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    rolls: u64,
    total_ways: Option<String>,
    mean: Option<Fraction>,
    standard_deviation: Option<f64>,
    variance: Option<Fraction>,
    median: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error_bound: Option<f64>,
    notes: Vec<String>,
    outcomes: OutcomeList<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tail: Option<TailEntry>,
    /// The result whose count includes all higher ones, because a real tally ended in `7+`.
    #[serde(skip_serializing_if = "Option::is_none")]
    open_ended: Option<i64>,
    fit: Option<&'a Verdict>,
    source: &'static str,
    sample: Option<SampleEntry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    normal: Option<NormalEntry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    yes: Option<YesEntry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    condition: Option<ConditionChance>,
    #[serde(skip_serializing_if = "Option::is_none")]
    running_mean: Option<Vec<MeanEntry>>,
}

/// The outcomes before any tail. The list is written as it is made, and never held in memory.
struct OutcomeList<'a> {
    sums: Sums<'a>,
    view: SumView,
}

impl Serialize for OutcomeList<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let before_tail = result_rows(self.sums, self.view).filter(|outcome| !outcome.is_tail);
        serializer.collect_seq(before_tail.map(OutcomeEntry::from))
    }
}

/// Ways are written as strings, since they outgrow JSON's numbers.
#[derive(Serialize)]
struct OutcomeEntry {
    sum: i64,
    count: u64,
    ways: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_least: Option<AtLeastEntry>,
}

impl From<ResultRow<'_>> for OutcomeEntry {
    fn from(outcome: ResultRow) -> Self {
        let at_least = outcome.at_least.map(|at_least| AtLeastEntry {
            count: at_least.count,
            ways: at_least.ways.as_ref().map(BigUint::to_string),
        });
        let ways = outcome.ways.map(BigUint::to_string);
        Self { sum: outcome.result, count: outcome.count, ways, at_least }
    }
}

#[derive(Serialize)]
struct AtLeastEntry {
    count: u64,
    ways: Option<String>,
}

#[derive(Serialize)]
struct TailEntry {
    from: i64,
    ways: String,
    count: u64,
}

#[derive(Serialize)]
struct SampleEntry {
    mean: f64,
    standard_deviation: f64,
    variance: f64,
}

#[derive(Serialize)]
struct NormalEntry {
    largest_error: f64,
    at: i64,
}

#[derive(Serialize)]
struct YesEntry {
    exact: Option<Fraction>,
    estimate: Option<Estimate>,
}

#[derive(Serialize)]
struct MeanEntry {
    rolls: u64,
    mean: f64,
}

fn tail(sums: Sums) -> Option<TailEntry> {
    let from = sums.dice().tail_from()?;
    let last = result_rows(sums, SumView::Exactly).last()?;
    Some(TailEntry { from, ways: last.ways?.to_string(), count: last.count })
}

impl Serialize for Findings<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        document(self).serialize(serializer)
    }
}

fn document<'a>(findings: &'a Findings) -> Document<'a> {
    let (sums, options) = (findings.sums, findings.options);
    let dice = sums.dice();
    let distribution = dice.distribution();

    let median = distribution.and_then(|_| sums.frequencies().median());
    let sample = sums.measurable_sample().and_then(|tally| {
        Some(SampleEntry {
            mean: tally.mean()?.value(),
            standard_deviation: tally.deviation()?.value(),
            variance: tally.variance()?.value(),
        })
    });
    let normal = options.normal_curve_of(dice).map(|curve| {
        let (at, largest_error) = curve.largest_error();
        NormalEntry { largest_error, at }
    });
    let yes = dice.is_question().then(|| YesEntry {
        exact: dice.chance(&Event::exactly(1)),
        estimate: sums.has_rolls().then(|| sums.yes()),
    });
    let running_mean = shows_running_mean(&sums, options).then(|| {
        let points = sums.history().iter();
        points.map(|point| MeanEntry { rolls: point.trials, mean: point.mean }).collect()
    });

    Document {
        seed: sums.seed(),
        dice: dice.expression().to_string(),
        name: dice.expression().name(),
        rolls: sums.rolls(),
        total_ways: distribution.map(|distribution| distribution.total_ways().to_string()),
        mean: distribution.map(Distribution::mean),
        standard_deviation: distribution.map(|distribution| distribution.deviation().value()),
        variance: distribution.map(Distribution::variance),
        median: median.map(|median| median.value()),
        error_bound: distribution.and_then(Distribution::error_bound),
        notes: [sums.import_notes(), &dice.notes()].concat(),
        outcomes: OutcomeList { sums, view: options.view },
        tail: tail(sums),
        open_ended: sums.open_ended_row(),
        fit: findings.test().as_ref().ok(),
        source: if sums.has_rolls() { sums.source_name() } else { "exact" },
        sample,
        normal,
        yes,
        condition: sums.condition(),
        running_mean,
    }
}
