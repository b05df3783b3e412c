//! What a roll does, once the rules have spoken.

/// What a roll does to a game. [`Game::play`](super::Game::play) carries it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Effect {
    /// The whole score is lost, and the dice pass.
    LoseAll,
    /// The turn's points and up to this many banked points are lost, and the dice pass.
    Lose(u32),
    /// The turn's points are lost, and the dice pass.
    LoseTurn,
    /// The turn is banked with up to this many of the other player's points, and the dice pass.
    Steal(u32),
    /// These points are added to the turn.
    Score(u32),
    /// These points are added to the turn, and the player may not hold before the next roll.
    RollAgain(u32),
    /// These points are added to the turn, which is banked, and the dice pass.
    EndTurn(u32),
}

/// The three effects of classic Pig. [`Effect`] has them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    /// The whole score is lost, and the dice pass.
    LoseAll,
    /// The turn's points are lost, and the dice pass.
    LoseTurn,
    /// These points are added to the turn.
    Score(u32),
}

/// The three ways that a turn can go. Play and the solver know an effect only as one of these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    /// The points join the turn, which goes on.
    Keep { points: u32, must_roll: bool },
    /// The turn is banked, with these points and up to `stolen` of the other player's.
    Bank { points: u32, stolen: u32 },
    /// The turn is lost, and up to `penalty` banked points with it.
    Bust { penalty: u32 },
}

impl Effect {
    pub(super) fn step(self) -> Step {
        match self {
            Self::Score(points) => Step::Keep { points, must_roll: false },
            Self::RollAgain(points) => Step::Keep { points, must_roll: true },
            Self::EndTurn(points) => Step::Bank { points, stolen: 0 },
            Self::Steal(stolen) => Step::Bank { points: 0, stolen },
            Self::LoseTurn => Step::Bust { penalty: 0 },
            Self::Lose(penalty) => Step::Bust { penalty },
            Self::LoseAll => Step::Bust { penalty: u32::MAX },
        }
    }

    /// The points that the roll itself scores.
    pub(super) fn points(self) -> u32 {
        match self.step() {
            Step::Keep { points, .. } | Step::Bank { points, .. } => points,
            Step::Bust { .. } => 0,
        }
    }

    pub(super) fn nearest_outcome(self) -> Outcome {
        match self.step() {
            Step::Bust { penalty: u32::MAX } => Outcome::LoseAll,
            Step::Bust { .. } => Outcome::LoseTurn,
            _ => Outcome::Score(self.points()),
        }
    }
}

impl From<Outcome> for Effect {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::LoseAll => Self::LoseAll,
            Outcome::LoseTurn => Self::LoseTurn,
            Outcome::Score(points) => Self::Score(points),
        }
    }
}
