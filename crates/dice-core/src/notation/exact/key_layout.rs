//! Packs several aggregates of one pool into one number, the *key*, as mixed-radix digits.
//!
//! The joint distribution of the aggregates is then an ordinary distribution of keys. A key is the
//! sum of each aggregate times its place value, so the keys of additive aggregates add up too. The
//! key of a single aggregate is that aggregate.

use crate::notation::bounds::{Bounds, LARGEST};
use crate::notation::die_spec::DieSpec;
use crate::notation::pool::Aggregate;
use crate::notation::tree::{Pool, Slot};

/// Which aggregates of a pool are wanted, and where each stands in a key.
pub(super) struct KeyLayout(Vec<Digit>);

pub(super) struct Digit {
    pub aggregate: Aggregate,
    pub bounds: Bounds,
    pub place_value: i64,
}

/// The range of an aggregate of some of a pool's members, which can pass that of them all.
pub(super) fn partial_bounds(pool: &Pool, aggregate: Aggregate) -> Bounds {
    // One die with its explosions is counted even for a pool of no dice.
    let rolls_of_one_die = pool.die().map_or(0, DieSpec::max_extra_rolls) + 1;
    let member_counts = Bounds { low: 0, high: pool.size().high.max(rolls_of_one_die.into()) };
    match aggregate {
        Aggregate::Total => pool.member_bounds().times(member_counts),
        _ => pool.bounds(aggregate).union(member_counts),
    }
}

impl KeyLayout {
    pub(super) fn single(pool: &Pool, aggregate: Aggregate) -> Self {
        Self(vec![Digit { aggregate, bounds: pool.bounds(aggregate), place_value: 1 }])
    }

    /// `None` if the keys would be too large.
    pub(super) fn new(pool: &Pool, aggregates: &[(Aggregate, Slot)]) -> Option<Self> {
        if let [(aggregate, _)] = aggregates {
            return Some(Self::single(pool, *aggregate));
        }
        let mut place_values = Vec::new();
        let mut place_value = 1i64;
        for &(aggregate, _) in aggregates {
            let bounds = pool.bounds(aggregate);
            place_values.push((aggregate, place_value));
            place_value = place_value.checked_mul(bounds.high - bounds.low + 1)?;
        }
        Self::weighted(pool, &place_values)
    }

    /// A layout with any place values, so its keys cannot be [unpacked](Self::unpack). `None` if
    /// they would be too large.
    pub(super) fn weighted(pool: &Pool, place_values: &[(Aggregate, i64)]) -> Option<Self> {
        let mut digits = Vec::new();
        let mut largest_key = 0i64;
        for &(aggregate, place_value) in place_values {
            let partial = partial_bounds(pool, aggregate);
            let magnitude = partial.high.max(partial.low.checked_neg()?);
            let largest_part = magnitude.checked_mul(place_value.checked_abs()?)?;
            largest_key = largest_key.checked_add(largest_part)?;
            digits.push(Digit { aggregate, bounds: pool.bounds(aggregate), place_value });
        }
        (largest_key <= LARGEST).then_some(Self(digits))
    }

    pub(super) fn digits(&self) -> &[Digit] {
        &self.0
    }

    pub(super) fn aggregates(&self) -> impl Iterator<Item = Aggregate> {
        self.0.iter().map(|digit| digit.aggregate)
    }

    pub(super) fn has(&self, aggregate: Aggregate) -> bool {
        self.aggregates().any(|other| other == aggregate)
    }

    /// The rank of the `nth` that is the whole key, if there is one.
    pub(super) fn only_rank(&self) -> Option<u32> {
        if let [digit] = &self.0[..] { digit.aggregate.rank() } else { None }
    }

    /// Whether a pool's key is the sum of its members' [scores](Self::score).
    pub(super) fn is_additive(&self) -> bool {
        self.aggregates().all(Aggregate::is_additive)
    }

    /// The key of a pool whose aggregates have these values.
    fn key(&self, value_of: impl Fn(Aggregate) -> i64) -> i64 {
        self.0.iter().map(|digit| value_of(digit.aggregate) * digit.place_value).sum()
    }

    /// The part of a key that comes from `match`, `distinct` and `run`.
    pub(super) fn pattern_key(&self, most_alike: u32, distinct: u32, longest_run: u32) -> i64 {
        self.key(|aggregate| match aggregate {
            Aggregate::Match => most_alike.into(),
            Aggregate::Distinct => distinct.into(),
            Aggregate::Run => longest_run.into(),
            _ => 0,
        })
    }

    /// What one member adds to the key, through the additive aggregates.
    pub(super) fn score(&self, member: i64) -> i64 {
        self.key(|aggregate| aggregate.score(member))
    }

    /// The aggregates in a key, in the order that they were given.
    pub(super) fn unpack(&self, key: i64) -> impl Iterator<Item = i64> {
        let lowest_key: i64 = self.0.iter().map(|it| it.bounds.low * it.place_value).sum();
        self.0.iter().map(move |Digit { bounds, place_value, .. }| {
            let radix = bounds.high - bounds.low + 1;
            bounds.low + (key - lowest_key) / place_value % radix
        })
    }
}
