//! The exact route: counting the ways of every result.

use num_bigint::BigUint;
use num_traits::Zero;

use super::error::Fault;
use super::pool::{EXTRA_ROLLS, Pool};
use super::tree::{End, Kind, Node, Operator};
use crate::exact::weights::Weights;
use crate::exact::{keep, power, sum};

pub fn count(node: &Node) -> Result<Weights, Fault> {
    Ok(match &node.kind {
        Kind::Number(number) => Weights::certain(*number),
        Kind::Pool(pool) => count_pool(pool),
        Kind::Negative(inner) => count(inner)?.negated(),
        Kind::Binary(Operator::Add, left, right) => sum::sum(&count(left)?, &count(right)?),
        Kind::Binary(Operator::Subtract, left, right) => {
            sum::sum(&count(left)?, &count(right)?.negated())
        }
        Kind::Binary(operator, left, right) => {
            let rights = count(right)?;
            if *operator == Operator::Divide && !rights.within(0..=0).is_zero() {
                let fault = Fault::new(right.span.start, "This divisor can be zero.");
                let guard = if rights.high() > 0 { format!("max(1,{right})") } else { "2".into() };
                return Err(fault.or_write(right.span.clone(), guard));
            }
            count(left)?.pairwise(&rights, |a, b| operator.apply(a, b))
        }
        Kind::Extreme(end, first, rest) => {
            // The lowest of some rolls is the negative of the highest of their negatives.
            let upright = |roll: Weights| if *end == End::Highest { roll } else { roll.negated() };
            let with = |best: Weights, next| Ok(best.higher(&upright(count(next)?)));
            upright(rest.iter().try_fold(upright(count(first)?), with)?)
        }
    })
}

fn count_pool(pool: &Pool) -> Weights {
    let die = count_die(pool);
    let scores = die.iter().map(|(value, ways)| (pool.die_scores(value), ways));
    let ranked: Vec<(i64, &BigUint)> = match pool.kept() {
        (_, kept) if kept == pool.dice => {
            return power::repeated(&scores.map(|(s, ways)| (s, ways.clone())).collect(), kept);
        }
        (End::Highest, _) => scores.rev().collect(),
        (End::Lowest, _) => scores.collect(),
    };
    keep::best_of(&ranked, pool.dice, pool.kept().1)
}

/// One die is some rolls of the top face and then a last roll. The rolls that it never needed
/// still multiply its ways, so that every path shares one denominator.
fn count_die(pool: &Pool) -> Weights {
    let (top, ways_of_side) = (pool.faces.top(), &pool.ways_of_side());
    let (top_ways, all_ways) = pool.ways_of_top();
    let most = if pool.explode.is_some() { EXTRA_ROLLS } else { 0 };
    let paths = (0..=most).flat_map(|tops| {
        let ways = BigUint::from(top_ways).pow(tops) * BigUint::from(all_ways).pow(most - tops);
        let so_far = pool.roll_scores(top) * i64::from(tops);
        (1..=pool.faces.sides().get())
            .map(|side| pool.faces.value(side))
            .filter(move |&last| last != top || tops == most)
            .map(move |last| (so_far + pool.roll_scores(last), &ways * ways_of_side(last)))
    });
    paths.collect()
}
