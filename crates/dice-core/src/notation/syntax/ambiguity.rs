//! Comparisons that popular dice rollers read in different ways.
//!
//! Each is refused, with a suggested spelling for every meaning that it could have.

use super::cursor::Cursor;
use crate::notation::bounds::Bounds;
use crate::notation::diagnostic::Diagnostic;
use crate::notation::die_spec::{DieSpec, ValueTest};
use crate::notation::operator::Comparison;
use crate::notation::readings::readings;
use crate::notation::tree::Pool;

const STRICT_OR_NOT: &str = "Dice rollers disagree on whether `<` and `>` include the number.";

pub(super) const EXPLODES_FOR_EVER: &str =
    "Every roll explodes, so the die would explode for ever.";

/// Reads the condition of a modifier, where `<` and `>` are ambiguous.
pub(super) fn condition(cursor: &mut Cursor) -> Result<ValueTest, Diagnostic> {
    let start = cursor.position();
    match condition_readings(cursor)?[..] {
        [only] => Ok(only),
        ref several => {
            Err(suggest_each(Diagnostic::new(start, STRICT_OR_NOT), start, cursor, several))
        }
    }
}

/// Reads the condition of `count`, where `<` and `>` leave the number out.
pub(super) fn strict_condition(cursor: &mut Cursor) -> Result<ValueTest, Diagnostic> {
    let start = cursor.position();
    let literal = condition_readings(cursor)?[0];
    if Bounds::exactly(literal.target()).is_within_limit() {
        Ok(literal)
    } else {
        Err(Diagnostic::new(start, "This condition is past the limit of 10^18."))
    }
}

/// Reads a condition, and returns its one or two possible meanings.
fn condition_readings(cursor: &mut Cursor) -> Result<Vec<ValueTest>, Diagnostic> {
    if cursor.sees("!=") {
        let cause = "A condition is a number, alone or after `=`, `<=` or `>=`.";
        return Err(Diagnostic::new(cursor.position(), cause));
    }
    match cursor.take_any(&Comparison::SIGNS) {
        Some(comparison) => Ok(readings(comparison, cursor.expect_signed_number()?)),
        // Without a sign before it, a minus could just as well start a subtraction.
        None => {
            Ok(vec![ValueTest::Exactly(cursor.expect_number("a condition like `1` or `<=2`")?)])
        }
    }
}

/// Suggests each condition in place of the text from `start` to the cursor.
fn suggest_each(
    mut diagnostic: Diagnostic,
    start: usize,
    cursor: &Cursor,
    conditions: &[ValueTest],
) -> Diagnostic {
    for condition in conditions {
        diagnostic = diagnostic.suggest(start..cursor.end, condition.to_string());
    }
    diagnostic
}

/// An error at the cursor that suggests brackets around the dice before it, which began at `start`.
fn refuse_with_brackets(cursor: &Cursor, start: usize, cause: &str) -> Diagnostic {
    let bracketed = format!("({})", cursor.since(start));
    Diagnostic::new(cursor.position(), cause).suggest(start..cursor.end, bracketed)
}

/// Whether a comparison at the cursor is written as in a textbook, like `2d6 = 6` or `d20 != 1`:
/// after a space, and after dice that do not explode. It then compares the total.
pub(super) fn is_spaced_comparison(cursor: &Cursor, pool: &Pool) -> bool {
    cursor.is_at_space() && pool.die().is_none_or(|die| die.explode.is_none())
}

/// Refuses a `!=` at the cursor, straight after the dice that began at `start`.
///
/// `could_explode` says whether an explosion modifier could stand here.
pub(super) fn refuse_not_equal(
    cursor: &Cursor,
    start: usize,
    could_explode: bool,
) -> Result<(), Diagnostic> {
    let Some(mut ahead) = cursor.after("!=") else { return Ok(()) };
    let cause = "Dice rollers disagree on `!=` after dice: \"is not\", or \"explodes on\".";
    let diagnostic = refuse_with_brackets(cursor, start, cause);
    let sign = cursor.end..ahead.position();
    let is_face = ahead.number()?.is_some() && !ahead.sees_die();
    Err(if could_explode && is_face { diagnostic.suggest(sign, "!") } else { diagnostic })
}

/// Reads the condition after a `!`, for the dice that began at `start`.
///
/// It is `None` if there is no condition, or if what follows can only compare the total.
pub(super) fn explosion_condition(
    cursor: &mut Cursor,
    start: usize,
    die: &DieSpec,
) -> Result<Option<ValueTest>, Diagnostic> {
    if cursor.sees_digit() {
        return condition(cursor).map(Some);
    }
    let mut ahead = *cursor;
    let Some(comparison) = ahead.take_any(&Comparison::SIGNS) else { return Ok(None) };
    let Ok(number) = ahead.expect_signed_number() else { return Ok(None) };
    let mut readings = readings(comparison, number);
    readings.retain(|&reading| die.faces.meeting(reading) > 0);
    let is_spaced = cursor.is_at_space();
    if readings.is_empty() || (is_spaced && ahead.sees_die()) {
        return Ok(None);
    }
    if ahead.sees_die() {
        let cause = "This could compare with more dice, or explode and then drop dice.";
        let letter_d = ahead.end..ahead.position() + 1;
        return Err(refuse_with_brackets(cursor, start, cause).suggest(letter_d, "dl"));
    }
    let cause = if is_spaced {
        "Dice rollers disagree on whether this compares the total or says what explodes."
    } else if matches!(comparison, Comparison::Less | Comparison::Greater) {
        STRICT_OR_NOT
    } else if die.ways_meeting(readings[0]) == die.ways() {
        return Err(refuse_with_brackets(cursor, start, EXPLODES_FOR_EVER));
    } else {
        *cursor = ahead;
        return Ok(Some(readings[0]));
    };
    Err(suggest_each(refuse_with_brackets(cursor, start, cause), cursor.end, &ahead, &readings))
}

/// The error for a comparison that could be meant for each member. The cursor stands between the
/// sign and the dice, which began at `start`.
pub(super) fn total_or_each_member(
    cursor: &Cursor,
    start: usize,
    per_member: ValueTest,
) -> Diagnostic {
    let cause =
        "Dice rollers disagree on whether this compares the total or counts the dice that meet it.";
    let diagnostic = refuse_with_brackets(cursor, start, cause);
    let mut ahead = *cursor;
    ahead.take_any(&Comparison::SIGNS);
    match ahead.expect_signed_number() {
        Ok(_) => diagnostic.suggest(cursor.end..ahead.end, format!("cs{per_member}")),
        Err(_) => diagnostic,
    }
}
