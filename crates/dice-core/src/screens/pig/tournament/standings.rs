//! The result of a tournament, as plain data: each entry's score and rank.

use serde::Serialize;

use super::entries::Competitor;
use super::matches::ExactMatches;
use crate::pig::{PRECISION, Strategy};
use crate::sort;
use crate::stats::Estimate;

/// The z-score that 95% of a normal distribution lies below.
const ONE_SIDED_Z_95: f64 = 1.6449;

pub(super) struct Standings {
    /// In the order that the entries were given.
    pub entries: Vec<Standing>,
    /// `None` if every entry ties for first.
    pub lead: Option<Lead>,
    pub has_optimal: bool,
}

/// One entry's result. It serializes as one of the JSON document's `entries`.
#[derive(Serialize)]
pub(super) struct Standing {
    pub name: String,
    pub strategy: String,
    pub rank: usize,
    /// The mean of `against`.
    pub score: f64,
    /// The exact chance against each entry, averaged over both seats; `None` against itself.
    pub against: Vec<Option<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimate: Option<Estimate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub simulated_rank: Option<usize>,
}

/// An entry in first place, and the best entry that scores less.
pub(super) struct Lead {
    pub leader: usize,
    pub runner_up: usize,
    /// About how many games a pair a simulation needs to order these two correctly 95% of the time.
    pub games_needed: f64,
}

impl Standings {
    /// `simulated` has each entry's wins, if games were played.
    pub(super) fn new(
        entries: &[Competitor],
        exact: &ExactMatches,
        simulated: Option<&[Estimate]>,
    ) -> Self {
        let count = entries.len();
        let chances: Vec<Vec<Option<f64>>> =
            (0..count).map(|entry| chances_against(entry, count, exact)).collect();
        let mean = |row: &Vec<Option<f64>>| row.iter().flatten().sum::<f64>() / (count - 1) as f64;
        let scores: Vec<f64> = chances.iter().map(mean).collect();

        let mut standings = Vec::new();
        for (index, (entry, against)) in entries.iter().zip(chances).enumerate() {
            let score = scores[index];
            // Scores that are closer than the solver can tell apart share a rank.
            let higher_scores = scores.iter().filter(|&&other| other > score + PRECISION).count();
            standings.push(Standing {
                name: entry.name.clone(),
                strategy: entry.strategy.to_string(),
                rank: higher_scores + 1,
                score,
                against,
                estimate: simulated.map(|estimates| estimates[index]),
                simulated_rank: simulated.map(|estimates| rank_by_wins(estimates, index)),
            });
        }
        Self {
            lead: Lead::find(&standings, exact),
            entries: standings,
            has_optimal: entries.iter().any(|entry| entry.strategy == Strategy::Optimal),
        }
    }

    /// The entries' indexes from first place to last. Ties keep the order given.
    pub(super) fn by_rank(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.entries.len()).collect();
        sort::by_key(&mut order, |&index| self.entries[index].rank);
        order
    }
}

fn chances_against(entry: usize, count: usize, exact: &ExactMatches) -> Vec<Option<f64>> {
    let over_both_seats = |opponent| {
        let advantage = exact.first_wins(entry, opponent) - exact.first_wins(opponent, entry);
        // The mean of p and 1 - q, written so that it is exactly 0.5 when p equals q.
        0.5 + advantage / 2.0
    };
    (0..count).map(|opponent| (opponent != entry).then(|| over_both_seats(opponent))).collect()
}

fn rank_by_wins(estimates: &[Estimate], entry: usize) -> usize {
    1 + estimates.iter().filter(|other| other.count() > estimates[entry].count()).count()
}

impl Lead {
    fn find(standings: &[Standing], exact: &ExactMatches) -> Option<Self> {
        let count = standings.len();
        let leader = (0..count).find(|&entry| standings[entry].rank == 1)?;
        let behind = (0..count).filter(|&entry| standings[entry].rank > 1);
        let runner_up = behind.min_by_key(|&entry| standings[entry].rank)?;

        // The variance of the difference between their wins, if each pair plays one game. A game
        // between the two moves the difference twice as far, so it has four times the variance.
        let mut variance = 4.0 * variance_of_one_game(leader, runner_up, exact);
        for other in (0..count).filter(|&other| other != leader && other != runner_up) {
            variance += variance_of_one_game(leader, other, exact);
            variance += variance_of_one_game(runner_up, other, exact);
        }
        let mean = (standings[leader].score - standings[runner_up].score) * (count - 1) as f64;
        // The normal approximation: n games give mean * n, with a deviation of sqrt(variance * n).
        let games_needed = (ONE_SIDED_Z_95 / mean).powi(2) * variance;
        Some(Self { leader, runner_up, games_needed })
    }
}

/// The Bernoulli variance of a game between two entries, averaged over both seatings.
fn variance_of_one_game(a: usize, b: usize, exact: &ExactMatches) -> f64 {
    let bernoulli = |chance: f64| chance * (1.0 - chance);
    f64::midpoint(bernoulli(exact.first_wins(a, b)), bernoulli(exact.first_wins(b, a)))
}
