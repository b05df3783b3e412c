//! Runs a [`Program`] one face at a time, so that a transition table can be built from it.
//!
//! A snapshot leaves out whatever can no longer affect the result. Many different faces then lead
//! to the same snapshot, which keeps the table small.

use super::die_state::DieState;
use super::interpreter::Interpreter;
use super::liveness::LiveRegisters;
use super::pool_roller::PoolRoller;
use super::program::{Address, Instruction, Program};
use crate::notation::pool::{Keep, kept_range};
use crate::simulate::table::{AttemptEnd, AttemptStatus, Resumable, Snapshot};

/// A program that has no limits to fail, with what is needed to pause it.
pub(super) struct Pausable<'a> {
    pub program: &'a Program,
    /// The registers to save at each address.
    pub live: &'a LiveRegisters,
}

/// An attempt in the middle of a pool.
struct Paused<'a> {
    interpreter: Interpreter<'a>,
    pool: &'a PoolRoller,
    /// The address of the instruction after the pool.
    address: Address,
    dice_left: u32,
    die: DieState,
    /// The members so far, in rising order. An additive query keeps none: it has running totals in
    /// its output registers.
    members: Vec<i64>,
}

impl<'a> Pausable<'a> {
    /// Runs from `address` up to the next die.
    fn run_from(&self, mut address: Address, mut interpreter: Interpreter<'a>) -> AttemptStatus {
        while let Some(pool) = interpreter.run_to_pool(&mut address).expect("there are no limits") {
            let dice_left = pool.dice(&interpreter.registers);
            // The answers start as those of an empty pool.
            let outputs = pool.query.outputs.clone();
            pool.query.answer(&mut [], &mut interpreter.registers[outputs.clone()]);
            interpreter.registers[outputs.start] += interpreter.registers[pool.addend];
            if dice_left > 0 {
                let die = DieState::default();
                return self.save(Paused {
                    interpreter,
                    pool,
                    address,
                    dice_left,
                    die,
                    members: vec![],
                });
            }
        }
        let registers = &interpreter.registers;
        if self.program.is_kept(registers) {
            AttemptStatus::Ended(AttemptEnd::Result(registers[self.program.result]))
        } else {
            AttemptStatus::Ended(AttemptEnd::Rejected)
        }
    }

    fn save(&self, paused: Paused) -> AttemptStatus {
        let Paused { interpreter, pool, address, dice_left, die, members } = paused;
        let mut snapshot: Snapshot =
            vec![address as i64, dice_left.into(), die.has_rerolled.into(), die.total];
        snapshot.extend(self.live[address].iter().map(|&register| interpreter.registers[register]));
        snapshot.extend(members);
        AttemptStatus::NeedsDie(pool.die.faces.sides(), snapshot)
    }

    fn restore(&self, snapshot: &[i64]) -> Paused<'a> {
        let (&[address, dice_left, has_rerolled, total], rest) =
            snapshot.split_first_chunk().expect("the snapshot was made by `save`");
        let address = address as Address;
        let Instruction::Roll(pool) = &self.program.instructions[address - 1] else {
            unreachable!("a program is only paused in a pool");
        };
        let (values, members) = rest.split_at(self.live[address].len());
        let mut interpreter = Interpreter::new(self.program);
        for (&register, &value) in self.live[address].iter().zip(values) {
            interpreter.registers[register] = value;
        }
        let die = DieState { has_rerolled: has_rerolled != 0, total };
        Paused {
            interpreter,
            pool,
            address,
            dice_left: dice_left as u32,
            die,
            members: members.into(),
        }
    }
}

impl Resumable for Pausable<'_> {
    fn start(&self) -> AttemptStatus {
        self.run_from(0, Interpreter::new(self.program))
    }

    fn resume(&self, snapshot: &[i64], side: u32) -> AttemptStatus {
        let mut paused = self.restore(snapshot);
        let effect = paused.die.advance(&paused.pool.die, side);
        if let Some(member) = effect.member {
            paused.add_member(member);
        }
        paused.dice_left -= u32::from(effect.finishes_die);
        if paused.dice_left > 0 {
            return self.save(paused);
        }
        let query = &paused.pool.query;
        if !query.is_additive() {
            let answers = &mut paused.interpreter.registers[query.outputs.clone()];
            query.answer(&mut paused.members, answers);
        }
        self.run_from(paused.address, paused.interpreter)
    }
}

impl Paused<'_> {
    fn add_member(&mut self, member: i64) {
        let query = &self.pool.query;
        if query.is_additive() {
            for (register, aggregate) in query.outputs.clone().zip(&query.aggregates) {
                self.interpreter.registers[register] += aggregate.score(member);
            }
            return;
        }
        let index = self.members.partition_point(|&earlier| earlier < member);
        self.members.insert(index, member);
        // Under `kh` or `kl`, a member that would not be kept now never will be.
        if let Some(&first @ Keep::Only(..)) = query.keeps.first() {
            self.members = self.members[kept_range(&[first], self.members.len())].into();
        }
    }
}
