//! An expression as a flat list of steps over numbered cells.

use super::asked::{Asked, Cell};
use super::hand::Hand;
use crate::notation::bounds::Bounds;
use crate::notation::operator::{BinaryOperator, UnaryOperator};
use crate::notation::pool::Aggregate;
use crate::notation::pool::{Members, Pool};
use crate::notation::tree::{Node, NodeKind, Tree};

/// The first cell always holds 0.
const ZERO: Cell = 0;

/// The last cell that a step names is the one that it writes.
#[derive(Debug)]
pub enum Step {
    Roll(Box<Hand>),
    Group(Vec<Cell>, Box<Asked>),
    Unary(UnaryOperator, Cell, Cell),
    Binary(BinaryOperator, Cell, Cell, Cell),
    Copy(Cell, Cell),
    /// Goes on at the step with this number.
    Jump(usize),
    JumpIfZero(Cell, usize),
}

#[derive(Debug)]
pub struct Program {
    pub steps: Vec<Step>,
    /// What the cells hold at first. Those that no step writes are the expression's numbers.
    pub cells: Vec<i64>,
    pub result: Cell,
    pub bounds: Bounds,
    /// The cell for each of the names' slots.
    slots: Vec<Cell>,
    /// Of each pool of dice: the bounds of its first answer, and about how many cycles it takes.
    hands: Vec<(Bounds, f64)>,
}

impl Program {
    pub fn compile(tree: &Tree) -> Self {
        let (steps, cells, hands) = (Vec::new(), vec![0], Vec::new());
        let (slots, bounds) = (vec![0; tree.slot_count], tree.body.bounds);
        let mut program = Self { steps, cells, result: ZERO, bounds, slots, hands };
        for name in &tree.variables {
            let facts = Vec::from_iter(name.aggregates.iter().map(|&(fact, _)| fact));
            let first = match name.value.pool() {
                Some(pool) if !facts.is_empty() => program.add_pool(pool, facts, ZERO),
                _ => program.add(&name.value),
            };
            (first..)
                .zip(&name.aggregates)
                .for_each(|(cell, &(_, slot))| program.slots[slot] = cell);
        }
        program.result = program.add(&tree.body);
        program
    }

    fn cell(&mut self, number: i64) -> Cell {
        self.cells.push(number);
        self.cells.len() - 1
    }

    /// Adds the steps for a node, and returns the cell that will hold its value.
    fn add(&mut self, node: &Node) -> Cell {
        let to = self.cell(0);
        match &node.kind {
            NodeKind::Previous(_) | NodeKind::Steps(_) | NodeKind::Block(..) => {
                unreachable!("`bulk` rolls these lines die by die")
            }
            NodeKind::Number(number) => self.cells[to] = *number,
            NodeKind::Variable(named) => return self.slots[named.slot],
            NodeKind::Pool(fact, pool) => return self.add_pool(pool, vec![*fact], ZERO),
            NodeKind::Unary(unary, inner) => {
                let inner = self.add(inner);
                self.steps.push(Step::Unary(*unary, inner, to));
            }
            NodeKind::Binary(operator, left, right) => {
                let left = self.add(left);
                // Dice that are added go straight onto the total so far. That spares a step, and a
                // chart has one number to remember in place of two.
                if let (BinaryOperator::Add, NodeKind::Pool(fact, pool)) = (operator, &right.kind)
                    && matches!(pool.members, Members::Dice(..))
                    && pool.keeps.is_empty()
                    && fact.is_additive()
                {
                    return self.add_pool(pool, vec![*fact], left);
                }
                let step = Step::Binary(*operator, left, self.add(right), to);
                self.steps.push(step);
            }
            NodeKind::MinMax(pick, first, rest) => {
                let mut best = self.add(first);
                for next in rest {
                    let step = Step::Binary(*pick, best, self.add(next), to);
                    self.steps.push(step);
                    best = to;
                }
                return best;
            }
            NodeKind::If(parts) => {
                let test = self.add(&parts[0]);
                let [to_no, to_end] = [&parts[1], &parts[2]].map(|branch| {
                    // The jump over this branch, which is filled in once its length is known.
                    let jump = self.steps.len();
                    self.steps.push(Step::Jump(0));
                    let step = Step::Copy(self.add(branch), to);
                    self.steps.push(step);
                    jump
                });
                self.steps[to_no] = Step::JumpIfZero(test, to_end + 1);
                self.steps[to_end] = Step::Jump(self.steps.len());
            }
            NodeKind::Repeat(times, inner) => {
                let [times, left, one] = [self.add(times), self.cell(0), self.cell(1)];
                self.steps.extend([
                    Step::Binary(BinaryOperator::Max, times, ZERO, left),
                    Step::Copy(ZERO, to),
                ]);
                let top = self.steps.len();
                self.steps.push(Step::Jump(0));
                let add = Step::Binary(BinaryOperator::Add, to, self.add(inner), to);
                self.steps.extend([
                    add,
                    Step::Binary(BinaryOperator::Subtract, left, one, left),
                    Step::Jump(top),
                ]);
                self.steps[top] = Step::JumpIfZero(left, self.steps.len());
            }
        }
        to
    }

    /// Returns the first of the cells for the answers.
    fn add_pool(&mut self, pool: &Pool, facts: Vec<Aggregate>, onto: Cell) -> Cell {
        let (first, bounds) = (self.cells.len(), pool.bounds(facts[0]));
        self.cells.resize(first + facts.len(), 0);
        let asked = Asked { keeps: pool.keeps.clone(), facts, cells: first..self.cells.len() };
        let step = match &pool.members {
            Members::Group(items) => {
                Step::Group(items.iter().map(|item| self.add(item)).collect(), Box::new(asked))
            }
            Members::Dice(count, die) => {
                let hand = Hand::new(pool, die, self.add(count), onto, asked);
                self.hands.push((bounds, hand.cycles(count.bounds.high as f64)));
                Step::Roll(Box::new(hand))
            }
        };
        self.steps.push(step);
        first
    }

    /// The first step and the bounds of its answer, if it rolls all the dice and gives one answer.
    pub fn lone_hand(&self) -> Option<(&Hand, Bounds)> {
        match (self.steps.first()?, &self.hands[..]) {
            (Step::Roll(hand), &[(bounds, _)]) if hand.asked.facts.len() == 1 => {
                Some((hand, bounds))
            }
            _ => None,
        }
    }

    /// About how many of the processor's cycles a trial takes, step by step.
    pub fn cycles(&self) -> f64 {
        let cycles = |step: &Step| match step {
            Step::Roll(_) | Step::Group(..) | Step::JumpIfZero(..) => 25.0,
            _ => 8.0,
        };
        // After a lone hand the steps are taken once for each value, not for each trial.
        let steps = if self.lone_hand().is_some() { &[][..] } else { &self.steps };
        steps.iter().map(cycles).chain(self.hands.iter().map(|&(_, cycles)| cycles)).sum()
    }
}
