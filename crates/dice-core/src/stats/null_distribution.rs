//! The null distribution of Pearson's statistic: the values that it takes for fair dice. It is
//! needed when the rolls are too few for the chi-square approximation.
//!
//! The rolls may still be very many, if nearly all of them give the likeliest result. So only the
//! other results are enumerated or simulated, and the likeliest one takes the rolls that remain.

use super::Binomial;
use crate::{Roller, Seeded, Sides, sort};

/// With more possible tallies than this, the distribution is simulated.
const MAX_TALLIES: f64 = 200_000.0;

/// A value of the statistic, or a number of rolls, with its probability.
type Weighted = (f64, f64);

#[derive(Clone, Debug)]
pub(super) struct NullDistribution {
    /// The values of the statistic, highest first.
    values: Vec<Weighted>,
    /// How many sets of rolls were simulated, or `None` if the distribution is exact.
    simulated_sets: Option<u32>,
}

impl NullDistribution {
    /// The exact distribution if that is quick, or else one from `sets` simulated sets of rolls.
    pub(super) fn new(chances: &[f64], rolls: u64, sets: u32, roller: &mut Seeded) -> Self {
        let others = OtherResults::new(chances, rolls);
        let sizes = Binomial::new(rolls, others.total_chance).probabilities();
        let tallies: f64 = sizes.iter().map(|&(size, _)| others.number_of_tallies(size)).sum();
        let is_exact = tallies <= MAX_TALLIES;
        let mut values =
            if is_exact { others.enumerate(&sizes) } else { others.simulate(&sizes, sets, roller) };
        sort::by(&mut values, |a, b| b.0.total_cmp(&a.0));
        Self { values, simulated_sets: (!is_exact).then_some(sets) }
    }

    pub(super) fn simulated_sets(&self) -> Option<u32> {
        self.simulated_sets
    }

    /// The probability that the statistic is at least this large.
    pub(super) fn upper_tail(&self, statistic: f64) -> f64 {
        // Equal values may differ by rounding, depending on the order of their terms.
        let lowest_equal = statistic - statistic.abs() * 1e-9 - 1e-9;
        let as_large = self.values.iter().take_while(|(value, _)| *value >= lowest_equal);
        as_large.map(|(_, probability)| probability).sum::<f64>().min(1.0)
    }

    /// The probability that the statistic is at most this large.
    pub(super) fn lower_tail(&self, statistic: f64) -> f64 {
        let just_above = statistic * (1.0 + 1e-7) + 1e-7;
        1.0 - self.upper_tail(just_above)
    }

    pub(super) fn p_value(&self, statistic: f64) -> f64 {
        self.as_p_value(self.upper_tail(statistic))
    }

    /// A threshold just above every value whose p-value is `level` or more.
    pub(super) fn critical_value(&self, level: f64) -> f64 {
        let mut tail = 0.0;
        for &(value, probability) in &self.values {
            tail += probability;
            if self.as_p_value(tail) >= level {
                return value * (1.0 + 1e-7) + 1e-7;
            }
        }
        0.0
    }

    /// In a Monte Carlo test the real rolls count as one more set, so that p is never too small.
    fn as_p_value(&self, tail: f64) -> f64 {
        match self.simulated_sets.map(f64::from) {
            Some(sets) => ((tail * sets).round() + 1.0) / (sets + 1.0),
            None => tail,
        }
    }
}

/// Pearson's statistic with nothing pooled, computed in the same way as the distribution's values.
pub(super) fn statistic(chances: &[f64], counts: &[u64]) -> f64 {
    let others = OtherResults::new(chances, counts.iter().sum());
    let mut counts = counts.to_vec();
    counts.remove(likeliest(chances));
    let mut statistic = others.fixed_part(counts.iter().sum::<u64>() as f64);
    for (result, &count) in counts.iter().enumerate() {
        statistic += others.term(result, count as f64);
    }
    statistic.clamp(0.0, f64::MAX)
}

/// The statistic is largest when every roll gives the rarest result.
pub(super) fn largest_statistic(chances: &[f64], rolls: u64) -> f64 {
    let rarest = chances.iter().copied().fold(1.0, f64::min);
    (rolls as f64 * (1.0 / rarest - 1.0)).min(f64::MAX)
}

fn likeliest(chances: &[f64]) -> usize {
    (0..chances.len()).max_by(|&a, &b| chances[a].total_cmp(&chances[b])).unwrap_or(0)
}

/// Every result but the likeliest. A "size" is the number of rolls that give one of them.
struct OtherResults {
    chances: Vec<f64>,
    total_chance: f64,
    rolls: f64,
}

impl OtherResults {
    fn new(chances: &[f64], rolls: u64) -> Self {
        let mut others = chances.to_vec();
        others.remove(likeliest(chances));
        Self { total_chance: others.iter().sum(), chances: others, rolls: rolls as f64 }
    }

    /// The ways to share `size` rolls among these results: C(size + results - 1, size).
    fn number_of_tallies(&self, size: f64) -> f64 {
        let dividers = self.chances.len() as f64 - 1.0;
        (1..=size as u32).map(f64::from).map(|roll| (dividers + roll) / roll).product()
    }

    /// Each result adds (O - E)² / E = O² / E - 2 O + E to the statistic. This is the sum of all
    /// that depends only on the size: the likeliest result's whole part, and the others' -2 O + E.
    fn fixed_part(&self, size: f64) -> f64 {
        let expected = self.rolls * self.total_chance;
        let likeliest_part = (size - expected).powi(2) / (self.rolls - expected);
        likeliest_part - 2.0 * size + expected
    }

    /// A result's O² / E, which is 0 if it never came up.
    fn term(&self, result: usize, count: f64) -> f64 {
        count * count / (self.rolls * self.chances[result])
    }

    /// The statistic of every possible tally, with its multinomial probability.
    fn enumerate(&self, sizes: &[Weighted]) -> Vec<Weighted> {
        let mut values = Vec::new();
        for &(size, probability) in sizes {
            self.share_rolls(size as u32, 0, (self.fixed_part(size), probability), &mut values);
        }
        values
    }

    /// Adds every way to share `rolls` among the results from `first` on to a partial tally.
    fn share_rolls(&self, rolls: u32, first: usize, partial: Weighted, values: &mut Vec<Weighted>) {
        if rolls == 0 {
            values.push(partial);
            return;
        }
        for result in first..self.chances.len() {
            let (statistic, mut probability) = partial;
            let chance = self.chances[result] / self.total_chance;
            for count in 1..=rolls {
                probability *= chance * f64::from(rolls - count + 1) / f64::from(count);
                let extended = (statistic + self.term(result, count.into()), probability);
                self.share_rolls(rolls - count, result + 1, extended, values);
            }
        }
    }

    fn simulate(&self, sizes: &[Weighted], sets: u32, roller: &mut Seeded) -> Vec<Weighted> {
        let size_totals = running_totals(sizes.iter().map(|&(_, probability)| probability));
        let result_totals = running_totals(self.chances.iter().copied());
        let mut values = Vec::new();
        for _ in 0..sets {
            let (size, _) = sizes[pick(&size_totals, roller)];
            let mut results =
                Vec::from_iter((0..size as u32).map(|_| pick(&result_totals, roller)));
            results.sort_unstable();
            let runs = results.chunk_by(|a, b| a == b);
            let terms: f64 = runs.map(|run| self.term(run[0], run.len() as f64)).sum();
            values.push((self.fixed_part(size) + terms, 1.0 / f64::from(sets)));
        }
        values
    }
}

fn running_totals(weights: impl Iterator<Item = f64>) -> Vec<f64> {
    let add = |total: &mut f64, weight| {
        *total += weight;
        Some(*total)
    };
    weights.scan(0.0, add).collect()
}

/// A random index, by inverse transform sampling from the running totals of its weights.
fn pick(totals: &[f64], roller: &mut Seeded) -> usize {
    // Two rolls of this die are the digits of a uniform fraction with 52 bits.
    const DIGIT: Sides = Sides::new(1 << 26).expect("a die with sides");
    let base = f64::from(DIGIT.get());
    let high = f64::from(roller.roll(DIGIT) - 1);
    let low = f64::from(roller.roll(DIGIT) - 1);
    let fraction = (high + low / base) / base;
    let last = totals.len() - 1;
    totals[..last].partition_point(|&total| total <= fraction * totals[last])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Scripted, Seed};

    #[test]
    fn enumeration_and_simulation_agree_with_every_roll_of_an_uneven_die() {
        let result_of_face = [0, 1, 1, 1, 2, 2];
        let chances = [1.0 / 6.0, 0.5, 1.0 / 3.0];
        let pearson = |mut script: Scripted| {
            let mut counts = [0; 3];
            for _ in 0..5 {
                counts[result_of_face[script.roll(Sides::SIX) as usize - 1]] += 1;
            }
            let term = |(&count, chance): (&u64, f64)| {
                (count as f64 - 5.0 * chance).powi(2) / (5.0 * chance)
            };
            let by_definition: f64 = counts.iter().zip(chances).map(term).sum();
            assert!((by_definition - statistic(&chances, &counts)).abs() < 1e-9);
            by_definition
        };
        let all: Vec<f64> = Scripted::every_roll(Sides::SIX, 5).map(pearson).collect();
        let roller = &mut Seeded::new(Seed(1));
        let others = OtherResults::new(&chances, 5);
        let sizes = Binomial::new(5, others.total_chance).probabilities();
        let simulated = others.simulate(&sizes, 10_000, roller);
        let exact = NullDistribution::new(&chances, 5, 10_000, roller);
        for &seen in all.iter().step_by(97) {
            let brute = all.iter().filter(|&&other| other > seen - 1e-6).count() as f64 / 7776.0;
            let as_large = simulated.iter().filter(|(other, _)| *other > seen - 1e-6).count();
            assert!((exact.p_value(seen) - brute).abs() < 1e-9, "{seen}");
            assert!((as_large as f64 / 10_000.0 - brute).abs() < 0.02, "{seen}");
        }
    }
}
