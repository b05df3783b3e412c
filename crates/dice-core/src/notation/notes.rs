//! What a reader should be told about an expression: caps, modifiers that can do nothing, and
//! where we differ quietly from a popular roller.

use super::operator::{BinaryOperator, Rounding};
use super::pool::Aggregate;
use super::pool::{Members, Pool};
use super::tree::{Node, NodeKind, Tree};

pub fn notes(tree: &Tree) -> Vec<String> {
    let mut notes = Vec::from_iter(super::explosion_cap::note(tree));
    for note in tree.nodes().into_iter().flat_map(about) {
        if !notes.contains(&note) {
            notes.push(note);
        }
    }
    notes
}

fn about(node: &Node) -> Vec<String> {
    match &node.kind {
        NodeKind::Pool(_, pool) => about_dice(pool),
        NodeKind::Binary(BinaryOperator::Divide(Rounding::Implicit), left, by)
            if !divides(by, left) =>
        {
            let note = "Division rounds down, where Roll20 and Foundry keep the fraction. \
                        `ceil(a/b)` and `round(a/b)` round otherwise.";
            vec![note.into()]
        }
        NodeKind::Binary(BinaryOperator::And | BinaryOperator::Or, left, right) => {
            about_logic(left, right)
        }
        NodeKind::MinMax(_, only, rest) if rest.is_empty() => {
            let is_several = only.pool().is_some_and(|pool| pool.kept_size().high > 1);
            let note = || format!("{node} is just the total. `kh` and `kl` pick out one die.");
            Vec::from_iter((is_several || only.free_variables != 0).then(note))
        }
        _ => Vec::new(),
    }
}

/// `2d6 = 7 or 11` and `2d6 = 7 or 2d6 = 11` both read as questions about one roll, and neither is.
fn about_logic(left: &Node, right: &Node) -> Vec<String> {
    fn compared(node: &Node) -> Option<&Node> {
        match &node.kind {
            NodeKind::Binary(BinaryOperator::Compare(_), rolled, _) => Some(rolled),
            NodeKind::Binary(BinaryOperator::And | BinaryOperator::Or, first, _) => compared(first),
            _ => None,
        }
    }
    let fault = match compared(left) {
        Some(_)
            if right.max_dice == 0 && right.free_variables == 0 && compared(right).is_none() =>
        {
            let truth = if right.bounds.high == 0 { "false" } else { "true" };
            format!("{right} alone is always {truth}")
        }
        Some(dice) if dice.max_dice > 0 && compared(right) == Some(dice) && left != right => {
            format!("Each {dice} is a fresh roll")
        }
        _ => return Vec::new(),
    };
    vec![format!("{fault}. To ask twice about one roll, name it, as in `let r=2d6; r=7 or r=11`.")]
}

fn about_dice(pool: &Pool) -> Vec<String> {
    let Members::Dice(count, die) = &pool.members else { return Vec::new() };
    let never_met = |when| die.faces.meeting(when) == 0;
    let is_idle = die.explode.is_some() && die.ways_to_explode() == 0;
    let (idle_condition, on_top) = die.explode.map_or((false, false), |(_, when)| {
        (never_met(when), when.values().low == die.faces.top())
    });
    let notes = [
        (
            die.reroll.is_some_and(|(_, when)| never_met(when)),
            "no face meets the condition, so nothing is rerolled",
        ),
        (idle_condition, "no face meets the condition, so nothing explodes"),
        (is_idle && on_top, "the top face is always rerolled, so nothing explodes"),
        (
            is_idle && !on_top && !idle_condition,
            "the faces that would explode are always rerolled, so nothing explodes",
        ),
        (
            die.explodes_separately() && !pool.keeps.is_empty(),
            "each extra roll is a die of its own, to keep or drop. With `!!` it adds to its die",
        ),
        (
            die.clamp.is_some() && die.explode.is_some(),
            "the bound holds for each roll, and the face that was rolled decides what explodes",
        ),
        (
            matches!(pool.value(), Aggregate::Count(_)) && count.bounds.high == 1,
            "`cs` counts 1 for a success and 0 for a failure. In Roll20 it only highlights the roll",
        ),
    ];
    notes.iter().filter(|note| note.0).map(|(_, note)| format!("In {pool} {note}.")).collect()
}

/// Whether the division is sure to leave nothing over.
fn divides(divisor: &Node, node: &Node) -> bool {
    let by = divisor.bounds.high;
    match &node.kind {
        _ if by != divisor.bounds.low || by == 0 => false,
        _ if by.abs() == 1 => true,
        NodeKind::Number(number) => number % by == 0,
        NodeKind::Binary(BinaryOperator::Multiply, a, b) => {
            divides(divisor, a) || divides(divisor, b)
        }
        NodeKind::Binary(BinaryOperator::Add | BinaryOperator::Subtract, a, b) => {
            divides(divisor, a) && divides(divisor, b)
        }
        _ => false,
    }
}
