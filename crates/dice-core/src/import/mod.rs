//! Reads real rolls from a file, however people save them.
//!
//! ```
//! use dice_core::import::{self, Options};
//! use dice_core::notation::Expression;
//!
//! let die = "d6".parse::<Expression>()?.analyse()?;
//! let rolls = import::read("Mon: 4, 2, 6\nTue: 6, 1", &die, &Options::default());
//! assert_eq!(rolls.map(|rolls| rolls.tally.count(6)), Ok(2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The rule is that no number that could be a roll or a count goes unused, unless it is proved to
//! be derived from the others, or a heading or an option sets its whole column aside. Otherwise
//! the file is refused, with the [`Choice`]s if there are any.
//!
//! # Words
//!
//! ```text
//! a log         a tally        a tally across the page    a wide tally
//! Trial,Roll    Face,Count     Face,1,2,3                 Name,Ones,Twos,Threes
//! 1,3           1,8            Count,8,12,9               Ann,8,12,9
//! 2,1           2,12                                      Bob,11,9,10
//! 3,3           3,9
//! ```
//!
//! - A *log*, or a *list*, has a result for each roll. A *tally* has a count for each result.
//! - A *reading* says which columns hold the results, the faces or the counts. Without its headings,
//!   the log above has a second reading: a tally in which 1 came up 3 times.
//! - A column's *hint* is what its heading suggests. Its *role* is what its numbers show it to be.
//!
//! # Steps
//!
//! 1. `split` turns the text into cells, and `body` finds the table among them.
//! 2. `column` measures what each column holds, and `role` classifies it.
//! 3. `tallies`, `wide` and `lists` find every reading that this allows, and `candidates` gathers
//!    them.
//! 4. `reader` tries each of them, with a `counter` that checks each cell against the dice, and
//!    `summaries` and `totals` check the totals.
//! 5. `decide` takes the answer if they all give the same rolls and `unused` finds no numbers left
//!    over. Otherwise the user chooses.

mod across;
mod body;
mod candidates;
mod cell;
mod column;
mod comments;
mod counter;
mod counts;
mod decide;
mod dice;
mod faces;
mod filter;
mod groups;
mod header;
mod hint;
mod lists;
mod options;
mod orientation;
mod pairs;
mod pieces;
mod place;
mod reader;
mod reading;
mod refusal;
mod role;
mod rolls;
mod rows;
mod sheet;
mod split;
mod summaries;
mod table;
mod tallies;
#[cfg(test)]
mod tests;
mod totals;
mod unused;
mod wide;
mod wide_reader;

pub use counts::{CountsError, from_counts};
pub use groups::MAX_GROUPS;
pub use options::{Layout, Options, RowFilter};
pub use place::{Columns, Lines};
pub use refusal::{Choice, Fault, FaultKind, Refusal};
pub use rolls::{Group, Rolls, Source};

use crate::notation::Analysis;
use candidates::Tables;
use dice::Dice;
use groups::Groups;

/// Reads the rolls in `text`, whose lines end in `\n`.
///
/// # Errors
///
/// If the text has a fault, or if it and the options leave any doubt about what was rolled.
pub fn read(text: &str, dice: &Analysis, options: &Options) -> Result<Rolls, Refusal> {
    let dice = &Dice::of(dice);
    let tables = find_tables(text, dice, options)?;
    if tables.down.rows == 0 && tables.across.is_none() {
        return Err(Refusal::NoRolls);
    }
    let groups = options.group_by.as_ref().map(|name| Groups::find(&tables.down, name));
    decide::rolls(&tables, dice, options, groups.transpose()?.as_ref())
}

fn find_tables(text: &str, dice: &Dice, options: &Options) -> Result<Tables, Refusal> {
    let mut sheet = split::into_cells(text)?;
    let mut labels = Vec::new();
    for row_filter in &options.filters {
        filter::apply(row_filter, &mut sheet, dice)?;
        labels.push(row_filter.column.as_str());
    }
    labels.extend(options.group_by.as_deref());
    let down = body::find_table(&sheet, dice, &labels);
    if options.group_by.is_some() || !sheet.pair_headings.is_empty() {
        return Ok(Tables { down, across: None });
    }
    Ok(match across::grid_of_pairs(&down, dice) {
        Some(grid) => Tables { down: grid, across: None },
        None => Tables { down, across: across::transposed(&sheet, dice) },
    })
}
