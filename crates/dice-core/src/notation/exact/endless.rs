//! Finds loops that cannot end and conditions that cannot hold from their ranges alone. That is quick
//! even where there are too many values to count.

use crate::notation::bounds::Bounds;
use crate::notation::diagnostic::Diagnostic;
use crate::notation::intervals::IntervalEvaluator;
use crate::notation::pool::Aggregate;
use crate::notation::static_checks;
use crate::notation::tree::{Loop, Node, Tree, Variable};

/// This stands for "no limit", and leaves room for one step within the limit of 10^18.
const FAR: i64 = 10i64.pow(17);

/// Refuses a `given` condition that is false over the whole range of what it reads.
pub(super) fn check_condition(tree: &Tree) -> Result<(), Diagnostic> {
    // The range of a loop may be a cap, which its real values can pass.
    let Some(condition) = tree.given.as_ref().filter(|_| !tree.has_loop()) else { return Ok(()) };
    if IntervalEvaluator::default().rules_out(condition) {
        return Err(impossible_condition(tree, condition));
    }
    Ok(())
}

pub(super) fn impossible_condition(tree: &Tree, condition: &Node) -> Diagnostic {
    let cause = format!(
        "This condition is impossible: no roll meets it.{}",
        static_checks::explosion_remark(tree)
    );
    Diagnostic::new(condition.span.start, cause)
}

/// Whether no step of the loop, the first or any later one, can meet its condition.
pub(super) fn never_stops(variable: &Variable, until: &Loop) -> bool {
    let from_zero = [upward(0), downward(0), Bounds { low: -FAR, high: FAR }];
    from_zero.into_iter().any(|totals| is_trap(variable, until, totals))
}

/// Says where the loop overshoots, as `k + d6 until k = 10` does at "11 or more". `totals` are
/// values that it really takes without stopping.
pub(super) fn overshoot(variable: &Variable, until: &Loop, totals: &[i64]) -> Option<String> {
    let mut rising = totals.to_vec();
    rising.sort_unstable();
    let is_too_high = |total: &i64| is_trap(variable, until, upward(*total));
    let is_too_low = |total: &i64| is_trap(variable, until, downward(*total));
    // Trying the two ends first saves a search through every total of a loop that does end.
    if rising.last().is_some_and(is_too_high) {
        rising.into_iter().find(is_too_high).map(|total| format!("{total} or more"))
    } else if rising.first().is_some_and(is_too_low) {
        rising.into_iter().rfind(is_too_low).map(|total| format!("{total} or less"))
    } else {
        None
    }
}

fn upward(from: i64) -> Bounds {
    Bounds { low: from, high: FAR.max(from) }
}

fn downward(from: i64) -> Bounds {
    Bounds { low: (-FAR).min(from), high: from }
}

/// Whether every step from these totals gives another of them, at which the loop does not stop.
fn is_trap(variable: &Variable, until: &Loop, totals: Bounds) -> bool {
    let mut step = IntervalEvaluator::in_loop(variable.id, until.previous_slot, totals);
    let Some(next) = step.range(&variable.value) else { return false };
    let stays_above = next.low >= totals.low || totals.low <= -FAR;
    let stays_below = next.high <= totals.high || totals.high >= FAR;

    let total = variable.aggregates.iter().find(|(aggregate, _)| *aggregate == Aggregate::Total);
    let &(_, total_slot) = total.expect("a loop always stores its total");
    let mut stop = IntervalEvaluator::in_loop(variable.id, total_slot, next);
    stays_above && stays_below && stop.rules_out(&until.stop)
}
