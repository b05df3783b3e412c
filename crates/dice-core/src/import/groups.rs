//! Finds whose rolls each row has, when they are grouped by a column.

use std::collections::HashMap;

use super::refusal::Refusal;
use super::sheet::Row;
use super::table::Table;

/// The most groups that a file may have.
pub const MAX_GROUPS: usize = 1000;

/// The different values of one column.
pub(super) struct Groups<'a> {
    pub column: usize,
    /// In order of first appearance.
    pub names: Vec<&'a str>,
    /// The place in `names` of each spelling.
    places: HashMap<&'a str, usize>,
}

impl<'a> Groups<'a> {
    pub(super) fn find(table: &'a Table, column_name: &str) -> Result<Self, Refusal> {
        let column = table.column_named(column_name)?;
        // Between spaces, a line that lacks its name has a roll in the name's place.
        let has_word_names = table.is_free_text && table.columns[column].others > 0;
        let mut groups = Self { column, names: Vec::new(), places: HashMap::new() };
        let mut plain_places = HashMap::new();
        for row in table.body.rows() {
            let text = row.text(column);
            let is_no_name = text.is_empty() || has_word_names && row.cell(column).is_whole();
            if is_no_name || groups.places.contains_key(text) {
                continue;
            } else if text.contains(char::REPLACEMENT_CHARACTER) {
                let column = table.describe(&[column]);
                return Err(Refusal::UndecodedName { column, line: row.line });
            }
            let name = text.trim_end_matches(':');
            let words = Vec::from_iter(name.trim_end_matches('.').split_whitespace());
            let place = *plain_places.entry(words.join(" ").to_lowercase()).or_insert_with(|| {
                groups.names.push(name);
                groups.names.len() - 1
            });
            groups.places.insert(text, place);
            if groups.names.len() > MAX_GROUPS {
                return Err(Refusal::TooManyGroups(table.describe(&[column])));
            }
        }
        Ok(groups)
    }

    /// The place in `names` of a row's group, or `None` if it names none.
    pub(super) fn place_of(&self, row: Row) -> Option<usize> {
        self.places.get(row.text(self.column)).copied()
    }
}
