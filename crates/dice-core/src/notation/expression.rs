//! A parsed dice expression: the public entry point to rolling it and to its exact odds.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::{Arc, OnceLock};

use super::compile::Engine;
use super::die_spec::Faces;
use super::error::NotationError;
use super::operator::{BinaryOperator, UnaryOperator};
use super::tree::{Members, Node, NodeKind, Tree};
use super::trial_limits::{Termination, TrialError};
use super::{roll, syntax};
use crate::{Roller, Sides};

/// A dice expression that is well formed, and small enough to roll. It displays as what was
/// understood, without its [name](Self::name).
#[derive(Clone, Debug)]
pub struct Expression {
    /// The text as it was typed, for error messages.
    pub(super) text: String,
    name: Option<String>,
    pub(super) tree: Tree,
    /// What the first analysis found, so that a simulation need not repeat it.
    pub(super) termination: Arc<OnceLock<Termination>>,
    /// Compiled when a simulation first needs it.
    pub(super) engine: Arc<OnceLock<Engine>>,
}

impl Expression {
    /// The text before the colon in `Greatsword: 2d6+4`, with control characters escaped.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// What to call it in a title or a sentence: its name, or else the line as it was understood.
    pub fn title(&self) -> String {
        self.name.clone().unwrap_or_else(|| self.to_string())
    }

    /// Rolls the expression once. With `given`, it rolls until the condition holds.
    ///
    /// It never panics. Where [`analyse`](Self::analyse) would have found an error, the faulty part
    /// gives 0, and where [`try_roll`](Self::try_roll) would fail, the result is 0.
    pub fn roll(&self, roller: &mut dyn Roller) -> i64 {
        self.try_roll(roller).unwrap_or(0)
    }

    /// Rolls the expression once, and reports a loop or a condition that does not finish.
    ///
    /// # Errors
    ///
    /// If its loops and rejections take as long as 500 million dice, or a loop's value or length
    /// grows past the limits.
    pub fn try_roll(&self, roller: &mut dyn Roller) -> Result<i64, NotationError> {
        let kept = roll::roll(&self.tree, Termination::Unknown, roller);
        kept.map(|kept| kept.result).map_err(|error| self.explain(error))
    }

    /// The error to show for a trial that failed.
    pub(super) fn explain(&self, error: TrialError) -> NotationError {
        NotationError::new(&self.text, error.diagnostic(&self.tree))
    }

    /// Whether it asks a yes-or-no question, like `d20+5 >= 15`. Yes is 1 and no is 0.
    pub fn is_question(&self) -> bool {
        // Variables are looked at in order of id, so each is looked at once.
        let mut is_boolean = Vec::new();
        for variable in self.tree.all_variables() {
            is_boolean.push(is_question(&variable.value, &is_boolean));
        }
        is_question(&self.tree.body, &is_boolean)
    }

    /// Whether it has a loop: a `let` with `until`.
    pub fn has_loop(&self) -> bool {
        self.tree.has_loop()
    }

    /// Whether it has a `given` condition.
    pub fn has_condition(&self) -> bool {
        self.tree.given.is_some()
    }

    /// The `given` condition, as it was understood.
    pub fn condition(&self) -> Option<String> {
        self.tree.given.as_ref().map(Node::to_string)
    }

    /// Whether the whole result is a waiting time, `rolls(k)`.
    pub fn is_wait(&self) -> bool {
        matches!(self.tree.body.kind, NodeKind::Steps(_))
    }

    /// A range that contains every result, but for explosions with a chance under 1e-30. Its ends
    /// may never come up.
    pub fn range(&self) -> RangeInclusive<i64> {
        self.tree.body.bounds.low..=self.tree.body.bounds.high
    }

    /// The sides of each die from left to right, if it only adds up plain dice, like `2d6+d8`.
    pub fn plain_dice(&self) -> Option<Vec<Sides>> {
        if !self.tree.variables.is_empty() || self.has_condition() {
            return None;
        }
        plain_dice(&self.tree.body)
    }

    /// About how many faces a trial draws, at most, if it takes this many attempts, and this many
    /// loop steps in all.
    #[cfg(feature = "term")]
    pub(crate) fn faces_per_trial(&self, attempts: f64, steps: f64) -> f64 {
        self.tree.faces_per_trial(attempts, steps)
    }
}

fn plain_dice(node: &Node) -> Option<Vec<Sides>> {
    if let NodeKind::Binary(BinaryOperator::Add, left, right) = &node.kind {
        return Some([plain_dice(left)?, plain_dice(right)?].concat());
    }
    let pool = node.pool().filter(|pool| pool.keeps.is_empty())?;
    let Members::Dice(count, die) = &pool.members else { return None };
    match (&count.kind, &die.faces) {
        (&NodeKind::Number(count), &Faces::Numbered(sides)) if die.is_plain() => {
            Some(vec![sides; count as usize])
        }
        _ => None,
    }
}

/// Whether the node's value is yes or no. `is_boolean` says so for each variable, by id.
fn is_question(node: &Node, is_boolean: &[bool]) -> bool {
    use BinaryOperator::{And, Compare, Or};
    match &node.kind {
        NodeKind::Binary(Compare(_) | And | Or, ..)
        | NodeKind::Unary(UnaryOperator::Not | UnaryOperator::In(_), _) => true,
        NodeKind::Variable(read) => is_boolean.get(read.id) == Some(&true),
        NodeKind::Block(_, body) => is_question(body, is_boolean),
        NodeKind::If(parts) => {
            // One branch may be a plain 0 or 1, as in `if d6 = 1 then 0 else d20 > 10`.
            let is_answer = |branch: &Node| matches!(branch.kind, NodeKind::Number(0 | 1));
            let [_, if_true, if_false] = &**parts;
            match (is_question(if_true, is_boolean), is_question(if_false, is_boolean)) {
                (true, true) => true,
                (true, false) => is_answer(if_false),
                (false, true) => is_answer(if_true),
                (false, false) => false,
            }
        }
        _ => false,
    }
}

impl FromStr for Expression {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let text = text.trim_start_matches('\u{feff}').trim();
        let tree =
            syntax::parse(text).map_err(|diagnostic| NotationError::new(text, diagnostic))?;
        Ok(Self {
            text: text.into(),
            name: syntax::line_name(text),
            tree,
            termination: Arc::default(),
            engine: Arc::default(),
        })
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tree.fmt(f)
    }
}

/// Expressions are equal when they were understood alike, however they were written or named.
impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        self.tree == other.tree
    }
}
