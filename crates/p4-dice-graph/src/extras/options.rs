//! The choices that change how results are shown, but not the results.

use dice_core::screens::sums::{ChosenDice, SumView};
use dice_core::stats::NormalCurve;

/// How much to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// The answer, for the first screen.
    Brief,
    /// The answer with its ranges and the whole test of fit, as far as one screen holds them.
    Full,
    /// Every row and digit, for a pipe or a file.
    Complete,
}

/// What the table and the graph show. By default it is the chance of each result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ViewOptions {
    pub view: SumView,
    pub normal_curve: bool,
    pub running_mean: bool,
}

impl ViewOptions {
    /// The normal curve of these dice, if it was asked for and they have one.
    pub fn normal_curve_of(self, dice: &ChosenDice) -> Option<&NormalCurve> {
        if self.normal_curve { dice.normal_curve() } else { None }
    }
}
