//! One pass over every pair of scores, taking the chances after a setback as given.

use std::rc::Rc;

use super::budget::{Budget, Unsolved};
use super::moves::{Moves, Table};
use super::turn::{Endings, Line, Stakes, Worth};
use crate::pig::strategy::Strategy;

pub enum Player {
    /// By the opponent's score.
    Optimal(Vec<Line>),
    /// By the player's own score, then the opponent's; a lone entry serves for every opponent.
    Fixed(Vec<Vec<Rc<Endings>>>),
}

impl Player {
    pub fn new(moves: &Moves, strategy: Strategy, blank: &Table) -> Self {
        let Some(rule) = strategy.hold_rule() else {
            return Self::Optimal(blank.iter().map(|row| Line::new(moves, row)).collect());
        };
        let opponents = if rule.depends_on_scores() { moves.goal as u32 } else { 1 };
        let endings = |score: usize| {
            let thresholds: Vec<_> =
                (0..opponents).map(|other| rule.threshold(score as u32, other)).collect();
            let shared = thresholds.chunk_by(|a, b| a == b).flat_map(|alike| {
                let holds = |points| alike[0].is_some_and(|threshold| points >= threshold);
                std::iter::repeat_n(Rc::new(Endings::of(moves, score, &holds)), alike.len())
            });
            shared.collect()
        };
        Self::Fixed((0..moves.goal).map(endings).collect())
    }
}

pub struct Sweeper<'a> {
    pub moves: &'a Moves,
    /// One for each seat, or one for both.
    players: Vec<Player>,
    pub tables: Vec<Table>,
    /// [`Moves::banking`] by seat, the opponent's score and the total, as this sweep found it.
    banking: Vec<Table>,
    /// Added to the first player's chance for every turn played, which is how turns are counted.
    pub toll: f64,
    /// Multiplications done and not yet charged for.
    pub work: usize,
}

/// The start of a turn.
#[derive(Clone, Copy)]
struct Position {
    seat: usize,
    other: usize,
    score: usize,
    opponent: usize,
}

impl<'a> Sweeper<'a> {
    pub fn new(moves: &'a Moves, players: Vec<Player>, blank: Table) -> Self {
        let tables = vec![blank; players.len()];
        let banked_totals = if moves.bank_chance > 0.0 { moves.goal } else { 0 };
        let banking = vec![vec![vec![0.0; banked_totals]; moves.goal]; players.len()];
        Self { moves, players, tables, banking, toll: 0.0, work: 0 }
    }

    pub fn between(moves: &'a Moves, seats: &[Strategy]) -> Self {
        let blank = moves.blank_table();
        let players = seats.iter().map(|&strategy| Player::new(moves, strategy, &blank));
        Self::new(moves, players.collect(), blank)
    }

    /// A first guess at the chances after a setback, by seat and then by score.
    pub fn guesses(&self) -> Vec<f64> {
        let (goal, columns) = (self.moves.goal, self.moves.setback_columns);
        let lead = |at: usize| (at / columns % goal) as f64 - (at % columns) as f64;
        let places = 0..self.players.len() * goal * columns;
        places.map(|at| 0.5 + 0.5 * lead(at) / goal as f64).collect()
    }

    /// Fills the tables, taking any chance after a setback that it has not yet come to from
    /// `assumed`. Returns the same chances as it found them.
    pub fn sweep(&mut self, assumed: &[f64], budget: &mut Budget) -> Result<Vec<f64>, Unsolved> {
        let (goal, columns) = (self.moves.goal, self.moves.setback_columns);
        for (row, assumed) in self.tables.iter_mut().flatten().zip(assumed.chunks(columns.max(1))) {
            row[..columns].copy_from_slice(assumed);
        }
        for player in &mut self.players {
            if let Player::Optimal(lines) = player {
                lines.iter_mut().for_each(Line::forget);
            }
        }
        let second = self.players.len() - 1;
        for i in (0..goal).rev() {
            // When both seats share a table, solving (i, j) has solved (j, i) too.
            for j in (if second == 0 { i } else { 0 }..goal).rev() {
                let first = Position { seat: 0, other: second, score: i, opponent: j };
                let reply = Position { seat: second, other: 0, score: j, opponent: i };
                let (x, y) = self.solve_pair(first, reply)?;
                self.tables[second][j][i] = y;
                self.tables[0][i][j] = x;
            }
            budget.charge(std::mem::take(&mut self.work), (goal - i) as f64 / goal as f64)?;
        }
        Ok(Vec::from_iter(self.tables.iter().flatten().map(|row| &row[..columns])).concat())
    }

    /// Each of the two players' busts can hand the dice to the other with the scores as they are.
    /// With their choices fixed that is two linear equations, so solve those and choose again
    /// (Newton's method), halving the known bracket if a step would leave it.
    fn solve_pair(&mut self, first: Position, reply: Position) -> Result<(f64, f64), Unsolved> {
        let (my_bust, their_bust) = (self.open(first), self.open(reply));
        if self.players.iter().all(|player| matches!(player, Player::Fixed(_))) {
            let (mine, theirs) = (self.worth(first, 0.0), self.worth(reply, 0.0));
            return self.meet(mine.or(my_bust), theirs.or(their_bust));
        }
        let (mut low, mut high) = (-1.0, 2.0);
        let mut x = self.guess(first);
        for _ in 0..200 {
            let theirs = self.worth(reply, their_bust.at(1.0 - x)).or(their_bust);
            let mine = self.worth(first, my_bust.at(1.0 - theirs.at(1.0 - x))).or(my_bust);
            let (next, y) = self.meet(mine, theirs)?;
            let choices_stand = self.stands_at(reply, their_bust.at(1.0 - next))
                && self.stands_at(first, my_bust.at(1.0 - y));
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

    /// The two chances at which each turn's bust is worth what the other turn leaves.
    fn meet(&self, mut mine: Worth, mut theirs: Worth) -> Result<(f64, f64), Unsolved> {
        (mine.sure, theirs.sure) = (mine.sure + self.toll, theirs.sure - self.toll);
        let someone_escapes = mine.or(theirs).escape;
        let x = mine.at(theirs.escape - theirs.sure) / someone_escapes;
        someone_escapes
            .is_normal()
            .then_some((x, theirs.at(1.0 - x)))
            .ok_or(Unsolved::NoConvergence)
    }

    /// Works out what this position needs from others, and returns what a bust from it is worth.
    #[inline(always)]
    fn open(&mut self, at: Position) -> Worth {
        let (moves, opponents) = (self.moves, &self.tables[at.other]);
        if moves.bank_chance > 0.0 {
            self.banking[at.seat][at.opponent][at.score] =
                moves.banking(at.score, at.opponent, opponents);
            self.work += moves.banking_work();
        }
        Stakes { moves, opponent_wins: &opponents[at.opponent], banking: &[] }.busting(at.score)
    }

    /// The last sweep's answer, or failing that, the slope of the neighbours carried on.
    fn guess(&self, at: Position) -> f64 {
        let solved = |up: usize, right: usize| {
            let row = &self.tables[at.seat].get(at.score + up)?[..self.moves.goal];
            row.get(at.opponent + right).copied().filter(|chance| !chance.is_nan())
        };
        let slope = || Some(solved(0, 1)? + solved(1, 0)? - solved(1, 1)?);
        solved(0, 0).or_else(slope).unwrap_or(0.5)
    }

    #[inline(always)]
    fn worth(&mut self, at: Position, bust: f64) -> Worth {
        let stakes = Stakes {
            moves: self.moves,
            opponent_wins: &self.tables[at.other][at.opponent],
            banking: &self.banking[at.seat][at.opponent],
        };
        match &mut self.players[at.seat] {
            Player::Fixed(endings) => {
                let by_opponent = &endings[at.score];
                let endings = by_opponent.get(at.opponent).unwrap_or(&by_opponent[0]);
                self.work += endings.len() + 20;
                endings.worth(&stakes)
            }
            Player::Optimal(lines) => {
                let totals = lines[at.opponent].settle(&stakes, at.score, bust);
                self.work += (totals + 2) * (self.moves.gains.len() + 8);
                lines[at.opponent].rolling(&stakes, at.score)
            }
        }
    }

    fn stands_at(&self, at: Position, bust: f64) -> bool {
        match &self.players[at.seat] {
            Player::Fixed(_) => true,
            Player::Optimal(lines) => lines[at.opponent].stands_at(bust),
        }
    }
}
