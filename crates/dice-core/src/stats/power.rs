//! What the test of fairness can catch, and what it may miss.

use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::Binomial;
use super::fit::pools;
use super::normal::normal_tail;

/// Fair dice are called surprising this often.
pub const LEVEL: f64 = 0.05;
/// A bias counts as caught when the test finds it this often.
const POWER: f64 = 0.8;

/// A bias, and a number of rolls that catch it four times in five. One result comes up too often,
/// and the others give way in proportion.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bias {
    result: i64,
    fair: f64,
    biased: f64,
    rolls: u64,
}

impl Bias {
    /// The favoured result: the likeliest of those with at most an even chance.
    pub fn result(self) -> i64 {
        self.result
    }

    /// Its chance on fair dice.
    pub fn fair(self) -> f64 {
        self.fair
    }

    /// Its chance on the biased ones.
    pub fn biased(self) -> f64 {
        self.biased
    }

    /// How many rolls catch that.
    pub fn rolls(self) -> u64 {
        self.rolls
    }
}

/// A test, as the result that a bias favours sees it.
struct Test {
    rolls: u64,
    /// The fair chance of the result, and of the cell that it is pooled in.
    fair: f64,
    cell: f64,
    /// The degrees of freedom among the other cells.
    others: usize,
    critical: f64,
}

/// The least bias that so many rolls catch. Rolls too few for chi-square bring their own
/// `critical` value; the other results' part is then left out, which understates the power.
pub fn least_caught(
    results: &[i64],
    chances: &[f64],
    rolls: u64,
    critical: Option<f64>,
) -> Option<Bias> {
    let place = favoured(chances)?;
    let fair = chances[place];
    let test = match critical {
        Some(critical) => Test { rolls, fair, cell: fair, others: 0, critical },
        None => Test::pooled(chances, place, rolls)?,
    };
    // The search is by ratio, since the excess may be of any size.
    let biased = |log: f64| (fair + log.exp()).min(1.0);
    let catches = |log: f64| test.power(biased(log)) >= POWER;
    let least = catches(0.0).then(|| least(-35.0, 0.0, &catches))?;
    Some(Bias { result: results[place], fair, biased: biased(least), rolls })
}

/// A result that comes up a tenth too often, with the rolls that catch it, rounded up to two
/// digits. `None` if 10^15 would not.
pub fn small(results: &[i64], chances: &[f64]) -> Option<Bias> {
    let place = favoured(chances)?;
    let (fair, biased) = (chances[place], 1.1 * chances[place]);
    let catches = |log: f64| {
        let test = Test::pooled(chances, place, 10f64.powf(log) as u64);
        test.is_some_and(|test| test.power(biased) >= POWER)
    };
    let log = catches(15.0).then(|| least(1.0, 15.0, &catches))?;
    let unit = 10u64.pow(log as u32 - 1);
    let rolls = (10f64.powf(log) as u64).next_multiple_of(unit);
    Some(Bias { result: results[place], fair, biased, rolls })
}

fn favoured(chances: &[f64]) -> Option<usize> {
    let places = (0..chances.len()).filter(|&place| chances[place] <= 0.5);
    places.max_by(|&a, &b| chances[a].total_cmp(&chances[b]))
}

impl Test {
    fn pooled(chances: &[f64], place: usize, rolls: u64) -> Option<Self> {
        let pools = pools(chances, rolls as f64);
        let others = pools.len().checked_sub(2)?;
        let cell = chances[pools.into_iter().find(|pool| pool.contains(&place))?].iter().sum();
        let is_rare = |value| chi_square_tail(others + 1, value) < LEVEL;
        let reach = 10.0 * (others as f64 + 1.0).sqrt();
        let critical = least(others as f64, others as f64 + reach, &is_rare);
        Some(Self { rolls, fair: chances[place], cell, others, critical })
    }

    /// The statistic is the favoured cell's binomial part, plus a fair chi-square of the other
    /// rolls among the other cells. Unlike the noncentral curve, this holds for large biases too.
    fn power(&self, biased: f64) -> f64 {
        let rolls = self.rolls as f64;
        let cell = 1.0 - (1.0 - self.cell) * (1.0 - biased) / (1.0 - self.fair);
        let fair = Binomial::new(self.rolls, self.cell);
        let caught = |&(count, chance): &(f64, f64)| {
            let short = self.critical - ((count - fair.mean()) / fair.deviation()).powi(2);
            let scale = (rolls - fair.mean()) / (rolls - count);
            chance * if short < 0.0 { 1.0 } else { chi_square_tail(self.others, short * scale) }
        };
        Binomial::new(self.rolls, cell).spread().iter().map(caught).sum()
    }
}

fn chi_square_tail(degrees: usize, value: f64) -> f64 {
    let degrees = degrees as f64;
    if degrees > 30.0 {
        // Wilson and Hilferty's cube root, which is good to 0.001 here and far quicker.
        let variance = 2.0 / (9.0 * degrees);
        return normal_tail(((value / degrees).cbrt() - 1.0 + variance) / variance.sqrt());
    }
    ChiSquared::new(degrees).ok().filter(|_| value.is_finite()).map_or(0.0, |curve| curve.sf(value))
}

/// Where `holds` starts to hold, given that it does at `high`.
fn least(mut low: f64, mut high: f64, holds: &dyn Fn(f64) -> bool) -> f64 {
    for _ in 0..16 {
        let middle = low.midpoint(high);
        (low, high) = if holds(middle) { (low, middle) } else { (middle, high) };
    }
    high
}
