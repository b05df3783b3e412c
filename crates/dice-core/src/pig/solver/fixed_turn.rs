//! One turn of a player whose choices are fixed in advance, such as `hold-at-20`.
//!
//! Such a turn is a Markov chain over the totals. The chance of each ending is found once, by
//! carrying probability forward, and every sweep then only weighs the payoffs by those chances.

use std::rc::Rc;

use super::budget::{Budget, Unsolved};
use super::transitions::Transitions;
use super::turn::{Payoffs, TurnValue};
use crate::pig::strategy::HoldRule;

/// The most endings that one player's policy may hold, at 16 bytes each.
const MAX_ENDINGS: usize = 25_000_000;

/// How a fixed player's turn ends, from every pair of scores.
pub(super) struct FixedPolicy {
    /// By the player's own score, and then the opponent's. If the opponent's makes no difference,
    /// each row has only one entry.
    endings: Vec<Vec<Rc<TurnEndings>>>,
}

impl FixedPolicy {
    /// `choices_at` describes the player's choices at an own and an opponent's score. `play_turn`
    /// is called with an own score and those choices, once for neighbours that choose alike.
    /// `opponent_scores` is the goal, or 1 if the opponent's score makes no difference.
    pub(super) fn new<C: PartialEq>(
        goal: usize,
        opponent_scores: usize,
        choices_at: impl Fn(u32, u32) -> C,
        play_turn: impl Fn(usize, &C) -> TurnEndings,
    ) -> Self {
        let by_opponent = |score: usize| {
            let choices: Vec<C> = (0..opponent_scores as u32)
                .map(|opponent| choices_at(score as u32, opponent))
                .collect();
            let mut row = Vec::with_capacity(opponent_scores);
            for alike in choices.chunk_by(C::eq) {
                row.extend(std::iter::repeat_n(Rc::new(play_turn(score, &alike[0])), alike.len()));
            }
            row
        };
        Self { endings: (0..goal).map(by_opponent).collect() }
    }

    pub(super) fn of_rule(
        transitions: &Transitions,
        rule: HoldRule,
        budget: &Budget,
    ) -> Result<Self, Unsolved> {
        let goal = transitions.goal;
        if rule.depends_on_scores() {
            let endings = most_endings(transitions, rule);
            if endings > MAX_ENDINGS
                || !budget.allows(endings as u64 * transitions.gains.len() as u64)
            {
                return Err(Unsolved::TooMuchWork);
            }
        }
        Ok(Self::new(
            goal,
            if rule.depends_on_scores() { goal } else { 1 },
            |score, opponent| threshold_before_goal(rule, goal, score, opponent),
            |score, &threshold| TurnEndings::of(transitions, score, &|points| points >= threshold),
        ))
    }

    #[inline]
    pub(super) fn at(&self, score: usize, opponent: usize) -> &TurnEndings {
        let row = &self.endings[score];
        row.get(opponent).unwrap_or(&row[0])
    }
}

/// The turn points at which the player stops rolling: the rule's threshold, or else the goal.
fn threshold_before_goal(rule: HoldRule, goal: usize, score: u32, opponent: u32) -> u32 {
    let points_to_goal = goal as u32 - score;
    rule.threshold(score, opponent).map_or(points_to_goal, |points| points.min(points_to_goal))
}

/// An upper bound on the endings that a rule's policy holds. Each different threshold has its own.
fn most_endings(transitions: &Transitions, rule: HoldRule) -> usize {
    let goal = transitions.goal;
    let largest_gain = transitions.total_count - goal;
    let has_forced_rolls = transitions.has_forced_rolls();
    let mut endings = 0;
    for score in 0..goal {
        let threshold_at = |opponent| threshold_before_goal(rule, goal, score as u32, opponent);
        let mut thresholds: Vec<u32> = (0..goal as u32).map(threshold_at).collect();
        thresholds.dedup();
        for threshold in thresholds {
            let threshold = threshold as usize;
            // Forced rolls can carry a turn past its threshold, to end at any total up to the goal.
            let beyond = if has_forced_rolls { 2 * (goal - score - threshold) } else { 0 };
            endings += threshold + beyond + largest_gain;
        }
    }
    endings
}

/// How one turn ends, for a player whose choices are fixed.
#[derive(Default)]
pub(super) struct TurnEndings {
    /// The totals at which the player holds or has reached the goal, with their chances.
    pub held: Vec<(usize, f64)>,
    /// The totals that the player rolls from, with their chances. Such a roll may bank the turn;
    /// if none can, this is left empty.
    pub rolled: Vec<(usize, f64)>,
    /// The chance of not busting.
    pub no_bust: f64,
}

impl TurnEndings {
    /// The turn from this banked score. `holds` is asked about turn points, from 1 up.
    pub(super) fn of(transitions: &Transitions, score: usize, holds: &dyn Fn(u32) -> bool) -> Self {
        let total_count = transitions.total_count;
        let mut endings = Self::default();
        // The chance of reaching each turn state; see `Gain::offset`. A turn opens with a roll.
        let mut reached = vec![0.0; 2 * total_count];
        reached[total_count + score] = 1.0;

        for total in score..total_count {
            let may_hold = reached[total];
            let must_roll = reached[total_count + total];
            if may_hold + must_roll == 0.0 {
                continue;
            }
            let (held, rolled) = if total >= transitions.goal {
                (may_hold + must_roll, 0.0)
            } else if may_hold > 0.0 && holds((total - score) as u32) {
                (may_hold, must_roll)
            } else {
                (0.0, may_hold + must_roll)
            };
            endings.no_bust += held + rolled * transitions.bank_chance;
            if held > 0.0 {
                endings.add_held(transitions, total, held);
            }
            if rolled > 0.0 {
                if transitions.bank_chance > 0.0 {
                    endings.rolled.push((total, rolled));
                }
                for gain in &transitions.gains {
                    reached[total + gain.offset] += rolled * gain.chance;
                }
            }
        }
        endings
    }

    /// Without a last turn, all the totals that reach the goal are one ending.
    fn add_held(&mut self, transitions: &Transitions, total: usize, chance: f64) {
        match self.held.last_mut() {
            Some((last_total, wins))
                if *last_total >= transitions.goal && !transitions.has_last_turn() =>
            {
                *wins += chance;
            }
            _ => self.held.push((total, chance)),
        }
    }

    /// How many endings there are.
    pub(super) fn count(&self) -> usize {
        self.held.len() + self.rolled.len()
    }

    #[inline]
    pub(super) fn value(&self, payoffs: &Payoffs) -> TurnValue {
        let by_holding: f64 =
            self.held.iter().map(|&(total, chance)| chance * payoffs.holding(total)).sum();
        let by_banking: f64 =
            self.rolled.iter().map(|&(total, chance)| chance * payoffs.banking[total]).sum();
        TurnValue { win_without_bust: by_holding + by_banking, no_bust: self.no_bust }
    }
}
