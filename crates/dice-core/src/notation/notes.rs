//! Notes on a valid expression that may not mean what its writer thinks: modifiers that do nothing,
//! dice that are rolled afresh, and places where popular dice rollers differ.

use std::ops::Range;

use super::bounds::Bounds;
use super::die_spec::DieSpec;
use super::operator::BinaryOperator;
use super::tree::{Members, Node, NodeKind, Pool, Tree, VariableSet};

/// The notes on `tree`, which was parsed from `text`. No note comes twice.
pub(super) fn notes(tree: &Tree, text: &str) -> Vec<String> {
    let mut all = Vec::new();
    all.extend(thousands_separators(tree, text));
    for node in tree.nodes() {
        all.extend(about_node(node));
    }
    all.extend(about_loops(tree));
    all.extend(about_condition(tree));

    let mut distinct = Vec::new();
    for note in all {
        if !distinct.contains(&note) {
            distinct.push(note);
        }
    }
    distinct
}

fn about_node(node: &Node) -> Vec<String> {
    let note = match &node.kind {
        NodeKind::Pool(_, pool) => return about_dice(pool),
        NodeKind::Binary(BinaryOperator::And | BinaryOperator::Or, left, right) => {
            about_logic(left, right)
        }
        _ => None,
    };
    note.into_iter().collect()
}

fn about_dice(pool: &Pool) -> Vec<String> {
    let Members::Dice(count, die) = &pool.members else { return Vec::new() };
    let mut remarks = Vec::new();
    if die.reroll.is_some_and(|(_, condition)| die.faces.meeting(condition) == 0) {
        remarks.push("no face meets the condition, so nothing is rerolled");
    }
    remarks.extend(why_nothing_explodes(die));
    if die.explodes_separately() && !pool.keeps.is_empty() {
        remarks.push(
            "each extra roll is a separate die to keep or drop. With `!!` it adds to its die",
        );
    }
    if die.clamp.is_some() && die.explode.is_some() {
        remarks
            .push("`mi` or `ma` applies to each roll, and the face rolled decides what explodes");
    }
    if pool.success.is_some() && count.bounds.high == 1 {
        remarks.push(
            "`cs` counts 1 for a success and 0 for a failure. In Roll20 it only highlights the roll",
        );
    }
    remarks.into_iter().map(|remark| format!("In {pool}, {remark}.")).collect()
}

/// Why a die with `!` never explodes, if it never does.
fn why_nothing_explodes(die: &DieSpec) -> Option<&'static str> {
    let (_, condition) = die.explode?;
    if die.ways_to_explode() > 0 {
        None
    } else if die.faces.meeting(condition) == 0 {
        Some("no face meets the condition, so nothing explodes")
    } else {
        Some("the faces that would explode are always rerolled, so nothing explodes")
    }
}

/// `2d6 = 7 or 11` and `2d6 = 7 or 2d6 = 11` both look like questions about one roll. Neither is.
fn about_logic(left: &Node, right: &Node) -> Option<String> {
    let subject = first_compared(left)?;
    let is_constant = right.max_dice == 0 && right.free_variables == 0;
    let problem = if is_constant && first_compared(right).is_none() {
        let value = if right.bounds == Bounds::exactly(0) {
            "false"
        } else if right.bounds.contains(0) {
            "the same"
        } else {
            "true"
        };
        format!("{right} alone is always {value}")
    } else if subject.max_dice > 0 && first_compared(right) == Some(subject) && left != right {
        format!("Each {subject} is a fresh roll")
    } else {
        return None;
    };
    Some(format!(
        "{problem}. To ask twice about one roll, name it, as in `let r=2d6; r=7 or r=11`."
    ))
}

/// The left side of the comparison that a condition begins with.
fn first_compared(node: &Node) -> Option<&Node> {
    match &node.kind {
        NodeKind::Binary(BinaryOperator::Compare(_), left, _) => Some(left),
        NodeKind::Binary(BinaryOperator::And | BinaryOperator::Or, left, _) => first_compared(left),
        _ => None,
    }
}

/// Warns about `until 6`, which looks like `until r = 6`.
fn about_loops(tree: &Tree) -> Vec<String> {
    let mut notes = Vec::new();
    for variable in &tree.variables {
        if let Some(until) = &variable.until
            && until.stop.free_variables & (1 << variable.id) == 0
        {
            notes.push(format!(
                "The condition after `until` does not mention `{}`, so it is the same at every step.",
                variable.name
            ));
        }
    }
    notes
}

/// Warns about `2d6 > 7 given d6 > 3`, where the `d6` looks like one of the two dice.
fn about_condition(tree: &Tree) -> Option<String> {
    let condition = tree.given.as_ref()?;
    if dependencies(tree, condition) & dependencies(tree, &tree.body) != 0 {
        return None;
    }
    let note = "The result and the condition share no roll, so the condition does not change the \
                odds. To use one roll in both, name it, as in `let r=2d6; r=7 given r>5`.";
    Some(note.into())
}

/// The top-level variables that a node depends on, directly or through other variables.
fn dependencies(tree: &Tree, node: &Node) -> VariableSet {
    let mut variables = node.free_variables;
    for variable in tree.variables.iter().rev() {
        if variables & (1 << variable.id) != 0 {
            variables |= variable.value.free_variables;
            variables |= variable.until.as_ref().map_or(0, |until| until.stop.free_variables);
        }
    }
    variables
}

/// In `max(1,000, d6)` the first comma separates two arguments, and is no part of a number.
fn thousands_separators(tree: &Tree, text: &str) -> Vec<String> {
    let mut notes = Vec::new();
    for (comma, _) in text.match_indices(',') {
        let Some(number) = number_around(text, comma) else { continue };
        // Nobody writes 0 as `000`, and two constants in one `max` or `min` serve no purpose.
        // Anywhere else, as in `d{100,200}`, the comma is most likely meant.
        let looks_like_one_number =
            text[comma + 1..].starts_with('0') || separates_constants(tree, comma);
        if looks_like_one_number && !is_in_label(text, comma) {
            let written = &text[number];
            notes.push(format!(
                "The comma in `{written}` separates two items. If you mean one number, write {}.",
                written.replace(',', "")
            ));
        }
    }
    notes
}

/// Whether the last square bracket before this position opens a label.
fn is_in_label(text: &str, position: usize) -> bool {
    text[..position].chars().rfind(|&c| c == '[' || c == ']') == Some('[')
}

/// The span of one to three digits, this comma and exactly three digits, if those are there.
fn number_around(text: &str, comma: usize) -> Option<Range<usize>> {
    let before = text[..comma].bytes().rev().take_while(u8::is_ascii_digit).count();
    let after = text[comma + 1..].bytes().take_while(u8::is_ascii_digit).count();
    ((1..=3).contains(&before) && after == 3).then(|| comma - before..comma + 1 + after)
}

/// Whether the comma stands between two plain numbers in a call of `max` or `min`.
fn separates_constants(tree: &Tree, comma: usize) -> bool {
    let is_number = |node: &&Node| matches!(node.kind, NodeKind::Number(_));
    let mut calls = tree.nodes();
    calls.retain(|node| matches!(node.kind, NodeKind::MinMax(..)));
    calls.iter().any(|call| {
        let arguments = call.kind.children();
        arguments.windows(2).any(|pair| pair[0].span.end == comma && pair.iter().all(is_number))
    })
}
