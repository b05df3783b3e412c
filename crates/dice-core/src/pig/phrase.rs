//! Reading the phrases of a rule file, in any case and spacing, and in the words that people use.

use std::str::FromStr;

use super::special::{Amount, Next, Strategy, Then, Times, Win};
use super::when::{Compare, Condition, When};
use super::words::{FACES, NUMBERS};
use crate::text::{quoted, splits_a_number, squeezed};

/// A phrase is not known. The message lists the ones that are.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is not {allowed}", quoted(text))]
pub struct PhraseError {
    text: String,
    allowed: &'static str,
}

fn read<T>(
    text: &str,
    allowed: &'static str,
    meaning: fn(&str) -> Option<T>,
) -> Result<T, PhraseError> {
    let known = meaning(without(&squeezed(text), &["."])).filter(|_| !splits_a_number(text));
    known.ok_or_else(|| PhraseError { text: text.into(), allowed })
}

impl FromStr for When {
    type Err = PhraseError;

    fn from_str(text: &str) -> Result<Self, PhraseError> {
        let allowed = "a kind of roll; write \"ones\" to \"sixes\", \"7s\" or \"sum\" with =, >= or \
                       <= and a number (as in \"ones = 2\"), \"sum odd\", \"sum even\", \"snake \
                       eyes\", \"straight\", \"triples\", \"doubles\" or \"all same\", or join up to \
                       12 with \"and\"; for \"or\", write a rule for each";
        read(text, allowed, |phrase| {
            Self::all_of(&phrase.split("and").map(condition).collect::<Option<Vec<_>>>()?)
        })
    }
}

fn condition(phrase: &str) -> Option<Condition> {
    let pair_of = |face| Condition::Showing { face, compare: Compare::AtLeast, dice: 2 };
    Some(match phrase {
        "doubles" | "double" | "pair" | "apair" | "twoofakind" => Condition::Doubles,
        "triples" | "triple" | "atriple" | "threeofakind" => Condition::Triples,
        "allsame" | "allthesame" | "allalike" => Condition::AllSame,
        "straight" | "astraight" => Condition::Straight,
        "sumodd" | "sumisodd" | "oddsum" | "odd" => Condition::Odd,
        "sumeven" | "sumiseven" | "evensum" | "even" => Condition::Even,
        "snakeeyes" | "snake-eyes" => pair_of(1),
        "boxcars" => pair_of(6),
        _ => return by_sum(phrase).or_else(|| by_face(phrase)).or_else(|| by_count(phrase)),
    })
}

/// `sum >= 7`, `total of 7`.
fn by_sum(phrase: &str) -> Option<Condition> {
    let rest = ["sum", "total", "asum"].iter().find_map(|word| phrase.strip_prefix(word))?;
    let rest = ["of", "is"].iter().find_map(|word| rest.strip_prefix(word)).unwrap_or(rest);
    let (compare, sum) = comparison(rest).or_else(|| comparison(&format!("={rest}")))?;
    Some(Condition::Sum(compare, sum))
}

/// `sixes >= 1`, `7s = 2`.
fn by_face(phrase: &str) -> Option<Condition> {
    let (name, rest) = phrase.split_at(phrase.find(['=', '<', '>', '≥', '≤'])?);
    let (compare, dice) = comparison(rest)?;
    Some(Condition::Showing { face: face(name).filter(|_| name.ends_with('s'))?, compare, dice })
}

/// `two sixes`, `at least one 1`, `any six`, `no ones`.
fn by_count(phrase: &str) -> Option<Condition> {
    let (compare, rest) = bound(phrase).unwrap_or((Compare::Exactly, phrase));
    let loosely = [("any", 1), ("an", 1), ("a", 1), ("double", 2), ("apairof", 2), ("triple", 3)];
    let counts = (0..).zip(NUMBERS).flat_map(|(dice, word)| {
        // "12s" is a face, and not one 2.
        let digits = dice.to_string();
        let is_apart =
            rest.strip_prefix(&digits).is_some_and(|s| s.starts_with(char::is_alphabetic));
        [Some(word.to_owned()), is_apart.then_some(digits)].map(|word| Some((word?, compare, dice)))
    });
    let others = loosely.map(|(word, dice)| (word.to_owned(), Compare::AtLeast, dice));
    let mut words = counts.flatten().chain(others).chain([("no".into(), Compare::Exactly, 0)]);
    words.find_map(|(word, compare, dice)| {
        Some(Condition::Showing { face: face(rest.strip_prefix(&word)?)?, compare, dice })
    })
}

/// `six`, `sixes`, `6` or `6s`.
fn face(name: &str) -> Option<u8> {
    let singular = name.strip_suffix("'s").or(name.strip_suffix('s')).unwrap_or(name);
    let plural = FACES.iter().position(|&plural| plural == name).map(|place| place + 1);
    let word = plural.or(NUMBERS.iter().position(|&word| word == singular));
    word.map(|face| face as u8).or(singular.parse().ok()).filter(|face| (1..=100).contains(face))
}

fn bound(text: &str) -> Option<(Compare, &str)> {
    let spellings = [
        (Compare::Exactly, ["==", "=", "exactly"]),
        (Compare::AtLeast, [">=", "≥", "atleast"]),
        (Compare::AtMost, ["<=", "≤", "atmost"]),
    ];
    spellings.iter().find_map(|(compare, signs)| {
        Some((*compare, signs.iter().find_map(|sign| text.strip_prefix(sign))?))
    })
}

fn comparison(text: &str) -> Option<(Compare, u32)> {
    if let Some((compare, number)) = bound(text) {
        return Some((compare, number.parse().ok()?));
    }
    let past =
        |signs: &[&str]| signs.iter().find_map(|sign| text.strip_prefix(sign)?.parse::<u32>().ok());
    match past(&[">", "over", "above", "morethan", "greaterthan"]) {
        Some(number) => Some((Compare::AtLeast, number.checked_add(1)?)),
        None => {
            Some((Compare::AtMost, past(&["<", "under", "below", "lessthan"])?.checked_sub(1)?))
        }
    }
}

impl FromStr for Then {
    type Err = PhraseError;

    fn from_str(text: &str) -> Result<Self, PhraseError> {
        let allowed = "an effect; write \"lose all\", \"lose turn\", \"lose 15\", \"steal 10\", \
                       \"score 25\", \"score x3\" or \"score sum\", with points from 1 to \
                       1,000,000,000 or a multiple up to 1,000,000; a score may go on \", roll \
                       again\" or \", end turn\"";
        read(text, allowed, |phrase| {
            let points =
                |verb| without(phrase.strip_prefix(verb)?, &["points", "point"]).parse().ok();
            match phrase {
                "loseall" | "loseeverything" => Some(Self::LoseAll),
                "loseturn" | "losetheturn" | "loseyourturn" | "bust" => Some(Self::LoseTurn),
                "rollagain" => scoring("scoresum,rollagain"),
                _ => (points("lose").map(Self::Lose))
                    .or(points("steal").map(Self::Steal))
                    .or_else(|| scoring(phrase)),
            }
        })
    }
}

/// `score 25`, `score x3, roll again`.
fn scoring(phrase: &str) -> Option<Then> {
    let phrase = ["score", "gain", "add", "+"].iter().find_map(|verb| phrase.strip_prefix(verb))?;
    let endings = [("rollagain", Next::RollAgain), ("endturn", Next::EndTurn)];
    let ended = endings.iter().find_map(|&(words, next)| {
        Some((without(phrase.strip_suffix(words)?, &["then", "and", ",", ";"]), next))
    });
    let (amount, next) = ended.unwrap_or((phrase, Next::Choice));
    let amount = match amount {
        "sum" => Amount::Sum(Times::of::<1>()),
        "double" => Amount::Sum(Times::of::<2>()),
        "triple" => Amount::Sum(Times::of::<3>()),
        _ => match amount.strip_prefix(['x', '×', '*']).or(amount.strip_suffix(['x', '×'])) {
            Some(times) => Amount::Sum(times.parse().ok()?),
            None => Amount::Fixed(without(amount, &["points", "point"]).parse().ok()?),
        },
    };
    Some(Then::scoring(amount, next))
}

/// The text less each of these endings that it has, in turn.
fn without<'a>(text: &'a str, endings: &[&str]) -> &'a str {
    endings.iter().fold(text, |text, ending| text.strip_suffix(ending).unwrap_or(text))
}

impl FromStr for Win {
    type Err = PhraseError;

    fn from_str(text: &str) -> Result<Self, PhraseError> {
        read(text, "a way to win; write \"reach\" or \"last turn\"", |phrase| match phrase {
            "reach" => Some(Self::Reach),
            "lastturn" | "last-turn" | "last_turn" => Some(Self::LastTurn),
            _ => None,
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
