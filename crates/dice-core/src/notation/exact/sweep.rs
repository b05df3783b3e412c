//! Any facts of any pool, in one pass over the values, without listing its rolls.
//!
//! At each value we decide how many of the members still unplaced show it. Rolls that agree so far
//! on all that matters share one state (Liu, "Icepool: Efficient Computation of Dice Pool
//! Probabilities", 2022).

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::meter::{Counted, Meter, out_of_reach};
use super::packing::Packing;
use crate::exact::shape::{Cost, lookup_nanos};
use crate::exact::weights::Weights;
use crate::notation::diagnostic::Diagnostic;
use crate::notation::pool::{Aggregate, Keep, kept_range};

/// How many members there are of each kind, and the ways to have so many.
pub type Hand = (Vec<u32>, BigUint);

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct State {
    /// The members not yet placed, a digit for each kind.
    unplaced: u128,
    /// How many members are dropped before any more are kept, and how many are then kept.
    skip: u32,
    take: u32,
    /// The members kept so far, as far as `nth` cares.
    rank: u32,
    /// Totals, counts and ranks so far.
    key: i64,
    /// The members kept at this value, and the run that reached the value before.
    here: u32,
    streak: u32,
    alike: u32,
    distinct: u32,
    run: u32,
}

type States = HashMap<State, BigUint, BuildHasherDefault<QuickHash>>;

/// The cost of taking one of so many states one step, with weights of so many words.
pub fn step_cost(states: f64, words: f64) -> Cost {
    Cost { nanos: 140.0 + lookup_nanos(states) + 14.0 * words, bytes: 2.0 * (150.0 + 8.0 * words) }
}

/// Counts the keys of pools whose members are drawn from `kinds` as the hands say.
pub fn count(
    meter: &mut Meter,
    kinds: &[Weights],
    hands: Vec<Hand>,
    keeps: &[Keep],
    asked: &Packing,
) -> Counted {
    let size = |hand: &Hand| hand.0.iter().sum::<u32>() as usize;
    let most = hands.iter().map(size).max().unwrap_or(0);
    // Starting from the end that is kept, the pass is soonest over.
    let window = kept_range(keeps, most);
    let is_rising = window.end < most - window.start && asked.deepest() == 0;
    let base = most as u128 + 1;
    base.checked_pow(kinds.len() as u32).ok_or_else(out_of_reach)?;
    let kinds = kinds.iter().zip(0..).map(|(weights, digit)| {
        let mut values: Vec<_> = weights.iter().collect();
        if is_rising {
            values.reverse();
        }
        NodeKind { values, rest: weights.total(), unit: base.pow(digit) }
    });
    let (states, keys) = (States::default(), HashMap::new());
    let mut sweep = Sweep { asked, kinds: kinds.collect(), base, states, keys };
    let only_ranks = asked.facts().all(|fact| matches!(fact, Aggregate::Nth(_)));
    for hand in hands {
        let window = kept_range(keeps, size(&hand));
        let skip = if is_rising { window.start } else { size(&hand) - window.end } as u32;
        let take = if only_ranks { asked.deepest() } else { window.len() as u32 };
        let unplaced =
            hand.0.iter().zip(&sweep.kinds).map(|(&n, kind)| u128::from(n) * kind.unit).sum();
        sweep.states.insert(State { unplaced, skip, take, ..State::default() }, hand.1);
    }
    sweep.finish(meter)?;
    let mut last = None;
    loop {
        let next = sweep.kinds.iter().filter_map(|kind| Some(kind.values.last()?.0));
        let Some(value) = (if is_rising { next.min() } else { next.max() }) else { break };
        sweep.close_value(last.is_some_and(|last: i64| last.abs_diff(value) == 1));
        sweep.merge_kinds();
        for kind in 0..sweep.kinds.len() {
            if let Some((_, weight)) = sweep.kinds[kind].values.pop_if(|next| next.0 == value) {
                sweep.place(meter, kind, value, weight)?;
                sweep.finish(meter)?;
            }
        }
        last = Some(value);
    }
    Ok(sweep.keys.into_iter().collect())
}

struct NodeKind<'a> {
    /// The values that the pass has yet to reach, the next one last.
    values: Vec<(i64, &'a BigUint)>,
    /// Their weights together.
    rest: BigUint,
    /// Its digit in [`State::unplaced`].
    unit: u128,
}

struct Sweep<'a> {
    asked: &'a Packing,
    kinds: Vec<NodeKind<'a>>,
    base: u128,
    states: States,
    keys: HashMap<i64, BigUint>,
}

impl Sweep<'_> {
    /// Lets any number of one kind's unplaced members show `value`.
    fn place(
        &mut self,
        meter: &mut Meter,
        kind: usize,
        value: i64,
        weight: &BigUint,
    ) -> Result<(), Diagnostic> {
        let (asked, kind) = (self.asked, &mut self.kinds[kind]);
        let (score, deepest) = (asked.score(value), asked.deepest());
        // Only `match` needs to know more than whether the value came up.
        let cares = asked.has(Aggregate::Distinct) || asked.has(Aggregate::Run);
        let most_here = if asked.has(Aggregate::Match) { u32::MAX } else { cares.into() };
        kind.rest -= weight;
        let mut next = States::with_capacity_and_hasher(self.states.len(), Default::default());
        for (state, mut ways) in self.states.drain() {
            let unplaced = (state.unplaced / kind.unit % self.base) as u32;
            let fewest = if kind.values.is_empty() { unplaced } else { 0 };
            let Cost { nanos, bytes } = step_cost(next.len() as f64, ways.bits() as f64 / 64.0);
            // One more for the passes that tidy the states between values.
            let steps = f64::from(unplaced - fewest + 2);
            meter.pay(Cost { nanos: steps * nanos, bytes: next.len() as f64 * bytes })?;
            if fewest > 0 && !weight.is_one() {
                ways *= weight.pow(fewest);
            }
            for placed in fewest..=unplaced {
                let skipped = placed.min(state.skip);
                let taken = (placed - skipped).min(state.take);
                let is_reached = |k| state.rank < k && k <= state.rank + taken;
                let ranks = |fact| {
                    if matches!(fact, Aggregate::Nth(k) if is_reached(k)) { value } else { 0 }
                };
                let state = State {
                    unplaced: state.unplaced - u128::from(placed) * kind.unit,
                    skip: state.skip - skipped,
                    take: state.take - taken,
                    rank: deepest.min(state.rank + taken),
                    key: state.key + i64::from(taken) * score + asked.key(ranks),
                    here: most_here.min(state.here + taken),
                    ..state
                };
                *next.entry(state).or_default() += &ways;
                if placed < unplaced {
                    ways *= weight;
                    ways *= unplaced - placed;
                    ways /= placed + 1;
                }
            }
        }
        self.states = next;
        Ok(())
    }

    /// Takes out the states that will keep no more. Their other members may show anything left.
    fn finish(&mut self, meter: &mut Meter) -> Result<(), Diagnostic> {
        let mut ways_of_rest = HashMap::<u128, BigUint>::new();
        for (state, ways) in self.states.extract_if(|state, _| state.take == 0) {
            let rest = ways_of_rest.entry(state.unplaced).or_insert_with(|| {
                let each = |kind: &NodeKind| {
                    kind.rest.pow((state.unplaced / kind.unit % self.base) as u32)
                };
                self.kinds.iter().map(each).product()
            });
            let words = (ways.bits() + rest.bits()) as f64 / 64.0;
            meter
                .pay_nanos(step_cost(self.keys.len() as f64, words).nanos + words * words / 2.0)?;
            let State { key, alike, distinct, run, .. } = state.closed(self.asked, false);
            if !rest.is_zero() {
                let key = key + self.asked.pattern(alike, distinct, run);
                *self.keys.entry(key).or_default() += ways * &*rest;
            }
        }
        Ok(())
    }

    fn close_value(&mut self, next_is_adjacent: bool) {
        let asked = self.asked;
        if [Aggregate::Match, Aggregate::Distinct, Aggregate::Run]
            .into_iter()
            .any(|fact| asked.has(fact))
        {
            self.restate(&|state| state.closed(asked, next_is_adjacent));
        }
    }

    /// Below 7 a d8 is a d6, and states need no longer tell them apart.
    fn merge_kinds(&mut self) {
        for from in (1..self.kinds.len()).rev() {
            let NodeKind { values, unit, .. } = &self.kinds[from];
            if let Some(into) = self.kinds[..from].iter().find(|kind| kind.values == *values) {
                let (unit, into, base) = (*unit, into.unit, self.base);
                self.restate(&|state| {
                    let moved = state.unplaced / unit % base;
                    State { unplaced: state.unplaced - moved * unit + moved * into, ..state }
                });
                self.kinds.remove(from);
            }
        }
    }

    fn restate(&mut self, change: &dyn Fn(State) -> State) {
        for (state, ways) in std::mem::take(&mut self.states) {
            *self.states.entry(change(state)).or_default() += ways;
        }
    }
}

impl State {
    /// The state once no more members can show the present value.
    fn closed(self, asked: &Packing, next_is_adjacent: bool) -> Self {
        let only_if = |fact, value| if asked.has(fact) { value } else { 0 };
        let streak = if self.here > 0 { only_if(Aggregate::Run, self.streak + 1) } else { 0 };
        Self {
            here: 0,
            streak: if next_is_adjacent { streak } else { 0 },
            alike: only_if(Aggregate::Match, self.alike.max(self.here)),
            distinct: only_if(Aggregate::Distinct, self.distinct + self.here.min(1)),
            run: self.run.max(streak),
            ..self
        }
    }
}

/// The standard hash would take most of the time. Unlike it, this one also visits states in the
/// same order on every run, so that the meter stops at the same place.
#[derive(Default)]
struct QuickHash(u64);

impl Hasher for QuickHash {
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let word = chunk.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
            self.0 = (self.0.rotate_left(26) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        }
    }

    fn finish(&self) -> u64 {
        self.0.rotate_left(26)
    }
}
