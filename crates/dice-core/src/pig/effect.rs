//! The effect of one roll on a game: score, bank or bust.

/// What a roll does to a game. [`Game::play`](super::Game::play) carries it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

/// The three things that a roll can do to a turn. Play and the solver see an [`Effect`] only as one
/// of these, so a new effect needs no new code in either.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum EffectKind {
    /// The points are added to the turn, which goes on.
    Gain { points: u32, must_roll: bool },
    /// The turn is banked, with these points and up to `stolen` of the other player's.
    Bank { points: u32, stolen: u32 },
    /// The turn is lost, and up to `penalty` banked points with it.
    Bust { penalty: u32 },
}

impl Effect {
    pub(super) fn kind(self) -> EffectKind {
        match self {
            Self::Score(points) => EffectKind::Gain { points, must_roll: false },
            Self::RollAgain(points) => EffectKind::Gain { points, must_roll: true },
            Self::EndTurn(points) => EffectKind::Bank { points, stolen: 0 },
            Self::Steal(stolen) => EffectKind::Bank { points: 0, stolen },
            Self::LoseTurn => EffectKind::Bust { penalty: 0 },
            Self::Lose(penalty) => EffectKind::Bust { penalty },
            Self::LoseAll => EffectKind::Bust { penalty: u32::MAX },
        }
    }

    /// The points that the roll itself scores. Stolen points do not count.
    pub(super) fn points(self) -> u32 {
        match self.kind() {
            EffectKind::Gain { points, .. } | EffectKind::Bank { points, .. } => points,
            EffectKind::Bust { .. } => 0,
        }
    }
}
