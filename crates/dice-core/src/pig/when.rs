//! Which rolls a special rule covers.

/// Which rolls a special rule covers. Every phrase of a rule file parses to one.
///
/// ```
/// use dice_core::pig::When;
///
/// let when: When = "two sixes and sum odd".parse()?;
/// assert_eq!(when.to_string(), "sixes = 2 and sum odd");
/// # Ok::<(), dice_core::pig::PhraseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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

/// How a roll's number is set against a rule's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Compare {
    /// `=`
    Exactly,
    /// `>=`
    AtLeast,
    /// `<=`
    AtMost,
}

/// Up to 12 things that must all be true of a roll. Made by parsing a [`When`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conditions([Option<Condition>; 12]);

/// One thing that can be true of a roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Condition {
    Showing { face: u8, compare: Compare, dice: u32 },
    Sum(Compare, u32),
    Odd,
    Even,
    Doubles,
    Triples,
    AllSame,
    Straight,
}

impl When {
    /// The plainest value that means all of these; `None` if there are too many.
    pub(super) fn all_of(conditions: &[Condition]) -> Option<Self> {
        Some(match *conditions {
            [Condition::Showing { face: 1, compare, dice }] => Self::Ones(compare, dice),
            [Condition::Sum(compare, sum)] => Self::Sum(compare, sum),
            [Condition::Doubles] => Self::Doubles,
            [Condition::AllSame] => Self::AllSame,
            _ => {
                let all = Conditions(std::array::from_fn(|at| conditions.get(at).copied()));
                (conditions.len() <= all.0.len()).then_some(Self::Meets(all))?
            }
        })
    }

    pub(super) fn conditions(&self) -> impl Iterator<Item = Condition> {
        let alone = |condition| (Some(condition), &[][..]);
        let (first, rest) = match self {
            &Self::Ones(compare, dice) => alone(Condition::Showing { face: 1, compare, dice }),
            &Self::Sum(compare, sum) => alone(Condition::Sum(compare, sum)),
            Self::Doubles => alone(Condition::Doubles),
            Self::AllSame => alone(Condition::AllSame),
            Self::Meets(all) => (None, &all.0[..]),
        };
        first.into_iter().chain(rest.iter().map_while(|&condition| condition))
    }

    pub(super) fn covers(&self, faces: &[u32]) -> bool {
        self.conditions().all(|condition| condition.is_met(faces))
    }
}

impl Condition {
    fn is_met(self, faces: &[u32]) -> bool {
        let sum = || faces.iter().sum::<u32>();
        let showing = |face: u32| faces.iter().filter(|&&shown| shown == face).count() as u32;
        let alike = |dice: u32| faces.iter().any(|&face| showing(face) >= dice);
        match self {
            Self::Showing { face, compare, dice } => compare.holds(showing(face.into()), dice),
            Self::Sum(compare, number) => compare.holds(sum(), number),
            Self::Odd => sum() % 2 == 1,
            Self::Even => sum() % 2 == 0,
            Self::Doubles => alike(2),
            Self::Triples => alike(3),
            Self::AllSame => faces.iter().all(|&face| face == faces[0]),
            Self::Straight => {
                let lowest = faces.iter().copied().min().unwrap_or(1);
                (0..faces.len() as u32).all(|up| faces.contains(&lowest.saturating_add(up)))
            }
        }
    }
}

impl Compare {
    fn holds(self, rolled: u32, number: u32) -> bool {
        match self {
            Self::Exactly => rolled == number,
            Self::AtLeast => rolled >= number,
            Self::AtMost => rolled <= number,
        }
    }
}
