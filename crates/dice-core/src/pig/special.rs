//! The vocabulary of Pig: special rolls, what a roll does, and when to hold.

use crate::Count;

/// A number of points that a rule or a strategy names.
pub type Points = Count<1_000_000_000>;

/// A roll that does something other than score its sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Special {
    /// Which rolls it covers.
    pub when: When,
    /// What they do.
    pub then: Then,
}

/// Which rolls a special rule covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum When {
    /// By how many dice show a 1.
    Ones(Compare, u32),
    /// By the sum of the dice.
    Sum(Compare, u32),
    /// Any two dice match.
    Doubles,
    /// Every die shows the same face, as a lone die always does.
    AllSame,
}

/// How a roll's number is set against a rule's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Compare {
    /// `=`
    Exactly,
    /// `>=`
    AtLeast,
    /// `<=`
    AtMost,
}

/// What a special roll does.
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
}

/// What a roll came to, once the rules have spoken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    /// The whole score is lost, and the dice pass.
    LoseAll,
    /// The turn's points are lost, and the dice pass.
    LoseTurn,
    /// These points are added to the turn.
    Score(u32),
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

/// All that a rule can ask about a roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Facts {
    pub sum: u32,
    ones: u32,
    doubles: bool,
    all_same: bool,
}

impl Facts {
    pub fn of(faces: &[u32]) -> Self {
        Self {
            sum: faces.iter().sum(),
            ones: faces.iter().filter(|&&face| face == 1).count() as u32,
            doubles: (1..faces.len()).any(|die| faces[..die].contains(&faces[die])),
            all_same: faces.iter().all(|&face| face == faces[0]),
        }
    }
}

impl When {
    pub(super) fn covers(self, roll: Facts) -> bool {
        match self {
            Self::Ones(compare, number) => compare.holds(roll.ones, number),
            Self::Sum(compare, number) => compare.holds(roll.sum, number),
            Self::Doubles => roll.doubles,
            Self::AllSame => roll.all_same,
        }
    }
}

impl Compare {
    fn holds(self, rolled: u32, number: u32) -> bool {
        match self {
            Self::Exactly => rolled == number,
            Self::AtLeast => rolled >= number,
            Self::AtMost => rolled <= number,
        }
    }
}

/// The first special rule that covers a roll decides it; with none, the roll scores its sum.
/// Returns that rule's place, and the outcome.
pub(super) fn decide(specials: &[Special], roll: Facts) -> (Option<usize>, Outcome) {
    let place = specials.iter().position(|special| special.when.covers(roll));
    let outcome = match place.map(|place| specials[place].then) {
        None => Outcome::Score(roll.sum),
        Some(Then::LoseAll) => Outcome::LoseAll,
        Some(Then::LoseTurn) => Outcome::LoseTurn,
        Some(Then::Score(points)) => Outcome::Score(points.get() as u32),
        Some(Then::ScoreDouble) => Outcome::Score(2 * roll.sum),
    };
    (place, outcome)
}
