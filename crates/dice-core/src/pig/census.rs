//! Every roll of a game's dice, counted by what the rules make of it.

use std::collections::BTreeMap;

use super::effect::Effect;
use super::special::{Special, decide};
use super::when::Condition;
use crate::exact::Fraction;

/// The ways of each effect, and of each rule being the one that decides.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census {
    pub by_effect: BTreeMap<Effect, u128>,
    /// Under `None`, the rolls that no special rule covers.
    by_rule: BTreeMap<Option<usize>, u128>,
    total: u128,
}

impl Census {
    pub fn take(dice: u32, sides: u32, specials: &[Special]) -> Self {
        const MAX_POOLS: usize = 100_000;
        let mut is_named = [false; 101];
        for condition in specials.iter().flat_map(|special| special.when.conditions()) {
            if let Condition::Showing { face, .. } = condition {
                is_named[usize::from(face)] = true;
            }
        }
        // Rolls that no rule can tell apart are pooled, so many rules do not multiply many rolls.
        let (mut census, mut pools) = (Self::default(), BTreeMap::new());
        for_each_distinct_roll(dice, sides, |faces, orders| {
            let pool = pools.entry(likeness(faces, &is_named));
            pool.or_insert_with(|| (faces.to_vec(), 0)).1 += u128::from(orders);
            if pools.len() == MAX_POOLS {
                census.count(specials, std::mem::take(&mut pools));
            }
        });
        census.count(specials, pools);
        census
    }

    fn count(&mut self, specials: &[Special], pools: BTreeMap<u128, (Vec<u32>, u128)>) {
        for (faces, ways) in pools.into_values() {
            let (rule, effect) = decide(specials, &faces);
            *self.by_rule.entry(rule).or_default() += ways;
            *self.by_effect.entry(effect).or_default() += ways;
            self.total += ways;
        }
    }

    pub fn chance(&self, ways: u128) -> Fraction {
        Fraction::new(ways, self.total)
    }

    pub fn ways_of_rule(&self, rule: Option<usize>) -> u128 {
        self.by_rule.get(&rule).copied().unwrap_or(0)
    }

    pub fn ways_of(&self, is_counted: fn(Effect) -> bool) -> u128 {
        self.by_effect.iter().filter(|&(&effect, _)| is_counted(effect)).map(|(_, ways)| ways).sum()
    }
}

/// All that a rule can ask about a roll whose faces rise, packed into one number: which named faces
/// it shows, its sum, the most dice alike, and whether it spans as many faces as it has dice.
fn likeness(faces: &[u32], is_named: &[bool; 101]) -> u128 {
    let alike = faces.chunk_by(u32::eq).map(<[u32]>::len).max().unwrap_or(0) as u32;
    let is_tight = faces[faces.len() - 1] - faces[0] + 1 == faces.len() as u32;
    let named = faces.iter().copied().filter(|&face| is_named[face as usize]);
    let parts = named.chain([faces.iter().sum(), 2 * alike + u32::from(is_tight)]);
    parts.fold(0, |packed, part| packed << 10 | u128::from(part))
}

/// How many rolls there are when the order of the dice is ignored.
pub fn distinct_rolls(dice: u32, sides: u32) -> u64 {
    num_integer::binomial(u64::from(dice + sides - 1), dice.into())
}

/// Visits each roll in rising order of faces, with the number of orders it can fall in.
fn for_each_distinct_roll(dice: u32, sides: u32, mut visit: impl FnMut(&[u32], u32)) {
    let factorial = |n: usize| (1..=n as u32).product::<u32>();
    let mut faces = vec![1; dice as usize];
    loop {
        let repeats: u32 = faces.chunk_by(u32::eq).map(|alike| factorial(alike.len())).product();
        visit(&faces, factorial(faces.len()) / repeats);
        let Some(place) = faces.iter().rposition(|&face| face < sides) else { return };
        let next = faces[place] + 1;
        faces[place..].fill(next);
    }
}
