//! The results of any dice beside their exact odds: tables, graphs, tests of fit and exports.
//!
//! Data flows one way:
//!
//! 1. [`DiceFlags`] turns `--dice` into [`ChosenDice`]: an expression and its exact odds.
//! 2. A [`SumsSimulation`] rolls them, or [`real_rolls`](super::real_rolls) reads real rolls.
//! 3. [`Sums`] is the plain result: the dice, and how often each result came up.
//! 4. Views read it. [`SumsReport`] is the whole screen, with its JSON and CSV, and [`Comparison`]
//!    is the same for several dice. The functions of this module are parts of those screens, for a
//!    program with a layout of its own.

pub(crate) mod bins;
pub(crate) mod chosen;
mod comparison;
mod comparison_graph;
pub(crate) mod csv;
pub(crate) mod data;
mod distribution_graph;
mod fit;
mod flags;
pub(crate) mod frequencies;
mod graph;
pub(crate) mod json;
pub(crate) mod layout;
mod live;
mod options;
mod outcomes;
mod outliers;
pub(crate) mod points;
pub(crate) mod question;
pub(crate) mod remarks;
pub(crate) mod report;
pub(crate) mod simulation;
pub(crate) mod table;

pub use chosen::{ChosenDice, OddsFor, ask_for_dice};
pub use comparison::Comparison;
pub use data::{Condition, Sums};
pub use flags::DiceFlags;
pub use graph::{graph, picture};
pub use live::roll_all;
pub use options::{Detail, SumView, ViewOptions};
pub use outliers::{explain_outlier_marks, outlier_mark};
pub use question::write_question;
pub use remarks::{write_condition, write_remarks};
pub use report::SumsReport;
pub use simulation::{SumsSimulation, check_limits};
