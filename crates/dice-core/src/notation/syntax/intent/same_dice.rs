//! Dice are rolled afresh wherever they are written, but `2d6 = 7 or 2d6 = 11` and
//! `2d6 = 8 given 2d6 > 6` look like questions about one roll.

use super::{Checked, Checker, constant, replace};
use crate::notation::diagnostic::{Diagnostic, Edit};
use crate::notation::display::aggregate_call;
use crate::notation::operator::{BinaryOperator, Comparison, UnaryOperator};
use crate::notation::pool::{Aggregate, Keep};
use crate::notation::tree::{Node, NodeKind, VariableSet};

/// A node, split into the roll that a name could stand for and what the node reads of it.
struct DiceUse<'a> {
    node: &'a Node,
    roll: Node,
    aggregate: Aggregate,
}

impl Checker<'_> {
    /// Refuses an `and` or `or` whose two sides ask different things about dice that look the same.
    pub(super) fn check_repeated_dice(&self) -> Checked {
        for &node in &self.nodes {
            let NodeKind::Binary(
                operator @ (BinaryOperator::And | BinaryOperator::Or),
                left,
                right,
            ) = &node.kind
            else {
                continue;
            };
            let Some(roll) = repeated_roll(left, right, |a, b| !are_separate(*operator, a, b))
            else {
                continue;
            };
            let uses = uses_of(&roll, &tests(node));
            let cause = "Dice are rolled afresh wherever they are written. Name them, to show \
                         whether this is one roll or several.";
            return Err(Diagnostic::new(uses[1].node.span.start, cause)
                .suggest_edits(self.with_names(node, &uses, |_| 0))
                .suggest_edits(self.with_names(node, &uses, |index| index)));
        }
        Ok(())
    }

    /// Refuses a `given` that shares no roll with the result. If every roll has a name, that is
    /// clearly meant, as in `let a = d6; let b = d6; b = 6 given a = 6`.
    pub(super) fn check_given(&self) -> Checked {
        let body = &self.tree.body;
        let Some(condition) = &self.tree.given else { return Ok(()) };
        let shares_a_roll = self.dependencies(condition) & self.dependencies(body) != 0;
        let has_unnamed_dice = body.max_dice > 0 || condition.max_dice > 0;
        if shares_a_roll || !has_unnamed_dice || constant(body).is_some() {
            return Ok(());
        }
        let cause = "The result and the condition share no roll, since dice are rolled afresh \
                     wherever they are written. Name the dice, as in \
                     `let a = d6; let b = d6; a + b > 7 given a > 3`.";
        let diagnostic = Diagnostic::new(condition.span.start, cause);
        let Some(roll) = repeated_roll(body, condition, |_, _| true) else {
            return Err(diagnostic);
        };
        let uses = uses_of(&roll, &[tests(body), tests(condition)].concat());
        Err(diagnostic.suggest_edits(self.with_names(body, &uses, |_| 0)))
    }

    /// The top-level variables that a node depends on, directly or through other variables.
    fn dependencies(&self, node: &Node) -> VariableSet {
        let mut variables = node.free_variables;
        for variable in self.tree.variables.iter().rev() {
            if variables & (1 << variable.id) != 0 {
                variables |= variable.value.free_variables;
                variables |= variable.until.as_ref().map_or(0, |until| until.stop.free_variables);
            }
        }
        variables
    }

    /// The edits that name the rolls just before `scope`. `roll_of` gives the number of the roll,
    /// from 0, for the index of each use.
    fn with_names(&self, scope: &Node, uses: &[DiceUse], roll_of: fn(usize) -> usize) -> Vec<Edit> {
        let is_free = |name: &String| self.variables.iter().all(|it| it.name != *name);
        let roll_count = roll_of(uses.len() - 1) + 1;
        let letters = "abcfghijmnpqrstuvw".chars().map(String::from);
        let names: Vec<String> = letters.filter(is_free).take(roll_count).collect();
        if names.len() < roll_count {
            return Vec::new();
        }
        let roll = &uses[0].roll;
        let lets: String = names.iter().map(|name| format!("let {name} = {roll}; ")).collect();
        // Only the whole result can follow a `let` without brackets.
        let (open, close) =
            if std::ptr::eq(scope, &self.tree.body) { ("", "") } else { ("(", ")") };
        let insert = |position, replacement| Edit { span: position..position, replacement };
        let mut edits = vec![
            insert(scope.span.start, format!("{open}{lets}")),
            insert(scope.span.end, close.into()),
        ];
        for (index, dice) in uses.iter().enumerate() {
            edits.push(replace(dice.node, aggregate_call(dice.aggregate, &names[roll_of(index)])));
        }
        edits
    }
}

impl<'a> DiceUse<'a> {
    fn of(node: &'a Node) -> Self {
        let mut roll = node.clone();
        let mut aggregate = Aggregate::Total;
        if let NodeKind::Pool(own_aggregate, pool) = &mut roll.kind {
            aggregate = std::mem::replace(own_aggregate, Aggregate::Total);
            pool.success = None;
            // This is how `max(3d6)` and `min(3d6)` are parsed.
            if let (Aggregate::Total, Some(&Keep::Only(end, 1))) = (aggregate, pool.keeps.last()) {
                pool.keeps.pop();
                aggregate = end.member();
            }
        }
        Self { node, roll, aggregate }
    }

    /// The first use of `roll` in the arithmetic of a node.
    fn find(roll: &Node, node: &'a Node) -> Option<Self> {
        let whole = Self::of(node);
        match &node.kind {
            _ if whole.roll == *roll => Some(whole),
            NodeKind::Unary(..) | NodeKind::Binary(..) => {
                node.kind.children().into_iter().find_map(|child| Self::find(roll, child))
            }
            _ => None,
        }
    }
}

/// The parts that `and`, `or` and `not` join.
fn tests(node: &Node) -> Vec<&Node> {
    match node.kind {
        NodeKind::Binary(BinaryOperator::And | BinaryOperator::Or, ..)
        | NodeKind::Unary(UnaryOperator::Not, _) => {
            node.kind.children().into_iter().flat_map(tests).collect()
        }
        _ => vec![node],
    }
}

/// What a test is about: the `2d6` of `2d6 > 4` or of `4 < 2d6`.
fn subject(test: &Node) -> &Node {
    match &test.kind {
        NodeKind::Binary(BinaryOperator::Compare(_), left, right) => {
            if left.is_constant() {
                right
            } else {
                left
            }
        }
        NodeKind::Unary(UnaryOperator::In(_), value) => value,
        _ => test,
    }
}

fn uses_of<'a>(roll: &Node, tests: &[&'a Node]) -> Vec<DiceUse<'a>> {
    tests.iter().filter_map(|test| DiceUse::find(roll, subject(test))).collect()
}

/// Dice that a test on one side is about, and that a test on the other side uses too. Only the
/// pairs of tests that `could_share` a roll count.
fn repeated_roll(
    left: &Node,
    right: &Node,
    could_share: impl Fn(&Node, &Node) -> bool,
) -> Option<Node> {
    let shared = |a: &Node, b: &Node| {
        let roll = DiceUse::of(subject(a)).roll;
        (roll.max_dice > 0 && DiceUse::find(&roll, subject(b)).is_some()).then_some(roll)
    };
    tests(left).into_iter().find_map(|a| {
        let mut others = tests(right).into_iter().filter(|b| could_share(a, b));
        others.find_map(|b| shared(a, b).or_else(|| shared(b, a)))
    })
}

/// Whether two tests make sense only for two rolls, like `d6 = 6 or d6 = 6` and `d6 = 1 and d6 = 2`.
fn are_separate(operator: BinaryOperator, a: &Node, b: &Node) -> bool {
    let is_equation = |test: &Node| {
        matches!(test.kind, NodeKind::Binary(BinaryOperator::Compare(Comparison::Equal), ..))
    };
    let are_exclusive = is_equation(a) && is_equation(b) && subject(a) == subject(b);
    a == b || (operator == BinaryOperator::And && are_exclusive)
}
