//! One die, and a pair of them.

use crate::Roller;

/// How many sides a die has: one or more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sides {
    count: u32,
    /// How many faces one random word yields.
    pub(crate) per_word: u32,
    /// How many ways those faces can fall: `count` to the power `per_word`.
    pub(crate) ways_per_word: u64,
}

impl Sides {
    /// The sides of an ordinary die.
    pub const SIX: Self = Self::new(6).expect("six is not zero");

    /// Returns `None` for a die with no sides.
    pub const fn new(count: u32) -> Option<Self> {
        // Spending 52 of a word's 64 bits means that under 1 word in 4,096 is rejected.
        const BITS: u32 = 52;
        if count == 0 {
            return None;
        }
        let (mut per_word, mut ways_per_word) = (0, 1);
        while per_word < BITS && ways_per_word <= (1 << BITS) / count as u64 {
            per_word += 1;
            ways_per_word *= count as u64;
        }
        Some(Self { count, per_word, ways_per_word })
    }

    /// The number of sides, which is also the highest face.
    #[inline]
    pub const fn get(self) -> u32 {
        self.count
    }

    /// The most faces of one word that fall in no more than `ways` ways; one at least.
    pub(crate) fn most_faces_within(self, ways: u64) -> u32 {
        ways.checked_ilog(self.count.into()).unwrap_or(u32::MAX).clamp(1, self.per_word)
    }
}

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
