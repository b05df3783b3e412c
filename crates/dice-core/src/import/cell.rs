//! What one cell of a file holds: a number in any usual spelling, a word, or nothing.

/// A cell's text, and what it stands for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cell<'a> {
    pub text: &'a str,
    pub value: Value,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Value {
    Blank,
    /// A mark for no value: `NA`, `None`, `-`.
    Missing,
    /// `4`, `4.0` or `3,407`.
    Whole(i64),
    /// `4.5` or `1.7%`.
    Decimal(f64),
    /// A face written as a word: `Four`, `Sixes`, `4s`.
    Spelt(i64),
    /// An open-ended result: `7+`, `7 or more`, `>=7`.
    AtLeast(i64),
    /// Several whole numbers, after an optional label: `4, 2, 6` or `Mon: 4 2 6`.
    List,
    /// Nearly a number: `1O`, `l0`, `4x`.
    Typo,
    Word,
}

impl Value {
    /// The number, however it is written, if it could be the result of a roll.
    pub(super) fn number(self) -> Option<i64> {
        match self {
            Self::Whole(number) | Self::Spelt(number) | Self::AtLeast(number) => Some(number),
            _ => None,
        }
    }

    /// Where an open-ended result starts.
    pub(super) fn open_end(self) -> Option<i64> {
        if let Self::AtLeast(from) = self { Some(from) } else { None }
    }
}

/// The ways in which programs and people write "no value".
const MISSING: [&str; 11] =
    ["na", "n/a", "#n/a", "<na>", "nan", "nat", "none", "null", "\\n", "missing", "unknown"];
const NUMBER_WORDS: [&str; 13] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve",
];
/// What may follow the number of an open-ended result.
pub(super) const OR_MORE: [&str; 6] =
    ["+", " or more", " or higher", " and over", " and up", " and above"];

impl<'a> Cell<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let value = if let Ok(number) = text.parse() {
            Value::Whole(number)
        } else if text.is_empty() {
            Value::Blank
        } else if is_missing(text) {
            Value::Missing
        } else if text.starts_with(char::is_alphabetic) {
            word(text)
        } else if is_date_or_time(text) {
            Value::Word
        } else {
            number(text).or_else(|| open_ended(text)).unwrap_or_else(|| word(text))
        };
        Self { text, value }
    }

    pub(super) fn number(self) -> Option<i64> {
        self.value.number()
    }

    /// The numbers of a [`Value::List`].
    pub(super) fn items(self) -> impl Iterator<Item = Self> {
        tokens(without_label(self.text)).map(Self::new)
    }

    /// Whether it is a whole number, or a list of them.
    pub(super) fn holds_numbers(self) -> bool {
        matches!(self.value, Value::Whole(_) | Value::List)
    }

    pub(super) fn is_whole(self) -> bool {
        matches!(self.value, Value::Whole(_))
    }

    pub(super) fn is_word(self) -> bool {
        self.value == Value::Word
    }

    pub(super) fn is_empty(self) -> bool {
        matches!(self.value, Value::Blank | Value::Missing)
    }
}

pub(super) fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

/// The words and numbers of a list or of free text.
pub(super) fn tokens(line: &str) -> impl Iterator<Item = &str> {
    let parts = line.split([' ', '\t', ',', ';', '|', '(', '，', '\u{a0}']).map(unwrapped);
    parts.filter(|part| !matches!(*part, "" | ":" | "->"))
}

fn without_label(text: &str) -> &str {
    let labelled = text.split_once(':').filter(|_| text.starts_with(char::is_alphabetic));
    labelled.map_or(text, |(_label, rest)| rest)
}

fn is_list(text: &str) -> bool {
    // This is only a quick way to pass over names.
    if !text.ends_with(|c: char| c.is_ascii_digit() || matches!(c, ',' | '.' | ')')) {
        return false;
    }
    let items = || tokens(without_label(text).trim_end_matches(['.', ')']));
    items().all(|item| item.parse::<i64>().is_ok()) && items().nth(1).is_some()
}

/// The text without the spaces, quotes and brackets that programs put around a value.
pub(super) fn unwrapped(text: &str) -> &str {
    // Nearly every cell has nothing to remove, and this test is much quicker than trimming.
    let ends = [text.bytes().next(), text.bytes().next_back()];
    if ends.iter().all(|end| end.is_some_and(|byte| byte.is_ascii_alphanumeric())) {
        return text;
    }
    // The brackets in `Count [3]` are part of the text.
    let keeps_brackets = text.starts_with(char::is_alphabetic) && text.contains(" [");
    text.trim_matches(|c: char| match c {
        '[' | ']' => !keeps_brackets,
        '"' | '\'' | '=' | '“' | '”' => true,
        // The old end-of-file mark, zero-width characters and the byte-order mark.
        '\u{1a}' | '\u{200b}'..='\u{200f}' | '\u{feff}' => true,
        _ => c.is_whitespace(),
    })
}

fn is_missing(text: &str) -> bool {
    !text.contains(char::is_alphanumeric) || MISSING.iter().any(|it| it.eq_ignore_ascii_case(text))
}

/// A quick test that saves parsing every date of a long log as a number.
fn is_date_or_time(text: &str) -> bool {
    let inside = text.as_bytes().get(1..text.len() - 1).unwrap_or_default();
    let mut separators = inside.iter().filter(|byte| matches!(byte, b'.' | b'/' | b'-' | b':'));
    // `1.5e-3` has two separators too.
    separators.nth(1).is_some() && !inside.iter().any(|byte| matches!(byte, b'e' | b'E'))
}

fn word(text: &str) -> Value {
    if is_list(text) {
        return Value::List;
    }
    let singular = text.trim_end_matches(':').trim_end_matches(['s', 'S', '\'', '’']);
    let singular = if singular.eq_ignore_ascii_case("sixe") { "six" } else { singular };
    if let Some(number) = NUMBER_WORDS.iter().position(|it| it.eq_ignore_ascii_case(singular)) {
        return Value::Spelt(number as i64);
    } else if let Ok(number) = singular.parse() {
        return Value::Spelt(number);
    }
    let looks_like_digit = |c: char| c.is_ascii_digit() || matches!(c, 'l' | 'I' | 'O' | 'o');
    let wrong_characters = text.chars().filter(|&c| !looks_like_digit(c)).take(2).count();
    let starts_as_number = text.starts_with(|c: char| c.is_ascii_digit() || c == '<');
    let is_dice = text.contains(['d', 'D']);
    match wrong_characters {
        0 if has_digit(text) || text.len() <= 2 => Value::Typo,
        1 if starts_as_number && !is_dice => Value::Typo,
        _ => Value::Word,
    }
}

fn number(text: &str) -> Option<Value> {
    // A numbered list has `1.`, `1:` or `1)`.
    let text: String = text.trim_end_matches([':', '.', ')']).chars().map(to_ascii).collect();
    let plain = without_thousands_marks(&text).unwrap_or_else(|| text.replace(',', "."));
    let number: f64 = plain.trim_end_matches([' ', '%']).parse().ok()?;
    let is_whole = number.fract() == 0.0 && number.abs() < 1e15 && !plain.ends_with('%');
    Some(if is_whole { Value::Whole(number as i64) } else { Value::Decimal(number) })
}

fn open_ended(text: &str) -> Option<Value> {
    let text = text.trim_end_matches(':').to_lowercase();
    let after_sign = || text.strip_prefix(">=").or(text.strip_prefix('≥'));
    let lowest = match OR_MORE.iter().find_map(|end| text.strip_suffix(end)).or_else(after_sign) {
        Some(number) => number.trim().parse().ok()?,
        None => text.strip_prefix('>')?.trim().parse::<i64>().ok()?.checked_add(1)?,
    };
    Some(Value::AtLeast(lowest))
}

fn to_ascii(c: char) -> char {
    match c {
        '−' | '–' => '-',
        '\u{a0}' | '\u{202f}' | '\u{2009}' => ' ',
        '’' => '\'',
        '０'..='９' => char::from_digit(u32::from(c) - u32::from('０'), 10).unwrap_or(c),
        _ => c,
    }
}

/// `3407` for `3,407`, `3 407` or `3'407`.
fn without_thousands_marks(text: &str) -> Option<String> {
    let mark = text.chars().find(|c| matches!(c, ',' | ' ' | '\'' | '_'))?;
    let mut groups = text.split('.').next()?.trim_start_matches('-').split(mark);
    let first = groups.next().filter(|first| (1..=3).contains(&first.len()))?;
    let is_grouped = !first.starts_with('0') && groups.all(|group| group.len() == 3);
    is_grouped.then(|| text.replace(mark, ""))
}
