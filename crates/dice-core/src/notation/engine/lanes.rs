//! A pool of small numbers as a row of counts, which the processor handles several at a time. No
//! fact about it needs sorting or a branch.

use std::array;

use super::asked::Asked;
use super::strides::{Gain, Strides};
use crate::Seeded;
use crate::notation::die::Die;
use crate::notation::members::{Fact, Keep, kept};
use crate::notation::tree::Pool;

/// Enough for a d20, and a last one that stays empty.
const LANES: usize = 24;

/// The tables for rolling one pool.
#[derive(Debug)]
pub struct InLanes {
    pub strides: Strides<Lanes>,
    /// The value that the first lane stands for.
    lowest: i64,
}

impl InLanes {
    /// `None` if the pool's members are too many, or too far apart.
    pub fn of(pool: &Pool, die: &Die, asked: &Asked) -> Option<Self> {
        let (most, bounds) = (pool.size().high, pool.member_bounds());
        if most > (u16::MAX / 3).into() || bounds.high - bounds.low >= LANES as i64 - 1 {
            return None;
        }
        let lanes_of = |member: i64| {
            let last = (member - bounds.low) as usize;
            let first = if is_bare_match(asked) { last } else { 0 };
            Lanes(array::from_fn(|lane| (first..=last).contains(&lane).into()))
        };
        Some(Self { strides: Strides::of(die, most, &lanes_of)?, lowest: bounds.low })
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
        // Each pass is a small loop, which the compiler can give to the processor a row at a time.
        pools.resize(answers.len() / asked.facts.len(), Lanes::default());
        self.strides.fill(dice, roller, pools);
        if !asked.keeps.is_empty() {
            keep(&asked.keeps, pools);
        }
        if is_bare_match(asked) {
            answers.iter_mut().zip(pools).for_each(|(answer, pool)| *answer = largest(pool.0));
        } else if asked.facts == [Fact::Total] {
            answers
                .iter_mut()
                .zip(pools)
                .for_each(|(answer, pool)| *answer = pool.total(self.lowest));
        } else {
            for (answers, pool) in answers.chunks_mut(asked.facts.len()).zip(pools) {
                let pairs = answers.iter_mut().zip(&asked.facts);
                pairs.for_each(|(answer, fact)| *answer = pool.fact(fact, self.lowest));
            }
        }
    }
}

fn is_bare_match(asked: &Asked) -> bool {
    asked.keeps.is_empty() && asked.facts == [Fact::Match]
}

fn keep(keeps: &[Keep], pools: &mut [Lanes]) {
    let (mut members, mut highest_dropped, mut left) = (0, 0, 0);
    for Lanes(lanes) in pools {
        if members != lanes[0] {
            members = lanes[0];
            let places = kept(keeps, members as usize);
            (highest_dropped, left) = (members - places.end as i16, places.len() as i16);
        }
        lanes
            .iter_mut()
            .for_each(|lane| *lane = lane.wrapping_sub(highest_dropped).max(0).min(left));
    }
}

/// For each value from the pool's lowest upward, how many members are at least that. For a bare
/// `match`, which needs no order, it is how many are exactly that.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lanes([i16; LANES]);

impl Gain for Lanes {
    #[inline]
    fn plus(self, other: &Self) -> Self {
        Self(array::from_fn(|lane| self.0[lane].wrapping_add(other.0[lane])))
    }
}

impl Lanes {
    #[inline(always)]
    fn total(&self, lowest: i64) -> i64 {
        let columns = columns(self.0, i16::wrapping_add);
        let heights = columns.iter().fold(0u32, |all, &n| all.wrapping_add((n as u16).into()));
        (lowest - 1) * i64::from(self.0[0]) + i64::from(heights)
    }

    /// As [`Fact::of`], where the first lane stands for `lowest`. Inlined in a loop, it would have
    /// every kind of fact worked out in advance.
    #[inline(never)]
    fn fact(&self, fact: &Fact, lowest: i64) -> i64 {
        let members = i64::from(self.0[0]);
        let at_least = |value: i64| {
            i64::from(self.0[value.saturating_sub(lowest).clamp(0, LANES as i64 - 1) as usize])
        };
        match *fact {
            Fact::Total => self.total(lowest),
            Fact::Count(condition) => {
                let values = condition.values();
                at_least(values.low) - at_least(values.high.saturating_add(1))
            }
            Fact::Nth(k) if members < k.into() => 0,
            Fact::Nth(k) => {
                lowest - 1 + count(array::from_fn(|at| (self.0[at] >= k as i16).into()))
            }
            Fact::Match => largest(self.alike()),
            Fact::Distinct => {
                let alike = self.alike();
                count(array::from_fn(|lane| alike[lane].min(1)))
            }
            Fact::Run => {
                let run = |(run, best): (i16, i16), n: &i16| {
                    let run = if *n > 0 { run.wrapping_add(1) } else { 0 };
                    (run, best.max(run))
                };
                self.alike().iter().fold((0, 0), run).1.into()
            }
        }
    }

    /// How many members have each value.
    #[inline(always)]
    fn alike(&self) -> [i16; LANES] {
        array::from_fn(|lane| self.0[lane].wrapping_sub(*self.0.get(lane + 1).unwrap_or(&0)))
    }
}

/// Joins three rows of eight lanes, each of which the processor handles at once. The limit on
/// members leaves room to add them.
#[inline(always)]
fn columns(lanes: [i16; LANES], join: impl Fn(i16, i16) -> i16) -> [i16; 8] {
    array::from_fn(|lane| join(join(lanes[lane], lanes[lane + 8]), lanes[lane + 16]))
}

#[inline(always)]
fn count(flags: [i16; LANES]) -> i64 {
    columns(flags, i16::wrapping_add).into_iter().fold(0, i16::wrapping_add).into()
}

#[inline(always)]
fn largest(lanes: [i16; LANES]) -> i64 {
    lanes.iter().copied().fold(0, i16::max).into()
}
