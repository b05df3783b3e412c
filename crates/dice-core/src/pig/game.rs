//! The state of one game in progress. Only a roll's effect or a hold changes it.

use super::effect::{Effect, EffectKind};
use super::rules::{Rules, Win};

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
    /// Nobody has reached the goal.
    Normal,
    /// One player has reached the goal, and the other has one turn to pass them.
    LastTurn,
    Won(Seat),
}

impl Game {
    /// The position before the first roll.
    pub fn new(rules: &Rules) -> Self {
        Self {
            goal: rules.goal(),
            win: rules.win(),
            stage: Stage::Normal,
            scores: [0, rules.head_start()],
            mover: Seat::First,
            turn_points: 0,
            must_roll: false,
        }
    }

    /// The same game at the start of a turn, where the mover has `score` and the other player has
    /// `other`.
    pub(crate) fn at(self, mover: Seat, score: u32, other: u32) -> Self {
        let stage = if other >= self.goal { Stage::LastTurn } else { Stage::Normal };
        let scores = if mover == Seat::First { [score, other] } else { [other, score] };
        Self { stage, scores, mover, turn_points: 0, must_roll: false, ..self }
    }

    /// Plays out a roll for whoever has the dice. Once the game is won, nothing changes it.
    #[inline]
    pub fn play(&mut self, effect: Effect) {
        if self.winner().is_some() {
            return;
        }
        match effect.kind() {
            EffectKind::Gain { points, must_roll } => {
                self.turn_points = self.turn_points.saturating_add(points);
                self.must_roll = must_roll;
                if self.total() >= self.target() {
                    self.end_turn(self.total());
                }
            }
            EffectKind::Bank { points, stolen } => {
                let stolen = stolen.min(self.score(self.mover.other()));
                self.scores[self.mover.other() as usize] -= stolen;
                self.end_turn(self.total().saturating_add(points).saturating_add(stolen));
            }
            EffectKind::Bust { penalty } => {
                self.end_turn(self.score(self.mover).saturating_sub(penalty))
            }
        }
    }

    /// Whether the mover has a choice. There is none before a turn's first roll, after a "roll
    /// again", or in a last turn.
    pub fn can_hold(&self) -> bool {
        self.turn_points > 0 && !self.must_roll && self.stage == Stage::Normal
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
    pub(crate) fn target(&self) -> u32 {
        if self.is_last_turn() {
            self.score(self.mover.other()).saturating_add(1)
        } else {
            self.goal
        }
    }

    /// The mover's banked score, and then the other player's.
    pub(super) fn scores_from_mover(&self) -> (u32, u32) {
        (self.score(self.mover), self.score(self.mover.other()))
    }

    /// Who has won, if anyone.
    pub fn winner(&self) -> Option<Seat> {
        if let Stage::Won(winner) = self.stage { Some(winner) } else { None }
    }

    /// The mover's banked and turn points together.
    fn total(&self) -> u32 {
        self.score(self.mover).saturating_add(self.turn_points)
    }

    /// Leaves the mover with this banked score, and passes the dice.
    fn end_turn(&mut self, score: u32) {
        let reached_target = score >= self.target();
        self.stage = match self.stage {
            Stage::Normal if !reached_target => Stage::Normal,
            Stage::Normal if self.win == Win::LastTurn => Stage::LastTurn,
            _ if reached_target => Stage::Won(self.mover),
            // The last turn fell short.
            _ => Stage::Won(self.mover.other()),
        };
        self.scores[self.mover as usize] = score;
        self.turn_points = 0;
        self.must_roll = false;
        self.mover = self.mover.other();
    }
}
