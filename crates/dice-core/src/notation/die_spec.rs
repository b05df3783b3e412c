//! One kind of die with its modifiers, such as the `d6ro1!` in `4d6ro1!`.
//!
//! Counting and rolling both take their rules from here. A *side* is numbered from 1, and its
//! *face* is the value printed on it. A *roll* draws a face and applies any reroll. The face that it
//! ends on decides whether the die explodes into another roll, and is then clamped.

use super::bounds::Bounds;
use crate::Sides;

/// How far the bounds and the exact odds follow a die's explosions: until the chance of one more is
/// under this. Rolling follows them all.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Depth(pub f64);

impl Depth {
    /// So deep that no simulation will pass it, and so rolling can rely on the bounds.
    pub(super) const NEVER_PASSED: Self = Self(1e-30);

    /// Every explosion. Only ranges can be worked out to this depth.
    const UNLIMITED: Self = Self(-1.0);

    /// Twice as many explosions.
    pub(super) fn doubled(self) -> Self {
        Self(self.0 * self.0)
    }

    /// False too if it is so deep that an `f64` cannot hold its chance.
    pub(super) fn is_deeper_than(self, other: Self) -> bool {
        self.0.is_normal() && self.0 < other.0
    }
}

/// A die's faces and modifiers.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct DieSpec {
    pub faces: Faces,
    pub reroll: Option<(Reroll, ValueTest)>,
    pub clamp: Option<Clamp>,
    /// A bare `!` has the condition that only the top face meets.
    pub explode: Option<(Explode, ValueTest)>,
    depth: Depth,
}

/// The values on a die's sides.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Faces {
    /// From 1 to the number of sides.
    Numbered(Sides),
    /// One value for each side.
    Listed(Sides, Vec<i64>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Reroll {
    /// `ro`
    Once,
    /// `rr`: until the condition fails.
    Repeatedly,
}

/// A limit on what each roll counts as.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Clamp {
    /// `mi`
    AtLeast(i64),
    /// `ma`
    AtMost(i64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Explode {
    /// `!`: each extra roll is a member of the pool.
    Separately,
    /// `!!`: extra rolls add to the die that exploded.
    Compounding,
}

/// A test of one face or one member of a pool, such as the `<=2` in `4d6ro<=2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum ValueTest {
    Exactly(i64),
    AtMost(i64),
    AtLeast(i64),
}

impl ValueTest {
    const ALWAYS: Self = Self::AtLeast(i64::MIN);

    #[inline]
    pub(super) fn holds(self, value: i64) -> bool {
        self.values().contains(value)
    }

    /// The values that meet it.
    #[inline]
    pub(super) fn values(self) -> Bounds {
        match self {
            Self::Exactly(target) => Bounds::exactly(target),
            Self::AtMost(high) => Bounds { low: i64::MIN, high },
            Self::AtLeast(low) => Bounds { low, high: i64::MAX },
        }
    }

    /// The number that is written in it.
    pub(super) fn target(self) -> i64 {
        let (Self::Exactly(target) | Self::AtMost(target) | Self::AtLeast(target)) = self;
        target
    }
}

impl Faces {
    /// The faces of `dF`.
    pub(super) const FUDGE: [i64; 3] = [-1, 0, 1];

    #[inline]
    pub(super) fn sides(&self) -> Sides {
        let (Self::Numbered(sides) | Self::Listed(sides, _)) = self;
        *sides
    }

    /// The face on a side.
    #[inline]
    pub(super) fn value(&self, side: u32) -> i64 {
        match self {
            Self::Numbered(_) => side.into(),
            Self::Listed(_, values) => values[side as usize - 1],
        }
    }

    /// The highest face.
    pub(super) fn top(&self) -> i64 {
        match self {
            Self::Numbered(sides) => sides.get().into(),
            Self::Listed(_, values) => Bounds::of_values(values).high,
        }
    }

    /// How many sides meet the condition.
    pub(super) fn meeting(&self, condition: ValueTest) -> u64 {
        self.sides_within(condition.values())
    }

    /// How many sides have a face in the range. It does not visit what may be billions of sides.
    fn sides_within(&self, range: Bounds) -> u64 {
        match self {
            Self::Numbered(_) => {
                let faces = Bounds { low: 1, high: self.top() };
                faces.intersection(range).map_or(0, |both| both.high.abs_diff(both.low) + 1)
            }
            Self::Listed(_, values) => {
                values.iter().filter(|&&face| range.contains(face)).count() as u64
            }
        }
    }
}

impl DieSpec {
    /// A die with no modifiers.
    pub(super) fn plain(faces: Faces, depth: Depth) -> Self {
        Self { faces, reroll: None, clamp: None, explode: None, depth }
    }

    pub(super) fn is_plain(&self) -> bool {
        self.reroll.is_none() && self.clamp.is_none() && self.explode.is_none()
    }

    /// Makes one roll, with its rerolls, and returns the face that it ends on.
    #[inline]
    pub(super) fn roll_face(&self, mut draw_side: impl FnMut(Sides) -> u32) -> i64 {
        let mut draw_face = || self.faces.value(draw_side(self.faces.sides()));
        let mut face = draw_face();
        match self.reroll {
            Some((Reroll::Once, condition)) if condition.holds(face) => face = draw_face(),
            Some((Reroll::Repeatedly, condition)) => {
                while condition.holds(face) {
                    face = draw_face();
                }
            }
            _ => {}
        }
        face
    }

    /// What a face counts as after `mi` or `ma`.
    #[inline]
    pub(super) fn clamped(&self, face: i64) -> i64 {
        match self.clamp {
            None => face,
            Some(Clamp::AtLeast(least)) => face.max(least),
            Some(Clamp::AtMost(most)) => face.min(most),
        }
    }

    #[inline]
    pub(super) fn explodes_on(&self, face: i64) -> bool {
        self.explode.is_some_and(|(_, condition)| condition.holds(face))
    }

    /// Whether each extra roll is a member of the pool.
    #[inline]
    pub(super) fn explodes_separately(&self) -> bool {
        matches!(self.explode, Some((Explode::Separately, _)))
    }

    /// The most explosions within the die's [`Depth`]. One more roll ends the die.
    pub(super) fn max_extra_rolls(&self) -> u32 {
        if self.explode.is_none() {
            return 0;
        }
        let chance_left = self.depth.0.max(f64::MIN_POSITIVE);
        chance_left.log(self.chance_to_explode()).max(1.0) as u32
    }

    /// The same die, with ranges that allow for any number of explosions.
    pub(super) fn with_unlimited_depth(&self) -> Self {
        Self { depth: Depth::UNLIMITED, ..self.clone() }
    }

    /// The range of the number of explosions.
    pub(super) fn explosions(&self) -> Bounds {
        let is_unlimited = self.explode.is_some() && self.depth == Depth::UNLIMITED;
        Bounds { low: 0, high: if is_unlimited { i64::MAX } else { self.max_extra_rolls().into() } }
    }

    /// The range of the total of the fewest explosions that go past the die's depth.
    pub(super) fn total_past_depth(&self) -> Bounds {
        self.exploding_bounds().times(Bounds::exactly(self.explosions().high + 1))
    }

    /// The chance of more explosions than [`max_extra_rolls`](Self::max_extra_rolls).
    pub(super) fn chance_past_depth(&self) -> f64 {
        self.chance_to_explode().powf(f64::from(self.max_extra_rolls()) + 1.0)
    }

    /// The mean number of rolls that the die takes, with its explosions.
    pub(super) fn mean_rolls(&self) -> f64 {
        1.0 / (1.0 - self.chance_to_explode())
    }

    pub(super) fn chance_to_explode(&self) -> f64 {
        self.ways_to_explode() as f64 / self.ways() as f64
    }

    /// In how many ways a roll ends on a given side: first for a side that is not rerolled, and
    /// then for one that is.
    pub(super) fn ways_of_side(&self) -> [u64; 2] {
        match self.reroll {
            None => [1, 1],
            Some((Reroll::Repeatedly, _)) => [1, 0],
            Some((Reroll::Once, condition)) => {
                // Ways are pairs of a first and a second side. A side that is kept wins with any
                // second side, and every side wins after each first side that is rerolled.
                let sides = u64::from(self.faces.sides().get());
                let rerolled_sides = self.faces.meeting(condition);
                [sides + rerolled_sides, rerolled_sides]
            }
        }
    }

    /// In how many ways a roll ends on a face that meets the condition.
    pub(super) fn ways_meeting(&self, condition: ValueTest) -> u64 {
        let rerolled_sides = self
            .reroll
            .and_then(|(_, reroll)| reroll.values().intersection(condition.values()))
            .map_or(0, |both| self.faces.sides_within(both));
        let other_sides = self.faces.meeting(condition) - rerolled_sides;
        let [ways_of_other, ways_of_rerolled] = self.ways_of_side();
        other_sides * ways_of_other + rerolled_sides * ways_of_rerolled
    }

    /// All the ways of one roll.
    pub(super) fn ways(&self) -> u64 {
        self.ways_meeting(ValueTest::ALWAYS)
    }

    /// In how many ways a roll explodes.
    pub(super) fn ways_to_explode(&self) -> u64 {
        self.explode.map_or(0, |(_, condition)| self.ways_meeting(condition))
    }

    /// About how many faces the die draws, with its explosions and the rerolls of `rr`.
    pub(super) fn mean_faces(&self) -> f64 {
        if self.is_plain() {
            return 1.0;
        }
        let faces_per_roll = f64::from(self.faces.sides().get()) / self.ways() as f64;
        faces_per_roll.max(1.0) * self.mean_rolls()
    }

    /// The range of one roll.
    pub(super) fn roll_bounds(&self) -> Bounds {
        self.bounds_of_faces(&|_| true)
    }

    /// The range of a roll that explodes, or just 0 if none does.
    fn exploding_bounds(&self) -> Bounds {
        self.bounds_of_faces(&|face| self.explodes_on(face))
    }

    /// The range of the die's first roll and its extra rolls added together.
    pub(super) fn total_bounds(&self) -> Bounds {
        self.roll_bounds().plus(self.exploding_bounds().times(self.explosions()))
    }

    /// The range of one member of its pool.
    pub(super) fn member_bounds(&self) -> Bounds {
        if self.explodes_separately() { self.roll_bounds() } else { self.total_bounds() }
    }

    /// The range, after clamping, of the wanted faces that a roll can end on.
    fn bounds_of_faces(&self, is_wanted: &dyn Fn(i64) -> bool) -> Bounds {
        let mut values = Vec::new();
        for face in self.possible_extremes() {
            if is_wanted(face) && self.ways_meeting(ValueTest::Exactly(face)) > 0 {
                values.push(self.clamped(face));
            }
        }
        Bounds::of_values(&values)
    }

    /// Values that include the lowest and the highest face that meets, or fails, each condition.
    fn possible_extremes(&self) -> Vec<i64> {
        if let Faces::Listed(_, values) = &self.faces {
            return values.clone();
        }
        let mut values = vec![1, self.faces.top()];
        let reroll = self.reroll.map(|(_, condition)| condition);
        let explode = self.explode.map(|(_, condition)| condition);
        for condition in reroll.into_iter().chain(explode) {
            let target = condition.target();
            values.extend([target - 1, target, target + 1]);
        }
        values
    }
}
