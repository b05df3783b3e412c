//! An expression that has been read, and one whose exact odds have been worked out.

use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, OnceLock};

use super::compile::Engine;
use super::die::Faces;
use super::error::NotationError;
use super::exact::{Purpose, count};
use super::operator::{Operator, Unary};
use super::tree::{Kind, Members, Node, Tree};
use super::{notes, roll, syntax};
use crate::exact::Distribution;
use crate::{Roller, Sides};

/// A dice expression that is well formed, and small enough to roll. It displays as what was
/// understood.
#[derive(Clone, Debug)]
pub struct Expression {
    text: String,
    pub(super) tree: Tree,
    /// Made when a simulation first needs it.
    pub(super) engine: Arc<OnceLock<Engine>>,
}

impl Expression {
    /// Works out the exact odds.
    ///
    /// A divisor that can be zero, a count that can be negative and a pool that can be too small
    /// for `nth` show only now. So does work past the limit, which leaves the dice fit to simulate:
    /// see [`NotationError::is_too_costly`].
    pub fn analyse(&self) -> Result<Analysis, NotationError> {
        self.analyse_for(Purpose::Reading)
    }

    /// As [`analyse`](Self::analyse), for one who will print every digit of every result's ways.
    /// The limit on work then covers that too.
    pub fn analyse_to_print(&self) -> Result<Analysis, NotationError> {
        self.analyse_for(Purpose::Printing)
    }

    fn analyse_for(&self, purpose: Purpose) -> Result<Analysis, NotationError> {
        let weights =
            count(&self.tree, purpose).map_err(|it| NotationError::new(&self.text, it))?;
        Ok(Analysis { expression: self.clone(), distribution: Distribution::new(weights) })
    }

    /// Rolls the expression once.
    ///
    /// It never panics. Where [`analyse`](Self::analyse) would have found a fault, the faulty part
    /// gives 0.
    pub fn roll(&self, roller: &mut dyn Roller) -> i64 {
        roll::roll(&self.tree, roller)
    }

    /// Whether it asks a yes-or-no question, like `d20+5 >= 15`. Yes is 1 and no is 0.
    pub fn is_question(&self) -> bool {
        // Names are settled in order, so that no part is looked at twice.
        let mut answers = Vec::new();
        self.tree.roots().for_each(|root| answers.push(is_question(root, &answers)));
        answers.pop() == Some(true)
    }

    /// The sides of each die from left to right, if it only adds up plain dice, like `2d6+d8`.
    pub fn plain_dice(&self) -> Option<Vec<Sides>> {
        plain_dice(&self.tree.body).filter(|_| self.tree.names.is_empty())
    }

    /// What a reader should be told: capped explosions, modifiers that can do nothing, and where
    /// the notation differs quietly from a popular roller's.
    pub fn notes(&self) -> Vec<String> {
        notes::notes(&self.tree)
    }

    /// About how many times dice are thrown in one roll, at most, explosions aside.
    pub(crate) fn throws(&self) -> u64 {
        notes::throws(&self.tree)
    }
}

fn plain_dice(node: &Node) -> Option<Vec<Sides>> {
    if let Kind::Binary(Operator::Add, left, right) = &node.kind {
        return Some([plain_dice(left)?, plain_dice(right)?].concat());
    }
    let pool = node.pool().filter(|pool| pool.keeps.is_empty())?;
    let Members::Dice(count, die) = &pool.members else { return None };
    match (&count.kind, &die.faces) {
        (&Kind::Number(count), &Faces::Numbered(sides)) if die.is_plain() => {
            Some(vec![sides; count as usize])
        }
        _ => None,
    }
}

fn is_question(node: &Node, names: &[bool]) -> bool {
    match &node.kind {
        Kind::Binary(Operator::Compare(_) | Operator::And | Operator::Or, ..)
        | Kind::Unary(Unary::Not, _) => true,
        Kind::Named(named) => names[named.name],
        Kind::If(parts) => {
            let branches = &parts[1..];
            let answers =
                branches.iter().filter(|it| matches!(it.kind, Kind::Number(0 | 1))).count();
            let questions = branches.iter().filter(|it| is_question(it, names)).count();
            questions > 0 && questions + answers == 2
        }
        _ => false,
    }
}

impl FromStr for Expression {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let text = text.trim_start_matches('\u{feff}').trim();
        let tree = syntax::parse(text).map_err(|fault| NotationError::new(text, fault))?;
        Ok(Self { text: text.into(), tree, engine: Arc::default() })
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tree.fmt(f)
    }
}

/// Expressions are equal when they were understood alike, however they were spelt.
impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        self.tree == other.tree
    }
}

/// An expression and its exact distribution.
///
/// Rolling follows the expression's rules and never samples the distribution, so each checks the
/// other.
#[derive(Clone, Debug)]
pub struct Analysis {
    expression: Expression,
    distribution: Distribution,
}

impl Analysis {
    /// The expression that was analysed.
    pub fn expression(&self) -> &Expression {
        &self.expression
    }

    /// The exact odds of every result.
    pub fn distribution(&self) -> &Distribution {
        &self.distribution
    }

    /// Rolls the expression once.
    pub fn roll(&self, roller: &mut dyn Roller) -> i64 {
        self.expression.roll(roller)
    }

    /// The expression's [notes](Expression::notes).
    pub fn notes(&self) -> Vec<String> {
        self.expression.notes()
    }
}

/// The expression, as it was understood.
impl fmt::Display for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.expression.fmt(f)
    }
}
