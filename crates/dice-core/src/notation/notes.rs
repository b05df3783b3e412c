//! What a reader should be told about an expression: caps, modifiers that can do nothing, and
//! where we differ quietly from a popular roller.

use super::die::{Die, EXTRA_ROLLS};
use super::members::Fact;
use super::operator::{Operator, Rounding};
use super::tree::{Kind, Members, Node, Pool, Tree};

pub fn notes(tree: &Tree) -> Vec<String> {
    let mut notes = Vec::from_iter(cap(tree));
    for note in tree.nodes().into_iter().flat_map(about) {
        if !notes.contains(&note) {
            notes.push(note);
        }
    }
    notes
}

/// About how many times dice are thrown in one roll, at most, explosions aside.
pub fn throws(tree: &Tree) -> u64 {
    // Only `rr` leaves a roll fewer ways to end than the die has sides.
    let each = |die: &Die| (f64::from(die.faces.sides().get()) / die.ways() as f64).max(1.0);
    tree.roots().map(|root| most(root, &each)).sum::<f64>() as u64
}

/// The most that a measure of each die can add up to in one roll.
fn most(node: &Node, each: &dyn Fn(&Die) -> f64) -> f64 {
    let of = |node| most(node, each);
    let times = |count: &Node| count.bounds.as_count().high as f64;
    match &node.kind {
        Kind::Pool(_, Pool { members: Members::Dice(count, die), .. }) => {
            of(count) + times(count) * each(die)
        }
        Kind::Repeat(count, inner) => of(count) + times(count) * of(inner),
        Kind::If(parts) => of(&parts[0]) + of(&parts[1]).max(of(&parts[2])),
        kind => kind.children().into_iter().map(of).sum(),
    }
}

fn cap(tree: &Tree) -> Option<String> {
    // Logarithms keep a tiny chance from vanishing beside 1.
    let risk = |die: &Die| {
        let explodes = die.ways_to_explode() as f64 / die.ways() as f64;
        -(-explodes.powi(EXTRA_ROLLS as i32 + 1)).ln_1p()
    };
    let risk: f64 = tree.roots().map(|root| most(root, &risk)).sum();
    let varies = tree.nodes().iter().any(|node| match &node.kind {
        Kind::Repeat(count, _) | Kind::Pool(_, Pool { members: Members::Dice(count, _), .. }) => {
            count.bounds.low < count.bounds.high
        }
        kind => matches!(kind, Kind::If(_)),
    });
    (risk > 0.0).then(|| {
        format!(
            "Explosions are capped at {EXTRA_ROLLS} extra rolls a die, exact and simulated \
             alike. The chance that the cap matters to a roll is {}{:.1e}.",
            if varies { "at most " } else { "" },
            -(-risk).exp_m1()
        )
    })
}

fn about(node: &Node) -> Vec<String> {
    match &node.kind {
        Kind::Pool(_, pool) => about_dice(pool),
        Kind::Binary(Operator::Divide(Rounding::Unsaid), left, by) if !divides(by, left) => {
            let note = "Division rounds down, where Roll20 and Foundry keep the fraction. \
                        `ceil(a/b)` and `round(a/b)` round otherwise.";
            vec![note.into()]
        }
        Kind::Binary(Operator::And | Operator::Or, left, right) => about_logic(left, right),
        Kind::Extreme(_, only, rest) if rest.is_empty() => {
            let is_several = only.pool().is_some_and(|pool| pool.kept_size().high > 1);
            let note = || format!("{node} is just the total. `kh` and `kl` pick out one die.");
            Vec::from_iter((is_several || only.names != 0).then(note))
        }
        _ => Vec::new(),
    }
}

/// `2d6 = 7 or 11` and `2d6 = 7 or 2d6 = 11` both read as questions about one roll, and neither is.
fn about_logic(left: &Node, right: &Node) -> Vec<String> {
    fn compared(node: &Node) -> Option<&Node> {
        match &node.kind {
            Kind::Binary(Operator::Compare(_), rolled, _) => Some(rolled),
            Kind::Binary(Operator::And | Operator::Or, first, _) => compared(first),
            _ => None,
        }
    }
    let fault = match compared(left) {
        Some(_) if right.dice == 0 && right.names == 0 && compared(right).is_none() => {
            let truth = if right.bounds.high == 0 { "false" } else { "true" };
            format!("{right} alone is always {truth}")
        }
        Some(dice) if dice.dice > 0 && compared(right) == Some(dice) && left != right => {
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
            die.splits() && !pool.keeps.is_empty(),
            "each extra roll is a die of its own, to keep or drop. With `!!` it adds to its die",
        ),
        (
            die.bound.is_some() && die.explode.is_some(),
            "the bound holds for each roll, and the face that was rolled decides what explodes",
        ),
        (
            matches!(pool.value(), Fact::Count(_)) && count.bounds.high == 1,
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
        Kind::Number(number) => number % by == 0,
        Kind::Binary(Operator::Multiply, a, b) => divides(divisor, a) || divides(divisor, b),
        Kind::Binary(Operator::Add | Operator::Subtract, a, b) => {
            divides(divisor, a) && divides(divisor, b)
        }
        _ => false,
    }
}
