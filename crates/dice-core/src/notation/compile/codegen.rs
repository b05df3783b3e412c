//! Turns a syntax tree into a [`Program`]. Dice are rolled in the same order as in `roll.rs`.

use super::Register;
use super::pool_roller::PoolRoller;
use super::program::{Address, Instruction, Program, Requirement};
use super::query::PoolQuery;
use crate::notation::bounds::Bounds;
use crate::notation::operator::BinaryOperator;
use crate::notation::pool::Aggregate;
use crate::notation::tree::{Loop, Members, Node, NodeKind, Pool, Tree, Variable};
use crate::notation::trial_limits::{Termination, TrialError};

/// The registers that hold the constants 0 and 1.
const ZERO: Register = 0;
const ONE: Register = 1;

pub(super) fn compile(tree: &Tree, termination: Termination) -> Program {
    let mut compiler = Compiler {
        instructions: Vec::new(),
        registers: vec![0, 1],
        register_of_slot: vec![ZERO; tree.slot_count],
    };
    for variable in &tree.variables {
        match &variable.until {
            Some(until) => compiler.until_loop(variable, until, termination),
            None => compiler.variable(variable),
        }
    }
    let result = compiler.node(&tree.body);
    let condition = tree.given.as_ref().map(|condition| compiler.node(condition));
    Program {
        instructions: compiler.instructions,
        initial_registers: compiler.registers,
        result,
        result_bounds: tree.body.bounds,
        condition,
    }
}

/// Each method adds the instructions for one piece of syntax. If the piece has a value, the method
/// returns the register that will hold it.
struct Compiler {
    instructions: Vec<Instruction>,
    registers: Vec<i64>,
    register_of_slot: Vec<Register>,
}

impl Compiler {
    fn node(&mut self, node: &Node) -> Register {
        match &node.kind {
            NodeKind::Number(number) => self.new_register(*number),
            NodeKind::Variable(read) | NodeKind::Previous(read) | NodeKind::Steps(read) => {
                self.register_of_slot[read.slot]
            }
            NodeKind::Pool(aggregate, pool) => self.pool(pool, vec![*aggregate], ZERO),
            NodeKind::Unary(operator, inner) => {
                let input = self.node(inner);
                let output = self.new_register(0);
                self.emit(Instruction::Unary { operator: operator.clone(), input, output });
                output
            }
            NodeKind::Binary(operator, left, right) => {
                let left = self.node(left);
                self.binary(*operator, left, right)
            }
            NodeKind::MinMax(operator, first, rest) => {
                let first = self.node(first);
                rest.iter().fold(first, |best, next| self.binary(*operator, best, next))
            }
            NodeKind::If(parts) => {
                let [test, if_true, if_false] = &**parts;
                self.if_else(test, if_true, if_false)
            }
            NodeKind::Repeat(count, inner) => self.repeat(count, inner),
            NodeKind::Block(variables, body) => {
                for variable in variables {
                    self.variable(variable);
                }
                self.node(body)
            }
        }
    }

    fn binary(&mut self, operator: BinaryOperator, left: Register, right: &Node) -> Register {
        // In `8d6 + 4d8` the d8s are added straight onto the total so far. A transition table then
        // remembers one number instead of two, and has far fewer states.
        if operator == BinaryOperator::Add
            && let NodeKind::Pool(aggregate, pool) = &right.kind
            && pool.die().is_some()
            && pool.keeps.is_empty()
            && aggregate.is_additive()
        {
            return self.pool(pool, vec![*aggregate], left);
        }
        let right = self.node(right);
        let output = self.new_register(0);
        self.emit(Instruction::Binary { operator, left, right, output });
        output
    }

    fn if_else(&mut self, test: &Node, if_true: &Node, if_false: &Node) -> Register {
        let test = self.node(test);
        let output = self.new_register(0);

        let jump_to_else = self.placeholder();
        let input = self.node(if_true);
        self.emit(Instruction::Copy { input, output });
        let jump_to_end = self.placeholder();

        self.instructions[jump_to_else] = Instruction::JumpIfZero { test, target: self.here() };
        let input = self.node(if_false);
        self.emit(Instruction::Copy { input, output });
        self.instructions[jump_to_end] = Instruction::Jump { target: self.here() };
        output
    }

    fn repeat(&mut self, count: &Node, inner: &Node) -> Register {
        let count = self.node(count);
        let repeats_left = self.zeroed_register();
        self.update(repeats_left, BinaryOperator::Max, count);
        let total = self.zeroed_register();

        let top = self.placeholder();
        let value = self.node(inner);
        self.update(total, BinaryOperator::Add, value);
        self.update(repeats_left, BinaryOperator::Subtract, ONE);
        self.emit(Instruction::Jump { target: top });
        self.instructions[top] =
            Instruction::JumpIfZero { test: repeats_left, target: self.here() };
        total
    }

    /// Returns the first of the registers for the answers, which are consecutive.
    fn pool(&mut self, pool: &Pool, aggregates: Vec<Aggregate>, addend: Register) -> Register {
        let first = self.registers.len();
        let outputs = first..first + aggregates.len();
        self.registers.resize(outputs.end, 0);
        let query = PoolQuery { keeps: pool.keeps.clone(), aggregates, outputs };
        let instruction = match &pool.members {
            Members::Group(items) => {
                let members = items.iter().map(|item| self.node(item)).collect();
                Instruction::Group { members, query: Box::new(query) }
            }
            Members::Dice(count, _) => {
                let count = self.node(count);
                Instruction::Roll(Box::new(PoolRoller::new(pool, count, addend, query)))
            }
        };
        self.emit(instruction);
        first
    }

    /// Rolls a variable's value, and notes the register of each aggregate that the line reads.
    fn variable(&mut self, variable: &Variable) {
        let aggregates: Vec<_> = variable.aggregates.iter().map(|&(it, _)| it).collect();
        let first = match variable.value.pool() {
            Some(pool) if !aggregates.is_empty() => self.pool(pool, aggregates, ZERO),
            _ => self.node(&variable.value),
        };
        for (index, &(_, slot)) in variable.aggregates.iter().enumerate() {
            self.register_of_slot[slot] = first + index;
        }
    }

    fn until_loop(&mut self, variable: &Variable, until: &Loop, termination: Termination) {
        // A loop that is proved to end is also proved to stay in range.
        let is_limited = termination == Termination::Unknown;
        let previous = self.zeroed_register();
        self.register_of_slot[until.previous_slot] = previous;
        let steps = self.zeroed_register();
        if let Some(slot) = until.steps_slot {
            self.register_of_slot[slot] = steps;
        }

        let top = self.here();
        if is_limited {
            self.emit(Instruction::CountStep { variable: variable.id });
        }
        // A count that nothing needs would only add states to a transition table.
        if until.steps_slot.is_some() {
            self.update(steps, BinaryOperator::Add, ONE);
        }
        if let Some(max_steps) = until.max_steps {
            let allowed = Bounds { low: 1, high: max_steps };
            self.require(steps, allowed, TrialError::StepsOutOfRange { variable: variable.id });
        }
        self.variable(variable);
        let total = self.total_of(variable);
        if is_limited {
            self.require(
                total,
                until.allowed,
                TrialError::TotalOutOfRange { variable: variable.id },
            );
        }
        let stop = self.node(&until.stop);
        self.emit(Instruction::Copy { input: total, output: previous });
        self.emit(Instruction::JumpIfZero { test: stop, target: top });
    }

    fn total_of(&self, variable: &Variable) -> Register {
        let total = variable.aggregates.iter().find(|(it, _)| *it == Aggregate::Total);
        let &(_, slot) = total.expect("a loop always stores its total");
        self.register_of_slot[slot]
    }

    fn require(&mut self, input: Register, allowed: Bounds, error: TrialError) {
        self.emit(Instruction::Require { input, limit: Box::new(Requirement { allowed, error }) });
    }

    /// `register = register operator right`.
    fn update(&mut self, register: Register, operator: BinaryOperator, right: Register) {
        self.emit(Instruction::Binary { operator, left: register, right, output: register });
    }

    /// A new register that is reset to 0 whenever the program gets here.
    fn zeroed_register(&mut self) -> Register {
        let output = self.new_register(0);
        self.emit(Instruction::Copy { input: ZERO, output });
        output
    }

    fn new_register(&mut self, initial_value: i64) -> Register {
        self.registers.push(initial_value);
        self.registers.len() - 1
    }

    /// Leaves room for a forward jump, which is filled in once its target is known.
    fn placeholder(&mut self) -> Address {
        self.emit(Instruction::Jump { target: 0 });
        self.here() - 1
    }

    /// The address of the next instruction.
    fn here(&self) -> Address {
        self.instructions.len()
    }

    fn emit(&mut self, instruction: Instruction) {
        self.instructions.push(instruction);
    }
}
