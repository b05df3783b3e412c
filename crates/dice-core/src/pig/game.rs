//! The state of a game, and the two things that change it: a roll's outcome, and a hold.

use super::{Outcome, Rules};

/// One of the two players, by who opens the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    /// Rolls first.
    First,
    /// Gets the head start.
    Second,
}

impl Seat {
    /// The opponent.
    pub fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// A game in progress. It holds no dice: the caller rolls, and tells it the outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    goal: u32,
    scores: [u32; 2],
    mover: Seat,
    turn_points: u32,
}

impl Game {
    /// The position before the first roll.
    pub fn new(rules: &Rules) -> Self {
        let scores = [0, rules.head_start()];
        Self { goal: rules.goal(), scores, mover: Seat::First, turn_points: 0 }
    }

    /// Plays out a roll for whoever has the dice. Once the game is won, nothing changes it.
    pub fn apply(&mut self, outcome: Outcome) {
        if self.winner().is_some() {
            return;
        }
        let banked = self.score(self.mover);
        match outcome {
            Outcome::LoseAll => self.end_turn(0),
            Outcome::LoseTurn => self.end_turn(banked),
            Outcome::Score(points) => {
                self.turn_points = self.turn_points.saturating_add(points);
                if self.turn_points >= self.goal - banked {
                    self.hold();
                }
            }
        }
    }

    /// Whether the mover has a choice. A turn opens with a roll, so at first there is none.
    pub fn can_hold(&self) -> bool {
        self.turn_points > 0
    }

    /// Banks the turn's points and passes the dice, if [`can_hold`](Self::can_hold).
    pub fn hold(&mut self) {
        if self.can_hold() {
            self.end_turn(self.score(self.mover).saturating_add(self.turn_points));
        }
    }

    /// Who has the dice.
    pub fn mover(&self) -> Seat {
        self.mover
    }

    /// The mover's points in this turn, not yet banked.
    pub fn turn_points(&self) -> u32 {
        self.turn_points
    }

    /// A player's banked score. The winner's includes the winning turn.
    pub fn score(&self, seat: Seat) -> u32 {
        self.scores[seat as usize]
    }

    /// Who has reached the goal, if anyone.
    pub fn winner(&self) -> Option<Seat> {
        [Seat::First, Seat::Second].into_iter().find(|&seat| self.score(seat) >= self.goal)
    }

    fn end_turn(&mut self, score: u32) {
        self.scores[self.mover as usize] = score;
        self.turn_points = 0;
        self.mover = self.mover.other();
    }
}
