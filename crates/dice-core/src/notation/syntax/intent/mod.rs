//! Refuses lines that are well formed, but that would answer another question than the one that
//! was probably meant, such as `2d6 = 7 or 11`.
//!
//! Each check looks at the finished tree, and suggests a spelling for every meaning.

mod division;
mod logic;
mod pools;
mod same_dice;

use crate::notation::diagnostic::{Diagnostic, Edit};
use crate::notation::pool::Aggregate;
use crate::notation::tree::{Node, NodeKind, Tree, Variable};

type Checked = Result<(), Diagnostic>;

/// Checks `tree`, which was parsed from `text`.
pub(super) fn check(tree: &Tree, text: &str) -> Checked {
    let checker = Checker { tree, text, nodes: tree.nodes(), variables: tree.all_variables() };
    checker.check_lists_after_equals()?;
    checker.check_and_or()?;
    checker.check_until()?;
    checker.check_given()?;
    checker.check_repeated_dice()?;
    checker.check_fractions_as_factors()?;
    checker.check_compared_divisions()?;
    checker.check_items_of_several_dice()?;
    checker.check_critical_ranges()
}

struct Checker<'a> {
    tree: &'a Tree,
    text: &'a str,
    /// Each before its children.
    nodes: Vec<&'a Node>,
    /// Indexed by id.
    variables: Vec<&'a Variable>,
}

impl<'a> Checker<'a> {
    /// The node as it was typed.
    fn text_of(&self, node: &Node) -> &'a str {
        &self.text[node.span.clone()]
    }

    /// The variable whose total the node is, if it is a name.
    fn variable_named(&self, node: &Node) -> Option<&'a Variable> {
        match &node.kind {
            NodeKind::Variable(read) if read.aggregate == Aggregate::Total => {
                Some(self.variables[read.id])
            }
            _ => None,
        }
    }

    /// What a name stands for, or else the node itself.
    fn definition(&self, node: &'a Node) -> &'a Node {
        self.variable_named(node).map_or(node, |variable| &variable.value)
    }
}

/// The value of a number, or of arithmetic on numbers.
fn constant(node: &Node) -> Option<i64> {
    node.bounds.only_value().filter(|_| node.is_constant())
}

fn replace(node: &Node, replacement: String) -> Edit {
    Edit { span: node.span.clone(), replacement }
}
