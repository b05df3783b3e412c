//! Parses function calls, like `max(d6, d8)`, `count(5d6, >4)` and `rolls(k)`.

use super::ambiguity;
use super::grammar::{Parsed, Parser};
use super::keywords::{self, Function};
use crate::notation::diagnostic::Diagnostic;
use crate::notation::die_spec::ValueTest;
use crate::notation::operator::{BinaryOperator, Division, UnaryOperator};
use crate::notation::pool::{Aggregate, End, Keep};
use crate::notation::tree::{Node, NodeKind};

impl Parser<'_> {
    /// Reads a call, if one comes next.
    pub(super) fn call(&mut self) -> Result<Option<Node>, Diagnostic> {
        let start = self.cursor.position();
        let word = self.cursor.word();
        let Some(function) = keywords::function(word) else { return Ok(None) };
        if !keywords::is_reserved(word) && !self.cursor.past(word).sees("(") {
            return Ok(None);
        }
        self.cursor = self.cursor.past(word);
        self.cursor.expect("(")?;
        let call = self.arguments(function, start)?;
        self.expect(")")?;
        Ok(Some(Node { span: start..self.cursor.end, ..call }))
    }

    /// Reads what stands between the brackets of the call that began at `start`.
    fn arguments(&mut self, function: Function, start: usize) -> Parsed {
        match function {
            Function::MinMax(operator) => self.min_or_max(operator, start),
            Function::Abs => {
                let inner = self.block(start)?;
                self.node(start, NodeKind::Unary(UnaryOperator::Abs, inner.into()))
            }
            Function::Mod => {
                let (dividend, divisor) = self.two_arguments(start)?;
                let remainder = BinaryOperator::Divide(Division::Remainder);
                self.node(start, NodeKind::Binary(remainder, dividend, divisor))
            }
            Function::Repeat => {
                let (count, inner) = self.two_arguments(start)?;
                self.node(start, NodeKind::Repeat(count, inner))
            }
            Function::Rolls => self.rolls_argument(start),
            // The rest need a division or a pool, not just a number. So they apply to a block's
            // body: `ceil(let a = d6; a/2)` is `(let a = d6; ceil(a/2))`.
            Function::Round(rounding) => self.block_with(start, |parser| {
                let division = parser.nested_expr(start)?;
                parser.node(start, rounded(division, rounding, parser.cursor.text())?)
            }),
            Function::Count => self.aggregate_call(start, Self::count_condition),
            Function::Nth => self.aggregate_call(start, Self::rank),
            Function::OfPool(aggregate) => self.aggregate_call(start, |_| Ok(aggregate)),
        }
    }

    fn two_arguments(&mut self, start: usize) -> Result<(Box<Node>, Box<Node>), Diagnostic> {
        let first = self.block(start)?;
        self.expect(",")?;
        Ok((first.into(), self.block(start)?.into()))
    }

    /// Reads one pool, or two numbers or more.
    fn min_or_max(&mut self, operator: BinaryOperator, start: usize) -> Parsed {
        let first = self.block_with(start, |parser| {
            let first = parser.nested_expr(start)?;
            if !parser.cursor.sees(")") {
                return Ok(first);
            }
            let end = if operator == BinaryOperator::Max { End::Highest } else { End::Lowest };
            parser.member_at(end, first, start)
        })?;
        if self.cursor.sees(")") {
            return Ok(first);
        }
        let mut rest: Vec<Node> = Vec::new();
        while self.cursor.take(",") {
            let next = self.block(start)?;
            // Two numbers in one call serve no purpose, so `min(d6, 2,500)` has just one.
            let pair = [rest.last().unwrap_or(&first), &next];
            if pair.iter().all(|node| matches!(node.kind, NodeKind::Number(_))) {
                self.cursor.refuse_thousands(next.span.start)?;
            }
            rest.push(next);
        }
        self.node(start, NodeKind::MinMax(operator, first.into(), rest))
    }

    /// The highest or the lowest member of a pool.
    fn member_at(&mut self, end: End, argument: Node, start: usize) -> Parsed {
        if let Some(mut pool) = argument.pool().cloned() {
            pool.keeps.push(Keep::Only(end, 1));
            return self.node(start, NodeKind::Pool(Aggregate::Total, pool));
        }
        let kind = self.scope.aggregate(end.member(), argument)?;
        self.node(start, kind)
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
            ValueTest::Exactly(self.cursor.expect_signed_number()?)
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
fn rounded(argument: Node, rounding: Division, text: &str) -> Result<NodeKind, Diagnostic> {
    match bare_division(&argument, text) {
        Some((dividend, divisor)) if !has_unbracketed_division(dividend) => {
            let operator = BinaryOperator::Divide(rounding);
            Ok(NodeKind::Binary(operator, dividend.clone().into(), divisor.clone().into()))
        }
        _ => {
            let cause = "Rounding takes one division and nothing after it, as in `ceil(3d6/2)`.";
            Err(Diagnostic::new(argument.span.start, cause))
        }
    }
}

/// The dividend and the divisor, if the node was written as `a/b` with no function to round it.
pub(super) fn bare_division<'a>(node: &'a Node, text: &str) -> Option<(&'a Node, &'a Node)> {
    let NodeKind::Binary(BinaryOperator::Divide(_), dividend, divisor) = &node.kind else {
        return None;
    };
    let is_call = text[node.span.start..dividend.span.start].contains(char::is_alphabetic);
    (!is_call).then_some((dividend, divisor))
}

/// Whether a chain like `a/b*c` divides outside any brackets.
pub(super) fn has_unbracketed_division(node: &Node) -> bool {
    let NodeKind::Binary(operator, left, _) = &node.kind else { return false };
    // A call, or a node in brackets, starts before its left operand does.
    let is_bracketed = node.span.start < left.span.start;
    let divides = matches!(operator, BinaryOperator::Divide(_));
    !is_bracketed && (divides || has_unbracketed_division(left))
}
