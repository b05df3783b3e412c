//! Text to tree: the faces of a die and the modifiers of a pool, with a refusal for each spelling
//! that is impossible or endless.

use super::ambiguity::{self, FOR_EVER, condition};
use super::cursor::Cursor;
use super::foreign;
use crate::Sides;
use crate::notation::diagnostic::Diagnostic;
use crate::notation::die_spec::{Clamp, Condition, DieSpec, Explode, Faces, Reroll};
use crate::notation::pool::{End, Keep};
use crate::notation::pool::{Members, Pool};
use crate::notation::tree::NodeKind;

/// Reads one kind of modifier, if it comes next, for the pool that began at the given place.
type Modifier = fn(&mut Cursor, usize, &mut Pool) -> Result<(), Diagnostic>;

const IN_ORDER: [Modifier; 5] = [reroll, bound, explode, keeps, success];

/// Reads on from just after the faces or the group. The pool began at `start`.
pub fn pool(cursor: &mut Cursor, start: usize, members: Members) -> Result<Pool, Diagnostic> {
    let mut pool = Pool { members, keeps: Vec::new(), success: None };
    let mut homes = Vec::new();
    for read in IN_ORDER {
        let home = cursor.end;
        read(cursor, start, &mut pool)?;
        homes.push((read, home..cursor.end));
    }
    if let Members::Dice(..) = pool.members {
        ambiguity::no_unequal(cursor, start, false)?;
    }
    if let Some(fault) = foreign::modifier(cursor, &pool) {
        return Err(fault);
    }
    for (read, home) in homes {
        let mut ahead = *cursor;
        if read(&mut ahead, start, &mut pool.clone()).is_err() || ahead.end > cursor.end {
            let cause = "Modifiers follow their dice in the order reroll, mi or ma, explode, keep, \
                         cs. Only keep may come twice.";
            let fault = Diagnostic::new(cursor.place(), cause);
            // Rollers that take modifiers in any order apply them in that order, so moving one
            // past a keep or an explosion could change the question.
            let moved = [ahead.since(cursor.place()), cursor.since(home.start)].concat();
            let only_passes_cs =
                cursor.since(home.start).trim_start().to_lowercase().starts_with("cs");
            let is_same = home.is_empty() && only_passes_cs && ahead.end > cursor.end;
            return Err(if is_same { fault.suggest(home.start..ahead.end, moved) } else { fault });
        }
    }
    Ok(pool)
}

/// Reads on from just after the `d`.
pub fn faces(cursor: &mut Cursor) -> Result<Faces, Diagnostic> {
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
            return Err(range_of_faces(cursor, values[values.len() - 1]));
        }
        cursor.expect("}")?;
        values.len() as i64
    } else {
        cursor.needed_number("the faces (a number, `%`, `F` or a list like `{1,1,2}`)")?
    };
    let count = u32::try_from(count).map_err(|_| {
        Diagnostic::new(start, "So many sides are past the limit of 4,294,967,295.")
    })?;
    let sides = Sides::new(count)
        .ok_or_else(|| Diagnostic::new(start, "A die needs at least one side."))?;
    Ok(if values.is_empty() { Faces::Numbered(sides) } else { Faces::Listed(sides, values) })
}

fn range_of_faces(cursor: &Cursor, first: i64) -> Diagnostic {
    let fault = Diagnostic::new(cursor.place(), "A list names every face; it takes no range.");
    let mut ahead = cursor.past("..");
    match ahead.signed_number() {
        Ok(last) if (1..30).contains(&(last - first)) => {
            let others: String = (first + 1..=last).map(|face| format!(",{face}")).collect();
            fault.suggest(cursor.end..ahead.end, others)
        }
        _ => fault,
    }
}

fn die_of(pool: &mut Pool) -> Option<&mut DieSpec> {
    if let Members::Dice(_, die) = &mut pool.members { Some(die) } else { None }
}

fn reroll(cursor: &mut Cursor, _: usize, pool: &mut Pool) -> Result<(), Diagnostic> {
    let (Some(die), place) = (die_of(pool), cursor.place()) else { return Ok(()) };
    if cursor.letters().eq_ignore_ascii_case("r") {
        let cause = "Rollers disagree on `r`: `ro` rerolls once, `rr` until the condition fails.";
        let letter = place..place + 1;
        return Err(Diagnostic::new(place, cause)
            .suggest(letter.clone(), "ro")
            .suggest(letter, "rr"));
    }
    if cursor.letters().len() == 2
        && let Some(kind) = cursor.take_any(&[("ro", Reroll::Once), ("rr", Reroll::Repeatedly)])
    {
        die.reroll = Some((kind, condition(cursor)?));
    }
    match die.ways() {
        0 => Err(Diagnostic::new(place, "Every face is rerolled, so this would never end.")),
        _ => Ok(()),
    }
}

fn bound(cursor: &mut Cursor, _: usize, pool: &mut Pool) -> Result<(), Diagnostic> {
    type Make = fn(i64) -> Clamp;
    let (least, most): (Make, Make) = (Clamp::AtLeast, Clamp::AtMost);
    let tokens = [("min", least), ("mi", least), ("max", most), ("ma", most)];
    if let Some(die) = die_of(pool)
        && let Some(make) = cursor.take_any(&tokens)
    {
        die.clamp = Some(make(cursor.needed_number("the number that each die is held to")?));
    }
    Ok(())
}

fn explode(cursor: &mut Cursor, start: usize, pool: &mut Pool) -> Result<(), Diagnostic> {
    let (Some(die), place) = (die_of(pool), cursor.place()) else { return Ok(()) };
    ambiguity::no_unequal(cursor, start, true)?;
    if !cursor.take("!") {
        return Ok(());
    }
    let mut kind = Explode::Separately;
    if !cursor.is_at_a_space() && cursor.sees("!") {
        ambiguity::no_unequal(cursor, start, true)?;
        (*cursor, kind) = (cursor.past("!"), Explode::Compounding);
    }
    let when = ambiguity::explosion(cursor, start, die)?;
    die.explode = Some((kind, when.unwrap_or(Condition::Exactly(die.faces.top()))));
    if die.ways_to_explode() == die.ways() { Err(Diagnostic::new(place, FOR_EVER)) } else { Ok(()) }
}

fn keeps(cursor: &mut Cursor, _: usize, pool: &mut Pool) -> Result<(), Diagnostic> {
    loop {
        let (place, before) = (cursor.place(), pool.kept_size().high);
        let Some(keep) = keep(cursor)? else { return Ok(()) };
        pool.keeps.push(keep);
        // With a count that is rolled, or is 0, a keep takes what there is.
        let is_fixed = match &pool.members {
            Members::Dice(count, _) => matches!(count.kind, NodeKind::Number(1..)),
            Members::Group(_) => true,
        };
        let is_possible = match keep {
            Keep::Only(_, n) => n > 0 && (!is_fixed || i64::from(n) <= before),
            Keep::AllBut(_, n) => !is_fixed || i64::from(n) < before,
        };
        if !is_possible {
            let what = if let Members::Dice(..) = pool.members { "dice" } else { "group's items" };
            let cause = format!("This must leave from 1 to {} of the {what}.", before.max(1));
            return Err(Diagnostic::new(place, cause));
        }
    }
}

fn keep(cursor: &mut Cursor) -> Result<Option<Keep>, Diagnostic> {
    type Make = fn(End, u32) -> Keep;
    let (only, all_but): (Make, Make) = (Keep::Only, Keep::AllBut);
    let tokens = [
        ("kh", (only, End::Highest)),
        ("kl", (only, End::Lowest)),
        ("k", (only, End::Highest)),
        ("dh", (all_but, End::Highest)),
        ("dl", (all_but, End::Lowest)),
    ];
    let (make, end) = match (cursor.take_any(&tokens), cursor.after("d")) {
        (Some(meaning), _) => meaning,
        // `6d6 d4` is more likely a lost plus sign than a wish to drop four dice.
        (_, Some(after)) if after.sees_digit() && cursor.is_at_a_space() => {
            let fault =
                Diagnostic::new(cursor.place(), "This could be more dice, or dice to drop.");
            let spaced = cursor.end..after.end;
            return Err(fault.suggest(spaced.clone(), "+d").suggest(spaced, "dl"));
        }
        (_, Some(after)) if after.sees_digit() => {
            *cursor = after;
            (all_but, End::Lowest)
        }
        _ => return Ok(None),
    };
    Ok(Some(make(end, cursor.number()?.map_or(1, |n| n.try_into().unwrap_or(u32::MAX)))))
}

fn success(cursor: &mut Cursor, _: usize, pool: &mut Pool) -> Result<(), Diagnostic> {
    if cursor.take("cs") {
        pool.success = Some(condition(cursor)?);
    }
    Ok(())
}
