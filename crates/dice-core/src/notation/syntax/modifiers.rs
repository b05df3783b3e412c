//! Parses the faces of a die and the modifiers of a pool, and refuses those that are impossible or
//! would never end.

use std::ops::Range;

use super::ambiguity::{self, EXPLODES_FOR_EVER};
use super::cursor::Cursor;
use super::hints;
use crate::Sides;
use crate::notation::diagnostic::Diagnostic;
use crate::notation::die_spec::{Clamp, DieSpec, Explode, Faces, Reroll, ValueTest};
use crate::notation::operator::Comparison;
use crate::notation::pool::{End, Keep};
use crate::notation::tree::{Members, NodeKind, Pool};

/// Reads one kind of modifier, if it comes next, for the pool that began at the given position.
type ReadModifier = fn(&mut Cursor, usize, &mut Pool) -> Result<(), Diagnostic>;

/// The modifiers, in the order that they must be written.
const MODIFIERS: [ReadModifier; 5] = [reroll, clamp, explode, keeps, success];

/// Reads the faces of a die, from just after its `d`.
pub(super) fn faces(cursor: &mut Cursor) -> Result<Faces, Diagnostic> {
    let start = cursor.position();
    let sides = |count: i64| {
        let Ok(count) = u32::try_from(count) else {
            return Err(Diagnostic::new(start, "This is past the limit of 4,294,967,295 sides."));
        };
        Sides::new(count).ok_or_else(|| Diagnostic::new(start, "A die needs at least one side."))
    };
    let listed = |values: Vec<i64>| Ok(Faces::Listed(sides(values.len() as i64)?, values));
    if cursor.take("%") {
        Ok(Faces::Numbered(sides(100)?))
    } else if cursor.take("f") {
        hints::refuse_fudge_variant(cursor, start)?;
        listed(Faces::FUDGE.into())
    } else if cursor.take("{") {
        listed(number_list(cursor)?)
    } else {
        let count =
            cursor.expect_number("the faces (a number, `%`, `F` or a list like `{1,1,2}`)")?;
        if cursor.since(start) == "00" {
            let cause = "`d00` seems to be a percentile die, which is written `d%`.";
            return Err(Diagnostic::new(start, cause).suggest(start..cursor.end, "%"));
        }
        Ok(Faces::Numbered(sides(count)?))
    }
}

/// Reads a list of numbers, from just after its `{`.
pub(super) fn number_list(cursor: &mut Cursor) -> Result<Vec<i64>, Diagnostic> {
    let mut values = Vec::new();
    loop {
        let value = cursor.expect_signed_number()?;
        values.push(value);
        if cursor.sees("..") {
            return Err(hints::range_of_faces(cursor, value));
        }
        if !cursor.take(",") {
            cursor.expect("}")?;
            return Ok(values);
        }
    }
}

/// Reads the modifiers that follow the faces or the group. The pool began at `start`.
pub(super) fn pool(
    cursor: &mut Cursor,
    start: usize,
    members: Members,
) -> Result<Pool, Diagnostic> {
    let mut pool = Pool { members, keeps: Vec::new(), success: None };
    let mut spans = Vec::new();
    for read in MODIFIERS {
        let from = cursor.end;
        read(cursor, start, &mut pool)?;
        spans.push(from..cursor.end);
    }
    if pool.die().is_some() && !ambiguity::is_spaced_comparison(cursor, &pool) {
        ambiguity::refuse_not_equal(cursor, start, false)?;
    }
    hints::refuse_foreign_modifier(cursor, &pool)?;
    if cursor.sees("!=") {
        return Ok(pool);
    }
    // A modifier that can still be read here is out of order, or comes twice.
    for (read, proper_span) in MODIFIERS.into_iter().zip(spans) {
        let mut ahead = *cursor;
        let is_valid = read(&mut ahead, start, &mut pool.clone()).is_ok();
        if !is_valid || ahead.end > cursor.end {
            return Err(out_of_order(cursor, is_valid.then_some(ahead), proper_span));
        }
    }
    Ok(pool)
}

/// The error for a modifier at the cursor that belongs at `proper_span`. `after` is the cursor
/// after it, if it could be read.
fn out_of_order(cursor: &Cursor, after: Option<Cursor>, proper_span: Range<usize>) -> Diagnostic {
    const ORDER: &str = "Modifiers are applied in the order reroll, mi or ma, explode, keep, cs, \
                         and only keep may come twice.";
    let passed_over = cursor.since(proper_span.start);
    let passes_only_cs = passed_over.trim_start().to_lowercase().starts_with("cs");
    // `cs` counts last wherever it is written, so a move past it keeps the meaning. A comparison
    // that follows might be part of the modifier, and would be left behind.
    if let Some(after) = after
        && proper_span.is_empty()
        && passes_only_cs
        && !Comparison::SIGNS.iter().any(|(sign, _)| after.sees(sign))
    {
        let reordered = [after.since(cursor.position()), passed_over].concat();
        return Diagnostic::new(cursor.position(), ORDER)
            .suggest(proper_span.start..after.end, reordered);
    }
    let cause = format!("{ORDER} This one cannot come here, and moving it could change the odds.");
    Diagnostic::new(cursor.position(), cause)
}

fn die_mut(pool: &mut Pool) -> Option<&mut DieSpec> {
    match &mut pool.members {
        Members::Dice(_, die) => Some(die),
        Members::Group(_) => None,
    }
}

/// `ro` or `rr`, with a condition.
fn reroll(cursor: &mut Cursor, _start: usize, pool: &mut Pool) -> Result<(), Diagnostic> {
    let Some(die) = die_mut(pool) else { return Ok(()) };
    let position = cursor.position();
    if cursor.letters().eq_ignore_ascii_case("r") {
        let cause = "Dice rollers disagree on `r`. `ro` rerolls once, and `rr` rerolls until the \
                     condition fails.";
        let letter = position..position + 1;
        return Err(Diagnostic::new(position, cause)
            .suggest(letter.clone(), "ro")
            .suggest(letter, "rr"));
    }
    if cursor.letters().len() == 2
        && let Some(kind) = cursor.take_any(&[("ro", Reroll::Once), ("rr", Reroll::Repeatedly)])
    {
        let condition = ambiguity::condition(cursor)?;
        // `<=0` says "none" on purpose, as in the first row of a table of rerolls.
        if die.faces.meeting(condition) == 0 && condition != ValueTest::AtMost(0) {
            let cause = "No face meets this condition, so nothing is rerolled. It tests each die, \
                         not the total.";
            return Err(Diagnostic::new(position, cause));
        }
        die.reroll = Some((kind, condition));
    }
    if die.ways() == 0 {
        return Err(Diagnostic::new(position, "Every face is rerolled, so this would never end."));
    }
    Ok(())
}

/// `mi` or `ma`, with a number.
fn clamp(cursor: &mut Cursor, _start: usize, pool: &mut Pool) -> Result<(), Diagnostic> {
    let Some(die) = die_mut(pool) else { return Ok(()) };
    if cursor.take("min") || cursor.take("mi") {
        die.clamp = Some(Clamp::AtLeast(cursor.expect_number("the lowest value for each die")?));
    } else if cursor.take("max") || cursor.take("ma") {
        die.clamp = Some(Clamp::AtMost(cursor.expect_number("the highest value for each die")?));
    }
    Ok(())
}

/// `!` or `!!`, with or without a condition.
fn explode(cursor: &mut Cursor, start: usize, pool: &mut Pool) -> Result<(), Diagnostic> {
    if cursor.sees("!=") && ambiguity::is_spaced_comparison(cursor, pool) {
        return Ok(());
    }
    let Some(die) = die_mut(pool) else { return Ok(()) };
    let position = cursor.position();
    ambiguity::refuse_not_equal(cursor, start, true)?;
    if !cursor.take("!") {
        return Ok(());
    }
    let mut kind = Explode::Separately;
    if !cursor.is_at_space() && cursor.sees("!") {
        ambiguity::refuse_not_equal(cursor, start, true)?;
        cursor.take("!");
        kind = Explode::Compounding;
    }
    let on_top_face = ValueTest::Exactly(die.faces.top());
    let condition = ambiguity::explosion_condition(cursor, start, die)?.unwrap_or(on_top_face);
    die.explode = Some((kind, condition));
    if die.ways_to_explode() == die.ways() {
        return Err(Diagnostic::new(position, EXPLODES_FOR_EVER));
    }
    if die.ways_to_explode() == 0 {
        let cause = if die.faces.meeting(condition) == 0 {
            "No face meets this condition, so nothing explodes. It tests each die, not the total."
        } else {
            "The faces that would explode are always rerolled, so nothing explodes."
        };
        return Err(Diagnostic::new(position, cause));
    }
    // Every roll may be a member of the pool, so this limits the memory of a trial.
    if die.mean_rolls().round() > 1000.0 {
        let cause =
            "This die explodes so often that it passes the limit of 1,000 rolls on average.";
        return Err(Diagnostic::new(position, cause));
    }
    Ok(())
}

/// Any number of keeps and drops.
fn keeps(cursor: &mut Cursor, _start: usize, pool: &mut Pool) -> Result<(), Diagnostic> {
    loop {
        let position = cursor.position();
        let Some(keep) = keep(cursor)? else { return Ok(()) };
        if let Some(cause) = why_impossible(keep, pool) {
            return Err(Diagnostic::new(position, cause));
        }
        pool.keeps.push(keep);
    }
}

/// Why `keep` cannot be added to the pool's keeps, if it cannot.
fn why_impossible(keep: Keep, pool: &Pool) -> Option<String> {
    // With a count that is rolled, or is 0, a keep takes whatever there is.
    let (has_fixed_size, members) = match &pool.members {
        Members::Dice(count, _) => (matches!(count.kind, NodeKind::Number(1..)), "dice"),
        Members::Group(_) => (true, "items"),
    };
    let size = pool.kept_size().high;
    let available = if pool.keeps.is_empty() {
        format!("The pool has only {size}.")
    } else {
        format!("Keeps and drops apply in turn, and those before it leave only {size}.")
    };
    match keep {
        Keep::Only(_, 0) => Some(format!("This keeps no {members}.")),
        Keep::Only(_, count) if has_fixed_size && i64::from(count) > size => {
            Some(format!("This keeps more {members} than there are. {available}"))
        }
        Keep::AllBut(_, count) if has_fixed_size && i64::from(count) >= size => {
            Some(format!("This drops all the {members}. {available}"))
        }
        _ => None,
    }
}

/// One keep or drop, if one comes next.
fn keep(cursor: &mut Cursor) -> Result<Option<Keep>, Diagnostic> {
    let kept = [("kh", End::Highest), ("kl", End::Lowest), ("k", End::Highest)];
    if let Some(end) = cursor.take_any(&kept) {
        return Ok(Some(Keep::Only(end, keep_count(cursor)?)));
    }
    if let Some(end) = cursor.take_any(&[("dh", End::Highest), ("dl", End::Lowest)]) {
        return Ok(Some(Keep::AllBut(end, keep_count(cursor)?)));
    }
    let Some(after_d) = cursor.after("d").filter(Cursor::sees_digit) else { return Ok(None) };
    // `6d6 d4` is more likely to be a lost plus sign than a wish to drop four dice.
    if cursor.is_at_space() {
        let cause = "This could be more dice, or dice to drop.";
        let span = cursor.end..after_d.end;
        let diagnostic = Diagnostic::new(cursor.position(), cause);
        return Err(diagnostic.suggest(span.clone(), "+d").suggest(span, "dl"));
    }
    *cursor = after_d;
    Ok(Some(Keep::AllBut(End::Lowest, keep_count(cursor)?)))
}

/// The number after a keep or drop, which is 1 if it is left out.
fn keep_count(cursor: &mut Cursor) -> Result<u32, Diagnostic> {
    let count = cursor.number()?.unwrap_or(1);
    Ok(count.try_into().unwrap_or(u32::MAX))
}

/// `cs`, with a condition.
fn success(cursor: &mut Cursor, _start: usize, pool: &mut Pool) -> Result<(), Diagnostic> {
    if cursor.take("cs") {
        pool.success = Some(ambiguity::condition(cursor)?);
    }
    Ok(())
}
