//! Any aggregates of dice with few values, as in `20d6kh10`, without listing or sorting the dice.
//!
//! One number holds how many dice show each value, in a field of bits for each. A die adds 1 to its
//! own field, so a [`SumTable`] can roll the pool a chunk at a time.

use std::hint::select_unpredictable;

use super::query::PoolQuery;
use super::sum_table::SumTable;
use crate::Seeded;
use crate::notation::bounds::Bounds;
use crate::notation::die_spec::DieSpec;
use crate::notation::pool::{Accumulator, Aggregate, kept_range};

#[derive(Debug)]
pub(super) struct PackedCounts {
    table: SumTable,
    /// The lowest of these has the lowest field.
    values: Bounds,
    field_bits: u32,
}

impl PackedCounts {
    /// `None` if the fields do not fit, or if there are so few dice that listing them is quicker.
    pub(super) fn new(die: &DieSpec, max_dice: i64) -> Option<Self> {
        let values = die.member_bounds();
        let fields = values.high.abs_diff(values.low) + 1;
        let field_bits = max_dice.checked_ilog2()? + 1;
        let fits = fields <= u64::from((i64::BITS - 1) / field_bits);
        if die.explode.is_some() || !fits || fields > 2 * max_dice as u64 {
            return None;
        }
        let one_in_field = |value: i64| 1 << ((value - values.low) as u32 * field_bits);
        let table = SumTable::of_scores(die, max_dice, &one_in_field)?;
        Some(Self { table, values, field_bits })
    }

    /// Rolls pools of this many dice until `answers` is full. Each gives one answer per aggregate.
    #[inline(never)]
    pub(super) fn fill(
        &self,
        dice: u32,
        query: &PoolQuery,
        roller: &mut Seeded,
        answers: &mut [i64],
    ) {
        let kept = kept_range(&query.keeps, dice as usize);
        let kept = Bounds { low: kept.start as i64, high: kept.end as i64 };
        for answers in answers.chunks_mut(query.aggregates.len()) {
            let counts = self.table.roll(dice, roller);
            for (index, answer) in answers.iter_mut().enumerate() {
                // Naming the commonest aggregates gives each a loop of its own.
                *answer = match query.aggregates[index] {
                    Aggregate::Total => self.evaluate(Aggregate::Total, counts, dice, kept),
                    Aggregate::Match => self.evaluate(Aggregate::Match, counts, dice, kept),
                    other => self.evaluate(other, counts, dice, kept),
                };
            }
        }
    }

    /// In rising order, the kept dice are those from index `kept.low` up to just before `kept.high`.
    /// The arithmetic is written as wrapping so that debug builds do not check it.
    #[inline(always)]
    fn evaluate(&self, aggregate: Aggregate, counts: i64, dice: u32, kept: Bounds) -> i64 {
        let field_mask = (1 << self.field_bits) - 1;
        let mut shift = (self.values.high - self.values.low) as u32 * self.field_bits;
        let mut state = Accumulator::default();
        let mut dice_below = i64::from(dice);
        let mut kept_end = kept.high;
        let mut follows_on = false;
        for value in (self.values.low..self.values.high + 1).rev() {
            dice_below = dice_below.wrapping_sub(counts.wrapping_shr(shift) & field_mask);
            shift = shift.wrapping_sub(self.field_bits);
            let kept_start = dice_below.max(kept.low).min(kept_end);
            let kept_here = kept_end.wrapping_sub(kept_start);
            kept_end = kept_start;

            let mut with_value = state;
            aggregate.accumulate(&mut with_value, value, kept_here, follows_on);
            follows_on = kept_here > 0;
            state.result = select_unpredictable(follows_on, with_value.result, state.result);
            state.progress = with_value.progress;
        }
        state.result
    }
}
