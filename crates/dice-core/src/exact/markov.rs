//! Absorbing Markov chains, solved in exact fractions: how they end, and after how many steps.
//!
//! A chain moves at random among its *states* until it reaches an *ending* (an absorbing state).
//! With Q as the chances of moving between states, the fundamental matrix N = (I − Q)⁻¹ gives the
//! expected number of visits to each state, and everything else follows from those.

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Zero};

use super::Fraction;
use super::cost::{self, Cost};
use super::fraction::log10;
use super::gcd::{gcd, lcm};
use super::linear::{LinearSystem, RationalVector, SparseRow, SystemSize};

/// What one step from a state can lead to, and in how many ways.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Moves {
    pub to_states: SparseRow<BigUint>,
    pub to_endings: SparseRow<BigUint>,
}

impl Moves {
    fn total_ways(&self) -> BigUint {
        self.to_states.iter().chain(&self.to_endings).map(|(_, ways)| ways).sum()
    }
}

/// A state from which a chain can never end, and to which it keeps coming back.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Stuck(pub usize);

/// Checks that an ending can be reached from every state. A state past the end of `states` is one
/// that has not been explored yet, and is assumed to have a way out.
pub(crate) fn check_can_end(states: &[Moves]) -> Result<(), Stuck> {
    let mut predecessors = vec![Vec::new(); states.len()];
    let mut exits = Vec::new();
    for (state, transitions) in states.iter().enumerate() {
        if !transitions.to_endings.is_empty() {
            exits.push(state);
        }
        for &(next, _) in &transitions.to_states {
            predecessors.get_mut(next).unwrap_or(&mut exits).push(state);
        }
    }
    let mut is_marked = vec![false; states.len()];
    // Marks every state that leads to one of `targets`, and tells whether any was new.
    let mut mark_ancestors = |mut targets: Vec<usize>| {
        let mut found_new = false;
        while let Some(state) = targets.pop() {
            if !std::mem::replace(&mut is_marked[state], true) {
                found_new = true;
                targets.extend(&predecessors[state]);
            }
        }
        found_new
    };
    mark_ancestors(exits);
    // No state left can end. The last one to start a search leads only to states that lead back.
    let mut stuck = None;
    for state in 0..states.len() {
        if mark_ancestors(vec![state]) {
            stuck = Some(Stuck(state));
        }
    }
    stuck.map_or(Ok(()), Err)
}

/// A chain that starts in state 0 and is sure to end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Chain {
    states: Vec<Moves>,
    /// For each state, the ways of all its transitions together.
    totals: Vec<BigUint>,
    /// The least common multiple of those totals.
    step_ways: BigUint,
    ending_count: usize,
}

/// How a chain ends.
pub(crate) struct Absorption {
    /// The ways of each ending, in lowest terms.
    pub ending_ways: Vec<BigUint>,
    pub mean_steps: Fraction,
}

/// Expected values over a whole run of T steps, with w as the weight of the run's ending.
pub(crate) struct StepMoments {
    /// E[w·T]
    pub first: Fraction,
    /// E[w·T²]
    pub second: Fraction,
}

impl Chain {
    /// `states` has the transitions of every state, each with ways above zero.
    pub(crate) fn new(states: Vec<Moves>) -> Result<Self, Stuck> {
        check_can_end(&states)?;
        let totals: Vec<BigUint> = states.iter().map(Moves::total_ways).collect();
        let step_ways = totals.iter().fold(BigUint::one(), |common, total| lcm(&common, total));
        let endings = states.iter().flat_map(|state| &state.to_endings);
        let ending_count = endings.map(|(ending, _)| ending + 1).max().unwrap_or(0);
        Ok(Self { states, totals, step_ways, ending_count })
    }

    /// The transitions of every state.
    #[cfg(feature = "term")]
    pub(super) fn states(&self) -> &[Moves] {
        &self.states
    }

    pub(crate) fn ending_count(&self) -> usize {
        self.ending_count
    }

    /// A common denominator of every transition's chance.
    pub(crate) fn step_ways(&self) -> &BigUint {
        &self.step_ways
    }

    /// Whether the runs that reach an ending with a weight above zero have a greatest length. They
    /// have if no state on the way to such an ending can be visited twice.
    pub(crate) fn has_longest_run(&self, weights: &[BigUint]) -> bool {
        let mut predecessors = vec![Vec::new(); self.states.len()];
        let mut successors_left = Vec::new();
        let mut can_reach = Vec::new();
        for (state, Moves { to_states, to_endings }) in self.states.iter().enumerate() {
            to_states.iter().for_each(|&(next, _)| predecessors[next].push(state));
            successors_left.push(to_states.len());
            can_reach.push(to_endings.iter().any(|&(ending, _)| !weights[ending].is_zero()));
        }
        let all_states = 0..self.states.len();
        let mut to_visit: Vec<usize> = all_states.clone().filter(|&it| can_reach[it]).collect();
        while let Some(state) = to_visit.pop() {
            for &earlier in &predecessors[state] {
                if !std::mem::replace(&mut can_reach[earlier], true) {
                    to_visit.push(earlier);
                }
            }
        }
        // A topological sort, from the end. It never gets to a state that is part of a cycle.
        let is_last = |&state: &usize| !can_reach[state] || successors_left[state] == 0;
        let mut sorted: Vec<usize> = all_states.filter(is_last).collect();
        let mut next = 0;
        while let Some(&state) = sorted.get(next) {
            for &earlier in predecessors[state].iter().filter(|&&it| can_reach[it]) {
                successors_left[earlier] -= 1;
                if successors_left[earlier] == 0 {
                    sorted.push(earlier);
                }
            }
            next += 1;
        }
        sorted.len() == self.states.len()
    }

    /// The chance of each ending, and the mean number of steps.
    pub(crate) fn absorption(&self) -> Absorption {
        let visits = self.times_inverse(&self.system(-1), &self.start());
        let ways = self.ending_ways(&visits);
        let divisor = ways.iter().fold(BigUint::ZERO, |all, ways| gcd(&all, ways.magnitude()));
        Absorption {
            ending_ways: ways.iter().map(|ways| ways.magnitude() / &divisor).collect(),
            mean_steps: Fraction::new(visits.numerators.iter().sum::<BigInt>(), visits.denominator),
        }
    }

    /// The first two moments of the number of steps, with a weight on each ending. With weights
    /// of 1 they are the plain moments.
    pub(crate) fn step_moments(&self, weights: &[BigUint]) -> StepMoments {
        // N² is the sum of T·Q^(T−1) over all T, and N³ is the sum of T(T+1)/2·Q^(T−1).
        let system = self.system(-1);
        let visits = self.times_inverse(&system, &self.start());
        let squared = self.times_inverse(&system, &visits);
        let cubed = self.times_inverse(&system, &squared);
        let first = self.weighted_endings(&squared, weights);
        let second = self.weighted_endings(&cubed, weights) * 2.into() - first.clone();
        StepMoments { first, second }
    }

    /// The weighted chance of an odd number of steps, less that of an even number.
    pub(crate) fn odd_minus_even(&self, weights: &[BigUint]) -> Fraction {
        // (I + Q)⁻¹ is the sum of (−Q)^(T−1) over all T.
        self.weighted_endings(&self.times_inverse(&self.system(1), &self.start()), weights)
    }

    /// For 1, 2, 3, … steps without end: the ways of each ending at exactly that step, out of
    /// [`step_ways`](Self::step_ways) to the power of the steps.
    pub(crate) fn endings_by_step(&self) -> impl Iterator<Item = Vec<BigUint>> {
        let mut state_ways = vec![BigUint::ZERO; self.states.len()];
        state_ways[0] = BigUint::one();
        let scales: Vec<BigUint> = self.totals.iter().map(|it| &self.step_ways / it).collect();
        std::iter::repeat_with(move || {
            state_ways.iter_mut().zip(&scales).for_each(|(ways, scale)| *ways *= scale);
            let mut next_ways = vec![BigUint::ZERO; self.states.len()];
            let mut ending_ways = vec![BigUint::ZERO; self.ending_count];
            let reached = self.states.iter().zip(&state_ways).filter(|(_, ways)| !ways.is_zero());
            for (transitions, ways_so_far) in reached {
                for (next, ways) in &transitions.to_states {
                    next_ways[*next] += ways_so_far * ways;
                }
                for (ending, ways) in &transitions.to_endings {
                    ending_ways[*ending] += ways_so_far * ways;
                }
            }
            state_ways = next_ways;
            ending_ways
        })
    }

    /// The ways of each ending in each interval of steps, as `[interval][ending]`, over one total.
    /// `starts` has the first step of each interval, rising from 1. The last interval has no end.
    pub(crate) fn endings_by_interval(
        &self,
        all: &Absorption,
        starts: &[u64],
    ) -> Vec<Vec<BigUint>> {
        let mut intervals = Vec::new();
        let mut steps = self.endings_by_step();
        for bounds in starts.windows(2) {
            let mut sums = vec![BigUint::ZERO; self.ending_count];
            for endings in steps.by_ref().take((bounds[1] - bounds[0]) as usize) {
                for (sum, ways) in sums.iter_mut().zip(endings) {
                    *sum *= &self.step_ways;
                    *sum += ways;
                }
            }
            intervals.push((sums, self.step_ways.pow((bounds[1] - 1) as u32)));
        }
        let all_total: BigUint = all.ending_ways.iter().sum();
        let total = intervals.last().map_or(all_total.clone(), |(_, last)| lcm(last, &all_total));
        let scaled = |ways: &[BigUint], out_of: &BigUint| -> Vec<BigUint> {
            let scale = &total / out_of;
            ways.iter().map(|ways| ways * &scale).collect()
        };
        let mut table: Vec<_> = intervals.iter().map(|(ways, total)| scaled(ways, total)).collect();
        let mut rest = scaled(&all.ending_ways, &all_total);
        for interval in &table {
            rest.iter_mut().zip(interval).for_each(|(rest, ways)| *rest -= ways);
        }
        table.push(rest);
        table
    }

    fn start(&self) -> RationalVector {
        let mut numerators = vec![BigInt::ZERO; self.states.len()];
        numerators[0] = BigInt::one();
        RationalVector { numerators, denominator: BigUint::one() }
    }

    /// The transpose of I + sign·Q, with each state's row multiplied by its total to clear the
    /// fractions.
    fn system(&self, sign: i32) -> LinearSystem {
        let diagonal = |state: usize| vec![(state, BigInt::from(self.totals[state].clone()))];
        let mut matrix: Vec<_> = (0..self.states.len()).map(diagonal).collect();
        for (state, transitions) in self.states.iter().enumerate() {
            for (next, ways) in &transitions.to_states {
                matrix[*next].push((state, BigInt::from(ways.clone()) * sign));
            }
        }
        LinearSystem::new(matrix)
    }

    /// Multiplies a row vector by the inverse of the I ± Q that `system` was made from.
    fn times_inverse(&self, system: &LinearSystem, vector: &RationalVector) -> RationalVector {
        let mut product = system.solve(vector);
        for (numerator, total) in product.numerators.iter_mut().zip(&self.totals) {
            *numerator *= BigInt::from(total.clone());
        }
        product
    }

    /// The chance of each ending, one step after these visits to each state, as numerators over the
    /// visits' denominator. `visits` is from [`times_inverse`](Self::times_inverse).
    fn ending_ways(&self, visits: &RationalVector) -> Vec<BigInt> {
        let mut sums = vec![BigInt::ZERO; self.ending_count];
        for (state, transitions) in self.states.iter().enumerate() {
            let each_way = &visits.numerators[state] / BigInt::from(self.totals[state].clone());
            for (ending, ways) in &transitions.to_endings {
                sums[*ending] += &each_way * BigInt::from(ways.clone());
            }
        }
        sums
    }

    fn weighted_endings(&self, visits: &RationalVector, weights: &[BigUint]) -> Fraction {
        let endings = self.ending_ways(visits).into_iter().zip(weights);
        let sum: BigInt = endings.map(|(ways, weight)| ways * BigInt::from(weight.clone())).sum();
        Fraction::new(sum, visits.denominator.clone())
    }
}

/// The least that [`Chain::absorption`] can cost with this many states, if it can step back.
pub(crate) fn least_absorption_cost(states: usize) -> Cost {
    let states = states as f64;
    SystemSize { unknowns: states, entries: states, entry_bits: 1.0, bandwidths: [1.0; 2] }
        .solving_cost()
}

/// Estimates of the work above. See [`cost`] for how they were measured.
impl Chain {
    /// How much longer the numbers get with each step.
    pub(crate) fn bits_per_step(&self) -> f64 {
        log10(&self.step_ways) * std::f64::consts::LOG2_10
    }

    /// The cost of [`step_moments`](Self::step_moments): three solves, on ever longer numbers.
    pub(crate) fn moments_cost(&self) -> Cost {
        self.absorption_cost().times(6.0)
    }

    /// The cost of [`absorption`](Self::absorption).
    pub(crate) fn absorption_cost(&self) -> Cost {
        // Elimination fills in no entry that is further from the diagonal than a transition is.
        let (mut furthest_back, mut furthest_forward) = (0, 0);
        for (state, transitions) in self.states.iter().enumerate() {
            for &(next, _) in &transitions.to_states {
                furthest_back = furthest_back.max(state.saturating_sub(next));
                furthest_forward = furthest_forward.max(next.saturating_sub(state));
            }
        }
        let size = SystemSize {
            unknowns: self.states.len() as f64,
            entries: self.transition_count(),
            entry_bits: self.mean_entry_bits(),
            bandwidths: [furthest_back as f64, furthest_forward as f64],
        };
        let mut cost = size.solving_cost();
        // Each ending's ways are reduced by the divisor that they all share.
        cost.nanos +=
            self.ending_count as f64 * 4.0 * cost::multiply_nanos(size.words(), size.words());
        cost.bytes += self.ending_count as f64 * 2.0 * cost::entry_bytes(64.0 * size.words());
        cost
    }

    /// The cost of taking this many items from [`endings_by_step`](Self::endings_by_step).
    pub(crate) fn stepping_cost(&self, steps: f64) -> Cost {
        let average_words = cost::words(steps * self.bits_per_step() / 2.0);
        let product = cost::multiply_nanos(average_words, cost::words(self.mean_entry_bits()));
        let numbers = (self.states.len() + self.ending_count) as f64;
        Cost {
            nanos: steps * (self.transition_count() + self.ending_count as f64) * product,
            bytes: numbers * 32.0 * average_words,
        }
    }

    fn mean_entry_bits(&self) -> f64 {
        self.totals.iter().map(BigUint::bits).sum::<u64>() as f64 / self.totals.len() as f64
    }

    fn transition_count(&self) -> f64 {
        let count = |state: &Moves| state.to_states.len() + state.to_endings.len();
        self.states.iter().map(count).sum::<usize>() as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn transitions(to_states: &[(usize, u32)], to_endings: &[(usize, u32)]) -> Moves {
        let row = |row: &[(usize, u32)]| row.iter().map(|&(to, ways)| (to, ways.into())).collect();
        Moves { to_states: row(to_states), to_endings: row(to_endings) }
    }

    #[test]
    fn waiting_for_two_sixes_in_a_row_has_its_known_moments() {
        let none = transitions(&[(0, 5), (1, 1)], &[]);
        let one = transitions(&[(0, 10)], &[(0, 2)]);
        let chain = Chain::new(vec![none, one]).unwrap();
        let moments = chain.step_moments(&[BigUint::one()]);
        assert_eq!(chain.absorption().mean_steps, 42.into());
        assert_eq!(moments.first, 42.into());
        assert_eq!(moments.second, (1650 + 42 * 42).into());
    }

    #[test]
    fn a_gambler_with_300_states_is_ruined_as_the_formula_says() {
        // State n has n + 1 dollars, and wins 2 times in 5. Ending 1 is reaching 301 dollars.
        let state = |n: usize| match n {
            0 => transitions(&[(1, 2)], &[(0, 3)]),
            299 => transitions(&[(298, 3)], &[(1, 2)]),
            _ => transitions(&[(n - 1, 3), (n + 1, 2)], &[]),
        };
        let ways = Chain::new((0..300).map(state).collect()).unwrap().absorption().ending_ways;
        let [twos, threes] = [2u32, 3].map(|base| BigUint::from(base).pow(301));
        assert_eq!(
            Fraction::new(ways[1].clone(), &ways[0] + &ways[1]),
            Fraction::new(&twos / 2u32, threes - twos)
        );
    }

    #[test]
    fn a_stuck_chain_names_a_state_that_it_keeps_returning_to() {
        let start = transitions(&[(1, 1)], &[(0, 1)]);
        let to = |state| transitions(&[(state, 1)], &[]);
        assert_eq!(check_can_end(&[start.clone(), to(3), to(2), to(2)]), Err(Stuck(2)));
        assert_eq!(check_can_end(&[start, to(2)]), Ok(()), "state 2 is not explored yet");
    }
}
