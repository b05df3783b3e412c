//! One sweep: backward induction over every pair of scores, from the goal down to 0-0.
//!
//! Holding raises a score, so it leads to a pair that is already solved. A plain bust leaves the
//! scores as they are and passes the dice, so the two players' turns at one pair are solved together.
//! A setback leads to a pair that is not solved yet, and its chance is taken from the caller.

use std::rc::Rc;

use super::budget::{Budget, Unsolved, WORK_FOR_A_FIXED_TURN};
use super::fixed_turn::FixedPolicy;
use super::optimal_turn::OptimalTurn;
use super::transitions::{Transitions, WinTable};
use super::turn::{Payoffs, TurnValue};
use crate::pig::strategy::Strategy;

/// Bisection alone would need about 50 steps to reach [`NEWTON_TOLERANCE`].
const MAX_NEWTON_STEPS: usize = 200;

const NEWTON_TOLERANCE: f64 = 1e-15;

/// How a seat chooses between rolling and holding.
#[derive(Clone)]
pub(super) enum Policy {
    /// One turn for each score of the opponent's.
    Optimal(Vec<OptimalTurn>),
    Fixed(Rc<FixedPolicy>),
}

/// The tables of a game, and the means to sweep them.
pub(super) struct Sweeper<'a> {
    pub transitions: &'a Transitions,
    /// One for each seat, or one for both.
    players: Vec<Policy>,
    /// One for each player.
    pub tables: Vec<WinTable>,
    /// [`Transitions::banking`] by player, the opponent's score and the total.
    banking: Vec<Vec<Vec<f64>>>,
    /// Added to the first player's chance for every turn played. It is 0, or 1 to count the turns.
    pub turn_reward: f64,
    /// Work that is done, and not yet charged to the budget.
    pub uncharged_work: usize,
}

/// The start of a turn.
#[derive(Clone, Copy)]
struct TurnStart {
    /// The index of the mover's player and table.
    mover: usize,
    /// The index of the opponent's.
    other: usize,
    score: usize,
    opponent: usize,
}

/// The chances at one pair of scores: each player's own, when it is that player's turn.
#[derive(Clone, Copy)]
struct PairChances {
    first: f64,
    second: f64,
}

impl<'a> Sweeper<'a> {
    pub(super) fn new(transitions: &'a Transitions, players: Vec<Policy>) -> Self {
        let goal = transitions.goal;
        let tables = vec![transitions.unsolved_table(); players.len()];
        let banked_totals = if transitions.bank_chance > 0.0 { goal } else { 0 };
        let banking = vec![vec![vec![0.0; banked_totals]; goal]; players.len()];
        Self { transitions, players, tables, banking, turn_reward: 0.0, uncharged_work: 0 }
    }

    /// `strategies` has one for each seat, or one for both.
    pub(super) fn between(
        transitions: &'a Transitions,
        strategies: &[Strategy],
        budget: &Budget,
    ) -> Result<Self, Unsolved> {
        let mut players = Vec::new();
        for strategy in strategies {
            players.push(match strategy.hold_rule() {
                Some(rule) => {
                    Policy::Fixed(Rc::new(FixedPolicy::of_rule(transitions, rule, budget)?))
                }
                None => {
                    let table = transitions.unsolved_table();
                    let turns = table.iter().map(|row| OptimalTurn::new(transitions, row));
                    Policy::Optimal(turns.collect())
                }
            });
        }
        Ok(Self::new(transitions, players))
    }

    /// A new sweeper for the same players, with a table for each seat even if they play alike.
    pub(super) fn with_both_seats(&self) -> Self {
        Self::new(self.transitions, self.players.iter().cycle().take(2).cloned().collect())
    }

    /// A guess at the chances after a setback, in the order that [`sweep`](Self::sweep) takes them.
    /// It rises in a straight line with the mover's lead.
    pub(super) fn first_guess(&self) -> Vec<f64> {
        let goal = self.transitions.goal;
        let mut one_table = Vec::new();
        for score in 0..goal {
            for opponent in 0..self.transitions.setbacks.columns {
                let lead = score as f64 - opponent as f64;
                one_table.push(0.5 + 0.5 * lead / goal as f64);
            }
        }
        one_table.repeat(self.tables.len())
    }

    /// Fills the tables, and returns the chances that a setback can lead to: by table, then by the
    /// mover's score, then by the opponent's. `assumed` stands in for those until they are reached.
    pub(super) fn sweep(
        &mut self,
        assumed: &[f64],
        budget: &mut Budget,
    ) -> Result<Vec<f64>, Unsolved> {
        let goal = self.transitions.goal;
        let columns = self.transitions.setbacks.columns;
        for (row, assumed) in self.tables.iter_mut().flatten().zip(assumed.chunks(columns.max(1))) {
            row[..columns].copy_from_slice(assumed);
        }
        for player in &mut self.players {
            if let Policy::Optimal(turns) = player {
                turns.iter_mut().for_each(OptimalTurn::reset);
            }
        }
        for first_score in (0..goal).rev() {
            self.solve_row(first_score)?;
            let share_done = (goal - first_score) as f64 / goal as f64;
            budget.charge(std::mem::take(&mut self.uncharged_work), share_done)?;
        }
        let rows: Vec<&[f64]> = self.tables.iter().flatten().map(|row| &row[..columns]).collect();
        Ok(rows.concat())
    }

    /// Solves every pair in which the first player has this score.
    fn solve_row(&mut self, first_score: usize) -> Result<(), Unsolved> {
        let last_player = self.players.len() - 1;
        // When both seats share a table, solving a pair also solves its mirror image.
        let lowest_second_score = if last_player == 0 { first_score } else { 0 };
        let has_choices = self.players.iter().any(|player| matches!(player, Policy::Optimal(_)));
        for second_score in (lowest_second_score..self.transitions.goal).rev() {
            let first = TurnStart {
                mover: 0,
                other: last_player,
                score: first_score,
                opponent: second_score,
            };
            let second = TurnStart {
                mover: last_player,
                other: 0,
                score: second_score,
                opponent: first_score,
            };
            let chances = if has_choices {
                self.solve_pair_with_choices(first, second)?
            } else {
                self.solve_fixed_pair(first, second)?
            };
            self.tables[last_player][second_score][first_score] = chances.second;
            self.tables[0][first_score][second_score] = chances.first;
        }
        Ok(())
    }

    #[inline]
    fn solve_fixed_pair(
        &mut self,
        first: TurnStart,
        second: TurnStart,
    ) -> Result<PairChances, Unsolved> {
        let first_bust = self.prepare_turn(first);
        let second_bust = self.prepare_turn(second);
        // A fixed player ignores the value of a bust.
        let first_turn = self.turn_value(first, 0.0).compose(first_bust);
        let second_turn = self.turn_value(second, 0.0).compose(second_bust);
        self.solve_equations(first_turn, second_turn)
    }

    /// The best choices depend on the value of a bust, which depends on the choices. So guess the
    /// first player's chance, choose, solve the equations, and repeat. This is Newton's method on a
    /// piecewise linear function, with bisection whenever a step would leave the known bracket.
    fn solve_pair_with_choices(
        &mut self,
        first: TurnStart,
        second: TurnStart,
    ) -> Result<PairChances, Unsolved> {
        let first_bust = self.prepare_turn(first);
        let second_bust = self.prepare_turn(second);
        // Wider than 0 to 1, since the chances that a bound assumes can lie just outside that.
        let (mut low, mut high) = (-1.0, 2.0);
        let mut guess = self.guess_chance(first);
        for _ in 0..MAX_NEWTON_STEPS {
            let second_turn =
                self.turn_value(second, second_bust.given_bust(1.0 - guess)).compose(second_bust);
            let second_guess = second_turn.given_bust(1.0 - guess);
            let first_turn = self
                .turn_value(first, first_bust.given_bust(1.0 - second_guess))
                .compose(first_bust);
            let solved = self.solve_equations(first_turn, second_turn)?;

            let choices_are_best = self
                .choices_are_best(second, second_bust.given_bust(1.0 - solved.first))
                && self.choices_are_best(first, first_bust.given_bust(1.0 - solved.second));
            if choices_are_best || (solved.first - guess).abs() < NEWTON_TOLERANCE {
                return Ok(solved);
            }
            if solved.first > guess {
                low = guess;
            } else {
                high = guess;
            }
            if high - low < NEWTON_TOLERANCE {
                return Ok(PairChances { first: guess, second: second_guess });
            }
            let is_in_bracket = low < solved.first && solved.first < high;
            guess = if is_in_bracket { solved.first } else { f64::midpoint(low, high) };
        }
        Err(Unsolved::NoConvergence)
    }

    /// Solves the two linear equations `x = first.given_bust(1 - y)` and
    /// `y = second.given_bust(1 - x)`.
    #[inline]
    fn solve_equations(
        &self,
        mut first: TurnValue,
        mut second: TurnValue,
    ) -> Result<PairChances, Unsolved> {
        first.win_without_bust += self.turn_reward;
        second.win_without_bust -= self.turn_reward;
        let not_both_bust = first.compose(second).no_bust;
        if !not_both_bust.is_normal() {
            return Err(Unsolved::NoConvergence);
        }
        let second_loses_without_bust = second.no_bust - second.win_without_bust;
        let x = first.given_bust(second_loses_without_bust) / not_both_bust;
        Ok(PairChances { first: x, second: second.given_bust(1.0 - x) })
    }

    /// Finds the value of a banking roll from this position, which turns from lower scores will
    /// need too. Returns the value of a bust from it.
    #[inline(always)]
    fn prepare_turn(&mut self, at: TurnStart) -> TurnValue {
        let transitions = self.transitions;
        let opponents_table = &self.tables[at.other];
        if transitions.bank_chance > 0.0 {
            self.banking[at.mover][at.opponent][at.score] =
                transitions.banking(at.score, at.opponent, opponents_table);
            self.uncharged_work += transitions.banking_work();
        }
        let opponent_wins = &opponents_table[at.opponent];
        Payoffs { transitions, opponent_wins, banking: &[] }.busting(at.score)
    }

    /// The last sweep's answer, or else a linear extrapolation from three solved neighbours.
    fn guess_chance(&self, at: TurnStart) -> f64 {
        let known = |more_score: usize, more_opponent: usize| {
            let row = &self.tables[at.mover].get(at.score + more_score)?[..self.transitions.goal];
            row.get(at.opponent + more_opponent).copied().filter(|chance| !chance.is_nan())
        };
        let extrapolated = || Some(known(0, 1)? + known(1, 0)? - known(1, 1)?);
        known(0, 0).or_else(extrapolated).unwrap_or(0.5)
    }

    /// The value of the turn from this position. An optimal player chooses for this value of a bust.
    #[inline(always)]
    fn turn_value(&mut self, at: TurnStart, bust: f64) -> TurnValue {
        let payoffs = Payoffs {
            transitions: self.transitions,
            opponent_wins: &self.tables[at.other][at.opponent],
            banking: &self.banking[at.mover][at.opponent],
        };
        match &mut self.players[at.mover] {
            Policy::Fixed(policy) => {
                let endings = policy.at(at.score, at.opponent);
                self.uncharged_work += endings.count() + WORK_FOR_A_FIXED_TURN;
                endings.value(&payoffs)
            }
            Policy::Optimal(turns) => {
                let turn = &mut turns[at.opponent];
                let totals_solved = turn.solve(&payoffs, at.score, bust);
                // The opening roll and the pair's equations count as two more totals.
                self.uncharged_work +=
                    (totals_solved + 2) * OptimalTurn::work_for_one_total(self.transitions);
                turn.rolling(&payoffs, at.score)
            }
        }
    }

    /// Whether the mover would make the same choices if a bust had this value.
    fn choices_are_best(&self, at: TurnStart, bust: f64) -> bool {
        match &self.players[at.mover] {
            Policy::Fixed(_) => true,
            Policy::Optimal(turns) => turns[at.opponent].is_valid_for(bust),
        }
    }
}
