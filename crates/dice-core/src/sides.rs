//! The number of sides of a die, with the figures that rolling it without bias needs.

/// How many sides a die has: one or more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sides {
    count: u32,
    /// How many faces one random word yields.
    pub(crate) per_word: u32,
    /// How many ways those faces can fall: `count` to the power `per_word`.
    pub(crate) ways_per_word: u64,
    /// 2^64 modulo `ways_per_word`: how many words must be rejected to leave no bias.
    pub(crate) biased_words: u64,
}

impl Sides {
    /// The sides of an ordinary die.
    pub const SIX: Self = Self::new(6).expect("six is not zero");

    /// A die with `count` sides, or `None` if `count` is 0.
    pub const fn new(count: u32) -> Option<Self> {
        // Using only 52 of a word's 64 bits means that under 1 word in 4,096 is rejected as biased.
        const BITS_USED: u32 = 52;
        if count == 0 {
            return None;
        }
        let mut per_word = 0;
        let mut ways_per_word = 1u64;
        // The first test only stops a die with one side, whose ways never grow.
        while per_word < BITS_USED && ways_per_word <= (1 << BITS_USED) / count as u64 {
            per_word += 1;
            ways_per_word *= count as u64;
        }
        let biased_words = ways_per_word.wrapping_neg() % ways_per_word;
        Some(Self { count, per_word, ways_per_word, biased_words })
    }

    /// The number of sides, which is also the highest face.
    #[inline]
    pub const fn get(self) -> u32 {
        self.count
    }

    /// The most faces that can fall in no more than `ways` ways, from one face up to a whole word.
    pub(crate) fn max_faces_within(self, ways: u64) -> u32 {
        // A die with one side has no logarithm: any number of its faces fall in one way.
        let faces = ways.checked_ilog(self.count.into()).unwrap_or(u32::MAX);
        faces.clamp(1, self.per_word)
    }
}
