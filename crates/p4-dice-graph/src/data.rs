//! JSON and CSV, which keep every outcome. They are written as they are made, for the ways of
//! large pools run to thousands of digits each.

use dice_core::Seed;
use dice_core::exact::{BigUint, Fraction};
use dice_core::term::SumView;
use serde::{Serialize, Serializer};

use crate::report::Findings;

#[derive(Serialize)]
struct Json<'a> {
    seed: Seed,
    dice: String,
    rolls: u64,
    total_ways: String,
    mean: Fraction,
    standard_deviation: f64,
    median: f64,
    notes: Vec<String>,
    #[serde(serialize_with = "each_outcome")]
    outcomes: &'a Findings<'a>,
}

#[derive(Serialize)]
struct Outcome {
    sum: i64,
    count: u64,
    #[serde(serialize_with = "as_digits")]
    ways: BigUint,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_least: Option<AtLeast>,
}

#[derive(Serialize)]
struct AtLeast {
    count: u64,
    #[serde(serialize_with = "as_digits")]
    ways: BigUint,
}

pub fn json<'a>(findings: &'a Findings) -> impl Serialize {
    let sums = findings.dice.distribution();
    Json::<'a> {
        seed: findings.seed,
        dice: findings.dice.to_string(),
        rolls: findings.tally.trials(),
        total_ways: sums.total_ways().to_string(),
        mean: sums.mean(),
        standard_deviation: sums.deviation().value(),
        median: sums.median().value(),
        notes: findings.dice.notes(),
        outcomes: findings,
    }
}

pub fn csv(findings: &Findings) -> impl Iterator<Item = Vec<(&'static str, String)>> {
    let total = findings.dice.distribution().total_ways();
    let chance = |ways: BigUint| Fraction::new(ways, total.clone()).number();
    let (dice, rolls) = (findings.dice.to_string(), findings.tally.trials());
    outcomes(findings).map(move |outcome| {
        let mut row = vec![
            ("seed", findings.seed.to_string()),
            ("dice", dice.clone()),
            ("sum", outcome.sum.to_string()),
            ("count", outcome.count.to_string()),
            ("expected", chance(&outcome.ways * rolls)),
            ("ways", outcome.ways.to_string()),
            ("exact", chance(outcome.ways)),
        ];
        if let Some(AtLeast { count, ways }) = outcome.at_least {
            row.extend([("at_least_count", count.to_string()), ("at_least_exact", chance(ways))]);
        }
        row
    })
}

fn outcomes(findings: &Findings) -> impl Iterator<Item = Outcome> {
    let sums = findings.dice.distribution();
    let (mut count_left, mut ways_left) = (findings.tally.trials(), sums.total_ways().clone());
    sums.iter().map(move |(sum, ways)| {
        let count = findings.tally.count(sum);
        let at_least = (findings.view == SumView::AtLeast)
            .then(|| AtLeast { count: count_left, ways: ways_left.clone() });
        count_left -= count;
        ways_left -= ways;
        Outcome { sum, count, ways: ways.clone(), at_least }
    })
}

fn each_outcome<S: Serializer>(findings: &Findings, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(outcomes(findings))
}

fn as_digits<S: Serializer>(ways: &BigUint, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(ways)
}
