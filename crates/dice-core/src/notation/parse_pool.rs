//! Text to tree: one pool of dice, with a refusal for each spelling that is impossible, endless,
//! or read differently by different rollers.

use super::cursor::{Cursor, Number};
use super::error::Fault;
use super::pool::{Condition, Explode, Faces, Keep, Pool, Reroll};
use super::tree::End;
use crate::Sides;

const MOST_DICE: u32 = 10_000;

pub const MODIFIER_ORDER: &str =
    "Modifiers follow their dice, once each, in the order reroll, explode, keep, cs.";

type Modifier = fn(&mut Cursor, &mut Pool) -> Result<(), Fault>;

/// Reads on from just after the `d`. `earlier_dice` counts the dice of the pools before this one.
pub fn pool(
    cursor: &mut Cursor,
    start: usize,
    count: Option<Number>,
    earlier_dice: u32,
) -> Result<Pool, Fault> {
    let count = count.unwrap_or(Number { value: 1, span: start..start });
    let dice = match u32::try_from(count.value) {
        Ok(0) => Err(Fault::new(start, "There must be at least one die.").or_write(count.span, 1)),
        Ok(dice) if dice <= MOST_DICE - earlier_dice => Ok(dice),
        _ => Err(Fault::new(start, "The expression is past the limit of 10,000 dice.")
            .or_write(count.span, 100)),
    }?;
    let faces = faces(cursor)?;
    let mut pool = Pool { dice, faces, reroll: None, explode: None, keep: None, success: None };
    let reroll_start = cursor.place();
    reroll(cursor, &mut pool)?;
    let mark = cursor.place();
    explode(cursor, &mut pool)?;
    let keep_start = cursor.place();
    keep(cursor, &mut pool)?;
    if pool.explode == Some(Explode::Separately) && pool.keep.is_some() {
        let cause = "Rollers disagree on whether extra rolls compete to be kept. \
                     With `!!` they add to their die first.";
        let fault = Fault::new(mark, cause).or_write(mark..mark + 1, "!!");
        return Err(fault.or_write(keep_start..cursor.end, ""));
    }
    success(cursor, &mut pool)?;
    let skipped: [Option<(Modifier, usize)>; 3] = [
        pool.reroll.is_none().then_some((reroll, reroll_start)),
        pool.explode.is_none().then_some((explode, mark)),
        pool.keep.is_none().then_some((keep, keep_start)),
    ];
    let late = skipped.into_iter().flatten().find_map(|(read, at)| late(cursor, &pool, read, at));
    late.map_or(Ok(pool), Err)
}

/// If the modifier that belongs at `home` comes next instead, offers to move it there.
fn late(cursor: &Cursor, pool: &Pool, read: Modifier, home: usize) -> Option<Fault> {
    let mut ahead = *cursor;
    read(&mut ahead, &mut pool.clone()).ok()?;
    (ahead.end > cursor.end).then(|| {
        let in_order = [ahead.since(cursor.place()), cursor.since(home)].concat();
        Fault::new(cursor.place(), MODIFIER_ORDER).or_write(home..ahead.end, in_order)
    })
}

fn faces(cursor: &mut Cursor) -> Result<Faces, Fault> {
    let start = cursor.place();
    let mut values = Vec::new();
    let count = if cursor.take("%") {
        100
    } else if cursor.take("f") {
        values.extend(Faces::FUDGE);
        values.len() as i64
    } else if cursor.take("{") {
        while values.is_empty() || cursor.take(",") {
            values.push(cursor.signed_number()?);
        }
        if cursor.sees("..") {
            let fault = Fault::new(cursor.place(), "A list names every face; it takes no range.");
            return Err(fault.or_write(start..cursor.place() + cursor.rest().len(), "{1,2,3}"));
        }
        cursor.close("}")?;
        values.len() as i64
    } else {
        let wanted = "the faces (a number, `%`, `F` or a list like `{1,1,2}`)";
        cursor.number()?.ok_or_else(|| cursor.missing(wanted, "6"))?.value
    };
    let refuse = |cause, sides| Fault::new(start, cause).or_write(start..cursor.end, sides);
    let count = u32::try_from(count)
        .map_err(|_| refuse("So many sides are past the limit of 500 MB of exact work.", 100))?;
    let sides = Sides::new(count).ok_or_else(|| refuse("A die needs at least one side.", 6))?;
    Ok(if values.is_empty() { Faces::Numbered(sides) } else { Faces::Listed(sides, values) })
}

fn reroll(cursor: &mut Cursor, pool: &mut Pool) -> Result<(), Fault> {
    let start = cursor.place();
    match cursor.take_any(&[("ro", Reroll::Once), ("rr", Reroll::Repeatedly)]) {
        Some(kind) => pool.reroll = Some((kind, condition(cursor)?)),
        None if cursor.take("r") => {
            let cause =
                "Rollers disagree on `r`: `ro` rerolls once, `rr` until the condition fails.";
            let letter = start..cursor.end;
            return Err(Fault::new(start, cause)
                .or_write(letter.clone(), "ro")
                .or_write(letter, "rr"));
        }
        None => {}
    }
    if pool.ways_of_top().1 == 0 {
        let cause = "Every face is rerolled, so this would never end.";
        return Err(Fault::new(start, cause).or_write(start..start + 2, "ro"));
    }
    Ok(())
}

fn explode(cursor: &mut Cursor, pool: &mut Pool) -> Result<(), Fault> {
    let start = cursor.place();
    pool.explode = cursor.take_any(&[("!!", Explode::Compounding), ("!", Explode::Separately)]);
    let (top, all) = pool.ways_of_top();
    if pool.explode.is_some() && top == all {
        let cause = "Every roll is the top face, so the die would explode for ever.";
        return Err(Fault::new(start, cause).or_write(start..cursor.end, ""));
    }
    Ok(())
}

fn keep(cursor: &mut Cursor, pool: &mut Pool) -> Result<(), Fault> {
    type Make = fn(End, u32) -> Keep;
    let (only, all_but): (Make, Make) = (Keep::Only, Keep::AllBut);
    let (before, start) = (cursor.end, cursor.place());
    let Some((make, end)) = cursor.take_any(&[
        ("kh", (only, End::Highest)),
        ("kl", (only, End::Lowest)),
        ("k", (only, End::Highest)),
        ("dh", (all_but, End::Highest)),
        ("dl", (all_but, End::Lowest)),
        ("d", (all_but, End::Lowest)),
    ]) else {
        return Ok(());
    };
    let (letters_end, mut letters) = (cursor.end, *cursor);
    letters.end = start;
    let is_bare_d = letters.take("d") && letters.end == letters_end;
    let dice = match cursor.number()? {
        // `6d6 d4` is more likely a lost plus sign than a wish to drop four dice.
        Some(_) if is_bare_d && start > before => {
            let fault = Fault::new(start, "This could be more dice, or dice to drop.");
            let spaced = before..letters_end;
            return Err(fault.or_write(spaced.clone(), "+d").or_write(spaced, "dl"));
        }
        Some(number) => u32::try_from(number.value).unwrap_or(u32::MAX),
        None if is_bare_d => return Err(cursor.missing("the number of dice to drop", "1")),
        None => 1,
    };
    pool.keep = Some(make(end, dice));
    if !(1..=pool.dice).contains(&pool.kept().1) {
        let cause = format!("This must leave from 1 to {} of the dice.", pool.dice);
        let most = if pool.dice > 1 { (pool.dice - 1).to_string() } else { String::new() };
        let span = if pool.dice > 1 { letters_end } else { start }..cursor.end;
        return Err(Fault::new(start, cause).or_write(span, most));
    }
    Ok(())
}

fn success(cursor: &mut Cursor, pool: &mut Pool) -> Result<(), Fault> {
    let start = cursor.place();
    if cursor.take("cs") {
        pool.success = Some(condition(cursor)?);
    } else if ["<", ">", "="].iter().any(|sign| cursor.sees(sign)) {
        let cause = format!(
            "Rollers disagree on a bare comparison. `cs` counts the dice that meet it; for the \
             chance that the total does, leave it out and ask about it as an event.{}",
            if pool.explode.is_some() { " Only the top face explodes." } else { "" }
        );
        let readings = comparison(cursor)?.into_iter().map(|reading| format!("cs{reading}"));
        return Err(offering(cursor, start, &cause, readings.chain([String::new()])));
    }
    Ok(())
}

fn condition(cursor: &mut Cursor) -> Result<Condition, Fault> {
    let start = cursor.place();
    match comparison(cursor)?[..] {
        [only] => Ok(only),
        ref readings => {
            let cause = "Rollers disagree on whether `<` and `>` include the number.";
            Err(offering(cursor, start, cause, readings.iter().map(Condition::to_string)))
        }
    }
}

/// Everything that the comparison could mean.
fn comparison(cursor: &mut Cursor) -> Result<Vec<Condition>, Fault> {
    type Readings = fn(i64) -> Vec<Condition>;
    let signs: [(&str, Readings); 5] = [
        ("<=", |n| vec![Condition::AtMost(n)]),
        (">=", |n| vec![Condition::AtLeast(n)]),
        ("<", |n| vec![Condition::AtMost(n - 1), Condition::AtMost(n)]),
        (">", |n| vec![Condition::AtLeast(n + 1), Condition::AtLeast(n)]),
        ("=", |n| vec![Condition::Exactly(n)]),
    ];
    if let Some(readings) = cursor.take_any(&signs) {
        return Ok(readings(cursor.signed_number()?));
    }
    // Without a sign before it, a minus could as well start a subtraction.
    let number =
        cursor.number()?.ok_or_else(|| cursor.missing("a condition like `1` or `<=2`", "1"))?;
    Ok(vec![Condition::Exactly(number.value)])
}

/// A fault in what was read since `start`, with spellings to put in its place.
fn offering(
    cursor: &Cursor,
    start: usize,
    cause: &str,
    spellings: impl Iterator<Item = String>,
) -> Fault {
    spellings.fold(Fault::new(start, cause), |fault, with| fault.or_write(start..cursor.end, with))
}
