//! `/` rounds down, but in `30d6/30 > 4` and `1/2*d6` most people expect it to keep the fraction.

use super::{Checked, Checker, constant, replace};
use crate::notation::bounds::Bounds;
use crate::notation::diagnostic::{Diagnostic, Edit};
use crate::notation::display::in_braces;
use crate::notation::operator::{BinaryOperator, Comparison, UnaryOperator};
use crate::notation::syntax::calls::{bare_division, has_unbracketed_division};
use crate::notation::tree::{Node, NodeKind};

/// An `a/b` with no function to round it.
#[derive(Clone, Copy)]
struct Quotient<'a> {
    node: &'a Node,
    dividend: &'a Node,
    divisor: &'a Node,
}

impl<'a> Checker<'a> {
    /// Refuses a division that is compared, where its fraction could change the answer.
    pub(super) fn check_compared_divisions(&self) -> Checked {
        let unclear: Vec<Quotient> = self
            .nodes
            .iter()
            .flat_map(|node| self.quotients_whose_fraction_matters(node))
            .collect();
        let Some(first) = unclear.first() else { return Ok(()) };
        let cause = "`/` rounds down, and here that can change the answer. Round with `floor`, or \
                     keep the fraction by multiplying both sides.";
        Err(Diagnostic::new(first.dividend.span.end, cause)
            .suggest_edits(unclear.iter().map(|&quotient| self.with_floor(quotient)))
            .suggest_edits(self.without_compared_divisions().unwrap_or_default()))
    }

    /// Refuses `1/2*d6`, which is always 0.
    pub(super) fn check_fractions_as_factors(&self) -> Checked {
        for node in &self.nodes {
            let NodeKind::Binary(BinaryOperator::Multiply, left, right) = &node.kind else {
                continue;
            };
            for (factor, other) in [(left, right), (right, left)] {
                if let Some(fraction) = self.quotient(factor)
                    && constant(factor).is_some()
                    && constant(other).is_none()
                    && fraction.can_have_fraction(factor.bounds)
                {
                    let product = self.product(other, Some(fraction.dividend));
                    let divided_last = format!("{product}/{}", self.text_of(fraction.divisor));
                    let cause = "`/` rounds down, so this fraction is lost before it multiplies.";
                    return Err(Diagnostic::new(fraction.dividend.span.end, cause)
                        .suggest(left.span.start..right.span.end, divided_last)
                        .suggest_edits([self.with_floor(fraction)]));
                }
            }
        }
        Ok(())
    }

    /// The division that a node is, or names.
    fn quotient(&self, node: &'a Node) -> Option<Quotient<'a>> {
        if self.variable_named(node).is_some_and(|variable| variable.until.is_some()) {
            return None;
        }
        let node = self.definition(node);
        let (dividend, divisor) = bare_division(node, self.text)?;
        Some(Quotient { node, dividend, divisor })
    }

    /// The sides of a comparison that are divisions, if rounding them could change its answer.
    fn quotients_whose_fraction_matters(&self, node: &'a Node) -> Vec<Quotient<'a>> {
        let unclear = |side: &'a Node, comparison: Comparison, other: Bounds| {
            // Rounding down never takes a value from at least a whole number to under it.
            let is_safe = matches!(comparison, Comparison::AtLeast | Comparison::Less);
            self.quotient(side).filter(|quotient| !is_safe && quotient.can_have_fraction(other))
        };
        match &node.kind {
            NodeKind::Binary(BinaryOperator::Compare(comparison), left, right) => {
                let on_left = unclear(left, *comparison, right.bounds);
                let on_right = unclear(right, comparison.mirrored(), left.bounds);
                on_left.into_iter().chain(on_right).collect()
            }
            NodeKind::Unary(UnaryOperator::In(numbers), value) => numbers
                .iter()
                .filter_map(|&number| unclear(value, Comparison::Equal, Bounds::exactly(number)))
                .collect(),
            _ => Vec::new(),
        }
    }

    fn with_floor(&self, Quotient { node, dividend, divisor }: Quotient) -> Edit {
        let span = dividend.span.start..divisor.span.end;
        // `floor` takes one division, and the display gives each its own.
        let replacement = if has_unbracketed_division(dividend) {
            node.to_string()
        } else {
            format!("floor({})", &self.text[span.clone()])
        };
        Edit { span, replacement }
    }

    /// The edits that multiply every comparison by its divisors. `None` if the sign of a divisor is
    /// not known, or if a division has a name that is also used in another way.
    fn without_compared_divisions(&self) -> Option<Vec<Edit>> {
        let mut edits = Vec::new();
        let mut compared: Vec<&Node> = Vec::new();
        for node in &self.nodes {
            let sides = node.kind.children();
            if sides.iter().all(|side| self.quotient(side).is_none()) {
                continue;
            }
            let multiplied = match &node.kind {
                NodeKind::Binary(BinaryOperator::Compare(comparison), left, right) => {
                    self.multiplied_comparison(left, *comparison, right)?
                }
                NodeKind::Unary(UnaryOperator::In(numbers), value) => {
                    let divisor = constant(self.quotient(value)?.divisor)?;
                    let numbers: Vec<i64> =
                        numbers.iter().map(|number| number.saturating_mul(divisor)).collect();
                    format!("{} in {}", self.text_of(self.numerator(value)), in_braces(&numbers))
                }
                _ => continue,
            };
            let bracketed = if node.is_bracketed { format!("({multiplied})") } else { multiplied };
            edits.push(replace(node, bracketed));
            compared.extend(sides);
        }
        for side in &compared {
            let Some((variable, quotient)) = self.variable_named(side).zip(self.quotient(side))
            else {
                continue;
            };
            let uses = |nodes: &[&Node]| {
                let reads = nodes.iter().filter_map(|node| node.kind.variable_ref());
                reads.filter(|read| read.id == variable.id).count()
            };
            if uses(&compared) < uses(&self.nodes) || constant(quotient.divisor).is_none() {
                return None;
            }
            edits.push(replace(quotient.node, self.text_of(quotient.dividend).into()));
        }
        Some(edits)
    }

    /// `a/b > c/d` as `a*d > c*b`.
    fn multiplied_comparison(
        &self,
        left: &'a Node,
        mut comparison: Comparison,
        right: &'a Node,
    ) -> Option<String> {
        let divisor = |side| self.quotient(side).map(|quotient| quotient.divisor);
        for divisor in divisor(left).into_iter().chain(divisor(right)) {
            if divisor.bounds.high < 0 {
                comparison = comparison.mirrored();
            } else if divisor.bounds.low < 0 {
                return None;
            }
        }
        let mut new_left = self.product(self.numerator(left), divisor(right));
        if new_left.contains('!') {
            // Otherwise the comparison could say what explodes.
            new_left = format!("({new_left})");
        }
        let new_right = self.product(self.numerator(right), divisor(left));
        Some(format!("{new_left} {} {new_right}", comparison.sign()))
    }

    /// A side without its divisor. A name stays, since its definition loses the divisor.
    fn numerator(&self, side: &'a Node) -> &'a Node {
        bare_division(side, self.text).map_or(side, |(dividend, _)| dividend)
    }

    /// The shortest text for `node` times `factor`.
    fn product(&self, node: &Node, factor: Option<&Node>) -> String {
        let Some(factor) = factor else { return self.text_of(node).into() };
        let is_sum = matches!(
            node.kind,
            NodeKind::Binary(BinaryOperator::Add | BinaryOperator::Subtract, ..)
        );
        let (text, factor_text) = (self.text_of(node), self.text_of(factor));
        let text = if is_sum && !node.is_bracketed { format!("({text})") } else { text.into() };
        match (constant(node), constant(factor)) {
            (Some(a), Some(b)) => a.saturating_mul(b).to_string(),
            (Some(1), None) => factor_text.into(),
            (None, Some(1)) => text,
            _ => format!("{text}*{factor_text}"),
        }
    }
}

impl Quotient<'_> {
    /// Whether it can leave a remainder while its rounded value is in this range.
    fn can_have_fraction(self, rounded: Bounds) -> bool {
        let Some(divisor) = self.divisor.bounds.only_value() else {
            return self.node.bounds.intersection(rounded).is_some();
        };
        if divisor == 0 || is_multiple(self.dividend, divisor) {
            return false;
        }
        let dividends = self.dividend.bounds.times(Bounds::exactly(divisor.signum()));
        let remainders = Bounds { low: 1, high: divisor.abs() - 1 };
        let inexact = rounded.times(Bounds::exactly(divisor.abs())).plus(remainders);
        dividends.intersection(inexact).is_some()
    }
}

/// Whether the way in which the node is written shows that `divisor` always divides it.
fn is_multiple(node: &Node, divisor: i64) -> bool {
    match (&node.kind, node.bounds.only_value()) {
        (_, Some(value)) => value % divisor == 0,
        (NodeKind::Binary(BinaryOperator::Multiply, left, right), _) => {
            is_multiple(left, divisor) || is_multiple(right, divisor)
        }
        (NodeKind::Binary(BinaryOperator::Add | BinaryOperator::Subtract, left, right), _) => {
            is_multiple(left, divisor) && is_multiple(right, divisor)
        }
        _ => divisor.abs() == 1,
    }
}
