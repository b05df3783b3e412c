//! A pool of like dice, and the fastest way to roll it.

use super::asked::{Asked, Cell};
use super::few::Few;
use super::lanes::{InLanes, Lanes};
use super::strides::Strides;
use super::throw::Held;
use crate::notation::die_spec::{DieSpec, Faces};
use crate::notation::pool::Aggregate;
use crate::notation::pool::Pool;
use crate::{Roller, Seeded};

/// Room to work in, kept from trial to trial.
#[derive(Default)]
pub struct Scratch {
    pub members: Vec<i64>,
    pools: Vec<Lanes>,
    /// All zero between pools.
    alike: Vec<u32>,
}

#[derive(Debug)]
pub struct Hand {
    pub die: DieSpec,
    /// The cell that says how many.
    pub count: Cell,
    /// A cell that is added to the answer. It holds 0 unless the pool has one fact, which adds up.
    pub onto: Cell,
    pub asked: Asked,
    method: Method,
}

#[derive(Debug)]
#[repr(u8)] // A plain tag is quicker to read than one hidden in a field.
enum Method {
    /// One fact that adds up, in strides.
    Sum(Strides<i64>),
    /// Any facts of members that lie close together, in strides.
    Lanes(InLanes),
    /// Die by die, for the total of plain numbered dice.
    Total,
    /// Die by die, for their total with a few kept or dropped.
    Few(Few),
    /// Die by die, for other facts that add up.
    Scores,
    /// Die by die, for `match` and `distinct` of so many values from this lowest one.
    Alike(usize, i64),
    /// Die by die, and sorted.
    Sorted,
}

impl Hand {
    pub fn new(pool: &Pool, die: &DieSpec, count: Cell, onto: Cell, asked: Asked) -> Self {
        let (most, bounds) = (pool.size().high, pool.member_bounds());
        let (lowest, spread) = (bounds.low, bounds.high - bounds.low);
        let is_plain_total = asked.facts == [Aggregate::Total]
            && die.is_plain()
            && matches!(die.faces, Faces::Numbered(_));
        let in_strides = match asked.facts[..] {
            _ if is_plain_total && asked.is_additive() && (most == 1 || spread >= 128) => {
                Some(Method::Total)
            }
            [fact] if asked.is_additive() => {
                Strides::of(die, most, &|member| fact.score(member)).map(Method::Sum)
            }
            _ => InLanes::of(pool, die, &asked).map(Method::Lanes),
        };
        let is_alike = |fact: &Aggregate| matches!(fact, Aggregate::Match | Aggregate::Distinct);
        let few = Few::of(&asked.keeps).filter(|_| is_plain_total).map(Method::Few);
        let method = in_strides.or(few).unwrap_or(if asked.is_additive() {
            Method::Scores
        } else if asked.keeps.is_empty() && asked.facts.iter().all(is_alike) && spread < 1 << 16 {
            Method::Alike(spread as usize + 1, lowest)
        } else {
            Method::Sorted
        });
        Self { die: die.clone(), count, onto, asked, method }
    }

    /// Rolls the pool, and puts the answers in their cells.
    #[inline(always)]
    pub fn roll(&self, roller: &mut Seeded, cells: &mut [i64], room: &mut Scratch) {
        let (dice, first) = (cells[self.count], self.asked.cells.start);
        match &self.method {
            Method::Sum(strides) if strides.is_steady() => {
                cells[first] = strides.roll_steady(dice.max(0) as u32, roller);
            }
            _ => self.roll_many(dice, roller, &mut cells[self.asked.cells.clone()], room),
        }
        cells[first] += cells[self.onto];
    }

    /// Rolls pools of so many dice until there is no more room for their answers.
    pub fn roll_many(
        &self,
        dice: i64,
        roller: &mut Seeded,
        answers: &mut [i64],
        room: &mut Scratch,
    ) {
        let (dice, sides) = (dice.max(0) as u32, self.die.faces.sides());
        match &self.method {
            Method::Sum(strides) => strides.fill(dice, roller, answers),
            Method::Total => {
                for answer in answers {
                    let add = |total: i64, _| total.wrapping_add(roller.roll(sides).into());
                    *answer = (0..dice).fold(0, add);
                }
            }
            Method::Few(few) => few.roll(dice, sides, roller, answers),
            Method::Lanes(lanes) => lanes.roll(dice, &self.asked, roller, answers, &mut room.pools),
            _ => self.die_by_die(dice, roller, answers, room),
        }
    }

    #[inline(never)]
    fn die_by_die(
        &self,
        dice: u32,
        roller: &mut Seeded,
        mut answers: &mut [i64],
        room: &mut Scratch,
    ) {
        let (Scratch { members, alike, .. }, facts) = (room, &self.asked.facts);
        while let Some((these, rest)) = answers.split_at_mut_checked(facts.len()) {
            self.list_members(dice, roller, members);
            let pairs = these.iter_mut().zip(facts);
            match self.method {
                Method::Scores => pairs.for_each(|(answer, fact)| *answer = fact.evaluate(members)),
                Method::Alike(values, lowest) => {
                    alike.resize(values.max(alike.len()), 0);
                    let (most, distinct) = count_alike(members, lowest, alike);
                    pairs.for_each(|(to, fact)| {
                        *to = if *fact == Aggregate::Match { most } else { distinct }
                    });
                }
                _ => self.asked.answer(members, these),
            }
            answers = rest;
        }
    }

    fn list_members(&self, mut dice: u32, roller: &mut Seeded, members: &mut Vec<i64>) {
        if let (true, &Faces::Numbered(sides)) = (self.die.is_plain(), &self.die.faces) {
            members.resize(dice as usize, 0);
            return roller.fill(sides, members);
        }
        members.clear();
        let mut held = Held::default();
        while dice > 0 {
            let thrown = held.throw(&self.die, roller.roll(self.die.faces.sides()));
            members.extend(thrown.member);
            dice -= u32::from(thrown.is_last);
        }
    }

    /// About how many of the processor's cycles so many dice take.
    pub fn cycles(&self, dice: f64) -> f64 {
        match &self.method {
            Method::Sum(strides) => strides.cycles(dice),
            Method::Total => 4.0 * dice,
            Method::Few(_) => 6.0 * dice + 10.0,
            Method::Lanes(lanes) => lanes.strides.cycles(dice) + 10.0,
            _ => 10.0 * dice + 20.0,
        }
    }
}

/// The most members alike, and how many different values there are.
fn count_alike(members: &[i64], lowest: i64, alike: &mut [u32]) -> (i64, i64) {
    let (mut most, mut distinct) = (0, 0u32);
    for member in members {
        let times = &mut alike[member.wrapping_sub(lowest) as usize];
        distinct = distinct.wrapping_add((*times == 0).into());
        *times = times.wrapping_add(1);
        most = most.max(*times);
    }
    if alike.len() <= 16 * members.len() {
        alike.fill(0);
    } else {
        members.iter().for_each(|member| alike[member.wrapping_sub(lowest) as usize] = 0);
    }
    (most.into(), distinct.into())
}
