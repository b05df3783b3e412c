//! A solved game, and the questions that it can answer.

use std::rc::Rc;
use std::sync::OnceLock;

use super::budget::{Budget, Effort, Unsolved};
use super::fixed_point::{self, Search};
use super::fixed_turn::{FixedPolicy, TurnEndings};
use super::forecast;
use super::optimal_turn::{Choices, OptimalTurn};
use super::sweep::{Policy, Sweeper};
use super::transitions::{Transitions, WinTable};
use super::turn::Payoffs;
use crate::Threads;
use crate::pig::game::{Game, Seat};
use crate::pig::rules::Rules;
use crate::pig::strategy::Strategy;

/// The chance of winning from every position, correct to 1e-9; or to 1e-8, in a game so long that
/// scores fall dozens of times.
#[derive(Clone, Debug)]
pub struct Solution {
    transitions: Transitions,
    strategies: [Strategy; 2],
    start: Game,
    /// One table for each seat, or one for both when they have the same strategy.
    tables: Vec<WinTable>,
    /// An optimal player's choices, by table and pair of scores. Each is found when first needed.
    switch_points: OnceLock<Vec<OnceLock<SwitchPoints>>>,
    work: u64,
}

/// The turn points at which best play changes from rolling to holding, or back, in rising order.
/// There may be several: near the goal, a player who would hold at 20 may roll on at 30.
#[derive(Clone, Debug, PartialEq)]
struct SwitchPoints(Vec<u32>);

impl SwitchPoints {
    /// `choices` is by turn points, from 1 up. A turn opens with a roll.
    fn of(choices: &[Choices]) -> Self {
        let mut switches = Vec::new();
        let mut was_rolling = true;
        for (turn_points, choice) in (1..).zip(choices) {
            if choice.favour_rolling() != was_rolling {
                switches.push(turn_points);
                was_rolling = !was_rolling;
            }
        }
        Self(switches)
    }

    fn holds(&self, turn_points: u32) -> bool {
        let switches_passed = self.0.partition_point(|&switch| switch <= turn_points);
        switches_passed % 2 == 1
    }
}

impl Strategy {
    /// Whether a mover with this strategy holds now. Every player's choice is made here. `Optimal`
    /// reads `best_play`, and without it never holds.
    pub(crate) fn holds_in(self, game: &Game, best_play: Option<&Solution>) -> bool {
        if !game.can_hold() {
            return false;
        }
        let (own_score, other_score) = game.scores_from_mover();
        match (self.hold_rule(), best_play) {
            (Some(rule), _) => rule.holds(game.turn_points(), own_score, other_score),
            (None, Some(solution)) => solution.switch_points(game).holds(game.turn_points()),
            (None, None) => false,
        }
    }
}

impl Solution {
    /// Solves the game for the first and the second player's strategies. `progress` is told
    /// roughly what share of the work is done.
    ///
    /// # Errors
    ///
    /// If it would take more than `effort` allows, or games almost never end.
    pub fn solve(
        rules: &Rules,
        strategies: [Strategy; 2],
        effort: Effort,
        progress: &dyn Fn(f64),
    ) -> Result<Self, Unsolved> {
        Self::solve_within(rules, strategies, effort.limit(), progress)
    }

    /// As [`solve`](Self::solve), with a limit in the units of [`work`](Self::work).
    pub(in crate::pig) fn solve_within(
        rules: &Rules,
        strategies: [Strategy; 2],
        limit: u64,
        progress: &dyn Fn(f64),
    ) -> Result<Self, Unsolved> {
        let transitions = Transitions::of(rules)?;
        let mut budget = Budget::new(limit, forecast::sweeps(&transitions, strategies)?, progress);
        let mut sweeper = Sweeper::between(&transitions, distinct(&strategies), &budget)?;
        if transitions.has_setbacks() {
            fixed_point::converge(&mut sweeper, &mut budget)?;
        } else {
            sweeper.sweep(&[], &mut budget)?;
        }
        let mut tables = sweeper.tables;
        for chance in tables.iter_mut().flatten().flatten() {
            // Rounding can carry a certainty just past 0 or 1.
            *chance = chance.clamp(0.0, 1.0);
        }
        Ok(Self {
            transitions,
            strategies,
            start: Game::new(rules),
            tables,
            switch_points: OnceLock::new(),
            work: budget.spent(),
        })
    }

    /// Tries to prove that the first player's chance is below `level`, with a fraction of the work
    /// of a solve. False means that it is not, or that no proof was found.
    pub(in crate::pig) fn is_provably_below(
        rules: &Rules,
        strategies: [Strategy; 2],
        level: f64,
        limit: u64,
    ) -> Result<bool, Unsolved> {
        let transitions = Transitions::of(rules)?;
        let sweeps_to_solve = forecast::sweeps(&transitions, strategies)?;
        let mut budget = Budget::new(limit, sweeps_to_solve, &|_| ());
        let mut sweeper = Sweeper::between(&transitions, &strategies, &budget)?;
        let mut upper_bounds = fixed_point::first_player_always_wins(&sweeper);
        let mut previous_bound = 1.0;
        // A failed proof is followed by a solve, to which it then adds at most a third.
        for sweeps_left in (0..sweeps_to_solve.div_ceil(3)).rev() {
            upper_bounds = sweeper.sweep(&upper_bounds, &mut budget)?;
            let bound = sweeper.tables[0][0][rules.head_start() as usize];
            if bound < level {
                return Ok(true);
            }
            // The bound usually falls more and more slowly, so give up if this pace is too slow.
            if bound - f64::from(sweeps_left) * (previous_bound - bound) >= level {
                break;
            }
            previous_bound = bound;
        }
        Ok(false)
    }

    /// The threads to use for many solves. One of the largest games holds about 100 MB.
    pub(crate) fn threads() -> Threads {
        Threads::all_cores().min(Threads::of::<4>())
    }

    /// Whether this solves these rules. Names, the computer and the head start make no difference.
    pub fn is_for(&self, rules: &Rules) -> bool {
        self.transitions.are_of(rules)
    }

    /// The first player's chance of winning, with the rules' own head start.
    pub fn first_wins(&self) -> f64 {
        self.first_wins_by_head_start()[self.head_start()]
    }

    /// The first player's chance for every head start, from 0 to one below the goal.
    pub fn first_wins_by_head_start(&self) -> &[f64] {
        &self.tables[0][0][..self.transitions.goal]
    }

    /// The head start that comes closest to 50-50; the smallest, if several do.
    pub fn fairest_head_start(&self) -> u32 {
        const ROUNDING: f64 = 1e-12;
        let gaps = self.first_wins_by_head_start().iter().map(|chance| (chance - 0.5).abs());
        let smallest_gap = gaps.clone().fold(1.0, f64::min);
        gaps.take_while(|&gap| gap > smallest_gap + ROUNDING).count() as u32
    }

    /// What the mover's two choices are worth, if the mover has a choice and plays optimally.
    ///
    /// # Panics
    ///
    /// If they are needed, and `game` has another goal or way to win than the solved rules.
    pub fn choices(&self, game: &Game) -> Option<Choices> {
        let is_optimal = self.strategies[game.mover() as usize] == Strategy::Optimal;
        if !is_optimal || !game.can_hold() {
            return None;
        }
        self.assert_same_game(game);
        Some(self.choices_in_turn(game)[game.turn_points() as usize - 1])
    }

    /// Whether the mover's strategy holds in this position.
    ///
    /// # Panics
    ///
    /// If an optimal mover has a choice, and `game` has another goal or way to win than the solved
    /// rules.
    pub fn holds(&self, game: &Game) -> bool {
        self.strategies[game.mover() as usize].holds_in(game, Some(self))
    }

    /// How many turns a game lasts on average, both players' together, to one part in a million.
    ///
    /// # Errors
    ///
    /// If it would take more than `effort` allows, or games almost never end.
    pub fn expected_turns(&self, effort: Effort, progress: &dyn Fn(f64)) -> Result<f64, Unsolved> {
        const TOLERANCE: f64 = 1e-7;
        let transitions = &self.transitions;
        let has_optimal = self.strategies.contains(&Strategy::Optimal);
        if has_optimal && self.work_to_list_choices() > effort.limit() / 2 {
            return Err(Unsolved::TooMuchWork);
        }
        let sweeps = forecast::sweeps(transitions, self.strategies)?;
        let mut budget = Budget::new(effort.limit(), sweeps, progress);
        let players = vec![
            self.fixed_player(Seat::First, &budget)?,
            self.fixed_player(Seat::Second, &budget)?,
        ];

        // With every choice fixed, a reward of 1 a turn adds the expected turns to the chance.
        let mut sweeper = Sweeper::new(transitions, players);
        sweeper.turn_reward = 1.0;
        let guess = sweeper.first_guess();
        Search::new(&mut sweeper).run(guess, &|_| 0.0, TOLERANCE, &mut budget)?;
        let turns = sweeper.tables[0][0][self.head_start()] - self.first_wins();
        Ok(turns + f64::from(transitions.has_last_turn()))
    }

    /// The work that this solve took, in multiplications.
    pub(in crate::pig) fn work(&self) -> u64 {
        self.work
    }

    pub(in crate::pig) fn strategies(&self) -> [Strategy; 2] {
        self.strategies
    }

    fn head_start(&self) -> usize {
        self.start.score(Seat::Second) as usize
    }

    fn table_index(&self, seat: Seat) -> usize {
        seat as usize % self.tables.len()
    }

    fn assert_same_game(&self, game: &Game) {
        assert!(self.transitions.are_for(game), "the game is of other rules than the solution's");
    }

    /// About the work to find an optimal player's choice in each of the goal³ / 2 positions.
    fn work_to_list_choices(&self) -> u64 {
        let transitions = &self.transitions;
        let each = OptimalTurn::work_for_one_total(transitions) + transitions.banking_work();
        (transitions.goal as u64).pow(3) * each as u64 / 2
    }

    /// A seat's player, with every choice fixed as this solution makes it.
    fn fixed_player(&self, seat: Seat, budget: &Budget) -> Result<Policy, Unsolved> {
        let transitions = &self.transitions;
        let policy = match self.strategies[seat as usize].hold_rule() {
            Some(rule) => FixedPolicy::of_rule(transitions, rule, budget)?,
            None => FixedPolicy::new(
                transitions.goal,
                transitions.goal,
                |score, opponent| self.switch_points(&self.start.at(seat, score, opponent)),
                |score, switches| {
                    TurnEndings::of(transitions, score, &|points| switches.holds(points))
                },
            ),
        };
        Ok(Policy::Fixed(Rc::new(policy)))
    }

    /// An optimal mover's choices at this game's scores.
    fn switch_points(&self, game: &Game) -> &SwitchPoints {
        self.assert_same_game(game);
        let goal = self.transitions.goal;
        let (score, opponent) = game.scores_from_mover();
        let row = self.table_index(game.mover()) * goal + score as usize;
        let cache = self
            .switch_points
            .get_or_init(|| vec![OnceLock::new(); self.tables.len() * goal * goal]);
        cache[row * goal + opponent as usize]
            .get_or_init(|| SwitchPoints::of(&self.choices_in_turn(game)))
    }

    /// Solves the mover's turn again from the tables: the choices by turn points, from 1 up.
    fn choices_in_turn(&self, game: &Game) -> Vec<Choices> {
        let transitions = &self.transitions;
        let (score, opponent) = game.scores_from_mover();
        let (score, opponent) = (score as usize, opponent as usize);
        let opponents_table = &self.tables[self.table_index(game.mover().other())];
        let totals = score + 1..transitions.goal;

        let mut banking = vec![0.0; transitions.goal];
        for total in totals.clone() {
            banking[total] = transitions.banking(total, opponent, opponents_table);
        }
        let opponent_wins = &opponents_table[opponent];
        let payoffs = Payoffs { transitions, opponent_wins, banking: &banking };
        let bust = payoffs.busting(score).given_bust(payoffs.holding(score));
        let mut turn = OptimalTurn::new(transitions, opponent_wins);
        turn.solve(&payoffs, score, bust);

        let choices_at = |total| Choices {
            roll: turn.rolling(&payoffs, total).given_bust(bust),
            hold: payoffs.holding(total),
        };
        totals.map(choices_at).collect()
    }
}

/// What only the screens ask.
#[cfg(feature = "term")]
impl Solution {
    /// The solution for the same two strategies in each other's seats. It needs no solving, as the
    /// tables hold every pair of scores with either player to move.
    pub(crate) fn with_seats_swapped(&self) -> Self {
        let mut swapped = self.clone();
        swapped.strategies.reverse();
        swapped.tables.reverse();
        swapped.switch_points = OnceLock::new();
        swapped
    }

    /// The fewest turn points at which an optimal first player holds at these scores, which must be
    /// below the goal. `None` if the player rolls for the goal.
    pub(crate) fn optimal_threshold(&self, own_score: u32, other_score: u32) -> Option<u32> {
        self.switch_points(&self.start.at(Seat::First, own_score, other_score)).0.first().copied()
    }
}

/// Both strategies, or one if they are the same. The two seats then share one table.
pub(super) fn distinct(strategies: &[Strategy; 2]) -> &[Strategy] {
    if strategies[0] == strategies[1] { &strategies[..1] } else { strategies }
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
        assert!(within(2 * work).is_ok());
        assert!(within(work / 2).is_err());
    }
}
