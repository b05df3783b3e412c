//! Conditions that read well in English, but in which a number stands for a whole question.

use super::{Checked, Checker, constant};
use crate::notation::bounds::Bounds;
use crate::notation::diagnostic::{Diagnostic, Edit};
use crate::notation::display::in_braces;
use crate::notation::operator::{BinaryOperator, Comparison};
use crate::notation::tree::{Members, Node, NodeKind, Pool};
use crate::sort;

impl Checker<'_> {
    /// Refuses `2d6 = 7 or 11` and `a or b = 6`, where one side is always true.
    pub(super) fn check_and_or(&self) -> Checked {
        let mut sides: Vec<&Node> = Vec::new();
        for node in &self.nodes {
            if let NodeKind::Binary(BinaryOperator::And | BinaryOperator::Or, ..) = node.kind {
                sides.extend(node.kind.children());
            }
        }
        sides.retain(|side| is_bare_number(side));
        sort::by_key(&mut sides, |side| side.span.start);
        let Some(first) = sides.first() else { return Ok(()) };
        let cause = "This is a number, but each side of `and` and `or` must be a whole question, \
                     as in `a = 6 or b = 6`. To allow several results, list them after `in`.";
        let edits = self.nodes.iter().filter_map(|node| self.with_later_numbers(node, &sides));
        Err(Diagnostic::new(first.span.start, cause).suggest_edits(edits))
    }

    /// Refuses `2d6 = {7,11}`, which compares with 18, and `2d6 = (7 or 11)`.
    pub(super) fn check_lists_after_equals(&self) -> Checked {
        for node in &self.nodes {
            if let Some((value, comparison, right)) = equality(node)
                && let Some(numbers @ [_, _, ..]) = listed_numbers(right).as_deref()
            {
                let cause = "To ask whether a result is one of several numbers, write `in`.";
                let edit = self.membership(value, comparison, numbers, right.span.end);
                return Err(Diagnostic::new(right.span.start, cause).suggest_edits([edit]));
            }
        }
        Ok(())
    }

    /// Refuses `let r = d6 until 6`, which stops at once.
    pub(super) fn check_until(&self) -> Checked {
        for variable in &self.tree.variables {
            let Some(until) = &variable.until else { continue };
            if until.stop.free_variables & (1 << variable.id) == 0 {
                let (name, start) = (&variable.name, until.stop.span.start);
                let cause = format!(
                    "This condition does not use `{name}`, so it is the same at every step."
                );
                let diagnostic = Diagnostic::new(start, cause);
                return Err(match constant(&until.stop) {
                    Some(_) => diagnostic.suggest(start..start, format!("{name} = ")),
                    None => diagnostic,
                });
            }
        }
        Ok(())
    }

    /// Rewrites `a = 7` and the `or 11` after it with `in`. `bare_numbers` are in the order of the
    /// text.
    fn with_later_numbers(&self, node: &Node, bare_numbers: &[&Node]) -> Option<Edit> {
        let (value, comparison, first) = equality(node)?;
        let mut numbers = vec![constant(first)?];
        let mut end = first.span.end;
        for next in bare_numbers.iter().filter(|next| next.span.start > first.span.start) {
            let word = self.text.get(end..next.span.start)?.trim().to_ascii_lowercase();
            let continues = word == "or" || (word == "and" && comparison == Comparison::NotEqual);
            let Some(number) = constant(next).filter(|_| continues) else { break };
            numbers.push(number);
            end = next.span.end;
        }
        (numbers.len() > 1).then(|| self.membership(value, comparison, &numbers, end))
    }

    /// Puts `value in {numbers}`, or for `!=` its opposite, in place of the text up to `end`.
    fn membership(
        &self,
        value: &Node,
        comparison: Comparison,
        numbers: &[i64],
        end: usize,
    ) -> Edit {
        let not = if comparison == Comparison::NotEqual { "not " } else { "" };
        let replacement = format!("{not}{} in {}", self.text_of(value), in_braces(numbers));
        Edit { span: value.span.start..end, replacement }
    }
}

/// Whether it is a number, or is never 0 and so always true, without being a question.
fn is_bare_number(node: &Node) -> bool {
    let may_be_question = node.bounds.contains(0) || node.bounds == Bounds::exactly(1);
    matches!(node.kind, NodeKind::Number(_)) || !may_be_question
}

/// The two sides and the sign of an `=` or a `!=`.
fn equality(node: &Node) -> Option<(&Node, Comparison, &Node)> {
    match &node.kind {
        NodeKind::Binary(
            BinaryOperator::Compare(comparison @ (Comparison::Equal | Comparison::NotEqual)),
            left,
            right,
        ) => Some((left, *comparison, right)),
        _ => None,
    }
}

/// The numbers of `{7,11}`, of `7 or 11`, or of `7` alone.
fn listed_numbers(node: &Node) -> Option<Vec<i64>> {
    match &node.kind {
        NodeKind::Binary(BinaryOperator::Or, left, right) => {
            Some([listed_numbers(left)?, listed_numbers(right)?].concat())
        }
        _ => match node.pool() {
            Some(Pool { members: Members::Group(items), keeps, .. }) if keeps.is_empty() => {
                items.iter().map(constant).collect()
            }
            _ => Some(vec![constant(node)?]),
        },
    }
}
