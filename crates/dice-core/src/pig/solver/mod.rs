//! The exact chance of winning, for any rules and any two strategies.
//!
//! Only the chances at the start of a turn are stored, one for each pair of scores. They are found
//! in three layers:
//!
//! - `turn`: one turn is worth a straight-line function of what losing it is worth.
//! - `sweep`: scores only rise, so pairs of scores are solved from the goal downward, each together
//!   with its mirror, where the dice pass back and forth.
//! - `wipeout`: "lose all" breaks that order. Sweeps repeat until the chances after a wipe-out
//!   agree with themselves, and the result is then proved to be within the stated precision.

mod sweep;
mod turn;
mod wipeout;

use super::{Game, Rules, Seat, Strategy};
use sweep::{Budget, Sweeper, Table};
use turn::{Line, Odds, Stakes, prefers_rolling};

/// How much work a solve may take before it is refused. Work is counted, not timed, so the same
/// rules are solved or refused on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effort {
    /// About a second: for a figure that nobody asked to wait for.
    Glance,
    /// About a minute.
    Full,
}

/// The solver has no figure that it can vouch for.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsolved {
    /// The work would pass the [`Effort`] allowed.
    #[error("these rules would take too long to solve; lower the goal, or use fewer dice or sides")]
    TooMuchWork,
    /// Games end so seldom that rounding would swamp the answer.
    #[error(
        "games like these almost never end, so their odds do not converge; lower the goal or the \
         hold threshold, or make losing rolls rarer"
    )]
    NoConvergence,
}

/// The chance of winning from every position, correct to 1e-9.
#[derive(Clone, Debug)]
pub struct Solution {
    odds: Odds,
    strategies: [Strategy; 2],
    head_start: u32,
    /// One table for each seat, or one for both when they play alike.
    tables: Vec<Table>,
    work: u64,
}

/// The mover's chance of winning after each choice, playing best from then on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choices {
    /// After rolling again.
    pub roll: f64,
    /// After holding.
    pub hold: f64,
}

impl Solution {
    /// Solves the game for the first and the second player's strategies. `progress` is told
    /// roughly what share of the work is done.
    pub fn solve(
        rules: &Rules,
        strategies: [Strategy; 2],
        effort: Effort,
        progress: &dyn Fn(f64),
    ) -> Result<Self, Unsolved> {
        Self::solve_within(rules, strategies, Budget::limit(effort), progress)
    }

    /// `limit` is in the units of [`work`](Self::work).
    pub(crate) fn solve_within(
        rules: &Rules,
        strategies: [Strategy; 2],
        limit: u64,
        progress: &dyn Fn(f64),
    ) -> Result<Self, Unsolved> {
        let odds = Odds::of(rules);
        let seats = if strategies[0] == strategies[1] { &strategies[..1] } else { &strategies[..] };
        let sweeps = if odds.lose_all > 0.0 { wipeout::USUAL_SWEEPS } else { 1 };
        let mut budget = Budget::new(limit, sweeps, progress);
        let mut sweeper = Sweeper::new(&odds, seats);
        if odds.lose_all > 0.0 {
            wipeout::converge(&mut sweeper, strategies, &mut budget)?;
        } else {
            sweeper.sweep(&sweeper.after_wipeouts(), &mut budget)?;
        }
        let mut tables = sweeper.tables;
        // Rounding can carry a certainty a hair past 0 or 1.
        tables.iter_mut().flatten().flatten().for_each(|chance| *chance = chance.clamp(0.0, 1.0));
        Ok(Self { odds, strategies, head_start: rules.head_start(), tables, work: budget.spent })
    }

    /// The first player's chance of winning, with the rules' own head start.
    pub fn first_wins(&self) -> f64 {
        self.tables[0][0][self.head_start as usize]
    }

    /// The first player's chance for every head start, from 0 to one below the goal.
    pub fn first_wins_by_head_start(&self) -> &[f64] {
        &self.tables[0][0]
    }

    /// The head start that comes closest to 50-50; the smallest, if several do.
    pub fn fairest_head_start(&self) -> u32 {
        let gaps = self.first_wins_by_head_start().iter().map(|chance| (chance - 0.5).abs());
        let closest = gaps.clone().fold(1.0, f64::min);
        gaps.take_while(|&gap| gap > closest + 1e-12).count() as u32
    }

    /// What the mover's two choices are worth, if the mover has a choice and plays optimally.
    pub fn choices(&self, game: &Game) -> Option<Choices> {
        let is_optimal = self.strategy(game.mover()) == Strategy::Optimal;
        (is_optimal && game.can_hold()).then(|| self.turn(game)(game.turn_points()))
    }

    /// Whether the mover's strategy holds in this position.
    pub fn holds(&self, game: &Game) -> bool {
        let best = || self.choices(game).is_some_and(|both| !prefers_rolling(both));
        self.strategy(game.mover()).holds(game.turn_points()).unwrap_or_else(best)
    }

    /// The multiplications that this solve took.
    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    pub(super) fn strategy(&self, seat: Seat) -> Strategy {
        self.strategies[seat as usize]
    }

    /// The turn points at which an optimal mover goes from rolling to holding, or back.
    pub(super) fn switches(&self, game: &Game) -> Vec<u32> {
        let turn = self.turn(game);
        let rolls = |points: u32| points == 0 || prefers_rolling(turn(points));
        let to_go = self.odds.goal as u32 - game.score(game.mover());
        (1..to_go).filter(|&points| rolls(points) != rolls(points - 1)).collect()
    }

    /// Works the mover's turn out afresh; the result takes turn points to their [`Choices`].
    fn turn(&self, game: &Game) -> impl Fn(u32) -> Choices {
        let (seat, opponent) = (game.mover(), game.mover().other());
        let score = game.score(seat) as usize;
        let table = &self.tables[opponent as usize % self.tables.len()];
        let opponent_wins = &table[game.score(opponent) as usize];
        let stakes = Stakes { odds: &self.odds, opponent_wins, wiped: 1.0 - opponent_wins[0] };
        let bust = 1.0 - opponent_wins[score];
        let mut line = Line::new(&self.odds);
        line.settle(&stakes, score, bust);
        move |points| {
            let total = score + points as usize;
            Choices { roll: line.rolling(&stakes, total).at(bust), hold: stakes.holding(total) }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_solve_is_refused_only_near_its_true_work() {
        let text = "dice = 2\nsides = 6\ngoal = 100\n[[rule]]\nwhen = 'sum = 2'\nthen = 'lose all'\n\
                    [[rule]]\nwhen = 'ones = 1'\nthen = 'lose turn'";
        let rules = Rules::from_toml(text).unwrap();
        let strategies = [rules.computer(), Strategy::Optimal];
        let within = |limit| Solution::solve_within(&rules, strategies, limit, &|_| ());
        let work = within(u64::MAX).unwrap().work();
        assert!(within(2 * work).is_ok() && within(work / 2).is_err());
    }
}
