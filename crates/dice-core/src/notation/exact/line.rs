//! A line being counted: its tree, and what is found out about it first.

use super::dependencies::{Dependencies, members};
use super::key_layout::KeyLayout;
use super::meter::past_limit;
use super::solved_loop::SolvedLoop;
use super::step_uses::StepUses;
use crate::notation::diagnostic::Diagnostic;
use crate::notation::pool::Aggregate;
use crate::notation::tree::{Node, Slot, Tree, Variable};

/// The result of a trial that `given` rejects. No real result is this far from zero.
pub(super) const REJECTED: i64 = i64::MIN;

pub(super) struct Line<'a> {
    pub tree: &'a Tree,
    /// Every variable, by id.
    pub variables: Vec<&'a Variable>,
    pub dependencies: Dependencies,
    pub step_uses: StepUses<'a>,
    /// By id: what must be known of each variable, and the slot for each number.
    aggregates: Vec<Vec<(Aggregate, Slot)>>,
    /// By id: a loop's solution, or why it has none. `None` for other variables.
    pub loops: Vec<Option<Result<SolvedLoop, Diagnostic>>>,
}

impl<'a> Line<'a> {
    /// A line whose loops are not solved yet.
    pub(super) fn new(tree: &'a Tree) -> Self {
        let variables = tree.all_variables();
        Self {
            tree,
            dependencies: Dependencies::new(&variables),
            step_uses: StepUses::find(tree, &variables),
            aggregates: variables.iter().map(|it| needed_aggregates(tree, it)).collect(),
            loops: variables.iter().map(|_| None).collect(),
            variables,
        }
    }

    pub(super) fn aggregates(&self, id: usize) -> &[(Aggregate, Slot)] {
        &self.aggregates[id]
    }

    /// How a variable's aggregates make one key. `None` if its value is no pool, and is its own key.
    pub(super) fn layout(&self, id: usize) -> Result<Option<KeyLayout>, Diagnostic> {
        let Some(pool) = self.variables[id].value.pool() else { return Ok(None) };
        KeyLayout::new(pool, self.aggregates(id)).map(Some).ok_or_else(past_limit)
    }

    pub(super) fn is_loop(&self, id: usize) -> bool {
        self.variables[id].until.is_some()
    }

    /// The solution of the loop with this id, or why it has none.
    pub(super) fn solved_loop(&self, id: usize) -> Result<&SolvedLoop, Diagnostic> {
        match &self.loops[id] {
            Some(Ok(solved)) => Ok(solved),
            Some(Err(reason)) => Err(Diagnostic::too_costly(reason.position, &reason.cause)),
            None => Err(past_limit()),
        }
    }

    pub(super) fn check_loops_are_solved(&self) -> Result<(), Diagnostic> {
        let mut loops = self.variables.iter().filter(|it| self.is_loop(it.id));
        loops.try_for_each(|variable| self.solved_loop(variable.id).map(drop))
    }

    /// The mean number of steps that the solved loops take together in one trial.
    pub(super) fn mean_loop_steps(&self) -> f64 {
        self.loops.iter().flatten().flatten().map(|solved| solved.mean_steps).sum()
    }

    /// Whether a node's value depends on a loop, directly or through other variables.
    pub(super) fn reads_a_loop(&self, node: &Node) -> bool {
        members(self.dependencies.closure(node.free_variables, 0)).any(|id| self.is_loop(id))
    }

    /// Whether the node is in a solved loop, and so was counted for every value that it can meet.
    pub(super) fn is_in_solved_loop(&self, node: &Node) -> bool {
        let is_in = |root: &Node| root.descendants().into_iter().any(|it| std::ptr::eq(it, node));
        let mut solved = self.variables.iter().filter(|it| self.solved_loop(it.id).is_ok());
        solved
            .any(|it| is_in(&it.value) || it.until.as_ref().is_some_and(|until| is_in(&until.stop)))
    }
}

/// A loop always stores its total. Counting it beside other aggregates can cost far more than
/// counting those alone, so it is left out when nothing reads it and it cannot be out of range.
fn needed_aggregates(tree: &Tree, variable: &Variable) -> Vec<(Aggregate, Slot)> {
    let mut aggregates = variable.aggregates.clone();
    let Some(until) = &variable.until else { return aggregates };
    let reads_total = |node: &&Node| {
        node.kind.variable_ref().is_some_and(|read| {
            let is_total =
                read.aggregate == Aggregate::Total && Some(read.slot) != until.steps_slot;
            read.id == variable.id && is_total
        })
    };
    let is_always_allowed = until.allowed.union(variable.value.bounds) == until.allowed;
    if aggregates.len() > 1 && is_always_allowed && !tree.nodes().iter().any(reads_total) {
        aggregates.retain(|&(aggregate, _)| aggregate != Aggregate::Total);
    }
    aggregates
}
