//! Where a name must be fixed to each of its values in turn.
//!
//! The parts of a node are independent unless two of them lead to the same name. So a name is fixed
//! at the lowest node that holds all its uses, and one that is used once is never fixed at all.

use crate::notation::tree::{Kind, Names, Node, Tree};

/// These names, and all that their values lead to, short of looking into the `fixed` ones.
pub fn reach(tree: &Tree, mut names: Names, fixed: Names) -> Names {
    for (place, name) in tree.names.iter().enumerate().rev() {
        if names & !fixed & 1 << place != 0 {
            names |= name.value.names;
        }
    }
    names
}

/// The next name to fix before the parts of `node` can be counted apart.
pub fn to_fix(tree: &Tree, node: &Node, fixed: Names) -> Option<usize> {
    if node.names & !fixed == 0 {
        return None;
    }
    let free = |names, fixed| reach(tree, names, fixed) & !fixed;
    let (mut seen, mut shared) = (0, 0);
    for child in node.kind.children() {
        let names = free(child.names, fixed);
        shared |= seen & names;
        seen |= names;
    }
    if let Kind::Repeat(_, inner) = &node.kind {
        shared |= free(inner.names, fixed);
    }
    let mut name = shared.checked_ilog2()? as usize;
    // A name that this one is made from comes first, if the node also reaches it another way.
    loop {
        let within = free(tree.names[name].value.names, fixed);
        match (within & free(node.names, fixed | 1 << name)).checked_ilog2() {
            Some(earlier) => name = earlier as usize,
            None => return Some(name),
        }
    }
}
