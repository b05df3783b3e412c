//! A pool of like dice with its modifiers: the rules that counting and rolling share.

use std::fmt;

use super::tree::End;
use crate::Sides;

/// The most extra rolls that one exploding die gets.
pub const EXTRA_ROLLS: u32 = 9;

#[derive(Clone, Debug, PartialEq)]
pub struct Pool {
    pub dice: u32,
    pub faces: Faces,
    pub reroll: Option<(Reroll, Condition)>,
    pub explode: Option<Explode>,
    pub keep: Option<Keep>,
    pub success: Option<Condition>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Faces {
    Numbered(Sides),
    /// As many values as there are sides.
    Listed(Sides, Vec<i64>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reroll {
    Once,
    Repeatedly,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Explode {
    /// `!`: each extra roll is a die of its own.
    Separately,
    /// `!!`: extra rolls add to the die that exploded.
    Compounding,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Keep {
    Only(End, u32),
    AllBut(End, u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Condition {
    Exactly(i64),
    AtMost(i64),
    AtLeast(i64),
}

impl Condition {
    pub fn holds(self, value: i64) -> bool {
        match self {
            Self::Exactly(target) => value == target,
            Self::AtMost(target) => value <= target,
            Self::AtLeast(target) => value >= target,
        }
    }
}

impl Faces {
    pub const FUDGE: [i64; 3] = [-1, 0, 1];

    pub fn sides(&self) -> Sides {
        let (Self::Numbered(sides) | Self::Listed(sides, _)) = self;
        *sides
    }

    /// What is printed on a side; sides count from 1.
    pub fn value(&self, side: u32) -> i64 {
        match self {
            Self::Numbered(_) => side.into(),
            Self::Listed(_, values) => values[side as usize - 1],
        }
    }

    pub fn top(&self) -> i64 {
        match self {
            Self::Numbered(sides) => sides.get().into(),
            Self::Listed(_, values) => values.iter().copied().fold(i64::MIN, i64::max),
        }
    }

    /// How many sides meet the condition, without visiting what may be billions of them.
    pub fn meeting(&self, condition: Condition) -> u64 {
        let sides = i64::from(self.sides().get());
        match (self, condition) {
            (Self::Listed(_, values), _) => {
                values.iter().filter(|&&value| condition.holds(value)).count() as u64
            }
            (_, Condition::Exactly(target)) => (1..=sides).contains(&target).into(),
            (_, Condition::AtMost(target)) => target.clamp(0, sides) as u64,
            (_, Condition::AtLeast(target)) => (sides + 1 - target).clamp(0, sides) as u64,
        }
    }
}

impl Pool {
    /// Which end of the pool counts, and how many dice of it.
    pub fn kept(&self) -> (End, u32) {
        match self.keep {
            None => (End::Highest, self.dice),
            Some(Keep::Only(end, kept)) => (end, kept),
            Some(Keep::AllBut(End::Lowest, n)) => (End::Highest, self.dice.saturating_sub(n)),
            Some(Keep::AllBut(End::Highest, n)) => (End::Lowest, self.dice.saturating_sub(n)),
        }
    }

    /// What one roll adds to its die. Under `!` with `cs`, each roll is judged by itself.
    pub fn roll_scores(&self, face: i64) -> i64 {
        match (self.explode, self.success) {
            (Some(Explode::Separately), Some(success)) => success.holds(face).into(),
            _ => face,
        }
    }

    /// What a kept die adds to the pool's result.
    pub fn die_scores(&self, die: i64) -> i64 {
        match (self.explode, self.success) {
            (Some(Explode::Separately), _) | (_, None) => die,
            (_, Some(success)) => success.holds(die).into(),
        }
    }

    /// In how many ways one roll, with its rerolls, ends on a given side that shows `face`.
    pub fn ways_of_side(&self) -> impl Fn(i64) -> u64 {
        let sides = u64::from(self.faces.sides().get());
        let reroll = self.reroll.map(|(kind, when)| (kind, when, self.faces.meeting(when)));
        move |face| match reroll {
            None => 1,
            Some((Reroll::Once, when, rerolled)) if when.holds(face) => rerolled,
            Some((Reroll::Once, _, rerolled)) => rerolled + sides,
            Some((Reroll::Repeatedly, when, _)) => (!when.holds(face)).into(),
        }
    }

    /// The ways of one roll that end on the top face, and all its ways.
    pub fn ways_of_top(&self) -> (u64, u64) {
        let (sides, top) = (u64::from(self.faces.sides().get()), self.faces.top());
        let all = match self.reroll {
            None => sides,
            Some((Reroll::Once, _)) => sides * sides,
            Some((Reroll::Repeatedly, when)) => sides - self.faces.meeting(when),
        };
        (self.faces.meeting(Condition::Exactly(top)) * self.ways_of_side()(top), all)
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Exactly(target @ 0..) => write!(f, "{target}"),
            Self::Exactly(target) => write!(f, "={target}"),
            Self::AtMost(target) => write!(f, "<={target}"),
            Self::AtLeast(target) => write!(f, ">={target}"),
        }
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}d", self.dice)?;
        match &self.faces {
            Faces::Numbered(sides) => write!(f, "{}", sides.get())?,
            Faces::Listed(_, values) if *values == Faces::FUDGE => write!(f, "F")?,
            Faces::Listed(_, values) => {
                let values: Vec<String> = values.iter().map(i64::to_string).collect();
                write!(f, "{{{}}}", values.join(","))?;
            }
        }
        if let Some((kind, when)) = self.reroll {
            write!(f, "{}{when}", if kind == Reroll::Once { "ro" } else { "rr" })?;
        }
        if let Some(explode) = self.explode {
            write!(f, "{}", if explode == Explode::Separately { "!" } else { "!!" })?;
        }
        let letter = |end| if end == End::Highest { 'h' } else { 'l' };
        match self.keep {
            Some(Keep::Only(end, dice)) => write!(f, "k{}{dice}", letter(end))?,
            Some(Keep::AllBut(end, dice)) => write!(f, "d{}{dice}", letter(end))?,
            None => {}
        }
        self.success.map_or(Ok(()), |success| write!(f, "cs{success}"))
    }
}
