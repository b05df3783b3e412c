//! A pool of small numbers as counts in *lanes* of 16 bits, four to a word, so that one addition
//! serves four counts. No fact about it needs sorting.

use std::iter;

use super::asked::Asked;
use super::strides::{Gain, Strides};
use crate::Seeded;
use crate::notation::die_spec::DieSpec;
use crate::notation::pool::Pool;
use crate::notation::pool::{Aggregate, kept_range};

/// Enough for a d20, and a last lane that stays empty.
const WORDS: usize = 6;

/// A 1 in every lane.
const ONES: u64 = 0x0001_0001_0001_0001;

/// For each value from the pool's lowest upward, how many members are at least that. For a bare
/// `match`, which needs no order, it is how many are exactly that. A lane's top bit stays clear.
pub type Lanes = [u64; WORDS];

impl Gain for Lanes {
    #[inline(always)]
    fn plus(mut self, other: &Self) -> Self {
        for word in 0..WORDS {
            self[word] = self[word].wrapping_add(other[word]);
        }
        self
    }
}

/// The tables for rolling one pool.
#[derive(Debug)]
pub struct InLanes {
    pub strides: Strides<Lanes>,
    /// The value that the first lane stands for.
    lowest: i64,
    /// How many lanes a member can reach.
    values: usize,
}

impl InLanes {
    /// `None` if the pool's members are too many, or too far apart.
    pub fn of(pool: &Pool, die: &DieSpec, asked: &Asked) -> Option<Self> {
        let (most, bounds) = (pool.size().high, pool.member_bounds());
        let values = usize::try_from(bounds.high - bounds.low + 1).ok()?;
        if most > i16::MAX.into() || values >= 4 * WORDS {
            return None;
        }
        let lanes_of = |member: i64| {
            let (last, mut lanes) = ((member - bounds.low) as usize, Lanes::default());
            let first = if is_bare_match(asked) { last } else { 0 };
            (first..=last).for_each(|lane| lanes[lane / 4] |= 1 << (16 * (lane % 4)));
            lanes
        };
        Some(Self { strides: Strides::of(die, most, &lanes_of)?, lowest: bounds.low, values })
    }

    /// Rolls pools of so many dice until there is no more room for their answers.
    #[inline(never)]
    pub fn roll(
        &self,
        dice: u32,
        asked: &Asked,
        roller: &mut Seeded,
        answers: &mut [i64],
        pools: &mut Vec<Lanes>,
    ) {
        let (words, facts) = (self.values.div_ceil(4).min(WORDS), asked.facts.len());
        pools.resize(answers.len() / facts, Lanes::default());
        self.strides.fill(dice, roller, pools);
        if !asked.keeps.is_empty() {
            let (mut members, mut above, mut not_below) = (0, 0, 0);
            for pool in &mut *pools {
                if members != lane(pool, 0) {
                    members = lane(pool, 0);
                    let places = kept_range(&asked.keeps, members as usize);
                    [above, not_below] =
                        [places.end, places.start].map(|at| (members as u64 - at as u64) * ONES);
                }
                for word in &mut pool[..words] {
                    *word = excess(*word, above).wrapping_sub(excess(*word, not_below));
                }
            }
        }
        if is_bare_match(asked) {
            answers
                .iter_mut()
                .zip(&*pools)
                .for_each(|(answer, pool)| *answer = largest(&pool[..words]));
        } else if asked.facts == [Aggregate::Total] {
            answers
                .iter_mut()
                .zip(&*pools)
                .for_each(|(answer, pool)| *answer = self.total(&pool[..words]));
        } else {
            for (answers, pool) in answers.chunks_mut(facts).zip(pools) {
                answers
                    .iter_mut()
                    .zip(&asked.facts)
                    .for_each(|(to, fact)| *to = self.fact(fact, pool));
            }
        }
    }

    #[inline(always)]
    fn total(&self, pool: &[u64]) -> i64 {
        const EVEN_LANES: u64 = 0x0000_FFFF_0000_FFFF;
        let in_pairs = |word: &u64| (word & EVEN_LANES).wrapping_add(word >> 16 & EVEN_LANES);
        let halves = pool.iter().map(in_pairs).fold(0, u64::wrapping_add);
        (self.lowest - 1) * lane(pool, 0)
            + i64::from((halves as u32).wrapping_add((halves >> 32) as u32))
    }

    /// As [`Fact::of`]. Inlined in a loop, it would have every kind of fact worked out in advance.
    #[inline(never)]
    fn fact(&self, fact: &Aggregate, pool: &Lanes) -> i64 {
        let at_least = |value: i64| {
            lane(pool, value.saturating_sub(self.lowest).clamp(0, self.values as i64) as usize)
        };
        let alike = || (0..self.values).map(|at| lane(pool, at).wrapping_sub(lane(pool, at + 1)));
        match *fact {
            Aggregate::Total => self.total(pool),
            Aggregate::Count(condition) => {
                let values = condition.values();
                at_least(values.low) - at_least(values.high.saturating_add(1))
            }
            Aggregate::Nth(k) if lane(pool, 0) < k.into() => 0,
            Aggregate::Nth(k) => {
                self.lowest
                    + (1..self.values).filter(|&at| lane(pool, at) >= k.into()).count() as i64
            }
            Aggregate::Match => alike().fold(0, i64::max),
            Aggregate::Distinct => alike().filter(|&members| members > 0).count() as i64,
            Aggregate::Run => {
                // A bit for each value that came up. Each round takes one bit off every run.
                let came = alike().fold(0u32, |came, members| came << 1 | u32::from(members > 0));
                let rounds = iter::successors(Some(came), |&runs| Some(runs & runs << 1));
                rounds.take_while(|&runs| runs != 0).count() as i64
            }
        }
    }
}

fn is_bare_match(asked: &Asked) -> bool {
    asked.keeps.is_empty() && asked.facts == [Aggregate::Match]
}

#[inline(always)]
fn lane(words: &[u64], lane: usize) -> i64 {
    ((words[lane / 4] >> (16 * (lane % 4))) as u16).into()
}

/// In each lane, by how much `a` is over `b`, or 0. A top bit lent to each lane survives the
/// subtraction only where `a` is no less.
#[inline(always)]
fn excess(a: u64, b: u64) -> u64 {
    const TOPS: u64 = ONES << 15;
    let difference = (a | TOPS).wrapping_sub(b);
    let survivors = difference & TOPS;
    difference & survivors.wrapping_sub(survivors >> 15)
}

#[inline(always)]
fn largest(words: &[u64]) -> i64 {
    let larger = |a: u64, b: u64| b.wrapping_add(excess(a, b));
    let word = words.iter().copied().fold(0, larger);
    let half = larger(word, word >> 32);
    (half as u16).max((half >> 16) as u16).into()
}
