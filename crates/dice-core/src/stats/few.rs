//! How Pearson's statistic falls for fair dice, when rolls are too few for the chi-square curve.
//!
//! At most some hundreds are then expected outside the likeliest result, however many in all, so
//! only those are listed or drawn.

use super::Binomial;
use crate::{Roller, Seed, Seeded, Sides};

/// How many sets of fair rolls are drawn, when there are too many to list.
pub const DRAWS: u32 = 10_000;
const MAX_LISTED: f64 = 200_000.0;

/// Values of the statistic, falling, each with its chance.
#[derive(Clone, Debug)]
pub struct Law {
    values: Vec<(f64, f64)>,
    pub is_exact: bool,
}

/// The results other than the likeliest.
struct Rest {
    chances: Vec<f64>,
    share: f64,
    rolls: f64,
}

impl Law {
    pub fn of(chances: &[f64], rolls: u64, seed: Seed) -> Self {
        let rest = Rest::of(chances, rolls).0;
        let sizes = Binomial::new(rolls, rest.share).spread();
        let others = rest.chances.len() as f64;
        let tallies = |size: f64| -> f64 {
            (1..=size as u32).map(|roll| (others - 1.0) / f64::from(roll) + 1.0).product()
        };
        let is_exact = sizes.iter().map(|&(size, _)| tallies(size)).sum::<f64>() <= MAX_LISTED;
        let mut values = Vec::new();
        if is_exact {
            for &(size, chance) in &sizes {
                rest.list(0, size as u32, (rest.base(size), chance), &mut values);
            }
        } else {
            values = rest.draw(&sizes, seed);
        }
        values.sort_by(|a, b| b.0.total_cmp(&a.0));
        Self { values, is_exact }
    }

    /// How often the statistic is at least this large.
    pub fn p_value(&self, statistic: f64) -> f64 {
        let as_large = |(value, _): &&(f64, f64)| *value >= statistic * (1.0 - 1e-9) - 1e-9;
        self.with_the_sample(self.values.iter().take_while(as_large).map(|(_, odds)| odds).sum())
    }

    /// The largest value whose p-value is not below `level`.
    pub fn critical(&self, level: f64) -> f64 {
        let mut tail = 0.0;
        let usual = self.values.iter().find(|(_, chance)| {
            tail += chance;
            self.with_the_sample(tail) >= level
        });
        usual.map_or(0.0, |(value, _)| value * (1.0 + 1e-8) + 1e-8)
    }

    /// The rolls under test count as one more draw, so that a simulated p-value is never too small.
    fn with_the_sample(&self, tail: f64) -> f64 {
        let draws = f64::from(DRAWS);
        if self.is_exact { tail.min(1.0) } else { ((tail * draws).round() + 1.0) / (draws + 1.0) }
    }
}

/// Pearson's statistic with nothing pooled.
pub fn statistic(chances: &[f64], counts: &[u64]) -> f64 {
    let (rest, likeliest) = Rest::of(chances, counts.iter().sum());
    let counts = [&counts[..likeliest], &counts[likeliest + 1..]].concat();
    let terms = counts.iter().enumerate().map(|(result, &count)| rest.term(result, count as f64));
    (rest.base(counts.iter().sum::<u64>() as f64) + terms.sum::<f64>()).clamp(0.0, f64::MAX)
}

impl Rest {
    /// Also gives the place of the likeliest result.
    fn of(chances: &[f64], rolls: u64) -> (Self, usize) {
        let places = 0..chances.len();
        let likeliest = places.max_by(|&a, &b| chances[a].total_cmp(&chances[b])).unwrap_or(0);
        let chances = [&chances[..likeliest], &chances[likeliest + 1..]].concat();
        (Self { share: chances.iter().sum(), chances, rolls: rolls as f64 }, likeliest)
    }

    /// The part of the statistic that depends only on how many rolls missed the likeliest result.
    fn base(&self, size: f64) -> f64 {
        let expected = self.rolls * self.share;
        (size - expected).powi(2) / (self.rolls - expected) - 2.0 * size + expected
    }

    fn term(&self, result: usize, count: f64) -> f64 {
        count * count / (self.rolls * self.chances[result])
    }

    /// Adds every way to share `left` rolls among the results from `first` on.
    fn list(&self, first: usize, left: u32, so_far: (f64, f64), values: &mut Vec<(f64, f64)>) {
        if left == 0 {
            return values.push(so_far);
        }
        for result in first..self.chances.len() {
            let mut chance = so_far.1;
            for count in 1..=left {
                chance *= self.chances[result] / self.share * f64::from(left - count + 1);
                chance /= f64::from(count);
                let statistic = so_far.0 + self.term(result, count.into());
                self.list(result + 1, left - count, (statistic, chance), values);
            }
        }
    }

    fn draw(&self, sizes: &[(f64, f64)], seed: Seed) -> Vec<(f64, f64)> {
        const FINE: Sides = Sides::new(1 << 26).expect("a die with sides");
        // No simulation reaches this batch, so these draws are independent of the rolls under test.
        let mut roller = Seeded::for_batch(seed, u64::MAX);
        let mut pick = |totals: &[f64]| {
            let mut digit = || f64::from(roller.roll(FINE) - 1);
            let share = (digit() + digit() / f64::from(FINE.get())) / f64::from(FINE.get());
            let last = totals.len() - 1;
            totals[..last].partition_point(|&total| total <= share * totals[last])
        };
        let size_totals = running_totals(sizes.iter().map(|&(_, chance)| chance).collect());
        let result_totals = running_totals(self.chances.clone());
        let draw = |_| {
            let size = sizes[pick(&size_totals)].0;
            let mut results: Vec<usize> = (0..size as u32).map(|_| pick(&result_totals)).collect();
            results.sort_unstable();
            let alike = results.chunk_by(|a, b| a == b);
            let terms: f64 = alike.map(|same| self.term(same[0], same.len() as f64)).sum();
            (self.base(size) + terms, 1.0 / f64::from(DRAWS))
        };
        (0..DRAWS).map(draw).collect()
    }
}

fn running_totals(mut numbers: Vec<f64>) -> Vec<f64> {
    (1..numbers.len()).for_each(|place| numbers[place] += numbers[place - 1]);
    numbers
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scripted;

    #[test]
    fn listing_and_drawing_agree_with_every_roll_of_an_uneven_die() {
        let (result_of_face, chances) = ([0, 1, 1, 1, 2, 2], [1.0 / 6.0, 0.5, 1.0 / 3.0]);
        let pearson = |mut script: Scripted| {
            let mut counts = [0; 3];
            (0..5).for_each(|_| counts[result_of_face[script.roll(Sides::SIX) as usize - 1]] += 1);
            let term =
                |(&count, chance): (&u64, f64)| (count as f64 - 5.0 * chance).powi(2) / chance;
            let plain = counts.iter().zip(chances).map(term).sum::<f64>() / 5.0;
            assert!((plain - statistic(&chances, &counts)).abs() < 1e-9);
            plain
        };
        let all: Vec<f64> = Scripted::every_roll(Sides::SIX, 5).map(pearson).collect();
        let rest = Rest::of(&chances, 5).0;
        let drawn = rest.draw(&Binomial::new(5, rest.share).spread(), Seed(1));
        let law = Law::of(&chances, 5, Seed(1));
        for &seen in all.iter().step_by(97) {
            let brute = all.iter().filter(|&&other| other > seen - 1e-6).count() as f64 / 7776.0;
            let simulated = drawn.iter().filter(|(other, _)| *other > seen - 1e-6).count();
            assert!((law.p_value(seen) - brute).abs() < 1e-9, "{seen}");
            assert!((simulated as f64 / f64::from(DRAWS) - brute).abs() < 0.02, "{seen}");
        }
    }
}
