//! Any game of Pig: its rules, a game in progress, strategies, and the exact odds.
//!
//! [`Rules`] say what a roll does, and a [`Game`] carries that out. Neither holds any dice, so play,
//! simulation ([`Matchup`]) and the solver ([`Solution`]) all share one statement of the game.
//! A [`Strategy`] says when to hold, and [`Thresholds`] finds the best `hold-at-N`.
//!
//! ```
//! use dice_core::pig::{Effort, Rules, Solution, Strategy};
//!
//! let one_die_pig = Rules::from_toml(
//!     r#"
//!     dice = 1
//!     sides = 6
//!     goal = 100
//!
//!     [[rule]]
//!     when = "ones = 1"
//!     then = "lose turn"
//!     "#,
//! )?;
//! let best_play = Solution::solve(&one_die_pig, [Strategy::Optimal; 2], Effort::Full, &|_| ())?;
//! assert_eq!(format!("{:.4}", best_play.first_wins()), "0.5306");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod display;
mod effect;
mod effect_counts;
mod game;
mod matchup;
mod parse;
mod rule_file;
mod rules;
mod solver;
mod special;
mod strategy;
mod thresholds;
mod when;

pub use effect::Effect;
pub use game::{Game, Seat};
pub use matchup::{Matchup, TooLongToPlay};
pub use parse::PhraseError;
pub use rule_file::RuleFileError;
pub use rules::{DiceCount, Goal, Rules, RulesError, SideCount, Win};
#[cfg(feature = "term")]
pub(crate) use solver::PRECISION;
pub use solver::{Choices, Effort, Solution, Unsolved};
pub use special::{Points, Scoring, Special, Then};
pub use strategy::{HoldRule, Strategy};
pub use thresholds::Thresholds;
pub use when::When;
