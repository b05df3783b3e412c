//! Formulas in the aggregates of dice that are not placed yet, kept in their simplest form.
//!
//! The more formulas are recognised as equal, the more rolls are merged. Three things help. Sums
//! and maxima are flattened and sorted. Every term knows its range, and a term with one possible
//! value becomes a constant. Each term is stored once (hash consing), so comparing two is one step.

use std::mem;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::exact::cost::{Cost, lookup_nanos};
use crate::notation::bounds::Bounds;
use crate::notation::intervals::binary_range;
use crate::notation::operator::{BinaryOperator, Comparison, UnaryOperator};
use crate::notation::pool::{Aggregate, Keep, kept_range};

/// The number of one of the independent rolls that formulas read: a pool, or a single value.
pub(crate) type RollId = usize;

/// A bit set of rolls.
pub(crate) type RollSet = u128;

pub(crate) const MAX_ROLLS: usize = RollSet::BITS as usize;

/// An index into a table of [`Formulas`].
pub(super) type TermId = usize;

/// The term of a constant formula.
const ZERO: TermId = 0;

/// `factor * term + constant`. Formulas that differ only in those numbers share their term, and so
/// the work on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Formula {
    pub term: TermId,
    pub(super) factor: i64,
    pub(super) constant: i64,
}

impl Formula {
    pub(crate) fn constant(constant: i64) -> Self {
        Self { term: ZERO, factor: 0, constant }
    }

    /// Its value, if it reads nothing.
    pub(super) fn value(self) -> Option<i64> {
        (self.term == ZERO).then_some(self.constant)
    }

    pub(super) fn plus(self, constant: i64) -> Self {
        Self { constant: self.constant + constant, ..self }
    }

    pub(crate) fn times(self, factor: i64) -> Self {
        if factor == 0 {
            return Self::constant(0);
        }
        Self { term: self.term, factor: self.factor * factor, constant: self.constant * factor }
    }
}

/// An aggregate of those members of a roll that are not placed yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Unknown {
    pub(super) roll: RollId,
    pub(super) aggregate: Aggregate,
    pub(super) range: Bounds,
    /// For `match`, `distinct` and `run`: the members on a face that other kinds can still show.
    pub(super) on_face: u32,
    /// For `run`: the length of the run that ends just before the next face.
    pub(super) open_run: i64,
}

/// What a term does with its operands.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operation {
    Unknown(Unknown),
    Unary(UnaryOperator),
    /// `Add`, `Max` and `Min` take any number of operands.
    Binary(BinaryOperator),
    If,
    /// An aggregate of the operands that some keeps leave, and its range.
    Group(Aggregate, Vec<Keep>, Bounds),
}

const SUM: Operation = Operation::Binary(BinaryOperator::Add);
const MAX: Operation = Operation::Binary(BinaryOperator::Max);

#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Term {
    pub operation: Operation,
    pub operands: Vec<Formula>,
}

struct StoredTerm {
    term: Rc<Term>,
    range: Bounds,
    rolls: RollSet,
}

/// A table of terms, through which formulas are made.
pub(crate) struct Formulas {
    terms: Vec<StoredTerm>,
    ids: FxHashMap<Rc<Term>, TermId>,
    /// The work that is not paid for yet.
    cost: Cost,
}

impl Default for Formulas {
    fn default() -> Self {
        let term = Rc::new(Term { operation: SUM, operands: Vec::new() });
        let zero = StoredTerm { term, range: Bounds::exactly(0), rolls: 0 };
        Self { terms: vec![zero], ids: FxHashMap::default(), cost: Cost::default() }
    }
}

/// Reading formulas.
impl Formulas {
    pub(crate) fn rolls(&self, formula: Formula) -> RollSet {
        self.terms[formula.term].rolls
    }

    pub(super) fn reads(&self, formula: Formula, roll: RollId) -> bool {
        self.rolls(formula) & (1 << roll) != 0
    }

    /// Whether a formula reads a roll only in the parts of one sum, which read no other roll.
    pub(crate) fn reads_in_one_sum(&self, formula: Formula, roll: RollId) -> bool {
        let Term { operation, operands } = &**self.term(formula);
        let readers: Vec<_> = operands.iter().filter(|&&it| self.reads(it, roll)).collect();
        match readers[..] {
            [] => true,
            [&only] => self.reads_in_one_sum(only, roll),
            _ => *operation == SUM && readers.iter().all(|&&it| self.rolls(it) == 1 << roll),
        }
    }

    /// The aggregate that a formula's term is, unless it is an operation on others.
    pub(crate) fn as_aggregate(&self, formula: Formula) -> Option<Aggregate> {
        match self.term(formula).operation {
            Operation::Unknown(unknown) => Some(unknown.aggregate),
            _ => None,
        }
    }

    pub(super) fn term(&self, formula: Formula) -> &Rc<Term> {
        &self.terms[formula.term].term
    }

    /// The cost of all that was made since the last call.
    pub(super) fn take_cost(&mut self) -> Cost {
        mem::take(&mut self.cost)
    }

    fn range(&self, formula: Formula) -> Bounds {
        let Bounds { low, high } = self.terms[formula.term].range;
        let [a, b] = [low, high].map(|end| end.saturating_mul(formula.factor));
        Bounds { low: a.min(b), high: a.max(b) }.plus(Bounds::exactly(formula.constant))
    }
}

/// Making formulas.
impl Formulas {
    /// An aggregate of a whole roll.
    pub(crate) fn aggregate(
        &mut self,
        roll: RollId,
        aggregate: Aggregate,
        range: Bounds,
    ) -> Formula {
        self.unknown(Unknown { roll, aggregate, range, on_face: 0, open_run: 0 })
    }

    pub(crate) fn apply(&mut self, operation: &Operation, mut operands: Vec<Formula>) -> Formula {
        self.cost.nanos += 200.0 + 60.0 * operands.len() as f64;
        match operation {
            Operation::Unknown(unknown) => self.unknown(*unknown),
            Operation::Unary(operator) => self.unary(operator, operands[0]),
            Operation::Binary(operator) => self.binary(*operator, operands),
            Operation::If => self.choice(operands[0], operands[1], operands[2]),
            Operation::Group(aggregate, keeps, range) => {
                // This order also puts constants in rising order.
                operands.sort_unstable();
                let values: Option<Vec<i64>> = operands.iter().map(|it| it.value()).collect();
                match values {
                    Some(rising) => {
                        let kept = &rising[kept_range(keeps, rising.len())];
                        Formula::constant(aggregate.evaluate(kept))
                    }
                    None => self.store(operation.clone(), operands, *range),
                }
            }
        }
    }

    pub(super) fn unknown(&mut self, unknown: Unknown) -> Formula {
        self.store(Operation::Unknown(unknown), Vec::new(), unknown.range)
    }

    fn unary(&mut self, operator: &UnaryOperator, operand: Formula) -> Formula {
        match operator {
            UnaryOperator::Negative => operand.times(-1),
            UnaryOperator::Abs => self.max(vec![operand, operand.times(-1)]),
            UnaryOperator::Not => self.compare(Comparison::Equal, operand),
            UnaryOperator::In(_) => {
                let range = operator.bounds(self.range(operand));
                self.store(Operation::Unary(operator.clone()), vec![operand], range)
            }
        }
    }

    fn binary(&mut self, operator: BinaryOperator, operands: Vec<Formula>) -> Formula {
        match (operator, &operands[..]) {
            (BinaryOperator::Add, _) => self.sum(operands),
            (BinaryOperator::Max, _) => self.max(operands),
            (BinaryOperator::Min, _) => self.min(operands),
            (BinaryOperator::Subtract, &[left, right]) => self.sum(vec![left, right.times(-1)]),
            (BinaryOperator::Compare(comparison), &[left, right]) => {
                let difference = self.sum(vec![left, right.times(-1)]);
                self.compare(comparison, difference)
            }
            (BinaryOperator::And, &[left, right]) => {
                let truths = vec![self.truth(left), self.truth(right)];
                self.min(truths)
            }
            (BinaryOperator::Or, &[left, right]) => {
                let truths = vec![self.truth(left), self.truth(right)];
                self.max(truths)
            }
            (BinaryOperator::Multiply, &[number, other] | &[other, number])
                if number.term == ZERO =>
            {
                other.times(number.constant)
            }
            _ => self.store_binary(operator, operands[0], operands[1]),
        }
    }

    pub(crate) fn sum(&mut self, mut parts: Vec<Formula>) -> Formula {
        let constant = parts.iter_mut().map(|part| mem::take(&mut part.constant)).sum();
        for index in 0..parts.len() {
            let part = parts[index];
            let term = self.term(part);
            if term.operation == SUM {
                parts[index].factor = 0;
                parts.extend(term.operands.iter().map(|inner| inner.times(part.factor)));
            }
        }
        parts.sort_unstable();
        parts.dedup_by(|later, first| {
            let is_alike = later.term == first.term;
            if is_alike {
                first.factor += later.factor;
            }
            is_alike
        });
        parts.retain(|part| part.factor != 0);
        if let [only] = parts[..] {
            return only.plus(constant);
        }
        let range = parts.iter().map(|&it| self.range(it)).fold(Bounds::exactly(0), Bounds::plus);
        self.store(SUM, parts, range).plus(constant)
    }

    /// The highest of one or more formulas.
    pub(super) fn max(&mut self, mut items: Vec<Formula>) -> Formula {
        for index in (0..items.len()).rev() {
            let item = items[index];
            let term = self.term(item);
            if term.operation == MAX && item.factor > 0 {
                items.swap_remove(index);
                let operands = term.operands.iter();
                items.extend(operands.map(|it| it.times(item.factor).plus(item.constant)));
            }
        }
        // Of those that differ only in the constant, the highest comes first and is kept.
        items.sort_unstable_by(|a, b| b.cmp(a));
        items.dedup_by_key(|item| (item.term, item.factor));
        // An item does not matter if it can never pass the one whose lowest value is highest.
        let floor = items.iter().copied().max_by_key(|&item| self.range(item).low);
        let floor = floor.expect("a maximum has an operand");
        let low = self.range(floor).low;
        items.retain(|&item| item == floor || self.range(item).high > low);
        if items.len() == 1 {
            return floor;
        }
        let high = items.iter().map(|&item| self.range(item).high).fold(low, i64::max);
        items.iter_mut().for_each(|item| item.constant -= low);
        self.store(MAX, items, Bounds { low: 0, high: high - low }).plus(low)
    }

    /// min(a, b) = -max(-a, -b)
    fn min(&mut self, items: Vec<Formula>) -> Formula {
        self.max(items.into_iter().map(|item| item.times(-1)).collect()).times(-1)
    }

    fn choice(&mut self, test: Formula, if_true: Formula, if_false: Formula) -> Formula {
        let test = self.truth(test);
        match test.value() {
            Some(0) => if_false,
            Some(_) => if_true,
            None if if_true == if_false => if_true,
            None => {
                let range = self.range(if_true).union(self.range(if_false));
                self.store(Operation::If, vec![test, if_true, if_false], range)
            }
        }
    }

    /// 0 where the formula is 0, and otherwise 1.
    fn truth(&mut self, formula: Formula) -> Formula {
        let is_boolean = self.range(formula).union(Bounds::BOOLEAN) == Bounds::BOOLEAN;
        if is_boolean { formula } else { self.compare(Comparison::NotEqual, formula) }
    }

    /// Compares a formula with zero.
    fn compare(&mut self, comparison: Comparison, formula: Formula) -> Formula {
        self.store_binary(BinaryOperator::Compare(comparison), formula, Formula::constant(0))
    }

    fn store_binary(&mut self, operator: BinaryOperator, left: Formula, right: Formula) -> Formula {
        let range = binary_range(operator, self.range(left), self.range(right));
        self.store(Operation::Binary(operator), vec![left, right], range)
    }

    /// See [`cost`](crate::exact::cost) for how the costs were measured.
    fn store(&mut self, operation: Operation, operands: Vec<Formula>, range: Bounds) -> Formula {
        if range.low == range.high {
            return Formula::constant(range.low);
        }
        self.cost.nanos += lookup_nanos(self.terms.len() as f64);
        let term = Term { operation, operands };
        let id = self.ids.get(&term).copied().unwrap_or_else(|| self.add_term(term, range));
        Formula { term: id, factor: 1, constant: 0 }
    }

    fn add_term(&mut self, term: Term, range: Bounds) -> TermId {
        self.cost.nanos += 700.0;
        self.cost.bytes += 240.0 + 24.0 * term.operands.capacity() as f64;
        let rolls = match term.operation {
            Operation::Unknown(unknown) => 1 << unknown.roll,
            _ => term.operands.iter().fold(0, |all, &operand| all | self.rolls(operand)),
        };
        let term = Rc::new(term);
        self.ids.insert(Rc::clone(&term), self.terms.len());
        self.terms.push(StoredTerm { term, range, rolls });
        self.terms.len() - 1
    }
}
