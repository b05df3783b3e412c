//! The choices that change how results are shown, but not the results.

use super::chosen::ChosenDice;
use crate::stats::NormalCurve;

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

/// Which chance to show for each result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SumView {
    /// The chance of exactly that result.
    #[default]
    Exactly,
    /// The chance of that result or more.
    AtLeast,
}

/// What the table and the graph show. By default it is the chance of each result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ViewOptions {
    pub(crate) view: SumView,
    pub(crate) normal_curve: bool,
    pub(crate) running_mean: bool,
}

impl ViewOptions {
    /// Chooses between the chance of each result and the chance of that result or more.
    pub fn with_view(self, view: SumView) -> Self {
        Self { view, ..self }
    }

    /// Adds the normal curve, for dice that [have one](super::ChosenDice::has_normal_curve).
    pub fn with_normal_curve(self) -> Self {
        Self { normal_curve: true, ..self }
    }

    /// Graphs the running mean in place of the distribution, for a simulation that
    /// [records it](super::SumsSimulation::recording_mean).
    pub fn with_running_mean(self) -> Self {
        Self { running_mean: true, ..self }
    }

    /// The normal curve of these dice, if it was asked for and they have one.
    pub(crate) fn normal_curve_of(self, dice: &ChosenDice) -> Option<&NormalCurve> {
        if self.normal_curve { dice.normal_curve() } else { None }
    }
}
