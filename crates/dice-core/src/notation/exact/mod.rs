//! The exact route: counting the ways of every result, within the limit on work.
//!
//! The work is estimated first. An estimate for names or sets can be far too high, so what it rules
//! out still gets a short try, which is metered in the same fixed costs.

mod meter;
mod packing;
mod patterns;
mod plan;
mod plan_pool;
mod pools;
mod sharing;
mod solution;
mod sweep;
mod walk;

use super::diagnostic::{Diagnostic, Severity};
use super::static_checks;
use super::tree::Tree;
use crate::exact::shape::{Cost, Shape};
use crate::exact::weights::Weights;
use meter::Meter;
pub use solution::Solution;

/// What the ways are wanted for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// Chances, a mean, a table or a graph.
    Reading,
    /// Every digit of every result.
    Printing,
}

pub fn count(tree: &Tree, purpose: Purpose) -> Result<Solution, Diagnostic> {
    if tree.is_beyond_the_engines() {
        return Err(meter::out_of_reach());
    }
    count_weights(tree, purpose).map(Solution::new)
}

fn count_weights(tree: &Tree, purpose: Purpose) -> Result<Weights, Diagnostic> {
    const SHORT_TRY: Cost = Cost { nanos: 0.25e9, ..Cost::LIMIT };
    const MAX_THROWS: u64 = 1_000_000_000;
    // A backstop for an estimate that is too low.
    const FULL_TRY: Cost = Cost { nanos: 3.0 * Cost::LIMIT.nanos, bytes: 2.0 * Cost::LIMIT.bytes };

    let affordable = |shape: Shape, counting: Cost| {
        let reading = Cost { nanos: shape.len * (1000.0 + 20.0 * shape.words()), bytes: 0.0 };
        let read = counting.then(shape.bytes(), reading);
        meter::check(read, tree.body.span.start)?;
        if purpose == Purpose::Reading || read.nanos + shape.printing_nanos() <= Cost::LIMIT.nanos {
            return Ok(());
        }
        let cause = "Printing all the ways is past the limit of an estimated 10 s of exact work.";
        Err(Diagnostic::too_costly(tree.body.span.start, cause))
    };
    let planned = plan::plan(tree).and_then(|plan| affordable(plan.shape, plan.cost));
    let counted = walk::count(tree, Meter::new(if planned.is_ok() { FULL_TRY } else { SHORT_TRY }));
    let costly = match (counted, planned) {
        (Err(fault), _) if fault.severity == Severity::Invalid => return Err(fault),
        (Ok(weights), Ok(())) => return Ok(weights),
        (Ok(weights), _) if affordable(Shape::of(&weights), SHORT_TRY).is_ok() => {
            return Ok(weights);
        }
        (_, Err(fault)) | (Err(fault), _) => fault,
    };
    Err(match static_checks::first(tree) {
        None if tree.faces_per_pass() > MAX_THROWS => {
            let cause =
                "One roll would take over a billion throws, so it cannot be simulated either.";
            Diagnostic::new(costly.position, format!("{} {cause}", costly.cause))
        }
        None => costly,
        Some(doubt) => {
            let cause = format!(
                "{} Only the exact odds could rule that out. {}",
                doubt.cause, costly.cause
            );
            Diagnostic::new(doubt.position, cause)
        }
    })
}

/// For trying out a suggestion.
pub fn count_if_instant(tree: &Tree) -> Result<Weights, Diagnostic> {
    if tree.is_beyond_the_engines() {
        return Err(meter::out_of_reach());
    }
    walk::count(tree, Meter::new(Cost { nanos: 10e6, ..Cost::LIMIT }))
}
