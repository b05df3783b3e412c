//! A game's exact odds, from the absorbing Markov chain whose states are the game's positions.

use num_bigint::BigUint;
use num_traits::One;

use super::moves::{Ending, MoveTable, PAIR_ROLLS, index_or_push, total_of};
use crate::exact::Fraction;
use crate::exact::markov::{Chain, Transitions};

pub(super) struct GameOdds {
    /// Every way that a game can go, with its chance.
    endings: Vec<(Ending, Fraction)>,
    /// The mean number of rolls in a game.
    pub mean_rolls: Fraction,
    pub rolls_variance: Fraction,
}

impl GameOdds {
    /// # Panics
    ///
    /// If the game can reach a position from which it never ends.
    pub(super) fn of(moves: &MoveTable) -> Self {
        let mut endings = Vec::new();
        let mut states = Vec::new();
        for row in &moves.rows {
            let mut transitions = Transitions::default();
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
        let chain = Chain::new(states).expect("a game must be able to end from every position");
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

    /// The expected value of a game, if each ending is worth so much.
    pub(super) fn expected(&self, worth: &dyn Fn(Ending) -> i128) -> Fraction {
        self.endings.iter().map(|(ending, chance)| chance.clone() * worth(*ending).into()).sum()
    }

    /// The chance of winning, given the first roll's total. It is 0 if that cannot be rolled.
    pub(super) fn win_after(&self, first_roll: u32) -> Fraction {
        let win = Ending { first_roll, won: true };
        match self.endings.iter().find(|(ending, _)| *ending == win) {
            Some((_, chance)) => chance.clone() / chance_of_total(first_roll),
            None => 0.into(),
        }
    }
}

/// The chance that a pair of dice shows this total.
pub(super) fn chance_of_total(total: u32) -> Fraction {
    let ways = (0..PAIR_ROLLS).filter(|&roll| total_of(roll) == total).count();
    Fraction::new(ways, PAIR_ROLLS)
}
