//! The greatest common divisor of big integers, by Lehmer's algorithm.
//!
//! num-bigint has a binary GCD, which passes over both numbers once for each bit. That is too slow
//! for the long fractions of a loop. Lehmer's algorithm makes one pass for about 60 bits.

use num_bigint::{BigInt, BigUint};
use num_traits::{ToPrimitive, Zero};

/// How many leading bits are used to predict Euclid's quotients. They fit an `i128` with room.
const LEADING_BITS: u64 = 120;

/// The greatest common divisor. It is 0 only if both numbers are.
pub(super) fn gcd(a: &BigUint, b: &BigUint) -> BigUint {
    let mut larger = BigInt::from(a.max(b).clone());
    let mut smaller = BigInt::from(a.min(b).clone());
    while !smaller.is_zero() {
        (larger, smaller) = match predicted_steps(&larger, &smaller) {
            Some(rows) => rows.map(|[x, y]| &larger * x + &smaller * y).into(),
            None => {
                let remainder = &larger % &smaller;
                (smaller, remainder)
            }
        };
    }
    larger.into_parts().1
}

/// The least common multiple of two numbers above zero.
pub(super) fn lcm(a: &BigUint, b: &BigUint) -> BigUint {
    a * (b / gcd(a, b))
}

/// Runs Euclid's algorithm on the leading bits alone, while its quotients are sure to be those of
/// the whole numbers. Returns the matrix that makes all those steps at once, if there was any.
fn predicted_steps(larger: &BigInt, smaller: &BigInt) -> Option<[[i128; 2]; 2]> {
    let shift = larger.bits().checked_sub(LEADING_BITS)?;
    let mut x = (larger >> shift).to_i128()?;
    let mut y = (smaller >> shift).to_i128()?;
    let [[mut a, mut b], [mut c, mut d]] = [[1, 0], [0, 1]];
    while y + c != 0 && y + d != 0 {
        // The true quotient lies between these two.
        let quotient = (x + a) / (y + c);
        if quotient != (x + b) / (y + d) {
            break;
        }
        (a, c) = (c, a - quotient * c);
        (b, d) = (d, b - quotient * d);
        (x, y) = (y, x - quotient * y);
    }
    (b != 0).then_some([[a, b], [c, d]])
}

#[cfg(test)]
mod tests {
    use num_integer::Integer;
    use proptest::prelude::*;

    use super::*;

    fn number() -> impl Strategy<Value = BigUint> {
        let digit = prop_oneof![any::<u32>(), Just(0), Just(u32::MAX)];
        prop::collection::vec(digit, 0..12).prop_map(BigUint::new)
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(512))]

        #[test]
        fn agrees_with_the_binary_gcd(a in number(), b in number(), factor in number()) {
            let (a, b) = (a * &factor, b * &factor);
            prop_assert_eq!(gcd(&a, &b), a.gcd(&b));
        }
    }
}
