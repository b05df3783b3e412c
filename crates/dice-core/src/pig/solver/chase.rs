//! The last turn, in which a player chases the one who has reached the goal.
//!
//! It has no choices, and its odds depend only on the deficit: how far the chaser is behind.

use std::collections::BTreeMap;

use super::budget::Unsolved;
use crate::pig::effect::{Effect, EffectKind};
use crate::pig::game::{Game, Seat};

/// A deficit reached this seldom is not followed. All of them together cost under 1e-12.
const NEGLIGIBLE: f64 = 1e-19;

/// The most rolls that may be tried from all deficits together.
const MAX_ROLLS: usize = 5_000_000;

/// The chaser's chance at each deficit that matters, rising. Empty in a game with no last turn.
#[derive(Clone, Debug, Default)]
pub struct Chase(Vec<(u32, f64)>);

impl Chase {
    /// One roll may score a billion, so only the deficits that a chase can come to are worked out.
    pub fn of(game: Game, goal: u32, effects: &[(Effect, f64)]) -> Result<Self, Unsolved> {
        if effects.iter().all(|(effect, _)| matches!(effect.kind(), EffectKind::Gain { .. })) {
            return Ok(Self(vec![(u32::MAX, 1.0)]));
        }
        // The winner, or else the deficit that is left.
        let after = |deficit: u32, effect: Effect| {
            let mut game = game.at(Seat::First, goal, goal + deficit);
            game.play(effect);
            game.winner().ok_or_else(|| deficit - game.turn_points())
        };
        let mut waiting = BTreeMap::from_iter((0..2 * goal).map(|deficit| (deficit, 1.0)));
        for points in effects.iter().map(|(effect, _)| effect.points()) {
            waiting
                .extend((points.saturating_sub(goal)..points + goal).map(|deficit| (deficit, 1.0)));
            if waiting.len() * effects.len() > MAX_ROLLS {
                return Err(Unsolved::TooMuchWork);
            }
        }
        let mut deficits = Vec::new();
        while let Some((deficit, reached)) = waiting.pop_last() {
            if reached < NEGLIGIBLE {
                continue;
            }
            deficits.push(deficit);
            if deficits.len() * effects.len() > MAX_ROLLS {
                return Err(Unsolved::TooMuchWork);
            }
            for &(effect, chance) in effects {
                if let Err(left) = after(deficit, effect) {
                    *waiting.entry(left).or_default() += reached * chance;
                }
            }
        }
        let mut chase = Self::default();
        for deficit in deficits.into_iter().rev() {
            let wins = |effect| match after(deficit, effect) {
                Ok(winner) => f64::from(winner == Seat::First),
                Err(left) => chase.chance(left),
            };
            let chance = effects.iter().map(|&(effect, chance)| chance * wins(effect)).sum();
            chase.0.push((deficit, chance));
        }
        Ok(chase)
    }

    /// The chance at the nearest known deficit that is no smaller; 0 if there is none.
    pub fn chance(&self, deficit: u32) -> f64 {
        let place = self.0.partition_point(|&(known, _)| known < deficit);
        self.0.get(place).map_or(0.0, |&(_, chance)| chance)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
