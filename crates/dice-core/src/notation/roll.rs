//! The simulated route: rolling the dice as a player would, left to right.

use super::pool::{EXTRA_ROLLS, Pool, Reroll};
use super::tree::{End, Kind, Node};
use crate::Roller;

pub fn roll(node: &Node, roller: &mut dyn Roller) -> i64 {
    match &node.kind {
        Kind::Number(number) => *number,
        Kind::Pool(pool) => roll_pool(pool, roller),
        Kind::Negative(inner) => -roll(inner, roller),
        Kind::Binary(operator, left, right) => {
            operator.apply(roll(left, roller), roll(right, roller))
        }
        Kind::Extreme(end, first, rest) => {
            let pick = if *end == End::Highest { i64::max } else { i64::min };
            let first = roll(first, roller);
            rest.iter().map(|node| roll(node, roller)).fold(first, pick)
        }
    }
}

fn roll_pool(pool: &Pool, roller: &mut dyn Roller) -> i64 {
    if let Pool { reroll: None, explode: None, keep: None, success: None, faces, dice } = pool {
        // The commonest pool, in a loop with nothing to decide.
        return (0..*dice).map(|_| faces.value(roller.roll(faces.sides()))).sum();
    }
    let top = pool.explode.map(|_| pool.faces.top());
    let dice = (0..pool.dice).map(|_| roll_die(pool, top, roller));
    if pool.keep.is_none() {
        return dice.map(|die| pool.die_scores(die)).sum();
    }
    let mut dice: Vec<i64> = dice.collect();
    dice.sort_unstable();
    let kept = match pool.kept() {
        (End::Highest, kept) => &dice[dice.len() - kept as usize..],
        (End::Lowest, kept) => &dice[..kept as usize],
    };
    kept.iter().map(|&die| pool.die_scores(die)).sum()
}

/// One die, finished with all its rerolls and explosions before the next is picked up.
#[inline(always)]
fn roll_die(pool: &Pool, explodes_on: Option<i64>, roller: &mut dyn Roller) -> i64 {
    let mut die = 0;
    for _ in 0..=EXTRA_ROLLS {
        let face = roll_face(pool, roller);
        die += pool.roll_scores(face);
        if Some(face) != explodes_on {
            break;
        }
    }
    die
}

#[inline(always)]
fn roll_face(pool: &Pool, roller: &mut dyn Roller) -> i64 {
    let mut throw = || pool.faces.value(roller.roll(pool.faces.sides()));
    let mut face = throw();
    match pool.reroll {
        Some((Reroll::Once, when)) if when.holds(face) => face = throw(),
        Some((Reroll::Repeatedly, when)) => {
            while when.holds(face) {
                face = throw();
            }
        }
        _ => {}
    }
    face
}
