//! Counts a line whose whole result is `rolls(k)`, the number of steps that a loop takes.
//!
//! A [`TreeCounter`] finds the chance that a trial is kept with each case and outcome of the loop.
//! Those chances weight the cases' Markov chains, and the weighted chains make a [`Wait`].

use std::collections::BTreeMap;

use super::dependencies::{Reads, only};
use super::line::Line;
use super::meter::{Meter, past_limit};
use super::solved_loop::SolvedLoop;
use super::tree_counter::TreeCounter;
use super::{keep_accepted, reading_cost};
use crate::exact::cost::Cost;
use crate::exact::shape::Shape;
use crate::exact::wait::{Component, Wait};
use crate::exact::weights::Weights;
use crate::exact::{Distribution, Fraction};
use crate::notation::diagnostic::Diagnostic;

/// The distribution of a loop's steps in the trials that are kept, and their share of all trials.
pub(super) fn count(
    line: &Line,
    id: usize,
    meter: &Meter,
) -> Result<(Distribution, Fraction), Diagnostic> {
    let solved = line.solved_loop(id)?;
    let dependencies = line.dependencies.of(id);
    let reads = Reads {
        once: line.tree.given.iter().map(|condition| condition.free_variables).collect(),
        repeatedly: dependencies | only(id),
    };
    let trials = TreeCounter::new(line, meter).with_shared_fixed(&reads, &mut |counter| {
        counter.count_if_given(&mut |counter| {
            // The case and the outcome are the two digits of one number.
            let case = solved.case_index(&counter.keys_of(dependencies))? as i64;
            let outcome = counter.keys_of(only(id))[0];
            Ok(Weights::certain(case * solved.outcome_count() + outcome))
        })
    })?;
    let (kept, kept_share) = keep_accepted(line, trials)?;
    let kept_size = Shape::of_size(&kept);
    let weighting = Cost::time(8.0 * kept_size.len * kept_size.multiply_nanos(kept_size));
    meter.pay(weighting)?;
    let wait = Wait::new(components(solved, kept), solved.interval_starts.clone());

    let (shape, cost) = wait.shape_and_cost(solved.mean_steps);
    meter.pay(cost.then(0.0, reading_cost(line, shape)))?;
    let (mean, variance) = wait.mean_and_variance();
    let rows = wait.rows().ok_or_else(past_limit)?;
    Ok((Distribution::of_wait(wait, rows, mean, variance), kept_share))
}

/// Weights each case's chain. An outcome's weight is its chance among the kept trials, divided by
/// the chance that the chain alone gives it.
fn components(solved: &SolvedLoop, kept: Weights) -> Vec<Component<Fraction>> {
    let kept_total = kept.total();
    let case_totals: Vec<_> = solved.cases().iter().map(|case| case.outcomes.total()).collect();
    let mut components = BTreeMap::new();
    for (number, ways) in kept {
        let case_index = (number / solved.outcome_count()) as usize;
        let outcome_key = number % solved.outcome_count();
        let case = &solved.cases()[case_index];
        let outcome = solved.outcome(outcome_key);
        let ending = case.endings[&outcome.last_key];
        let own_ways = case.outcomes.get(outcome_key).expect("it came from this case");
        let component = components.entry(case_index).or_insert_with(|| {
            let zeros = vec![Fraction::from(0); case.chain.ending_count()];
            Component {
                chain: case.chain.clone(),
                weights: vec![zeros; solved.interval_starts.len()],
            }
        });
        component.weights[outcome.interval][ending] =
            Fraction::new(ways * &case_totals[case_index], own_ways * &kept_total);
    }
    components.into_values().collect()
}
