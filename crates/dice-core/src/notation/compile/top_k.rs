//! The total of plain dice when only a few are kept, or a few dropped, as in `10d10kh3`.
//!
//! The `k` most extreme dice are kept in order as they are rolled, so nothing is listed or sorted.

use crate::notation::pool::{End, Keep};
use crate::roller::take_digit;
use crate::{Seeded, Sides};

/// One keep or drop of from 1 to 5 dice, which is few enough to stay in the processor's registers.
#[derive(Debug)]
pub(super) struct TopK(Keep);

impl TopK {
    pub(super) fn new(keeps: &[Keep]) -> Option<Self> {
        match *keeps {
            [keep @ (Keep::Only(_, 1..=5) | Keep::AllBut(_, 1..=5))] => Some(Self(keep)),
            _ => None,
        }
    }

    /// Rolls a pool of this many dice for each element of `totals`.
    pub(super) fn fill(&self, dice: u32, sides: Sides, roller: &mut Seeded, totals: &mut [i64]) {
        let (Keep::Only(_, k) | Keep::AllBut(_, k)) = self.0;
        match k {
            1 => self.fill_for::<1>(dice, sides, roller, totals),
            2 => self.fill_for::<2>(dice, sides, roller, totals),
            3 => self.fill_for::<3>(dice, sides, roller, totals),
            4 => self.fill_for::<4>(dice, sides, roller, totals),
            _ => self.fill_for::<5>(dice, sides, roller, totals),
        }
    }

    /// The arithmetic cannot overflow. It is written as wrapping so that debug builds do not check.
    #[inline(never)]
    fn fill_for<const K: usize>(
        &self,
        dice: u32,
        sides: Sides,
        roller: &mut Seeded,
        totals: &mut [i64],
    ) {
        let (Keep::Only(end, _) | Keep::AllBut(end, _)) = self.0;
        // Inverting every bit reverses the order, so the lowest dice get the highest keys.
        let inversion = if end == End::Lowest { u64::MAX } else { 0 };
        // A pool of fewer than K dice leaves some places empty.
        let places_used = K.min(dice as usize);
        for total in totals {
            let mut top_keys = [0; K];
            let mut total_of_all = 0u64;
            let mut dice_left = dice;
            while dice_left > 0 {
                let (faces, word) = roller.reserve(&sides, dice_left);
                for _ in 0..faces {
                    let face = take_digit(word, sides.get().into()).wrapping_add(1);
                    insert(&mut top_keys, face ^ inversion);
                    total_of_all = total_of_all.wrapping_add(face);
                }
                dice_left = dice_left.wrapping_sub(faces);
            }
            let mut total_of_top = 0u64;
            for (place, key) in top_keys.into_iter().enumerate() {
                let face = if place < places_used { key ^ inversion } else { 0 };
                total_of_top = total_of_top.wrapping_add(face);
            }
            *total = match self.0 {
                Keep::Only(..) => total_of_top,
                Keep::AllBut(..) => total_of_all.wrapping_sub(total_of_top),
            } as i64;
        }
    }
}

/// Inserts a key into a list in falling order, without branches. The lowest key drops out.
#[inline(always)]
fn insert<const K: usize>(top_keys: &mut [u64; K], mut key: u64) {
    for kept in top_keys {
        let lower = key.min(*kept);
        *kept = key.max(*kept);
        key = lower;
    }
}
