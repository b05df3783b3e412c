//! What one cell of a file holds.

/// A cell. Where it has text, the number is that text's place in its sheet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    Blank,
    /// A mark for no value: `None`, `NA`, `-`.
    Missing,
    Whole(i64),
    /// `4.000`: the result 4, but as a count it could be 4,000.
    Padded(i64),
    /// Any other number: `4.5`, `1.7%`.
    Fraction(i64),
    Word(i64),
}

/// A cell in half the memory, for a file may hold thirty million. Every result fits in 61 bits.
#[derive(Clone, Copy, Debug)]
pub struct Packed(i64);

impl Cell {
    /// Reads `text`, which will be kept at `place` if it is no whole number.
    pub fn of(text: &str, place: i64, decimal_comma: bool) -> Self {
        const MISSING: [&str; 12] =
            ["none", "null", "na", "n/a", "#n/a", "<na>", "nan", "nat", "\\n", "-", "–", "—"];
        let in_range = |number: &i64| number.unsigned_abs() < 1 << 60;
        if let Some(number) = text.strip_suffix(".0").unwrap_or(text).parse().ok().filter(in_range)
        {
            return Self::Whole(number);
        } else if text.is_empty() {
            return Self::Blank;
        } else if MISSING.iter().any(|mark| mark.eq_ignore_ascii_case(text)) {
            return Self::Missing;
        } else if text.starts_with(char::is_alphabetic) || is_date(text) {
            return Self::Word(place);
        }
        let plain: String = text.trim_end_matches([':', '.']).chars().map(ascii).collect();
        if let Some(number) = plain.strip_suffix(",000").filter(|_| decimal_comma)
            && let Ok(number) = number.parse::<i32>()
        {
            return Self::Padded(number.into());
        }
        let plain = ungrouped(&plain).unwrap_or_else(|| plain.replace(',', "."));
        let (whole, decimals) = plain.split_once('.').unwrap_or((&plain, ""));
        match (
            whole.parse().ok().filter(in_range),
            plain.trim_end_matches([' ', '%']).parse::<f64>(),
        ) {
            (Some(number), _) if decimals == "000" => Self::Padded(number),
            (Some(number), _) if decimals.bytes().all(|digit| digit == b'0') => Self::Whole(number),
            (_, Ok(number))
                if !plain.ends_with('%') && number.fract() == 0.0 && number.abs() < 1e15 =>
            {
                Self::Whole(number as i64)
            }
            (_, Ok(_)) => Self::Fraction(place),
            _ => Self::Word(place),
        }
    }

    pub fn whole(self) -> Option<i64> {
        match self {
            Self::Whole(number) | Self::Padded(number) => Some(number),
            _ => None,
        }
    }

    pub fn is_word(self) -> bool {
        matches!(self, Self::Word(_))
    }

    pub fn is_empty(self) -> bool {
        matches!(self, Self::Blank | Self::Missing)
    }

    pub fn packed(self) -> Packed {
        Packed(match self {
            Self::Blank => 0,
            Self::Missing => 1,
            Self::Whole(number) => number << 3 | 2,
            Self::Padded(number) => number << 3 | 3,
            Self::Fraction(place) => place << 3 | 4,
            Self::Word(place) => place << 3 | 5,
        })
    }
}

impl Packed {
    pub fn cell(self) -> Cell {
        match (self.0 & 7, self.0 >> 3) {
            (0, _) => Cell::Blank,
            (1, _) => Cell::Missing,
            (2, number) => Cell::Whole(number),
            (3, number) => Cell::Padded(number),
            (4, place) => Cell::Fraction(place),
            (_, place) => Cell::Word(place),
        }
    }
}

/// The text without the spaces, quotes and brackets that programs wrap around a value.
pub fn unwrapped(text: &str) -> &str {
    let is_wrapping = |c: char| {
        c.is_whitespace()
            || matches!(
                c,
                '"' | '\'' | '=' | '[' | ']' | '“' | '”' | '\u{1a}' | '\u{200b}'
                    ..='\u{200f}' | '\u{feff}'
            )
    };
    text.trim_matches(is_wrapping)
}

/// A quick look that spares most logs the rest. No number has two of these marks inside it.
fn is_date(text: &str) -> bool {
    let inside = text.as_bytes().get(1..text.len() - 1).unwrap_or_default();
    !text.contains(['e', 'E']) && inside.iter().filter(|byte| b"./-:".contains(byte)).count() > 1
}

fn ascii(c: char) -> char {
    match c {
        '−' | '–' => '-',
        '\u{a0}' | '\u{202f}' | '\u{2009}' => ' ',
        '’' => '\'',
        '０'..='９' => char::from((u32::from(c) - u32::from('０')) as u8 + b'0'),
        _ => c,
    }
}

/// `3407` for `3,407`, `3 407` or `3'407`, and for `3,407.0`.
fn ungrouped(text: &str) -> Option<String> {
    let mark = text.chars().find(|c| matches!(c, ',' | ' ' | '\'' | '_'))?;
    let mut groups = text.split('.').next()?.trim_start_matches('-').split(mark);
    let first = groups.next().filter(|first| (1..=3).contains(&first.len()))?;
    let is_grouped = !first.starts_with('0') && groups.all(|group| group.len() == 3);
    is_grouped.then(|| text.replace(mark, ""))
}
