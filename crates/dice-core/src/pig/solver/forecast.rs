//! Estimates how many sweeps a solve will take, from how often a player alone meets a setback.
//!
//! The estimate drives the progress bar and early refusals. It never changes a chance.

use super::budget::Unsolved;
use super::fixed_turn::TurnEndings;
use super::solution::distinct;
use super::transitions::Transitions;
use crate::pig::game::Seat;
use crate::pig::strategy::Strategy;

/// With more setbacks than this in a game, rounding errors add up to more than the precision.
const MAX_SETBACKS: f64 = 1e7;

// The next five constants are fitted, and err on the high side. To check them, compare the estimate
// with the sweeps that `Budget` counts. For the games with setbacks in `tests/benches/pig.rs`, with
// optimal and fixed players, it was 0.97 to 2.5 times the count, which ran from 9 to 127.

/// The sweeps for a game whose only setback is "lose all".
const SWEEPS_FOR_LOSE_ALL: u32 = 14;
/// The sweeps for any other game with setbacks, however rare they are.
const BASE_SWEEPS: f64 = 20.0;
/// Further sweeps, for each unit of the square root of a game's expected setbacks.
const SWEEPS_PER_ROOT_SETBACK: f64 = 15.0;
/// The further sweeps are at most this many, plus [`SWEEPS_PER_LEVEL`].
const LONG_GAME_SWEEPS: f64 = 30.0;
/// A level is the size of the smallest setback.
const SWEEPS_PER_LEVEL: f64 = 8.0;

/// How many of the likely thresholds the estimate tries.
const THRESHOLDS_TRIED: usize = 4;

/// About how many sweeps a solve takes, its bounds included. Fails if games almost never end.
pub(super) fn sweeps(
    transitions: &Transitions,
    strategies: [Strategy; 2],
) -> Result<u32, Unsolved> {
    if !transitions.has_setbacks() {
        return Ok(1);
    }
    let goal = transitions.goal;
    let thresholds: Vec<u32> = distinct(&strategies)
        .iter()
        .flat_map(|&strategy| likely_thresholds(strategy, goal as u32))
        .collect();
    let setbacks_against = |opponent| {
        thresholds.iter().map(move |&threshold| expected_setbacks(transitions, threshold, opponent))
    };
    // In the best case, the opponent always has points to steal.
    if !setbacks_against(goal - 1).any(|setbacks| setbacks < MAX_SETBACKS) {
        return Err(Unsolved::NoConvergence);
    }
    if transitions.setbacks.columns == 1 {
        return Ok(SWEEPS_FOR_LOSE_ALL);
    }
    // In the worst case, there is nothing to steal.
    let setbacks = setbacks_against(0).take(THRESHOLDS_TRIED).fold(f64::INFINITY, f64::min);
    let by_setbacks = SWEEPS_PER_ROOT_SETBACK * setbacks.sqrt();
    // However long a game is, a few sweeps do for each setback that fits between 0 and the goal.
    let levels = (goal / transitions.setbacks.smallest) as f64;
    let by_levels = LONG_GAME_SWEEPS + SWEEPS_PER_LEVEL * levels;
    Ok((BASE_SWEEPS + by_setbacks.min(by_levels)) as u32)
}

/// Fixed thresholds that play about as the strategy does, the likeliest first.
fn likely_thresholds(strategy: Strategy, goal: u32) -> Vec<u32> {
    let Some(rule) = strategy.hold_rule() else {
        return vec![20, 40, 80, 160, goal, 10, 5, 1];
    };
    let level_behind_and_ahead = [(0, 0), (0, goal - 1), (goal - 1, 0)];
    let mut thresholds: Vec<u32> = level_behind_and_ahead
        .map(|(own, other)| rule.threshold(own, other).unwrap_or(goal))
        .into();
    thresholds.dedup();
    thresholds
}

/// What follows from one score, until the player has either won or fallen below that score.
#[derive(Clone)]
struct Exit {
    /// The expected number of setbacks until then.
    setbacks: f64,
    win_chance: f64,
    /// Each lower score that the player may fall to, with its chance.
    lower_scores: Vec<(usize, f64)>,
}

/// How many setbacks a player alone expects to meet or cause on the way to the goal, holding at
/// this threshold, if the opponent's score never changes.
///
/// This is state reduction on the Markov chain of the player's score: the scores are removed from
/// the highest down. No chance is found by subtraction, so the answer is good however large it is.
fn expected_setbacks(transitions: &Transitions, threshold: u32, opponent: usize) -> f64 {
    let goal = transitions.goal;
    let at_goal = Exit { setbacks: 0.0, win_chance: 1.0, lower_scores: Vec::new() };
    let mut exits = vec![at_goal; goal + 1];
    for score in (0..goal).rev() {
        let (mut next_score, mut setbacks) = one_turn(transitions, score, threshold, opponent);
        let mut win_chance = 0.0;
        // Replace each move to a higher score by what follows from there.
        for higher in (score + 1..=goal).rev() {
            let chance = next_score[higher];
            if chance > 0.0 {
                setbacks += chance * exits[higher].setbacks;
                win_chance += chance * exits[higher].win_chance;
                for &(lower, onward) in &exits[higher].lower_scores {
                    next_score[lower] += chance * onward;
                }
            }
        }
        // Coming back to this score only starts again, so divide by the chance of not doing so.
        let exit_chance = (win_chance + next_score[..score].iter().sum::<f64>()).max(1e-300);
        let reachable = (0..score).filter(|&lower| next_score[lower] > 0.0);
        exits[score] = Exit {
            setbacks: setbacks / exit_chance,
            win_chance: win_chance / exit_chance,
            lower_scores: reachable.map(|lower| (lower, next_score[lower] / exit_chance)).collect(),
        };
    }
    exits[0].setbacks
}

/// The chance of each score that one turn may move the player to, up to the goal, and the turn's
/// chance of a setback.
fn one_turn(
    transitions: &Transitions,
    score: usize,
    threshold: u32,
    opponent: usize,
) -> (Vec<f64>, f64) {
    let goal = transitions.goal;
    let endings = TurnEndings::of(transitions, score, &|points| points >= threshold);
    let bust_chance = (1.0 - endings.no_bust).max(0.0);

    let mut next_score = vec![0.0; goal + 1];
    for &(total, chance) in &endings.held {
        next_score[total.min(goal)] += chance;
    }
    for penalty in &transitions.penalties[score] {
        next_score[penalty.score_left] += bust_chance * penalty.share_of_busts;
    }
    for &(total, chance_to_roll) in &endings.rolled {
        for (game, chance) in transitions.after_banking(total, opponent) {
            next_score[goal.min(game.score(Seat::First) as usize)] += chance_to_roll * chance;
        }
    }
    let expected_rolls: f64 = endings.rolled.iter().map(|&(_, chance)| chance).sum();
    let setbacks = &transitions.setbacks;
    (next_score, bust_chance * setbacks.penalty_share + expected_rolls * setbacks.steal_chance)
}
