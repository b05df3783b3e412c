//! A tree-walking interpreter that rolls an expression die by die, from left to right.
//!
//! This defines what an expression means and which faces it draws. The compiled engine must give
//! the same results from the same faces.

use super::die_spec::DieSpec;
use super::pool::{Aggregate, kept_range};
use super::tree::{Loop, Members, Node, NodeKind, Pool, Tree, Variable};
use super::trial_limits::{DiceCounter, Termination, TrialError};
use crate::Roller;

/// A trial that met the `given` condition.
pub(super) struct KeptTrial {
    pub result: i64,
    /// How many attempts failed the condition first.
    pub rejections: u64,
}

/// Rolls the line until it meets its `given` condition.
pub(super) fn roll(
    tree: &Tree,
    termination: Termination,
    roller: &mut dyn Roller,
) -> Result<KeptTrial, TrialError> {
    let counter = DiceCounter::new(termination);
    let mut trial = Trial { slots: vec![0; tree.slot_count], roller, counter };
    let mut rejections = 0;
    loop {
        if let Some(result) = trial.attempt(tree)? {
            return Ok(KeptTrial { result, rejections });
        }
        trial.counter.add_rejection()?;
        rejections += 1;
    }
}

/// A trial in progress.
struct Trial<'a> {
    /// What is stored of each variable: its total, and any count or other aggregate that is used.
    slots: Vec<i64>,
    roller: &'a mut dyn Roller,
    counter: DiceCounter,
}

impl Trial<'_> {
    /// Rolls the line once. The result is `None` if the `given` condition rejects it.
    fn attempt(&mut self, tree: &Tree) -> Result<Option<i64>, TrialError> {
        for variable in &tree.variables {
            if let Some(until) = &variable.until {
                self.run_loop(variable, until)?;
            } else {
                self.assign(variable);
            }
        }
        let result = self.evaluate(&tree.body);
        let is_kept = tree.given.as_ref().is_none_or(|condition| self.evaluate(condition) != 0);
        Ok(is_kept.then_some(result))
    }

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

    fn run_loop(&mut self, variable: &Variable, until: &Loop) -> Result<(), TrialError> {
        self.slots[until.previous_slot] = 0;
        for steps in 1.. {
            self.counter.add_step(variable.id)?;
            if until.max_steps.is_some_and(|max_steps| steps > max_steps) {
                return Err(TrialError::StepsOutOfRange { variable: variable.id });
            }
            let total = self.assign(variable);
            if !until.allowed.contains(total) {
                return Err(TrialError::TotalOutOfRange { variable: variable.id });
            }
            if let Some(slot) = until.steps_slot {
                self.slots[slot] = steps;
            }
            if self.evaluate(&until.stop) != 0 {
                break;
            }
            self.slots[until.previous_slot] = total;
        }
        Ok(())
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
                self.counter.add(count.max(0).unsigned_abs());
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
                self.roll_dice(count, die, |member| total += aggregate.score(member));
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
            Members::Dice(count, die) => self.roll_dice(count, die, |member| members.push(member)),
        }
        members.sort_unstable();
        let kept = kept_range(&pool.keeps, members.len());
        members.truncate(kept.end);
        members.drain(..kept.start);
        members
    }

    /// A negative count rolls no dice.
    fn roll_dice(&mut self, count: &Node, die: &DieSpec, mut add_member: impl FnMut(i64)) {
        let dice = self.evaluate(count).max(0).unsigned_abs();
        self.counter.add(dice * die.mean_faces().round() as u64);
        for _ in 0..dice {
            roll_die(die, self.roller, &mut add_member);
        }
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
