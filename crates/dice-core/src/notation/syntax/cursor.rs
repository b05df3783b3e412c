//! Reads an expression's text one token at a time. Case and spaces between tokens do not matter.

use crate::notation::bounds::LARGEST;
use crate::notation::diagnostic::Diagnostic;
use crate::text::printable;

/// Signs that people paste from rule books, and the tokens that they stand for.
const TYPESET_SIGNS: [(&str, &str); 6] =
    [("×", "*"), ("÷", "/"), ("−", "-"), ("–", "-"), ("≥", ">="), ("≤", "<=")];

/// The most letters of the user's text that a message quotes.
const MAX_QUOTED: usize = 20;

/// A position in the text. It is `Copy`, so the parser looks ahead by reading from a copy.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    text: &'a str,
    /// The byte offset just past the last token that was taken.
    pub end: usize,
}

impl<'a> Cursor<'a> {
    /// A cursor at the byte offset `start`.
    pub(super) fn new(text: &'a str, start: usize) -> Self {
        Self { text, end: start }
    }

    /// The whole line.
    pub(super) fn text(&self) -> &'a str {
        self.text
    }

    /// The text that has not been read, from the next token on.
    pub(super) fn rest(&self) -> &'a str {
        self.text[self.end..].trim_start()
    }

    /// The byte offset at which the next token starts.
    pub(super) fn position(&self) -> usize {
        self.text.len() - self.rest().len()
    }

    /// Whether there is a space before the next token.
    pub(super) fn is_at_space(&self) -> bool {
        self.position() > self.end
    }

    /// The text that has been read from `start` on.
    pub(super) fn since(&self, start: usize) -> &'a str {
        self.text.get(start..self.end).unwrap_or_default()
    }

    /// The cursor as it would be after taking `token`, if that comes next.
    pub(super) fn after(&self, token: &str) -> Option<Self> {
        let rest = self.rest();
        if rest.get(..token.len()).is_some_and(|next| next.eq_ignore_ascii_case(token)) {
            return Some(self.past(token));
        }
        let mut signs = TYPESET_SIGNS.iter();
        let (sign, _) = signs.find(|(sign, plain)| *plain == token && rest.starts_with(sign))?;
        Some(self.past(sign))
    }

    /// The cursor after `next`, which the caller knows to come next.
    pub(super) fn past(&self, next: &str) -> Self {
        Self { end: self.position() + next.len(), ..*self }
    }

    /// Whether `token` comes next.
    pub(super) fn sees(&self, token: &str) -> bool {
        self.after(token).is_some()
    }

    pub(super) fn sees_any(&self, tokens: &[&str]) -> bool {
        tokens.iter().any(|token| self.sees(token))
    }

    pub(super) fn sees_digit(&self) -> bool {
        self.rest().starts_with(|c: char| c.is_ascii_digit())
    }

    /// Whether a `d` and its faces come next.
    pub(super) fn sees_die(&self) -> bool {
        self.after("d").is_some_and(|faces| faces.sees_digit() || faces.sees_any(&["%", "f", "{"]))
    }

    /// Takes `token` if it comes next, and says whether it did.
    pub(super) fn take(&mut self, token: &str) -> bool {
        let Some(after) = self.after(token) else { return false };
        *self = after;
        true
    }

    /// Takes the first of these tokens that comes next, and returns what it stands for.
    pub(super) fn take_any<T: Copy>(&mut self, tokens: &[(&str, T)]) -> Option<T> {
        tokens.iter().find(|(token, _)| self.take(token)).map(|&(_, meaning)| meaning)
    }

    /// Takes a token that must come next.
    pub(super) fn expect(&mut self, token: &str) -> Result<(), Diagnostic> {
        if self.take(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    /// The letters that come next.
    pub(super) fn letters(&self) -> &'a str {
        self.rest().split(|c: char| !c.is_alphabetic()).next().unwrap_or_default()
    }

    /// The word that comes next: a letter, and then letters, digits and `_`.
    pub(super) fn word(&self) -> &'a str {
        let mut words = self.rest().split(|c: char| !c.is_alphanumeric() && c != '_');
        words.next().filter(|word| word.starts_with(char::is_alphabetic)).unwrap_or_default()
    }

    /// Takes a number, if one comes next.
    pub(super) fn number(&mut self) -> Result<Option<i64>, Diagnostic> {
        let start = self.position();
        let rest = self.rest();
        let digits = &rest[..rest.bytes().take_while(u8::is_ascii_digit).count()];
        if digits.is_empty() {
            return Ok(None);
        }
        // Nobody writes 0 as `000`.
        if digits.starts_with('0') {
            self.refuse_thousands(start)?;
        }
        *self = self.past(digits);
        match digits.parse() {
            Ok(value @ ..=LARGEST) => Ok(Some(value)),
            _ => Err(Diagnostic::new(start, "This number is past the limit of 10^18.")),
        }
    }

    /// Refuses the number at `start` if it looks like the last three digits of `1,000`.
    pub(super) fn refuse_thousands(&self, start: usize) -> Result<(), Diagnostic> {
        let before_comma = self.text[..start].strip_suffix(',').unwrap_or_default();
        let digits = self.text[start..].bytes().take_while(u8::is_ascii_digit).count();
        if digits != 3 || !before_comma.ends_with(|c: char| c.is_ascii_digit()) {
            return Ok(());
        }
        let comma = start - 1..start;
        let cause = "This could be one number or two. Remove the comma, or put a space after it.";
        Err(Diagnostic::new(comma.start, cause).suggest(comma.clone(), "").suggest(comma, ", "))
    }

    /// Takes a number that must come next. `wanted` describes it for the error.
    pub(super) fn expect_number(&mut self, wanted: &str) -> Result<i64, Diagnostic> {
        self.number()?.ok_or_else(|| self.expected(wanted))
    }

    /// Takes a number that must come next, perhaps after a minus sign.
    pub(super) fn expect_signed_number(&mut self) -> Result<i64, Diagnostic> {
        let sign = if self.take("-") { -1 } else { 1 };
        Ok(sign * self.expect_number("a whole number")?)
    }

    /// The cursor at the start of a word that has been read only in part, as when the `k` of
    /// "keep" was taken for a modifier.
    pub(super) fn start_of_split_word(&self) -> Option<Self> {
        let start = self.since(0).trim_end_matches(char::is_alphabetic).len();
        let is_split = start < self.end && !self.is_at_space() && !self.letters().is_empty();
        is_split.then_some(Self { end: start, ..*self })
    }

    /// The error for when `wanted` should come next, and does not.
    pub(super) fn expected(&self, wanted: &str) -> Diagnostic {
        if let Some(word) = self.start_of_split_word() {
            let cause = format!("`{}` is not part of the dice notation.", word.quoted_token());
            return Diagnostic::new(word.position(), cause);
        }
        let cause = if self.rest().is_empty() {
            format!("The line ends too soon: expected {wanted}.")
        } else {
            format!("Expected {wanted}, but found `{}`.", self.quoted_token())
        };
        Diagnostic::new(self.position(), cause)
    }

    /// The letters that come next, or else one character, made safe to print.
    fn quoted_token(&self) -> String {
        let length = self.letters().chars().count().clamp(1, MAX_QUOTED);
        let token: String = self.rest().chars().take(length).collect();
        printable(&token).to_string()
    }
}
