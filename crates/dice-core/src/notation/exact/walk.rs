//! Counting a tree from its leaves up.

use std::collections::HashMap;

use super::meter::{Counted, Meter, out_of_reach};
use super::packing::Packing;
use super::{pools, sharing};
use crate::exact::shape::Shape;
use crate::exact::weights::Weights;
use crate::notation::diagnostic::Diagnostic;
use crate::notation::operator::{BinaryOperator, UnaryOperator};
use crate::notation::pool::kept_range;
use crate::notation::pool::{Members, Pool};
use crate::notation::static_checks;
use crate::notation::tree::{Node, NodeKind, Tree, VariableSet};

/// The cost of visiting a node, however small its weights.
pub const VISIT_NANOS: f64 = 250.0;

pub fn count(tree: &Tree, meter: Meter) -> Counted {
    let (slots, known) = (vec![0; tree.slot_count], HashMap::new());
    Walk { tree, meter, fixed: 0, slots, known, known_bytes: 0.0 }.count(&tree.body)
}

struct Walk<'a> {
    tree: &'a Tree,
    meter: Meter,
    /// The names whose facts are in their slots.
    fixed: VariableSet,
    slots: Vec<i64>,
    /// Nodes already counted, by the facts that they depend on.
    known: HashMap<(*const Node, Vec<i64>), Weights>,
    known_bytes: f64,
}

impl AsMut<Meter> for Walk<'_> {
    fn as_mut(&mut self) -> &mut Meter {
        &mut self.meter
    }
}

impl Walk<'_> {
    fn count(&mut self, node: &Node) -> Counted {
        self.count_facts(node, None)
    }

    /// With a packing, the node is a pool and the result is its keys.
    fn count_facts(&mut self, node: &Node, packing: Option<&Packing>) -> Counted {
        const MAX_KNOWN_BYTES: f64 = 100e6;
        self.meter.pay_nanos(VISIT_NANOS)?;
        if node.max_dice == 0 && node.free_variables & !self.fixed == 0 {
            return self.of_parts(node, packing);
        }
        let depends_on = sharing::reach(self.tree, node.free_variables, self.fixed) & self.fixed;
        if depends_on == self.fixed {
            return self.fixing_names(node, packing);
        }
        // Some fixed name means nothing to this node, so it will be asked for again.
        let names =
            self.tree.variables.iter().enumerate().filter(|(at, _)| depends_on >> at & 1 == 1);
        let facts = names.flat_map(|(_, name)| &name.aggregates).map(|&(_, slot)| self.slots[slot]);
        let key = (&raw const *node, facts.collect());
        if let Some(weights) = self.known.get(&key) {
            self.meter.pay_nanos(40.0 * weights.len() as f64)?;
            return Ok(weights.clone());
        }
        let weights = self.fixing_names(node, packing)?;
        if self.known_bytes < MAX_KNOWN_BYTES {
            self.known_bytes += 200.0 + Shape::of_size(&weights).bytes();
            self.known.insert(key, weights.clone());
        }
        Ok(weights)
    }

    fn fixing_names(&mut self, node: &Node, packing: Option<&Packing>) -> Counted {
        let Some(place) = sharing::to_fix(self.tree, node, self.fixed) else {
            return self.of_parts(node, packing);
        };
        let name = &self.tree.variables[place];
        let facts = name
            .value
            .pool()
            .map(|pool| Packing::new(pool, &name.aggregates).ok_or_else(out_of_reach));
        let facts = facts.transpose()?;
        let keys = self.count_facts(&name.value, facts.as_ref())?;
        self.fixed |= 1 << place;
        let mixed = Meter::mix(self, &keys, &mut |walk, key| {
            let slots = name.aggregates.iter().map(|&(_, slot)| slot);
            match &facts {
                Some(facts) => {
                    slots.zip(facts.unpack(key)).for_each(|(at, it)| walk.slots[at] = it)
                }
                None => slots.for_each(|at| walk.slots[at] = key),
            }
            walk.fixing_names(node, packing)
        });
        self.fixed &= !(1 << place);
        mixed
    }

    /// Counts a node whose parts are independent.
    fn of_parts(&mut self, node: &Node, packing: Option<&Packing>) -> Counted {
        match &node.kind {
            NodeKind::Previous(_) | NodeKind::Steps(_) | NodeKind::Block(..) => Err(out_of_reach()),
            NodeKind::Number(number) => Ok(Weights::certain(*number)),
            NodeKind::Variable(named) if self.fixed >> named.id & 1 == 1 => {
                Ok(Weights::certain(self.slots[named.slot]))
            }
            NodeKind::Variable(named) => {
                let value = &self.tree.variables[named.id].value;
                let fact = value.pool().map(|pool| Packing::single(pool, named.aggregate));
                self.count_facts(value, fact.as_ref())
            }
            NodeKind::Pool(fact, pool) => {
                self.pool(node, pool, packing.unwrap_or(&Packing::single(pool, *fact)))
            }
            NodeKind::Unary(UnaryOperator::Negative, inner) => Ok(self.count(inner)?.negated()),
            NodeKind::Unary(unary, inner) => {
                Ok(self.count(inner)?.map(&|value| unary.apply(value)))
            }
            NodeKind::Binary(operator, left, right) => {
                let left = self.count(left)?;
                self.binary(*operator, left, right)
            }
            NodeKind::MinMax(pick, first, rest) => {
                let first = self.count(first)?;
                rest.iter().try_fold(first, |best, next| self.binary(*pick, best, next))
            }
            NodeKind::If(parts) => {
                let [test, yes, no] = &**parts;
                let answers = self.count(test)?.map(&truth);
                Meter::mix(self, &answers, &mut |walk, it| {
                    walk.count(if it == 1 { yes } else { no })
                })
            }
            NodeKind::Repeat(times, inner) => {
                let times = self.counts(times)?;
                let each = if times.high() > 0 { self.count(inner)? } else { Weights::certain(0) };
                pools::repeat(&mut self.meter, &times, &each)
            }
        }
    }

    fn binary(&mut self, operator: BinaryOperator, a: Weights, right: &Node) -> Counted {
        let b = self.count(right)?;
        let mut pay_for_one_pass = || {
            let (a, b) = (Shape::of_size(&a), Shape::of_size(&b));
            self.meter.pay_nanos((a.len + b.len) * (a.multiply_nanos(b) + 60.0))
        };
        let apply = |x, y| operator.apply(x, y);
        match operator {
            BinaryOperator::Add => self.meter.sum(&a, &b),
            BinaryOperator::Subtract => self.meter.sum(&a, &b.negated()),
            BinaryOperator::Divide(_) if b.iter().any(|(by, _)| by == 0) => {
                Err(static_checks::zero_divisor(right))
            }
            BinaryOperator::Multiply | BinaryOperator::Divide(_) => {
                self.meter.pairwise(&a, &b, &apply)
            }
            BinaryOperator::And | BinaryOperator::Or => {
                self.meter.pairwise(&a.map(&truth), &b.map(&truth), &apply)
            }
            BinaryOperator::Max => pay_for_one_pass().map(|()| a.higher(&b)),
            // The lower of two rolls is the negative of the higher of their negatives.
            BinaryOperator::Min => {
                pay_for_one_pass().map(|()| a.negated().higher(&b.negated()).negated())
            }
            BinaryOperator::Compare(_) => {
                pay_for_one_pass().map(|()| a.compared(&b).map(&|it| apply(it, 0)))
            }
        }
    }

    /// Counts a number of dice or of repeats.
    fn counts(&mut self, node: &Node) -> Result<Weights, Diagnostic> {
        let counts = self.count(node)?;
        if counts.low() < 0 { Err(static_checks::negative_count(node)) } else { Ok(counts) }
    }

    fn pool(&mut self, node: &Node, pool: &Pool, packing: &Packing) -> Counted {
        match &pool.members {
            Members::Dice(count, die) => {
                let counts = self.counts(count)?;
                if kept_range(&pool.keeps, counts.low() as usize).len() < packing.deepest() as usize
                {
                    return Err(static_checks::too_few(node.span.start, packing.deepest()));
                }
                pools::dice(&mut self.meter, &counts, die, &pool.keeps, packing)
            }
            Members::Group(items) => {
                let items: Result<Vec<_>, _> = items.iter().map(|item| self.count(item)).collect();
                pools::group(&mut self.meter, items?, &pool.keeps, packing)
            }
        }
    }
}

fn truth(value: i64) -> i64 {
    (value != 0).into()
}
