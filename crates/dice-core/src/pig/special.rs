//! The vocabulary of Pig: special rolls, how to win, and when to hold.

use super::effect::Effect;
use super::when::When;
use crate::Count;

/// A number of points that a rule or a strategy names.
pub type Points = Count<1_000_000_000>;

/// How many times its sum a roll scores. Even the highest sum then fits in [`Points`].
pub(super) type Times = Count<1_000_000>;

/// A roll that does something other than score its sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Special {
    /// Which rolls it covers.
    pub when: When,
    /// What they do.
    pub then: Then,
}

/// What a special roll does. Every phrase of a rule file parses to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Then {
    /// Loses the whole score, and the dice.
    LoseAll,
    /// Loses the turn's points, and the dice.
    LoseTurn,
    /// Scores these points in place of its sum.
    Score(Points),
    /// Scores twice its sum.
    ScoreDouble,
    /// Loses the turn's points, up to this many banked points, and the dice.
    Lose(Points),
    /// Banks the turn with up to this many of the other player's points, and passes the dice.
    Steal(Points),
    /// Scores in any other way: another multiple, or with `roll again` or `end turn`.
    Scores(Scoring),
}

/// What a roll scores, and what must follow. Made by parsing a [`Then`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scoring {
    pub(super) amount: Amount,
    pub(super) next: Next,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Amount {
    Fixed(Points),
    Sum(Times),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Next {
    Choice,
    RollAgain,
    EndTurn,
}

/// What reaching the goal does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Win {
    /// It wins at once.
    #[default]
    Reach,
    /// The turn is banked. The other player rolls one more turn, without holding, and wins the
    /// moment that they are ahead.
    LastTurn,
}

/// How a player decides between rolling and holding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// Holds at this many turn points or more, and never earlier.
    HoldAt(Points),
    /// Wins as often as can be done against the other seat's strategy.
    Optimal,
}

impl Strategy {
    /// Whether it holds with these turn points; `None` if that depends on the scores.
    pub fn holds(self, turn_points: u32) -> Option<bool> {
        match self {
            Self::HoldAt(threshold) => Some(u64::from(turn_points) >= threshold.get()),
            Self::Optimal => None,
        }
    }
}

impl Then {
    /// The plainest value that scores so.
    pub(super) fn scoring(amount: Amount, next: Next) -> Self {
        match (amount, next) {
            (Amount::Fixed(points), Next::Choice) => Self::Score(points),
            (Amount::Sum(times), Next::Choice) if times.get() == 2 => Self::ScoreDouble,
            _ => Self::Scores(Scoring { amount, next }),
        }
    }

    fn effect(self, sum: u32) -> Effect {
        match self {
            Self::LoseAll => Effect::LoseAll,
            Self::LoseTurn => Effect::LoseTurn,
            Self::Score(points) => Effect::Score(points.get() as u32),
            Self::ScoreDouble => Effect::Score(2 * sum),
            Self::Lose(points) => Effect::Lose(points.get() as u32),
            Self::Steal(points) => Effect::Steal(points.get() as u32),
            Self::Scores(Scoring { amount, next }) => {
                let points = match amount {
                    Amount::Fixed(points) => points.get() as u32,
                    Amount::Sum(times) => sum.saturating_mul(times.get() as u32),
                };
                match next {
                    Next::Choice => Effect::Score(points),
                    Next::RollAgain => Effect::RollAgain(points),
                    Next::EndTurn => Effect::EndTurn(points),
                }
            }
        }
    }
}

/// The first special rule that covers a roll decides it; with none, the roll scores its sum.
/// Returns that rule's place, and the effect.
pub(super) fn decide(specials: &[Special], faces: &[u32]) -> (Option<usize>, Effect) {
    let sum = faces.iter().sum();
    let place = specials.iter().position(|special| special.when.covers(faces));
    (place, place.map_or(Effect::Score(sum), |place| specials[place].then.effect(sum)))
}
