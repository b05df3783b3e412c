//! Rolls one pool of dice, by the fastest method that suits it.

use super::Register;
use super::die_state::DieState;
use super::histogram::Histogram;
use super::packed_counts::PackedCounts;
use super::query::PoolQuery;
use super::sum_table::SumTable;
use super::top_k::TopK;
use crate::notation::bounds::Bounds;
use crate::notation::die_spec::{DieSpec, Faces};
use crate::notation::pool::Aggregate;
use crate::notation::tree::{Members, Pool};
use crate::{Roller, Seeded};

/// Working memory, which is kept from trial to trial to save allocating it.
#[derive(Default)]
pub(super) struct Buffers {
    pub members: Vec<i64>,
    counts: Vec<u32>,
}

/// A pool of identical dice, and what the program wants to know about it.
#[derive(Debug)]
pub(super) struct PoolRoller {
    pub die: DieSpec,
    /// The register that holds the number of dice.
    pub count: Register,
    /// The most dice that there can be.
    pub max_dice: i64,
    /// The die's [`DieSpec::mean_faces`], rounded.
    pub faces_per_die: u64,
    /// The register that is added to the query's first answer. It holds 0 unless the pool is the
    /// right side of a sum.
    pub addend: Register,
    pub query: PoolQuery,
    /// The range of the query's first answer.
    pub answer_bounds: Bounds,
    pub method: RollMethod,
}

/// Each special method is at least 1.5 times as fast as the next one that could be used.
#[derive(Debug)]
#[repr(u8)] // A plain tag is quicker to read than one that is packed into a field.
pub(super) enum RollMethod {
    /// For one additive aggregate: `8d6`, `10d10cs>=8`, `8d6!`.
    SumTable(SumTable),
    /// For the total of plain dice with a few kept or dropped: `10d10kh3`.
    TopK(TopK),
    /// For any aggregates of dice with few values: `20d6kh10`, `run(9d10)`.
    PackedCounts(PackedCounts),
    /// For `match` or `distinct`: `match(23d365)`.
    Histogram(Histogram),
    /// For any pool: list the members, and sort them if the order matters.
    General,
}

impl RollMethod {
    fn choose(pool: &Pool, die: &DieSpec, query: &PoolQuery) -> Self {
        if let [aggregate] = query.aggregates[..]
            && query.is_additive()
            && let Some(table) = SumTable::new(die, pool.size().high, aggregate)
        {
            Self::SumTable(table)
        } else if query.aggregates == [Aggregate::Total]
            && is_plain_numbered(die)
            && let Some(top_k) = TopK::new(&query.keeps)
        {
            Self::TopK(top_k)
        } else if let Some(counts) = PackedCounts::new(die, pool.size().high) {
            Self::PackedCounts(counts)
        } else if let Some(histogram) = Histogram::new(query, pool.member_bounds()) {
            Self::Histogram(histogram)
        } else {
            Self::General
        }
    }
}

impl PoolRoller {
    pub(super) fn new(pool: &Pool, count: Register, addend: Register, query: PoolQuery) -> Self {
        let Members::Dice(count_node, die) = &pool.members else {
            unreachable!("a group has an instruction of its own");
        };
        Self {
            die: die.clone(),
            count,
            max_dice: count_node.bounds.high,
            faces_per_die: die.mean_faces().round() as u64,
            addend,
            answer_bounds: pool.bounds(query.aggregates[0]),
            method: RollMethod::choose(pool, die, &query),
            query,
        }
    }

    /// How many dice there are this time. A negative count rolls none.
    #[inline(always)]
    pub(super) fn dice(&self, registers: &[i64]) -> u32 {
        registers[self.count].max(0) as u32
    }

    /// Rolls this many dice, and puts the answers in their registers.
    #[inline(always)]
    pub(super) fn roll(
        &self,
        dice: u32,
        roller: &mut Seeded,
        registers: &mut [i64],
        buffers: &mut Buffers,
    ) {
        let outputs = self.query.outputs.clone();
        match &self.method {
            // Loops roll one small pool at a time, so the commonest method is spared two calls.
            RollMethod::SumTable(table) => registers[outputs.start] = table.roll(dice, roller),
            _ => self.fill(dice, roller, &mut registers[outputs.clone()], buffers),
        }
        registers[outputs.start] += registers[self.addend];
    }

    /// Rolls pools of this many dice until `answers` is full. Each gives one answer per aggregate.
    #[inline(never)]
    pub(super) fn fill(
        &self,
        dice: u32,
        roller: &mut Seeded,
        answers: &mut [i64],
        buffers: &mut Buffers,
    ) {
        match &self.method {
            RollMethod::SumTable(table) => table.fill(dice, roller, answers),
            RollMethod::TopK(top_k) => top_k.fill(dice, self.die.faces.sides(), roller, answers),
            RollMethod::PackedCounts(counts) => counts.fill(dice, &self.query, roller, answers),
            RollMethod::Histogram(histogram) => {
                for answer in answers {
                    self.list_members(dice, roller, &mut buffers.members);
                    *answer = histogram.evaluate(&buffers.members, &mut buffers.counts);
                }
            }
            RollMethod::General => {
                for answers in answers.chunks_mut(self.query.aggregates.len()) {
                    self.list_members(dice, roller, &mut buffers.members);
                    self.query.answer(&mut buffers.members, answers);
                }
            }
        }
    }

    fn list_members(&self, dice: u32, roller: &mut Seeded, members: &mut Vec<i64>) {
        let sides = self.die.faces.sides();
        if is_plain_numbered(&self.die) {
            members.resize(dice as usize, 0);
            roller.fill(sides, members);
            return;
        }
        members.clear();
        let mut state = DieState::default();
        let mut dice_left = dice;
        while dice_left > 0 {
            let effect = state.advance(&self.die, roller.roll(sides));
            members.extend(effect.member);
            dice_left -= u32::from(effect.finishes_die);
        }
    }
}

/// Whether each die is one member, whose value is the number of the side that came up.
fn is_plain_numbered(die: &DieSpec) -> bool {
    die.is_plain() && matches!(die.faces, Faces::Numbered(_))
}
