//! Sizing up one pool, whose count or items have been sized up. It mirrors `pools`.

use num_integer::Integer;

use super::packing::Packing;
use super::{patterns, sweep};
use crate::exact::shape::{Cost, Shape};
use crate::exact::{keep, keep_mixed, mix, power, sum};
use crate::notation::bounds::Bounds;
use crate::notation::die_spec::{DieSpec, Faces, MAX_EXTRA_ROLLS};
use crate::notation::pool::Pool;
use crate::notation::pool::{Aggregate, kept_end, kept_range};

/// Bounds on a result and on the work of reaching it.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub shape: Shape,
    pub cost: Cost,
}

impl Plan {
    /// Works out `self`, then `other`, then joins them into `shape`.
    pub fn with(self, other: Self, shape: Shape, joining: Cost) -> Self {
        let (first, both) = (self.shape.bytes(), self.shape.bytes() + other.shape.bytes());
        Self { shape, cost: self.cost.then(first, other.cost).then(both, joining) }
    }
}

pub fn limits(bounds: Bounds) -> (i128, i128) {
    (bounds.low.into(), bounds.high.into())
}

/// A shape of which little is known but its range.
pub fn shape_within(Bounds { low, high }: Bounds, len: f64, bits: f64) -> Shape {
    Shape::new(low.into(), high.into(), (low < high).into(), len, bits)
}

pub fn repeat(counts: Shape, each: Shape) -> Plan {
    let [fewest, most] = [counts.low, counts.high].map(|count| count.max(0) as u32);
    let (longest, mut cost) = (each.times(most), power::cost(each, most));
    let step = if fewest < most { each.step.gcd(&each.low) } else { each.step };
    let Shape { low, high, .. } = longest.or(each.times(fewest));
    let shape = Shape::new(low, high, step, longest.len * counts.len, longest.bits + counts.bits);
    if counts.len > 1.0 {
        let between = each.times((f64::from(most) / counts.len).ceil() as u32);
        cost = cost.then(shape.bytes(), sum::cost(shape, between).times(counts.len / 2.0));
    }
    Plan { shape: if fewest == most && counts.bits == 0.0 { longest } else { shape }, cost }
}

pub fn dice(counts: Shape, die: &DieSpec, pool: &Pool, asked: &Packing) -> Plan {
    let (whole, dice) = (die_shape(die, die.max_extra_rolls()), counts.high.max(0) as u32);
    let bounded = whole.within(limits(die.total_bounds()));
    let scores =
        scores(bounded, if die.explodes_separately() { MAX_EXTRA_ROLLS + 1 } else { 1 }, asked);
    let left = kept_range(&pool.keeps, dice as usize).len() as u32;
    let keys = |bits| shape_within(asked.bounds(), keys(whole, pool, asked), bits);
    let bits = whole.bits * f64::from(dice);
    let Plan { shape, cost } = if asked.is_additive() && pool.keeps.is_empty() {
        repeat(counts, scores)
    } else {
        let size = f64::from(dice);
        let (shape, cost) = if die.explodes_separately() {
            let hands = (size + 1.0) * (f64::from(MAX_EXTRA_ROLLS) * size / 2.0 + 1.0);
            (keys(bits), sweep(die_shape(die, 0), hands, pool, asked, bits))
        } else if asked.is_additive() && left == dice {
            (scores.times(dice), power::cost(scores, dice))
        } else if asked.is_additive() && kept_end(&pool.keeps, dice as usize).is_some() {
            (keep::shape(scores, dice, left), keep::cost(scores, whole.len, dice, left))
        } else if left == dice && patterns::fits(whole, asked) {
            (keys(bits), patterns::cost(whole, dice, asked))
        } else {
            (keys(bits), sweep(whole, 1.0, pool, asked, bits))
        };
        if counts.low == counts.high && counts.bits == 0.0 {
            Plan { shape, cost }
        } else {
            let (shape, mixing) = mix::plan(counts, shape_within(asked.bounds(), shape.len, bits));
            Plan { shape, cost: cost.times(counts.len / 2.0 + 0.5).then(shape.bytes(), mixing) }
        }
    };
    Plan { shape, cost: die_cost(die).then(whole.bytes(), cost) }
}

pub fn group(items: &[Shape], pool: &Pool, asked: &Packing) -> Plan {
    let any = items[1..].iter().fold(items[0], |any, &item| any.or(item));
    let (size, left) = (items.len(), kept_range(&pool.keeps, items.len()).len());
    let shape = shape_within(asked.bounds(), keys(any, pool, asked), any.bits);
    let cost = if asked.is_additive() && left == size {
        let each = items.iter().map(|&item| sum::cost(shape, scores(item, 1, asked)));
        each.fold(Cost::default(), |cost, next| cost.then(0.0, next))
    } else if asked.is_additive() && kept_end(&pool.keeps, size).is_some() {
        keep_mixed::cost(scores(any, 1, asked), any.len, size, left, any.bits)
    } else {
        // Plain dice merge into one kind as the pass goes down. Other kinds multiply the states.
        let is_plain = |item: &&Shape| item.runs == 1.0 && item.low == any.low;
        let mut others: Vec<_> =
            items.iter().filter(|it| !is_plain(it)).map(|it| (it.low, it.high)).collect();
        others.sort_unstable();
        let hands: f64 =
            others.chunk_by(|a, b| a == b).map(|kind| kind.len() as f64 + 1.0).product();
        sweep(any, hands * (others.len() as f64 + 1.0), pool, asked, any.bits)
    };
    Plan { shape, cost }
}

/// The shape of what a die adds to a key, if it brings at most so many members.
fn scores(die: Shape, members: u32, asked: &Packing) -> Shape {
    let counts = asked.facts().filter(|fact| matches!(fact, Aggregate::Count(_))).count() as f64;
    if counts == 0.0 {
        return die;
    }
    let key = |total: i128, count: u32| {
        asked.key(|fact| if fact == Aggregate::Total { total as i64 } else { count.into() })
    };
    let kinds =
        if asked.has(Aggregate::Total) { die.len } else { (2.0 * counts + 1.0).min(die.len) };
    let bounds = Bounds { low: key(die.low, 0), high: key(die.high, members) };
    shape_within(bounds, kinds * f64::from(members * members), die.bits)
}

/// At most how many keys a pool of such members has.
fn keys(member: Shape, pool: &Pool, asked: &Packing) -> f64 {
    let size = pool.kept_size().high as u32;
    let each = asked.facts().map(|fact| match fact {
        Aggregate::Total => member.or(Shape::new(0, 0, 0, 1.0, 0.0)).times(size).len,
        Aggregate::Nth(_) => member.len,
        Aggregate::Distinct | Aggregate::Run => member.len.min(f64::from(size)) + 1.0,
        Aggregate::Count(_) | Aggregate::Match => f64::from(size) + 1.0,
    });
    each.product::<f64>().min(Shape { len: member.len + 1.0, ..member }.hands(size))
}

/// `hands` is how many times the kinds of member multiply the states.
fn sweep(member: Shape, hands: f64, pool: &Pool, asked: &Packing, bits: f64) -> Cost {
    let size = pool.size().high as usize;
    let window = kept_range(&pool.keeps, size);
    let depth = match asked.deepest() as usize {
        0 => window.end.min(size - window.start),
        k if asked.facts().all(|fact| matches!(fact, Aggregate::Nth(_))) => size - window.end + k,
        _ => size - window.start,
    };
    let streaks = if asked.has(Aggregate::Run) { member.len.min(size as f64) / 2.0 } else { 1.0 };
    // A set of any size can come up early on, where totals and counts grow steadily.
    let sets = if asked.has(Aggregate::Match) { 2.5 } else { 1.0 };
    let placings = Shape { len: member.len + 1.0, ..member }.hands(depth as u32);
    // On average a state is part of the way along, in members placed and in values passed.
    let states =
        hands * (depth as f64 * keys(member, pool, asked) * streaks * sets / 4.0).min(placings);
    let step = sweep::step_cost(states, bits / 64.0);
    let steps = member.len * (size as f64 - depth as f64 / 2.0 + 1.0) / 2.0;
    Cost { nanos: states * steps * step.nanos, bytes: 2.0 * states * step.bytes }
}

pub fn die_cost(die: &DieSpec) -> Cost {
    let (roll, whole) = (die_shape(die, 0), die_shape(die, die.max_extra_rolls()));
    let listing = Cost { nanos: whole.len.max(roll.len) * 250.0, bytes: 2.0 * whole.bytes() };
    if explodes_on_one_value(die) {
        listing
    } else {
        listing.then(0.0, sum::cost(whole, roll).times(10.0))
    }
}

fn explodes_on_one_value(die: &DieSpec) -> bool {
    die.exploding_bounds().low == die.exploding_bounds().high
}

/// The shape of one die after its rerolls and so many extra rolls. Its bound is left aside, for
/// every side is visited all the same.
fn die_shape(die: &DieSpec, extra: u32) -> Shape {
    let (top, sides) = (i128::from(die.faces.top()), f64::from(die.faces.sides().get()));
    let (low, step, runs) = match &die.faces {
        Faces::Numbered(_) => (1, 1, if die.reroll.is_some() { 3.0 } else { 1.0 }),
        Faces::Listed(_, values) => {
            let values = || values.iter().map(|&value| i128::from(value));
            (values().fold(top, i128::min), values().fold(0, |step, v| (top - v).gcd(&step)), sides)
        }
    };
    let bits = (die.ways() as f64).log2();
    let mut roll = Shape { runs, ..Shape::new(low, top, step, sides, bits) };
    if die.clamp.is_some() {
        roll = Shape { bits, ..roll.or(shape_within(die.roll_bounds(), 1.0, 0.0)) };
    }
    let (rolls, again) = (f64::from(extra + 1), i128::from(die.exploding_bounds().high));
    if extra == 0 {
        return Shape { runs: roll.runs.min(roll.len), ..roll };
    }
    let Bounds { low, high } = die.total_bounds();
    let (low, high, bits) = (i128::from(low), i128::from(high), bits * rolls);
    if !explodes_on_one_value(die) {
        let step = roll.step.gcd(&roll.low);
        return Shape::new(low, high, step, roll.hands(extra + 1) * rolls, bits);
    }
    let shape = Shape::new(low, high, roll.step.gcd(&again), sides * rolls, bits);
    Shape { runs: shape.len.min(roll.runs * rolls + 1.0), ..shape }
}
