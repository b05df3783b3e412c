//! Runs a [`Program`] one instruction at a time. It works for any expression.

use super::pool_roller::{Buffers, PoolRoller};
use super::program::{Address, Instruction, Program};
use super::result_counter::ResultCounter;
use crate::Seeded;
use crate::notation::trial_limits::{DiceCounter, Termination, TrialError};
use crate::simulate::Tally;

/// After this many dice, some tens of milliseconds, it is time to report progress.
const DICE_PER_REPORT: u64 = 1 << 23;

/// A program's memory.
pub(super) struct Interpreter<'a> {
    program: &'a Program,
    pub registers: Vec<i64>,
    buffers: Buffers,
    /// The dice of the current trial.
    counter: DiceCounter,
}

impl<'a> Interpreter<'a> {
    pub(super) fn new(program: &'a Program) -> Self {
        let registers = program.initial_registers.clone();
        let counter = DiceCounter::new(Termination::Unknown);
        Self { program, registers, buffers: Buffers::default(), counter }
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
                    // A jump back ends one round of a repeat, which counts as a die.
                    self.counter.add((target < *address).into());
                    *address = target;
                }
                Instruction::JumpIfZero { test, target } => {
                    if registers[test] == 0 {
                        *address = target;
                    }
                }
                Instruction::CountStep { variable } => self.counter.add_step(variable)?,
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
    /// they take long.
    pub(super) fn play(
        mut self,
        roller: &mut Seeded,
        max_trials: u64,
        termination: Termination,
        tally: &mut Tally,
    ) -> Result<u64, TrialError> {
        if let Some(pool) = self.program.single_pool() {
            return self.play_single_pool(pool, roller, max_trials, tally);
        }
        let mut results = ResultCounter::new(self.program.result_bounds, max_trials);
        let mut trials = 0;
        let mut rejected = 0;
        let mut dice = 0;
        while trials < max_trials && dice < DICE_PER_REPORT {
            self.counter = DiceCounter::new(termination);
            rejected += self.run_trial(roller)?;
            dice += self.counter.dice();
            results.add(self.registers[self.program.result]);
            trials += 1;
        }
        tally.record_all(results.into_counts());
        tally.record_rejected(rejected);
        Ok(trials)
    }

    /// Runs the program until an attempt is kept, and returns how many were rejected.
    #[inline(always)]
    fn run_trial(&mut self, roller: &mut Seeded) -> Result<u64, TrialError> {
        let mut rejected = 0;
        loop {
            let mut address = 0;
            while let Some(pool) = self.run_to_pool(&mut address)? {
                let dice = pool.dice(&self.registers);
                pool.roll(dice, roller, &mut self.registers, &mut self.buffers);
                self.counter.add(u64::from(dice) * pool.faces_per_die);
            }
            if self.program.is_kept(&self.registers) {
                return Ok(rejected);
            }
            self.counter.add_rejection()?;
            rejected += 1;
        }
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
