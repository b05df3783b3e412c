//! Rules in print: as a rule file spells them, and in plain words.

use std::fmt;

use super::special::{Amount, Next, Scoring, Special, Strategy, Then, Win};
use super::when::{Compare, Condition, When};

pub const FACES: [&str; 6] = ["ones", "twos", "threes", "fours", "fives", "sixes"];

pub const NUMBERS: [&str; 11] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

impl Compare {
    /// As a sign, and in words.
    fn spellings(self) -> (&'static str, &'static str) {
        match self {
            Self::Exactly => ("=", "exactly"),
            Self::AtLeast => (">=", "at least"),
            Self::AtMost => ("<=", "at most"),
        }
    }
}

impl Condition {
    /// As a rule file has it, and in plain words.
    fn spellings(self) -> (String, String) {
        let (phrase, words) = match self {
            Self::Showing { face, compare, dice } => {
                let (sign, bound) = compare.spellings();
                let name =
                    FACES.get(usize::from(face) - 1).map_or(format!("{face}s"), |&s| s.into());
                let count = NUMBERS.get(dice as usize).map_or(dice.to_string(), |&s| s.into());
                let plural = if dice == 1 { "" } else { "s" };
                return (
                    format!("{name} {sign} {dice}"),
                    format!("{bound} {count} {face}{plural}"),
                );
            }
            Self::Sum(compare, sum) => {
                let (sign, bound) = compare.spellings();
                return (format!("sum {sign} {sum}"), format!("a sum of {bound} {sum}"));
            }
            Self::Odd => ("sum odd", "an odd sum"),
            Self::Even => ("sum even", "an even sum"),
            Self::Doubles => ("doubles", "any two dice alike"),
            Self::Triples => ("triples", "any three dice alike"),
            Self::AllSame => ("all same", "all dice alike"),
            Self::Straight => ("straight", "a straight (all dice consecutive)"),
        };
        (phrase.into(), words.into())
    }
}

impl When {
    /// In plain words, as in `exactly one 1`.
    pub fn in_words(&self) -> String {
        Vec::from_iter(self.conditions().map(|condition| condition.spellings().1)).join(" and ")
    }
}

impl fmt::Display for When {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let phrases = Vec::from_iter(self.conditions().map(|condition| condition.spellings().0));
        f.write_str(&phrases.join(" and "))
    }
}

impl Then {
    /// As a rule file has it, and in plain words.
    fn spellings(self) -> (String, String) {
        let (phrase, words) = match self {
            Self::LoseAll => ("lose all", "lose the whole score and the dice"),
            Self::LoseTurn => ("lose turn", "lose the turn's points and the dice"),
            Self::ScoreDouble => ("score x2", "score twice the sum"),
            Self::Score(points) => {
                return (format!("score {}", points.get()), format!("score {points}"));
            }
            Self::Lose(points) => {
                let words = format!("lose the turn's points, up to {points} banked, and the dice");
                return (format!("lose {}", points.get()), words);
            }
            Self::Steal(points) => {
                let words = format!(
                    "steal up to {points} of the other player's banked points, bank them with the \
                     turn, and pass the dice"
                );
                return (format!("steal {}", points.get()), words);
            }
            Self::Scores(scoring) => return scoring.spellings(),
        };
        (phrase.into(), words.into())
    }
}

impl Scoring {
    fn spellings(self) -> (String, String) {
        let (amount, in_words) = match self.amount {
            Amount::Fixed(points) => (points.get().to_string(), points.to_string()),
            Amount::Sum(times) => match times.get() {
                1 => ("sum".into(), "the sum".into()),
                2 => ("x2".into(), "twice the sum".into()),
                number => (format!("x{number}"), format!("{times} times the sum")),
            },
        };
        let (next, next_in_words) = match self.next {
            Next::Choice => ("", ""),
            Next::RollAgain => (", roll again", ", and roll again without holding"),
            Next::EndTurn => (", end turn", ", bank the turn, and pass the dice"),
        };
        (format!("score {amount}{next}"), format!("score {in_words}{next_in_words}"))
    }
}

impl fmt::Display for Then {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spellings().0)
    }
}

/// The rule in plain words, as in `exactly one 1: lose the turn's points and the dice`.
impl fmt::Display for Special {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.when.in_words(), self.then.spellings().1)
    }
}

impl fmt::Display for Win {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Reach => "reach",
            Self::LastTurn => "last turn",
        })
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::HoldAt(points) => write!(f, "hold-at-{}", points.get()),
            Self::Optimal => write!(f, "optimal"),
        }
    }
}
