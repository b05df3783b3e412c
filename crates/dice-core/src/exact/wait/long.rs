//! The chances of a long wait, in floating point.
//!
//! An exact chance gains digits with every step, so a [`Distribution`] lists only the first
//! thousand results of a wait. Floating-point numbers do not grow, and a chain's transition matrix
//! can be squared to take 2, 4, 8, ... steps at once. That reaches a trillion steps in forty squarings.

use num_bigint::BigUint;

use super::Component;
use crate::exact::markov::Chain;
use crate::exact::{Distribution, Event, Fraction};

/// The most multiplications for squaring matrices. It allows for a chain of about 600 states.
const MAX_MULTIPLICATIONS: f64 = 6e9;
/// Past this many steps, rounding errors could move a median by a whole step.
const MAX_STEPS: f64 = 1e14;
/// The most by which a chance may be off.
const CHANCE_ERROR: f64 = 1e-12;

/// The chance of going from each place (a row) to each other (a column). The places are a chain's
/// states and then its endings, each of which leads only to itself.
type Matrix = Vec<Vec<f64>>;

/// A waiting time whose listed results leave much of the chance in the tail.
#[derive(Debug)]
pub(crate) struct LongWait {
    components: Vec<FloatComponent>,
    interval_starts: Vec<u64>,
    /// At most 1 wait in 100 is longer than this.
    horizon: i64,
}

/// A [`Component`] in floating point.
#[derive(Debug)]
struct FloatComponent {
    state_count: usize,
    /// The matrices of 1, 2, 4, 8, ... steps.
    powers: Vec<Matrix>,
    weights: Vec<Vec<f64>>,
}

impl LongWait {
    /// `None` if these are not the odds of such a wait, or if it is past the limits above.
    pub(crate) fn of(odds: &Distribution) -> Option<Self> {
        let wait = odds.wait()?;
        if odds.tail()?.ways() * super::TAIL_ONE_IN < *odds.total_ways() {
            return None;
        }
        // By Chebyshev's inequality, at most 1% lies ten standard deviations past the mean.
        let horizon = odds.mean().value() + 10.0 * odds.deviation().value();
        let squarings = horizon.log2().ceil();
        let places = |chain: &Chain| (chain.states().len() + chain.ending_count()) as f64;
        let per_squaring: f64 = wait.components.iter().map(|it| places(&it.chain).powi(3)).sum();
        if horizon > MAX_STEPS || squarings * per_squaring > MAX_MULTIPLICATIONS {
            return None;
        }
        let convert = |it| FloatComponent::new(it, &wait.weight_total, squarings as usize);
        Some(Self {
            components: wait.components.iter().map(convert).collect::<Option<_>>()?,
            interval_starts: wait.interval_starts.clone(),
            horizon: horizon.ceil() as i64,
        })
    }

    /// The chance of a wait from `first` to `last`, where `i64::MAX` means no limit.
    pub(crate) fn chance(&self, first: i64, last: i64) -> Fraction {
        const SCALE: u128 = 1 << 100;
        let chance = match last {
            i64::MAX => 1.0 - self.share(1, first.saturating_sub(1)),
            _ => self.share(first, last),
        };
        let scaled = chance.clamp(0.0, 1.0) * SCALE as f64;
        Fraction::new(scaled as u128, SCALE).with_error(CHANCE_ERROR)
    }

    /// The chance of the event, unless it has `even` or `odd` in it.
    pub(crate) fn chance_of(&self, event: &Event) -> Option<Fraction> {
        let ranges = event.disjoint_ranges()?;
        Some(ranges.into_iter().map(|(first, last)| self.chance(first, last)).sum())
    }

    /// The least number of steps within which this share of waits have ended.
    pub(crate) fn quantile(&self, share: f64) -> i64 {
        let (mut too_few, mut enough) = (0, self.horizon);
        while self.share(1, enough) < share {
            enough *= 2;
        }
        while enough - too_few > 1 {
            let middle = i64::midpoint(too_few, enough);
            if self.share(1, middle) < share {
                too_few = middle;
            } else {
                enough = middle;
            }
        }
        enough
    }

    fn share(&self, first: i64, last: i64) -> f64 {
        let (first, last) = (first.max(0) as u64, last.max(0) as u64);
        let mut share = 0.0;
        for (interval, &start) in self.interval_starts.iter().enumerate() {
            let end = self.interval_starts.get(interval + 1).map_or(last, |next| next - 1);
            let (first, last) = (first.max(start), last.min(end));
            if first <= last {
                let shares = self.components.iter().map(|it| it.share(first, last, interval));
                share += shares.sum::<f64>();
            }
        }
        share
    }
}

impl FloatComponent {
    /// `None` if a weight is too large for an `f64`.
    fn new(exact: &Component<BigUint>, weight_total: &BigUint, squarings: usize) -> Option<Self> {
        let weight = |ways| Some(ratio(ways, weight_total)).filter(|weight| weight.is_finite());
        let rows = exact.weights.iter().map(|row| row.iter().map(weight).collect());
        let weights = rows.collect::<Option<_>>()?;

        let mut powers = vec![one_step(&exact.chain)];
        for last in 0..squarings {
            powers.push(powers[last].iter().map(|row| times(row, &powers[last])).collect());
        }
        Some(Self { state_count: exact.chain.states().len(), powers, weights })
    }

    /// The weighted chance of ending on a step from `first` to `last`, which lie in this interval.
    fn share(&self, first: u64, last: u64, interval: usize) -> f64 {
        let mut places = vec![0.0; self.powers[0].len()];
        places[0] = 1.0;
        places = self.advance(places, first - 1);
        // The runs that have ended already are dropped, since subtracting them would lose digits.
        places[self.state_count..].fill(0.0);
        places = self.advance(places, last - first + 1);
        let endings = places[self.state_count..].iter().zip(&self.weights[interval]);
        endings.map(|(chance, weight)| chance * weight).sum()
    }

    /// The chance of each place, this many steps later.
    fn advance(&self, mut places: Vec<f64>, mut steps: u64) -> Vec<f64> {
        // Once every run has ended, further steps change nothing.
        let is_running =
            |places: &[f64]| places[..self.state_count].iter().any(|it| it.is_normal());
        for (exponent, matrix) in self.powers.iter().enumerate().rev() {
            while steps >= 1 << exponent && is_running(&places) {
                places = times(&places, matrix);
                steps -= 1 << exponent;
            }
        }
        places
    }
}

fn one_step(chain: &Chain) -> Matrix {
    let state_count = chain.states().len();
    let size = state_count + chain.ending_count();
    let mut matrix = vec![vec![0.0; size]; size];
    for (row, state) in matrix.iter_mut().zip(chain.states()) {
        let all = state.to_states.iter().chain(&state.to_endings);
        let total: BigUint = all.map(|(_, ways)| ways).sum();
        for (next, ways) in &state.to_states {
            row[*next] += ratio(ways, &total);
        }
        for (ending, ways) in &state.to_endings {
            row[state_count + ending] += ratio(ways, &total);
        }
    }
    for (ending, row) in matrix.iter_mut().enumerate().skip(state_count) {
        row[ending] = 1.0;
    }
    matrix
}

/// The chance of each place after the matrix's steps.
fn times(places: &[f64], matrix: &Matrix) -> Vec<f64> {
    let mut product = vec![0.0; places.len()];
    // Processors are very slow with the smallest numbers, which could not change a result.
    for (chance, row) in places.iter().zip(matrix).filter(|(chance, _)| chance.is_normal()) {
        for (sum, entry) in product.iter_mut().zip(row) {
            *sum += chance * entry;
        }
    }
    // No chance is gained or lost. Without this, each squaring would double the rounding error.
    let total: f64 = product.iter().sum();
    if total > 0.0 {
        let scale = places.iter().sum::<f64>() / total;
        product.iter_mut().for_each(|chance| *chance *= scale);
    }
    product
}

fn ratio(ways: &BigUint, total: &BigUint) -> f64 {
    Fraction::new(ways.clone(), total.clone()).value()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::Expression;

    fn odds(dice: &str) -> Distribution {
        dice.parse::<Expression>().unwrap().analyse().unwrap().distribution().clone()
    }

    #[test]
    fn the_chances_agree_with_the_exact_ones() {
        for dice in [
            "let r = 4d6 until r = 24; rolls(r)",
            "let m = m + d{-1,1} until abs(m) = 20; rolls(m) given m > 0",
            "let n = d2; let r = d500 until r <= n; rolls(r) given rolls(r) > 300",
        ] {
            let exact = odds(dice);
            let wait = LongWait::of(&exact).unwrap();
            for (first, last) in [(1, 1), (-5, 301), (250, 2500), (2401, i64::MAX)] {
                let error = wait.chance(first, last) - exact.chance(&Event::between(first, last));
                assert!(error.value().abs() < CHANCE_ERROR, "{dice}: {first} to {last}");
            }
        }
    }

    #[test]
    fn the_median_of_a_geometric_wait_follows_its_formula() {
        for dice in [4, 9] {
            let line = format!("let r = {dice}d20 until r = {}; rolls(r)", 20 * dice);
            let median = 0.5f64.ln() / (-20f64.powi(-dice)).ln_1p();
            assert_eq!(LongWait::of(&odds(&line)).unwrap().quantile(0.5), median.ceil() as i64);
        }
    }

    #[test]
    fn an_event_counts_each_wait_once_however_far_it_reaches() {
        let wait = LongWait::of(&odds("let r = 4d20 until r = 80; rolls(r)")).unwrap();
        let chance = |event: &str| wait.chance_of(&event.parse().unwrap()).map(|it| it.value());
        let longer_than = |steps: f64| (steps * (-1.0 / 160_000f64).ln_1p()).exp();
        for (event, expected) in [
            (">200000", longer_than(2e5)),
            ("1-90000 or 50000-100000 or >300000", 1.0 - longer_than(1e5) + longer_than(3e5)),
            ("1-1000000000000000000", 1.0),
        ] {
            assert!((chance(event).unwrap() - expected).abs() < CHANCE_ERROR, "{event}");
        }
        assert_eq!(chance("even"), None);
    }

    #[test]
    fn a_wait_whose_results_are_listed_needs_no_floating_point() {
        assert!(LongWait::of(&odds("let r = d6 until r = 6; rolls(r)")).is_none());
    }
}
