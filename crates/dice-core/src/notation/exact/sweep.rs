//! Counts any aggregates of any pool by dynamic programming, without listing its rolls.
//!
//! The *sweep* visits the possible values in order. At each, it decides how many of the members
//! not yet placed show that value. Rolls that agree so far on all that matters share one state
//! (Liu, "Icepool: Efficient Computation of Dice Pool Probabilities", 2022). What each aggregate
//! means comes from [`Aggregate::accumulate`].

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::key_layout::KeyLayout;
use super::meter::{Counted, Meter, past_limit};
use crate::exact::cost::{Cost, lookup_nanos};
use crate::exact::weights::Weights;
use crate::notation::diagnostic::Diagnostic;
use crate::notation::pool::{Accumulator, Aggregate, Keep, kept_range};

/// How many members of each kind a pool has, and in how many ways it has that many.
pub(super) struct Composition {
    pub counts: Vec<u32>,
    pub ways: BigUint,
}

impl Composition {
    pub(super) fn certain(counts: Vec<u32>) -> Self {
        Self { counts, ways: BigUint::one() }
    }

    fn size(&self) -> usize {
        self.counts.iter().sum::<u32>() as usize
    }
}

/// The cost of one transition from one of this many states, with weights of this many words. See
/// [`cost`](crate::exact::cost) for how it was measured.
fn step_cost(states: f64, words: f64) -> Cost {
    Cost { nanos: 140.0 + lookup_nanos(states) + 14.0 * words, bytes: 2.0 * (150.0 + 8.0 * words) }
}

/// Counts the keys of a pool. `kinds` has the weights of each kind of member.
pub(super) fn count(
    meter: &Meter,
    kinds: &[Weights],
    compositions: Vec<Composition>,
    keeps: &[Keep],
    layout: &KeyLayout,
) -> Counted {
    let most_members = compositions.iter().map(Composition::size).max().unwrap_or(0);
    // The sweep ends soonest if it starts from the end that is kept. Ranks count from the top.
    let kept = kept_range(keeps, most_members);
    let needs_order = layout.deepest_rank() > 0 || layout.has(Aggregate::Lowest);
    let is_rising = kept.end < most_members - kept.start && !needs_order;
    let mut sweep = Sweep::new(kinds, most_members, is_rising, layout).ok_or_else(past_limit)?;
    for composition in compositions {
        sweep.add_start(composition, keeps);
    }
    sweep.collect_finished(meter)?;
    let mut previous: Option<i64> = None;
    while let Some(value) = sweep.next_value() {
        sweep.close_value(previous.is_some_and(|previous| previous.abs_diff(value) == 1));
        sweep.merge_equal_kinds();
        for kind in 0..sweep.kinds.len() {
            if let Some((_, weight)) = sweep.kinds[kind].values.pop_if(|next| next.0 == value) {
                sweep.place(meter, kind, value, weight)?;
                sweep.collect_finished(meter)?;
            }
        }
        previous = Some(value);
    }
    Ok(sweep.finished.into_iter().collect())
}

/// All that matters about the members placed so far.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct SweepState {
    /// How many members are not placed yet, as one digit for each kind.
    unplaced: u128,
    /// How many members will be dropped before any more are kept.
    to_drop: u32,
    /// How many members will be kept after those.
    to_keep: u32,
    /// How many members are kept so far, up to the deepest rank that `nth` asks for.
    rank: u32,
    /// The part of the key that comes from totals, counts and `nth`.
    key: i64,
    /// How many members are kept at the present value, as far as that matters.
    kept_at_value: u32,
    /// The length of the run that ends just before the present value.
    open_run: u32,
    most_alike: u32,
    distinct: u32,
    longest_run: u32,
}

impl SweepState {
    /// The state once no more members can show the present value.
    fn after_value(mut self, layout: &KeyLayout, next_is_adjacent: bool) -> Self {
        let count = std::mem::take(&mut self.kept_at_value);
        let open_run = std::mem::take(&mut self.open_run);
        if count == 0 {
            return self;
        }
        for aggregate in layout.aggregates() {
            let result = match aggregate {
                Aggregate::Match => &mut self.most_alike,
                Aggregate::Distinct => &mut self.distinct,
                Aggregate::Run => &mut self.longest_run,
                _ => continue,
            };
            // These three do not depend on the value itself.
            let mut so_far = Accumulator { result: (*result).into(), progress: open_run.into() };
            aggregate.accumulate(&mut so_far, 0, count.into(), open_run > 0);
            *result = so_far.result as u32;
            if aggregate == Aggregate::Run && next_is_adjacent {
                self.open_run = so_far.progress as u32;
            }
        }
        self
    }

    /// What keeping this many more members of one value adds to the key.
    fn key_gain(self, layout: &KeyLayout, value: i64, count: u32) -> i64 {
        layout.key(|aggregate| match aggregate {
            Aggregate::Match | Aggregate::Distinct | Aggregate::Run => 0,
            Aggregate::Lowest if count < self.to_keep => 0,
            _ => {
                let mut gain = Accumulator { result: 0, progress: self.rank.into() };
                aggregate.accumulate(&mut gain, value, count.into(), false);
                gain.result
            }
        })
    }
}

type States = HashMap<SweepState, BigUint, BuildHasherDefault<MultiplyHasher>>;

/// The members that share one distribution.
struct MemberKind<'a> {
    /// The values that the sweep has not reached, with the next one last.
    values: Vec<(i64, &'a BigUint)>,
    /// The sum of their weights.
    remaining_ways: BigUint,
    /// The place value of this kind's digit in [`SweepState::unplaced`].
    place_value: u128,
}

struct Sweep<'a> {
    layout: &'a KeyLayout,
    is_rising: bool,
    kinds: Vec<MemberKind<'a>>,
    /// The radix of [`SweepState::unplaced`].
    radix: u128,
    states: States,
    /// The ways of each final key so far.
    finished: HashMap<i64, BigUint>,
}

impl<'a> Sweep<'a> {
    /// `None` if there are too many kinds and members for a state to hold.
    fn new(
        kinds: &'a [Weights],
        most_members: usize,
        is_rising: bool,
        layout: &'a KeyLayout,
    ) -> Option<Self> {
        let radix = most_members as u128 + 1;
        radix.checked_pow(kinds.len() as u32)?;
        let kind = |(weights, digit): (&'a Weights, u32)| {
            let mut values: Vec<_> = weights.iter().collect();
            if is_rising {
                values.reverse();
            }
            MemberKind { values, remaining_ways: weights.total(), place_value: radix.pow(digit) }
        };
        let kinds = kinds.iter().zip(0..).map(kind).collect();
        let finished = HashMap::new();
        Some(Self { layout, is_rising, kinds, radix, states: States::default(), finished })
    }

    /// Adds the state in which no member of a composition is placed.
    fn add_start(&mut self, composition: Composition, keeps: &[Keep]) {
        let size = composition.size();
        let kept = kept_range(keeps, size);
        let to_drop = if self.is_rising { kept.start } else { size - kept.end } as u32;
        let to_keep = if self.layout.has_only_ranks() {
            self.layout.deepest_rank()
        } else {
            kept.len() as u32
        };
        let digits = composition.counts.iter().zip(&self.kinds);
        let unplaced = digits.map(|(&count, kind)| u128::from(count) * kind.place_value).sum();
        let state = SweepState { unplaced, to_drop, to_keep, ..SweepState::default() };
        self.states.insert(state, composition.ways);
    }

    fn next_value(&self) -> Option<i64> {
        let next = self.kinds.iter().filter_map(|kind| Some(kind.values.last()?.0));
        if self.is_rising { next.min() } else { next.max() }
    }

    /// Lets any number of one kind's unplaced members show `value`.
    fn place(
        &mut self,
        meter: &Meter,
        kind: usize,
        value: i64,
        weight: &BigUint,
    ) -> Result<(), Diagnostic> {
        let layout = self.layout;
        let deepest_rank = layout.deepest_rank();
        // `distinct` and `run` only ask whether the value came up, so fewer states are needed.
        let most_that_matter = if layout.has(Aggregate::Match) {
            u32::MAX
        } else {
            (layout.has(Aggregate::Distinct) || layout.has(Aggregate::Run)).into()
        };
        let kind = &mut self.kinds[kind];
        kind.remaining_ways -= weight;
        let mut next = States::with_capacity_and_hasher(self.states.len(), Default::default());
        for (state, mut ways) in self.states.drain() {
            let unplaced = (state.unplaced / kind.place_value % self.radix) as u32;
            // At a kind's last value, all its members must be placed.
            let fewest = if kind.values.is_empty() { unplaced } else { 0 };
            let step = step_cost(next.len() as f64, ways.bits() as f64 / 64.0);
            // One more step pays for the passes over the states between values.
            let steps = f64::from(unplaced - fewest + 2);
            meter.pay(Cost { nanos: steps * step.nanos, bytes: next.len() as f64 * step.bytes })?;
            if fewest > 0 && !weight.is_one() {
                ways *= weight.pow(fewest);
            }
            for placed in fewest..=unplaced {
                let dropped = placed.min(state.to_drop);
                let kept = (placed - dropped).min(state.to_keep);
                let gain = if kept > 0 { state.key_gain(layout, value, kept) } else { 0 };
                let after = SweepState {
                    unplaced: state.unplaced - u128::from(placed) * kind.place_value,
                    to_drop: state.to_drop - dropped,
                    to_keep: state.to_keep - kept,
                    rank: deepest_rank.min(state.rank + kept),
                    key: state.key + gain,
                    kept_at_value: most_that_matter.min(state.kept_at_value + kept),
                    ..state
                };
                *next.entry(after).or_default() += &ways;
                // The ways gain a factor of (unplaced choose placed) * weight^placed.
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

    /// Takes out the states that will keep no more members. Their unplaced members may show any
    /// value that is left.
    fn collect_finished(&mut self, meter: &Meter) -> Result<(), Diagnostic> {
        let mut ways_by_unplaced = HashMap::<u128, BigUint>::new();
        for (state, ways) in self.states.extract_if(|state, _| state.to_keep == 0) {
            let ways_of_kind = |kind: &MemberKind| {
                kind.remaining_ways.pow((state.unplaced / kind.place_value % self.radix) as u32)
            };
            let ways_of_rest = ways_by_unplaced
                .entry(state.unplaced)
                .or_insert_with(|| self.kinds.iter().map(ways_of_kind).product());
            let words = (ways.bits() + ways_of_rest.bits()) as f64 / 64.0;
            let step = step_cost(self.finished.len() as f64, words);
            meter.pay_nanos(step.nanos + words * words / 2.0)?;
            if !ways_of_rest.is_zero() {
                let last = state.after_value(self.layout, false);
                let patterns =
                    self.layout.pattern_key(last.most_alike, last.distinct, last.longest_run);
                *self.finished.entry(last.key + patterns).or_default() += ways * &*ways_of_rest;
            }
        }
        Ok(())
    }

    /// Moves every state on from the value that was just placed.
    fn close_value(&mut self, next_is_adjacent: bool) {
        let layout = self.layout;
        let patterns = [Aggregate::Match, Aggregate::Distinct, Aggregate::Run];
        if patterns.into_iter().any(|aggregate| layout.has(aggregate)) {
            self.map_states(&|state| state.after_value(layout, next_is_adjacent));
        }
    }

    /// Merges the kinds whose remaining values are the same: below 7, a d8 is just like a d6.
    fn merge_equal_kinds(&mut self) {
        for index in (1..self.kinds.len()).rev() {
            let kind = &self.kinds[index];
            let Some(equal) = self.kinds[..index].iter().find(|it| it.values == kind.values) else {
                continue;
            };
            let from = kind.place_value;
            let into = equal.place_value;
            let radix = self.radix;
            self.map_states(&|state| {
                let moved = state.unplaced / from % radix;
                SweepState { unplaced: state.unplaced - moved * from + moved * into, ..state }
            });
            self.kinds.remove(index);
        }
    }

    fn map_states(&mut self, change: &dyn Fn(SweepState) -> SweepState) {
        for (state, ways) in std::mem::take(&mut self.states) {
            *self.states.entry(change(state)).or_default() += ways;
        }
    }
}

/// A multiplicative hash. The standard one would take most of the sweep's time. It would also order
/// the states differently on every run, so the meter would not always stop at the same place.
#[derive(Default)]
struct MultiplyHasher(u64);

impl Hasher for MultiplyHasher {
    fn write(&mut self, bytes: &[u8]) {
        /// 2^64 divided by the golden ratio.
        const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;
        for chunk in bytes.chunks(8) {
            let word = chunk.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
            self.0 = (self.0.rotate_left(26) ^ word).wrapping_mul(MULTIPLIER);
        }
    }

    fn finish(&self) -> u64 {
        self.0.rotate_left(26)
    }
}
