//! The command-line flags.

use clap::Parser;
use dice_core::Trials;
use dice_core::exact::Event;
use dice_core::screens::sums::DiceFlags;
use dice_core::term::{ExperimentFlags, parsed};

use super::scan::Parameter;
use crate::five_dice::ROLLS;

// The help cannot use `{n}`, which clap prints as a line break.
const EXAMPLES: &str = r#"Examples:
  p2-dice-probability
  p2-dice-probability --event 17-18 --rolls 1M
  p2-dice-probability --dice 2d6 --event "7 or 11"
  p2-dice-probability --dice "match(23d365) >= 2"
  p2-dice-probability --dice "count({k}d6, 6) >= 1" --for k=1..10
  p2-dice-probability --dice "let r = d6 until r = 6; rolls(r)" --event 1-4"#;

#[derive(Parser)]
#[command(version, about, before_help = EXAMPLES)]
pub struct Flags {
    /// The rolls in one run; repeat for more runs [default: 100, 1k, 10k and 100k]
    #[arg(long, value_name = "N", value_parser = parsed::<Trials>(), allow_hyphen_values = true)]
    rolls: Vec<Trials>,
    /// Results to ask about: 15, 5-10, 15+, "<3", even, "7 or 11"; repeat for more
    #[arg(long, value_name = "E", value_parser = parsed::<Event>(), allow_hyphen_values = true)]
    pub(super) event: Vec<Event>,
    #[command(flatten)]
    pub(super) dice: DiceFlags,
    /// A table of odds, with each value in place of {k} in --dice: k=1..10 or "k=4,6,8"; repeat for columns
    #[arg(long = "for", value_name = "NAME=VALUES", value_parser = parsed::<Parameter>())]
    #[arg(conflicts_with = "event")]
    pub(super) parameters: Vec<Parameter>,
    #[command(flatten)]
    pub(super) experiment: ExperimentFlags,
}

impl Flags {
    /// The number of rolls in each run. With `--exact` there are no runs.
    pub(super) fn run_sizes(&self) -> Vec<Trials> {
        if self.dice.exact_only() {
            Vec::new()
        } else if self.rolls.is_empty() {
            ROLLS.into_iter().flat_map(Trials::new).collect()
        } else {
            self.rolls.clone()
        }
    }
}
