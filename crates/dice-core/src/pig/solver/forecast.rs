//! How many sweeps a solve will take, told before it starts by how a player fares alone.

use super::budget::Unsolved;
use super::moves::Moves;
use super::turn::Endings;
use crate::pig::game::Seat;
use crate::pig::strategy::Strategy;

/// Past this many setbacks in a game, rounding swamps the answer.
const HOPELESS: f64 = 1e7;

/// About how many sweeps a solve takes, proof included.
pub fn sweeps(moves: &Moves, strategies: [Strategy; 2]) -> Result<u32, Unsolved> {
    if moves.setback_columns == 0 {
        return Ok(1);
    }
    let seats = &strategies[..if strategies[0] == strategies[1] { 1 } else { 2 }];
    let thresholds = Vec::from_iter(seats.iter().flat_map(|strategy| match *strategy {
        Strategy::HoldAt(points) => vec![points.get()],
        Strategy::Adaptive(rule) => {
            vec![rule.threshold(0, 0).map_or(u64::MAX, u64::from), moves.goal as u64]
        }
        Strategy::Optimal => vec![20, 40, 80, 160, moves.goal as u64, 10, 5, 1],
    }));
    let setbacks = |opponent| {
        thresholds.iter().map(move |&threshold| setbacks_alone(moves, threshold, opponent))
    };
    // At best there is always something to steal, and at worst nothing.
    if !setbacks(moves.goal - 1).any(|setbacks| setbacks < HOPELESS) {
        return Err(Unsolved::NoConvergence);
    }
    if moves.setback_columns == 1 {
        return Ok(14);
    }
    // Fitted to trials. However long a game is, the search needs only a few sweeps for each setback
    // that fits between 0 and the goal.
    let fewest = setbacks(0).take(4).fold(f64::INFINITY, f64::min);
    let crossing = (moves.goal / moves.smallest_setback) as f64;
    Ok((20.0 + (15.0 * fewest.sqrt()).min(30.0 + 8.0 * crossing)) as u32)
}

/// How many setbacks a lone player expects to meet or deal on the way to the goal, holding at this
/// threshold, if the opponent's score stands still.
///
/// Scores are struck out of the chain from the top down. Nothing is subtracted, so the answer is
/// good however large it is.
fn setbacks_alone(moves: &Moves, threshold: u64, opponent: usize) -> f64 {
    let goal = moves.goal;
    // For each score struck out: the setbacks until the player is lower or has won, the chance of
    // having won, and the chance of each lower score.
    let mut exits = vec![(0.0, 1.0, Vec::new()); goal + 1];
    for score in (0..goal).rev() {
        let endings = Endings::of(moves, score, &|points| u64::from(points) >= threshold);
        let bust = (1.0 - endings.escape).max(0.0);
        let mut next = vec![0.0; goal + 1];
        endings.held.iter().for_each(|&(total, chance)| next[total.min(goal)] += chance);
        moves.falls[score].iter().for_each(|&(left, share)| next[left] += bust * share);
        for &(total, rolled) in &endings.rolled {
            for (game, chance) in moves.banked(total, opponent) {
                next[goal.min(game.score(Seat::First) as usize)] += rolled * chance;
            }
        }
        let rolls: f64 = endings.rolled.iter().map(|&(_, chance)| chance).sum();
        let (mut setbacks, mut won) =
            (bust * moves.penalty_share + rolls * moves.steal_chance, 0.0);
        for higher in (score + 1..=goal).rev() {
            let (chance, (more, wins, lower)) = (next[higher], &exits[higher]);
            if chance > 0.0 {
                (setbacks, won) = (setbacks + chance * more, won + chance * wins);
                lower.iter().for_each(|&(to, onward): &(usize, f64)| next[to] += chance * onward);
            }
        }
        let leaves = (won + next[..score].iter().sum::<f64>()).max(1e-300);
        let lower = (0..score).filter(|&to| next[to] > 0.0).map(|to| (to, next[to] / leaves));
        exits[score] = (setbacks / leaves, won / leaves, lower.collect());
    }
    exits[0].0
}
