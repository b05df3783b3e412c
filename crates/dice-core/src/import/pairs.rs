//! Tallies that are written as `1: 9, 2: 12`, on a line or in a cell. Each pair becomes a row.

use super::cell::{Cell, has_digit, unwrapped};
use super::sheet::Sheet;

/// What may stand between a result and its count.
const MARKS: [char; 2] = [':', '='];
/// Pairs are looked for in this many of the first lines.
const LINES_SEARCHED: usize = 30;
/// A longer text is no tally of any real dice.
const MAX_BYTES: usize = 1 << 16;

/// A label, which may be empty, and each result with its count.
struct Pairs {
    label: String,
    pairs: Vec<[String; 2]>,
}

impl Pairs {
    fn parse(text: &str) -> Option<Self> {
        if !text.contains(MARKS) || text.len() > MAX_BYTES {
            return None;
        }
        let spaced = text.replace(MARKS, " : ");
        let words = spaced.split([' ', '\t', ',', ';', '{', '}', '(', ')']).map(unwrapped);
        let mut words = Vec::from_iter(words.filter(|word| !word.is_empty()));
        let mut pairs = Vec::new();
        while let [.., result, ":", count] = words[..] {
            pairs.push([result.to_owned(), count.to_owned()]);
            words.truncate(words.len() - 3);
        }
        pairs.reverse();
        let name = words.strip_suffix(&[":"]).unwrap_or(&words).join(" ");
        let is_label = name.starts_with(char::is_alphabetic) && !name.contains(':');
        (!pairs.is_empty() && (words.is_empty() || is_label)).then_some(Self { label: name, pairs })
    }

    /// The pairs in a text that can be nothing else. `10:15 10:45` may be two times.
    fn parse_tally(text: &str) -> Option<Self> {
        let found = Self::parse(text)?;
        let is_numbers =
            |pair: &&[String; 2]| pair.iter().all(|it| Cell::new(it).number().is_some());
        let needed = if text.contains(": ") || text.contains('=') { 2 } else { 3 };
        (found.pairs.iter().filter(is_numbers).count() >= needed).then_some(found)
    }
}

/// The sheet of a text whose lines hold pairs.
pub(super) fn in_lines(text: &str) -> Option<Sheet> {
    let is_tally = |line: &str| {
        let start = line.split(MARKS).next().unwrap_or_default();
        !start.contains([',', ';', '\t']) && Pairs::parse_tally(line).is_some()
    };
    let is_in_braces =
        text.trim_start().starts_with('{') && Pairs::parse_tally(&one_line(text)?).is_some();
    if !is_in_braces && !text.lines().take(LINES_SEARCHED).any(is_tally) {
        return None;
    }
    let mut sheet = Sheet::for_pairs(["name", "result", "count"].map(String::from).into());
    let mut is_title = true;
    for (line, number) in text.lines().zip(1..).filter(|(line, _)| has_digit(line)) {
        is_title &= !is_in_braces && !is_tally(line);
        match Pairs::parse(line) {
            _ if is_title || line.starts_with('#') => sheet.comments.add(number, || line.into()),
            Some(Pairs { label, pairs }) => {
                for [result, count] in &pairs {
                    sheet.push_cells(number, [&label, result, count]);
                }
            }
            None => sheet.push_cells(number, ["", "", line]),
        }
    }
    Some(sheet)
}

fn one_line(text: &str) -> Option<String> {
    (text.len() <= MAX_BYTES).then(|| text.replace('\n', " "))
}

/// The sheet with a row for each pair, if one of its columns holds pairs under a heading.
pub(super) fn in_cells(sheet: &Sheet) -> Option<Sheet> {
    let mut cells = sheet.rows().take(LINES_SEARCHED).flat_map(|row| row.texts().enumerate());
    let (column, _) = cells.find(|(_, text)| Pairs::parse_tally(text).is_some())?;
    let header = sheet.rows().find(|row| !row.text(column).is_empty())?;
    let has_header = Pairs::parse(header.text(column)).is_none();

    // The pairs get two new columns at the end, so that the others keep their numbers.
    let width = sheet.rows().map(|row| row.texts().count()).max()?;
    let heading = |index| if has_header { header.text(index).into() } else { String::new() };
    let headings = (0..width).map(heading).chain(["result".into(), "count".into()]);
    let mut expanded = Sheet::for_pairs(headings.collect());
    expanded.comments = sheet.comments.clone();
    for row in sheet.rows().filter(|row| !has_header || row.line > header.line) {
        let text = row.text(column);
        let others = (0..width).map(|index| if index == column { "" } else { row.text(index) });
        match Pairs::parse(text) {
            Some(Pairs { pairs, .. }) => {
                for [result, count] in &pairs {
                    expanded.push_cells(row.line, others.clone().chain([&**result, &**count]));
                }
            }
            None => expanded.push_cells(row.line, others.chain(["", text])),
        }
    }
    Some(expanded)
}
