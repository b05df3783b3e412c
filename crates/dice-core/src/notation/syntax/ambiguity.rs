//! Comparisons that popular rollers read differently, refused with the spellings they could mean.

use super::cursor::Cursor;
use crate::notation::diagnostic::Diagnostic;
use crate::notation::die_spec::{Condition, DieSpec, Explode};
use crate::notation::operator::{BinaryOperator, Comparison, Rounding, UnaryOperator};
use crate::notation::pool::Aggregate;
use crate::notation::pool::{Members, Pool};
use crate::notation::tree::{Node, NodeKind};

/// The conditions that a comparison with `number` could mean, the literal one first.
pub fn readings(comparison: Comparison, number: i64) -> Vec<Condition> {
    match comparison {
        Comparison::Equal => vec![Condition::Exactly(number)],
        Comparison::NotEqual => Vec::new(),
        Comparison::AtMost => vec![Condition::AtMost(number)],
        Comparison::AtLeast => vec![Condition::AtLeast(number)],
        Comparison::Less => vec![Condition::AtMost(number - 1), Condition::AtMost(number)],
        Comparison::Greater => vec![Condition::AtLeast(number + 1), Condition::AtLeast(number)],
    }
}

const STRICT: &str = "Rollers disagree on whether `<` and `>` include the number.";

pub fn condition(cursor: &mut Cursor) -> Result<Condition, Diagnostic> {
    let start = cursor.place();
    if cursor.sees("!=") {
        return Err(Diagnostic::new(
            start,
            "A condition is a number, alone or after `=`, `<=` or `>=`.",
        ));
    }
    let Some(comparison) = cursor.take_any(&Comparison::SIGNS) else {
        // Without a sign before it, a minus could as well start a subtraction.
        return cursor.needed_number("a condition like `1` or `<=2`").map(Condition::Exactly);
    };
    match readings(comparison, cursor.signed_number()?)[..] {
        [only] => Ok(only),
        ref readings => Err(offering(Diagnostic::new(start, STRICT), start, cursor, readings)),
    }
}

/// Offers each condition in place of what was read from `start` on.
fn offering(
    fault: Diagnostic,
    start: usize,
    cursor: &Cursor,
    conditions: &[Condition],
) -> Diagnostic {
    conditions.iter().fold(fault, |fault, with| fault.suggest(start..cursor.end, with.to_string()))
}

/// Offers brackets around the dice that run from `start` to the cursor.
fn or_bracket(fault: Diagnostic, start: usize, cursor: &Cursor) -> Diagnostic {
    fault.suggest(start..cursor.end, format!("({})", cursor.since(start)))
}

/// Refuses a `!=` at the cursor, which stands after the dice that began at `start`.
pub fn no_unequal(cursor: &Cursor, start: usize, may_explode: bool) -> Result<(), Diagnostic> {
    let Some(mut after) = cursor.after("!=") else { return Ok(()) };
    let cause = "Rollers disagree on `!=` after dice: \"is not\", or \"explodes on\".";
    let fault = or_bracket(Diagnostic::new(cursor.place(), cause), start, cursor);
    let sign = cursor.end..after.place();
    let is_face = after.number()?.is_some() && !after.sees_die();
    Err(if may_explode && is_face { fault.suggest(sign, "!") } else { fault })
}

/// Reads the condition after a `!`, unless what follows compares the total. The dice began at `start`.
pub fn explosion(
    cursor: &mut Cursor,
    start: usize,
    die: &DieSpec,
) -> Result<Option<Condition>, Diagnostic> {
    if cursor.sees_digit() {
        return condition(cursor).map(Some);
    }
    let mut ahead = *cursor;
    let comparison = ahead.take_any(&Comparison::SIGNS);
    let (Some(comparison), Ok(number)) = (comparison, ahead.signed_number()) else {
        return Ok(None);
    };
    let mut readings = readings(comparison, number);
    readings.retain(|&reading| die.faces.meeting(reading) > 0);
    let is_spaced = cursor.is_at_a_space();
    if readings.is_empty() || is_spaced && ahead.sees_die() {
        return Ok(None);
    }
    let fault = |cause| or_bracket(Diagnostic::new(cursor.place(), cause), start, cursor);
    if ahead.sees_die() {
        let fault = fault("This could compare with more dice, or explode and then drop dice.");
        return Err(fault.suggest(ahead.end..ahead.place() + 1, "dl"));
    }
    let cause = match comparison {
        Comparison::Less | Comparison::Greater if !is_spaced => STRICT,
        _ if is_spaced => {
            "Rollers disagree on whether this compares the total or says what explodes."
        }
        _ if die.ways_meeting(readings[0]) == die.ways() => return Err(fault(FOR_EVER)),
        _ => {
            *cursor = ahead;
            return Ok(Some(readings[0]));
        }
    };
    Err(offering(fault(cause), cursor.end, &ahead, &readings))
}

pub const FOR_EVER: &str = "Every roll explodes, so the die would explode for ever.";

/// If this comparison, straight after the pool, could be meant for each member: its condition.
pub fn could_ask_each_member(pool: &Pool, sign: Comparison, with: &Node) -> Option<Condition> {
    let number = leading_number(with).filter(|_| with.max_dice == 0 && with.free_variables == 0)?;
    let condition = *readings(sign, number).first()?;
    let (member, meeting) = (pool.member_bounds(), condition.values());
    let can_meet = match &pool.members {
        Members::Dice(_, die)
            if die.clamp.is_none() && !matches!(die.explode, Some((Explode::Compounding, _))) =>
        {
            die.ways_meeting(condition) > 0
        }
        _ => meeting.low <= member.high && member.low <= meeting.high,
    };
    let can_fail = !meeting.contains(member.low) || !meeting.contains(member.high);
    let is_several = pool.value() == Aggregate::Total && pool.kept_size().high > 1;
    (is_several && can_meet && can_fail).then_some(condition)
}

/// The number that some arithmetic begins with.
fn leading_number(node: &Node) -> Option<i64> {
    use BinaryOperator::{Add, Divide, Multiply, Subtract};
    match &node.kind {
        NodeKind::Number(number) => Some(*number),
        NodeKind::Unary(UnaryOperator::Negative, inner) => {
            leading_number(inner).map(|number| -number)
        }
        NodeKind::Binary(Add | Subtract | Multiply | Divide(Rounding::Implicit), left, _) => {
            leading_number(left)
        }
        _ => None,
    }
}

/// The refusal of such a comparison. `cursor` stands between the dice and the sign.
pub fn total_or_each(cursor: &Cursor, start: usize, each: Condition) -> Diagnostic {
    let cause =
        "Rollers disagree on whether this compares the total or counts the dice that meet it.";
    let fault = or_bracket(Diagnostic::new(cursor.place(), cause), start, cursor);
    let mut ahead = *cursor;
    ahead.take_any(&Comparison::SIGNS);
    match ahead.signed_number() {
        Ok(_) => fault.suggest(cursor.end..ahead.end, format!("cs{each}")),
        Err(_) => fault,
    }
}
