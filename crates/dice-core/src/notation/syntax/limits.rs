//! The limits that every node is checked against: 10,000 dice, and values up to 10^18.

use crate::notation::bounds::Bounds;
use crate::notation::diagnostic::Diagnostic;
use crate::notation::tree::{Members, Node, NodeKind, Pool};

const MAX_DICE: u32 = 10_000;

/// How far a simulated trial may take the quantities that have no bound of their own.
#[derive(Clone, Copy)]
pub(super) struct LoopCaps {
    /// The size of a loop's variable, where `loop_bounds` finds no range for it.
    pub value: i64,
    /// The value of `rolls(k)`.
    pub steps: i64,
}

/// The most dice that a node of this kind rolls, not counting rerolls and explosions.
pub(super) fn max_dice(kind: &NodeKind) -> i64 {
    let dice = |node: &Node| i64::from(node.max_dice);
    let max_count = |count: &Node| count.bounds.as_count().high;
    match kind {
        NodeKind::Pool(_, Pool { members: Members::Dice(count, _), .. }) => {
            dice(count) + max_count(count)
        }
        NodeKind::Repeat(count, inner) => {
            // A repeat takes time even when it rolls nothing.
            let each_time = dice(inner).max(1);
            max_count(count).saturating_mul(each_time).saturating_add(dice(count))
        }
        NodeKind::If(parts) => {
            let [test, if_true, if_false] = &**parts;
            dice(test) + dice(if_true).max(dice(if_false))
        }
        _ => kind.children().into_iter().map(dice).sum(),
    }
}

/// Checks a number of dice, which the text at `position` asks for.
pub(super) fn check_dice(dice: i64, position: usize) -> Result<u32, Diagnostic> {
    match u32::try_from(dice) {
        Ok(dice @ ..=MAX_DICE) => Ok(dice),
        _ => Err(Diagnostic::new(position, "The expression is past the limit of 10,000 dice.")),
    }
}

/// Checks that a node's value cannot overflow, nor any sum on the way to it.
pub(super) fn check_size(
    bounds: Bounds,
    pool: Option<&Pool>,
    position: usize,
) -> Result<(), Diagnostic> {
    if bounds.is_within_limit() && pool.is_none_or(|pool| partial_sums(pool).is_within_limit()) {
        Ok(())
    } else {
        Err(Diagnostic::new(position, "This can give a result past the limit of 10^18."))
    }
}

/// The range of one die with its explosions, or of the sum of any of a group's items.
fn partial_sums(pool: &Pool) -> Bounds {
    let zero = Bounds::exactly(0);
    match &pool.members {
        Members::Dice(_, die) => die.total_bounds(),
        Members::Group(items) => {
            items.iter().fold(zero, |sum, item| sum.plus(item.bounds.union(zero)))
        }
    }
}
