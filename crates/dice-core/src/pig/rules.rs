//! The rules of one game of Pig, checked once so that using them cannot fail.

use super::census::{Census, distinct_rolls};
use super::effect::{Effect, Outcome, Step};
use super::special::{Points, Special, Strategy, Win, decide};
use crate::exact::Fraction;
use crate::text::commas;
use crate::{Count, Sides};

/// How many dice a game uses.
pub type DiceCount = Count<10>;

/// How many sides they have.
pub type SideCount = Count<100>;

/// The score that wins.
pub type Goal = Count<500>;

const MAX_DISTINCT_ROLLS: u64 = 5_000_000;

/// A playable game of Pig.
///
/// A turn opens with a roll. The goal is reached the moment that banked and turn points come to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    name: Option<String>,
    dice: u32,
    sides: Sides,
    goal: u32,
    win: Win,
    head_start: u32,
    computer: Strategy,
    specials: Vec<Special>,
    /// One for each special roll.
    names: Vec<Option<String>>,
    pub(super) census: Census,
}

/// These rules do not make a game.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// The dice can fall in too many ways to count.
    #[error(
        "these dice have {} distinct rolls, past the limit of 5 million; use fewer dice or sides",
        commas(*.0)
    )]
    TooManyRolls(u64),
    /// Every roll loses.
    #[error("every roll loses, so nobody can ever score; leave at least one roll that scores")]
    NobodyScores,
    /// The second player would have won before the first roll.
    #[error("the head start must be below the goal, from 0 to {}", .goal - 1)]
    HeadStart {
        /// The score that wins.
        goal: u32,
    },
}

impl Rules {
    /// A game with no name, no head start, and a computer that holds at 20. The first special rule
    /// that covers a roll decides it; with none, the roll scores its sum.
    pub fn new(
        dice: DiceCount,
        sides: SideCount,
        goal: Goal,
        specials: Vec<Special>,
    ) -> Result<Self, RulesError> {
        let [dice, sides, goal] = [dice.get(), sides.get(), goal.get()].map(|count| count as u32);
        let rolls = distinct_rolls(dice, sides);
        if rolls > MAX_DISTINCT_ROLLS {
            return Err(RulesError::TooManyRolls(rolls));
        }
        let census = Census::take(dice, sides, &specials);
        if census.ways_of(|effect| effect.points() > 0) == 0 {
            return Err(RulesError::NobodyScores);
        }
        let sides = Sides::new(sides).expect("a count is never zero");
        let computer = Strategy::HoldAt(Points::of::<20>());
        let (win, names) = (Win::Reach, vec![None; specials.len()]);
        Ok(Self {
            name: None,
            dice,
            sides,
            goal,
            win,
            head_start: 0,
            computer,
            specials,
            names,
            census,
        })
    }

    /// Names the game. The name is kept to one line, and a blank one is no name.
    pub fn with_name(self, name: &str) -> Self {
        Self { name: one_line(name), ..self }
    }

    /// Names the special roll at this place, counting from 0, if there is one.
    pub fn with_special_name(mut self, place: usize, name: &str) -> Self {
        if let Some(known) = self.names.get_mut(place) {
            *known = one_line(name);
        }
        self
    }

    /// Sets what reaching the goal does.
    pub fn with_win(self, win: Win) -> Self {
        Self { win, ..self }
    }

    /// Sets how the computer plays.
    pub fn with_computer(self, computer: Strategy) -> Self {
        Self { computer, ..self }
    }

    /// Sets the second player's opening score. "Lose all" takes it like any other points.
    pub fn with_head_start(self, head_start: u32) -> Result<Self, RulesError> {
        if head_start >= self.goal {
            return Err(RulesError::HeadStart { goal: self.goal });
        }
        Ok(Self { head_start, ..self })
    }

    /// What the game is called; plain `Pig` if it was given no name.
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or("Pig")
    }

    /// How many dice make a roll.
    pub fn dice(&self) -> u32 {
        self.dice
    }

    /// The sides of every die.
    pub fn sides(&self) -> Sides {
        self.sides
    }

    /// The score that wins.
    pub fn goal(&self) -> u32 {
        self.goal
    }

    /// What reaching the goal does.
    pub fn win(&self) -> Win {
        self.win
    }

    /// The second player's opening score.
    pub fn head_start(&self) -> u32 {
        self.head_start
    }

    /// How the computer plays.
    pub fn computer(&self) -> Strategy {
        self.computer
    }

    /// What these faces do.
    pub fn effect(&self, faces: &[u32]) -> Effect {
        decide(&self.specials, faces).1
    }

    /// What these faces do in classic Pig. An [`Outcome`] cannot tell of `roll again`, `end turn`,
    /// `lose 15` or `steal 10`: of those it gives only the points scored or the turn lost. To play
    /// any rules, use [`effect`](Self::effect).
    pub fn outcome(&self, faces: &[u32]) -> Outcome {
        self.effect(faces).nearest_outcome()
    }

    /// The special rule that decides these faces, with its name if it has one.
    pub(crate) fn special_for(&self, faces: &[u32]) -> Option<(Special, Option<&str>)> {
        let place = decide(&self.specials, faces).0?;
        Some((self.specials[place], self.special_name(place)))
    }

    /// The name of the special roll at this place, counting from 0. It is the user's own text.
    pub fn special_name(&self, place: usize) -> Option<&str> {
        self.names.get(place)?.as_deref()
    }

    /// The special rules in order, each with the chance that it is the one to decide a roll.
    pub fn specials(&self) -> impl ExactSizeIterator<Item = (Special, Fraction)> {
        let chance = |place| self.census.chance(self.census.ways_of_rule(Some(place)));
        self.specials.iter().enumerate().map(move |(place, &special)| (special, chance(place)))
    }

    /// The chance that no special rule covers a roll.
    pub fn chance_of_plain_roll(&self) -> Fraction {
        self.census.chance(self.census.ways_of_rule(None))
    }

    /// The turn points from which one more roll no longer gains on average, counting only the
    /// turn's own points as at risk; at most the goal.
    pub(crate) fn break_even(&self) -> u32 {
        let (mut gained, mut losing) = (0, 0);
        for (&effect, &ways) in &self.census.by_effect {
            match effect.step() {
                Step::Bust { .. } => losing += ways,
                _ => gained += u128::from(effect.points()) * ways,
            }
        }
        (1..self.goal).find(|&points| u128::from(points) * losing >= gained).unwrap_or(self.goal)
    }

    /// The chance that a roll scores anything.
    pub(crate) fn chance_to_score(&self) -> Fraction {
        self.census.chance(self.census.ways_of(|effect| effect.points() > 0))
    }

    /// The chance that a roll leaves the player free to hold.
    pub(crate) fn chance_of_a_choice(&self) -> Fraction {
        self.census.chance(self.census.ways_of(|effect| matches!(effect, Effect::Score(_))))
    }

    /// One warning for each special rule that can never apply.
    pub fn warnings(&self) -> Vec<String> {
        let idle = (0..self.specials.len()).filter(|&n| self.census.ways_of_rule(Some(n)) == 0);
        let warn = |place: usize| {
            format!(
                "rule {} (\"{}\") can never apply: these dice cannot roll it, or earlier rules \
                 take every such roll",
                place + 1,
                self.specials[place].when
            )
        };
        idle.map(warn).collect()
    }
}

fn one_line(name: &str) -> Option<String> {
    Some(name.split_whitespace().collect::<Vec<_>>().join(" ")).filter(|name| !name.is_empty())
}
