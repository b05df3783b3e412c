//! Pools whose members, or whose `cs`, could be meant in two ways.

use super::{Checked, Checker, constant, replace};
use crate::Sides;
use crate::notation::diagnostic::Diagnostic;
use crate::notation::die_spec::{DieSpec, Faces};
use crate::notation::display::aggregate_call;
use crate::notation::operator::BinaryOperator;
use crate::notation::pool::Aggregate;
use crate::notation::tree::{Members, Node, NodeKind, Pool};

/// An item of a group that adds up several plain dice.
struct SeveralDice<'a> {
    item: &'a Node,
    count: &'a Node,
    die: &'a DieSpec,
}

impl<'a> Checker<'a> {
    /// Refuses `match({2d6,d8})`, which looks at two members and not at three dice.
    pub(super) fn check_items_of_several_dice(&self) -> Checked {
        let unclear: Vec<SeveralDice> =
            self.nodes.iter().flat_map(|node| self.unclear_items(node)).collect();
        let Some(first) = unclear.first() else { return Ok(()) };
        let one_by_one: Option<Vec<_>> =
            unclear.iter().map(|dice| Some(replace(dice.item, self.one_by_one(dice)?))).collect();
        let as_totals =
            unclear.iter().map(|dice| replace(dice.item, format!("({})", self.text_of(dice.item))));
        let cause = "This could be several members of the group, or one. List the dice one by \
                     one, or put brackets around them to use their total.";
        Err(Diagnostic::new(first.item.span.start, cause)
            .suggest_edits(one_by_one.unwrap_or_default())
            .suggest_edits(as_totals))
    }

    /// Refuses `d20cs>=19 + 5`, which in Roll20 is `d20 + 5` with some rolls highlighted.
    pub(super) fn check_critical_ranges(&self) -> Checked {
        let is_d20 =
            |die: &DieSpec| Some(&die.faces) == Sides::new(20).map(Faces::Numbered).as_ref();
        for node in &self.nodes {
            if let NodeKind::Binary(BinaryOperator::Add | BinaryOperator::Subtract, dice, bonus) =
                &node.kind
                && let NodeKind::Pool(aggregate, pool) = &dice.kind
                && pool.success.is_some()
                && pool.die().is_some_and(is_d20)
                && pool.kept_size().high == 1
                && bonus.max_dice == 0
            {
                let roll = Pool { success: None, ..pool.clone() };
                let cause = "In Roll20, `cs` only highlights a critical hit. Here it counts 1 for \
                             a success and 0 for a failure.";
                return Err(Diagnostic::new(dice.span.start, cause)
                    .suggest(dice.span.clone(), roll.to_string())
                    .suggest(dice.span.clone(), aggregate_call(*aggregate, &roll)));
            }
        }
        Ok(())
    }

    /// The items of several dice in a group that the node looks at member by member.
    fn unclear_items(&self, node: &'a Node) -> Vec<SeveralDice<'a>> {
        let (aggregate, pool) = match &node.kind {
            NodeKind::Pool(aggregate, pool) => (*aggregate, Some(pool)),
            NodeKind::Variable(read) => (read.aggregate, self.variables[read.id].value.pool()),
            _ => return Vec::new(),
        };
        let Some(Pool { members: Members::Group(items), .. }) = pool else { return Vec::new() };
        let could_mean_each_die = |dice: &SeveralDice| match aggregate {
            Aggregate::Match | Aggregate::Distinct | Aggregate::Run => true,
            Aggregate::Count(condition) => dice.die.faces.meeting(condition) > 0,
            Aggregate::Total | Aggregate::Nth(_) | Aggregate::Lowest => false,
        };
        let sums: Vec<_> = items.iter().filter_map(|item| self.several_dice(item)).collect();
        if sums.iter().any(could_mean_each_die) { sums } else { Vec::new() }
    }

    fn several_dice(&self, item: &'a Node) -> Option<SeveralDice<'a>> {
        let pool = self.definition(item).pool()?;
        let Members::Dice(count, die) = &pool.members else { return None };
        let are_plain = die.is_plain() && pool.keeps.is_empty();
        (are_plain && count.bounds.high > 1 && !item.is_bracketed).then_some(SeveralDice {
            item,
            count,
            die,
        })
    }

    /// The dice as separate items. `None` if their number is rolled.
    fn one_by_one(&self, dice: &SeveralDice) -> Option<String> {
        let member = |rank: i64| match self.variable_named(dice.item) {
            Some(_) => format!("nth({},{rank})", self.text_of(dice.item)),
            None => dice.die.to_string(),
        };
        let count = constant(self.definition(dice.count))?;
        Some((1..=count).map(member).collect::<Vec<_>>().join(","))
    }
}
