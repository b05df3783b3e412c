//! Counts the exact odds of an expression, within the limit on work.
//!
//! | module | job |
//! | --- | --- |
//! | [`tree_counter`] | Counts the tree from its leaves up. |
//! | [`meter`] | Holds all work to the limit. |
//! | [`dependencies`] | Says where a variable must be fixed to each of its values in turn. |
//! | [`shared_pools`] | Has a named pool counted [`face_by_face`] instead, where that is quicker. |
//! | [`weighted_sum`] | Has it counted like plain dice, where its counts are only added up. |
//! | [`loops`] | Solves each `until` as a Markov chain, before the rest is counted. |
//! | [`endless`] | Refuses a loop or a condition whose ranges show that it cannot finish. |
//! | [`step_uses`], [`waits`] | Handle `rolls(k)`. |
//! | [`rolls`], [`members`], [`method`], [`pools`] | Count one pool: its dice, its members, the choice of method, and the rest. |

mod dependencies;
mod endless;
mod face_by_face;
mod key_layout;
mod line;
mod loops;
#[cfg(test)]
mod measurements;
mod members;
mod meter;
mod method;
mod patterns;
mod pools;
mod rolls;
mod shared_pools;
mod solved_loop;
mod step_uses;
mod tree_counter;
mod waits;
mod weighted_sum;

use num_traits::Zero;

use super::diagnostic::{Diagnostic, Severity};
use super::operator::BinaryOperator;
use super::static_checks;
use super::tree::{Node, NodeKind, Tree};
use crate::exact::cost::{self, Cost};
use crate::exact::shape::Shape;
use crate::exact::weights::Weights;
use crate::exact::{Distribution, Fraction};
use line::{Line, REJECTED};
pub(super) use meter::{Meter, PROGRESS_PARTS};
use tree_counter::TreeCounter;

/// The time for the checks on a line that will only be simulated.
const CHECKS_NANOS: f64 = 0.5e9;

/// So little time that a user does not notice it, even when it is spent many times.
const INSTANT_NANOS: f64 = 10e6;

/// The exact odds of a line.
#[derive(Clone, Debug)]
pub(super) struct LineOdds {
    pub distribution: Distribution,
    pub trials: TrialOdds,
}

/// What a simulation of a line can expect.
#[derive(Clone, Debug)]
pub(super) struct TrialOdds {
    /// The chance that the `given` condition holds. `None` if there is none, or if it is not known.
    pub condition_chance: Option<Fraction>,
    /// The mean number of loop steps for each trial that is kept, rejected trials included. It is
    /// at least 1. A loop that could not be solved adds nothing, so it is then a lower bound.
    pub expected_steps: f64,
}

impl TrialOdds {
    fn new(line: &Line, condition_chance: Option<Fraction>) -> Self {
        let kept_share = condition_chance.as_ref().map_or(1.0, Fraction::value);
        Self { condition_chance, expected_steps: line.mean_loop_steps().max(1.0) / kept_share }
    }
}

/// Counts a line. An error of [`Severity::TooCostly`] means that it can still be simulated.
pub(super) fn count(tree: &Tree, meter: &Meter) -> Result<LineOdds, Diagnostic> {
    const MAX_FACES_PER_PASS: u64 = 1_000_000_000;
    let line = loops::solve_all(tree, meter)?;
    let reason = match solve(&line, meter) {
        Err(reason) if reason.severity == Severity::TooCostly => reason,
        settled => return settled,
    };
    // The line will be simulated, so it needs the checks that counting would have made.
    let meter = Meter::limited_to(CHECKS_NANOS);
    condition_chance(&line, &meter)?;
    if let Some(error) = first_possible_error(&line, &meter) {
        let cause =
            format!("{} Only the exact odds could rule that out. {}", error.cause, reason.cause);
        return Err(Diagnostic::new(error.position, cause));
    }
    if tree.faces_per_pass() > MAX_FACES_PER_PASS {
        let cause = "One roll would take over a billion throws, so it cannot be simulated either.";
        return Err(Diagnostic::new(reason.position, format!("{} {cause}", reason.cause)));
    }
    Err(reason)
}

/// Counts a line only if that takes a few milliseconds, to try out a suggested spelling.
pub(super) fn count_if_instant(tree: &Tree) -> Result<LineOdds, Diagnostic> {
    let meter = Meter::limited_to(INSTANT_NANOS);
    let line = loops::solve_all(tree, &meter)?;
    solve(&line, &meter)
}

/// What is known about the trials of a line, even if its result can only be simulated.
pub(super) fn trial_odds(tree: &Tree) -> Result<TrialOdds, Diagnostic> {
    let meter = Meter::limited_to(CHECKS_NANOS);
    let line = loops::solve_all(tree, &meter)?;
    Ok(TrialOdds::new(&line, condition_chance(&line, &meter)?))
}

fn solve(line: &Line, meter: &Meter) -> Result<LineOdds, Diagnostic> {
    line.check_loops_are_solved()?;
    meter.point_at(line.tree.body.span.start);
    let (distribution, kept_share) = match line.step_uses.waited_loop() {
        Some(id) => waits::count(line, id, meter)?,
        None => count_body(line, meter)?,
    };
    let condition_chance = line.tree.given.as_ref().map(|_| kept_share);
    Ok(LineOdds { distribution, trials: TrialOdds::new(line, condition_chance) })
}

/// The distribution of the body in the trials that are kept, and their share of all trials.
fn count_body(line: &Line, meter: &Meter) -> Result<(Distribution, Fraction), Diagnostic> {
    let results = TreeCounter::new(line, meter).count_line()?;
    let (kept, kept_share) = keep_accepted(line, results)?;
    meter.check(reading_cost(line, Shape::of(&kept)))?;
    Ok((Distribution::new(kept), kept_share))
}

/// The cost of the table, the graph and the statistics that are made from a result of this shape.
fn reading_cost(line: &Line, result: Shape) -> Cost {
    let mut nanos = result.reading_nanos();
    // Only a loop can make a few results with millions of digits each.
    if line.tree.has_loop() {
        nanos += cost::screen_of_fractions_nanos(result.bits);
    }
    Cost { nanos, bytes: result.bytes() }
}

/// Drops the ways that `given` rejected. Returns the others, and their share of all the ways.
fn keep_accepted(line: &Line, mut results: Weights) -> Result<(Weights, Fraction), Diagnostic> {
    let (Some(condition), Some(rejected)) = (&line.tree.given, results.remove(REJECTED)) else {
        return Ok((results, 1.into()));
    };
    let accepted = results.total();
    if accepted.is_zero() {
        return Err(endless::impossible_condition(line.tree, condition));
    }
    Ok((results, Fraction::new(accepted.clone(), accepted + rejected)))
}

/// The chance of the `given` condition alone, if there is one and it can be counted.
fn condition_chance(line: &Line, meter: &Meter) -> Result<Option<Fraction>, Diagnostic> {
    let Some(condition) = &line.tree.given else { return Ok(None) };
    match TreeCounter::new(line, meter).count(condition) {
        Ok(values) => {
            let verdicts = values.map(&|value| if value == 0 { REJECTED } else { 1 });
            Ok(Some(keep_accepted(line, verdicts)?.1))
        }
        Err(error) if error.severity == Severity::Invalid => Err(error),
        Err(_) => Ok(None),
    }
}

/// The first zero divisor, negative count or short pool that cannot be ruled out.
fn first_possible_error(line: &Line, meter: &Meter) -> Option<Diagnostic> {
    line.tree.nodes().into_iter().find_map(|node| {
        let error = static_checks::possible_error(node, &line.variables)?;
        // A loop's bounds can be far too wide, so the values that it really takes are tried.
        let is_ruled_out = line.is_in_solved_loop(node)
            || (line.reads_a_loop(node) && has_valid_operand(line, node, meter));
        (!is_ruled_out).then_some(error)
    })
}

/// Whether counting shows that a node's divisor is never zero, or that its count is never negative.
fn has_valid_operand(line: &Line, node: &Node, meter: &Meter) -> bool {
    let count = |operand| TreeCounter::new(line, meter).count(operand);
    match &node.kind {
        NodeKind::Binary(BinaryOperator::Divide(_), _, divisor) => {
            count(divisor).is_ok_and(|values| values.get(0).is_none())
        }
        NodeKind::Repeat(times, _) => count(times).is_ok_and(|values| values.low() >= 0),
        _ => count(node).is_ok(),
    }
}
