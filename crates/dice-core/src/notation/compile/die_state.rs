//! One die with its rerolls and explosions, as a state machine that takes one face at a time.

use crate::notation::die_spec::{DieSpec, Reroll};

/// What a die remembers of its faces so far. The default is a die that has not been rolled.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct DieState {
    /// Whether the current roll has used its one reroll, under `ro`.
    pub has_rerolled: bool,
    /// The total of the rolls so far, under `!!`.
    pub total: i64,
}

/// What one face did.
pub(super) struct FaceEffect {
    /// The member that it added to the pool.
    pub member: Option<i64>,
    /// Whether the die is finished, so that the next face belongs to the next die.
    pub finishes_die: bool,
}

impl DieState {
    /// Takes the side that came up, counting from 1. A finished die returns to the default state.
    #[inline]
    pub(super) fn advance(&mut self, die: &DieSpec, side: u32) -> FaceEffect {
        let face = die.faces.value(side);
        if let Some((reroll, condition)) = die.reroll
            && condition.holds(face)
            && !self.has_rerolled
        {
            self.has_rerolled = reroll == Reroll::Once;
            return FaceEffect { member: None, finishes_die: false };
        }
        let total = self.total + die.clamped(face);
        if !die.explodes_on(face) {
            *self = Self::default();
            return FaceEffect { member: Some(total), finishes_die: true };
        }
        let member = die.explodes_separately().then_some(total);
        *self = Self { has_rerolled: false, total: if member.is_some() { 0 } else { total } };
        FaceEffect { member, finishes_die: false }
    }
}
