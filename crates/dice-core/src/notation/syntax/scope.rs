//! The parser's symbol table: the variables in scope, and the slots that store what is read of them.

use std::ops::Range;

use super::limits::{self, LoopCaps};
use super::loop_bounds::LoopBounds;
use crate::notation::bounds::Bounds;
use crate::notation::diagnostic::Diagnostic;
use crate::notation::die_spec::Depth;
use crate::notation::pool::Aggregate;
use crate::notation::static_checks;
use crate::notation::tree::{
    Loop, MAX_STEPS, Node, NodeKind, Pool, Slot, Tree, Variable, VariableRef, VariableSet,
};

#[derive(Clone)]
pub(super) struct Scope {
    pub caps: LoopCaps,
    pub depth: Depth,
    /// While reading ahead through a loop, bounds are valid only for its first step.
    pub is_reading_ahead: bool,
    /// The outermost first.
    symbols: Vec<Symbol>,
    /// The loop whose step or `until` condition is being read.
    open_loop: Option<OpenLoop>,
    variable_count: usize,
    slot_count: usize,
    /// The dice of the top-level parts that have been read.
    dice_so_far: u32,
}

/// A variable in scope.
#[derive(Clone)]
struct Symbol {
    variable: Variable,
    total_bounds: Bounds,
}

#[derive(Clone)]
struct OpenLoop {
    previous: VariableRef,
    previous_bounds: Bounds,
}

impl Scope {
    pub(super) fn new(caps: LoopCaps, depth: Depth) -> Self {
        Self {
            caps,
            depth,
            is_reading_ahead: false,
            symbols: Vec::new(),
            open_loop: None,
            variable_count: 0,
            slot_count: 0,
            dice_so_far: 0,
        }
    }

    /// How many variables are in scope.
    pub(super) fn len(&self) -> usize {
        self.symbols.len()
    }

    /// Whether the word is a name here.
    pub(super) fn contains(&self, word: &str) -> bool {
        self.index_of(word).is_some() || self.open_loop_named(word).is_some()
    }

    /// Adds a variable that is not a loop.
    pub(super) fn define(&mut self, name: String, value: Node) {
        let id = self.new_id();
        let total_bounds = value.bounds;
        let variable = Variable { id, name, value, aggregates: Vec::new(), until: None };
        self.symbols.push(Symbol { variable, total_bounds });
    }

    /// Starts a loop. Until [`end_step`](Self::end_step), its name means the previous total.
    pub(super) fn begin_step(&mut self, name: &str, previous_bounds: Bounds) -> VariableRef {
        let previous = VariableRef {
            name: name.into(),
            id: self.new_id(),
            aggregate: Aggregate::Total,
            slot: self.new_slot(),
        };
        self.open_loop = Some(OpenLoop { previous: previous.clone(), previous_bounds });
        previous
    }

    /// Makes the open loop's name mean the step just rolled, and returns the slot of its total.
    pub(super) fn end_step(&mut self, step: Node, total_bounds: Bounds) -> Slot {
        let open = self.open_loop.as_ref().expect("`begin_step` comes first");
        let VariableRef { id, name, .. } = open.previous.clone();
        let total_slot = self.new_slot();
        let aggregates = vec![(Aggregate::Total, total_slot)];
        let variable = Variable { id, name, value: step, aggregates, until: None };
        self.symbols.push(Symbol { variable, total_bounds });
        total_slot
    }

    /// Finishes the open loop. From now on its name means the last step.
    pub(super) fn end_loop(&mut self, stop: Node, bounds: LoopBounds) {
        let open = self.open_loop.take().expect("`begin_step` comes first");
        let symbol = self.symbols.last_mut().expect("`end_step` comes first");
        symbol.total_bounds = bounds.last;
        symbol.variable.until = Some(Loop {
            stop,
            previous_slot: open.previous.slot,
            steps_slot: None,
            allowed: bounds.every,
            max_steps: None,
        });
    }

    /// Takes a block's variables out of scope, leaving the first `outer_variables`.
    pub(super) fn close_block(&mut self, outer_variables: usize, body: &Node) -> Vec<Variable> {
        let symbols = self.symbols.split_off(outer_variables);
        let mut locals: Vec<Variable> = symbols.into_iter().map(|it| it.variable).collect();
        let values = locals.iter().map(|local| &local.value);
        let read = slots_read(values.chain([body]).flat_map(Node::descendants));
        remove_unread_aggregates(&mut locals, &read);
        locals
    }

    pub(super) fn into_tree(self, body: Node, given: Option<Node>) -> Tree {
        let variables = self.symbols.into_iter().map(|symbol| symbol.variable).collect();
        let mut tree = Tree { variables, body, given, slot_count: self.slot_count };
        let read = slots_read(tree.nodes());
        remove_unread_aggregates(&mut tree.variables, &read);
        tree
    }

    /// The total of the variable with this name, if there is one.
    pub(super) fn read_total(&mut self, word: &str) -> Option<NodeKind> {
        match self.index_of(word) {
            Some(index) => Some(self.read(index, Aggregate::Total)),
            None => Some(NodeKind::Previous(self.open_loop_named(word)?.previous.clone())),
        }
    }

    /// An aggregate of `argument`, which must be dice, a group, or a name for either.
    pub(super) fn aggregate(
        &mut self,
        aggregate: Aggregate,
        argument: Node,
    ) -> Result<NodeKind, Diagnostic> {
        let has_members = self.pool_of(&argument.kind).is_some();
        match argument.kind {
            NodeKind::Pool(Aggregate::Total, pool) => return Ok(NodeKind::Pool(aggregate, pool)),
            NodeKind::Variable(read) if has_members && read.aggregate == Aggregate::Total => {
                if let Some(index) = self.index_of(&read.name) {
                    return Ok(self.read(index, aggregate));
                }
            }
            _ => {}
        }
        let cause = "Expected a pool, but this is a single number. A pool is dice without `cs`, a \
                     group like `{d6,d8}`, or a name for either.";
        Err(Diagnostic::new(argument.span.start, cause))
    }

    /// `rolls(word)`. The error is a sentence for the user.
    pub(super) fn read_steps(&mut self, word: &str) -> Result<NodeKind, &'static str> {
        const NOT_A_LOOP: &str = "`rolls` takes the name of a loop, as in \
                                  `let r = d6 until r = 6; rolls(r)`.";
        if self.open_loop_named(word).is_some() {
            return Err("The number of rolls is known only after the loop has ended.");
        }
        let index = self.index_of(word).ok_or(NOT_A_LOOP)?;
        let name = self.symbols[index].variable.name.clone();
        let index = self.resolve_alias(index);
        let variable = &mut self.symbols[index].variable;
        let until = variable.until.as_mut().ok_or(NOT_A_LOOP)?;
        until.max_steps = (self.caps.steps < MAX_STEPS).then_some(self.caps.steps);
        let slot = *until.steps_slot.get_or_insert(self.slot_count);
        self.slot_count = self.slot_count.max(slot + 1);
        Ok(NodeKind::Steps(VariableRef {
            name,
            id: variable.id,
            aggregate: Aggregate::Total,
            slot,
        }))
    }

    /// Makes a node, with its bounds, and checks it against the limits.
    pub(super) fn node(&self, kind: NodeKind, span: Range<usize>) -> Result<Node, Diagnostic> {
        let max_dice = limits::check_dice(limits::max_dice(&kind), span.start)?;
        let bounds = self.bounds(&kind);
        let pool = self.pool_of(&kind);
        limits::check_size(bounds, pool, span.start)?;
        if let NodeKind::Pool(Aggregate::Nth(rank), _)
        | NodeKind::Variable(VariableRef { aggregate: Aggregate::Nth(rank), .. }) = kind
            && pool.is_some_and(|pool| pool.kept_size().high < rank.into())
            && !self.is_reading_ahead
        {
            return Err(static_checks::too_few(span.start, rank));
        }
        let free_variables = free_variables(&kind);
        Ok(Node { kind, span, is_bracketed: false, bounds, max_dice, free_variables })
    }

    /// Counts the dice of a top-level part towards the limit for the whole line.
    pub(super) fn add_dice_of(&mut self, part: &Node) -> Result<(), Diagnostic> {
        let dice = self.dice_so_far + part.max_dice;
        self.dice_so_far = limits::check_dice(dice.into(), part.span.start)?;
        Ok(())
    }

    fn new_id(&mut self) -> usize {
        self.variable_count += 1;
        self.variable_count - 1
    }

    fn new_slot(&mut self) -> Slot {
        self.slot_count += 1;
        self.slot_count - 1
    }

    fn index_of(&self, word: &str) -> Option<usize> {
        self.symbols.iter().position(|symbol| is_same_name(&symbol.variable.name, word))
    }

    fn index_of_id(&self, id: usize) -> usize {
        let index = self.symbols.iter().position(|symbol| symbol.variable.id == id);
        index.expect("a node is made while the variables that it reads are in scope")
    }

    fn open_loop_named(&self, word: &str) -> Option<&OpenLoop> {
        self.open_loop.as_ref().filter(|open| is_same_name(&open.previous.name, word))
    }

    /// After `let b = a`, `b` is the same roll as `a`, members and all.
    fn resolve_alias(&self, index: usize) -> usize {
        let variable = &self.symbols[index].variable;
        let is_loop = variable.until.is_some() || self.open_loop_named(&variable.name).is_some();
        match &variable.value.kind {
            NodeKind::Variable(read) if read.aggregate == Aggregate::Total && !is_loop => {
                self.index_of_id(read.id)
            }
            _ => index,
        }
    }

    /// An aggregate of the variable at `index`. Its first use gives it a slot.
    fn read(&mut self, index: usize, aggregate: Aggregate) -> NodeKind {
        let name = self.symbols[index].variable.name.clone();
        let index = self.resolve_alias(index);
        let stored = &self.symbols[index].variable.aggregates;
        let slot = match stored.iter().find(|(other, _)| *other == aggregate) {
            Some(&(_, slot)) => slot,
            None => {
                let slot = self.new_slot();
                self.symbols[index].variable.aggregates.push((aggregate, slot));
                slot
            }
        };
        let id = self.symbols[index].variable.id;
        NodeKind::Variable(VariableRef { name, id, aggregate, slot })
    }

    /// The pool that a node is, or names.
    fn pool_of<'a>(&'a self, kind: &'a NodeKind) -> Option<&'a Pool> {
        match kind {
            NodeKind::Variable(read) => {
                self.symbols[self.index_of_id(read.id)].variable.value.pool()
            }
            NodeKind::Pool(_, pool) => Some(pool),
            _ => None,
        }
    }

    fn bounds(&self, kind: &NodeKind) -> Bounds {
        match kind {
            NodeKind::Number(number) => Bounds::exactly(*number),
            NodeKind::Variable(read) => match self.pool_of(kind) {
                Some(pool) if read.aggregate != Aggregate::Total => pool.bounds(read.aggregate),
                _ => self.symbols[self.index_of_id(read.id)].total_bounds,
            },
            NodeKind::Previous(_) => {
                self.open_loop.as_ref().expect("it is read only in a step").previous_bounds
            }
            NodeKind::Steps(_) => Bounds { low: 1, high: self.caps.steps },
            NodeKind::Pool(aggregate, pool) => pool.bounds(*aggregate),
            NodeKind::Unary(operator, inner) => operator.bounds(inner.bounds),
            NodeKind::Binary(operator, left, right) => operator.bounds(left.bounds, right.bounds),
            NodeKind::MinMax(operator, first, rest) => {
                rest.iter().fold(first.bounds, |best, next| operator.bounds(best, next.bounds))
            }
            NodeKind::If(parts) => {
                let [_, if_true, if_false] = &**parts;
                if_true.bounds.union(if_false.bounds)
            }
            NodeKind::Repeat(count, inner) => count.bounds.as_count().times(inner.bounds),
            NodeKind::Block(_, body) => body.bounds,
        }
    }
}

fn is_same_name(a: &str, b: &str) -> bool {
    a.to_lowercase() == b.to_lowercase()
}

fn free_variables(kind: &NodeKind) -> VariableSet {
    let mut free = kind.variable_ref().map_or(0, |read| 1 << read.id);
    for child in kind.children() {
        free |= child.free_variables;
    }
    if let NodeKind::Block(locals, _) = kind {
        for local in locals {
            free &= !(1 << local.id);
        }
    }
    free
}

fn slots_read<'a>(nodes: impl IntoIterator<Item = &'a Node>) -> Vec<Slot> {
    nodes.into_iter().filter_map(|node| Some(node.kind.variable_ref()?.slot)).collect()
}

/// In `match(p)`, `p` is first parsed as its total. Nothing reads that, so it need not be stored.
fn remove_unread_aggregates(variables: &mut [Variable], read: &[Slot]) {
    for variable in variables {
        let is_loop = variable.until.is_some();
        variable.aggregates.retain(|&(aggregate, slot)| {
            read.contains(&slot) || (is_loop && aggregate == Aggregate::Total)
        });
    }
}
