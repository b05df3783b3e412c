//! A program as a state machine: it is stopped before every throw, and what it then remembers is
//! its state. Whatever can no longer matter is forgotten, so that many ways lead to one state.

use std::collections::BTreeSet;

use super::asked::Cell;
use super::hand::{Hand, Scratch};
use super::program::{Program, Step};
use super::run::advance;
use super::throw::Held;
use crate::notation::pool::{Keep, kept_range};
use crate::simulate::{Machine, Memory, Next};

pub fn machine(program: &Program) -> Option<Machine> {
    let explorer = Explorer { program, needed: needed_cells(program) };
    let start = explorer.run_from(0, program.cells.clone());
    Machine::explore(start, &|memory, side| explorer.throw(memory, side))
}

struct Explorer<'a> {
    program: &'a Program,
    needed: Vec<BTreeSet<Cell>>,
}

/// A trial in the middle of a pool.
struct Paused {
    /// The step after the pool's.
    next: usize,
    dice_left: i64,
    held: Held,
    cells: Vec<i64>,
    /// In rising order. A pool that adds up has its running scores in their cells instead.
    members: Vec<i64>,
}

impl Explorer<'_> {
    fn run_from(&self, mut next: usize, mut cells: Vec<i64>) -> Next {
        while let Some(hand) =
            advance(&self.program.steps, &mut next, &mut cells, &mut Scratch::default())
        {
            let (dice_left, held, members) = (cells[hand.count], Held::default(), Vec::new());
            hand.asked.answer(&mut [], &mut cells[hand.asked.cells.clone()]);
            cells[hand.asked.cells.start] += cells[hand.onto];
            if dice_left > 0 {
                return self.pause(hand, Paused { next, dice_left, held, cells, members });
            }
        }
        Next::End(cells[self.program.result])
    }

    fn throw(&self, memory: &[i64], side: u32) -> Next {
        let mut trial = self.resume(memory);
        let Step::Roll(hand) = &self.program.steps[trial.next - 1] else { unreachable!() };
        let (thrown, asked) = (trial.held.throw(&hand.die, side), &hand.asked);
        match thrown.member {
            Some(member) if asked.is_additive() => {
                let scores = trial.cells[asked.cells.clone()].iter_mut().zip(&asked.facts);
                scores.for_each(|(score, fact)| *score += fact.score(member));
            }
            Some(member) => {
                trial.members.insert(trial.members.partition_point(|&it| it < member), member);
                // A member that is not among the best few now never will be.
                if let Some(&first @ Keep::Only(..)) = asked.keeps.first() {
                    trial.members = trial.members[kept_range(&[first], trial.members.len())].into();
                }
            }
            None => {}
        }
        trial.dice_left -= i64::from(thrown.is_last);
        if trial.dice_left > 0 {
            return self.pause(hand, trial);
        }
        if !asked.is_additive() {
            asked.answer(&mut trial.members, &mut trial.cells[asked.cells.clone()]);
        }
        self.run_from(trial.next, trial.cells)
    }

    fn pause(&self, hand: &Hand, trial: Paused) -> Next {
        let Paused { next, dice_left, held, cells, members } = trial;
        let Held { has_rerolled, extra_rolls, total } = held;
        let own = [next as i64, dice_left, has_rerolled.into(), extra_rolls.into(), total];
        let cells = self.needed[next].iter().map(|&cell| cells[cell]);
        Next::Roll(
            hand.die.faces.sides(),
            Memory::from_iter(own.into_iter().chain(cells).chain(members)),
        )
    }

    fn resume(&self, memory: &[i64]) -> Paused {
        let (&[next, dice_left, has_rerolled, extra_rolls, total], rest) =
            memory.split_first_chunk().expect("a memory made by `pause`");
        let held = Held { has_rerolled: has_rerolled != 0, extra_rolls: extra_rolls as u32, total };
        let (needed, mut cells) = (&self.needed[next as usize], self.program.cells.clone());
        needed.iter().zip(rest).for_each(|(&cell, &value)| cells[cell] = value);
        Paused { next: next as usize, dice_left, held, cells, members: rest[needed.len()..].into() }
    }
}

/// Before each step, and at the end: the cells that may yet be read before they are written.
fn needed_cells(program: &Program) -> Vec<BTreeSet<Cell>> {
    let mut needed = vec![BTreeSet::new(); program.steps.len()];
    needed.push([program.result].into());
    let mut is_settled = false;
    while !is_settled {
        is_settled = true;
        for (number, step) in program.steps.iter().enumerate().rev() {
            let (read, written): (Vec<Cell>, _) = match *step {
                Step::Roll(ref hand) => (vec![hand.count, hand.onto], hand.asked.cells.clone()),
                Step::Group(ref items, ref asked) => (items.clone(), asked.cells.clone()),
                Step::Unary(_, from, to) | Step::Copy(from, to) => (vec![from], to..to + 1),
                Step::Binary(_, left, right, to) => (vec![left, right], to..to + 1),
                Step::Jump(_) => (vec![], 0..0),
                Step::JumpIfZero(test, _) => (vec![test], 0..0),
            };
            let mut before = match *step {
                Step::Jump(to) => needed[to].clone(),
                Step::JumpIfZero(_, to) => &needed[to] | &needed[number + 1],
                _ => needed[number + 1].clone(),
            };
            before.retain(|cell| !written.contains(cell));
            before.extend(read);
            is_settled &= before == needed[number];
            needed[number] = before;
        }
    }
    needed
}
