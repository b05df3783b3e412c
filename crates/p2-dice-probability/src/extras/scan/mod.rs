//! `--for`: a table of odds, as one or two numbers in the dice vary.

mod cell;
mod export;
mod parameter;
mod peaks;
mod template;
mod view;

use cell::Cell;
use dice_core::notation::Expression;
use dice_core::term::{Console, Failure};
use dice_core::{Seed, Trials, parallel};
pub use parameter::Parameter;
use template::{Template, Values};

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
    check_one_kind(&template, &lines)?;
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

/// Refuses a table that would mix chances with means. In `d{s}!>=8`, the `>=8` asks a question of a
/// d6, but says which faces of a d10 explode.
fn check_one_kind(template: &Template, lines: &[(Values, Expression)]) -> Result<(), Failure> {
    let question = lines.iter().find(|(_, line)| line.is_question());
    let other = lines.iter().find(|(_, line)| !line.is_question());
    let (Some((question_values, _)), Some((other_values, other))) = (question, other) else {
        return Ok(());
    };
    Err(Failure::usage(format!(
        "with {} the line is a question, but with {} it is the roll {other}. To compare the total, \
         put the dice in brackets, as in (d10!) >= 8.",
        template.describe(question_values),
        template.describe(other_values),
    )))
}
