//! A game's exact odds, from the absorbing Markov chain of its states.

use num_bigint::BigUint;
use num_traits::One;

use super::steps::{Ending, StepTable, index_or_push};
use crate::exact::Fraction;
use crate::exact::markov::{Chain, Moves};

pub(super) struct GameOdds {
    /// Every way that a game can go, with its chance.
    pub endings: Vec<(Ending, Fraction)>,
    /// The mean number of rolls in a game.
    pub mean_rolls: Fraction,
    pub rolls_variance: Fraction,
}

impl GameOdds {
    /// # Panics
    ///
    /// If the game can reach a state from which it never ends.
    pub(super) fn of(steps: &StepTable) -> Self {
        let mut endings = Vec::new();
        let mut states = Vec::new();
        for row in &steps.rows {
            let mut transitions = Moves::default();
            for step in row {
                if let Some(ending) = step.ending {
                    let index = index_or_push(&mut endings, ending);
                    transitions.to_endings.push((index, BigUint::one()));
                } else {
                    transitions.to_states.push((step.next.index, BigUint::one()));
                }
            }
            states.push(transitions);
        }
        let chain = Chain::new(states).expect("a game must be able to end from every state");
        let ways = chain.absorption().ending_ways;
        let total: BigUint = ways.iter().sum();
        let chances = ways.into_iter().map(|ways| Fraction::new(ways, total.clone()));
        let rolls = chain.step_moments(&vec![BigUint::one(); endings.len()]);
        Self {
            endings: endings.into_iter().zip(chances).collect(),
            rolls_variance: rolls.second - rolls.first.clone() * rolls.first.clone(),
            mean_rolls: rolls.first,
        }
    }
}
