//! Splits text into rows of cells, whatever separates them, and removes the comments.

use std::io::Read;

use super::cell::{Cell, OR_MORE, Value, has_digit, tokens, unwrapped};
use super::comments::{self, RowAbove};
use super::hint::{self, Hint};
use super::pairs;
use super::refusal::Refusal;
use super::sheet::{MAX_COLUMNS, Sheet};

/// The CSV reader would need several times the memory of a longer line, which is a list.
const MAX_ROW_BYTES: usize = 16 * MAX_COLUMNS;
/// The separator is judged from this many lines.
const SAMPLE_LINES: usize = 1000;

pub(super) fn into_cells(text: &str) -> Result<Sheet, Refusal> {
    if text.starts_with("PK\u{3}\u{4}") || text.chars().take(4).any(|c| c == '\u{11}') {
        return Err(Refusal::Workbook);
    }
    let is_binary = text.bytes().any(|byte| matches!(byte, 0 | 0x1e | 0x1f));
    if is_binary || text.starts_with("%PDF") || text.starts_with("{\\rtf") {
        return Err(Refusal::NotText);
    }
    if let Some(sheet) = pairs::in_lines(text) {
        return Ok(sheet);
    }
    // Excel names its separator in a first line, `sep=;`.
    let first_line = text.lines().next().unwrap_or_default();
    let (text, separator) = match first_line.trim_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator, ..] if separator.is_ascii() => {
            (&text[first_line.len()..], Some(*separator))
        }
        _ => (text, find_separator(text)),
    };
    match separator {
        Some(separator) => {
            let sheet = split_csv(text, separator)?;
            Ok(pairs::in_cells(&sheet).unwrap_or(sheet))
        }
        None => Ok(split_free_text(text)),
    }
}

/// The character that separates the cells, or `None` if the lines are lists or free text.
fn find_separator(text: &str) -> Option<u8> {
    let lines = text.lines().filter(|line| !line.starts_with("# ") || line.starts_with("# of "));
    let lines = lines.map(|line| comments::after_number(line).map_or(line, |(data, _)| data));
    let lines = Vec::from_iter(lines.filter(|line| !line.trim().is_empty()).take(SAMPLE_LINES));
    if lines.iter().any(|line| line.len() > MAX_ROW_BYTES) {
        return None;
    }
    let data = Vec::from_iter(lines.iter().copied().filter(|line| has_digit(line)));
    let lines_with = |mark| data.iter().filter(|line| separates(line, mark)).count();
    let splits_heading = |mark: u8| {
        let has_number = |line: &&str| line.split(char::from(mark)).any(holds_numbers);
        let first_data = lines.iter().position(has_number);
        first_data.is_some_and(|first| separates(lines[first.saturating_sub(1)], mark))
    };

    // Commas come last, since they also stand in names and decimals.
    let mut marks = vec![b'\t', b';', b'|', b','];
    if data.iter().any(|line| line.contains("|||")) && !separates(lines[0], b'|') {
        marks.retain(|&mark| mark != b'|'); // These bars are tally marks.
    }
    let usual = marks.iter().copied().filter(|&mark| 2 * lines_with(mark) >= data.len().max(1));
    // Under a header, one long column may leave most rows with a single cell.
    let in_header =
        marks.iter().copied().filter(|&it| lines_with(it) > 1 && separates(lines[0], it));
    let separator = usual.clone().find(|&mark| splits_heading(mark));
    let separator = separator.or_else(|| usual.chain(in_header).next())?;
    (!are_lists(&lines, separator)).then_some(separator)
}

fn separates(line: &str, mark: u8) -> bool {
    let mut unquoted = line.trim_end_matches([' ', '\t']).split('"').step_by(2);
    unquoted.any(|part| part.contains(char::from(mark)))
}

fn holds_numbers(cell: &str) -> bool {
    Cell::new(unwrapped(cell)).holds_numbers()
}

/// Whether the lines are lists in which the separator is only one of several: `1 2 3, 4 5 6`, or
/// `Mon: 4, 2, 6`, where it does not part the label from the first roll.
fn are_lists(lines: &[&str], separator: u8) -> bool {
    let mut names = Vec::new();
    let mut header_width = None;
    for line in lines {
        let cells = line.split(char::from(separator)).map(unwrapped);
        let cells = Vec::from_iter(cells.filter(|cell| !cell.is_empty()));
        let [first, rest @ ..] = &cells[..] else { continue };
        let has_letters = line.contains(char::is_alphabetic);
        let has_list = cells.iter().any(|cell| Cell::new(cell).value == Value::List);
        let are_numbers = !rest.is_empty() && rest.iter().all(|cell| holds_numbers(cell));
        let is_row = line.contains('"') || header_width.is_some_and(|width| cells.len() <= width);
        match label_before_number(first).filter(|_| are_numbers && !is_row) {
            Some(name) if name.ends_with(char::is_alphabetic) => names.push(name),
            Some(_) => return true,
            None if has_list && !has_letters && !is_row => return true,
            None if has_letters && !rest.is_empty() => {
                header_width = header_width.max(Some(line.split(char::from(separator)).count()));
            }
            None => {}
        }
    }
    // "Table 1" and "Table 2" are names with numbers, but "Mon 4" and "Tue 3" have a roll each.
    let is_numbered = |name: &&str| hint::is_numbered_thing(name) || Hint::of(name) == Hint::Roll;
    let is_one_name = names.len() > 1 && names.iter().all(|name| *name == names[0]);
    !names.is_empty() && !is_one_name && !names.iter().any(is_numbered)
}

/// What stands before the last number of a cell: `Mon:` in `Mon: 4`, or `1.` in `1. 4`.
fn label_before_number(cell: &str) -> Option<&str> {
    let (label, number) = cell.split_at(cell.rfind([' ', '\t', ':', '(', '['])? + 1);
    let is_time = label.strip_suffix(':').is_some_and(|hours| hours.ends_with(char::is_numeric));
    // A longer number is more likely a year than a roll, and `3 407` is one number.
    let is_roll = number.len() <= 3 && number.parse::<i64>().is_ok() && !Cell::new(cell).is_whole();
    (is_roll && !is_time).then(|| label.trim_end())
}

fn split_csv(text: &str, separator: u8) -> Result<Sheet, Refusal> {
    let last_line_end: &[u8] = if text.ends_with('\n') { b"" } else { b"\n" };
    let length = text.len() + last_line_end.len();
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    let mut reader = builder.from_reader(text.as_bytes().chain(last_line_end));
    let mut record = csv::StringRecord::new();
    let mut sheet = Sheet::default();
    let mut above = None;
    while reader.read_record(&mut record).map_err(|_| Refusal::NotText)? {
        let line = reader.position().line() as u32 - 1;
        let all = record.as_slice();
        let is_last = reader.position().byte() as usize == length;
        if let Some(lines_taken) = unclosed_quote(all, separator, is_last) {
            return Err(Refusal::UnclosedQuote(line + 1 - lines_taken));
        }
        let needs_tidying =
            all.contains('#') || all.contains('\n') || separator == b';' && all.contains(",000");
        if !needs_tidying {
            sheet.push_cells(line, record.iter().map(unwrapped));
        } else {
            let mut cells = Vec::from_iter(record.iter().map(unwrapped));
            if comments::is_comment(&cells, above) {
                sheet.add_comment(line, &cells.join(" "));
                continue;
            }
            let comment = cells.iter().enumerate().find_map(|(index, cell)| {
                let (data, comment) = comments::after_number(cell)?;
                holds_numbers(data).then_some((index, data, comment))
            });
            if let Some((index, data, comment)) = comment {
                sheet.add_comment(line, comment);
                cells.splice(index.., [data]);
            }
            // Between semicolons a comma may be a decimal point, so `1,000` is as unclear as `1.000`.
            let mark = if separator == b';' { ".000" } else { ",000" };
            let tidy = |cell: &str| cell.replace('\n', " ").replace(",000", mark);
            sheet.push_cells(line, cells.into_iter().map(tidy));
        }
        above = Some(RowAbove::new(&record[0], record.len()));
    }
    Ok(sheet)
}

/// How many lines a record takes, if a quote that was left open has pulled rows of data into it.
fn unclosed_quote(record: &str, separator: u8, is_last: bool) -> Option<u32> {
    let (_, below) = record.split_once('\n')?;
    let is_data = |line: &&str| {
        line.contains(char::from(separator)) && has_digit(line) && !holds_numbers(line)
    };
    let runs_to_end = is_last && has_digit(below) && below.ends_with('\n');
    (runs_to_end || below.lines().filter(is_data).count() > 1)
        .then(|| record.lines().count() as u32)
}

fn split_free_text(text: &str) -> Sheet {
    let mut sheet = Sheet::default();
    sheet.is_free_text = true;
    let has_comments = text.contains('#');
    let mut above = None;
    for (mut line, number) in text.lines().zip(1..) {
        if has_comments && !line.trim().is_empty() {
            let start = unwrapped(line);
            let words = Vec::from_iter(start.split([' ', '\t']).take(MAX_COLUMNS));
            if start.starts_with("# ") || start == "#" || comments::is_comment(&words, above) {
                sheet.add_comment(number, start);
                continue;
            } else if let Some((data, comment)) = comments::after_number(line) {
                sheet.add_comment(number, comment);
                line = data;
            }
            above = Some(RowAbove::new(words[0], words.len()));
        }
        let may_have_label = line.contains(char::is_alphabetic) || line.contains(" - ");
        if may_have_label && line.len() < MAX_ROW_BYTES && has_digit(line) {
            sheet.push_cells(number, join_names(line));
        } else {
            sheet.push_cells(number, tokens(line));
        }
    }
    sheet
}

/// The tokens of a line, where `Ann Lee`, `Roll 12:` and `7 or more` are each one cell.
fn join_names(line: &str) -> Vec<String> {
    let mut line = OR_MORE.iter().fold(line.to_owned(), |line, words| line.replace(words, "+"));
    // After a bare number, a dash between spaces may also be a missing roll.
    let is_label_first = line.starts_with(char::is_alphabetic)
        || line
            .split_once(" - ")
            .is_some_and(|(label, rest)| !label.contains([' ', ',']) && rest.contains(','));
    if is_label_first && !line.contains(':') {
        line = line.replacen(" - ", ": ", 1);
    }
    if let Some((label, _)) = line.split_once(':')
        && label.ends_with(char::is_alphabetic)
    {
        line.insert(label.len() + 1, ' '); // `Mon:4` is a label and a roll.
    }
    if !tokens(&line).any(|token| token.starts_with(char::is_numeric)) {
        return tokens(&line).map(String::from).collect();
    }
    let mut cells: Vec<String> = Vec::new();
    for token in tokens(&line) {
        let continues = token.starts_with(char::is_alphabetic)
            || token.ends_with(':')
            || token.ends_with(')') && !line.contains('(');
        match cells.last_mut() {
            Some(name) if continues && Cell::new(name).is_word() && !name.ends_with(':') => {
                name.extend([" ", &token.replace(')', ":")]);
            }
            _ => cells.push(token.into()),
        }
    }
    cells
}
