//! Any dice beside their exact odds: the parts that programs 2 and 4 share.
//!
//! Data flows one way:
//!
//! 1. [`DiceFlags`] turns `--dice` into [`ChosenDice`]: an expression and its exact odds.
//! 2. A [`SumsSimulation`] rolls them.
//! 3. [`Sums`] is the plain result: the dice, and how often each result came up.
//! 4. Views read it: [`graph`], [`picture`], [`write_question`] and [`write_condition`]. A program's
//!    own table can group the results into the same [`Bins`] as the graph.

mod bins;
mod chosen;
mod condition;
mod data;
mod distribution_graph;
pub mod figures;
mod flags;
mod frequencies;
mod graph;
mod points;
mod question;
mod simulation;

pub use bins::{Bins, MAX_BINS, SumView};
pub use chosen::{ChosenDice, ResultKind};
pub use condition::{ConditionChance, write_condition};
pub use data::{Checkpoint, Sums};
pub use distribution_graph::{Setting, distribution_graph, distribution_title};
pub use flags::DiceFlags;
pub use frequencies::Frequencies;
pub use graph::{graph, picture};
pub use points::{MAX_Z_HUNDREDTHS, Placement, Scale};
pub use question::{exact_percent, write_question};
pub use simulation::{SumsSimulation, check_limits};
