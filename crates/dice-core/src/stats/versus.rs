//! The exact chance that one roll beats another.

use crate::exact::{Distribution, Fraction};

/// How one roll compares with another, independent one.
///
/// ```
/// use dice_core::Sides;
/// use dice_core::exact::Distribution;
/// use dice_core::stats::Versus;
///
/// let die = Distribution::sum_of(1, Sides::SIX);
/// assert_eq!(Versus::of(&die, &die).unwrap().higher.to_string(), "5/12");
/// ```
#[derive(Clone, Debug, serde::Serialize)]
pub struct Versus {
    /// The chance that the first is higher.
    pub higher: Fraction,
    /// The chance of a tie.
    pub equal: Fraction,
    /// The chance that the first is lower.
    pub lower: Fraction,
}

impl Versus {
    /// Compares `first` with `second`, unless the tail of a wait overlaps the other's results.
    pub fn of(first: &Distribution, second: &Distribution) -> Option<Self> {
        let [higher, equal, lower] = first.compare(second)?;
        Some(Self { higher, equal, lower })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::Event;
    use crate::notation::Expression;

    fn odds(dice: &str) -> Distribution {
        dice.parse::<Expression>().unwrap().analyse().unwrap().distribution().clone()
    }

    #[test]
    fn agrees_with_the_difference_of_the_two_rolls() {
        let dice = ["2d6", "d12", "d{2,2,4,4,9,9}", "4d6kh3", "7", "d4*10", "4dF"];
        for (first, second) in dice.iter().flat_map(|first| dice.map(|second| (first, second))) {
            let versus = Versus::of(&odds(first), &odds(second)).unwrap();
            let difference = odds(&format!("({first})-({second})"));
            let events = [Event::at_least(1), Event::exactly(0), Event::between(-99, -1)];
            let chances = events.map(|event| difference.chance(&event));
            assert_eq!([versus.higher, versus.equal, versus.lower], chances, "{first} {second}");
        }
    }
}
