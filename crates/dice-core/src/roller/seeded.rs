//! The face stream: from a seed to exactly unbiased faces.
//!
//! What a seed rolls is a promise. The README specifies this file, and tests pin it.

use std::fmt;
use std::time::UNIX_EPOCH;

use rand::rngs::SysRng;
use rand::{Rng, TryRng};
use rand_pcg::Pcg64Dxsm;

use super::Roller;
use crate::Sides;

/// Trials in a batch of a simulation. Each batch has its own generator, so this is part of what a
/// seed means.
pub const BATCH_SIZE: u64 = 1 << 18;

/// Names a run: the same seed gives the same dice on any platform and any number of threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed(pub u64);

impl Seed {
    /// A random seed of at most nine digits, short enough to copy from a screen.
    pub fn fresh() -> Self {
        // A seed is no secret, so the clock will do on a system without random numbers.
        let from_clock = |_| UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64;
        Self(SysRng.try_next_u64().unwrap_or_else(from_clock) % 1_000_000_000)
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Random faces that can be replayed from their seed. Every face is exactly as likely as any other.
#[derive(Clone, Debug)]
pub struct Seeded {
    generator: Pcg64Dxsm,
    /// The current word, as a binary fraction whose digits in base `sides` are the next faces.
    fraction: u64,
    sides: u32,
    faces_left: u32,
}

impl Seeded {
    /// The dice of this seed. A simulation's first batch rolls the same ones.
    pub fn new(seed: Seed) -> Self {
        Self::for_batch(seed, 0)
    }

    /// Mixes the pair, since `seed + batch` alone would make neighbouring seeds share their dice.
    pub(crate) fn for_batch(seed: Seed, batch: u64) -> Self {
        let mut word = split_mix(seed.0).wrapping_add(batch);
        let [a, b, c, d] = [(); 4].map(|()| {
            word = split_mix(word);
            u128::from(word)
        });
        let generator = Pcg64Dxsm::new(a << 64 | b, c << 64 | d);
        Self { generator, fraction: 0, sides: 0, faces_left: 0 }
    }

    /// The faces that [`Roller::roll`] would give, read `dice` at a time. This is how bulk paths
    /// get their speed.
    ///
    /// Returns `None` part-way through a word, and when groups of this size do not fill a word.
    #[inline]
    pub fn groups(&mut self, sides: Sides, dice: u32) -> Option<Groups<'_>> {
        (self.faces_left == 0 && sides.per_word.is_multiple_of(dice)).then(|| Groups {
            generator: &mut self.generator,
            sides,
            ways: u64::from(sides.get()).pow(dice),
            per_word: sides.per_word / dice,
        })
    }

    /// How many faces have been taken from the word that the next such die would come from.
    pub(crate) fn faces_taken(&self, sides: Sides) -> u32 {
        if self.sides == sides.get() {
            (sides.per_word - self.faces_left) % sides.per_word
        } else {
            0
        }
    }

    /// Draws a word for the caller to take its faces from, and drops what was left of the last.
    #[inline(always)]
    pub(crate) fn whole_word(&mut self, sides: Sides) -> u64 {
        self.faces_left = 0;
        fair_word(&mut self.generator, sides)
    }

    /// How many such faces the current word has left, after drawing a new one if it had none.
    #[inline(always)]
    pub(crate) fn faces_ready(&mut self, sides: &Sides) -> u32 {
        if self.faces_left == 0 || self.sides != sides.get() {
            self.draw(sides);
        }
        self.faces_left
    }

    /// Out of line, it leaves the processor's registers to the loops that take the faces.
    #[inline(never)]
    fn draw(&mut self, sides: &Sides) {
        self.fraction = fair_word(&mut self.generator, *sides);
        (self.sides, self.faces_left) = (sides.get(), sides.per_word);
    }

    /// Claims so many of the faces that are ready, which the caller must take from this word.
    #[inline(always)]
    pub(crate) fn claim(&mut self, faces: u32) -> &mut u64 {
        self.faces_left = self.faces_left.wrapping_sub(faces);
        &mut self.fraction
    }

    /// Rolls a die for each place.
    #[inline]
    pub(crate) fn fill(&mut self, sides: Sides, mut faces: &mut [i64]) {
        while !faces.is_empty() {
            let ready = faces.len().min(self.faces_ready(&sides) as usize);
            let (now, later) = faces.split_at_mut(ready);
            let word = self.claim(ready as u32);
            now.fill_with(|| (take_digit(word, sides.get().into()) as i64).wrapping_add(1));
            faces = later;
        }
    }
}

impl Roller for Seeded {
    #[inline]
    fn roll(&mut self, sides: Sides) -> u32 {
        self.faces_ready(&sides);
        take_digit(self.claim(1), sides.get().into()) as u32 + 1
    }
}

/// Reads a [`Seeded`] a whole word at a time, several dice to a number.
///
/// A group's number is its place in [`Scripted::every_roll`](crate::Scripted::every_roll), so it
/// can index a table that was built from those scripts.
#[derive(Debug)]
pub struct Groups<'a> {
    generator: &'a mut Pcg64Dxsm,
    sides: Sides,
    ways: u64,
    per_word: u32,
}

impl Groups<'_> {
    /// How many groups a word holds.
    #[inline]
    pub fn per_word(&self) -> u64 {
        self.per_word.into()
    }

    /// Rolls one word, and calls `each` with the number of every group in it, in order.
    #[inline(always)]
    pub fn roll_word(&mut self, mut each: impl FnMut(usize)) {
        let mut fraction = fair_word(self.generator, self.sides);
        for _ in 0..self.per_word {
            each(take_digit(&mut fraction, self.ways) as usize);
        }
    }
}

/// Draws a word whose leading digits are exactly uniform, by rejecting the few words that would
/// favour some of them (Brackett-Rozinsky and Lemire's batched ranged integers).
#[inline(always)]
fn fair_word(generator: &mut Pcg64Dxsm, sides: Sides) -> u64 {
    loop {
        let word = generator.next_u64();
        if is_fair(word, sides.ways_per_word) {
            return word;
        }
    }
}

#[inline(always)]
fn is_fair(word: u64, ways: u64) -> bool {
    let leftover = word.wrapping_mul(ways);
    // The second test is the real one, `leftover >= 2^64 mod ways`; the first spares the division.
    leftover >= ways || leftover >= surplus(ways)
}

#[cold]
#[inline]
fn surplus(ways: u64) -> u64 {
    ways.wrapping_neg() % ways
}

/// Multiplies a binary fraction by `base`, returns the whole part and keeps the rest.
#[inline(always)]
pub fn take_digit(fraction: &mut u64, base: u64) -> u64 {
    let product = u128::from(*fraction).wrapping_mul(base.into());
    *fraction = product as u64;
    (product >> 64) as u64
}

/// One step of SplitMix64.
fn split_mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let word = (word ^ (word >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ (word >> 31)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The bias that rejection removes is far too small for a statistical test, so count the words.
    #[test]
    fn every_run_of_faces_is_reached_by_equally_many_accepted_words() {
        for sides in [3, 6, 7, 20, 100] {
            let ways = Sides::new(sides).unwrap().ways_per_word;
            let first_word = |run: u64| (u128::from(run) << 64).div_ceil(ways.into());
            let mut rejected = 0;
            for run in (0..10).chain(ways / 2..ways / 2 + 10).chain(ways - 10..ways) {
                let words = first_word(run)..first_word(run + 1);
                let fair = words.clone().filter(|&word| is_fair(word as u64, ways)).count();
                assert_eq!(fair as u64, u64::MAX / ways, "d{sides}, run {run}");
                rejected += words.count() - fair;
            }
            assert!(rejected > 0, "d{sides} never needed the rejection");
        }
    }
}
