//! Every roll of a game's dice, counted by what the rules make of it.

use std::collections::BTreeMap;

use super::special::{Facts, Outcome, Special, decide};
use crate::exact::Fraction;

/// The ways of each outcome, and of each rule being the one that decides.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census {
    pub by_outcome: BTreeMap<Outcome, u128>,
    /// Under `None`, the rolls that no special rule covers.
    by_rule: BTreeMap<Option<usize>, u128>,
    total: u128,
}

impl Census {
    pub fn take(dice: u32, sides: u32, specials: &[Special]) -> Self {
        // Rolls are pooled by their facts first, so that many rules do not multiply many rolls.
        let mut by_facts = BTreeMap::<Facts, u128>::new();
        for_each_distinct_roll(dice, sides, |faces, orders| {
            *by_facts.entry(Facts::of(faces)).or_default() += u128::from(orders);
        });
        let mut census = Self::default();
        for (facts, ways) in by_facts {
            let (rule, outcome) = decide(specials, facts);
            *census.by_rule.entry(rule).or_default() += ways;
            *census.by_outcome.entry(outcome).or_default() += ways;
            census.total += ways;
        }
        census
    }

    pub fn chance(&self, ways: u128) -> Fraction {
        Fraction::new(ways, self.total)
    }

    pub fn ways_of_rule(&self, rule: Option<usize>) -> u128 {
        self.by_rule.get(&rule).copied().unwrap_or(0)
    }

    pub fn ways_to_score(&self) -> u128 {
        self.by_outcome.range(Outcome::Score(0)..).map(|(_, ways)| ways).sum()
    }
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
