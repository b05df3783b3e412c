//! Reading an expression's text, a token at a time. Case and spaces between tokens do not matter.

use crate::notation::bounds::LARGEST;
use crate::notation::diagnostic::Diagnostic;
use crate::text::printable;

/// Signs that people paste from rule books, and the tokens that they stand for.
const TYPESET: [(&str, &str); 6] =
    [("×", "*"), ("÷", "/"), ("−", "-"), ("–", "-"), ("≥", ">="), ("≤", "<=")];

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub text: &'a str,
    /// Just past the last token that was taken.
    pub end: usize,
}

impl<'a> Cursor<'a> {
    /// What has not been read, from the next token on.
    pub fn rest(&self) -> &'a str {
        self.text[self.end..].trim_start()
    }

    /// Where the next token starts.
    pub fn place(&self) -> usize {
        self.text.len() - self.rest().len()
    }

    pub fn is_at_a_space(&self) -> bool {
        self.place() > self.end
    }

    /// What has been read from `start` on.
    pub fn since(&self, start: usize) -> &'a str {
        self.text.get(start..self.end).unwrap_or_default()
    }

    /// The cursor as it would be after taking `token`, if that comes next.
    pub fn after(&self, token: &str) -> Option<Self> {
        let rest = self.rest();
        let typed = rest.get(..token.len()).filter(|next| next.eq_ignore_ascii_case(token));
        let typeset = || TYPESET.iter().find(|sign| sign.1 == token && rest.starts_with(sign.0));
        Some(self.past(typed.or_else(|| Some(typeset()?.0))?))
    }

    /// The cursor past `next`, which comes next.
    pub fn past(&self, next: &str) -> Self {
        Self { end: self.place() + next.len(), ..*self }
    }

    pub fn sees(&self, token: &str) -> bool {
        self.after(token).is_some()
    }

    pub fn take(&mut self, token: &str) -> bool {
        self.after(token).map(|after| *self = after).is_some()
    }

    /// Takes the first of these tokens that comes next, and returns what it stands for.
    pub fn take_any<T: Copy>(&mut self, tokens: &[(&str, T)]) -> Option<T> {
        tokens.iter().find(|(token, _)| self.take(token)).map(|&(_, meaning)| meaning)
    }

    pub fn expect(&mut self, token: &str) -> Result<(), Diagnostic> {
        if self.take(token) { Ok(()) } else { Err(self.missing(&format!("`{token}`"))) }
    }

    /// The letters that come next.
    pub fn letters(&self) -> &'a str {
        self.rest().split(|c: char| !c.is_alphabetic()).next().unwrap_or_default()
    }

    /// The word that comes next: a letter, and then letters, digits and `_`.
    pub fn word(&self) -> &'a str {
        let mut words = self.rest().split(|c: char| !c.is_alphanumeric() && c != '_');
        words.next().filter(|word| word.starts_with(char::is_alphabetic)).unwrap_or_default()
    }

    pub fn sees_digit(&self) -> bool {
        self.rest().starts_with(|c: char| c.is_ascii_digit())
    }

    /// Whether a `d` and its faces come next.
    pub fn sees_die(&self) -> bool {
        self.after("d").is_some_and(|faces| {
            faces.sees_digit() || ["%", "f", "{"].iter().any(|token| faces.sees(token))
        })
    }

    pub fn number(&mut self) -> Result<Option<i64>, Diagnostic> {
        let (start, rest) = (self.place(), self.rest());
        let digits = &rest[..rest.bytes().take_while(u8::is_ascii_digit).count()];
        if digits.is_empty() {
            return Ok(None);
        }
        *self = self.past(digits);
        match digits.parse() {
            Ok(value @ ..=LARGEST) => Ok(Some(value)),
            _ => Err(Diagnostic::new(start, "This number is past the limit of 10^18.")),
        }
    }

    /// A number that must be there.
    pub fn needed_number(&mut self, wanted: &str) -> Result<i64, Diagnostic> {
        self.number()?.ok_or_else(|| self.missing(wanted))
    }

    /// A number that must be there, perhaps after a minus sign.
    pub fn signed_number(&mut self) -> Result<i64, Diagnostic> {
        let sign = if self.take("-") { -1 } else { 1 };
        Ok(sign * self.needed_number("a whole number")?)
    }

    /// `wanted` should come next.
    pub fn missing(&self, wanted: &str) -> Diagnostic {
        let found: String =
            self.rest().chars().take(self.letters().chars().count().clamp(1, 20)).collect();
        let cause = match found.as_str() {
            "" => format!("It ends where {wanted} should come."),
            found => format!("Here should come {wanted}, not `{}`.", printable(found)),
        };
        Diagnostic::new(self.place(), cause)
    }
}
