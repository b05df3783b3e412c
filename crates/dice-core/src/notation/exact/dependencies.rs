//! Decides where a variable must be *fixed*: set to each of its values in turn, with the results
//! mixed afterwards (the law of total probability).
//!
//! The parts of a node are independent unless two of them depend on the same variable. So a
//! variable is fixed at the lowest node that holds all its uses. One that is used once is never
//! fixed, and is counted in its place like any dice.

use crate::notation::tree::{Node, NodeKind, Variable, VariableSet};

/// The set that holds just this variable.
pub(super) fn only(id: usize) -> VariableSet {
    1 << id
}

/// The ids in a set, rising.
pub(super) fn members(set: VariableSet) -> impl Iterator<Item = usize> {
    let end = last_member(set).map_or(0, |id| id + 1);
    (0..end).filter(move |&id| set & only(id) != 0)
}

fn last_member(set: VariableSet) -> Option<usize> {
    set.checked_ilog2().map(|id| id as usize)
}

/// The variables that the parts of some computation read.
pub(super) struct Reads {
    /// For each part that is rolled once.
    pub once: Vec<VariableSet>,
    /// For the parts that are rolled many times, during which these variables must not change.
    pub repeatedly: VariableSet,
}

impl Reads {
    /// What the children of a node read.
    pub(super) fn of(node: &Node) -> Self {
        match &node.kind {
            // A block's variables are counted where its body uses them.
            NodeKind::Block(..) => Self::fixing_all(0),
            NodeKind::Repeat(count, inner) => {
                Self { once: vec![count.free_variables], repeatedly: inner.free_variables }
            }
            kind => Self::of_parts(&kind.children()),
        }
    }

    pub(super) fn of_parts(parts: &[&Node]) -> Self {
        Self { once: parts.iter().map(|part| part.free_variables).collect(), repeatedly: 0 }
    }

    /// Reads that need all these variables to be fixed.
    pub(super) fn fixing_all(variables: VariableSet) -> Self {
        Self { once: Vec::new(), repeatedly: variables }
    }
}

/// For each variable, the other variables that its definition reads.
pub(super) struct Dependencies(Vec<VariableSet>);

impl Dependencies {
    pub(super) fn new(variables: &[&Variable]) -> Self {
        let direct = |variable: &&Variable| {
            let in_stop = variable.until.as_ref().map_or(0, |until| until.stop.free_variables);
            (variable.value.free_variables | in_stop) & !only(variable.id)
        };
        Self(variables.iter().map(direct).collect())
    }

    /// The variables that this one's definition reads directly.
    pub(super) fn of(&self, id: usize) -> VariableSet {
        self.0[id]
    }

    /// These variables and their transitive dependencies, stopping at the `fixed` ones.
    pub(super) fn closure(&self, mut variables: VariableSet, fixed: VariableSet) -> VariableSet {
        // A variable depends only on lower ids, so one pass downwards is enough.
        for (id, dependencies) in self.0.iter().enumerate().rev() {
            if variables & !fixed & only(id) != 0 {
                variables |= dependencies;
            }
        }
        variables
    }

    /// The next variable to fix before the parts are independent, if there is one.
    pub(super) fn next_to_fix(&self, reads: &Reads, fixed: VariableSet) -> Option<usize> {
        let unfixed = |variables, fixed| self.closure(variables, fixed) & !fixed;
        let mut shared = unfixed(reads.repeatedly, fixed);
        let mut seen = 0;
        for &part in &reads.once {
            let needed = unfixed(part, fixed);
            shared |= seen & needed;
            seen |= needed;
        }
        let all_reads = reads.once.iter().fold(reads.repeatedly, |all, part| all | part);
        let mut id = last_member(shared)?;
        // One of its dependencies must come first, if the parts also reach that in another way.
        loop {
            let reached_otherwise = unfixed(all_reads, fixed | only(id));
            match last_member(unfixed(self.of(id), fixed) & reached_otherwise) {
                Some(earlier) => id = earlier,
                None => return Some(id),
            }
        }
    }
}
