//! Dice with placeholders such as `{n}`, and the lines that they become.

use dice_core::notation::Expression;
use dice_core::term::Failure;
use dice_core::text::commas;

use super::parameter::{MAX_CELLS, Parameter};

/// The value of each parameter in one cell: the row's, and then any column's.
pub type Values = Vec<i64>;

/// A `--dice` that has a placeholder for each parameter.
pub struct Template<'a> {
    pub text: &'a str,
    pub rows: &'a Parameter,
    pub columns: Option<&'a Parameter>,
}

impl<'a> Template<'a> {
    pub fn new(dice: &'a [String], parameters: &'a [Parameter]) -> Result<Self, Failure> {
        let [text] = dice else {
            return Err(Failure::usage(
                "--for needs dice with a place for its values, as in --dice \"{n}d6 >= 10\" --for n=2..5",
            ));
        };
        let (rows, columns) = match parameters {
            [rows] => (rows, None),
            [rows, columns] if rows.name() != columns.name() => (rows, Some(columns)),
            _ => {
                return Err(Failure::usage(
                    "a table takes one --for for its rows, and at most one more, with another name, for its columns",
                ));
            }
        };
        for parameter in parameters {
            let placeholder = parameter.placeholder();
            if !text.contains(&placeholder) {
                let name = parameter.name();
                return Err(Failure::usage(format!(
                    "the dice have no place for {name}; write {placeholder} where its value belongs"
                )));
            }
        }
        let template = Self { text: text.trim(), rows, columns };
        let cells = rows.values().len() * template.column_count();
        if cells > MAX_CELLS {
            return Err(Failure::usage(format!(
                "the table would have {} cells, past the limit of 1,000; give fewer values",
                commas(cells as u64)
            )));
        }
        Ok(template)
    }

    pub fn parameters(&self) -> impl Iterator<Item = &'a Parameter> {
        [self.rows].into_iter().chain(self.columns)
    }

    pub fn column_count(&self) -> usize {
        self.columns.map_or(1, |columns| columns.values().len())
    }

    /// The values and the dice of every cell, row after row.
    pub fn lines(&self) -> Result<Vec<(Values, Expression)>, Failure> {
        let mut lines = Vec::new();
        for values in self.values_of_cells() {
            let mut line = self.text.to_owned();
            for (parameter, value) in self.parameters().zip(&values) {
                line = line.replace(&parameter.placeholder(), &value.to_string());
            }
            match line.parse() {
                Ok(expression) => lines.push((values, expression)),
                Err(error) => return Err(self.blame(&values, Failure::Notation(error))),
            }
        }
        Ok(lines)
    }

    /// `n = 3`, or `n = 3, need = 2`.
    pub fn describe(&self, values: &[i64]) -> String {
        let mut parts = Vec::new();
        for (parameter, value) in self.parameters().zip(values) {
            parts.push(format!("{} = {value}", parameter.name()));
        }
        parts.join(", ")
    }

    /// The failure of one cell, with the values that caused it.
    pub fn blame(&self, values: &[i64], failure: Failure) -> Failure {
        Failure::usage(format!("with {}: {failure}", self.describe(values)))
    }

    fn values_of_cells(&self) -> Vec<Values> {
        let mut cells = Vec::new();
        for &row in self.rows.values() {
            match self.columns {
                Some(columns) => {
                    cells.extend(columns.values().iter().map(|&column| vec![row, column]))
                }
                None => cells.push(vec![row]),
            }
        }
        cells
    }
}
