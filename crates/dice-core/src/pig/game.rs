//! The state of a game, and the two things that change it: a roll's effect, and a hold.

use super::effect::{Effect, Outcome, Step};
use super::rules::Rules;
use super::special::Win;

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

/// A game in progress. It holds no dice: the caller rolls, and tells it the effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    goal: u32,
    win: Win,
    stage: Stage,
    scores: [u32; 2],
    mover: Seat,
    turn_points: u32,
    must_roll: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Stage {
    Race,
    LastTurn,
    Won(Seat),
}

impl Game {
    /// The position before the first roll.
    pub fn new(rules: &Rules) -> Self {
        Self {
            goal: rules.goal(),
            win: rules.win(),
            stage: Stage::Race,
            scores: [0, rules.head_start()],
            mover: Seat::First,
            turn_points: 0,
            must_roll: false,
        }
    }

    /// The same game at the start of a turn, where the mover has `score`.
    pub(super) fn at(self, mover: Seat, score: u32, other: u32) -> Self {
        let stage = if other >= self.goal { Stage::LastTurn } else { Stage::Race };
        let scores = if mover == Seat::First { [score, other] } else { [other, score] };
        Self { stage, scores, mover, turn_points: 0, must_roll: false, ..self }
    }

    /// Plays out a roll for whoever has the dice. Once the game is won, nothing changes it.
    #[inline]
    pub fn play(&mut self, effect: Effect) {
        if self.winner().is_some() {
            return;
        }
        match effect.step() {
            Step::Keep { points, must_roll } => {
                self.turn_points = self.turn_points.saturating_add(points);
                self.must_roll = must_roll;
                if self.total() >= self.target() {
                    self.end_turn(self.total());
                }
            }
            Step::Bank { points, stolen } => {
                let stolen = stolen.min(self.score(self.mover.other()));
                self.scores[self.mover.other() as usize] -= stolen;
                self.end_turn(self.total().saturating_add(points).saturating_add(stolen));
            }
            Step::Bust { penalty } => self.end_turn(self.score(self.mover).saturating_sub(penalty)),
        }
    }

    /// [`play`](Self::play), for the three outcomes of classic Pig.
    pub fn apply(&mut self, outcome: Outcome) {
        self.play(outcome.into());
    }

    /// Whether the mover has a choice. There is none before a turn's first roll, after a "roll
    /// again", or in a last turn.
    pub fn can_hold(&self) -> bool {
        self.turn_points > 0 && !self.must_roll && self.stage == Stage::Race
    }

    /// Banks the turn's points and passes the dice, if [`can_hold`](Self::can_hold).
    pub fn hold(&mut self) {
        if self.can_hold() {
            self.end_turn(self.total());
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

    /// Whether the other player has reached the goal, and this turn is the mover's last.
    pub fn is_last_turn(&self) -> bool {
        self.stage == Stage::LastTurn
    }

    /// What the mover's banked and turn points must come to: the goal, or in a last turn one more
    /// than the other player has.
    pub fn target(&self) -> u32 {
        if self.is_last_turn() {
            self.score(self.mover.other()).saturating_add(1)
        } else {
            self.goal
        }
    }

    /// Who has won, if anyone.
    pub fn winner(&self) -> Option<Seat> {
        if let Stage::Won(winner) = self.stage { Some(winner) } else { None }
    }

    fn total(&self) -> u32 {
        self.score(self.mover).saturating_add(self.turn_points)
    }

    fn end_turn(&mut self, score: u32) {
        self.stage = match (self.stage, score >= self.target(), self.win) {
            (Stage::Race, false, _) => Stage::Race,
            (Stage::Race, true, Win::LastTurn) => Stage::LastTurn,
            (_, true, _) => Stage::Won(self.mover),
            (_, false, _) => Stage::Won(self.mover.other()),
        };
        self.scores[self.mover as usize] = score;
        (self.turn_points, self.must_roll) = (0, false);
        self.mover = self.mover.other();
    }
}
