//! What one column holds. It is measured in one pass, and every later step asks these questions.

use std::collections::HashSet;

use super::cell::{Cell, Value, has_digit};
use super::dice::Dice;
use super::hint::Hint;

/// An order with a lower chance than this suggests a tally: four different faces of a d6.
pub(super) const UNUSUAL: f64 = 0.3;
/// An order with a lower chance than this is taken not to come from rolls.
pub(super) const RARE: f64 = 0.005;

/// So many cells of text show what a column has.
const SAMPLE: usize = 20;

/// What the numbers of a column show it to be.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Role {
    /// Names, dates or decimals, or a column by which rows are picked or grouped.
    #[default]
    Text,
    /// Numbers that go up with the rows: row numbers, or the results of a tally.
    Sequence,
    /// Numbers of groups or players.
    Labels,
    /// Figures that are worked out from the rolls, such as a running total.
    Derived,
    /// The rolls of other dice, as its heading says.
    OtherDice,
    /// How often one result came up, as its heading says: "Sixes".
    CountsOfOneResult,
    Counts,
    /// Any other whole numbers. They may be results, faces or counts.
    Data,
}

#[derive(Debug, Default)]
pub(super) struct Column {
    pub heading: String,
    pub hint: Hint,
    pub role: Role,
    /// Whether rows are picked or grouped by this column, which therefore holds no rolls.
    pub is_label: bool,
    pub has_digits: bool,
    /// How many cells hold whole numbers, and how many hold anything else.
    pub numbers: usize,
    pub others: usize,
    /// Whether some cell holds several numbers.
    pub has_lists: bool,
    /// How many of the first cells of text have several results, as `4-2-6-1` does.
    unread_lists: usize,
    /// How many of the numbers are written as in a numbered list: `1.`, `1)` or `1:`.
    ordinals: usize,
    /// How many of the numbers are no possible result, and how many are no face of a die.
    pub non_results: usize,
    pub non_faces: usize,
    /// How many numbers are above the one before, exactly one above it, and below it.
    rises: usize,
    steps: usize,
    falls: usize,
    /// How many numbers have come before. Counting stops at 2, which is all that matters.
    pub repeats: usize,
    seen: HashSet<i64>,
    pub first: i64,
    last: i64,
    pub low: i64,
    pub high: i64,
    pub sum: i128,
    /// The sum of all the running totals, by which a column of them is recognised.
    sum_of_sums: i128,
    decimal_sum: f64,
}

impl Column {
    pub(super) fn add(&mut self, cell: Cell, dice: &Dice) {
        if cell.value == Value::List {
            self.has_lists = true;
            return cell.items().for_each(|item| self.add(item, dice));
        }
        self.has_digits = self.has_digits || has_digit(cell.text);
        if let Value::Decimal(decimal) = cell.value {
            self.decimal_sum += decimal;
        }
        let Some(number) = dice.number_in(cell) else {
            self.unread_lists +=
                usize::from(self.others < SAMPLE && dice.are_several_in(cell.text));
            self.others += usize::from(!cell.is_empty());
            return;
        };
        if self.numbers == 0 {
            (self.first, self.last, self.low, self.high) = (number, number, number, number);
        }
        self.numbers += 1;
        self.ordinals += usize::from(matches!(cell.text.as_bytes(), [.., b'.' | b')' | b':']));
        self.non_results += usize::from(!dice.can_roll(number));
        self.non_faces += usize::from(!dice.has_face(number));
        self.rises += usize::from(number > self.last);
        self.steps += usize::from(self.last.checked_add(1) == Some(number));
        self.falls += usize::from(number < self.last);
        if self.repeats < 2 && self.seen.len() < 10_000 && !self.seen.insert(number) {
            self.repeats += 1;
        }
        self.last = number;
        self.low = self.low.min(number);
        self.high = self.high.max(number);
        self.sum += i128::from(number);
        self.sum_of_sums += self.sum;
    }

    /// Whether most of a table's `rows` have rolls here, in a form that cannot be read.
    pub(super) fn has_unread_lists(&self, rows: usize) -> bool {
        2 * self.unread_lists > rows.min(SAMPLE) && self.hint != Hint::Labels && !self.is_label
    }

    pub(super) fn is_numeric(&self) -> bool {
        self.numbers >= self.others.max(1) && !self.is_label
    }

    /// Whether the numbers are results of the dice, apart from a few that may be typing errors.
    pub(super) fn fits_results(&self) -> bool {
        self.is_numeric() && self.are_few(self.non_results)
    }

    /// The same for the faces of a single die.
    pub(super) fn fits_faces(&self) -> bool {
        self.is_numeric() && self.are_few(self.non_faces)
    }

    pub(super) fn may_be_rolls(&self) -> bool {
        self.fits_results() || self.fits_faces()
    }

    pub(super) fn has_every_result(&self, dice: &Dice) -> bool {
        self.repeats == 0 && self.numbers - self.non_results == dice.results.len()
    }

    /// Two numbers are always in some order, so it takes three for their order to say anything.
    pub(super) fn is_long_enough_to_judge(&self) -> bool {
        self.numbers >= 3
    }

    pub(super) fn is_constant(&self) -> bool {
        self.numbers > 1 && self.low == self.high
    }

    fn are_few(&self, misfits: usize) -> bool {
        5 * misfits <= self.numbers || misfits == 1 && self.numbers > 1
    }

    /// Whether each number is one more than the last.
    pub(super) fn is_consecutive(&self) -> bool {
        self.numbers >= 2 && self.steps == self.numbers - 1
    }

    /// Whether the numbers are 1, 2, 3, ... or 0, 1, 2, ...
    pub(super) fn counts_up(&self) -> bool {
        self.is_consecutive() && matches!(self.first, 0 | 1)
    }

    /// Whether the numbers are those of a numbered list: `1.`, `2.`, `3.`
    pub(super) fn are_ordinals(&self) -> bool {
        self.ordinals == self.numbers && (self.is_consecutive() || self.numbers == 1)
    }

    pub(super) fn is_mostly_decimals(&self) -> bool {
        self.decimal_sum != 0.0 && self.others >= self.numbers
    }

    /// Whether the numbers always rise, or always fall.
    pub(super) fn is_sorted(&self) -> bool {
        self.numbers >= 2 && self.rises.max(self.falls) == self.numbers - 1
    }

    /// Whether nearly every number is above the last, as in several sorted runs.
    pub(super) fn mostly_rises(&self) -> bool {
        self.numbers >= 5 && 4 * self.rises >= 3 * (self.numbers - 1)
    }

    /// Whether the numbers are many and go up by one, apart from gaps and fresh starts.
    pub(super) fn mostly_steps(&self) -> bool {
        self.numbers >= 10 && 4 * self.steps >= 3 * self.numbers
    }

    /// Whether the numbers are like those of groups: 1, 1, 1, 2, 2, 3.
    pub(super) fn numbers_groups(&self) -> bool {
        self.never_falls() && self.steps == self.rises
    }

    /// Whether the numbers are many and never fall.
    pub(super) fn never_falls(&self) -> bool {
        self.numbers >= 6 && self.falls == 0
    }

    /// Roughly the chance that random rolls would be as orderly as these numbers. It is small for
    /// row numbers and for the results of a tally.
    pub(super) fn chance_of_order(&self, dice: &Dice) -> f64 {
        let results = dice.results.len() as f64;
        let later_rolls = (1..self.numbers.min(50)).map(|earlier| earlier as f64);
        let all_differ: f64 = later_rolls.clone().map(|n| (1.0 - n / results).max(0.0)).product();
        if self.is_consecutive() {
            later_rolls.map(|_| 1.0 / results).product()
        } else if self.is_sorted() {
            let orders: f64 = later_rolls.map(|earlier| earlier + 1.0).product();
            2.0 * all_differ / orders
        } else if self.mostly_rises() {
            later_rolls.map(|_| 0.5).product()
        } else if self.repeats == 0 {
            all_differ
        } else {
            1.0
        }
    }

    pub(super) fn is_running_total_of(&self, other: &Self) -> bool {
        let has_same_ends = self.first == other.first && other.sum == self.last.into();
        // Among small numbers all of this may happen by chance.
        let is_large = self.numbers > 2 && self.last >= 12 && self.sum > other.sum;
        has_same_ends && is_large && self.falls == 0 && self.sum == other.sum_of_sums
    }

    /// Whether the column has decimals that add up to 1 or to 100%, allowing for rounding.
    pub(super) fn is_shares(&self) -> bool {
        let total = self.decimal_sum + self.sum as f64;
        self.others >= 2
            && self.decimal_sum > 0.0
            && ((total - 1.0).abs() < 0.03 || (total - 100.0).abs() < 3.0)
    }
}
