//! A pool, what is asked of it, and the fastest way to roll it.

use super::lanes::Lanes;
use super::strides::Strides;
use super::throw::Held;
use crate::notation::die::Die;
use crate::notation::members::{Fact, Keep, kept};
use crate::notation::tree::Pool;
use crate::{Roller, Seeded};

/// The place of a number in a program's memory.
pub type Cell = usize;

/// What is wanted of a pool's members.
#[derive(Debug)]
pub struct Asked {
    pub keeps: Vec<Keep>,
    /// Each fact, and the cell for its answer.
    pub facts: Vec<(Fact, Cell)>,
}

impl Asked {
    /// Whether the members can be forgotten as they come, for a running score of each fact.
    pub fn adds_up(&self) -> bool {
        self.keeps.is_empty() && self.facts.iter().all(|(fact, _)| fact.adds_up())
    }

    pub fn answer(&self, members: &mut [i64], cells: &mut [i64]) {
        sort(members);
        let members = &members[kept(&self.keeps, members.len())];
        self.facts.iter().for_each(|&(fact, cell)| cells[cell] = fact.of(members));
    }
}

/// A few members are sorted without a branch, since those on random numbers cannot be foreseen.
fn sort(members: &mut [i64]) {
    if members.len() > 16 {
        return members.sort_unstable();
    }
    for end in 1..members.len() {
        let mut highest = members[end];
        for member in &mut members[..end] {
            (*member, highest) = (highest.min(*member), highest.max(*member));
        }
        members[end] = highest;
    }
}

/// Room to work in, kept from trial to trial.
#[derive(Default)]
pub struct Scratch {
    pub members: Vec<i64>,
    /// All zero between pools.
    alike: Vec<u32>,
}

/// A pool of like dice.
#[derive(Debug)]
pub struct Hand {
    pub die: Die,
    /// The cell that says how many.
    pub count: Cell,
    pub asked: Asked,
    method: Method,
}

#[derive(Debug)]
enum Method {
    /// One fact that adds up, in strides.
    Sum(Strides<i64>, Cell),
    /// Any facts of members that lie close to this lowest value, in strides.
    Lanes(Strides<Lanes>, i64),
    /// Die by die, for facts that add up.
    Scores,
    /// Die by die, for `match` and `distinct` of so many values from this lowest one.
    Alike(usize, i64),
    /// Die by die, and sorted.
    Sorted,
}

impl Hand {
    pub fn new(pool: &Pool, die: &Die, count: Cell, asked: Asked) -> Self {
        let (most, bounds) = (pool.size().high, pool.member_bounds());
        let (lowest, spread) = (bounds.low, bounds.high - bounds.low);
        let in_strides = match asked.facts[..] {
            [(fact, cell)] if asked.adds_up() => {
                Strides::of(die, most, &|member| fact.score(member)).map(|it| Method::Sum(it, cell))
            }
            _ if Lanes::hold(most, spread) => {
                let strides = Strides::of(die, most, &|member| Lanes::one(member - lowest));
                strides.map(|it| Method::Lanes(it, lowest))
            }
            _ => None,
        };
        let is_alike = |(fact, _): &(Fact, Cell)| matches!(fact, Fact::Match | Fact::Distinct);
        let method = in_strides.unwrap_or(if asked.adds_up() {
            Method::Scores
        } else if asked.keeps.is_empty() && asked.facts.iter().all(is_alike) && spread < 1 << 16 {
            Method::Alike(spread as usize + 1, lowest)
        } else {
            Method::Sorted
        });
        Self { die: die.clone(), count, asked, method }
    }

    /// Rolls the pool, and puts the answers in their cells.
    #[inline]
    pub fn roll(&self, roller: &mut Seeded, cells: &mut [i64], scratch: &mut Scratch) {
        let dice = cells[self.count].max(0) as u32;
        match &self.method {
            Method::Sum(strides, cell) => cells[*cell] = strides.roll(dice, roller),
            Method::Lanes(strides, lowest) => {
                let all = strides.roll(dice, roller);
                let left = all.only(kept(&self.asked.keeps, all.members()));
                for &(fact, cell) in &self.asked.facts {
                    cells[cell] = left.fact(fact, *lowest);
                }
            }
            _ => self.roll_die_by_die(dice, roller, cells, scratch),
        }
    }

    fn roll_die_by_die(
        &self,
        dice: u32,
        roller: &mut Seeded,
        cells: &mut [i64],
        room: &mut Scratch,
    ) {
        let (Scratch { members, alike }, sides) = (room, self.die.faces.sides());
        members.clear();
        if self.die.is_plain() {
            members.extend((0..dice).map(|_| self.die.faces.value(roller.roll(sides))));
        } else {
            let (mut held, mut left) = (Held::default(), dice);
            while left > 0 {
                let thrown = held.throw(&self.die, roller.roll(sides));
                members.extend(thrown.member);
                left -= u32::from(thrown.is_last);
            }
        }
        match self.method {
            Method::Scores => {
                self.asked.facts.iter().for_each(|&(fact, cell)| cells[cell] = fact.of(members));
            }
            Method::Alike(values, lowest) => {
                alike.resize(values.max(alike.len()), 0);
                let (mut most, mut distinct) = (0, 0u32);
                for member in &*members {
                    let times = &mut alike[member.wrapping_sub(lowest) as usize];
                    distinct = distinct.wrapping_add((*times == 0).into());
                    *times = times.wrapping_add(1);
                    most = most.max(*times);
                }
                members.iter().for_each(|member| alike[member.wrapping_sub(lowest) as usize] = 0);
                for &(fact, cell) in &self.asked.facts {
                    cells[cell] = if fact == Fact::Match { most } else { distinct }.into();
                }
            }
            _ => self.asked.answer(members, cells),
        }
    }

    /// About how many of the processor's cycles so many dice take.
    pub fn cycles(&self, dice: f64) -> f64 {
        match &self.method {
            Method::Sum(strides, _) => strides.cycles(dice),
            Method::Lanes(strides, _) => strides.cycles(dice) + 15.0,
            _ => 10.0 * dice + 15.0,
        }
    }
}
