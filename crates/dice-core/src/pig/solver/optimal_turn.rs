//! Best play within one turn, by backward induction from the goal down to the mover's score.

use super::budget::WORK_TO_CHOOSE;
use super::transitions::Transitions;
use super::turn::{Payoffs, TurnValue};

/// Rolling must be better by more than rounding error. Ties go to holding, which makes progress.
const TIE: f64 = 1e-15;

/// The mover's chance of winning after each choice, playing best from then on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choices {
    /// After rolling again.
    pub roll: f64,
    /// After holding.
    pub hold: f64,
}

impl Choices {
    pub(crate) fn favour_rolling(self) -> bool {
        self.roll > self.hold + TIE
    }
}

/// The values of a bust for which some choices are the best.
#[derive(Clone, Copy)]
struct BustRange {
    low: f64,
    high: f64,
}

/// Best play at every total, against one score of the opponent's.
///
/// The mover's banked score matters only through the value of a bust. So each total keeps the range
/// of that value in which the choices from there up stay the best, and the turn from the next lower
/// score solves again only the totals whose range it leaves.
#[derive(Clone)]
pub(super) struct OptimalTurn {
    /// By turn state; see [`Gain::offset`](super::transitions::Gain::offset).
    values: Vec<TurnValue>,
    /// By total, up to the goal itself, where there is nothing to choose.
    valid_for: Vec<BustRange>,
    lowest_solved: usize,
}

impl OptimalTurn {
    /// Only the part of `opponent_wins` from the goal up needs to be known.
    pub(super) fn new(transitions: &Transitions, opponent_wins: &[f64]) -> Self {
        let holding: Vec<TurnValue> =
            opponent_wins.iter().map(|wins| TurnValue::ended(1.0 - wins)).collect();
        let states_per_total = if transitions.has_forced_rolls() { 2 } else { 1 };
        Self {
            values: holding.repeat(states_per_total),
            valid_for: vec![BustRange { low: f64::MIN, high: f64::MAX }; transitions.goal + 1],
            lowest_solved: transitions.goal,
        }
    }

    /// About the work of choosing at one total.
    pub(super) fn work_for_one_total(transitions: &Transitions) -> usize {
        transitions.gains.len() + WORK_TO_CHOOSE
    }

    /// Forgets every choice, for when the payoffs have changed.
    pub(super) fn reset(&mut self) {
        self.lowest_solved = self.valid_for.len() - 1;
    }

    /// Whether the choices already made are still the best when a bust has this value.
    pub(super) fn is_valid_for(&self, bust: f64) -> bool {
        let BustRange { low, high } = self.valid_for[self.lowest_solved];
        // Written so that NaN passes, and cannot make `solve` look past the goal.
        !(bust < low || bust > high)
    }

    /// Makes the best choice at every total above `score`, which must not have risen since the
    /// last call. Returns how many totals had to be solved.
    pub(super) fn solve(&mut self, payoffs: &Payoffs, score: usize, bust: f64) -> usize {
        while !self.is_valid_for(bust) {
            self.lowest_solved += 1;
        }
        let unsolved = score + 1..self.lowest_solved;
        let mut range = self.valid_for[self.lowest_solved];
        for total in unsolved.clone().rev() {
            let rolling = self.rolling(payoffs, total);
            let hold = payoffs.holding(total);
            // The value of a bust at which rolling and holding are equally good.
            let bust_chance = (1.0 - rolling.no_bust).max(1e-300);
            let break_even = (hold + TIE - rolling.win_without_bust) / bust_chance;

            if (Choices { roll: rolling.given_bust(bust), hold }).favour_rolling() {
                self.values[total] = rolling;
                range.low = range.low.max(break_even.min(bust));
            } else {
                self.values[total] = TurnValue::ended(hold);
                range.high = range.high.min(break_even.max(bust));
            }
            if let Some(must_roll) = self.values.get_mut(payoffs.transitions.total_count + total) {
                *must_roll = rolling;
            }
            self.valid_for[total] = range;
        }
        self.lowest_solved = score + 1;
        unsolved.len()
    }

    /// The value of one more roll from this total. The totals above it must be solved.
    #[inline]
    pub(super) fn rolling(&self, payoffs: &Payoffs, total: usize) -> TurnValue {
        let transitions = payoffs.transitions;
        let ahead = &self.values[total..];
        let mut value = TurnValue {
            win_without_bust: payoffs.banking.get(total).copied().unwrap_or(0.0),
            no_bust: transitions.bank_chance,
        };
        // Farthest first: the nearest total was solved last, so the processor may still be on it.
        for gain in transitions.gains.iter().rev() {
            value.win_without_bust += gain.chance * ahead[gain.offset].win_without_bust;
            value.no_bust += gain.chance * ahead[gain.offset].no_bust;
        }
        value
    }
}
