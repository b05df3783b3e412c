//! An expression as a flat list of steps over numbered cells, and running it.

use super::hand::{Asked, Cell, Hand, Scratch};
use crate::Seeded;
use crate::notation::bounds::Bounds;
use crate::notation::members::Fact;
use crate::notation::operator::{Operator, Unary};
use crate::notation::tree::{Kind, Members, Node, Pool, Tree};
use crate::simulate::Tally;

/// The last cell that a step names is the one that it writes.
#[derive(Debug)]
pub enum Step {
    Roll(Box<Hand>),
    Group(Vec<Cell>, Box<Asked>),
    Unary(Unary, Cell, Cell),
    Binary(Operator, Cell, Cell, Cell),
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
    bounds: Bounds,
    /// About how many of the processor's cycles the pools take in a trial.
    pool_cycles: f64,
}

impl Program {
    pub fn compile(tree: &Tree) -> Self {
        // The names' slots are the first cells.
        let (cells, bounds) = (vec![0; tree.slots], tree.body.bounds);
        let mut program = Self { steps: Vec::new(), cells, result: 0, bounds, pool_cycles: 0.0 };
        for name in &tree.names {
            if let Some(pool) = name.value.pool() {
                program.add_pool(pool, name.asked.clone());
            } else {
                let value = program.add(&name.value);
                program.steps.extend(name.asked.iter().map(|&(_, slot)| Step::Copy(value, slot)));
            }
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
            Kind::Number(number) => self.cells[to] = *number,
            Kind::Named(named) => return named.slot,
            Kind::Pool(fact, pool) => self.add_pool(pool, vec![(*fact, to)]),
            Kind::Unary(unary, inner) => {
                let inner = self.add(inner);
                self.steps.push(Step::Unary(*unary, inner, to));
            }
            Kind::Binary(operator, left, right) => {
                let step = Step::Binary(*operator, self.add(left), self.add(right), to);
                self.steps.push(step);
            }
            Kind::Extreme(pick, first, rest) => {
                let mut best = self.add(first);
                for next in rest {
                    let step = Step::Binary(*pick, best, self.add(next), to);
                    self.steps.push(step);
                    best = to;
                }
                return best;
            }
            Kind::If(parts) => {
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
            Kind::Repeat(times, inner) => {
                let [times, left, zero, one] =
                    [self.add(times), self.cell(0), self.cell(0), self.cell(1)];
                self.steps
                    .extend([Step::Binary(Operator::Max, times, zero, left), Step::Copy(zero, to)]);
                let top = self.steps.len();
                self.steps.push(Step::Jump(0));
                let add = Step::Binary(Operator::Add, to, self.add(inner), to);
                self.steps.extend([
                    add,
                    Step::Binary(Operator::Subtract, left, one, left),
                    Step::Jump(top),
                ]);
                self.steps[top] = Step::JumpIfZero(left, self.steps.len());
            }
        }
        to
    }

    fn add_pool(&mut self, pool: &Pool, facts: Vec<(Fact, Cell)>) {
        let asked = Asked { keeps: pool.keeps.clone(), facts };
        let step = match &pool.members {
            Members::Group(items) => {
                Step::Group(items.iter().map(|item| self.add(item)).collect(), Box::new(asked))
            }
            Members::Dice(count, die) => {
                let hand = Hand::new(pool, die, self.add(count), asked);
                self.pool_cycles += hand.cycles(count.bounds.high as f64);
                Step::Roll(Box::new(hand))
            }
        };
        self.steps.push(step);
    }

    /// About how many of the processor's cycles a trial takes, step by step.
    pub fn cycles(&self) -> f64 {
        let cycles = |step: &Step| match step {
            Step::Roll(_) => 8.0,
            Step::Group(..) | Step::JumpIfZero(..) => 20.0,
            _ => 4.0,
        };
        self.pool_cycles + self.steps.iter().map(cycles).sum::<f64>()
    }

    /// Takes the steps from `next` up to a pool of dice, which it leaves for the caller to roll.
    /// `None` at the end of the trial.
    #[inline(always)]
    pub fn advance(
        &self,
        next: &mut usize,
        cells: &mut [i64],
        room: &mut Scratch,
    ) -> Option<&Hand> {
        loop {
            let step = self.steps.get(*next)?;
            *next += 1;
            match *step {
                Step::Roll(ref hand) => return Some(hand),
                Step::Group(ref items, ref asked) => {
                    room.members.clear();
                    room.members.extend(items.iter().map(|&item| cells[item]));
                    asked.answer(&mut room.members, cells);
                }
                Step::Unary(unary, from, to) => cells[to] = unary.apply(cells[from]),
                Step::Binary(operator, a, b, to) => cells[to] = operator.apply(cells[a], cells[b]),
                Step::Copy(from, to) => cells[to] = cells[from],
                Step::Jump(to) => *next = to,
                Step::JumpIfZero(test, to) if cells[test] == 0 => *next = to,
                Step::JumpIfZero(..) => {}
            }
        }
    }

    pub fn play(&self, roller: &mut Seeded, trials: u64, tally: &mut Tally) -> u64 {
        // Results are counted in an array, unless it would be mostly empty. Then they are listed.
        let Bounds { low, high } = self.bounds;
        let width = Some(high.abs_diff(low) + 1).filter(|&width| width <= 4 * trials);
        let (mut counts, mut listed) = (vec![0u32; width.unwrap_or(0) as usize], Vec::new());
        let (mut cells, mut scratch) = (self.cells.clone(), Scratch::default());
        for _ in 0..trials {
            let mut next = 0;
            while let Some(hand) = self.advance(&mut next, &mut cells, &mut scratch) {
                hand.roll(roller, &mut cells, &mut scratch);
            }
            let result = cells[self.result];
            match counts.get_mut(result.wrapping_sub(low) as usize) {
                Some(count) => *count = count.wrapping_add(1),
                None => listed.push(result),
            }
        }
        (low..).zip(counts).for_each(|(result, times)| tally.record(result, times.into()));
        listed.sort_unstable();
        listed.chunk_by(i64::eq).for_each(|alike| tally.record(alike[0], alike.len() as u64));
        trials
    }
}
