//! The members of one pool, each counted alone.

use num_bigint::BigUint;
use num_traits::One;

use super::face_by_face::{Composition, IndependentPool};
use super::meter::{Counted, Meter};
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
    /// Dice with `!`, where a roll that explodes adds another member.
    Exploding { counts: Weights, die: &'a DieSpec },
    /// Rolls that may differ: the items of a group.
    Mixed(Vec<Weights>),
}

impl<'a> CountedMembers<'a> {
    pub(super) fn of_dice(
        meter: &Meter,
        counts: Weights,
        die: &'a DieSpec,
    ) -> Result<Self, Diagnostic> {
        if die.explodes_separately() {
            return Ok(Self::Exploding { counts, die });
        }
        Ok(Self::Identical { counts, die: die_with_explosions(meter, die, &|roll| roll)? })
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

/// The scores of one roll with its rerolls, as `[those that end the die, those that explode]`.
fn one_roll(
    meter: &Meter,
    die: &DieSpec,
    score: &dyn Fn(i64) -> i64,
) -> Result<[Weights; 2], Diagnostic> {
    let sides = f64::from(die.faces.sides().get());
    meter.pay(Cost { nanos: 250.0 * sides, bytes: 2.0 * sides * cost::entry_bytes(0.0) })?;
    let [ways_if_kept, ways_if_rerolled] = die.ways_of_side();
    let scored = |face| {
        let is_rerolled = die.reroll.is_some_and(|(_, condition)| condition.holds(face));
        let ways = if is_rerolled { ways_if_rerolled } else { ways_if_kept };
        (score(die.clamped(face)), BigUint::from(ways))
    };
    let faces = (1..=die.faces.sides().get()).map(|side| die.faces.value(side));
    Ok([false, true].map(|explodes| {
        faces.clone().filter(|&face| die.explodes_on(face) == explodes).map(scored).collect()
    }))
}

/// The total score of one die: some rolls that explode, and then a last roll.
pub(super) fn die_with_explosions(
    meter: &Meter,
    die: &DieSpec,
    score: &dyn Fn(i64) -> i64,
) -> Counted {
    let [ending, exploding] = one_roll(meter, die, score)?;
    if die.explode.is_none() {
        return Ok(ending);
    }
    // The total of the rolls that explode, by Horner's rule.
    let mut exploded = Weights::certain(0);
    let mut unmade_ways = BigUint::one();
    for _ in 0..die.max_extra_rolls() {
        exploded = meter.sum(&exploded, &exploding)?;
        // Rolls that were not needed still multiply the ways, so that all share one denominator.
        unmade_ways *= die.ways();
        exploded.add(0, unmade_ways.clone());
    }
    meter.sum(&exploded, &ending)
}

/// How many rolls of each kind in [`one_roll`] some dice can give, and in how many orders.
fn exploded_compositions(
    meter: &Meter,
    counts: Weights,
    die: &DieSpec,
) -> Result<Vec<Composition>, Diagnostic> {
    let ways_of_die = die_with_explosions(meter, die, &|_| 0)?.total();
    let depth = die.max_extra_rolls();
    let unmade_ways = |explosions| BigUint::from(die.ways()).pow(depth - explosions);
    let explosions_of_one: Weights = (0..=depth).map(|it| (it.into(), unmade_ways(it))).collect();
    let mut compositions = Vec::new();
    let mut memory = meter.hold(0.0);
    for (dice, ways) in over_one_denominator(meter, counts, &ways_of_die)? {
        let explosions = meter.repeated(&explosions_of_one, dice)?;
        let explosions = meter.sum(&explosions, &Weights::from_iter([(0, ways)]))?;
        memory.grow(Shape::of_size(&explosions).bytes());
        for (exploding_rolls, ways) in explosions {
            compositions.push(Composition { counts: vec![dice, exploding_rolls as u32], ways });
        }
    }
    Ok(compositions)
}
