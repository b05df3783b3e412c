//! One die, and a pair of six-sided dice.
//!
//! A die takes each face from a [`Roller`], which is either random or a script for a test.

use crate::{Roller, Sides};

/// A fair die with faces from 1 to its number of sides. The default has six.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Die {
    sides: Sides,
    face: u32,
}

impl Die {
    /// A die that shows 1 until it is rolled.
    #[inline]
    pub const fn new(sides: Sides) -> Self {
        Self { sides, face: 1 }
    }

    /// Rolls the die and returns the face that came up.
    #[inline]
    pub fn roll(&mut self, roller: &mut dyn Roller) -> u32 {
        self.face = roller.roll(self.sides);
        self.face
    }

    /// The face that is up.
    #[inline]
    pub const fn face(&self) -> u32 {
        self.face
    }
}

impl Default for Die {
    #[inline]
    fn default() -> Self {
        Self::new(Sides::SIX)
    }
}

/// Two six-sided dice, rolled together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PairOfDice {
    first: Die,
    second: Die,
}

impl PairOfDice {
    /// Rolls both dice and returns their sum.
    #[inline]
    pub fn roll(&mut self, roller: &mut dyn Roller) -> u32 {
        self.first.roll(roller) + self.second.roll(roller)
    }

    /// The two faces that are up.
    #[inline]
    pub const fn faces(&self) -> [u32; 2] {
        [self.first.face(), self.second.face()]
    }
}
