//! The sum of many identical dice, without adding them one at a time.

use num_bigint::{BigInt, Sign};
use num_traits::Zero;

use super::shape::{Cost, Shape};
use super::sum;
use super::weights::Weights;

pub fn repeated(die: &Weights, dice: u32) -> Weights {
    let shape = Shape::of(die);
    match dice {
        0 => Weights::certain(0),
        _ if recurrence_cost(shape, dice).beats(one_by_one_cost(shape, dice)) => {
            by_recurrence(die, dice, shape.step.max(1) as i64)
        }
        _ => (1..dice).fold(die.clone(), |so_far, _| sum::sum(&so_far, die)),
    }
}

pub fn cost(die: Shape, dice: u32) -> Cost {
    let (recurrence, one_by_one) = (recurrence_cost(die, dice), one_by_one_cost(die, dice));
    if recurrence.beats(one_by_one) { recurrence } else { one_by_one }
}

fn recurrence_cost(die: Shape, dice: u32) -> Cost {
    let result = die.times(dice);
    let terms = (3.0 * die.len).min(4.0 * die.runs) + 1.0;
    let nanos = result.slots() * terms * (result.multiply_nanos(die) + 30.0);
    Cost { nanos, bytes: result.slots() * result.bytes_each() }
}

fn one_by_one_cost(die: Shape, dice: u32) -> Cost {
    let all_but_one = die.times(dice.saturating_sub(1));
    let last = if dice > 1 { sum::cost(all_but_one, die) } else { Cost::default() };
    // The sums grow steadily, so on average they cost at most half as much as the last.
    Cost { nanos: last.nanos * f64::from(dice) / 2.0, bytes: last.bytes + all_but_one.bytes() }
}

/// With the die as a polynomial P, the sum of N dice is F = P^N, so P·xF' = N·xP'·F. Comparing
/// coefficients gives each weight of F from the ones before it.
///
/// Both sides are first multiplied by (1 − x)². That cancels every term inside a run of equal
/// weights, and leaves three terms for a plain die however many sides it has.
fn by_recurrence(die: &Weights, dice: u32, step: i64) -> Weights {
    let p = die.slots(step);
    let coefficient = |k: Option<usize>| match k.and_then(|k| Some((k, *p.get(k)?))) {
        Some((k, weight)) => [1, dice as usize * k].map(|by| BigInt::from(weight * by)),
        None => [BigInt::ZERO, BigInt::ZERO],
    };
    let terms: Vec<(usize, [BigInt; 2])> = (1..p.len() + 2)
        .map(|k| {
            let [here, back, further] = [0, 1, 2].map(|by| coefficient(k.checked_sub(by)));
            (k, [0, 1].map(|side| &here[side] - &back[side] * 2 + &further[side]))
        })
        .filter(|(_, sides)| !sides.iter().all(BigInt::is_zero))
        .collect();

    let lead = BigInt::from_biguint(Sign::Plus, p[0].clone());
    let mut f = vec![lead.pow(dice)];
    for n in 1..=(p.len() - 1) * dice as usize {
        let reachable = terms.iter().take_while(|(k, _)| *k <= n);
        let total: BigInt = reachable.map(|(k, [a, b])| (b - a * (n - k)) * &f[n - k]).sum();
        f.push(total / (&lead * n));
    }
    let weights = f.into_iter().map(|weight| weight.into_parts().1);
    Weights::from_slots(die.low() * i64::from(dice), step, weights)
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
