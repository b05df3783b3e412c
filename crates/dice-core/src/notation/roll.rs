//! The simulated route: rolling the dice as a player would, left to right.

use super::die::{Die, EXTRA_ROLLS};
use super::members::{Fact, kept};
use super::tree::{Kind, Members, Node, Pool, Tree};
use crate::Roller;

pub fn roll(tree: &Tree, roller: &mut dyn Roller) -> i64 {
    let mut slots = vec![0; tree.slots];
    for name in &tree.names {
        let members = match name.value.pool() {
            Some(pool) => kept_members(pool, &slots, roller),
            None => vec![value(&name.value, &slots, roller)],
        };
        name.asked.iter().for_each(|&(fact, slot)| slots[slot] = fact.of(&members));
    }
    value(&tree.body, &slots, roller)
}

/// Rolls one node, whose names have been rolled into their slots.
pub fn value(node: &Node, slots: &[i64], roller: &mut dyn Roller) -> i64 {
    let mut roll = |node| value(node, slots, roller);
    match &node.kind {
        Kind::Number(number) => *number,
        Kind::Named(named) => slots[named.slot],
        Kind::Pool(fact, pool) => fact_of(*fact, pool, slots, roller),
        Kind::Unary(unary, inner) => unary.apply(roll(inner)),
        Kind::Binary(operator, left, right) => operator.apply(roll(left), roll(right)),
        Kind::Extreme(pick, first, rest) => {
            rest.iter().fold(roll(first), |best, next| pick.apply(best, roll(next)))
        }
        Kind::If(parts) => {
            let [test, yes, no] = &**parts;
            if roll(test) != 0 { roll(yes) } else { roll(no) }
        }
        Kind::Repeat(times, inner) => (0..roll(times)).map(|_| roll(inner)).sum(),
    }
}

fn fact_of(fact: Fact, pool: &Pool, slots: &[i64], roller: &mut dyn Roller) -> i64 {
    match &pool.members {
        // The commonest pools need no list of their members.
        Members::Dice(count, die) if fact.adds_up() && pool.keeps.is_empty() => {
            let mut total = 0;
            for _ in 0..value(count, slots, roller) {
                roll_die(die, roller, |member| total += fact.score(member));
            }
            total
        }
        _ => fact.of(&kept_members(pool, slots, roller)),
    }
}

/// In rising order.
fn kept_members(pool: &Pool, slots: &[i64], roller: &mut dyn Roller) -> Vec<i64> {
    let mut members = Vec::new();
    match &pool.members {
        Members::Group(items) => members.extend(items.iter().map(|it| value(it, slots, roller))),
        Members::Dice(count, die) => {
            for _ in 0..value(count, slots, roller) {
                roll_die(die, roller, |member| members.push(member));
            }
        }
    }
    members.sort_unstable();
    let kept = kept(&pool.keeps, members.len());
    members.truncate(kept.end);
    members.drain(..kept.start);
    members
}

/// One die, finished with all its rerolls and explosions before the next is picked up.
fn roll_die(die: &Die, roller: &mut dyn Roller, mut member: impl FnMut(i64)) {
    let mut total = 0;
    for _ in 0..=EXTRA_ROLLS {
        let face = die.roll_face(|sides| roller.roll(sides));
        if die.splits() {
            member(die.counts_as(face));
        }
        total += die.counts_as(face);
        if !die.explodes_on(face) {
            break;
        }
    }
    if !die.splits() {
        member(total);
    }
}
