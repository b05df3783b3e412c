//! Like dice thrown several faces, a *stride*, at a time, for anything that their members add up to.

use super::throw::Held;
use crate::notation::die::Die;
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
    /// For strides of 0, 1, 2... faces: the ways that they fall, and where in a row they begin.
    lengths: Vec<(u64, usize)>,
    /// A row for each way that a die can be [`Held`], with the gain of every stride from there.
    gains: Vec<G>,
    /// Beside each gain, the next row and the dice finished. Empty if every die is thrown once.
    moves: Vec<(u32, u32)>,
}

impl<G: Gain> Strides<G> {
    /// `None` if the die is too large for a table, or can be held in too many ways.
    pub fn of(die: &Die, most_dice: i64, gain_of: &dyn Fn(i64) -> G) -> Option<Self> {
        const NEAREST_CACHE: usize = 32 << 10;
        const MOST_ROWS: usize = 24;
        let (sides, is_steady) = (die.faces.sides(), die.reroll.is_none() && die.explode.is_none());
        let most_ways = NEAREST_CACHE / (size_of::<G>() + if is_steady { 0 } else { 8 });
        let base = Some(sides.get() as usize).filter(|&base| base <= most_ways)?;
        let longest = sides.most_faces_within(most_ways as u64).min(most_dice.max(1) as u32);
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
            if rows.len() > MOST_ROWS {
                return None;
            }
        }
        Some(Self { sides, lengths, gains, moves })
    }

    /// Rolls so many dice. A face finishes one die at most, so a stride of no more faces than there
    /// are dice left never takes one too many.
    #[inline]
    pub fn roll(&self, mut dice: u32, roller: &mut Seeded) -> G {
        let mut total = G::default();
        let mut stride = |dice: u32| {
            let faces = dice.min(self.lengths.len() as u32 - 1).min(roller.faces_ready(self.sides));
            let (ways, start) = self.lengths[faces as usize];
            (faces, start.wrapping_add(roller.take_faces(faces, ways) as usize))
        };
        if self.moves.is_empty() {
            while dice > 0 {
                let (faces, place) = stride(dice);
                total = total.plus(&self.gains[place]);
                dice = dice.wrapping_sub(faces);
            }
        } else {
            let mut row = 0;
            while dice > 0 {
                let place = stride(dice).1.wrapping_add(row as usize);
                total = total.plus(&self.gains[place]);
                let (next, finished) = self.moves[place];
                (row, dice) = (next, dice.wrapping_sub(finished));
            }
        }
        total
    }

    /// About how many of the processor's cycles so many dice take.
    pub fn cycles(&self, dice: f64) -> f64 {
        let strides = (dice / (self.lengths.len() - 1) as f64).ceil();
        if self.moves.is_empty() { 4.0 * strides } else { 16.0 * strides + 30.0 }
    }
}
