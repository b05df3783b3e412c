//! Several facts of one pool as the digits of one number, so that their joint odds are plain weights.

use crate::notation::bounds::{Bounds, LARGEST};
use crate::notation::die_spec::MAX_EXTRA_ROLLS;
use crate::notation::pool::Aggregate;
use crate::notation::pool::Pool;

/// A key is the sum of each fact times its unit, so the keys of facts that add up add up too. The
/// key of a single fact is that fact.
pub struct Packing(Vec<Digit>);

struct Digit {
    fact: Aggregate,
    bounds: Bounds,
    unit: i64,
}

impl Packing {
    pub fn single(pool: &Pool, fact: Aggregate) -> Self {
        Self(vec![Digit { fact, bounds: pool.bounds(fact), unit: 1 }])
    }

    /// `None` if the keys would be too large.
    pub fn new(pool: &Pool, asked: &[(Aggregate, usize)]) -> Option<Self> {
        if let [(fact, _)] = asked {
            return Some(Self::single(pool, *fact));
        }
        let (mut digits, mut unit, mut largest) = (Vec::new(), 1i64, 0i64);
        // One die with its explosions is counted even for a pool that has none.
        let members = Bounds { low: 0, high: pool.size().high.max((MAX_EXTRA_ROLLS + 1).into()) };
        for &(fact, _) in asked {
            let bounds = pool.bounds(fact);
            // A total can stray from its bounds while it is being added up.
            let on_the_way = match fact {
                Aggregate::Total => pool.member_bounds().times(members),
                _ => bounds.union(members),
            };
            let reach = on_the_way.high.max(on_the_way.low.checked_neg()?);
            largest = largest.checked_add(reach.checked_mul(unit)?)?;
            digits.push(Digit { fact, bounds, unit });
            unit = unit.checked_mul(bounds.high - bounds.low + 1)?;
        }
        (largest <= LARGEST).then_some(Self(digits))
    }

    pub fn facts(&self) -> impl Iterator<Item = Aggregate> {
        self.0.iter().map(|digit| digit.fact)
    }

    pub fn has(&self, fact: Aggregate) -> bool {
        self.facts().any(|other| other == fact)
    }

    pub fn is_additive(&self) -> bool {
        self.facts().all(Aggregate::is_additive)
    }

    /// The lowest rank that `nth` asks for, or 0.
    pub fn deepest(&self) -> u32 {
        self.facts().map(|fact| if let Aggregate::Nth(k) = fact { k } else { 0 }).max().unwrap_or(0)
    }

    pub fn key(&self, value_of: impl Fn(Aggregate) -> i64) -> i64 {
        self.0.iter().map(|digit| value_of(digit.fact) * digit.unit).sum()
    }

    /// The part of a key that says how the members lie together.
    pub fn pattern(&self, alike: u32, distinct: u32, run: u32) -> i64 {
        self.key(|fact| match fact {
            Aggregate::Match => alike.into(),
            Aggregate::Distinct => distinct.into(),
            Aggregate::Run => run.into(),
            _ => 0,
        })
    }

    /// What one member adds to the key, by the facts that add up.
    pub fn score(&self, member: i64) -> i64 {
        self.key(|fact| fact.score(member))
    }

    pub fn bounds(&self) -> Bounds {
        let each = self.0.iter().map(|digit| digit.bounds.times(Bounds::exactly(digit.unit)));
        each.fold(Bounds::exactly(0), Bounds::plus)
    }

    /// The facts in a key, in the order that they were asked.
    pub fn unpack(&self, key: i64) -> impl Iterator<Item = i64> {
        let above_lowest = key - self.0.iter().map(|it| it.bounds.low * it.unit).sum::<i64>();
        self.0.iter().map(move |&Digit { bounds: Bounds { low, high }, unit, .. }| {
            low + above_lowest / unit % (high - low + 1)
        })
    }
}
