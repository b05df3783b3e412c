//! Runs a [`Program`] one instruction at a time. It works for any expression.

use super::pool_roller::{Buffers, PoolRoller};
use super::program::{Address, Instruction, Program};
use super::result_counter::ResultCounter;
use crate::Seeded;
use crate::notation::roll::TrialError;
use crate::simulate::Tally;

/// After this many dice and jumps, some tens of milliseconds, it is time to report progress.
const MAX_WORK: u64 = 1 << 23;

/// A program's memory.
pub(super) struct Interpreter<'a> {
    program: &'a Program,
    pub registers: Vec<i64>,
    buffers: Buffers,
    /// How many dice have been rolled and jumps taken, as a measure of the time used.
    work: u64,
}

impl<'a> Interpreter<'a> {
    pub(super) fn new(program: &'a Program) -> Self {
        let registers = program.initial_registers.clone();
        Self { program, registers, buffers: Buffers::default(), work: 0 }
    }

    /// Runs from `address` up to the next pool of dice, which it leaves for the caller to roll.
    /// `address` is then that of the instruction after the pool. Returns `None` at the end.
    #[inline(always)]
    pub(super) fn run_to_pool(
        &mut self,
        address: &mut Address,
    ) -> Result<Option<&'a PoolRoller>, TrialError> {
        let registers = &mut self.registers[..];
        while let Some(instruction) = self.program.instructions.get(*address) {
            *address += 1;
            match *instruction {
                Instruction::Roll(ref pool) => return Ok(Some(pool)),
                Instruction::Group { ref members, ref query } => {
                    let values = &mut self.buffers.members;
                    values.clear();
                    values.extend(members.iter().map(|&member| registers[member]));
                    query.answer(values, &mut registers[query.outputs.clone()]);
                }
                Instruction::Unary { ref operator, input, output } => {
                    registers[output] = operator.apply(registers[input]);
                }
                Instruction::Binary { operator, left, right, output } => {
                    registers[output] = operator.apply(registers[left], registers[right]);
                }
                Instruction::Copy { input, output } => registers[output] = registers[input],
                Instruction::Jump { target } => {
                    *address = target;
                    self.work += 1;
                }
                Instruction::JumpIfZero { test, target } => {
                    if registers[test] == 0 {
                        *address = target;
                        self.work += 1;
                    }
                }
                Instruction::Require { input, ref limit } => {
                    if !limit.allowed.contains(registers[input]) {
                        return Err(limit.error);
                    }
                }
            }
        }
        Ok(None)
    }

    /// Plays up to `max_trials` trials, and returns how many. It plays fewer, but one at least, if
    /// they take long. A trial fails if it is rejected `max_attempts` times.
    pub(super) fn play(
        mut self,
        roller: &mut Seeded,
        max_trials: u64,
        max_attempts: u64,
        tally: &mut Tally,
    ) -> Result<u64, TrialError> {
        if let Some(pool) = self.program.single_pool() {
            return self.play_single_pool(pool, roller, max_trials, tally);
        }
        let mut results = ResultCounter::new(self.program.result_bounds, max_trials);
        let mut trials = 0;
        let mut rejected = 0;
        while trials < max_trials && self.work < MAX_WORK {
            rejected += self.run_trial(roller, max_attempts)?;
            results.add(self.registers[self.program.result]);
            trials += 1;
        }
        tally.record_all(results.into_counts());
        tally.record_rejected(rejected);
        Ok(trials)
    }

    /// Runs the program until an attempt is kept, and returns how many were rejected.
    #[inline(always)]
    fn run_trial(&mut self, roller: &mut Seeded, max_attempts: u64) -> Result<u64, TrialError> {
        for rejected in 0..max_attempts {
            let mut address = 0;
            while let Some(pool) = self.run_to_pool(&mut address)? {
                let dice = pool.dice(&self.registers);
                pool.roll(dice, roller, &mut self.registers, &mut self.buffers);
                self.work += u64::from(dice);
            }
            if self.program.is_kept(&self.registers) {
                return Ok(rejected);
            }
        }
        Err(TrialError::AlwaysRejected)
    }

    /// Rolls the pool for all the trials first. The rest of the program then runs once for each
    /// different answer, not once for each trial.
    fn play_single_pool(
        mut self,
        pool: &PoolRoller,
        roller: &mut Seeded,
        trials: u64,
        tally: &mut Tally,
    ) -> Result<u64, TrialError> {
        const BLOCK: usize = 256;
        let dice = pool.dice(&self.registers);
        let mut answers = ResultCounter::new(pool.answer_bounds, trials);
        let mut block = [0; BLOCK];
        for done in (0..trials as usize).step_by(BLOCK) {
            let block = &mut block[..BLOCK.min(trials as usize - done)];
            pool.fill(dice, roller, block, &mut self.buffers);
            block.iter().for_each(|&answer| answers.add(answer));
        }

        let mut counts = answers.into_counts();
        for (value, _) in &mut counts {
            self.registers[pool.query.outputs.start] = *value + self.registers[pool.addend];
            let mut after_pool = 1;
            self.run_to_pool(&mut after_pool)?;
            *value = self.registers[self.program.result];
        }
        tally.record_all(counts);
        Ok(trials)
    }
}
