//! Strategies: how a player decides between rolling again and holding.

use std::fmt;
use std::str::FromStr;

use super::parse::{PhraseError, parse_phrase};
use super::special::Points;
use crate::text::counted;

/// How a player decides between rolling and holding.
///
/// It is written `optimal` or `hold-at-N`. The latter may go on with `+pace-D`, and then with
/// `+race-R`; see [`HoldRule`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// Holds at a threshold of turn points, and never earlier.
    Hold(HoldRule),
    /// Wins as often as possible against the other seat's strategy.
    Optimal,
}

/// Any strategy but `optimal`: a hold threshold, which may depend on the two banked scores.
///
/// ```
/// use dice_core::pig::Strategy;
///
/// let strategy: Strategy = "hold-at-21+pace-8+race-71".parse()?;
/// let rule = strategy.hold_rule().expect("it is not optimal");
/// assert_eq!(rule.threshold(0, 0), Some(21));
/// assert_eq!(rule.threshold(0, 40), Some(26)); // 40 behind, so 40 / 8 more
/// assert_eq!(rule.threshold(0, 71), None); // the race is on
/// # Ok::<(), dice_core::pig::PhraseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HoldRule {
    /// The threshold when the scores are level.
    base: Points,
    /// The threshold rises by one for each this many points that the player is behind.
    pace: Option<Points>,
    /// The player never holds once either banked score is this or more.
    race: Option<Points>,
}

impl Strategy {
    /// Plain `hold-at-N`.
    pub fn hold_at(threshold: Points) -> Self {
        Self::Hold(HoldRule::fixed(threshold))
    }

    /// The N of a plain `hold-at-N`; `None` if the strategy depends on the scores.
    pub fn fixed_threshold(self) -> Option<u32> {
        let rule = self.hold_rule().filter(|rule| !rule.depends_on_scores())?;
        Some(rule.base.get() as u32)
    }

    /// Its threshold rule; `None` for `optimal`, whose choices only a
    /// [`Solution`](super::Solution) knows.
    pub fn hold_rule(self) -> Option<HoldRule> {
        match self {
            Self::Hold(rule) => Some(rule),
            Self::Optimal => None,
        }
    }

    /// What a player with this strategy does, to follow a subject such as "The computer". It
    /// may be several sentences, and has no full stop at its end.
    pub fn in_words(self) -> String {
        let Self::Hold(HoldRule { base, pace, race }) = self else {
            return "always makes the choice that wins most often".into();
        };
        let mut words = format!("holds at {base} or more");
        if let Some(pace) = pace {
            words += &format!(
                " when the scores are level. That threshold rises by 1 for every {} that it is \
                 behind, and falls likewise when it is ahead (rounded, and at least 1)",
                counted(pace.get(), "point")
            );
        }
        if let Some(race) = race {
            words += &format!(". Once either banked score is {race} or more, it never holds");
        }
        words
    }
}

impl HoldRule {
    /// Plain `hold-at-N`.
    pub fn fixed(threshold: Points) -> Self {
        Self { base: threshold, pace: None, race: None }
    }

    /// The fewest turn points at which the player holds, given the two banked scores. `None` if
    /// the player never holds at these scores.
    pub fn threshold(self, own_score: u32, other_score: u32) -> Option<u32> {
        let leading_score = u64::from(own_score.max(other_score));
        if self.race.is_some_and(|race| leading_score >= race.get()) {
            return None;
        }
        let deficit = i64::from(other_score) - i64::from(own_score);
        let adjustment = self.pace.map_or(0, |pace| divide_rounding_up_halves(deficit, pace));
        let threshold = (self.base.get() as i64 + adjustment).max(1);
        // Turn points are a `u32`, so they never reach a threshold that is not.
        u32::try_from(threshold).ok()
    }

    /// Whether the player holds with these turn points and banked scores, if free to choose.
    pub(super) fn holds(self, turn_points: u32, own_score: u32, other_score: u32) -> bool {
        self.threshold(own_score, other_score).is_some_and(|threshold| turn_points >= threshold)
    }

    /// Whether the threshold can change with the scores.
    pub(super) fn depends_on_scores(self) -> bool {
        self.pace.is_some() || self.race.is_some()
    }
}

/// The nearest whole number to `number / divisor`. Halves go up, so -1.5 becomes -1.
fn divide_rounding_up_halves(number: i64, divisor: Points) -> i64 {
    let divisor = divisor.get() as i64;
    (2 * number + divisor).div_euclid(2 * divisor)
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Hold(HoldRule { base, pace, race }) = self else {
            return write!(f, "optimal");
        };
        write!(f, "hold-at-{}", base.get())?;
        if let Some(pace) = pace {
            write!(f, "+pace-{}", pace.get())?;
        }
        if let Some(race) = race {
            write!(f, "+race-{}", race.get())?;
        }
        Ok(())
    }
}

impl FromStr for Strategy {
    type Err = PhraseError;

    fn from_str(text: &str) -> Result<Self, PhraseError> {
        let expected = "a strategy; write \"optimal\", or \"hold-at-20\" with a number from 1 to \
                        1,000,000,000, which may go on with a pace and then a race, as in \
                        \"hold-at-21+pace-8+race-71\"";
        parse_phrase(text, expected, |phrase| match phrase {
            "optimal" => Some(Self::Optimal),
            _ => parse_hold_rule(phrase).map(Self::Hold),
        })
    }
}

/// `hold-at-21+pace-8+race-71`, read from its end.
fn parse_hold_rule(phrase: &str) -> Option<HoldRule> {
    let (phrase, race) = split_off_option(phrase, "+race")?;
    let (phrase, pace) = split_off_option(phrase, "+pace")?;
    let base = phrase.strip_prefix("hold-at-").or(phrase.strip_prefix("holdat"))?;
    Some(HoldRule { base: base.parse().ok()?, pace, race })
}

/// Splits a phrase into what stands before `keyword`, and the number after it if it is there.
/// `None` if that number cannot be read.
fn split_off_option<'a>(phrase: &'a str, keyword: &str) -> Option<(&'a str, Option<Points>)> {
    let Some((before, after)) = phrase.split_once(keyword) else {
        return Some((phrase, None));
    };
    let number = after.strip_prefix('-').unwrap_or(after);
    Some((before, Some(number.parse().ok()?)))
}
