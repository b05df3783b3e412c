//! The sum of two independent rolls, which is the convolution of their weights.

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::cost::Cost;
use super::shape::Shape;
use super::weights::Weights;

/// An algorithm for a convolution. All give the same result.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Convolution {
    /// Tries every pair of values. It is best when the values are few and far apart.
    Pairwise,
    /// Keeps a moving sum for each run of equal weights in the second roll. It is best when that
    /// roll is a single die.
    SlidingWindows,
    /// Multiplies two huge numbers. It is best when both rolls have many values.
    Kronecker,
}

/// The quickest way to add two rolls.
struct Quickest {
    algorithm: Convolution,
    swaps_rolls: bool,
    cost: Cost,
}

/// The sum of two independent rolls, by the algorithm that is estimated to be quickest.
pub(crate) fn sum(a: &Weights, b: &Weights) -> Weights {
    if a.len().min(b.len()) <= 1 {
        return a.pairwise(b, |x, y| x + y);
    }
    let a_shape = Shape::of(a);
    let b_shape = Shape::of(b);
    let step = a_shape.plus(b_shape).step.max(1) as i64;
    let Quickest { algorithm, swaps_rolls, .. } = choose(a_shape, b_shape);
    if swaps_rolls { algorithm.apply(b, a, step) } else { algorithm.apply(a, b, step) }
}

/// The cost of [`sum`]. See [`cost`](super::cost) for how it was measured.
pub(crate) fn cost(a: Shape, b: Shape) -> Cost {
    choose(a, b).cost
}

fn choose(a: Shape, b: Shape) -> Quickest {
    let choice = |algorithm: Convolution, swaps_rolls| {
        let cost = if swaps_rolls { algorithm.cost(b, a) } else { algorithm.cost(a, b) };
        Quickest { algorithm, swaps_rolls, cost }
    };
    let mut best = choice(Convolution::Pairwise, false);
    for other in [
        choice(Convolution::SlidingWindows, false),
        choice(Convolution::Kronecker, false),
        choice(Convolution::SlidingWindows, true),
    ] {
        if other.cost.beats(best.cost) {
            best = other;
        }
    }
    best
}

impl Convolution {
    /// Within each roll, the values must differ by multiples of `step`.
    pub(crate) fn apply(self, a: &Weights, b: &Weights, step: i64) -> Weights {
        let dense = match self {
            Self::Pairwise => return a.pairwise(b, |x, y| x + y),
            Self::SlidingWindows => by_sliding_windows(&a.to_dense(step), &b.to_dense(step)),
            Self::Kronecker => by_kronecker_substitution(&a.to_dense(step), &b.to_dense(step)),
        };
        Weights::from_dense(a.low() + b.low(), step, dense)
    }

    fn cost(self, a: Shape, b: Shape) -> Cost {
        let result = a.plus(b);
        let dense_bytes = result.dense_len() * result.bytes_each();
        match self {
            Self::Pairwise => a.pairwise_cost(b, result),
            Self::SlidingWindows => {
                // A smaller step puts zeros between the values, which breaks up every run.
                let runs = if b.step == result.step { b.runs } else { b.len };
                Cost { nanos: result.dense_len() * runs * a.multiply_nanos(b), bytes: dense_bytes }
            }
            Self::Kronecker => {
                let packed_words = |roll: Shape| {
                    Shape { step: result.step, ..roll }.dense_len() * (result.words() + 0.5)
                };
                let long = packed_words(a).max(packed_words(b));
                let short = packed_words(a).min(packed_words(b));
                // Toom-Cook multiplication takes n^1.465 steps.
                let nanos = 14.0 * long * short.powf(0.465) + 100.0 * result.dense_len();
                Cost { nanos, bytes: dense_bytes + 80.0 * (long + short) }
            }
        }
    }
}

/// A run of n equal weights in `b` adds that weight times the sum of n neighbouring weights of `a`.
fn by_sliding_windows(a: &[&BigUint], b: &[&BigUint]) -> Vec<BigUint> {
    let mut result = vec![BigUint::ZERO; a.len() + b.len() - 1];
    let mut run_start = 0;
    for run in b.chunk_by(|x, y| x == y) {
        let weight = run[0];
        let affected = &mut result[run_start..run_start + run.len() + a.len() - 1];
        run_start += run.len();
        if weight.is_zero() {
            continue;
        }
        let mut window = BigUint::ZERO;
        for (index, sum) in affected.iter_mut().enumerate() {
            if let Some(&entering) = a.get(index) {
                window += entering;
            }
            if let Some(leaving) = index.checked_sub(run.len()) {
                window -= a[leaving];
            }
            if weight.is_one() { *sum += &window } else { *sum += &window * weight }
        }
    }
    result
}

/// Writes each roll's weights as the digits of one number, in a base so large that nothing carries.
/// The digits of the product are then the weights of the sum.
fn by_kronecker_substitution(a: &[&BigUint], b: &[&BigUint]) -> Vec<BigUint> {
    let total_bits = |roll: &[&BigUint]| roll.iter().copied().sum::<BigUint>().bits() as usize;
    let u32s_per_weight = (total_bits(a) + total_bits(b)).div_ceil(32);
    let packed = |roll: &[&BigUint]| {
        let mut digits = Vec::with_capacity(roll.len() * u32s_per_weight);
        for (count, weight) in (1..).zip(roll) {
            digits.extend(weight.iter_u32_digits());
            digits.resize(count * u32s_per_weight, 0);
        }
        BigUint::new(digits)
    };
    let product = packed(a) * packed(b);
    product.to_u32_digits().chunks(u32s_per_weight).map(BigUint::from_slice).collect()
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
            prop_assert_eq!(&Convolution::SlidingWindows.apply(&a, &b, 3), &expected);
            prop_assert_eq!(&Convolution::Kronecker.apply(&a, &b, 3), &expected);
            prop_assert_eq!(&sum(&a, &b), &expected);
        }
    }
}
