//! A compiled expression: a flat list of instructions for a small register machine.

use std::ops::Range;

use super::Register;
use super::pool_roller::PoolRoller;
use super::query::PoolQuery;
use crate::notation::bounds::Bounds;
use crate::notation::operator::{BinaryOperator, UnaryOperator};
use crate::notation::trial_limits::TrialError;

/// The index of an instruction. The index after the last one ends the attempt.
pub(super) type Address = usize;

/// One run of a program is one attempt at a trial.
#[derive(Debug)]
pub(super) struct Program {
    pub instructions: Vec<Instruction>,
    /// The registers before the first attempt. Those that no instruction writes are constants, and
    /// the others are always written before they are read.
    pub initial_registers: Vec<i64>,
    /// Holds the result at the end.
    pub result: Register,
    pub result_bounds: Bounds,
    /// Holds the value of the `given` condition at the end. 0 rejects the attempt.
    pub condition: Option<Register>,
}

#[derive(Debug)]
pub(super) enum Instruction {
    /// Rolls a pool of dice.
    Roll(Box<PoolRoller>),
    /// Answers a query about a group, whose members are in registers.
    Group {
        members: Vec<Register>,
        query: Box<PoolQuery>,
    },
    Unary {
        operator: UnaryOperator,
        input: Register,
        output: Register,
    },
    Binary {
        operator: BinaryOperator,
        left: Register,
        right: Register,
        output: Register,
    },
    Copy {
        input: Register,
        output: Register,
    },
    Jump {
        target: Address,
    },
    JumpIfZero {
        test: Register,
        target: Address,
    },
    /// Counts a step of this variable's loop, and fails a trial that has taken too long.
    CountStep {
        variable: usize,
    },
    /// Fails the trial unless a register is within a limit.
    Require {
        input: Register,
        limit: Box<Requirement>,
    },
}

#[derive(Debug)]
pub(super) struct Requirement {
    pub allowed: Bounds,
    pub error: TrialError,
}

impl Program {
    /// Every pool of dice, in the order of the instructions.
    pub(super) fn pools(&self) -> impl Iterator<Item = &PoolRoller> {
        self.instructions.iter().filter_map(|instruction| match instruction {
            Instruction::Roll(pool) => Some(&**pool),
            _ => None,
        })
    }

    /// The program's only pool, if the result is a function of one answer about it, as in `8d6+3`.
    /// It is then the first instruction, and so is in no loop and has a constant number of dice.
    pub(super) fn single_pool(&self) -> Option<&PoolRoller> {
        let Some(Instruction::Roll(pool)) = self.instructions.first() else { return None };
        let is_single = self.pools().count() == 1 && pool.query.aggregates.len() == 1;
        (is_single && self.condition.is_none() && !self.has_limits()).then_some(pool)
    }

    /// Whether an instruction can fail the trial.
    pub(super) fn has_limits(&self) -> bool {
        self.instructions.iter().any(|instruction| {
            matches!(instruction, Instruction::CountStep { .. } | Instruction::Require { .. })
        })
    }

    /// Whether an attempt that ended with these registers meets the `given` condition.
    #[inline(always)]
    pub(super) fn is_kept(&self, registers: &[i64]) -> bool {
        self.condition.is_none_or(|condition| registers[condition] != 0)
    }
}

impl Instruction {
    /// The registers that it reads.
    pub(super) fn inputs(&self) -> Vec<Register> {
        match *self {
            Self::Roll(ref pool) => vec![pool.count, pool.addend],
            Self::Group { ref members, .. } => members.clone(),
            Self::Binary { left, right, .. } => vec![left, right],
            Self::Unary { input, .. } | Self::Copy { input, .. } | Self::Require { input, .. } => {
                vec![input]
            }
            Self::JumpIfZero { test, .. } => vec![test],
            Self::Jump { .. } | Self::CountStep { .. } => Vec::new(),
        }
    }

    /// The registers that it writes.
    pub(super) fn outputs(&self) -> Range<Register> {
        match *self {
            Self::Roll(ref pool) => pool.query.outputs.clone(),
            Self::Group { ref query, .. } => query.outputs.clone(),
            Self::Unary { output, .. }
            | Self::Binary { output, .. }
            | Self::Copy { output, .. } => output..output + 1,
            Self::Jump { .. }
            | Self::JumpIfZero { .. }
            | Self::CountStep { .. }
            | Self::Require { .. } => 0..0,
        }
    }

    /// The addresses that can come next, if this instruction is at `address`.
    pub(super) fn successors(&self, address: Address) -> Vec<Address> {
        match *self {
            Self::Jump { target } => vec![target],
            Self::JumpIfZero { target, .. } => vec![target, address + 1],
            _ => vec![address + 1],
        }
    }
}
