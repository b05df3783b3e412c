//! One die between two throws, so that tables can be built a face at a time.

use crate::notation::die_spec::{DieSpec, MAX_EXTRA_ROLLS, Reroll};

/// What a die remembers of its throws so far. The default is a die not yet picked up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Held {
    pub has_rerolled: bool,
    pub extra_rolls: u32,
    /// What the rolls of a compounding die have added up to.
    pub total: i64,
}

/// What came of a throw.
pub struct Thrown {
    /// The member that it added to the pool.
    pub member: Option<i64>,
    /// Whether the next throw is of the next die.
    pub is_last: bool,
}

impl Held {
    #[inline]
    pub fn throw(&mut self, die: &DieSpec, side: u32) -> Thrown {
        let face = die.faces.value(side);
        if let Some((reroll, when)) = die.reroll
            && when.holds(face)
            && !self.has_rerolled
        {
            self.has_rerolled = reroll == Reroll::Once;
            return Thrown { member: None, is_last: false };
        }
        let total = self.total + die.clamped(face);
        let is_last = !die.explodes_on(face) || self.extra_rolls == MAX_EXTRA_ROLLS;
        let member = (is_last || die.explodes_separately()).then_some(total);
        *self = Self {
            has_rerolled: false,
            extra_rolls: if is_last { 0 } else { self.extra_rolls + 1 },
            total: if member.is_some() { 0 } else { total },
        };
        Thrown { member, is_last }
    }
}
