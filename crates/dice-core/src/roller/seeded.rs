//! The face stream: from a seed to exactly unbiased faces.
//!
//! A generator gives random 64-bit *words*, and each word gives several faces. What a seed rolls
//! must never change: `PERFORMANCE.md` specifies it, and tests pin it.

use std::fmt;

use rand::rngs::SysRng;
use rand::{Rng, TryRng};
use rand_pcg::Pcg64Dxsm;

use super::Roller;
use crate::Sides;

/// Trials in a batch of a simulation. Each batch has its own generator, so this is part of what a
/// seed means.
pub(crate) const BATCH_SIZE: u64 = 1 << 18;

/// Identifies a run: the same seed gives the same dice on any platform and any number of threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed(pub u64);

impl Seed {
    /// A random seed of at most nine digits, short enough to copy from a screen.
    ///
    /// # Panics
    ///
    /// If the operating system gives no random numbers.
    pub fn fresh() -> Self {
        let random = SysRng.try_next_u64().expect("the operating system gives random numbers");
        Self(random % 1_000_000_000)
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
    /// What is left of the current word, as a binary fraction. Its digits in base `sides` are the
    /// next faces.
    word: u64,
    /// The number of sides that the current word was drawn for.
    sides: u32,
    faces_left: u32,
}

impl Seeded {
    /// The dice of this seed. A simulation's first batch rolls the same ones.
    pub fn new(seed: Seed) -> Self {
        Self::for_batch(seed, 0)
    }

    /// The dice of one batch of a simulation.
    pub(crate) fn for_batch(seed: Seed, batch: u64) -> Self {
        // The seed is mixed first, since `seed + batch` would make neighbouring seeds share dice.
        let mut mixed = split_mix(seed.0).wrapping_add(batch);
        let mut next = || {
            mixed = split_mix(mixed);
            u128::from(mixed)
        };
        let state = next() << 64 | next();
        let stream = next() << 64 | next();
        Self { generator: Pcg64Dxsm::new(state, stream), word: 0, sides: 0, faces_left: 0 }
    }

    /// The faces that [`Roller::roll`] would give, read `dice` at a time, for a bulk path.
    ///
    /// Returns `None` part-way through a word, and when groups of this size do not fill a word.
    #[inline]
    pub fn groups(&mut self, sides: Sides, dice: u32) -> Option<Groups<'_>> {
        if self.faces_left > 0 || !sides.per_word.is_multiple_of(dice) {
            return None;
        }
        Some(Groups {
            generator: &mut self.generator,
            sides,
            ways: u64::from(sides.get()).pow(dice),
            per_word: sides.per_word / dice,
        })
    }

    /// Whether the next die with these sides would come from a new word.
    #[inline(always)]
    pub(crate) fn starts_new_word(&self, sides: Sides) -> bool {
        self.faces_left == 0 || self.sides != sides.get()
    }

    /// How many faces have been taken from the word that the next such die would come from.
    pub(crate) fn faces_taken(&self, sides: Sides) -> u32 {
        if self.starts_new_word(sides) { 0 } else { sides.per_word - self.faces_left }
    }

    /// Draws a word for the caller to take its faces from, and drops what was left of the last one.
    #[inline(always)]
    pub(crate) fn next_word(&mut self, sides: Sides) -> u64 {
        self.faces_left = 0;
        unbiased_word(&mut self.generator, sides)
    }

    /// Returns the rest of a word from [`next_word`](Self::next_word), so that it is rolled next.
    #[inline(always)]
    pub(crate) fn put_back(&mut self, sides: Sides, word: u64, faces_taken: u32) {
        self.word = word;
        self.sides = sides.get();
        self.faces_left = sides.per_word - faces_taken;
    }

    /// Reserves from 1 to `max_faces` faces, as many as one word has left. Returns their number,
    /// and the word that the caller must take them from with [`take_digit`].
    #[inline(always)]
    pub(crate) fn reserve(&mut self, sides: &Sides, max_faces: u32) -> (u32, &mut u64) {
        if self.starts_new_word(*sides) {
            self.refill(sides);
        }
        let faces = max_faces.min(self.faces_left);
        self.faces_left = self.faces_left.wrapping_sub(faces);
        (faces, &mut self.word)
    }

    /// This is not inlined, to leave the processor's registers to the loops that take the faces.
    #[inline(never)]
    fn refill(&mut self, sides: &Sides) {
        let word = self.next_word(*sides);
        self.put_back(*sides, word, 0);
    }

    /// Rolls a die for each element of `faces`.
    #[inline]
    pub(crate) fn fill(&mut self, sides: Sides, mut faces: &mut [i64]) {
        while !faces.is_empty() {
            let (reserved, word) = self.reserve(&sides, faces.len() as u32);
            let (from_this_word, rest) = faces.split_at_mut(reserved as usize);
            for face in from_this_word {
                *face = (take_digit(word, sides.get().into()) as i64).wrapping_add(1);
            }
            faces = rest;
        }
    }
}

impl Roller for Seeded {
    fn roll(&mut self, sides: Sides) -> u32 {
        let (_, word) = self.reserve(&sides, 1);
        take_digit(word, sides.get().into()) as u32 + 1
    }
}

/// Reads a [`Seeded`] a whole word at a time, with several dice in each number.
///
/// A group's number is its index in [`Scripted::every_roll`](crate::Scripted::every_roll), so it
/// can index a table that was built from those scripts.
#[derive(Debug)]
pub struct Groups<'a> {
    generator: &'a mut Pcg64Dxsm,
    sides: Sides,
    /// How many ways one group can fall.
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
    pub(crate) fn roll_word(&mut self, mut each: impl FnMut(usize)) {
        let mut word = unbiased_word(self.generator, self.sides);
        for _ in 0..self.per_word {
            each(take_digit(&mut word, self.ways) as usize);
        }
    }
}

/// Draws a word whose leading digits are exactly uniform, by rejecting the few words that would
/// favour some of them. This is Brackett-Rozinsky and Lemire's method for batched ranged integers.
#[inline(always)]
fn unbiased_word(generator: &mut Pcg64Dxsm, sides: Sides) -> u64 {
    loop {
        let word = generator.next_u64();
        if is_accepted(word, sides) {
            return word;
        }
    }
}

#[inline(always)]
fn is_accepted(word: u64, sides: Sides) -> bool {
    word.wrapping_mul(sides.ways_per_word) >= sides.biased_words
}

/// Takes the leading digit in some base from a binary fraction: multiplies by the base, returns the
/// whole part and keeps the rest. A digit in base `sides^n` is the next `n` faces.
#[inline(always)]
pub(crate) fn take_digit(fraction: &mut u64, base: u64) -> u64 {
    let product = u128::from(*fraction).wrapping_mul(base.into());
    *fraction = product as u64;
    (product >> 64) as u64
}

/// One step of the SplitMix64 generator, used as a hash.
fn split_mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let word = (word ^ (word >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ (word >> 31)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The bias that rejection removes is far too small for a statistical test, so this counts the
    /// words that give some of the sequences of faces.
    #[test]
    fn every_sequence_of_faces_comes_from_equally_many_accepted_words() {
        for sides in [3, 6, 7, 20, 100] {
            let die = Sides::new(sides).unwrap();
            let ways = die.ways_per_word;
            let first_word_of = |sequence: u64| (u128::from(sequence) << 64).div_ceil(ways.into());
            let mut rejected = 0;
            for sequence in (0..10).chain(ways / 2..ways / 2 + 10).chain(ways - 10..ways) {
                let words = first_word_of(sequence)..first_word_of(sequence + 1);
                let accepted = words.clone().filter(|&word| is_accepted(word as u64, die)).count();
                assert_eq!(accepted as u64, u64::MAX / ways, "d{sides}, sequence {sequence}");
                rejected += words.count() - accepted;
            }
            assert!(rejected > 0, "d{sides} never needed the rejection");
        }
    }
}
