//! A tree-walking interpreter that rolls an expression die by die, from left to right.
//!
//! This defines what an expression means and which faces it draws. The compiled engine must give
//! the same results from the same faces.

use super::diagnostic::Diagnostic;
use super::die_spec::DieSpec;
use super::pool::{Aggregate, kept_range};
use super::tree::{Loop, MAX_STEPS, Members, Node, NodeKind, Pool, Tree, Variable};
use crate::Roller;
use crate::text::commas;

/// Why a trial has no result. A loop is identified by its variable's id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TrialError {
    /// The loop took [`Loop::max_steps`] steps and did not stop.
    TooManySteps { variable: usize },
    /// A step's total was outside [`Loop::allowed`].
    OutOfRange { variable: usize },
    /// The `given` condition failed [`MAX_STEPS`] times in a row.
    AlwaysRejected,
}

impl TrialError {
    /// Says what happened, and points at the loop or the condition.
    pub(super) fn diagnostic(self, tree: &Tree) -> Diagnostic {
        let id = match self {
            Self::TooManySteps { variable } | Self::OutOfRange { variable } => variable,
            Self::AlwaysRejected => {
                let position = tree.given.as_ref().map_or(0, |condition| condition.span.start);
                let cause =
                    "The condition failed 10 million times in a row, so it may be impossible.";
                return Diagnostic::new(position, cause);
            }
        };
        let variable = tree.all_variables()[id];
        let name = &variable.name;
        let until = variable.until.as_ref().expect("only a loop can fail");
        let cause = if matches!(self, Self::TooManySteps { .. }) {
            let steps = commas(until.max_steps.unsigned_abs());
            format!(
                "In one trial the loop for `{name}` passed the limit of {steps} steps. \
                 Check that its `until` condition is sure to come true."
            )
        } else {
            let size = commas(until.allowed.high.max(-until.allowed.low).unsigned_abs());
            format!(
                "In one trial `{name}` grew past {size} in size, which is the most that keeps \
                 this line within the limits of 10^18 and 10,000 dice."
            )
        };
        Diagnostic::new(until.stop.span.start, cause)
    }
}

/// Rolls trials until one meets the `given` condition, and returns its result.
pub(super) fn roll(tree: &Tree, roller: &mut dyn Roller) -> Result<i64, TrialError> {
    for _ in 0..MAX_STEPS {
        if let Some(result) = attempt(tree, roller)? {
            return Ok(result);
        }
    }
    Err(TrialError::AlwaysRejected)
}

/// As [`roll`], without the limit of [`MAX_STEPS`], for an expression that is proved to end.
pub(super) fn roll_unlimited(tree: &Tree, roller: &mut dyn Roller) -> Result<i64, TrialError> {
    // A limit below `MAX_STEPS` stays, since it keeps arithmetic on `rolls(k)` from overflowing.
    let max_steps =
        |until: &Loop| if until.max_steps < MAX_STEPS { until.max_steps } else { i64::MAX };
    loop {
        if let Some(result) = attempt_within(tree, roller, max_steps)? {
            return Ok(result);
        }
    }
}

/// Rolls one trial. The result is `None` if the `given` condition rejects it.
pub(super) fn attempt(tree: &Tree, roller: &mut dyn Roller) -> Result<Option<i64>, TrialError> {
    attempt_within(tree, roller, |until| until.max_steps)
}

fn attempt_within(
    tree: &Tree,
    roller: &mut dyn Roller,
    max_steps: fn(&Loop) -> i64,
) -> Result<Option<i64>, TrialError> {
    let mut trial = Trial { slots: vec![0; tree.slot_count], roller };
    for variable in &tree.variables {
        if let Some(until) = &variable.until {
            trial.run_loop(variable, until, max_steps(until))?;
        } else {
            trial.assign(variable);
        }
    }
    let result = trial.evaluate(&tree.body);
    let is_kept = tree.given.as_ref().is_none_or(|condition| trial.evaluate(condition) != 0);
    Ok(is_kept.then_some(result))
}

/// A trial in progress.
struct Trial<'a> {
    /// What is stored of each variable: its total, and any count or other aggregate that is used.
    slots: Vec<i64>,
    roller: &'a mut dyn Roller,
}

impl Trial<'_> {
    /// Rolls a variable's value, stores the aggregates that the expression uses, and returns the total.
    fn assign(&mut self, variable: &Variable) -> i64 {
        let members = match variable.value.pool() {
            Some(pool) => self.kept_members(pool),
            None => vec![self.evaluate(&variable.value)],
        };
        for &(aggregate, slot) in &variable.aggregates {
            self.slots[slot] = aggregate.evaluate(&members);
        }
        Aggregate::Total.evaluate(&members)
    }

    fn run_loop(
        &mut self,
        variable: &Variable,
        until: &Loop,
        max_steps: i64,
    ) -> Result<(), TrialError> {
        for steps in 1..=max_steps {
            let total = self.assign(variable);
            if !until.allowed.contains(total) {
                return Err(TrialError::OutOfRange { variable: variable.id });
            }
            if self.evaluate(&until.stop) != 0 {
                if let Some(slot) = until.steps_slot {
                    self.slots[slot] = steps;
                }
                return Ok(());
            }
            self.slots[until.previous_slot] = total;
        }
        Err(TrialError::TooManySteps { variable: variable.id })
    }

    fn evaluate(&mut self, node: &Node) -> i64 {
        match &node.kind {
            NodeKind::Number(number) => *number,
            NodeKind::Variable(read) | NodeKind::Previous(read) | NodeKind::Steps(read) => {
                self.slots[read.slot]
            }
            NodeKind::Pool(aggregate, pool) => self.aggregate(*aggregate, pool),
            NodeKind::Unary(operator, inner) => operator.apply(self.evaluate(inner)),
            NodeKind::Binary(operator, left, right) => {
                let left = self.evaluate(left);
                operator.apply(left, self.evaluate(right))
            }
            NodeKind::MinMax(operator, first, rest) => {
                let first = self.evaluate(first);
                rest.iter().fold(first, |best, next| operator.apply(best, self.evaluate(next)))
            }
            NodeKind::If(parts) => {
                let [test, if_true, if_false] = &**parts;
                let branch = if self.evaluate(test) != 0 { if_true } else { if_false };
                self.evaluate(branch)
            }
            NodeKind::Repeat(count, inner) => {
                let count = self.evaluate(count);
                (0..count).map(|_| self.evaluate(inner)).sum()
            }
            NodeKind::Block(variables, body) => {
                for variable in variables {
                    self.assign(variable);
                }
                self.evaluate(body)
            }
        }
    }

    fn aggregate(&mut self, aggregate: Aggregate, pool: &Pool) -> i64 {
        match &pool.members {
            // The most common pools need no list of their members.
            Members::Dice(count, die) if aggregate.is_additive() && pool.keeps.is_empty() => {
                let mut total = 0;
                for _ in 0..self.evaluate(count) {
                    roll_die(die, self.roller, |member| total += aggregate.score(member));
                }
                total
            }
            _ => aggregate.evaluate(&self.kept_members(pool)),
        }
    }

    /// Rolls a pool, and returns the members that it keeps, in rising order.
    fn kept_members(&mut self, pool: &Pool) -> Vec<i64> {
        let mut members = Vec::new();
        match &pool.members {
            Members::Group(items) => members.extend(items.iter().map(|item| self.evaluate(item))),
            Members::Dice(count, die) => {
                for _ in 0..self.evaluate(count) {
                    roll_die(die, self.roller, |member| members.push(member));
                }
            }
        }
        members.sort_unstable();
        let kept = kept_range(&pool.keeps, members.len());
        members.truncate(kept.end);
        members.drain(..kept.start);
        members
    }
}

/// Rolls one die with all its rerolls and explosions, and passes on each member that it adds.
fn roll_die(die: &DieSpec, roller: &mut dyn Roller, mut add_member: impl FnMut(i64)) {
    let mut total = 0;
    loop {
        let face = die.roll_face(|sides| roller.roll(sides));
        if die.explodes_separately() {
            add_member(die.clamped(face));
        }
        total += die.clamped(face);
        if !die.explodes_on(face) {
            break;
        }
    }
    if !die.explodes_separately() {
        add_member(total);
    }
}
