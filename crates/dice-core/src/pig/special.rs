//! Special rolls: which rolls a rule covers, and what they do in place of scoring their sum.

use super::effect::Effect;
use super::when::{When, sum_of};
use crate::Count;

/// A number of points that a rule or a strategy names.
pub type Points = Count<1_000_000_000>;

/// How many times its sum a roll scores. Even the highest sum, 1,000, then fits in [`Points`].
pub(super) type Multiplier = Count<1_000_000>;

/// A roll that does something other than score its sum: one `[[rule]]` of a rule file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Special {
    /// Which rolls it covers.
    pub when: When,
    /// What they do.
    pub then: Then,
    name: Option<String>,
    why: Option<String>,
}

/// What a special roll does. Every `then` phrase of a rule file parses to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Then {
    /// Loses the whole score, and the dice.
    LoseAll,
    /// Loses the turn's points, and the dice.
    LoseTurn,
    /// Loses the turn's points, up to this many banked points, and the dice.
    Lose(Points),
    /// Banks the turn with up to this many of the other player's points, and passes the dice.
    Steal(Points),
    /// Adds points to the turn.
    Score(Scoring),
}

/// What a roll scores, and what must follow. Made by parsing a [`Then`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scoring {
    pub(super) amount: Amount,
    pub(super) follow_up: FollowUp,
}

/// How many points a roll scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Amount {
    Fixed(Points),
    TimesSum(Multiplier),
}

/// What happens after a roll has scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FollowUp {
    /// The player chooses between rolling and holding.
    Choice,
    RollAgain,
    EndTurn,
}

impl Special {
    /// A special roll with no name and no reason.
    pub fn new(when: When, then: Then) -> Self {
        Self { when, then, name: None, why: None }
    }

    /// Names the roll. The name is kept to one line, and a blank one is no name.
    pub fn with_name(self, name: &str) -> Self {
        Self { name: one_line(name), ..self }
    }

    /// Gives the designer's reason for it. That is kept to one line, and a blank one is no reason.
    pub fn with_why(self, why: &str) -> Self {
        Self { why: one_line(why), ..self }
    }

    /// What the roll is called.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The designer's reason for it.
    pub fn why(&self) -> Option<&str> {
        self.why.as_deref()
    }
}

/// The text with single spaces between its words; `None` if it has no words.
pub(super) fn one_line(text: &str) -> Option<String> {
    let words: Vec<&str> = text.split_whitespace().collect();
    (!words.is_empty()).then(|| words.join(" "))
}

impl Then {
    /// What this does to a roll with the given sum.
    fn effect(self, sum: u32) -> Effect {
        match self {
            Self::LoseAll => Effect::LoseAll,
            Self::LoseTurn => Effect::LoseTurn,
            Self::Lose(points) => Effect::Lose(points.get() as u32),
            Self::Steal(points) => Effect::Steal(points.get() as u32),
            Self::Score(scoring) => scoring.effect(sum),
        }
    }
}

impl Scoring {
    fn effect(self, sum: u32) -> Effect {
        let points = match self.amount {
            Amount::Fixed(points) => points.get() as u32,
            Amount::TimesSum(times) => sum.saturating_mul(times.get() as u32),
        };
        match self.follow_up {
            FollowUp::Choice => Effect::Score(points),
            FollowUp::RollAgain => Effect::RollAgain(points),
            FollowUp::EndTurn => Effect::EndTurn(points),
        }
    }
}

/// What the rules make of one roll.
pub(super) struct Ruling {
    /// The index of the special rule that decided the roll, if any did.
    pub rule: Option<usize>,
    pub effect: Effect,
}

/// The first special rule that covers a roll decides it; with none, the roll scores its sum.
pub(super) fn decide(specials: &[Special], faces: &[u32]) -> Ruling {
    let sum = sum_of(faces);
    let rule = specials.iter().position(|special| special.when.covers(faces));
    let effect = match rule {
        Some(index) => specials[index].then.effect(sum),
        None => Effect::Score(sum),
    };
    Ruling { rule, effect }
}
