//! Checks single cells against the dice, and keeps the tallies and the faults of one reading.

use std::collections::HashSet;
use std::mem::discriminant;

use super::cell::{Cell, Value};
use super::dice::Dice;
use super::groups::Groups;
use super::place::Lines;
use super::refusal::{Fault, FaultKind};
use super::rolls::Group;
use super::sheet::Row;
use super::table::Table;
use crate::Trials;
use crate::simulate::Tally;

/// If under one result in this many is impossible, they are typing errors and the dice are right.
const RESULTS_PER_TYPING_ERROR: usize = 20;

pub(super) struct Counter<'a> {
    pub table: &'a Table,
    pub dice: &'a Dice<'a>,
    grouping: Option<&'a Groups<'a>>,
    pub tally: Tally,
    groups: Vec<Group>,
    /// The places in `groups` of labels such as "Expected", which name nobody.
    non_groups: HashSet<usize>,
    pub open_ended: Option<i64>,
    pub left_out: Lines,
    /// The first fault of each kind.
    pub faults: Vec<Fault>,
}

impl<'a> Counter<'a> {
    pub(super) fn new(table: &'a Table, dice: &'a Dice, grouping: Option<&'a Groups>) -> Self {
        let names = grouping.iter().flat_map(|groups| &groups.names);
        Self {
            table,
            dice,
            grouping,
            tally: Tally::default(),
            groups: names
                .map(|&name| Group { name: name.into(), tally: Tally::default() })
                .collect(),
            non_groups: HashSet::new(),
            open_ended: None,
            left_out: table.left_out.clone(),
            faults: Vec::new(),
        }
    }

    pub(super) fn is_grouped(&self) -> bool {
        self.grouping.is_some()
    }

    pub(super) fn record(&mut self, result: i64, count: i128, row: Row) {
        if count + i128::from(self.tally.trials()) > Trials::MAX.get().into() {
            return self.line_fault(FaultKind::TooManyRolls, row);
        }
        self.tally.record(result, count as u64);
        if let Some(grouping) = self.grouping {
            match grouping.place_of(row) {
                Some(place) => self.groups[place].tally.record(result, count as u64),
                None => self.fault(FaultKind::MissingName, row, grouping.column, &row.shown()),
            }
        }
    }

    pub(super) fn leave_out(&mut self, row: Row) {
        row.add_to(&mut self.left_out);
    }

    /// Leaves out a row that is worked out from the others.
    pub(super) fn set_aside(&mut self, row: Row) {
        self.leave_out(row);
        self.non_groups.extend(self.grouping.and_then(|grouping| grouping.place_of(row)));
    }

    pub(super) fn take_groups(&mut self) -> Vec<Group> {
        let groups = self.groups.drain(..).enumerate();
        let real = groups.filter(|(at, it)| it.tally.trials() > 0 || !self.non_groups.contains(at));
        real.map(|(_, group)| group).collect()
    }

    /// Notes a fault in one cell, which has this text.
    pub(super) fn fault(&mut self, kind: FaultKind, row: Row, column: usize, text: &str) {
        self.add_fault(kind, self.table.line_of(row, column), Some(column), text);
    }

    pub(super) fn line_fault(&mut self, kind: FaultKind, row: Row) {
        self.add_fault(kind, row.line, None, &row.shown());
    }

    pub(super) fn add_fault(
        &mut self,
        kind: FaultKind,
        line: u32,
        column: Option<usize>,
        text: &str,
    ) {
        let is_same_kind = |fault: &&mut Fault| discriminant(&fault.kind) == discriminant(&kind);
        if let Some(first) = self.faults.iter_mut().find(is_same_kind) {
            return first.others.add(line, || text.into());
        }
        let column = column.filter(|_| self.table.has_visible_columns());
        let column = column.map(|index| self.table.describe(&[index]));
        self.faults.push(Fault { kind, line, column, text: text.into(), others: Lines::default() });
    }

    /// The count in a cell. A blank or a dash is 0 only if a total confirms it, or if `may_be_blank`.
    pub(super) fn count(
        &mut self,
        cell: Cell,
        row: Row,
        column: usize,
        may_be_blank: bool,
    ) -> i128 {
        // In `12.000` the point may mark thousands, unless the result is written in that way too.
        let is_ambiguous = cell.text.strip_suffix(".000").is_some_and(|digits| {
            digits.len() <= 3 && digits != "0" && !row.text(0).ends_with(".000")
        });
        let kind = match cell.value {
            Value::Blank if may_be_blank => return 0,
            Value::Blank | Value::Missing if self.table.has_total_of(column) => return 0,
            Value::Blank => FaultKind::MissingCount,
            Value::Whole(_) if is_ambiguous => FaultKind::AmbiguousCount,
            Value::Whole(count @ 0..) => return count.into(),
            _ => FaultKind::NotACount,
        };
        let text = if cell.text.is_empty() { &row.shown() } else { cell.text };
        self.fault(kind, row, column, text);
        0
    }

    /// The result in a cell of `column`, which is one of the `columns` of results.
    pub(super) fn result(
        &mut self,
        cell: Cell,
        row: Row,
        column: usize,
        columns: &[usize],
    ) -> Option<i64> {
        let number = self.whole_number(cell, row, column)?;
        self.possible(number, row, column, columns)
    }

    pub(super) fn possible(
        &mut self,
        result: i64,
        row: Row,
        column: usize,
        columns: &[usize],
    ) -> Option<i64> {
        if self.dice.can_roll(result) {
            return Some(result);
        }
        // With the wrong dice there may be millions of these, so only the first is looked into.
        let is_impossible = |it: &Fault| matches!(it.kind, FaultKind::ImpossibleResult { .. });
        let columns = if self.faults.iter().any(is_impossible) { &[] } else { columns };
        self.fault(self.impossible_result(columns), row, column, &result.to_string());
        None
    }

    fn impossible_result(&self, columns: &[usize]) -> FaultKind {
        let table = self.table;
        let numbers: usize = columns.iter().map(|&it| table.columns[it].numbers).sum();
        let impossible: usize = columns.iter().map(|&it| table.columns[it].non_results).sum();
        let are_many = impossible * RESULTS_PER_TYPING_ERROR >= numbers;
        let is_block = table.rows > 2 && columns.len() > 1 && numbers == table.rows * columns.len();
        FaultKind::ImpossibleResult {
            range: are_many.then(|| table.range_of(columns)),
            row_length: is_block.then_some(columns.len()),
        }
    }

    /// The sum of a row's dice. `columns` has the smallest die first.
    pub(super) fn sum_of_faces(&mut self, row: Row, columns: &[usize]) -> Option<i64> {
        let mut sum = 0;
        for (&column, &sides) in columns.iter().zip(&self.dice.sides) {
            let cell = row.cell(column);
            if cell.is_empty() {
                self.fault(FaultKind::MissingDie, row, column, &row.shown());
                return None;
            }
            let face = self.whole_number(cell, row, column)?;
            if !(1..=sides).contains(&face) {
                let kind = FaultKind::ImpossibleFace { sides, range: self.table.range_of(columns) };
                self.fault(kind, row, column, &face.to_string());
                return None;
            }
            sum += face;
        }
        Some(sum)
    }

    fn whole_number(&mut self, cell: Cell, row: Row, column: usize) -> Option<i64> {
        // `7+` may head a count, but is no roll by itself.
        let is_open_ended = matches!(cell.value, Value::AtLeast(_));
        let number = self.dice.number_in(cell).filter(|_| !is_open_ended);
        if number.is_none() {
            let is_list = self.dice.are_several_in(cell.text);
            let kind = if is_list { FaultKind::NotAList } else { FaultKind::NotAWholeNumber };
            self.fault(kind, row, column, cell.text);
        }
        number
    }

    /// Checks that a row's cell in the column of totals, if it has one, is this sum.
    pub(super) fn check_total(&mut self, row: Row, total: Option<usize>, sum: i128) {
        let Some(column) = total else { return };
        let cell = row.cell(column);
        if !cell.is_empty() && cell.number().map(i128::from) != Some(sum) {
            self.fault(FaultKind::WrongTotal(sum), row, column, cell.text);
        }
    }
}
