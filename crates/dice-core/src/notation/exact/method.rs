//! The one place that chooses how a pool is counted. The estimate of the cost and the counting
//! both follow it.
//!
//! A pool's *key* packs what the expression needs from it, such as its total and its number of sixes,
//! into one number (see [`KeyLayout`]). A member's *score* is what it adds to the key.

use super::key_layout::KeyLayout;
use crate::exact::shape::Shape;
use crate::notation::pool::{Aggregate, End, Keep, kept_end, kept_range};

/// What is known about a pool's members.
#[derive(Clone, Copy)]
pub(super) enum MemberKinds {
    /// Independent rolls of one die, which has this shape.
    Identical(Shape),
    /// Independent rolls that may differ: the items of a group.
    Mixed,
    /// Dice with `!`, where a roll that explodes adds another member.
    Exploding,
}

/// A way to count the keys of a pool. All but the last are special cases that are much quicker.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum PoolMethod {
    /// Every member is kept and adds to the key: convolve their scores.
    Convolution,
    /// The members at one end are kept and add to the key: see [`keep`](crate::exact::keep) and
    /// [`keep_mixed`](crate::exact::keep_mixed).
    OrderStatistics(End),
    /// `match`, `distinct` or `run` of fair dice that are all kept: see [`super::patterns`].
    Patterns,
    /// The general method, for any pool: see [`super::sweep`].
    Sweep,
}

impl PoolMethod {
    /// Chooses the method for a pool of `size` dice or items.
    pub(super) fn choose(
        members: MemberKinds,
        size: usize,
        keeps: &[Keep],
        layout: &KeyLayout,
    ) -> Self {
        if matches!(members, MemberKinds::Exploding) {
            let just_adds = layout.is_additive() && keeps.is_empty();
            return if just_adds { Self::Convolution } else { Self::Sweep };
        }
        let keeps_all = kept_range(keeps, size).len() == size;
        if layout.is_additive() && keeps_all {
            return Self::Convolution;
        }
        if layout.is_additive() {
            return kept_end(keeps, size).map_or(Self::Sweep, Self::OrderStatistics);
        }
        match members {
            MemberKinds::Identical(die) if keeps_all && has_only_patterns(die, layout) => {
                Self::Patterns
            }
            _ => Self::Sweep,
        }
    }
}

fn has_only_patterns(die: Shape, layout: &KeyLayout) -> bool {
    // All the faces are in one run of equal weights.
    let is_fair = die.runs == 1.0;
    let has_consecutive_faces = die.step <= 1;
    layout.aggregates().all(|aggregate| match aggregate {
        Aggregate::Match | Aggregate::Distinct => is_fair,
        Aggregate::Run => is_fair && has_consecutive_faces,
        _ => false,
    })
}
