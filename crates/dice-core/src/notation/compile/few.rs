//! The total of plain dice when only a few are kept, or a few dropped, at one end. Those few are
//! held in order as they come, so nothing is listed or sorted.

use crate::notation::pool::{End, Keep};
use crate::roller::take_digit;
use crate::{Seeded, Sides};

#[derive(Debug)]
pub struct Few(Keep);

impl Few {
    /// `None` unless the keeps are one, of few enough dice to stay in the processor's registers.
    pub fn of(keeps: &[Keep]) -> Option<Self> {
        match *keeps {
            [keep @ (Keep::Only(_, 1..=4) | Keep::AllBut(_, 1..=4))] => Some(Self(keep)),
            _ => None,
        }
    }

    /// Rolls pools of so many dice until there is no more room for their totals.
    pub fn roll(&self, dice: u32, sides: Sides, roller: &mut Seeded, totals: &mut [i64]) {
        let (Keep::Only(_, few) | Keep::AllBut(_, few)) = self.0;
        match few {
            1 => self.roll_holding::<1>(dice, sides, roller, totals),
            2 => self.roll_holding::<2>(dice, sides, roller, totals),
            3 => self.roll_holding::<3>(dice, sides, roller, totals),
            _ => self.roll_holding::<4>(dice, sides, roller, totals),
        }
    }

    #[inline(never)]
    fn roll_holding<const FEW: usize>(
        &self,
        dice: u32,
        sides: Sides,
        roller: &mut Seeded,
        totals: &mut [i64],
    ) {
        let (Keep::Only(end, _) | Keep::AllBut(end, _)) = self.0;
        // Inverting every bit reverses the order, so the lowest dice are found as the highest are.
        let invert = if end == End::Lowest { u64::MAX } else { 0 };
        let held = FEW.min(dice as usize);
        for total in totals {
            let (mut best, mut all, mut left) = ([0; FEW], 0u64, dice);
            while left > 0 {
                let ready = left.min(roller.faces_ready(&sides));
                let word = roller.claim(ready);
                for _ in 0..ready {
                    let face = take_digit(word, sides.get().into()).wrapping_add(1);
                    let mut rank = face ^ invert;
                    for place in &mut best {
                        (*place, rank) = (rank.max(*place), rank.min(*place));
                    }
                    all = all.wrapping_add(face);
                }
                left -= ready;
            }
            let faces = (0..FEW).map(|place| if place < held { best[place] ^ invert } else { 0 });
            let few = faces.fold(0, u64::wrapping_add);
            *total = if matches!(self.0, Keep::Only(..)) { few } else { all - few } as i64;
        }
    }
}
