//! The tests of the groups as JSON and CSV.

use dice_core::stats::{Method, Verdict};
use serde::Serialize;

use super::{Class, Finding, TestedGroup};
use crate::extras::single::Findings;

#[derive(Serialize)]
struct Document<'a> {
    #[serde(flatten)]
    whole: &'a Findings<'a>,
    groups: Vec<GroupEntry<'a>>,
}

#[derive(Serialize)]
struct GroupEntry<'a> {
    name: &'a str,
    rolls: u64,
    fit: Option<&'a Verdict>,
    stands_out: bool,
    too_even: bool,
}

pub(super) fn document<'a>(class: &'a Class) -> impl Serialize + 'a {
    let entry = |group: &'a TestedGroup| GroupEntry {
        name: group.name,
        rolls: group.rolls,
        fit: group.test.as_ref().ok(),
        stands_out: class.finding(group) == Finding::StandsOut,
        too_even: class.finding(group) == Finding::TooEven,
    };
    Document { whole: &class.whole, groups: class.groups.iter().map(entry).collect() }
}

/// The figures of a group that has no verdict are left blank.
pub(super) fn row(class: &Class, group: &TestedGroup) -> Vec<(&'static str, String)> {
    let figure = |of: fn(&Verdict) -> String| group.test.as_ref().map(of).unwrap_or_default();
    let degrees = |verdict: &Verdict| match verdict.method() {
        Method::ChiSquare(degrees) => degrees.to_string(),
        Method::Exact | Method::Simulated(_) => String::new(),
    };
    vec![
        ("seed", class.whole.sums.seed().to_string()),
        ("dice", class.whole.sums.dice().expression().to_string()),
        ("name", group.name.into()),
        ("rolls", group.rolls.to_string()),
        ("chi_square", figure(|verdict| format!("{:?}", verdict.chi_square()))),
        ("degrees_of_freedom", figure(degrees)),
        ("p_value", figure(|verdict| format!("{:?}", verdict.p_value()))),
        ("method", figure(|verdict| verdict.method().name().into())),
        ("stands_out", (class.finding(group) == Finding::StandsOut).to_string()),
        ("too_even", (class.finding(group) == Finding::TooEven).to_string()),
    ]
}
