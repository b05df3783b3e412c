//! The one place that chooses how a pool is counted.
//!
//! A pool's *key* packs what the expression needs from it, such as its total and its number of sixes,
//! into one number (see [`KeyLayout`]). A member's *score* is what it adds to the key.

use super::key_layout::KeyLayout;
use super::members::CountedMembers;
use crate::exact::shape::Shape;
use crate::exact::weights::Weights;
use crate::notation::pool::{Aggregate, End, Keep, kept_end, kept_range};

/// A way to count the keys of a pool. All but the last are special cases that are much quicker.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum CountingMethod {
    /// Every member is kept and adds to the key: convolve their scores.
    Convolution,
    /// The members at one end are kept and add to the key: see [`keep`](crate::exact::keep) and
    /// [`keep_mixed`](crate::exact::keep_mixed).
    OrderStatistics(End),
    /// Only one of some identical dice matters, as in `nth(5d6,2)` or `3d20dl1dh1`.
    OneRank,
    /// `match`, `distinct` or `run` of fair dice that are all kept: see [`super::patterns`].
    Patterns,
    /// The general method, for any pool: see [`super::face_by_face`].
    FaceByFace,
}

impl CountingMethod {
    pub(super) fn choose(members: &CountedMembers, keeps: &[Keep], layout: &KeyLayout) -> Self {
        if matches!(members, CountedMembers::Exploding { .. }) {
            let just_adds = layout.is_additive() && keeps.is_empty();
            return if just_adds { Self::Convolution } else { Self::FaceByFace };
        }
        // A keep drops no more from either end of a smaller pool, so the largest one decides.
        let size = members.count_range().high as usize;
        let kept = kept_range(keeps, size).len();
        let keeps_all = kept == size;
        if layout.is_additive() && keeps_all {
            return Self::Convolution;
        }
        let is_middle_die = layout.is_additive() && kept == 1 && kept_end(keeps, size).is_none();
        let reads_one_member = is_middle_die || layout.only_rank().is_some();
        if reads_one_member && matches!(members, CountedMembers::Identical { .. }) {
            return Self::OneRank;
        }
        if layout.is_additive() {
            return kept_end(keeps, size).map_or(Self::FaceByFace, Self::OrderStatistics);
        }
        match members {
            CountedMembers::Identical { die, .. }
                if keeps_all && has_only_patterns(die, layout) =>
            {
                Self::Patterns
            }
            _ => Self::FaceByFace,
        }
    }
}

fn has_only_patterns(die: &Weights, layout: &KeyLayout) -> bool {
    let die = Shape::of(die);
    // All the faces are in one run of equal weights.
    let is_fair = die.runs == 1.0;
    let has_consecutive_faces = die.step <= 1;
    layout.aggregates().all(|aggregate| match aggregate {
        Aggregate::Match | Aggregate::Distinct => is_fair,
        Aggregate::Run => is_fair && has_consecutive_faces,
        _ => false,
    })
}
