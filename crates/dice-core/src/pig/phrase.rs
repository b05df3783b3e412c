//! The phrases of a rule file, read in any case and spacing and printed in one.

use std::fmt;
use std::str::FromStr;

use super::special::{Compare, Special, Strategy, Then, When};
use crate::text::{quoted, splits_a_number, squeezed};

/// A phrase is not known. The message lists the ones that are.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is not {allowed}", quoted(text))]
pub struct PhraseError {
    text: String,
    allowed: &'static str,
}

const SIGNS: [(&str, Compare); 3] =
    [("=", Compare::Exactly), (">=", Compare::AtLeast), ("<=", Compare::AtMost)];

fn read<T>(
    text: &str,
    allowed: &'static str,
    meaning: fn(&str) -> Option<T>,
) -> Result<T, PhraseError> {
    let known = meaning(&squeezed(text)).filter(|_| !splits_a_number(text));
    known.ok_or_else(|| PhraseError { text: text.into(), allowed })
}

fn comparison(text: &str) -> Option<(Compare, u32)> {
    SIGNS
        .iter()
        .find_map(|&(sign, compare)| Some((compare, text.strip_prefix(sign)?.parse().ok()?)))
}

impl FromStr for When {
    type Err = PhraseError;

    fn from_str(text: &str) -> Result<Self, PhraseError> {
        let allowed = "a kind of roll; write \"ones\" or \"sum\" with =, >= or <= and a number \
                       (as in \"ones = 2\"), \"doubles\" or \"all same\"";
        read(text, allowed, |phrase| match phrase {
            "doubles" => Some(Self::Doubles),
            "allsame" => Some(Self::AllSame),
            _ => match phrase.strip_prefix("ones") {
                Some(rest) => comparison(rest).map(|(compare, n)| Self::Ones(compare, n)),
                None => comparison(phrase.strip_prefix("sum")?)
                    .map(|(compare, n)| Self::Sum(compare, n)),
            },
        })
    }
}

impl FromStr for Then {
    type Err = PhraseError;

    fn from_str(text: &str) -> Result<Self, PhraseError> {
        let allowed = "an effect; write \"lose all\", \"lose turn\", \"score x2\", or \"score 25\" \
                       with a number from 1 to 1,000,000,000";
        read(text, allowed, |phrase| match phrase {
            "loseall" => Some(Self::LoseAll),
            "loseturn" => Some(Self::LoseTurn),
            "scorex2" | "score×2" => Some(Self::ScoreDouble),
            _ => phrase.strip_prefix("score")?.parse().ok().map(Self::Score),
        })
    }
}

impl FromStr for Strategy {
    type Err = PhraseError;

    fn from_str(text: &str) -> Result<Self, PhraseError> {
        let allowed = "a strategy; write \"optimal\", or \"hold-at-20\" with a number from 1 to \
                       1,000,000,000";
        read(text, allowed, |phrase| {
            if phrase == "optimal" {
                return Some(Self::Optimal);
            }
            let number = phrase.strip_prefix("hold-at-").or(phrase.strip_prefix("holdat"))?;
            number.parse().ok().map(Self::HoldAt)
        })
    }
}

impl fmt::Display for When {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = |compare| SIGNS.iter().find(|(_, known)| *known == compare).map_or("", |s| s.0);
        match *self {
            Self::Ones(compare, number) => write!(f, "ones {} {number}", sign(compare)),
            Self::Sum(compare, number) => write!(f, "sum {} {number}", sign(compare)),
            Self::Doubles => write!(f, "doubles"),
            Self::AllSame => write!(f, "all same"),
        }
    }
}

impl fmt::Display for Then {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LoseAll => write!(f, "lose all"),
            Self::LoseTurn => write!(f, "lose turn"),
            Self::Score(points) => write!(f, "score {}", points.get()),
            Self::ScoreDouble => write!(f, "score x2"),
        }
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

/// The rule in plain words, as in `exactly one 1: lose the turn's points and the dice`.
impl fmt::Display for Special {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bound = |compare| match compare {
            Compare::Exactly => "exactly",
            Compare::AtLeast => "at least",
            Compare::AtMost => "at most",
        };
        match self.when {
            When::Ones(compare, ones) => {
                let names = ["zero 1s", "one 1", "two 1s", "three 1s", "four 1s", "five 1s"];
                match names.get(ones as usize) {
                    Some(name) => write!(f, "{} {name}", bound(compare)),
                    None => write!(f, "{} {ones} 1s", bound(compare)),
                }
            }
            When::Sum(compare, sum) => write!(f, "a sum of {} {sum}", bound(compare)),
            When::Doubles => write!(f, "any two dice alike"),
            When::AllSame => write!(f, "all dice alike"),
        }?;
        match self.then {
            Then::LoseAll => write!(f, ": lose the whole score and the dice"),
            Then::LoseTurn => write!(f, ": lose the turn's points and the dice"),
            Then::Score(points) => write!(f, ": score {points}"),
            Then::ScoreDouble => write!(f, ": score twice the sum"),
        }
    }
}
