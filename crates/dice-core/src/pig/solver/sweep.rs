//! One pass over every pair of scores, taking the chances after a wipe-out as given.

use super::turn::{Endings, Line, Odds, Stakes, Worth};
use super::{Effort, Unsolved};
use crate::pig::Strategy;

/// A player's chance at the start of their turn, by their own score and then the opponent's.
pub type Table = Vec<Vec<f64>>;

enum Player {
    /// By the opponent's score.
    Optimal(Vec<Line>),
    /// By the player's own score.
    Threshold(Vec<Endings>),
}

pub struct Sweeper<'a> {
    pub odds: &'a Odds,
    /// One for each seat, or one for both.
    players: Vec<Player>,
    pub tables: Vec<Table>,
    /// Multiplications done and not yet charged for.
    work: usize,
}

/// The start of a turn.
#[derive(Clone, Copy)]
struct Position {
    seat: usize,
    score: usize,
    opponent: usize,
}

impl<'a> Sweeper<'a> {
    pub fn new(odds: &'a Odds, seats: &[Strategy]) -> Self {
        let scores = 0..odds.goal;
        let player = |&strategy: &Strategy| match strategy {
            Strategy::Optimal => Player::Optimal(scores.clone().map(|_| Line::new(odds)).collect()),
            Strategy::HoldAt(_) => Player::Threshold(
                scores.clone().map(|score| Endings::of(odds, strategy, score)).collect(),
            ),
        };
        let tables = vec![vec![vec![f64::NAN; odds.goal]; odds.goal]; seats.len()];
        Self { odds, players: seats.iter().map(player).collect(), tables, work: 0 }
    }

    /// For each seat and score, its chance on getting the dice from a wiped-out opponent. Before
    /// the first sweep this is a guess.
    pub fn after_wipeouts(&self) -> Vec<f64> {
        let chances = self.tables.iter().flatten().map(|by_opponent| by_opponent[0]);
        let guesses =
            (0..self.odds.goal).map(|score| 0.5 + 0.5 * score as f64 / self.odds.goal as f64);
        chances
            .zip(guesses.cycle())
            .map(|(known, guess)| if known.is_nan() { guess } else { known })
            .collect()
    }

    /// Fills the tables with the exact answer to a game in which a wipe-out ends play and is worth
    /// `after_wipeouts`.
    pub fn sweep(&mut self, after_wipeouts: &[f64], budget: &mut Budget) -> Result<(), Unsolved> {
        for player in &mut self.players {
            if let Player::Optimal(lines) = player {
                lines.iter_mut().for_each(Line::forget);
            }
        }
        let (goal, second) = (self.odds.goal, self.players.len() - 1);
        for i in (0..goal).rev() {
            // When both seats share a table, solving (i, j) has solved (j, i) too.
            for j in (if second == 0 { i } else { 0 }..goal).rev() {
                let first = Position { seat: 0, score: i, opponent: j };
                let reply = Position { seat: second, score: j, opponent: i };
                let (x, y) = self.solve_pair(first, reply, after_wipeouts)?;
                self.tables[second][j][i] = y;
                self.tables[0][i][j] = x;
            }
            budget.charge(std::mem::take(&mut self.work), (goal - i) as f64 / goal as f64)?;
        }
        Ok(())
    }

    /// Each of the two players' busts hands the dice to the other. With their choices fixed that is
    /// two linear equations, so solve those and choose again (Newton's method), halving the known
    /// bracket if a step would leave it.
    fn solve_pair(
        &mut self,
        first: Position,
        reply: Position,
        after_wipeouts: &[f64],
    ) -> Result<(f64, f64), Unsolved> {
        let (mut low, mut high) = (-1.0, 2.0);
        let mut x = self.guess(first);
        for _ in 0..200 {
            let theirs = self.worth(reply, 1.0 - x, after_wipeouts);
            let mine = self.worth(first, 1.0 - theirs.at(1.0 - x), after_wipeouts);
            let someone_escapes = mine.escape + (1.0 - mine.escape) * theirs.escape;
            let next = mine.at(theirs.escape - theirs.sure) / someone_escapes;
            if !someone_escapes.is_normal() {
                break;
            }
            let y = theirs.at(1.0 - next);
            let choices_stand = self.stands_at(reply, 1.0 - next) && self.stands_at(first, 1.0 - y);
            if choices_stand || (next - x).abs() < 1e-15 {
                return Ok((next, y));
            }
            (low, high) = if next > x { (x, high) } else { (low, x) };
            if high - low < 1e-15 {
                return Ok((x, theirs.at(1.0 - x)));
            }
            x = if low < next && next < high { next } else { f64::midpoint(low, high) };
        }
        Err(Unsolved::NoConvergence)
    }

    /// The last sweep's answer, or failing that, the slope of the neighbours carried on.
    fn guess(&self, at: Position) -> f64 {
        let solved = |up: usize, right: usize| {
            let chance = self.tables[at.seat].get(at.score + up)?.get(at.opponent + right)?;
            (!chance.is_nan()).then_some(*chance)
        };
        let slope = || Some(solved(0, 1)? + solved(1, 0)? - solved(1, 1)?);
        solved(0, 0).or_else(slope).unwrap_or(0.5)
    }

    fn worth(&mut self, at: Position, bust: f64, after_wipeouts: &[f64]) -> Worth {
        let other = (at.seat + 1) % self.players.len();
        let stakes = Stakes {
            odds: self.odds,
            opponent_wins: &self.tables[other][at.opponent],
            wiped: 1.0 - after_wipeouts[other * self.odds.goal + at.opponent],
        };
        match &mut self.players[at.seat] {
            Player::Threshold(endings) => {
                self.work += endings[at.score].len() + 20;
                endings[at.score].worth(&stakes)
            }
            Player::Optimal(lines) => {
                let totals = lines[at.opponent].settle(&stakes, at.score, bust);
                self.work += (totals + 2) * (self.odds.gains.len() + 8);
                lines[at.opponent].rolling(&stakes, at.score)
            }
        }
    }

    fn stands_at(&self, at: Position, bust: f64) -> bool {
        match &self.players[at.seat] {
            Player::Threshold(_) => true,
            Player::Optimal(lines) => lines[at.opponent].stands_at(bust),
        }
    }
}

/// Counts the work of a solve, reports progress, and calls a halt.
pub struct Budget<'a> {
    pub spent: u64,
    limit: u64,
    sweeps_done: u32,
    sweeps_expected: u32,
    progress: &'a dyn Fn(f64),
}

impl<'a> Budget<'a> {
    pub fn new(limit: u64, sweeps_expected: u32, progress: &'a dyn Fn(f64)) -> Self {
        Self { spent: 0, limit, sweeps_done: 0, sweeps_expected, progress }
    }

    /// In multiplications, of which a laptop does about one a nanosecond.
    pub fn limit(effort: Effort) -> u64 {
        match effort {
            Effort::Glance => 1_000_000_000,
            Effort::Full => 60_000_000_000,
        }
    }

    /// Refuses as soon as the sweeps still to come must pass the limit, not once they have.
    fn charge(&mut self, work: usize, share_of_sweep: f64) -> Result<(), Unsolved> {
        // The first rows start from nothing, and alone would foretell many times the true work.
        const WARM_UP: f64 = 0.003;
        self.spent += work as u64;
        let sweeps = f64::from(self.sweeps_done) + share_of_sweep;
        let share_done = sweeps / f64::from(self.sweeps_expected.max(self.sweeps_done + 1));
        if self.spent as f64 > self.limit as f64 * (share_done + WARM_UP) {
            return Err(Unsolved::TooMuchWork);
        }
        (self.progress)(share_done);
        self.sweeps_done += u32::from(share_of_sweep == 1.0);
        Ok(())
    }
}
