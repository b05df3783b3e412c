//! Counting a tree from its leaves up.

use std::collections::HashMap;

use super::meter::{Counted, Meter, out_of_reach};
use super::packing::Packing;
use super::{pools, sharing};
use crate::exact::shape::Shape;
use crate::exact::weights::Weights;
use crate::notation::doubt;
use crate::notation::fault::Fault;
use crate::notation::members::kept;
use crate::notation::operator::{Operator, Unary};
use crate::notation::tree::{Kind, Members, Names, Node, Pool, Tree};

/// The cost of visiting a node, however small its weights.
pub const VISIT_NANOS: f64 = 250.0;

pub fn count(tree: &Tree, meter: Meter) -> Counted {
    let (slots, known) = (vec![0; tree.slots], HashMap::new());
    Walk { tree, meter, fixed: 0, slots, known, known_bytes: 0.0 }.count(&tree.body)
}

struct Walk<'a> {
    tree: &'a Tree,
    meter: Meter,
    /// The names whose facts are in their slots.
    fixed: Names,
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
        if node.dice == 0 && node.names & !self.fixed == 0 {
            return self.of_parts(node, packing);
        }
        let depends_on = sharing::reach(self.tree, node.names, self.fixed) & self.fixed;
        if depends_on == self.fixed {
            return self.fixing_names(node, packing);
        }
        // Some fixed name means nothing to this node, so it will be asked for again.
        let names = self.tree.names.iter().enumerate().filter(|(at, _)| depends_on >> at & 1 == 1);
        let facts = names.flat_map(|(_, name)| &name.asked).map(|&(_, slot)| self.slots[slot]);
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
        let name = &self.tree.names[place];
        let facts =
            name.value.pool().map(|pool| Packing::new(pool, &name.asked).ok_or_else(out_of_reach));
        let facts = facts.transpose()?;
        let keys = self.count_facts(&name.value, facts.as_ref())?;
        self.fixed |= 1 << place;
        let mixed = Meter::mix(self, &keys, &mut |walk, key| {
            let slots = name.asked.iter().map(|&(_, slot)| slot);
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
            Kind::Number(number) => Ok(Weights::certain(*number)),
            Kind::Named(named) if self.fixed >> named.name & 1 == 1 => {
                Ok(Weights::certain(self.slots[named.slot]))
            }
            Kind::Named(named) => {
                let value = &self.tree.names[named.name].value;
                let fact = value.pool().map(|pool| Packing::single(pool, named.fact));
                self.count_facts(value, fact.as_ref())
            }
            Kind::Pool(fact, pool) => {
                self.pool(node, pool, packing.unwrap_or(&Packing::single(pool, *fact)))
            }
            Kind::Unary(Unary::Negative, inner) => Ok(self.count(inner)?.negated()),
            Kind::Unary(unary, inner) => Ok(self.count(inner)?.map(&|value| unary.apply(value))),
            Kind::Binary(operator, left, right) => {
                let left = self.count(left)?;
                self.binary(*operator, left, right)
            }
            Kind::Extreme(pick, first, rest) => {
                let first = self.count(first)?;
                rest.iter().try_fold(first, |best, next| self.binary(*pick, best, next))
            }
            Kind::If(parts) => {
                let [test, yes, no] = &**parts;
                let answers = self.count(test)?.map(&truth);
                Meter::mix(self, &answers, &mut |walk, it| {
                    walk.count(if it == 1 { yes } else { no })
                })
            }
            Kind::Repeat(times, inner) => {
                let times = self.counts(times)?;
                let each = if times.high() > 0 { self.count(inner)? } else { Weights::certain(0) };
                pools::repeat(&mut self.meter, &times, &each)
            }
        }
    }

    fn binary(&mut self, operator: Operator, a: Weights, right: &Node) -> Counted {
        let b = self.count(right)?;
        let mut pay_for_one_pass = || {
            let (a, b) = (Shape::of_size(&a), Shape::of_size(&b));
            self.meter.pay_nanos((a.len + b.len) * (a.multiply_nanos(b) + 60.0))
        };
        let apply = |x, y| operator.apply(x, y);
        match operator {
            Operator::Add => self.meter.sum(&a, &b),
            Operator::Subtract => self.meter.sum(&a, &b.negated()),
            Operator::Divide(_) if b.iter().any(|(by, _)| by == 0) => {
                Err(doubt::zero_divisor(right))
            }
            Operator::Multiply | Operator::Divide(_) => self.meter.pairwise(&a, &b, &apply),
            Operator::And | Operator::Or => {
                self.meter.pairwise(&a.map(&truth), &b.map(&truth), &apply)
            }
            Operator::Max => pay_for_one_pass().map(|()| a.higher(&b)),
            // The lower of two rolls is the negative of the higher of their negatives.
            Operator::Min => {
                pay_for_one_pass().map(|()| a.negated().higher(&b.negated()).negated())
            }
            Operator::Compare(_) => {
                pay_for_one_pass().map(|()| a.compared(&b).map(&|it| apply(it, 0)))
            }
        }
    }

    /// Counts a number of dice or of repeats.
    fn counts(&mut self, node: &Node) -> Result<Weights, Fault> {
        let counts = self.count(node)?;
        if counts.low() < 0 { Err(doubt::negative_count(node)) } else { Ok(counts) }
    }

    fn pool(&mut self, node: &Node, pool: &Pool, packing: &Packing) -> Counted {
        match &pool.members {
            Members::Dice(count, die) => {
                let counts = self.counts(count)?;
                if kept(&pool.keeps, counts.low() as usize).len() < packing.deepest() as usize {
                    return Err(doubt::too_few(node.span.start, packing.deepest()));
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
