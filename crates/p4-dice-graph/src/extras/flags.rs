//! The flags for other dice, real rolls and watching live.

use dice_core::Trials;
use dice_core::term::{
    ChosenDice, Comparison, Console, DataFlags, Detail, DiceFlags, ExperimentFlags, Failure,
    LiveFlag, OddsFor, Pace, SumView, Sums,
};

use crate::report::Findings;
use crate::sums;

#[derive(clap::Args)]
pub struct Extras {
    #[command(flatten)]
    dice: DiceFlags,
    /// Show the chance of each sum or more
    #[arg(long)]
    at_least: bool,
    /// Add the normal curve, and its largest error
    #[arg(long)]
    normal: bool,
    #[command(flatten)]
    pub live: LiveFlag,
    #[command(flatten)]
    experiment: ExperimentFlags,
    #[command(flatten)]
    data: DataFlags,
}

impl Extras {
    pub fn rolls_dice(&self) -> bool {
        self.dice.will_roll(self.purpose())
    }

    fn purpose(&self) -> OddsFor {
        if self.data.is_given() { OddsFor::RealRolls } else { OddsFor::Outcomes }
    }

    /// The pair, or each `--dice`. Flags that have no effect on them get a note.
    pub fn dice(&self, console: &mut Console) -> Result<Vec<ChosenDice>, Failure> {
        let dice = self.dice.choose(console, sums::PAIR, self.purpose(), &self.experiment)?;
        if dice.len() > 1 && self.data.is_given() {
            return Err(Failure::usage("real rolls are tested against one --dice; give just one"));
        }
        self.data.note_idle(console);

        let live = self.live.pace() == Pace::Live;
        console.note_unused(&[("--live", live && !self.rolls_dice())], "when no dice are rolled");
        let has_curve = |dice| self.unrolled(console, dice).has_normal_curve();
        let no_curve = self.normal && !dice.iter().any(has_curve);
        let no_table = matches!(&dice[..], [one] if one.is_question()) && console.prints_text();
        let flags = [("--normal", no_curve), ("--at-least", self.at_least && no_table)];
        console.note_unused(&flags, "on these dice");
        Ok(dice)
    }

    pub fn unrolled<'a>(&self, console: &Console, dice: &'a ChosenDice) -> Sums<'a> {
        let view = if self.at_least { SumView::AtLeast } else { SumView::Exactly };
        Sums::exact(dice, console.seed(), self.experiment.threads()).shown_as(view, self.normal)
    }

    /// Rolls each of the dice from its first roll.
    pub fn roll<'a>(
        &self,
        console: &mut Console,
        dice: &'a [ChosenDice],
        rolls: Trials,
        pace: Pace,
    ) -> Result<Vec<Sums<'a>>, Failure> {
        let start = |dice| self.unrolled(console, dice).simulating(sums::experiment());
        let mut all: Vec<Sums> = dice.iter().map(start).collect();
        console.roll_sums(&mut all, rolls, pace)?;
        Ok(all)
    }

    /// The exact odds alone, or beside real rolls.
    pub fn show_without_rolling(
        &self,
        console: &mut Console,
        dice: &[ChosenDice],
    ) -> Result<(), Failure> {
        let observe = |dice| {
            let sums = self.unrolled(console, dice);
            self.data.observe(console, sums)
        };
        let all: Vec<Sums> = dice.iter().map(observe).collect::<Result<_, _>>()?;
        present::<()>(console, &all, Detail::Brief, &[]).map(drop)
    }
}

/// Shows the sums of one dice, or the comparison of several, and then the menu.
pub fn present<T: Copy>(
    console: &mut Console,
    all: &[Sums],
    detail: Detail,
    menu: &[(&str, T)],
) -> Result<Option<T>, Failure> {
    match Comparison::of(console, all) {
        Some(comparison) => console.present(&comparison, menu),
        None => console.present(&Findings { sums: &all[0], detail }, menu),
    }
}
