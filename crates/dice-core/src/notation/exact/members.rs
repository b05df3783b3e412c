//! The members of one pool, each counted alone.

use num_bigint::BigUint;
use num_traits::One;

use super::face_by_face::{Composition, IndependentPool};
use super::meter::Meter;
use super::rolls::{explosion_orders, most_explosions, one_roll, total_score};
use crate::exact::cost::{self, Cost};
use crate::exact::shape::Shape;
use crate::exact::weights::Weights;
use crate::notation::bounds::Bounds;
use crate::notation::diagnostic::Diagnostic;
use crate::notation::die_spec::DieSpec;
use crate::notation::pool::{Aggregate, Keep};

/// Independent members. `counts` has the weights of the number of dice.
pub(super) enum CountedMembers<'a> {
    /// Rolls of one die.
    Identical { counts: Weights, die: Weights },
    /// Dice for which a roll that explodes adds another member.
    Exploding { counts: Weights, die: &'a DieSpec },
    /// Rolls that may differ: the items of a group.
    Mixed(Vec<Weights>),
}

impl<'a> CountedMembers<'a> {
    pub(super) fn of_dice(
        meter: &Meter,
        counts: Weights,
        die: &'a DieSpec,
        keeps: &[Keep],
        aggregates: &[Aggregate],
    ) -> Result<Self, Diagnostic> {
        // `!!` has the same total as `!`, which is quicker to count.
        let is_plain_total = keeps.is_empty() && aggregates == [Aggregate::Total];
        if die.explodes_separately() || (die.explode.is_some() && is_plain_total) {
            return Ok(Self::Exploding { counts, die });
        }
        Ok(Self::Identical { counts, die: total_score(meter, die, 1, &|roll| roll)? })
    }

    /// The range of the number of dice or items, before any explosion.
    pub(super) fn count_range(&self) -> Bounds {
        match self {
            Self::Identical { counts, .. } | Self::Exploding { counts, .. } => {
                Bounds { low: counts.low(), high: counts.high() }
            }
            Self::Mixed(items) => Bounds::exactly(items.len() as i64),
        }
    }

    /// Sorts the members into kinds, to be placed face by face.
    pub(super) fn into_pool(
        self,
        meter: &Meter,
        keeps: &[Keep],
        aggregates: Vec<Aggregate>,
    ) -> Result<IndependentPool, Diagnostic> {
        let (kinds, compositions) = match self {
            Self::Identical { counts, die } => {
                let composition = |(dice, ways)| Composition { counts: vec![dice], ways };
                let counts = over_one_denominator(meter, counts, &die.total())?;
                (vec![die], counts.into_iter().map(composition).collect())
            }
            Self::Exploding { counts, die } => {
                let kinds = one_roll(meter, die, &|roll| roll)?;
                (kinds.into(), exploded_compositions(meter, counts, die)?)
            }
            Self::Mixed(items) => {
                let (kinds, counts) = distinct_with_counts(items);
                (kinds, vec![Composition { counts, ways: BigUint::one() }])
            }
        };
        Ok(IndependentPool::new(kinds, compositions, keeps, aggregates))
    }
}

/// Each number of dice and its ways. A smaller number leaves dice unrolled, whose ways are included.
fn over_one_denominator(
    meter: &Meter,
    counts: Weights,
    ways_of_die: &BigUint,
) -> Result<Vec<(u32, BigUint)>, Diagnostic> {
    let most = counts.high();
    let bits = (most - counts.low()) as f64 * ways_of_die.bits() as f64;
    let size = Shape { bits, ..Shape::of_size(&counts) };
    meter.pay(Cost { nanos: size.len * size.multiply_nanos(size), bytes: size.bytes() })?;
    let scaled = |(dice, ways)| (dice as u32, ways * ways_of_die.pow((most - dice) as u32));
    Ok(counts.into_iter().map(scaled).collect())
}

/// The different items, and how many there are of each.
fn distinct_with_counts(items: Vec<Weights>) -> (Vec<Weights>, Vec<u32>) {
    let mut kinds = Vec::new();
    let mut counts = Vec::new();
    for item in items {
        if let Some(kind) = kinds.iter().position(|kind| *kind == item) {
            counts[kind] += 1;
        } else {
            kinds.push(item);
            counts.push(1);
        }
    }
    (kinds, counts)
}

/// How many rolls of each kind in [`one_roll`] some dice can give, and in how many orders.
fn exploded_compositions(
    meter: &Meter,
    counts: Weights,
    die: &DieSpec,
) -> Result<Vec<Composition>, Diagnostic> {
    let most = most_explosions(die, counts.high() as u32);
    let mut compositions = Vec::new();
    let mut memory = meter.hold(0.0);
    for (dice, ways_of_count) in over_one_denominator(meter, counts, &die.ways().into())? {
        for (explosions, orders) in (0..).zip(explosion_orders(meter, die, dice, most)?) {
            meter.pay_nanos(cost::product_nanos(&orders, &ways_of_count))?;
            let ways = orders * &ways_of_count;
            memory.grow(cost::entry_bytes(ways.bits() as f64));
            compositions.push(Composition { counts: vec![dice, explosions], ways });
        }
    }
    Ok(compositions)
}
