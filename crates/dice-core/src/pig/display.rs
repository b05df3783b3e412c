//! Prints rules in two ways: as a rule file spells them, and in plain words.

use std::fmt;

use super::rules::Win;
use super::special::{Amount, FollowUp, Scoring, Special, Then};
use super::when::{Compare, RollCondition, When};

/// The faces from 1 up, as a rule file names them.
pub(super) const FACE_PLURALS: [&str; 6] = ["ones", "twos", "threes", "fours", "fives", "sixes"];

/// The numbers from 0 up to the most dice that a game can have.
pub(super) const NUMBER_WORDS: [&str; 11] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

impl Compare {
    fn symbol(self) -> &'static str {
        match self {
            Self::Exactly => "=",
            Self::AtLeast => ">=",
            Self::AtMost => "<=",
        }
    }

    fn in_words(self) -> &'static str {
        match self {
            Self::Exactly => "exactly",
            Self::AtLeast => "at least",
            Self::AtMost => "at most",
        }
    }
}

/// As a rule file spells it.
impl fmt::Display for RollCondition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Showing { face, compare, dice } => {
                match FACE_PLURALS.get(usize::from(face) - 1) {
                    Some(plural) => write!(f, "{plural} {} {dice}", compare.symbol()),
                    None => write!(f, "{face}s {} {dice}", compare.symbol()),
                }
            }
            Self::Sum(compare, sum) => write!(f, "sum {} {sum}", compare.symbol()),
            Self::Odd => f.write_str("sum odd"),
            Self::Even => f.write_str("sum even"),
            Self::Doubles => f.write_str("doubles"),
            Self::Triples => f.write_str("triples"),
            Self::AllSame => f.write_str("all same"),
            Self::Straight => f.write_str("straight"),
        }
    }
}

impl RollCondition {
    fn in_words(self) -> String {
        match self {
            Self::Showing { face, compare, dice } => {
                let count = match NUMBER_WORDS.get(dice as usize) {
                    Some(word) => word.to_string(),
                    None => dice.to_string(),
                };
                let plural = if dice == 1 { "" } else { "s" };
                format!("{} {count} {face}{plural}", compare.in_words())
            }
            Self::Sum(compare, sum) => format!("a sum of {} {sum}", compare.in_words()),
            Self::Odd => "an odd sum".into(),
            Self::Even => "an even sum".into(),
            Self::Doubles => "any two dice alike".into(),
            Self::Triples => "any three dice alike".into(),
            Self::AllSame => "all dice alike".into(),
            Self::Straight => "a straight (all dice consecutive)".into(),
        }
    }
}

/// As a rule file spells it.
impl fmt::Display for When {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let phrases: Vec<String> = self.conditions.iter().map(ToString::to_string).collect();
        f.write_str(&phrases.join(" and "))
    }
}

impl When {
    /// In plain words, as in `exactly one 1`.
    pub fn in_words(&self) -> String {
        let phrases: Vec<String> = self.conditions.iter().map(|each| each.in_words()).collect();
        phrases.join(" and ")
    }
}

/// As a rule file spells it.
impl fmt::Display for Then {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LoseAll => f.write_str("lose all"),
            Self::LoseTurn => f.write_str("lose turn"),
            Self::Lose(points) => write!(f, "lose {}", points.get()),
            Self::Steal(points) => write!(f, "steal {}", points.get()),
            Self::Score(scoring) => f.write_str(&scoring.as_in_rule_file()),
        }
    }
}

impl Then {
    fn in_words(self) -> String {
        match self {
            Self::LoseAll => "lose the whole score; the turn ends".into(),
            Self::LoseTurn => "lose the turn's points; the turn ends".into(),
            Self::Lose(points) => {
                format!("lose the turn's points and up to {points} banked; the turn ends")
            }
            Self::Steal(points) => format!(
                "steal up to {points} of the other player's banked points, bank them with the \
                 turn, and pass the dice"
            ),
            Self::Score(scoring) => scoring.in_words(),
        }
    }
}

impl Scoring {
    fn as_in_rule_file(self) -> String {
        let amount = match self.amount {
            Amount::Fixed(points) => points.get().to_string(),
            Amount::TimesSum(times) if times.get() == 1 => "sum".into(),
            Amount::TimesSum(times) => format!("x{}", times.get()),
        };
        let follow_up = match self.follow_up {
            FollowUp::Choice => "",
            FollowUp::RollAgain => ", roll again",
            FollowUp::EndTurn => ", end turn",
        };
        format!("score {amount}{follow_up}")
    }

    fn in_words(self) -> String {
        let amount = match self.amount {
            Amount::Fixed(points) => points.to_string(),
            Amount::TimesSum(times) if times.get() == 1 => "the sum".into(),
            Amount::TimesSum(times) if times.get() == 2 => "twice the sum".into(),
            Amount::TimesSum(times) => format!("{times} times the sum"),
        };
        let follow_up = match self.follow_up {
            FollowUp::Choice => "",
            FollowUp::RollAgain => ", and roll again without holding",
            FollowUp::EndTurn => ", bank the turn, and pass the dice",
        };
        format!("score {amount}{follow_up}")
    }
}

/// The rule in plain words, after its name if it has one: `Wolf, exactly one 6: score 10`.
impl fmt::Display for Special {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(name) = self.name() {
            write!(f, "{name}, ")?;
        }
        write!(f, "{}: {}", self.when.in_words(), self.then.in_words())
    }
}

/// As a rule file spells it.
impl fmt::Display for Win {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Reach => "reach",
            Self::LastTurn => "last turn",
        })
    }
}
