//! The sum of many identical dice, which is a power of one die's polynomial.

use num_bigint::BigInt;
use num_traits::Zero;

use super::convolution;
use super::cost::Cost;
use super::shape::Shape;
use super::weights::Weights;

/// The sum of this many independent rolls of one die, by the quicker of two methods.
pub(crate) fn repeated(die: &Weights, dice: u32) -> Weights {
    if dice == 0 {
        return Weights::certain(0);
    }
    let shape = Shape::of(die);
    if is_recurrence_quicker(shape, dice) {
        by_recurrence(die, dice, shape.step.max(1) as i64)
    } else {
        one_by_one(die, dice)
    }
}

/// The cost of [`repeated`]. See [`cost`](super::cost) for how it was measured.
pub(crate) fn cost(die: Shape, dice: u32) -> Cost {
    if is_recurrence_quicker(die, dice) {
        recurrence_cost(die, dice)
    } else {
        one_by_one_cost(die, dice)
    }
}

fn is_recurrence_quicker(die: Shape, dice: u32) -> bool {
    recurrence_cost(die, dice).beats(one_by_one_cost(die, dice))
}

fn recurrence_cost(die: Shape, dice: u32) -> Cost {
    let result = die.times(dice);
    let terms = (3.0 * die.len).min(4.0 * die.runs) + 1.0;
    let nanos = result.dense_len() * terms * (result.multiply_nanos(die) + 30.0);
    Cost { nanos, bytes: result.dense_len() * result.bytes_each() }
}

fn one_by_one_cost(die: Shape, dice: u32) -> Cost {
    let all_but_one = die.times(dice.saturating_sub(1));
    let last = if dice > 1 { convolution::cost(all_but_one, die) } else { Cost::default() };
    // The sums grow steadily, so on average they cost at most half as much as the last.
    Cost { nanos: last.nanos * f64::from(dice) / 2.0, bytes: last.bytes + all_but_one.bytes() }
}

/// Adds one die at a time, to at least one.
pub(crate) fn one_by_one(die: &Weights, dice: u32) -> Weights {
    (1..dice).fold(die.clone(), |so_far, _| convolution::sum(&so_far, die))
}

/// J. C. P. Miller's recurrence for the power of a polynomial.
///
/// With the die as a polynomial P, the sum of N dice is F = P^N, so P·xF' = N·xP'·F. Comparing
/// coefficients gives each weight of F from the ones before it.
fn by_recurrence(die: &Weights, dice: u32, step: i64) -> Weights {
    let p: Vec<BigInt> = die.to_dense(step).into_iter().map(|it| it.clone().into()).collect();
    let terms = recurrence_terms(&p, dice);
    let mut f = vec![p[0].pow(dice)];
    for n in 1..=(p.len() - 1) * dice as usize {
        let mut total = BigInt::ZERO;
        for RecurrenceTerm { lag, left, right } in terms.iter().take_while(|term| term.lag <= n) {
            total += (right - left * (n - lag)) * &f[n - lag];
        }
        f.push(total / (&p[0] * n));
    }
    let weights = f.into_iter().map(|weight| weight.into_parts().1);
    Weights::from_dense(die.low() * i64::from(dice), step, weights)
}

/// The coefficients of x^lag on the two sides of the equation: in P, and in N·xP'.
struct RecurrenceTerm {
    lag: usize,
    left: BigInt,
    right: BigInt,
}

/// Both sides are first multiplied by (1 − x)². That cancels every term inside a run of equal
/// weights, and leaves three terms for a fair die, however many sides it has.
fn recurrence_terms(p: &[BigInt], dice: u32) -> Vec<RecurrenceTerm> {
    const ONE_MINUS_X_SQUARED: [i32; 3] = [1, -2, 1];
    let mut terms = Vec::new();
    for lag in 1..p.len() + 2 {
        let mut term = RecurrenceTerm { lag, left: BigInt::ZERO, right: BigInt::ZERO };
        for (k, factor) in (0..=lag).rev().zip(ONE_MINUS_X_SQUARED) {
            if let Some(coefficient) = p.get(k) {
                term.left += coefficient * factor;
                term.right += coefficient * factor * k * dice;
            }
        }
        if !(term.left.is_zero() && term.right.is_zero()) {
            terms.push(term);
        }
    }
    terms
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded_cases(256))]

        #[test]
        fn the_recurrence_agrees_with_adding_one_die_at_a_time(
            faces in prop::collection::vec((-6..6i64, 1..3u32), 1..12),
            dice in 1..9u32,
        ) {
            let die: Weights = faces.into_iter().map(|(face, ways)| (2 * face, ways.into())).collect();
            let add_one = |so_far: Weights, _| so_far.pairwise(&die, |x, y| x + y);
            prop_assert_eq!(by_recurrence(&die, dice, 2), (1..dice).fold(die.clone(), add_one));
        }
    }
}
