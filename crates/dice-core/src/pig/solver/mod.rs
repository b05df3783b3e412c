//! The exact chance of winning, for any rules and any two strategies.
//!
//! Only the chances at the start of a turn are stored, one for each pair of scores. They are found
//! in layers:
//!
//! - `moves` and `chase`: where a roll can lead, as [`Game`] itself plays it.
//! - `turn`: one turn is worth a straight-line function of what losing it is worth.
//! - `sweep`: scores mostly rise, so pairs of scores are solved from the goal downward, each
//!   together with its mirror, where the dice pass back and forth.
//! - `setbacks`: "lose all", "lose 15" and "steal 10" break that order. Sweeps repeat until the
//!   chances after a setback agree with themselves, and the result is then proved.

mod anderson;
mod budget;
mod chase;
mod forecast;
mod moves;
mod setbacks;
mod sweep;
mod turn;

use std::rc::Rc;
use std::sync::OnceLock;

pub use budget::{Effort, Unsolved};
pub(crate) use setbacks::PRECISION;
pub use turn::Choices;

use super::game::{Game, Seat};
use super::rules::Rules;
use super::strategy::Strategy;
use budget::Budget;
use moves::{Moves, Table};
use setbacks::Search;
use sweep::{Player, Sweeper};
use turn::{Endings, Line, Stakes};

/// The chance of winning from every position, correct to 1e-9; or to 1e-8, in a game so long that
/// scores fall dozens of times.
#[derive(Clone, Debug)]
pub struct Solution {
    moves: Moves,
    strategies: [Strategy; 2],
    start: Game,
    /// One table for each seat, or one for both when they play alike.
    tables: Vec<Table>,
    /// For each table and pair of scores, filled in when first met: the turn points at which best
    /// play switches between rolling and holding. There is not always just one.
    switches: OnceLock<Vec<OnceLock<Vec<u32>>>>,
    work: u64,
}

impl Strategy {
    /// Whether a mover with this strategy holds now. Every player's choice is made here. `Optimal`
    /// reads `best_play`, and without it never holds.
    pub(crate) fn holds_in(self, game: &Game, best_play: Option<&Solution>) -> bool {
        let points = game.turn_points();
        let is_best = || best_play.is_some_and(|best| has_switched(best.switches(game), points));
        let (own, other) = game.scores_from_mover();
        game.can_hold()
            && self.hold_rule().map_or_else(is_best, |rule| rule.holds(points, own, other))
    }
}

fn has_switched(switches: &[u32], points: u32) -> bool {
    switches.partition_point(|&switch| switch <= points) % 2 == 1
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
        Self::solve_within(rules, strategies, effort.limit(), progress)
    }

    /// `limit` is in the units of [`work`](Self::work).
    pub(crate) fn solve_within(
        rules: &Rules,
        strategies: [Strategy; 2],
        limit: u64,
        progress: &dyn Fn(f64),
    ) -> Result<Self, Unsolved> {
        let moves = Moves::of(rules)?;
        let seats = if strategies[0] == strategies[1] { &strategies[..1] } else { &strategies[..] };
        let mut budget = Budget::new(limit, forecast::sweeps(&moves, strategies)?, progress);
        let mut sweeper = Sweeper::between(&moves, seats);
        if moves.setback_columns > 0 {
            setbacks::converge(&mut sweeper, strategies, &mut budget)?;
        } else {
            sweeper.sweep(&[], &mut budget)?;
        }
        let mut tables = sweeper.tables;
        // Rounding can carry a certainty a hair past 0 or 1.
        tables.iter_mut().flatten().flatten().for_each(|chance| *chance = chance.clamp(0.0, 1.0));
        let (start, switches) = (Game::new(rules), OnceLock::new());
        Ok(Self { moves, strategies, start, tables, switches, work: budget.spent })
    }

    /// Whether this solves these rules. Names, the computer and the head start make no difference.
    pub fn is_for(&self, rules: &Rules) -> bool {
        self.moves.are_of(rules)
    }

    /// The first player's chance of winning, with the rules' own head start.
    pub fn first_wins(&self) -> f64 {
        self.tables[0][0][self.start.score(Seat::Second) as usize]
    }

    /// The first player's chance for every head start, from 0 to one below the goal.
    pub fn first_wins_by_head_start(&self) -> &[f64] {
        &self.tables[0][0][..self.moves.goal]
    }

    /// The head start that comes closest to 50-50; the smallest, if several do.
    pub fn fairest_head_start(&self) -> u32 {
        let gaps = self.first_wins_by_head_start().iter().map(|chance| (chance - 0.5).abs());
        let closest = gaps.clone().fold(1.0, f64::min);
        gaps.take_while(|&gap| gap > closest + 1e-12).count() as u32
    }

    /// What the mover's two choices are worth, if the mover has a choice and plays optimally.
    pub fn choices(&self, game: &Game) -> Option<Choices> {
        let is_optimal = self.strategies[game.mover() as usize] == Strategy::Optimal;
        (is_optimal && game.can_hold()).then(|| self.turn(game)[game.turn_points() as usize - 1])
    }

    /// Whether the mover's strategy holds in this position.
    pub fn holds(&self, game: &Game) -> bool {
        self.strategies[game.mover() as usize].holds_in(game, Some(self))
    }

    /// How many turns a game lasts on average, both players' together, to one part in a million.
    pub fn expected_turns(&self, effort: Effort, progress: &dyn Fn(f64)) -> Result<f64, Unsolved> {
        // With every choice fixed, a toll on each turn adds up to exactly the turns expected.
        let moves = &self.moves;
        let choosing = moves.goal.pow(3) * (moves.gains.len() + moves.banking_work() + 8) / 2;
        if self.strategies.contains(&Strategy::Optimal) && choosing as u64 > effort.limit() / 2 {
            return Err(Unsolved::TooMuchWork);
        }
        let sweeps = forecast::sweeps(moves, self.strategies)?;
        let mut budget = Budget::new(effort.limit(), sweeps, progress);
        let players = [Seat::First, Seat::Second].map(|seat| self.fixed_player(seat));
        let mut sweeper = Sweeper::new(moves, players.into(), moves.blank_table());
        sweeper.toll = 1.0;
        let guesses = sweeper.guesses();
        Search::default().settle(&mut sweeper, guesses, &mut budget, &|_| 0.0, 1e-7)?;
        let with_tolls = sweeper.tables[0][0][self.start.score(Seat::Second) as usize];
        let last_turns = f64::from(moves.has_last_turn());
        Ok(with_tolls - self.first_wins() + last_turns)
    }

    /// The multiplications that this solve took.
    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    pub(super) fn strategies(&self) -> [Strategy; 2] {
        self.strategies
    }

    /// A seat's player, with every choice made as this solution makes it.
    fn fixed_player(&self, seat: Seat) -> Player {
        let (moves, strategy) = (&self.moves, self.strategies[seat as usize]);
        if strategy != Strategy::Optimal {
            return Player::new(moves, strategy, &self.tables[0]);
        }
        let by_opponent = |score: usize| {
            let switches = Vec::from_iter(
                (0..moves.goal as u32)
                    .map(|opponent| self.switches(&self.start.at(seat, score as u32, opponent))),
            );
            let shared = switches.chunk_by(|a, b| a == b).flat_map(|alike| {
                let endings = Endings::of(moves, score, &|points| has_switched(alike[0], points));
                std::iter::repeat_n(Rc::new(endings), alike.len())
            });
            shared.collect()
        };
        Player::Fixed((0..moves.goal).map(by_opponent).collect())
    }

    /// The turn points at which an optimal mover goes from rolling to holding, or back.
    fn switches(&self, game: &Game) -> &[u32] {
        let (seat, goal, tables) = (game.mover(), self.moves.goal, self.tables.len());
        let [score, opponent] = [seat, seat.other()].map(|seat| game.score(seat) as usize);
        let known = self.switches.get_or_init(|| vec![OnceLock::new(); tables * goal * goal]);
        known[(seat as usize % tables * goal + score) * goal + opponent].get_or_init(|| {
            let turn = self.turn(game);
            let rolls = |points: u32| points == 0 || turn[points as usize - 1].favour_rolling();
            (1..=turn.len() as u32).filter(|&points| rolls(points) != rolls(points - 1)).collect()
        })
    }

    /// Works the mover's turn out afresh: the choices at every number of turn points, from 1 up.
    fn turn(&self, game: &Game) -> Vec<Choices> {
        let (moves, other) = (&self.moves, game.mover().other());
        let [score, opponent] = [game.mover(), other].map(|seat| game.score(seat) as usize);
        let table = &self.tables[other as usize % self.tables.len()];
        let totals = score + 1..moves.goal;
        let mut banking = vec![0.0; moves.goal];
        totals.clone().for_each(|total| banking[total] = moves.banking(total, opponent, table));
        let stakes = Stakes { moves, opponent_wins: &table[opponent], banking: &banking };
        let bust = stakes.busting(score).at(stakes.holding(score));
        let mut line = Line::new(moves, stakes.opponent_wins);
        line.settle(&stakes, score, bust);
        let roll = |total| line.rolling(&stakes, total).at(bust);
        totals.map(|total| Choices { roll: roll(total), hold: stakes.holding(total) }).collect()
    }
}

#[cfg(feature = "term")]
impl Solution {
    pub(crate) fn threads() -> crate::Threads {
        crate::Threads::all_cores().min(crate::Threads::of::<4>())
    }

    pub(crate) fn with_seats_swapped(&self) -> Self {
        let mut swapped = self.clone();
        swapped.strategies.reverse();
        swapped.tables.reverse();
        swapped.switches = OnceLock::new();
        swapped
    }

    pub(crate) fn optimal_threshold(&self, own: u32, other: u32) -> Option<u32> {
        self.switches(&self.start.at(Seat::First, own, other)).first().copied()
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
