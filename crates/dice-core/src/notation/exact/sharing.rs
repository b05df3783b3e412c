//! Where a name must be fixed to each of its values in turn.
//!
//! The parts of a node are independent unless two of them lead to the same name. So a name is fixed
//! at the lowest node that holds all its uses, and one that is used once is never fixed at all.

use crate::notation::tree::{Node, NodeKind, Tree, VariableSet};

/// These names, and all that their values lead to, short of looking into the `fixed` ones.
pub fn reach(tree: &Tree, mut names: VariableSet, fixed: VariableSet) -> VariableSet {
    for (place, name) in tree.variables.iter().enumerate().rev() {
        if names & !fixed & 1 << place != 0 {
            names |= name.value.free_variables;
        }
    }
    names
}

/// The next name to fix before the parts of `node` can be counted apart.
pub fn to_fix(tree: &Tree, node: &Node, fixed: VariableSet) -> Option<usize> {
    if node.free_variables & !fixed == 0 {
        return None;
    }
    let free = |names, fixed| reach(tree, names, fixed) & !fixed;
    let (mut seen, mut shared) = (0, 0);
    for child in node.kind.children() {
        let names = free(child.free_variables, fixed);
        shared |= seen & names;
        seen |= names;
    }
    if let NodeKind::Repeat(_, inner) = &node.kind {
        shared |= free(inner.free_variables, fixed);
    }
    let mut name = shared.checked_ilog2()? as usize;
    // A name that this one is made from comes first, if the node also reaches it another way.
    loop {
        let within = free(tree.variables[name].value.free_variables, fixed);
        match (within & free(node.free_variables, fixed | 1 << name)).checked_ilog2() {
            Some(earlier) => name = earlier as usize,
            None => return Some(name),
        }
    }
}
