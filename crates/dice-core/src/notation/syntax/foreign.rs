//! Spellings that are not ours: what each seems to be, and ours where it asks the same.

use super::ambiguity::readings;
use super::cursor::Cursor;
use super::words::is_keyword;
use crate::notation::diagnostic::Diagnostic;
use crate::notation::die_spec::{Condition, DieSpec};
use crate::notation::operator::Comparison;
use crate::notation::pool::{Members, Pool};
use crate::text::shortened;

/// Other rollers' modifiers that have no modifier of ours to match, and what they seem to be.
const UNMATCHED: [(&[&str], &str); 8] = [
    (&["xo", "eo"], "an explosion that happens only once. Our `!` goes on exploding"),
    (&["p"], "a penetrating explosion, or in Avrae a keep. `!` and `kh` are not the same"),
    (
        &["f", "cf", "df", "sf"],
        "a count of failures. Variable the dice with `let`, and use `count`",
    ),
    (&["u", "uo"], "a reroll of dice that are alike, which this notation lacks"),
    (&["m", "mt"], "a count of sets. `match(...)` gives the most dice alike"),
    (&["t"], "a target number. `cs` counts the dice that meet a condition"),
    (&["ra"], "a reroll that is added on, once. Our `!` goes on exploding"),
    (
        &["adv", "advantage", "dis", "disadvantage"],
        "the better or worse of two: `2d20kh`, `2d20kl`",
    ),
];

/// Another roller's modifier comes next, after this pool.
pub fn modifier(cursor: &Cursor, pool: &Pool) -> Option<Diagnostic> {
    let letters = cursor.letters().to_ascii_lowercase();
    // Our own modifiers may follow with nothing between, as in `4d6xkh3`.
    let ours = ["k", "dh", "dl", "cs"].iter().filter_map(|token| letters.find(token)).min();
    let ours = ours.or((letters == "xd").then_some(1));
    let letters = &letters[..ours.unwrap_or(letters.len())];
    let (place, after) = (cursor.place(), cursor.past(letters));
    let span = place..after.end;
    let seems = |what: &str| Diagnostic::new(place, format!("`{letters}` seems to be {what}."));
    let Members::Dice(_, die) = &pool.members else { return None };
    let may_explode = die.explode.is_none() && pool.keeps.is_empty() && pool.success.is_none();
    match letters {
        "x" if is_times(cursor) => None,
        "x" | "e" => {
            let mut fault = seems(match letters {
                "x" => "Foundry's explosion, our `!`, or else a times sign, our `*`",
                _ => "an explosion, our `!`",
            });
            match explosion(after, die) {
                Some((end, when)) if may_explode => {
                    fault = fault.suggest(place..end, format!("!{when}"))
                }
                // Without a face, some rollers' `e` explodes only once.
                None if may_explode && letters == "x" && !has_condition(&after) => {
                    fault = fault.suggest(span.clone(), "!");
                }
                _ => {}
            }
            let is_factor = after.sees_digit() || after.sees("(") || after.sees_die();
            Some(if letters == "x" && is_factor { fault.suggest(span, "*") } else { fault })
        }
        "s" | "sa" | "sd" if !after.sees_digit() => {
            Some(seems("a sort, which changes no result").suggest(cursor.end..after.end, ""))
        }
        "s" => Some(seems("a target number. `cs` counts the dice that meet a condition")),
        _ => UNMATCHED.iter().find(|(all, _)| all.contains(&letters)).map(|(_, what)| seems(what)),
    }
}

fn has_condition(cursor: &Cursor) -> bool {
    cursor.sees_digit() || Comparison::SIGNS.iter().any(|(sign, _)| cursor.sees(sign))
}

/// The condition after `x` or `e`, and its end, if a face meets it. The rollers that have those
/// letters leave the number out of `<` and `>`.
fn explosion(mut cursor: Cursor, die: &DieSpec) -> Option<(usize, Condition)> {
    let sign = cursor.take_any(&Comparison::SIGNS).unwrap_or(Comparison::Equal);
    let when = *readings(sign, cursor.number().ok()??).first()?;
    (die.faces.meeting(when) > 0 && !cursor.sees_die()).then_some((cursor.end, when))
}

/// Whether an `x` between spaces comes next.
pub fn is_times(cursor: &Cursor) -> bool {
    cursor.is_at_a_space() && cursor.after("x").is_some_and(|after| after.is_at_a_space())
}

/// Dice or a number should come next, and do not.
pub fn operand(cursor: &Cursor, is_name: &dyn Fn(&str) -> bool) -> Diagnostic {
    let (place, word) = (cursor.place(), cursor.word());
    let command = cursor.after("/").or(cursor.after("!")).filter(|_| place == 0);
    let is_roll = |word: &str| ["r", "roll", "gmroll", "gr"].contains(&&*word.to_lowercase());
    if let Some(command) = command.filter(|command| is_roll(command.word())) {
        let cause = "This seems to be a chat command. Give the dice alone.";
        return Diagnostic::new(place, cause).suggest(0..command.past(command.word()).end, "");
    }
    let count = word.rfind(['d', 'D']).map(|d| &word[..d]).filter(|count| is_name(count));
    if let Some(count) = count.filter(|count| cursor.past(count).sees_die()) {
        let fault = Diagnostic::new(place, "A number of dice that is named goes in brackets.");
        fault.suggest(place..place + count.len(), format!("({count})"))
    } else if cursor.sees("@") {
        Diagnostic::new(place, "This seems to be a value from a character sheet. Write its number.")
    } else if cursor.sees("+") {
        Diagnostic::new(place, "A plus sign goes between two things.")
    } else if word.is_empty() {
        cursor.missing("dice or a number")
    } else {
        let word = shortened(word);
        let cause = if cursor.past(cursor.word()).sees("(") {
            format!(
                "There is no function `{word}`. Ours are max, min, abs, floor, ceil, round, \
                 repeat, count, nth, match, distinct and run."
            )
        } else {
            format!(
                "`{word}` seems to stand for a number. Write the number, or begin with \
                 `let {word} = ...;`."
            )
        };
        Diagnostic::new(place, cause)
    }
}

/// Something whole has been read, and what comes next is neither an operator nor `wanted`.
pub fn leftover(cursor: &Cursor, wanted: &str) -> Diagnostic {
    let (place, rest) = (cursor.place(), cursor.rest());
    let sign = place..place + rest.chars().next().map_or(0, char::len_utf8);
    let sees_any = |tokens: &[&str]| tokens.iter().any(|token| cursor.sees(token));
    let fault = |cause| Diagnostic::new(place, cause);
    let digits_after_sign = rest.bytes().skip(1).take_while(u8::is_ascii_digit).count();
    let splits_digits = cursor.since(0).ends_with(|c: char| c.is_ascii_digit());
    let letters = cursor.letters().to_ascii_lowercase();
    if sees_any(&["<", ">", "=", "!=", "<=", ">="]) {
        fault("Comparisons do not chain. Variable the roll with `let`, and join two with `and`.")
    } else if sees_any(&["!"])
        || ["k", "kh", "kl", "dh", "dl", "cs", "ro", "rr"].contains(&&*letters)
    {
        fault("A modifier goes straight after its dice, and a group takes only keep and `cs`.")
    } else if letters == "x" && starts_dice(cursor.past("x")) {
        fault(
            "This `x` could multiply one roll, as `*` does, or repeat it, as `repeat(n, ...)` does.",
        )
    } else if letters == "x" || sees_any(&["·", "⋅", "∗"]) {
        fault("The sign for multiplying is `*`.").suggest(sign, "*")
    } else if sees_any(&["("]) && !cursor.is_at_a_space() {
        fault("Multiplying needs its sign, `*`.").suggest(sign, "*(")
    } else if sees_any(&["—", "‐", "‑"]) {
        fault("The sign for subtracting is the plain `-`.").suggest(sign, "-")
    } else if let Some(word) = [("&&", " and "), ("||", " or ")].iter().find(|s| cursor.sees(s.0)) {
        let span = cursor.end..cursor.past(word.0).place();
        fault("Questions are joined with `and` and `or`.").suggest(span, word.1)
    } else if sees_any(&[","]) && splits_digits && digits_after_sign == 3 {
        fault("Numbers are written without commas.").suggest(sign, "")
    } else if sees_any(&["."]) && digits_after_sign > 0 {
        fault("Numbers are whole. For a share, multiply and then divide.")
    } else if sees_any(&["#"]) {
        fault("This seems to be a comment or a repeat. Ours are `[a label]` and `repeat(n, ...)`.")
    } else {
        let mut fault = cursor.missing(wanted);
        if letters.len() > 2 && !is_keyword(&letters) && cursor.is_at_a_space() {
            fault.cause += " A label goes in square brackets.";
        }
        fault
    }
}

fn starts_dice(mut cursor: Cursor) -> bool {
    cursor.number().is_ok() && cursor.sees_die()
}

/// Refuses a comparison's sign that is written another way. Any dice just before it start at `dice`.
pub fn no_other_sign(cursor: &Cursor, dice: Option<usize>) -> Result<(), Diagnostic> {
    for (sign, ours) in [("=>", ">="), ("=<", "<="), ("<>", "!="), ("≠", "!=")] {
        if let Some(after) = cursor.after(sign) {
            let fault = Diagnostic::new(cursor.place(), format!("This sign is written `{ours}`."));
            return Err(match dice.filter(|_| ours == "!=") {
                // Straight after dice, our sign could be taken for an explosion.
                Some(start) => {
                    fault.suggest(start..after.end, format!("({}) !=", cursor.since(start)))
                }
                None => fault.suggest(cursor.place()..after.end, ours),
            });
        }
    }
    Ok(())
}
