//! Estimates of the time and memory that exact work takes.
//!
//! Estimates choose between methods and enforce the limit on work. They are formulas with fixed
//! constants, not timings, so that the same expression is refused on every machine.
//!
//! # How the constants were measured
//!
//! Each formula counts a method's steps, and its constants are nanoseconds for each step. They are
//! checked by timing every method, and dividing its shortest time by its estimate:
//!
//! ```text
//! cargo test -p dice-core --lib measurements -- --ignored --nocapture
//! ```
//!
//! A ratio should be within a factor of two of 1, or else under it: estimates use upper bounds on sizes.

use num_bigint::BigUint;

/// The time that some work takes, and the most memory that it holds at once.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cost {
    pub nanos: f64,
    pub bytes: f64,
}

impl Cost {
    /// The most that one expression may cost.
    pub(crate) const LIMIT: Self = Self { nanos: 10e9, bytes: 500e6 };

    /// Work that needs no memory to speak of.
    pub(crate) fn time(nanos: f64) -> Self {
        Self { nanos, bytes: 0.0 }
    }

    /// This work and then `next`, with `held_bytes` kept in between.
    pub(crate) fn then(self, held_bytes: f64, next: Self) -> Self {
        Self { nanos: self.nanos + next.nanos, bytes: self.bytes.max(held_bytes + next.bytes) }
    }

    /// This work done this many times, one after another.
    pub(crate) fn times(self, times: f64) -> Self {
        Self { nanos: self.nanos * times, ..self }
    }

    /// Whether both time and memory are within `limit`. A cost that is not a number is not.
    pub(crate) fn is_within(self, limit: Self) -> bool {
        self.nanos <= limit.nanos && self.bytes <= limit.bytes
    }

    /// Whether this method is better than the other: it is quicker, or it alone fits in memory.
    pub(crate) fn beats(self, other: Self) -> bool {
        let rank = |cost: Self| (cost.bytes > Self::LIMIT.bytes, cost.nanos);
        rank(self) < rank(other)
    }
}

/// The 64-bit words in a number of this many bits.
pub(crate) fn words(bits: f64) -> f64 {
    (bits / 64.0).floor() + 1.0
}

/// The memory for a value and a weight of this many bits, with a map's and an allocator's overhead.
pub(crate) fn entry_bytes(bits: f64) -> f64 {
    80.0 + 8.0 * words(bits)
}

/// The time to multiply two numbers of this many words, and add the product to a third.
pub(crate) fn multiply_nanos(a_words: f64, b_words: f64) -> f64 {
    let long = a_words.max(b_words);
    let short = a_words.min(b_words);
    // Past about 36 words, Karatsuba's method takes less than one pass for each word.
    let passes = if short < 36.0 { short } else { 5.0 * short.powf(0.55) };
    40.0 + 1.2 * long * (passes + 1.0)
}

/// As [`multiply_nanos`], for numbers that are known.
pub(crate) fn product_nanos(a: &BigUint, b: &BigUint) -> f64 {
    multiply_nanos(words(a.bits() as f64), words(b.bits() as f64))
}

/// The time to reduce a fraction whose terms have this many bits.
pub(crate) fn gcd_nanos(bits: f64) -> f64 {
    words(bits) * (1000.0 + 5.0 * words(bits))
}

/// The time to reduce the ten or so fractions that one screen shows.
pub(crate) fn screen_of_fractions_nanos(bits: f64) -> f64 {
    10.0 * gcd_nanos(bits)
}

/// The time to find one of this many entries in a map. It grows once the map outgrows the cache.
pub(crate) fn lookup_nanos(entries: f64) -> f64 {
    60.0 + (entries / 150.0).min(500.0)
}
