//! The `when` of a special rule: conditions on the faces of one roll.

/// The most conditions that one rule may join with `and`.
const MAX_CONDITIONS: usize = 12;

/// Which rolls a special rule covers. Every `when` phrase of a rule file parses to one.
///
/// ```
/// use dice_core::pig::When;
///
/// let when: When = "two sixes and sum odd".parse()?;
/// assert_eq!(when.to_string(), "sixes = 2 and sum odd");
/// # Ok::<(), dice_core::pig::PhraseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    /// By how many dice show a 1.
    Ones(Compare, u32),
    /// By the sum of the dice.
    Sum(Compare, u32),
    /// Any two dice match.
    Doubles,
    /// Every die shows the same face, as a lone die always does.
    AllSame,
    /// Any other phrase: another face, a straight, odd or even, or several joined by `and`.
    Meets(Conditions),
}

/// How a number from the roll is compared with the number in a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compare {
    /// Equal to it, written `=`.
    Exactly,
    /// That or more, written `>=`.
    AtLeast,
    /// That or less, written `<=`.
    AtMost,
}

/// Up to 12 things that must all be true of a roll. Made by parsing a [`When`].
// An array with the unused places at its end, so that a `When` can be `Copy`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conditions([Option<Condition>; MAX_CONDITIONS]);

/// One thing that can be true of a roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Condition {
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

impl When {
    /// All of these conditions together; `None` if there are too many. Uses a variant of its own
    /// where there is one, so that equal rules compare equal.
    pub(super) fn all_of(conditions: &[Condition]) -> Option<Self> {
        match *conditions {
            [Condition::Showing { face: 1, compare, dice }] => Some(Self::Ones(compare, dice)),
            [Condition::Sum(compare, sum)] => Some(Self::Sum(compare, sum)),
            [Condition::Doubles] => Some(Self::Doubles),
            [Condition::AllSame] => Some(Self::AllSame),
            _ if conditions.len() > MAX_CONDITIONS => None,
            _ => {
                let padded = std::array::from_fn(|index| conditions.get(index).copied());
                Some(Self::Meets(Conditions(padded)))
            }
        }
    }

    /// The conditions that a roll must meet: the reverse of [`all_of`](Self::all_of).
    pub(super) fn conditions(&self) -> impl Iterator<Item = Condition> {
        let single = match *self {
            Self::Ones(compare, dice) => Some(Condition::Showing { face: 1, compare, dice }),
            Self::Sum(compare, sum) => Some(Condition::Sum(compare, sum)),
            Self::Doubles => Some(Condition::Doubles),
            Self::AllSame => Some(Condition::AllSame),
            Self::Meets(_) => None,
        };
        let listed: &[Option<Condition>] = match self {
            Self::Meets(Conditions(padded)) => padded,
            _ => &[],
        };
        single.into_iter().chain(listed.iter().map_while(|&condition| condition))
    }

    pub(super) fn covers(&self, faces: &[u32]) -> bool {
        self.conditions().all(|condition| condition.is_met_by(faces))
    }
}

impl Condition {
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
