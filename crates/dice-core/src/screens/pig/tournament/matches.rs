//! Solves every pair of a tournament's entries, and simulates their games.

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::Mutex;

use super::entries::Competitor;
use crate::parallel::{self, lock};
use crate::pig::{Matchup, Rules, Solution, Strategy, TooLongToPlay};
use crate::screens::pig::solving::{STEPS_PER_SOLVE, solve_in_steps};
use crate::simulate::Simulation;
use crate::stats::Estimate;
use crate::term::{Console, Failure};
use crate::text::quoted;
use crate::{Roller, Seed, Seeded, Sides, Threads, Trials, sort};

/// Two entries, by their indexes: the one that goes first, and the one that goes second.
type Seating = (usize, usize);

/// The exact odds of every pair of entries, in both seats.
pub(super) struct ExactMatches<'a> {
    rules: &'a Rules,
    entries: &'a [Competitor],
    /// For each entry, the earliest entry with the same strategy. Only those are solved.
    representatives: Vec<usize>,
    /// By pair of representatives, the lower index first.
    solved: HashMap<Seating, SolvedPair>,
}

struct SolvedPair {
    first_wins: f64,
    /// The first player's chance once the two have changed seats.
    first_wins_swapped: f64,
    /// Kept only if a player is `optimal`, who needs it to play. All of them could take gigabytes.
    solution: Option<Solution>,
}

/// The simulated games of one seating.
struct GameSeries {
    seating: Seating,
    games: Trials,
    seed: Seed,
}

impl<'a> ExactMatches<'a> {
    pub(super) fn solve(
        console: &Console,
        rules: &'a Rules,
        entries: &'a [Competitor],
    ) -> Result<Self, Failure> {
        let representative = |entry: &Competitor| {
            entries.iter().take_while(|earlier| earlier.strategy != entry.strategy).count()
        };
        let representatives: Vec<usize> = entries.iter().map(representative).collect();
        let mut pairs: Vec<Seating> = all_pairs(entries.len())
            .map(|(a, b)| in_order(representatives[a], representatives[b]))
            .collect();
        sort::by(&mut pairs, Ord::cmp);
        pairs.dedup();

        let mut matches = Self { rules, entries, representatives, solved: HashMap::new() };
        let solved = Mutex::new(HashMap::new());
        console.with_progress(pairs.len() as u64 * STEPS_PER_SOLVE, |progress| {
            parallel::try_for_each(0..pairs.len() as u64, Solution::threads(), |index| {
                let pair = pairs[index as usize];
                let odds = matches.solve_pair(pair, progress)?;
                lock(&solved).insert(pair, odds);
                Ok::<(), Failure>(())
            })
        })?;
        matches.solved = std::mem::take(&mut lock(&solved));
        Ok(matches)
    }

    /// One solution holds the chances for both seatings.
    fn solve_pair(&self, pair: Seating, progress: &dyn Fn(u64)) -> Result<SolvedPair, Failure> {
        let strategies = self.strategies(pair);
        let solution = solve_in_steps(self.rules, strategies, progress)
            .map_err(|cause| self.failure(pair, cause))?;
        Ok(SolvedPair {
            first_wins: solution.first_wins(),
            first_wins_swapped: solution.with_seats_swapped().first_wins(),
            solution: strategies.contains(&Strategy::Optimal).then_some(solution),
        })
    }

    /// The chance that entry `first` wins when it goes first against entry `second`.
    pub(super) fn first_wins(&self, first: usize, second: usize) -> f64 {
        match self.solved_pair((first, second)) {
            (pair, Seats::AsSolved) => pair.first_wins,
            (pair, Seats::Swapped) => pair.first_wins_swapped,
        }
    }

    /// Plays `games` games for each pair, and returns each entry's wins out of all its games.
    pub(super) fn simulate(
        &self,
        console: &Console,
        games: Trials,
    ) -> Result<Vec<Estimate>, Failure> {
        let schedule = schedule(self.entries.len(), games, console.seed());
        let total_games = schedule.iter().map(|series| series.games.get()).sum();
        let cores = Threads::all_cores();
        // Where there are fewer series than cores, each series gets several.
        let threads_each =
            Threads::new(cores.get() / schedule.len() as u64).unwrap_or(Threads::of::<1>());

        let wins = Mutex::new(vec![0; self.entries.len()]);
        console.with_progress(total_games, |progress| {
            parallel::try_for_each(0..schedule.len() as u64, cores, |index| {
                let series = &schedule[index as usize];
                let first_won = self
                    .play(series, threads_each, progress)
                    .map_err(|cause| self.failure(series.seating, cause))?;
                let (first, second) = series.seating;
                let mut wins = lock(&wins);
                wins[first] += first_won;
                wins[second] += series.games.get() - first_won;
                Ok::<(), Failure>(())
            })
        })?;
        let games_each = games.get() * (self.entries.len() as u64 - 1);
        Ok(lock(&wins).iter().map(|&wins| Estimate::new(wins, games_each)).collect())
    }

    /// Returns how many games the first player won.
    fn play(
        &self,
        series: &GameSeries,
        threads: Threads,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<u64, TooLongToPlay> {
        let (pair, seats) = self.solved_pair(series.seating);
        // A solution grows as it is played, so each series uses a copy and then frees it.
        let solution = pair.solution.as_ref().map(|solution| match seats {
            Seats::AsSolved => solution.clone(),
            Seats::Swapped => solution.with_seats_swapped(),
        });
        let matchup = match &solution {
            Some(solution) => Matchup::new(self.rules, solution)?,
            None => {
                let hold_rules = self.strategies(series.seating).map(|strategy| {
                    strategy.hold_rule().expect("the solution is kept for an optimal player")
                });
                Matchup::with_hold_rules(self.rules, hold_rules)?
            }
        };
        let mut simulation = Simulation::new(matchup, series.seed, threads);
        Ok(simulation.run_to(series.games, progress).count(1))
    }

    fn solved_pair(&self, (first, second): Seating) -> (&SolvedPair, Seats) {
        let first = self.representatives[first];
        let second = self.representatives[second];
        let seats = if first <= second { Seats::AsSolved } else { Seats::Swapped };
        (&self.solved[&in_order(first, second)], seats)
    }

    fn strategies(&self, (first, second): Seating) -> [Strategy; 2] {
        [self.entries[first].strategy, self.entries[second].strategy]
    }

    fn failure(&self, (first, second): Seating, cause: impl Display) -> Failure {
        let [first, second] = [first, second].map(|entry| quoted(&self.entries[entry].name));
        Failure::usage(format!("{first} against {second}: {cause}"))
    }
}

/// How a seating relates to the solution of its pair.
#[derive(Clone, Copy)]
enum Seats {
    AsSolved,
    Swapped,
}

fn in_order(a: usize, b: usize) -> Seating {
    (a.min(b), a.max(b))
}

/// Every pair of different entries, the lower index first.
fn all_pairs(entries: usize) -> impl Iterator<Item = Seating> {
    (0..entries).flat_map(move |a| (a + 1..entries).map(move |b| (a, b)))
}

/// Splits each pair's games between its two seatings, each with a seed of its own.
fn schedule(entries: usize, games: Trials, seed: Seed) -> Vec<GameSeries> {
    let mut seed_roller = Seeded::new(seed);
    let mut schedule = Vec::new();
    for (a, b) in all_pairs(entries) {
        // With an odd number of games, the entries take turns to go first in the extra one.
        let seatings = if (a + b) % 2 == 1 { [(a, b), (b, a)] } else { [(b, a), (a, b)] };
        let halves = [games.get().div_ceil(2), games.get() / 2];
        for (seating, half) in seatings.into_iter().zip(halves) {
            let seed = roll_seed(&mut seed_roller);
            // Half of one game is none.
            if let Ok(games) = Trials::new(half) {
                schedule.push(GameSeries { seating, games, seed });
            }
        }
    }
    schedule
}

/// Counting up from the run's seed would give neighbouring seeds the same games, so seeds are
/// rolled: 60 random bits, so that no two are likely to be equal.
fn roll_seed(roller: &mut Seeded) -> Seed {
    const BITS: u32 = 30;
    let die = Sides::new(1 << BITS).expect("a power of two is not zero");
    let [high, low] = [(); 2].map(|()| u64::from(roller.roll(die) - 1));
    Seed(high << BITS | low)
}
