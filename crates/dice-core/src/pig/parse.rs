//! Parses the `when`, `then` and `win` phrases of a rule file.
//!
//! A phrase is first put in lower case and stripped of its spaces, so the functions here see
//! `at least one 1` as `atleastone1`. Common synonyms are accepted beside the manual's spellings.

use std::str::FromStr;

use super::display::{FACE_PLURALS, NUMBER_WORDS};
use super::rules::Win;
use super::special::{Amount, FollowUp, Multiplier, Points, Scoring, Then};
use super::when::{Compare, RollCondition, When};
use crate::text::{quoted, splits_a_number, squeezed};

/// A phrase is not known. The message lists the ones that are.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is not {expected}", quoted(text))]
pub struct PhraseError {
    text: String,
    expected: &'static str,
}

/// Normalises the text and hands it to `parse`. `expected` ends the message if that fails.
pub(super) fn parse_phrase<T>(
    text: &str,
    expected: &'static str,
    parse: fn(&str) -> Option<T>,
) -> Result<T, PhraseError> {
    match parse(strip_suffixes(&squeezed(text), &["."])) {
        // Without its space, `1 5` would be misread as 15.
        Some(value) if !splits_a_number(text) => Ok(value),
        _ => Err(PhraseError { text: text.into(), expected }),
    }
}

impl FromStr for When {
    type Err = PhraseError;

    fn from_str(text: &str) -> Result<Self, PhraseError> {
        let expected = "a kind of roll; write \"ones\" to \"sixes\", \"7s\" or \"sum\" with =, >= or \
                        <= and a number (as in \"ones = 2\"), \"sum odd\", \"sum even\", \"snake \
                        eyes\", \"straight\", \"triples\", \"doubles\" or \"all same\", or join \
                        several with \"and\"; for \"or\", write a rule for each";
        parse_phrase(text, expected, |phrase| {
            let conditions: Option<Vec<_>> = phrase.split("and").map(parse_condition).collect();
            Some(Self { conditions: conditions? })
        })
    }
}

fn parse_condition(phrase: &str) -> Option<RollCondition> {
    let pair_of = |face| RollCondition::Showing { face, compare: Compare::AtLeast, dice: 2 };
    match phrase {
        "doubles" | "double" | "pair" | "apair" | "twoofakind" => Some(RollCondition::Doubles),
        "triples" | "triple" | "atriple" | "threeofakind" => Some(RollCondition::Triples),
        "allsame" | "allthesame" | "allalike" => Some(RollCondition::AllSame),
        "straight" | "astraight" => Some(RollCondition::Straight),
        "sumodd" | "sumisodd" | "oddsum" | "odd" => Some(RollCondition::Odd),
        "sumeven" | "sumiseven" | "evensum" | "even" => Some(RollCondition::Even),
        "snakeeyes" | "snake-eyes" => Some(pair_of(1)),
        "boxcars" => Some(pair_of(6)),
        _ => parse_sum(phrase)
            .or_else(|| parse_face_then_count(phrase))
            .or_else(|| parse_count_then_face(phrase)),
    }
}

/// `sum >= 7`, `total of 7`.
fn parse_sum(phrase: &str) -> Option<RollCondition> {
    let rest = strip_any_prefix(phrase, &["sum", "total", "asum"])?;
    let rest = strip_any_prefix(rest, &["of", "is"]).unwrap_or(rest);
    // With no comparison, equality is meant.
    let (compare, sum) =
        parse_comparison(rest).or_else(|| parse_comparison(&format!("={rest}")))?;
    Some(RollCondition::Sum(compare, sum))
}

/// `sixes >= 1`, `7s = 2`.
fn parse_face_then_count(phrase: &str) -> Option<RollCondition> {
    let (plural, comparison) = phrase.split_at(phrase.find(['=', '<', '>', '≥', '≤'])?);
    if !plural.ends_with('s') {
        return None;
    }
    let (compare, dice) = parse_comparison(comparison)?;
    Some(RollCondition::Showing { face: parse_face(plural)?, compare, dice })
}

/// `two sixes`, `at least one 1`, `any six`, `no ones`.
fn parse_count_then_face(phrase: &str) -> Option<RollCondition> {
    const QUANTIFIERS: [(&str, Compare, u32); 7] = [
        ("any", Compare::AtLeast, 1),
        ("an", Compare::AtLeast, 1),
        ("a", Compare::AtLeast, 1),
        ("double", Compare::AtLeast, 2),
        ("apairof", Compare::AtLeast, 2),
        ("triple", Compare::AtLeast, 3),
        ("no", Compare::Exactly, 0),
    ];
    let (compare, rest) = split_operator(phrase).unwrap_or((Compare::Exactly, phrase));
    for (dice, word) in (0u32..).zip(NUMBER_WORDS) {
        let after_word = rest.strip_prefix(word);
        // A letter must follow the digits, since `12s` is a face and not one 2.
        let after_digits = rest
            .strip_prefix(&dice.to_string())
            .filter(|face| face.starts_with(char::is_alphabetic));
        if let Some(face) = after_word.or(after_digits).and_then(parse_face) {
            return Some(RollCondition::Showing { face, compare, dice });
        }
    }
    QUANTIFIERS.into_iter().find_map(|(word, compare, dice)| {
        let face = parse_face(rest.strip_prefix(word)?)?;
        Some(RollCondition::Showing { face, compare, dice })
    })
}

/// `six`, `sixes`, `6` or `6s`.
fn parse_face(name: &str) -> Option<u8> {
    let singular = name.strip_suffix("'s").or(name.strip_suffix('s')).unwrap_or(name);
    let face = if let Some(index) = FACE_PLURALS.iter().position(|&plural| plural == name) {
        index as u8 + 1
    } else if let Some(number) = NUMBER_WORDS.iter().position(|&word| word == singular) {
        number as u8
    } else {
        singular.parse().ok()?
    };
    (1..=100).contains(&face).then_some(face)
}

/// Splits `>=7` or `atleast7` into the operator and the rest.
fn split_operator(text: &str) -> Option<(Compare, &str)> {
    let operators = [
        (Compare::Exactly, ["==", "=", "exactly"]),
        (Compare::AtLeast, [">=", "≥", "atleast"]),
        (Compare::AtMost, ["<=", "≤", "atmost"]),
    ];
    operators
        .into_iter()
        .find_map(|(compare, spellings)| Some((compare, strip_any_prefix(text, &spellings)?)))
}

/// An operator and its number. A strict one is made inclusive, so `> 9` becomes `>= 10`.
fn parse_comparison(text: &str) -> Option<(Compare, u32)> {
    const GREATER: [&str; 5] = [">", "over", "above", "morethan", "greaterthan"];
    const LESS: [&str; 4] = ["<", "under", "below", "lessthan"];
    if let Some((compare, number)) = split_operator(text) {
        Some((compare, number.parse().ok()?))
    } else if let Some(number) = strip_any_prefix(text, &GREATER) {
        Some((Compare::AtLeast, number.parse::<u32>().ok()?.checked_add(1)?))
    } else {
        let number = strip_any_prefix(text, &LESS)?;
        Some((Compare::AtMost, number.parse::<u32>().ok()?.checked_sub(1)?))
    }
}

impl FromStr for Then {
    type Err = PhraseError;

    fn from_str(text: &str) -> Result<Self, PhraseError> {
        let expected = "an effect; write \"lose all\", \"lose turn\", \"lose 15\", \"steal 10\", \
                        \"score 25\", \"score x3\" or \"score sum\", with points from 1 to \
                        1,000,000,000 or a multiple up to 1,000,000; a score may go on \", roll \
                        again\" or \", end turn\"";
        parse_phrase(text, expected, parse_then)
    }
}

fn parse_then(phrase: &str) -> Option<Then> {
    match phrase {
        "loseall" | "loseeverything" => Some(Then::LoseAll),
        "loseturn" | "losetheturn" | "loseyourturn" | "bust" => Some(Then::LoseTurn),
        "rollagain" => parse_scoring("scoresum,rollagain"),
        _ => {
            if let Some(points) = phrase.strip_prefix("lose") {
                parse_points(points).map(Then::Lose)
            } else if let Some(points) = phrase.strip_prefix("steal") {
                parse_points(points).map(Then::Steal)
            } else {
                parse_scoring(phrase)
            }
        }
    }
}

/// `score 25`, `score x3, roll again`.
fn parse_scoring(phrase: &str) -> Option<Then> {
    const CONJUNCTIONS: [&str; 4] = ["then", "and", ",", ";"];
    let rest = strip_any_prefix(phrase, &["score", "gain", "add", "+"])?;
    let (amount, follow_up) = if let Some(amount) = rest.strip_suffix("rollagain") {
        (strip_suffixes(amount, &CONJUNCTIONS), FollowUp::RollAgain)
    } else if let Some(amount) = rest.strip_suffix("endturn") {
        (strip_suffixes(amount, &CONJUNCTIONS), FollowUp::EndTurn)
    } else {
        (rest, FollowUp::Choice)
    };
    Some(Then::Score(Scoring { amount: parse_amount(amount)?, follow_up }))
}

/// `sum`, `double`, `x3`, `3x` or `25`.
fn parse_amount(amount: &str) -> Option<Amount> {
    let multiplier = amount.strip_prefix(['x', '×', '*']).or(amount.strip_suffix(['x', '×']));
    match (amount, multiplier) {
        ("sum", _) => Some(Amount::TimesSum(Multiplier::of::<1>())),
        ("double", _) => Some(Amount::TimesSum(Multiplier::of::<2>())),
        ("triple", _) => Some(Amount::TimesSum(Multiplier::of::<3>())),
        (_, Some(times)) => times.parse().ok().map(Amount::TimesSum),
        (points, None) => parse_points(points).map(Amount::Fixed),
    }
}

/// `10` or `10 points`.
fn parse_points(text: &str) -> Option<Points> {
    strip_suffixes(text, &["points", "point"]).parse().ok()
}

impl FromStr for Win {
    type Err = PhraseError;

    fn from_str(text: &str) -> Result<Self, PhraseError> {
        let expected = "a way to win; write \"reach\" or \"last turn\"";
        parse_phrase(text, expected, |phrase| match phrase {
            "reach" => Some(Self::Reach),
            "lastturn" | "last-turn" | "last_turn" => Some(Self::LastTurn),
            _ => None,
        })
    }
}

/// The text after the first of these prefixes that it has.
fn strip_any_prefix<'a>(text: &'a str, prefixes: &[&str]) -> Option<&'a str> {
    prefixes.iter().find_map(|prefix| text.strip_prefix(prefix))
}

/// Removes each of these suffixes in turn, where the text has it.
fn strip_suffixes<'a>(text: &'a str, suffixes: &[&str]) -> &'a str {
    suffixes.iter().fold(text, |text, suffix| text.strip_suffix(suffix).unwrap_or(text))
}
