//! One die with its modifiers: the rules that counting and rolling share.
//!
//! A *throw* gives a face. A *roll* is a throw with its rerolls. The face that it ends on decides
//! whether the die explodes into another roll, and *counts as* that face within the die's bound.

use std::fmt;

use super::bounds::Bounds;
use crate::Sides;

/// The most extra rolls that one exploding die gets.
pub const MAX_EXTRA_ROLLS: u32 = 9;

#[derive(Clone, Debug, PartialEq)]
pub struct DieSpec {
    pub faces: Faces,
    pub reroll: Option<(Reroll, Condition)>,
    pub clamp: Option<Clamp>,
    /// A bare `!` has the condition that only the top face meets.
    pub explode: Option<(Explode, Condition)>,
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
pub enum Clamp {
    AtLeast(i64),
    AtMost(i64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Explode {
    /// `!`: each extra roll is a member of its own.
    Separately,
    /// `!!`: extra rolls add to the die that exploded.
    Compounding,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Condition {
    Exactly(i64),
    AtMost(i64),
    AtLeast(i64),
}

impl Condition {
    #[inline]
    pub fn holds(self, value: i64) -> bool {
        self.values().contains(value)
    }

    #[inline]
    pub fn values(self) -> Bounds {
        match self {
            Self::Exactly(target) => Bounds::exactly(target),
            Self::AtMost(high) => Bounds { low: i64::MIN, high },
            Self::AtLeast(low) => Bounds { low, high: i64::MAX },
        }
    }

    pub fn target(self) -> i64 {
        let (Self::Exactly(target) | Self::AtMost(target) | Self::AtLeast(target)) = self;
        target
    }
}

impl Faces {
    pub const FUDGE: [i64; 3] = [-1, 0, 1];

    #[inline]
    pub fn sides(&self) -> Sides {
        let (Self::Numbered(sides) | Self::Listed(sides, _)) = self;
        *sides
    }

    /// What is printed on a side; sides count from 1.
    #[inline]
    pub fn value(&self, side: u32) -> i64 {
        match self {
            Self::Numbered(_) => side.into(),
            Self::Listed(_, values) => values[side as usize - 1],
        }
    }

    pub fn top(&self) -> i64 {
        match self {
            Self::Numbered(sides) => sides.get().into(),
            Self::Listed(_, values) => Bounds::of_values(values).high,
        }
    }

    /// How many sides meet the condition.
    pub fn meeting(&self, condition: Condition) -> u64 {
        self.meeting_both(condition, condition)
    }

    /// It does not visit what may be billions of sides.
    fn meeting_both(&self, one: Condition, other: Condition) -> u64 {
        let (a, b) = (one.values(), other.values());
        let both = Bounds { low: a.low.max(b.low), high: a.high.min(b.high) };
        match self {
            Self::Numbered(_) => (both.high.min(self.top()) + 1 - both.low.max(1)).max(0) as u64,
            Self::Listed(_, values) => values.iter().filter(|&&v| both.contains(v)).count() as u64,
        }
    }
}

impl DieSpec {
    pub fn plain(faces: Faces) -> Self {
        Self { faces, reroll: None, clamp: None, explode: None }
    }

    pub fn is_plain(&self) -> bool {
        self.reroll.is_none() && self.clamp.is_none() && self.explode.is_none()
    }

    /// The face that one roll ends on, given a way to throw for a side.
    #[inline]
    pub fn roll_face(&self, mut side: impl FnMut(Sides) -> u32) -> i64 {
        let mut throw = || self.faces.value(side(self.faces.sides()));
        let mut face = throw();
        match self.reroll {
            Some((Reroll::Once, when)) if when.holds(face) => face = throw(),
            Some((Reroll::Repeatedly, when)) => {
                while when.holds(face) {
                    face = throw();
                }
            }
            _ => {}
        }
        face
    }

    #[inline]
    pub fn clamped(&self, face: i64) -> i64 {
        match self.clamp {
            None => face,
            Some(Clamp::AtLeast(least)) => face.max(least),
            Some(Clamp::AtMost(most)) => face.min(most),
        }
    }

    #[inline]
    pub fn explodes_on(&self, face: i64) -> bool {
        self.explode.is_some_and(|(_, when)| when.holds(face))
    }

    /// Whether each extra roll is a member of its own.
    #[inline]
    pub fn explodes_separately(&self) -> bool {
        matches!(self.explode, Some((Explode::Separately, _)))
    }

    /// The most extra rolls that it can get.
    pub fn max_extra_rolls(&self) -> u32 {
        if self.explode.is_some() { MAX_EXTRA_ROLLS } else { 0 }
    }

    /// In how many ways one roll ends on a given side: one that is not rerolled, and one that is.
    pub fn ways_of_side(&self) -> [u64; 2] {
        match self.reroll {
            None => [1, 1],
            Some((Reroll::Repeatedly, _)) => [1, 0],
            Some((Reroll::Once, when)) => {
                let rerolled = self.faces.meeting(when);
                [rerolled + u64::from(self.faces.sides().get()), rerolled]
            }
        }
    }

    /// The ways of one roll that end on a face that meets the condition.
    pub fn ways_meeting(&self, condition: Condition) -> u64 {
        let rerolled = self.reroll.map_or(0, |(_, when)| self.faces.meeting_both(when, condition));
        let [if_not, if_rerolled] = self.ways_of_side();
        (self.faces.meeting(condition) - rerolled) * if_not + rerolled * if_rerolled
    }

    /// All the ways of one roll.
    pub fn ways(&self) -> u64 {
        self.ways_meeting(Condition::AtLeast(i64::MIN))
    }

    /// About how many faces one roll draws. Only `rr` needs more than one or two.
    pub fn faces_per_roll(&self) -> f64 {
        (f64::from(self.faces.sides().get()) / self.ways() as f64).max(1.0)
    }

    pub fn ways_to_explode(&self) -> u64 {
        self.explode.map_or(0, |(_, when)| self.ways_meeting(when))
    }

    /// What one roll can count as.
    pub fn roll_bounds(&self) -> Bounds {
        self.bounds_where(&|_| true)
    }

    /// What a die and its extra rolls can add up to.
    pub fn total_bounds(&self) -> Bounds {
        let extra = Bounds { low: 0, high: self.max_extra_rolls().into() };
        self.roll_bounds().plus(self.exploding_bounds().times(extra))
    }

    /// What a roll that explodes can count as; just 0 if none does.
    pub fn exploding_bounds(&self) -> Bounds {
        self.bounds_where(&|face| self.explodes_on(face))
    }

    /// What one member of its pool can be.
    pub fn member_bounds(&self) -> Bounds {
        if self.explodes_separately() { self.roll_bounds() } else { self.total_bounds() }
    }

    fn bounds_where(&self, wanted: &dyn Fn(i64) -> bool) -> Bounds {
        // The extremes lie at the die's ends, or beside the number in a condition.
        let mut faces = match &self.faces {
            Faces::Listed(_, values) => values.clone(),
            Faces::Numbered(_) => {
                let when = [self.reroll.map(|(_, when)| when), self.explode.map(|(_, when)| when)];
                let targets = when.into_iter().flatten().map(Condition::target);
                let marks = targets.chain([1, self.faces.top()]);
                marks.flat_map(|mark| [mark - 1, mark, mark + 1]).collect()
            }
        };
        faces.retain(|&face| wanted(face) && self.ways_meeting(Condition::Exactly(face)) > 0);
        faces.iter_mut().for_each(|face| *face = self.clamped(*face));
        Bounds::of_values(&faces)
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
