//! The program's flags, and the checks on how they are combined.

use clap::{ArgAction, Parser};
use dice_core::Trials;
use dice_core::screens::sums::{ChosenDice, DiceFlags, SumView};
use dice_core::term::{Console, ExperimentFlags, Failure, LiveFlag, Pace, parsed};

use super::options::ViewOptions;
use super::real_rolls::DataFlags;

const EXAMPLES: &str = "\
Examples:
  p4-dice-graph
  p4-dice-graph --rolls 1M --live
  p4-dice-graph --dice 4d6kh3 --exact --at-least
  p4-dice-graph --dice 2d6 --dice d12 --svg compared.svg
  p4-dice-graph --dice \"let r = d6 until r = 6; rolls(r)\" --mean
  p4-dice-graph --dice d6 --counts \"8,12,9,11,10,10\"
  p4-dice-graph --dice d20 --data rolls.csv
  p4-dice-graph --dice d6 --data class.csv --by Name";

const DICE_HELP: &str =
    "Other dice, or a question: 4d6kh3, \"d20+5 >= 15\"; repeat it to compare dice";

#[derive(Parser)]
#[command(version, about, before_help = EXAMPLES)]
#[command(mut_arg("dice", |dice| dice.action(ArgAction::Append).help(DICE_HELP)))]
pub struct Flags {
    /// How many times to roll [default: ask]
    #[arg(long, value_name = "N", value_parser = parsed::<Trials>(), allow_hyphen_values = true)]
    pub(super) rolls: Option<Trials>,
    #[command(flatten)]
    dice: DiceFlags,
    /// Show the chance of each result or more
    #[arg(long)]
    at_least: bool,
    /// Add the normal curve, and its largest error
    #[arg(long)]
    normal: bool,
    /// Graph the running mean as it approaches the exact mean
    #[arg(long)]
    pub(super) mean: bool,
    #[command(flatten)]
    pub(super) live: LiveFlag,
    #[command(flatten)]
    pub(super) experiment: ExperimentFlags,
    #[command(flatten)]
    pub(super) data: DataFlags,
}

impl Flags {
    /// Whether dice are simulated: neither `--exact` nor real rolls were given.
    pub(super) fn will_roll(&self) -> bool {
        !self.dice.exact_only() && !self.data.is_given()
    }

    /// Whether the flags leave the assignment's dice, table and graph as they are.
    pub(super) fn keep_the_assignment(&self) -> bool {
        !self.dice.has_dice() && self.view_options() == ViewOptions::default()
    }

    pub(super) fn view_options(&self) -> ViewOptions {
        let view = if self.at_least { SumView::AtLeast } else { SumView::Exactly };
        ViewOptions { view, normal_curve: self.normal, running_mean: self.mean }
    }

    /// The pair, or each `--dice`. There is always at least one.
    pub(super) fn choose_dice(&self, console: &mut Console) -> Result<Vec<ChosenDice>, Failure> {
        let dice = self.dice.choose(console, super::PAIR, self.will_roll(), &self.experiment)?;
        if dice.len() > 1 && self.data.is_given() {
            return Err(Failure::usage("real rolls are tested against one --dice; give just one"));
        }
        self.note_unused_flags(console, &dice);
        Ok(dice)
    }

    fn note_unused_flags(&self, console: &mut Console, dice: &[ChosenDice]) {
        self.data.note_idle(console);
        if !self.will_roll() {
            let flags = [("--live", self.live.pace() == Pace::Live), ("--mean", self.mean)];
            console.note_unused(&flags, "without a simulation");
        }
        if self.normal && !dice.iter().any(|dice| dice.normal_curve().is_some()) {
            console.note_unused(&[("--normal", true)], "on these dice");
        }
        // A question has no table, though its JSON and CSV list both answers.
        if matches!(dice, [only] if only.is_question()) && console.prints_text() {
            console.note_unused(&[("--at-least", self.at_least)], "on these dice");
        }
    }
}
