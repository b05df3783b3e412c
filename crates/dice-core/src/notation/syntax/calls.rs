//! Parses function calls, like `max(d6, d8)`, `count(5d6, >4)` and `rolls(k)`.

use super::ambiguity;
use super::grammar::{Parsed, Parser};
use super::keywords::{self, Function};
use crate::notation::diagnostic::Diagnostic;
use crate::notation::die_spec::Condition;
use crate::notation::operator::{BinaryOperator, Rounding, UnaryOperator};
use crate::notation::pool::Aggregate;
use crate::notation::tree::{Node, NodeKind};

const PLAIN_DIVISION: BinaryOperator = BinaryOperator::Divide(Rounding::Implicit);

impl Parser<'_> {
    /// Reads a call, if one comes next.
    pub(super) fn call(&mut self) -> Result<Option<Node>, Diagnostic> {
        let start = self.cursor.position();
        let word = self.cursor.word();
        let function = keywords::function(word);
        // Without a bracket after it, `rolls` is an ordinary name.
        let is_rolls = word.eq_ignore_ascii_case("rolls") && self.cursor.past(word).sees("(");
        if function.is_none() && !is_rolls {
            return Ok(None);
        }
        self.cursor = self.cursor.past(word);
        self.cursor.expect("(")?;
        let call = match function {
            Some(function) => self.arguments(function, start)?,
            None => self.rolls_argument(start)?,
        };
        self.expect(")")?;
        Ok(Some(Node { span: start..self.cursor.end, ..call }))
    }

    /// Reads what stands between the brackets of the call that began at `start`.
    fn arguments(&mut self, function: Function, start: usize) -> Parsed {
        match function {
            Function::MinMax(operator) => {
                let first = self.block(start)?;
                let mut rest = Vec::new();
                while self.cursor.take(",") {
                    rest.push(self.block(start)?);
                }
                self.node(start, NodeKind::MinMax(operator, first.into(), rest))
            }
            Function::Abs => {
                let inner = self.block(start)?;
                self.node(start, NodeKind::Unary(UnaryOperator::Abs, inner.into()))
            }
            Function::Repeat => {
                let count = self.block(start)?;
                self.expect(",")?;
                let inner = self.block(start)?;
                self.node(start, NodeKind::Repeat(count.into(), inner.into()))
            }
            // The rest need a division or a pool, not just a number. So they apply to a block's
            // body: `ceil(let a = d6; a/2)` is `(let a = d6; ceil(a/2))`.
            Function::Round(rounding) => self.block_with(start, |parser| {
                let division = parser.nested_expr(start)?;
                parser.node(start, rounded(division, rounding)?)
            }),
            Function::Count => self.aggregate_call(start, Self::count_condition),
            Function::Nth => self.aggregate_call(start, Self::rank),
            Function::OfPool(aggregate) => self.aggregate_call(start, |_| Ok(aggregate)),
        }
    }

    /// Reads a pool, and then has `read_aggregate` read any further argument.
    fn aggregate_call(
        &mut self,
        start: usize,
        read_aggregate: impl FnOnce(&mut Self) -> Result<Aggregate, Diagnostic>,
    ) -> Parsed {
        self.block_with(start, |parser| {
            let pool = parser.nested_expr(start)?;
            let aggregate = read_aggregate(parser)?;
            let kind = parser.scope.aggregate(aggregate, pool)?;
            parser.node(start, kind)
        })
    }

    fn count_condition(&mut self) -> Result<Aggregate, Diagnostic> {
        self.expect(",")?;
        let condition = if self.cursor.sees("-") {
            Condition::Exactly(self.cursor.expect_signed_number()?)
        } else {
            ambiguity::strict_condition(&mut self.cursor)?
        };
        Ok(Aggregate::Count(condition))
    }

    fn rank(&mut self) -> Result<Aggregate, Diagnostic> {
        self.expect(",")?;
        let position = self.cursor.position();
        match self.cursor.expect_number("a whole number, 1 for the highest")? {
            0 => Err(Diagnostic::new(position, "`nth` counts from 1, which is the highest.")),
            rank => Ok(Aggregate::Nth(rank.try_into().unwrap_or(u32::MAX))),
        }
    }

    fn rolls_argument(&mut self, start: usize) -> Parsed {
        let position = self.cursor.position();
        let name = self.cursor.word();
        let steps =
            self.scope.read_steps(name).map_err(|cause| Diagnostic::new(position, cause))?;
        self.cursor = self.cursor.past(name);
        self.node(start, steps)
    }
}

/// Gives the one division inside `floor`, `ceil` or `round` its way of rounding.
fn rounded(argument: Node, rounding: Rounding) -> Result<NodeKind, Diagnostic> {
    match argument.kind {
        NodeKind::Binary(PLAIN_DIVISION, left, right) if !has_unbracketed_division(&left) => {
            Ok(NodeKind::Binary(BinaryOperator::Divide(rounding), left, right))
        }
        _ => {
            let cause = "Rounding takes one division and nothing after it, as in `ceil(3d6/2)`.";
            Err(Diagnostic::new(argument.span.start, cause))
        }
    }
}

/// Whether a chain like `a/b*c` divides outside any brackets.
fn has_unbracketed_division(node: &Node) -> bool {
    let NodeKind::Binary(operator, left, _) = &node.kind else { return false };
    // A node in brackets starts before its left operand does.
    let is_bracketed = node.span.start < left.span.start;
    !is_bracketed && (*operator == PLAIN_DIVISION || has_unbracketed_division(left))
}
