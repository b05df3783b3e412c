//! How much the cap of nine extra rolls on an exploding die can matter.

use super::die_spec::{DieSpec, MAX_EXTRA_ROLLS};
use super::tree::{NodeKind, Tree};

/// At most the chance that the cap stops some die in one pass through the line, if any can explode.
pub(super) fn chance(tree: &Tree) -> Option<f64> {
    // The chances that each die is not stopped multiply. Adding their logarithms instead keeps a
    // tiny chance from being rounded away beside 1.
    let minus_log_of_not_stopped = |die: &DieSpec| {
        let explodes = die.ways_to_explode() as f64 / die.ways() as f64;
        let stopped = explodes.powi(MAX_EXTRA_ROLLS as i32 + 1);
        -(-stopped).ln_1p()
    };
    let sum = tree.max_sum_over_dice(&minus_log_of_not_stopped);
    (sum > 0.0).then(|| -(-sum).exp_m1())
}

/// The note that tells the reader about the cap, if any die can explode.
pub(super) fn note(tree: &Tree) -> Option<String> {
    let percent = two_significant_digits(100.0 * chance(tree)?);
    let at_most = if number_of_dice_varies(tree) { "at most " } else { "" };
    let rolls = if tree.has_loop() { "a loop's steps" } else { "rolls" };
    let condition = if tree.given.is_some() { ", before the condition is applied" } else { "" };
    Some(format!(
        "A die explodes at most {MAX_EXTRA_ROLLS} times, in the exact odds and in the simulation. \
         This cap stops a die in {at_most}{percent}% of {rolls}{condition}."
    ))
}

fn number_of_dice_varies(tree: &Tree) -> bool {
    let varies = |kind: &NodeKind| match kind.count() {
        Some(count) => count.bounds.low < count.bounds.high,
        None => matches!(kind, NodeKind::If(_)),
    };
    tree.has_loop() || tree.nodes().iter().any(|node| varies(&node.kind))
}

/// A positive percentage in plain decimals, like `16` or `0.0000017`.
fn two_significant_digits(percent: f64) -> String {
    const MAX_DECIMALS: usize = 12;
    let decimals = (1.0 - percent.log10().floor()).max(0.0) as usize;
    if decimals > MAX_DECIMALS {
        "under 0.00000000001".into()
    } else if percent > 99.0 {
        "over 99".into()
    } else {
        format!("{percent:.decimals$}")
    }
}
