//! Like dice thrown several faces, a *stride*, at a time, for anything that their members add up to.

use super::throw::Held;
use crate::notation::die_spec::DieSpec;
use crate::roller::take_digit;
use crate::{Seeded, Sides};

/// Something that each member adds to.
pub trait Gain: Copy + Default {
    fn plus(self, other: &Self) -> Self;
}

impl Gain for i64 {
    #[inline]
    fn plus(self, other: &Self) -> Self {
        self.wrapping_add(*other)
    }
}

#[derive(Debug)]
pub struct Strides<G> {
    sides: Sides,
    /// The faces of a whole stride, the ways that they fall, and where in a row they begin.
    whole: (u32, u64, usize),
    /// For strides of 0, 1, 2... faces: the ways that they fall, and where in a row they begin.
    lengths: Vec<(u64, usize)>,
    /// A row for each way that a die can be [`Held`], with the gain of every stride from there.
    gains: Vec<G>,
    /// Beside each gain, the next row and the dice finished. Empty if every die is thrown once.
    moves: Vec<(u32, u32)>,
}

impl<G: Gain> Strides<G> {
    /// `None` if the die is too large for a table, or can be held in too many ways.
    pub fn of(die: &DieSpec, most_dice: i64, gain_of: &dyn Fn(i64) -> G) -> Option<Self> {
        const MAX_ROWS: usize = 24;
        let (sides, is_steady) = (die.faces.sides(), die.reroll.is_none() && die.explode.is_none());
        // Where each look-up waits for the last, a row should stay in the nearest cache.
        let most_ways = if is_steady {
            (128 << 10) / size_of::<G>()
        } else {
            (32 << 10) / (size_of::<G>() + 8)
        };
        let base = Some(sides.get() as usize).filter(|&base| base <= most_ways)?;
        // The shortest strides that are no more in number than the longest would be.
        let faces = most_dice.clamp(1, sides.per_word.into()) as u32;
        let longest = faces.div_ceil(faces.div_ceil(sides.most_faces_within(most_ways as u64)));
        let (mut lengths, mut width) = (Vec::new(), 0);
        for ways in (0..=longest).map(|faces| base.pow(faces)) {
            lengths.push((ways as u64, width));
            width += ways;
        }
        let (mut rows, mut gains, mut moves) = (vec![Held::default()], Vec::new(), Vec::new());
        while let Some(&held) = rows.get(gains.len() / width) {
            // Each stride is a shorter one and one more face.
            let mut row = vec![(held, G::default(), 0)];
            for place in 0..width - 1 {
                let (mut held, gain, finished) = row[place / base];
                let thrown = held.throw(die, (place % base) as u32 + 1);
                let gain = thrown.member.map_or(gain, |member| gain.plus(&gain_of(member)));
                row.push((held, gain, finished + u32::from(thrown.is_last)));
            }
            for (held, gain, finished) in row {
                let next = rows.iter().position(|&known| known == held).unwrap_or(rows.len());
                rows.extend((next == rows.len()).then_some(held));
                gains.push(gain);
                moves.extend((!is_steady).then_some(((next * width) as u32, finished)));
            }
            if rows.len() > MAX_ROWS {
                return None;
            }
        }
        let (ways, start) = lengths[longest as usize];
        Some(Self { sides, whole: (longest, ways, start), lengths, gains, moves })
    }

    /// Rolls a pool of so many dice for each place.
    #[inline(never)]
    pub fn fill(&self, dice: u32, roller: &mut Seeded, totals: &mut [G]) {
        if self.is_steady() {
            for total in totals {
                *total = self.roll_steady(dice, roller);
            }
        } else {
            for total in totals {
                *total = self.roll_again_and_again(dice, roller);
            }
        }
    }

    /// Whether every die is thrown once.
    pub fn is_steady(&self) -> bool {
        self.moves.is_empty()
    }

    #[inline(always)]
    pub fn roll_steady(&self, mut dice: u32, roller: &mut Seeded) -> G {
        let (mut total, (longest, ways, start)) = (G::default(), self.whole);
        let gain = |word: &mut u64, ways, start: usize| {
            &self.gains[start.wrapping_add(take_digit(word, ways) as usize)]
        };
        while dice > 0 {
            let mut faces = dice.min(roller.faces_ready(&self.sides));
            dice = dice.wrapping_sub(faces);
            let word = roller.claim(faces);
            while faces > longest {
                total = total.plus(gain(word, ways, start));
                faces = faces.wrapping_sub(longest);
            }
            let (ways, start) = self.lengths[faces as usize];
            total = total.plus(gain(word, ways, start));
        }
        total
    }

    /// A face finishes one die at most, so a stride of no more faces than there are dice left never
    /// takes one too many.
    #[inline(always)]
    fn roll_again_and_again(&self, mut dice: u32, roller: &mut Seeded) -> G {
        let (mut total, mut row) = (G::default(), 0);
        while dice > 0 {
            let faces = dice.min(self.whole.0).min(roller.faces_ready(&self.sides));
            let (ways, start) = self.lengths[faces as usize];
            let stride = take_digit(roller.claim(faces), ways) as usize;
            let place = start.wrapping_add(stride).wrapping_add(row as usize);
            total = total.plus(&self.gains[place]);
            let (next, finished) = self.moves[place];
            (row, dice) = (next, dice.wrapping_sub(finished));
        }
        total
    }

    /// About how many of the processor's cycles so many dice take.
    pub fn cycles(&self, dice: f64) -> f64 {
        let strides = (dice / f64::from(self.whole.0)).ceil();
        if self.is_steady() { 5.0 * strides + 6.0 } else { 16.0 * strides + 30.0 }
    }
}
