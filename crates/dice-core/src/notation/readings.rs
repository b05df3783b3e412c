//! What a comparison after dice could mean for each die, as `3d6>4` could mean `3d6cs>=5`.
//!
//! The parser refuses such a comparison, and the display puts brackets where one would arise.

use super::die_spec::{DieSpec, Explode, ValueTest};
use super::operator::{BinaryOperator, Comparison, UnaryOperator};
use super::pool::Aggregate;
use super::tree::{Node, NodeKind, Pool};

/// The conditions that a comparison with `number` could mean, the literal one first.
pub(super) fn readings(comparison: Comparison, number: i64) -> Vec<ValueTest> {
    match comparison {
        Comparison::Equal => vec![ValueTest::Exactly(number)],
        Comparison::NotEqual => Vec::new(),
        Comparison::AtMost => vec![ValueTest::AtMost(number)],
        Comparison::AtLeast => vec![ValueTest::AtLeast(number)],
        Comparison::Less => vec![ValueTest::AtMost(number - 1), ValueTest::AtMost(number)],
        Comparison::Greater => vec![ValueTest::AtLeast(number + 1), ValueTest::AtLeast(number)],
    }
}

/// The condition that a comparison straight after `pool` would be if it were meant for each member,
/// as `3d6>4` could mean `3d6cs>=5`. `None` if it can only be meant for the total.
pub(super) fn per_member_reading(pool: &Pool, sign: Comparison, right: &Node) -> Option<ValueTest> {
    if !right.is_constant() {
        return None;
    }
    let condition = *readings(sign, leading_number(right)?).first()?;
    let member = pool.member_bounds();
    let meeting = condition.values();
    let member_is_a_face = |die: &&DieSpec| {
        die.clamp.is_none() && !matches!(die.explode, Some((Explode::Compounding, _)))
    };
    let can_meet = match pool.die().filter(member_is_a_face) {
        Some(die) => die.ways_meeting(condition) > 0,
        None => member.intersection(meeting).is_some(),
    };
    let can_fail = !meeting.contains(member.low) || !meeting.contains(member.high);
    let has_several_members = pool.value() == Aggregate::Total && pool.kept_size().high > 1;
    (has_several_members && can_meet && can_fail).then_some(condition)
}

/// The number that some arithmetic begins with.
fn leading_number(node: &Node) -> Option<i64> {
    use BinaryOperator::{Add, Multiply, Subtract};
    match &node.kind {
        NodeKind::Number(number) => Some(*number),
        NodeKind::Unary(UnaryOperator::Negative, inner) => Some(-leading_number(inner)?),
        NodeKind::Binary(Add | Subtract | Multiply, left, _) => leading_number(left),
        _ => None,
    }
}
