//! Errors for spellings that are not ours: other dice rollers' modifiers, and common slips.
//!
//! Each says what the text seems to be. It suggests our spelling only where that is sure to ask the
//! same question.

use super::cursor::Cursor;
use super::keywords;
use crate::notation::diagnostic::Diagnostic;
use crate::notation::die_spec::{DieSpec, ValueTest};
use crate::notation::operator::Comparison;
use crate::notation::readings::readings;
use crate::notation::tree::Pool;
use crate::text::shortened;

/// Other rollers' modifiers that no modifier of ours matches, and what each seems to be.
const FOREIGN_MODIFIERS: [(&[&str], &str); 8] = [
    (&["xo", "eo"], "an explosion that happens only once. Our `!` goes on exploding"),
    (&["p"], "a penetrating explosion, or in Avrae a keep. `!` and `kh` are not the same"),
    (&["f", "cf", "df", "sf"], "a count of failures. Name the dice with `let`, and use `count`"),
    (&["u", "uo"], "a reroll of dice that are alike, which this notation lacks"),
    (&["m", "mt"], "a count of sets. `match(...)` gives the most dice alike"),
    (&["t", "s"], "a target number. `cs` counts the dice that meet a condition"),
    (&["ra"], "a reroll that is added on, once. Our `!` goes on exploding"),
    (
        &["adv", "advantage", "dis", "disadvantage"],
        "the better or worse of two rolls, like `2d20kh` or `2d20kl`",
    ),
];

const REMAINDER: &str = "The remainder of a division is `mod(a, b)`. So \"even\" is \
                         `mod(2d6, 2) = 0`, and \"odd\" is `mod(2d6, 2) = 1`.";

/// The longest range of faces that a suggestion writes out.
const MAX_LISTED_FACES: i64 = 30;

/// Refuses another roller's modifier, if one comes next after this pool.
pub(super) fn refuse_foreign_modifier(cursor: &Cursor, pool: &Pool) -> Result<(), Diagnostic> {
    let Some(die) = pool.die() else { return Ok(()) };
    if cursor.start_of_split_word().is_some() && cursor.letters().len() > 1 {
        return Ok(());
    }
    let letters = cursor.letters().to_ascii_lowercase();
    let letters = before_our_modifiers(&letters);
    let after = cursor.past(letters);
    match letters {
        "x" if sees_x_as_times(cursor) => Ok(()),
        "x" | "e" => Err(foreign_explosion(cursor, letters, pool, die)),
        "s" | "sa" | "sd" if !after.sees_digit() => {
            let diagnostic = seems_to_be(cursor, letters, "a sort, which changes no result");
            Err(diagnostic.suggest(cursor.end..after.end, ""))
        }
        _ => match FOREIGN_MODIFIERS.iter().find(|(spellings, _)| spellings.contains(&letters)) {
            Some((_, meaning)) => Err(seems_to_be(cursor, letters, meaning)),
            None => Ok(()),
        },
    }
}

/// Our own modifiers may follow a foreign one with nothing between, as in `4d6xkh3`.
fn before_our_modifiers(letters: &str) -> &str {
    if letters == "xd" {
        return "x";
    }
    let ours = ["k", "dh", "dl", "cs"].iter().filter_map(|token| letters.find(token)).min();
    &letters[..ours.unwrap_or(letters.len())]
}

fn seems_to_be(cursor: &Cursor, letters: &str, meaning: &str) -> Diagnostic {
    Diagnostic::new(cursor.position(), format!("`{letters}` seems to be {meaning}."))
}

/// The error for an `x` or `e` after dice.
fn foreign_explosion(cursor: &Cursor, letter: &str, pool: &Pool, die: &DieSpec) -> Diagnostic {
    let is_x = letter == "x";
    let meaning = if is_x {
        "Foundry's explosion, our `!`, or else a times sign, our `*`"
    } else {
        "an explosion, our `!`"
    };
    let mut diagnostic = seems_to_be(cursor, letter, meaning);
    let start = cursor.position();
    let after = cursor.past(letter);
    if die.explode.is_none() && pool.keeps.is_empty() && pool.success.is_none() {
        if let Some((end, condition)) = foreign_explosion_condition(after, die) {
            diagnostic = diagnostic.suggest(start..end, format!("!{condition}"));
        } else if is_x && !after.sees_digit() && !sees_comparison(&after) {
            // Not for `e`: without a face, some rollers' `e` explodes only once.
            diagnostic = diagnostic.suggest(start..after.end, "!");
        }
    }
    if is_x && (after.sees_digit() || after.sees("(") || after.sees_die()) {
        diagnostic = diagnostic.suggest(start..after.end, "*");
    }
    diagnostic
}

/// The end of the condition after `x` or `e`, and that condition, if a face meets it. In the
/// rollers that have those letters, `<` and `>` are strict.
fn foreign_explosion_condition(mut cursor: Cursor, die: &DieSpec) -> Option<(usize, ValueTest)> {
    let sign = cursor.take_any(&Comparison::SIGNS).unwrap_or(Comparison::Equal);
    let number = cursor.number().ok()??;
    let condition = *readings(sign, number).first()?;
    (die.faces.meeting(condition) > 0 && !cursor.sees_die()).then_some((cursor.end, condition))
}

fn sees_comparison(cursor: &Cursor) -> bool {
    Comparison::SIGNS.iter().any(|(sign, _)| cursor.sees(sign))
}

/// Whether an `x` between spaces comes next, which is a times sign.
pub(super) fn sees_x_as_times(cursor: &Cursor) -> bool {
    cursor.is_at_space() && cursor.after("x").is_some_and(|after| after.is_at_space())
}

/// Refuses the `.1` or `.2` with which some rollers choose a Fudge die. The `F` is at `start`.
pub(super) fn refuse_fudge_variant(cursor: &Cursor, start: usize) -> Result<(), Diagnostic> {
    let Some(mut after) = cursor.after(".") else { return Ok(()) };
    let (meaning, faces) = match after.number() {
        Ok(Some(1)) => ("a Fudge die with four blank sides", "{-1,0,0,0,0,1}"),
        Ok(Some(2)) => ("the usual Fudge die", "F"),
        _ => return Ok(()),
    };
    let diagnostic = Diagnostic::new(cursor.position(), format!("This seems to be {meaning}."));
    Err(diagnostic.suggest(start..after.end, faces))
}

/// The error for a `..` after the face `first` in a list.
pub(super) fn range_of_faces(cursor: &Cursor, first: i64) -> Diagnostic {
    let diagnostic =
        Diagnostic::new(cursor.position(), "A list must name every number, not a range.");
    let mut ahead = cursor.past("..");
    match ahead.expect_signed_number() {
        Ok(last) if (1..MAX_LISTED_FACES).contains(&(last - first)) => {
            let others: String = (first + 1..=last).map(|face| format!(",{face}")).collect();
            diagnostic.suggest(cursor.end..ahead.end, others)
        }
        _ => diagnostic,
    }
}

/// Refuses a comparison sign that is written another way. If dice stand just before it, they began
/// at `dice_start`.
pub(super) fn refuse_misspelled_sign(
    cursor: &Cursor,
    dice_start: Option<usize>,
) -> Result<(), Diagnostic> {
    for (misspelled, ours) in [("=>", ">="), ("=<", "<="), ("<>", "!="), ("≠", "!=")] {
        let Some(after) = cursor.after(misspelled) else { continue };
        let diagnostic =
            Diagnostic::new(cursor.position(), format!("This sign is written `{ours}`."));
        return Err(match dice_start {
            // Straight after dice, `!=` could be taken for an explosion.
            Some(start) if ours == "!=" => {
                diagnostic.suggest(start..after.end, format!("({}) !=", cursor.since(start)))
            }
            _ => diagnostic.suggest(cursor.position()..after.end, ours),
        });
    }
    Ok(())
}

/// The error for when dice or a number should come next, and do not.
pub(super) fn missing_operand(cursor: &Cursor, is_name: &dyn Fn(&str) -> bool) -> Diagnostic {
    let position = cursor.position();
    let word = cursor.word();
    let error = |cause: &str| Diagnostic::new(position, cause);
    if let Some(end) = end_of_chat_command(cursor) {
        return error("This seems to be a chat command. Give the dice alone.").suggest(0..end, "");
    }
    if let Some((count, _)) = word.rsplit_once(['d', 'D'])
        && is_name(count)
        && cursor.past(count).sees_die()
    {
        let diagnostic = error("A name for the number of dice goes in brackets.");
        return diagnostic.suggest(position..position + count.len(), format!("({count})"));
    }
    let quoted = shortened(word);
    if cursor.sees("@") {
        error("This seems to be a value from a character sheet. Write its number.")
    } else if cursor.sees("+") {
        error("A plus sign needs a value on each side.")
    } else if word.is_empty() {
        cursor.expected("dice or a number")
    } else if word.eq_ignore_ascii_case("that") && follows_given(cursor) {
        error("Write `given` without `that`.").suggest(position..cursor.past(word).position(), "")
    } else if ["even", "odd"].contains(&&*word.to_ascii_lowercase()) {
        error(REMAINDER)
    } else if word.eq_ignore_ascii_case("rolls") {
        error("`rolls` needs the name of a loop, as in `let r = d6 until r = 6; rolls(r)`.")
    } else if cursor.past(word).sees("(") {
        let functions = keywords::function_names();
        error(&format!("There is no function `{quoted}`. The functions are {functions}."))
    } else {
        error(&format!(
            "`{quoted}` seems to stand for a number, but is not a name here. Write the number, or \
             first define it with `let {quoted} = ...;`."
        ))
    }
}

fn follows_given(cursor: &Cursor) -> bool {
    cursor.since(0).trim_end().to_ascii_lowercase().ends_with("given")
}

/// The end of a command like `/roll` or `!r` at the start of the line.
fn end_of_chat_command(cursor: &Cursor) -> Option<usize> {
    let command = cursor.after("/").or(cursor.after("!")).filter(|_| cursor.position() == 0)?;
    let is_roll = ["r", "roll", "gmroll", "gr"].contains(&&*command.word().to_lowercase());
    is_roll.then(|| command.past(command.word()).end)
}

/// The error for when an expression has been read, and what comes next is neither an operator nor
/// `wanted`.
pub(super) fn unexpected(cursor: &Cursor, wanted: &str) -> Diagnostic {
    let word_start = cursor.start_of_split_word().unwrap_or(*cursor);
    misplaced_word(&word_start)
        .or_else(|| misspelled_operator(cursor))
        .or_else(|| misspelled_number(cursor))
        .unwrap_or_else(|| cursor.expected(wanted))
}

/// A word or a sign of the notation, in a place where it cannot stand.
fn misplaced_word(cursor: &Cursor) -> Option<Diagnostic> {
    let cause = match cursor.letters().to_ascii_lowercase().as_str() {
        "until" => {
            "`until` belongs to a `let` at the start of the line, outside any brackets, as in \
             `let r = d6 until r = 6; rolls(r)`."
        }
        "given" => {
            "`given` comes once, at the end of the line and outside any brackets. Join several \
             conditions with `and`."
        }
        "while" => {
            "A loop says when it stops, with `until`, as in `let r = d6 until r = 6; rolls(r)`."
        }
        _ if cursor.sees("|") && !cursor.sees("||") => {
            "There is no `|`. A condition is written with `given`, and a choice with `or`."
        }
        "mod" | "even" | "odd" => REMAINDER,
        _ if cursor.after("%").is_some_and(|after| after.sees_digit()) => REMAINDER,
        "not" => "`not` comes before the whole question, as in `not 2d6 in {7,11}`.",
        "is" => "A question is written like `2d6 = 7`, `2d6 in {7,11}` or `mod(2d6, 2) = 0`.",
        _ if cursor.after("?").is_some_and(|after| after.rest().contains(':')) => {
            "A choice is written with words, as in `if d20 > 10 then d6 else d8`."
        }
        "keep" | "drop" => {
            "Keeping is written `kh` (highest) or `kl` (lowest), and dropping `dh` or `dl`."
        }
        letters if is_modifier(letters) || (cursor.sees("!") && !cursor.sees("!=")) => {
            "A modifier goes straight after its dice, and a group takes only keep and `cs`."
        }
        _ if sees_comparison(cursor) => {
            "Comparisons do not chain. Name the roll with `let`, and join two with `and`."
        }
        _ => return None,
    };
    Some(Diagnostic::new(cursor.position(), cause))
}

fn is_modifier(letters: &str) -> bool {
    ["k", "kh", "kl", "dh", "dl", "cs", "ro", "rr"].contains(&letters)
}

/// An operator as it is written elsewhere.
fn misspelled_operator(cursor: &Cursor) -> Option<Diagnostic> {
    let position = cursor.position();
    let sign = position..position + cursor.rest().chars().next()?.len_utf8();
    let error = |cause: &str| Diagnostic::new(position, cause);
    let is_x = cursor.letters().eq_ignore_ascii_case("x");
    let logic = [("&&", " and "), ("||", " or ")].into_iter().find(|(sign, _)| cursor.sees(sign));
    Some(if is_x && sees_dice(cursor.past("x")) {
        error(
            "This `x` could multiply one roll, as `*` does, or repeat it, as `repeat(n, ...)` does.",
        )
    } else if is_x || cursor.sees_any(&["·", "⋅", "∗"]) {
        error("The sign for multiplying is `*`.").suggest(sign, "*")
    } else if cursor.sees("(") && !cursor.is_at_space() {
        error("Multiplying needs its sign, `*`.").suggest(sign, "*(")
    } else if cursor.sees_any(&["—", "‐", "‑"]) {
        error("The sign for subtracting is the plain `-`.").suggest(sign, "-")
    } else if let Some((sign, word)) = logic {
        let with_spaces = cursor.end..cursor.past(sign).position();
        error("Questions are joined with `and` and `or`.").suggest(with_spaces, word)
    } else if cursor.sees("#") {
        error("This seems to be a comment or a repeat. Ours are `[a label]` and `repeat(n, ...)`.")
    } else {
        return None;
    })
}

/// Whether dice come next, with or without a count.
fn sees_dice(mut cursor: Cursor) -> bool {
    cursor.number().is_ok() && cursor.sees_die()
}

/// A thousands separator or a decimal point in a number.
fn misspelled_number(cursor: &Cursor) -> Option<Diagnostic> {
    let position = cursor.position();
    let follows_digit = cursor.since(0).ends_with(|c: char| c.is_ascii_digit());
    let digits_after = cursor.rest().bytes().skip(1).take_while(u8::is_ascii_digit).count();
    if follows_digit && cursor.sees(",") && digits_after == 3 {
        let diagnostic = Diagnostic::new(position, "Numbers are written without commas.");
        Some(diagnostic.suggest(position..position + 1, ""))
    } else if follows_digit && cursor.sees(".") && digits_after > 0 {
        let cause = "The notation has only whole numbers. Divide instead, as in `d6*3/2`.";
        Some(Diagnostic::new(position, cause))
    } else {
        None
    }
}
