//! The sum of two independent rolls, by whichever of three methods costs least.

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::shape::{Cost, Shape};
use super::weights::Weights;

#[derive(Clone, Copy, Debug)]
enum Method {
    /// Every pair of values: best when the values are few and far apart.
    Pairwise,
    /// A sliding window for each run of equal weights: best when one side is a single die.
    Windows,
    /// One multiplication of two huge numbers: best when both sides are wide.
    Packed,
}

pub fn sum(a: &Weights, b: &Weights) -> Weights {
    if a.len().min(b.len()) <= 1 {
        return a.pairwise(b, |x, y| x + y);
    }
    let (a_shape, b_shape) = (Shape::of(a), Shape::of(b));
    let step = a_shape.plus(b_shape).step.max(1) as i64;
    let (forward, backward) = (cheapest(a_shape, b_shape), cheapest(b_shape, a_shape));
    if backward.1.beats(forward.1) { by(backward.0, b, a, step) } else { by(forward.0, a, b, step) }
}

pub fn cost(a: Shape, b: Shape) -> Cost {
    let (forward, backward) = (cheapest(a, b).1, cheapest(b, a).1);
    if backward.beats(forward) { backward } else { forward }
}

fn cheapest(a: Shape, b: Shape) -> (Method, Cost) {
    let result = a.plus(b);
    let slot_bytes = result.slots() * result.bytes_each();

    let runs = if b.step == result.step { b.runs } else { b.len };
    let windows = Cost { nanos: result.slots() * runs * a.multiply_nanos(b), bytes: slot_bytes };

    let words = |side: Shape| Shape { step: result.step, ..side }.slots() * (result.words() + 0.5);
    let (long, short) = (words(a).max(words(b)), words(a).min(words(b)));
    let nanos = 14.0 * long * short.powf(0.465) + 100.0 * result.slots();
    let packed = Cost { nanos, bytes: slot_bytes + 80.0 * (long + short) };

    let pairwise = (Method::Pairwise, a.pairwise_cost(b, result));
    let others = [(Method::Windows, windows), (Method::Packed, packed)];
    others.into_iter().fold(pairwise, |best, next| if next.1.beats(best.1) { next } else { best })
}

fn by(method: Method, a: &Weights, b: &Weights, step: i64) -> Weights {
    let slots = match method {
        Method::Pairwise => return a.pairwise(b, |x, y| x + y),
        Method::Windows => by_windows(&a.slots(step), &b.slots(step)),
        Method::Packed => by_packing(&a.slots(step), &b.slots(step)),
    };
    Weights::from_slots(a.low() + b.low(), step, slots)
}

fn by_windows(a: &[&BigUint], b: &[&BigUint]) -> Vec<BigUint> {
    let mut result = vec![BigUint::ZERO; a.len() + b.len() - 1];
    let mut start = 0;
    for run in b.chunk_by(|x, y| x == y) {
        let (weight, slots) = (run[0], start..start + run.len() + a.len() - 1);
        start += run.len();
        if weight.is_zero() {
            continue;
        }
        let mut window = BigUint::ZERO;
        for (place, slot) in result[slots].iter_mut().enumerate() {
            if let Some(&entering) = a.get(place) {
                window += entering;
            }
            if let Some(leaving) = place.checked_sub(run.len()) {
                window -= a[leaving];
            }
            if weight.is_one() { *slot += &window } else { *slot += &window * weight }
        }
    }
    result
}

/// Kronecker substitution: with room enough between them, weights multiply as one number's digits.
fn by_packing(a: &[&BigUint], b: &[&BigUint]) -> Vec<BigUint> {
    let bits = |side: &[&BigUint]| side.iter().copied().sum::<BigUint>().bits() as usize;
    let room = (bits(a) + bits(b)).div_ceil(32);
    let packed = |side: &[&BigUint]| {
        let padded = side.iter().map(|weight| weight.iter_u32_digits().chain(std::iter::repeat(0)));
        BigUint::new(padded.flat_map(|digits| digits.take(room)).collect())
    };
    (packed(a) * packed(b)).to_u32_digits().chunks(room).map(BigUint::from_slice).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn weights() -> impl Strategy<Value = Weights> {
        let weight = prop_oneof![1..3u128, Just(u128::MAX)].prop_map(BigUint::from);
        let term = ((-9..9i64).prop_map(|value| 3 * value + 1), weight);
        prop::collection::vec(term, 1..20).prop_map(Weights::from_iter)
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(256))]

        #[test]
        fn every_method_agrees_with_trying_every_pair(a in weights(), b in weights()) {
            let expected = a.pairwise(&b, |x, y| x + y);
            prop_assert_eq!(&by(Method::Windows, &a, &b, 3), &expected);
            prop_assert_eq!(&by(Method::Packed, &a, &b, 3), &expected);
            prop_assert_eq!(&sum(&a, &b), &expected);
        }
    }
}
