//! The ways in which a loop can end, once [`loops`](super::loops) has found its Markov chains.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::meter::past_limit;
use crate::exact::markov::Chain;
use crate::exact::weights::Weights;
use crate::notation::diagnostic::Diagnostic;
use crate::notation::tree::Slot;

/// A loop's outcomes in every case.
pub(super) struct SolvedLoop {
    cases: Vec<Case>,
    /// The index of each case, by the keys of the variables that the loop reads.
    case_indexes: HashMap<Vec<i64>, usize>,
    /// The keys of every roll that ends the loop in any case, rising.
    last_keys: Vec<i64>,
    /// See [`step_uses`](super::step_uses).
    pub interval_starts: Vec<u64>,
    pub steps_slot: Option<Slot>,
    /// Over all cases.
    pub mean_steps: f64,
}

/// A case whose chain is known, but not solved yet.
pub(super) struct ExploredCase {
    pub chain: Chain,
    pub ending_keys: Vec<i64>,
}

/// A loop, with the variables that it reads fixed.
pub(super) struct Case {
    pub chain: Arc<Chain>,
    /// The chain's endings, by the key of the last roll.
    pub endings: HashMap<i64, usize>,
    /// The ways of each outcome, by the key that [`SolvedLoop::outcome`] reads.
    pub outcomes: Weights,
}

/// How a loop ended.
pub(super) struct LoopOutcome {
    pub last_key: i64,
    /// The index of the interval that the number of steps is in.
    pub interval: usize,
    /// The first step of that interval.
    pub steps: i64,
}

impl SolvedLoop {
    /// Solves the chains of some cases, each of which comes with its chance.
    pub(super) fn new(
        cases: Vec<(ExploredCase, f64)>,
        case_indexes: HashMap<Vec<i64>, usize>,
        interval_starts: Vec<u64>,
        steps_slot: Option<Slot>,
    ) -> Self {
        let last_keys: BTreeSet<i64> =
            cases.iter().flat_map(|(case, _)| &case.ending_keys).copied().collect();
        let mut solved = Self {
            cases: Vec::new(),
            case_indexes,
            last_keys: last_keys.into_iter().collect(),
            interval_starts,
            steps_slot,
            mean_steps: 0.0,
        };
        for (case, chance) in cases {
            solved.add_case(case, chance);
        }
        solved
    }

    pub(super) fn cases(&self) -> &[Case] {
        &self.cases
    }

    pub(super) fn case_index(&self, dependency_keys: &[i64]) -> Result<usize, Diagnostic> {
        self.case_indexes.get(dependency_keys).copied().ok_or_else(past_limit)
    }

    pub(super) fn case(&self, dependency_keys: &[i64]) -> Result<&Case, Diagnostic> {
        Ok(&self.cases[self.case_index(dependency_keys)?])
    }

    /// The keys of the outcomes run from 0 up to this.
    pub(super) fn outcome_count(&self) -> i64 {
        (self.last_keys.len() * self.interval_starts.len()) as i64
    }

    pub(super) fn outcome(&self, key: i64) -> LoopOutcome {
        let interval = key as usize / self.last_keys.len();
        let last_key = self.last_keys[key as usize % self.last_keys.len()];
        LoopOutcome { last_key, interval, steps: self.interval_starts[interval] as i64 }
    }

    fn outcome_key(&self, interval: usize, last_key: i64) -> i64 {
        let index = self.last_keys.partition_point(|&key| key < last_key);
        (interval * self.last_keys.len() + index) as i64
    }

    /// Solves one case's chain, and adds it with the chance of that case.
    fn add_case(&mut self, explored: ExploredCase, chance: f64) {
        let ExploredCase { chain, ending_keys } = explored;
        let absorption = chain.absorption();
        // A case may be too rare for an f64, and its mean too large for one.
        self.mean_steps += (chance * absorption.mean_steps.value()).max(0.0);
        let mut outcomes = Vec::new();
        let by_interval = chain.endings_by_interval(&absorption, &self.interval_starts);
        for (interval, endings) in by_interval.into_iter().enumerate() {
            let keys = ending_keys.iter().map(|&last_key| self.outcome_key(interval, last_key));
            outcomes.extend(keys.zip(endings));
        }
        let outcomes = outcomes.into_iter().collect();
        let endings = ending_keys.into_iter().zip(0..).collect();
        self.cases.push(Case { chain: Arc::new(chain), endings, outcomes });
    }
}
