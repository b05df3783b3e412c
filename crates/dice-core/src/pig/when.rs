//! The `when` of a special rule: conditions on the faces of one roll.

/// Which rolls a special rule covers: those that meet all of its conditions.
///
/// ```
/// use dice_core::pig::When;
///
/// let when: When = "two sixes and sum odd".parse()?;
/// assert_eq!(when.to_string(), "sixes = 2 and sum odd");
/// # Ok::<(), dice_core::pig::PhraseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct When {
    pub(super) conditions: Vec<RollCondition>,
}

/// One thing that can be true of a roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RollCondition {
    /// The number of dice that show `face`, compared with `dice`.
    Showing {
        face: u8,
        compare: Compare,
        dice: u32,
    },
    Sum(Compare, u32),
    Odd,
    Even,
    Doubles,
    Triples,
    AllSame,
    Straight,
}

/// How a number from the roll is compared with the number in a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Compare {
    Exactly,
    AtLeast,
    AtMost,
}

impl When {
    pub(super) fn covers(&self, faces: &[u32]) -> bool {
        self.conditions.iter().all(|condition| condition.is_met_by(faces))
    }
}

impl RollCondition {
    fn is_met_by(self, faces: &[u32]) -> bool {
        let showing = |face: u32| faces.iter().filter(|&&shown| shown == face).count() as u32;
        let has_alike = |dice: u32| faces.iter().any(|&face| showing(face) >= dice);
        match self {
            Self::Showing { face, compare, dice } => compare.is_true(showing(face.into()), dice),
            Self::Sum(compare, number) => compare.is_true(sum_of(faces), number),
            Self::Odd => !sum_of(faces).is_multiple_of(2),
            Self::Even => sum_of(faces).is_multiple_of(2),
            Self::Doubles => has_alike(2),
            Self::Triples => has_alike(3),
            Self::AllSame => faces.iter().all(|&face| face == faces[0]),
            Self::Straight => is_straight(faces),
        }
    }
}

/// Whether the faces are consecutive numbers, in any order.
fn is_straight(faces: &[u32]) -> bool {
    let lowest = faces.iter().copied().min().unwrap_or(1);
    (0..faces.len() as u32).all(|offset| faces.contains(&lowest.saturating_add(offset)))
}

/// The sum of a roll. It saturates, as callers of the public API may pass any numbers.
pub(super) fn sum_of(faces: &[u32]) -> u32 {
    faces.iter().fold(0, |sum, &face| sum.saturating_add(face))
}

impl Compare {
    fn is_true(self, rolled: u32, number: u32) -> bool {
        match self {
            Self::Exactly => rolled == number,
            Self::AtLeast => rolled >= number,
            Self::AtMost => rolled <= number,
        }
    }
}
