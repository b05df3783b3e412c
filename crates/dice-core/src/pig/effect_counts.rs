//! Counts, over every possible roll of a game's dice, the ways to get each effect.

use std::collections::{BTreeMap, HashMap};

use super::effect::Effect;
use super::special::{Special, decide};
use super::when::RollCondition;
use crate::exact::Fraction;

/// The most classes of roll that are kept before they are counted, which bounds the memory used.
const MAX_PENDING_CLASSES: usize = 100_000;

/// For each face up to 100, whether some rule names it, as `sixes >= 1` names 6.
type NamedFaces = [bool; 101];

/// The ways to roll each effect, and the ways for each rule to be the one that decides.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct EffectCounts {
    by_effect: BTreeMap<Effect, u128>,
    /// By the rule's index. Under `None` are the rolls that no special rule covers.
    by_rule: HashMap<Option<usize>, u128>,
    total: u128,
}

/// Rolls that no rule can tell apart.
struct RollClass {
    example: Vec<u32>,
    ways: u128,
}

impl EffectCounts {
    /// There may be millions of rolls and hundreds of rules, so the rolls are first sorted into
    /// classes, and the rules are tried on one example of each class.
    pub(super) fn new(dice: u32, sides: u32, specials: &[Special]) -> Self {
        let named_faces = named_faces(specials);
        let mut counts = Self::default();
        let mut classes = HashMap::new();
        for_each_distinct_roll(dice, sides, |faces, orderings| {
            let class = classes
                .entry(class_key(faces, &named_faces))
                .or_insert_with(|| RollClass { example: faces.to_vec(), ways: 0 });
            class.ways += u128::from(orderings);
            if classes.len() == MAX_PENDING_CLASSES {
                counts.add(specials, std::mem::take(&mut classes));
            }
        });
        counts.add(specials, classes);
        counts
    }

    fn add(&mut self, specials: &[Special], classes: HashMap<u128, RollClass>) {
        for RollClass { example, ways } in classes.into_values() {
            let ruling = decide(specials, &example);
            *self.by_rule.entry(ruling.rule).or_default() += ways;
            *self.by_effect.entry(ruling.effect).or_default() += ways;
            self.total += ways;
        }
    }

    /// Each effect that can be rolled, with its ways.
    pub(super) fn effects(&self) -> impl Iterator<Item = (Effect, u128)> {
        self.by_effect.iter().map(|(&effect, &ways)| (effect, ways))
    }

    /// The ways that the rule with this index decides a roll; for `None`, that no rule does.
    pub(super) fn ways_of_rule(&self, rule: Option<usize>) -> u128 {
        self.by_rule.get(&rule).copied().unwrap_or(0)
    }

    /// The ways to roll any effect that `is_counted` accepts.
    pub(super) fn ways_of(&self, is_counted: fn(Effect) -> bool) -> u128 {
        self.effects().filter(|&(effect, _)| is_counted(effect)).map(|(_, ways)| ways).sum()
    }

    /// This many ways, out of all the rolls.
    pub(super) fn chance(&self, ways: u128) -> Fraction {
        Fraction::new(ways, self.total)
    }
}

fn named_faces(specials: &[Special]) -> NamedFaces {
    let mut is_named = [false; 101];
    for condition in specials.iter().flat_map(|special| &special.when.conditions) {
        if let RollCondition::Showing { face, .. } = *condition {
            is_named[usize::from(face)] = true;
        }
    }
    is_named
}

/// Everything that a rule can ask about a roll, packed into one number. The faces must be sorted.
fn class_key(faces: &[u32], is_named: &NamedFaces) -> u128 {
    /// Enough for the largest field, a sum of 1,000. Twelve fields then fit in a `u128`.
    const FIELD_BITS: u32 = 10;
    let sum = faces.iter().sum();
    let most_alike = faces.chunk_by(u32::eq).map(<[u32]>::len).max().unwrap_or(0) as u32;
    // With no two dice alike, this makes a straight.
    let span_equals_dice = faces[faces.len() - 1] - faces[0] + 1 == faces.len() as u32;
    let pattern = 2 * most_alike + u32::from(span_equals_dice);

    let named = faces.iter().copied().filter(|&face| is_named[face as usize]);
    named.chain([sum, pattern]).fold(0, |key, field| key << FIELD_BITS | u128::from(field))
}

/// How many rolls there are when the order of the dice is ignored: combinations with repetition.
pub(super) fn distinct_rolls(dice: u32, sides: u32) -> u64 {
    num_integer::binomial(u64::from(dice + sides - 1), dice.into())
}

/// Calls `visit` with each sorted roll, and the number of orders in which the dice can show it.
fn for_each_distinct_roll(dice: u32, sides: u32, mut visit: impl FnMut(&[u32], u32)) {
    let mut faces = vec![1; dice as usize];
    loop {
        visit(&faces, orderings(&faces));
        // Count up like an odometer, but never let a die fall below the one before it.
        let Some(index) = faces.iter().rposition(|&face| face < sides) else { return };
        let next_face = faces[index] + 1;
        faces[index..].fill(next_face);
    }
}

/// The multinomial coefficient of a sorted roll.
fn orderings(faces: &[u32]) -> u32 {
    let factorial = |n: usize| (1..=n as u32).product::<u32>();
    let repeats: u32 = faces.chunk_by(u32::eq).map(|alike| factorial(alike.len())).product();
    factorial(faces.len()) / repeats
}
