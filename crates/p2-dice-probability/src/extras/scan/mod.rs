//! `--for`: a table of odds, as one or two numbers in the dice vary.

mod cell;
mod export;
mod parameter;
mod peaks;
mod template;
mod view;

use cell::Cell;
use dice_core::term::{Console, Failure};
use dice_core::{Seed, Trials, parallel};
pub use parameter::Parameter;
use template::Template;

use super::flags::Flags;

/// A finished table of odds.
struct Scan<'a> {
    template: Template<'a>,
    seed: Seed,
    /// The rolls for each cell. `None` under `--exact`.
    rolls: Option<Trials>,
    /// Row after row. There is at least one.
    cells: Vec<Cell>,
}

/// Works out every cell, and prints the table.
pub fn run(flags: &Flags, rolls: Option<Trials>, console: &mut Console) -> Result<(), Failure> {
    let template = Template::new(flags.dice.texts(), &flags.parameters)?;
    // Every line is read first, so that a typing mistake is reported before any slow work.
    let lines = template.lines()?;
    let seed = console.seed();
    let threads = flags.experiment.threads();

    let cells = console.with_progress(lines.len() as u64, |progress| {
        parallel::try_map(&lines, threads, |(values, expression)| {
            let cell = Cell::work_out(values.clone(), expression.clone(), rolls, seed, threads);
            progress(1);
            cell.map_err(|failure| template.blame(values, failure))
        })
    })?;
    console.report(&Scan { template, seed, rolls, cells })
}
