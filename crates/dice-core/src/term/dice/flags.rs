//! The flags that choose other dice.

use clap::Args;

use crate::notation::{Analysis, Expression};
use crate::term::console::Format;
use crate::term::{Console, Failure};
use crate::text::commas;

/// `--dice` and `--exact`.
#[derive(Args, Debug)]
pub struct DiceFlags {
    /// Other dice, in tabletop notation: 3d6, 4d6kh3, "2d20kh+5", "max(d8!,d6!)"
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    dice: Option<String>,
    /// Give the exact answer alone, with no simulation
    #[arg(long, conflicts_with = "rolls")]
    exact: bool,
}

impl DiceFlags {
    /// Whether `--dice` was given.
    pub fn has_dice(&self) -> bool {
        self.dice.is_some()
    }

    /// Whether `--exact` was given.
    pub fn exact_only(&self) -> bool {
        self.exact
    }

    /// Works out the dice that were asked for, or else the program's `usual` ones.
    pub fn analyse(&self, console: &mut Console, usual: &str) -> Result<Analysis, Failure> {
        let expression: Expression = self.dice.as_deref().unwrap_or(usual).parse()?;
        let analysis = console.watch(1, |_| expression.analyse())?;
        if console.format != Format::Text {
            analysis.notes().iter().for_each(|note| console.note(note));
        }
        if !self.exact && analysis.throws() > 50_000 {
            console.note(format!(
                "Each roll takes about {} throws of a die, so simulating is slow; --exact skips it.",
                commas(analysis.throws())
            ));
        }
        Ok(analysis)
    }
}
