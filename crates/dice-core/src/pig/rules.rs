//! The rules of one game of Pig. They are checked when they are made, so using them cannot fail.

use super::effect::{Effect, EffectKind};
use super::effect_counts::{EffectCounts, distinct_rolls};
use super::special::{Points, Special, decide, one_line};
use super::strategy::Strategy;
use crate::exact::Fraction;
use crate::text::commas;
use crate::{Count, Sides};

/// How many dice a game uses.
pub type DiceCount = Count<10>;

/// How many sides each die has.
pub type SideCount = Count<100>;

/// The score that wins.
pub type Goal = Count<500>;

const MAX_DISTINCT_ROLLS: u64 = 5_000_000;

/// What reaching the goal does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Win {
    /// It wins at once.
    #[default]
    Reach,
    /// The turn is banked. The other player rolls one more turn, without holding, and wins the
    /// moment that they are ahead.
    LastTurn,
}

/// A playable game of Pig.
///
/// A turn opens with a roll. The goal is reached the moment that banked and turn points come to it.
///
/// The name, author, story and reasons are the user's own text, and may hold control characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    name: Option<String>,
    author: Option<String>,
    story: Option<String>,
    dice: u32,
    sides: Sides,
    goal: u32,
    win: Win,
    head_start: u32,
    computer: Strategy,
    specials: Vec<Special>,
    pub(super) effect_counts: EffectCounts,
}

/// These rules do not make a game.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum RulesError {
    /// The dice can fall in too many ways to count.
    #[error(
        "these dice have {} distinct rolls, past the limit of 5 million; use fewer dice or sides",
        commas(*.0)
    )]
    TooManyRolls(u64),
    /// No roll scores: each one either loses or steals.
    #[error(
        "no roll adds new points to the game, so nobody can ever score; leave at least one roll \
         that scores, and does not just lose or steal"
    )]
    NobodyScores,
    /// The second player would have won before the first roll.
    #[error("the head start must be below the goal, from 0 to {}", .goal.saturating_sub(1))]
    HeadStart {
        /// The score that wins.
        goal: u32,
    },
}

impl Rules {
    /// A game with no name, no head start, and a computer that holds at 20. The first special rule
    /// that covers a roll decides it; with none, the roll scores its sum.
    ///
    /// # Errors
    ///
    /// If the dice have over 5 million distinct rolls, or no roll scores.
    pub fn new(
        dice: DiceCount,
        sides: SideCount,
        goal: Goal,
        specials: Vec<Special>,
    ) -> Result<Self, RulesError> {
        let dice = dice.get() as u32;
        let sides = sides.get() as u32;
        let rolls = distinct_rolls(dice, sides);
        if rolls > MAX_DISTINCT_ROLLS {
            return Err(RulesError::TooManyRolls(rolls));
        }
        let effect_counts = EffectCounts::new(dice, sides, &specials);
        if effect_counts.ways_of(|effect| effect.points() > 0) == 0 {
            return Err(RulesError::NobodyScores);
        }
        Ok(Self {
            name: None,
            author: None,
            story: None,
            dice,
            sides: Sides::new(sides).expect("a count is never zero"),
            goal: goal.get() as u32,
            win: Win::Reach,
            head_start: 0,
            computer: Strategy::hold_at(Points::of::<20>()),
            specials,
            effect_counts,
        })
    }

    /// Names the game. The name is kept to one line, and a blank one is no name.
    pub fn with_name(self, name: &str) -> Self {
        Self { name: one_line(name), ..self }
    }

    /// Says who designed the game. It is kept to one line, and a blank one is no author.
    pub fn with_author(self, author: &str) -> Self {
        Self { author: one_line(author), ..self }
    }

    /// Gives the game a story. It keeps its line breaks, and a blank one is no story.
    pub fn with_story(self, story: &str) -> Self {
        let lines: Vec<&str> = story.trim().lines().map(str::trim).collect();
        Self { story: (!lines.is_empty()).then(|| lines.join("\n")), ..self }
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
    ///
    /// # Errors
    ///
    /// If it is not below the goal.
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

    /// Who designed the game.
    pub fn author(&self) -> Option<&str> {
        self.author.as_deref()
    }

    /// The story that goes with the game, which may have several lines.
    pub fn story(&self) -> Option<&str> {
        self.story.as_deref()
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

    /// What these faces do. They are taken as given, and not checked against the game's dice.
    pub fn effect(&self, faces: &[u32]) -> Effect {
        decide(&self.specials, faces).effect
    }

    /// The special rules in order, each with the chance that it is the one to decide a roll.
    pub fn specials(&self) -> impl ExactSizeIterator<Item = (&Special, Fraction)> {
        let numbered = self.specials.iter().enumerate();
        numbered.map(|(index, special)| (special, self.chance_of_rule(Some(index))))
    }

    /// The chance that no special rule covers a roll.
    pub fn chance_of_plain_roll(&self) -> Fraction {
        self.chance_of_rule(None)
    }

    /// The chance that a roll scores anything.
    pub fn chance_to_score(&self) -> Fraction {
        let ways = self.effect_counts.ways_of(|effect| effect.points() > 0);
        self.effect_counts.chance(ways)
    }

    /// The chance that a roll leaves the player free to hold.
    pub fn chance_of_a_choice(&self) -> Fraction {
        let ways = self.effect_counts.ways_of(|effect| matches!(effect, Effect::Score(_)));
        self.effect_counts.chance(ways)
    }

    /// One warning for each special rule that can never apply.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for (index, special) in self.specials.iter().enumerate() {
            if self.effect_counts.ways_of_rule(Some(index)) == 0 {
                warnings.push(format!(
                    "rule {} (\"{}\") can never apply: these dice cannot roll it, or earlier rules \
                     take every such roll",
                    index + 1,
                    special.when
                ));
            }
        }
        warnings
    }

    /// The turn points from which one more roll no longer gains on average, counting only the
    /// turn's own points as at risk. It is at most the goal.
    pub(crate) fn break_even(&self) -> u32 {
        let mut points_over_all_rolls = 0;
        let mut ways_to_bust = 0;
        for (effect, ways) in self.effect_counts.effects() {
            match effect.kind() {
                EffectKind::Bust { .. } => ways_to_bust += ways,
                _ => points_over_all_rolls += u128::from(effect.points()) * ways,
            }
        }
        let risk_outweighs_gain =
            |&turn_points: &u32| u128::from(turn_points) * ways_to_bust >= points_over_all_rolls;
        (1..self.goal).find(risk_outweighs_gain).unwrap_or(self.goal)
    }

    fn chance_of_rule(&self, rule: Option<usize>) -> Fraction {
        self.effect_counts.chance(self.effect_counts.ways_of_rule(rule))
    }
}

/// What only the screens ask.
#[cfg(feature = "term")]
impl Rules {
    /// The special rule that decides these faces.
    pub(crate) fn special_for(&self, faces: &[u32]) -> Option<&Special> {
        decide(&self.specials, faces).rule.map(|index| &self.specials[index])
    }
}
