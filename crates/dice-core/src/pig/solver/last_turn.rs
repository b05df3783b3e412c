//! Solves the last turn, in which a player tries to pass the one who has reached the goal.
//!
//! That turn has no choices, so its odds depend only on the deficit: how far the player is behind.
//! Each roll that keeps the turn going lowers the deficit, so the deficits are solved from 0 up.

use std::collections::BTreeMap;

use super::budget::Unsolved;
use super::transitions::Roll;
use crate::pig::effect::{Effect, EffectKind};
use crate::pig::game::{Game, Seat};

/// The most rolls that may be tried, from all deficits together.
const MAX_ROLLS: usize = 5_000_000;

/// A deficit that is reached less often than this is left out. With at most [`MAX_ROLLS`] of them,
/// the error is under 1e-12.
const NEGLIGIBLE: f64 = 1e-19;

/// The chance of winning the last turn, at each deficit that can occur, in rising order.
#[derive(Clone, Debug)]
pub(super) struct LastTurn(Vec<(u32, f64)>);

/// Where one roll of the last turn leads.
enum AfterRoll {
    Won,
    Lost,
    Behind(u32),
}

impl LastTurn {
    pub(super) fn solve(start: Game, goal: u32, rolls: &[Roll]) -> Result<Self, Unsolved> {
        // A turn that no roll ends makes up any deficit.
        if rolls.iter().all(|(effect, _)| matches!(effect.kind(), EffectKind::Gain { .. })) {
            return Ok(Self(vec![(u32::MAX, 1.0)]));
        }
        let mut solved = Self(Vec::new());
        for deficit in reachable_deficits(start, goal, rolls)? {
            let wins_after = |effect| match after_roll(start, goal, deficit, effect) {
                AfterRoll::Won => 1.0,
                AfterRoll::Lost => 0.0,
                AfterRoll::Behind(smaller) => solved.chance(smaller),
            };
            let chance = rolls.iter().map(|&(effect, chance)| chance * wins_after(effect)).sum();
            solved.0.push((deficit, chance));
        }
        Ok(solved)
    }

    /// The chance at the nearest solved deficit that is no smaller; 0 if there is none.
    pub(super) fn chance(&self, deficit: u32) -> f64 {
        let index = self.0.partition_point(|&(solved, _)| solved < deficit);
        self.0.get(index).map_or(0.0, |&(_, chance)| chance)
    }
}

fn after_roll(start: Game, goal: u32, deficit: u32, effect: Effect) -> AfterRoll {
    let mut game = start.at(Seat::First, goal, goal + deficit);
    game.play(effect);
    match game.winner() {
        Some(Seat::First) => AfterRoll::Won,
        Some(Seat::Second) => AfterRoll::Lost,
        None => AfterRoll::Behind(deficit - game.turn_points()),
    }
}

/// The deficits that a last turn can come to, in rising order. One roll may score a billion, so
/// they cannot all be listed.
fn reachable_deficits(start: Game, goal: u32, rolls: &[Roll]) -> Result<Vec<u32>, Unsolved> {
    let check_size = |deficits: usize| {
        if deficits * rolls.len() > MAX_ROLLS { Err(Unsolved::TooMuchWork) } else { Ok(()) }
    };
    // Each deficit still to visit, with an upper bound on its chance. The turn can open with a
    // small one, or with one that is within a goal of the points of the opponent's last roll.
    let mut pending: BTreeMap<u32, f64> = (0..2 * goal).map(|deficit| (deficit, 1.0)).collect();
    for points in rolls.iter().map(|(effect, _)| effect.points()) {
        pending.extend((points.saturating_sub(goal)..points + goal).map(|deficit| (deficit, 1.0)));
        check_size(pending.len())?;
    }
    let mut deficits = Vec::new();
    while let Some((deficit, chance_reached)) = pending.pop_last() {
        if chance_reached < NEGLIGIBLE {
            continue;
        }
        deficits.push(deficit);
        check_size(deficits.len())?;
        for &(effect, chance) in rolls {
            if let AfterRoll::Behind(smaller) = after_roll(start, goal, deficit, effect) {
                *pending.entry(smaller).or_default() += chance_reached * chance;
            }
        }
    }
    deficits.reverse();
    Ok(deficits)
}
