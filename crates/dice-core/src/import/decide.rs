//! Tries every reading of a file. It gives the rolls if there is no doubt, and else the choices.

use super::candidates::{self, Tables};
use super::dice::Dice;
use super::filter;
use super::groups::Groups;
use super::options::{Layout, Options};
use super::reader;
use super::reading::{Candidate, Reading};
use super::refusal::{Choice, Fault, Refusal};
use super::rolls::Rolls;
use super::unused;
use crate::simulate::Tally;
use crate::sort;

/// At most this many readings are tried.
const MAX_READINGS: usize = 40;

/// A reading that was tried, with its rolls or its faults.
struct Attempt<'a> {
    candidate: Candidate<'a>,
    rolls: Result<Rolls, Vec<Fault>>,
}

impl Attempt<'_> {
    fn tally(&self) -> Option<&Tally> {
        self.rolls.as_ref().ok().map(|rolls| &rolls.tally)
    }

    fn wrong_cells(&self) -> usize {
        let faults = self.rolls.as_ref().err().into_iter().flatten();
        faults.map(|fault| 1 + fault.others.len()).sum()
    }

    /// The columns of numbers that this reading would drop with no reason.
    fn unexplained_columns(&self) -> Vec<usize> {
        let Candidate { table, reading } = &self.candidate;
        self.tally().map(|tally| unused::unexplained(table, reading, tally)).unwrap_or_default()
    }
}

pub(super) fn rolls(
    tables: &Tables,
    dice: &Dice,
    options: &Options,
    groups: Option<&Groups>,
) -> Result<Rolls, Refusal> {
    let mut attempts = try_each_reading(tables, dice, options, groups)?;
    if attempts.iter().all(|attempt| attempt.rolls.is_err()) {
        // The reading that comes nearest to working shows where the real fault is.
        let nearest = attempts.into_iter().min_by_key(Attempt::wrong_cells);
        return nearest.ok_or(Refusal::NoRolls)?.rolls.map_err(Refusal::Faults);
    }

    let mut unexplained = None;
    if attempts.iter().all(|attempt| attempt.tally() == attempts[0].tally()) {
        // Readings that agree prove each other's columns, as a log does the tally beside it.
        let mut columns = attempts[0].unexplained_columns();
        columns.retain(|index| attempts.iter().all(|it| !it.candidate.reading.uses(*index)));
        if columns.is_empty() || options.column.is_some() {
            return attempts.swap_remove(0).rolls.map_err(Refusal::Faults);
        }
        attempts.truncate(1);
        unexplained = Some(attempts[0].candidate.table.describe(&columns));
    }

    // Little speaks for a reading with faults, or for counts that nothing marks as counts.
    sort::by_key(&mut attempts, |Attempt { candidate, rolls }| {
        (rolls.is_err(), matches!(candidate.reading, Reading::Wide { results: None, .. }))
    });
    let choice = |attempt: &Attempt| Choice {
        options: options_for(attempt, tables, dice, options),
        source: attempt.candidate.reading.source(attempt.candidate.table),
        rolls: match &attempt.rolls {
            Ok(rolls) => Ok(rolls.tally.trials()),
            Err(faults) => Err(faults[0].clone()),
        },
    };
    Err(Refusal::Ambiguous { unexplained, choices: attempts.iter().map(choice).collect() })
}

/// The readings that find rolls or faults, without those that a valid one refutes.
fn try_each_reading<'a>(
    tables: &'a Tables,
    dice: &Dice,
    options: &Options,
    groups: Option<&Groups>,
) -> Result<Vec<Attempt<'a>>, Refusal> {
    let candidates = candidates::find(tables, dice, options);
    if !candidates.iter().flatten().any(|candidate| candidate.reading.is_tally()) {
        filter::refuse_mixed_dice(&tables.down, dice)?;
    }
    let mut attempts = Vec::new();
    for candidate in candidates?.into_iter().take(MAX_READINGS) {
        let rolls = reader::read(candidate.table, dice, &candidate.reading, groups);
        attempts.push(Attempt { candidate, rolls });
    }
    attempts.retain(|attempt| attempt.tally().is_none_or(|tally| tally.trials() > 0));

    let valid = attempts.iter().filter(|attempt| attempt.rolls.is_ok());
    let valid = Vec::from_iter(valid.map(|attempt| attempt.candidate.clone()));
    attempts.retain(|Attempt { candidate, rolls }| {
        rolls.is_ok() || !valid.iter().any(|other| candidate.is_refuted_by(other, dice))
    });
    Ok(attempts)
}

/// The simplest options that pick this reading, and leave nothing more to ask.
fn options_for(attempt: &Attempt, tables: &Tables, dice: &Dice, given: &Options) -> Options {
    let Candidate { table, reading } = &attempt.candidate;
    let with = |layout, columns: &[usize]| {
        let names = (!columns.is_empty()).then(|| table.plain_names(columns));
        let column = names.or_else(|| given.column.clone());
        Options { column, layout, ..given.clone() }
    };
    let all = reading.columns();
    let list = Some(Layout::List);
    let tally = Some(Layout::Tally);
    let (shorter, in_full) = match reading {
        Reading::List(one) if one.len() == 1 => (vec![with(given.layout, one)], with(list, one)),
        Reading::List(_) => (vec![with(list, &[])], with(list, &all)),
        Reading::Dice { .. } => (Vec::new(), with(None, &all)),
        Reading::Wide { .. } | Reading::Counts(_) => (vec![with(tally, &[])], with(tally, &all)),
        Reading::Tally { counts, .. } => {
            (vec![with(tally, &[]), with(tally, counts), with(tally, &all[..1])], with(tally, &all))
        }
    };
    let needs_columns = !attempt.unexplained_columns().is_empty();
    let picks_it = |options: &Options| {
        let is_only_reading = match candidates::find(tables, dice, options).as_deref() {
            Ok([only]) => only.reading.source(only.table) == reading.source(table),
            _ => false,
        };
        is_only_reading && (options.column.is_some() || !needs_columns)
    };
    shorter.into_iter().find(picks_it).unwrap_or(in_full)
}
