//! Reading an expression's text, a token at a time. Case and spaces between tokens do not matter.

use std::ops::Range;

use super::error::Fault;
use super::tree::LARGEST;

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    text: &'a str,
    /// Just past the last token that was taken.
    pub end: usize,
}

/// A whole number and where it stands.
pub struct Number {
    pub value: i64,
    pub span: Range<usize>,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, end: 0 }
    }

    /// What has not been read, from the next token on.
    pub fn rest(&self) -> &'a str {
        self.text[self.end..].trim_start()
    }

    /// Where the next token starts.
    pub fn place(&self) -> usize {
        self.text.len() - self.rest().len()
    }

    /// What has been read from `start` on.
    pub fn since(&self, start: usize) -> &'a str {
        self.text.get(start..self.end).unwrap_or_default()
    }

    pub fn sees(&self, token: &str) -> bool {
        self.rest().get(..token.len()).is_some_and(|next| next.eq_ignore_ascii_case(token))
    }

    pub fn take(&mut self, token: &str) -> bool {
        let seen = self.sees(token);
        if seen {
            self.end = self.place() + token.len();
        }
        seen
    }

    /// Takes the first of these tokens that comes next, and returns what it stands for.
    pub fn take_any<T: Copy>(&mut self, tokens: &[(&str, T)]) -> Option<T> {
        tokens.iter().find(|(token, _)| self.take(token)).map(|&(_, meaning)| meaning)
    }

    /// Takes `token`, which closes something, or offers to insert it.
    pub fn close(&mut self, token: &str) -> Result<(), Fault> {
        if self.take(token) { Ok(()) } else { Err(self.missing(&format!("`{token}`"), token)) }
    }

    pub fn number(&mut self) -> Result<Option<Number>, Fault> {
        let digits = self.rest().bytes().take_while(u8::is_ascii_digit).count();
        if digits == 0 {
            return Ok(None);
        }
        let span = self.place()..self.place() + digits;
        self.end = span.end;
        match self.text[span.clone()].parse() {
            Ok(value @ ..=LARGEST) => Ok(Some(Number { value, span })),
            _ => {
                let cause = "This number is past the limit of 10^18.";
                Err(Fault::new(span.start, cause).or_write(span, 100))
            }
        }
    }

    /// A number that must be there, perhaps after a minus sign.
    pub fn signed_number(&mut self) -> Result<i64, Fault> {
        let sign = if self.take("-") { -1 } else { 1 };
        let number = self.number()?.ok_or_else(|| self.missing("a whole number", "1"))?;
        Ok(sign * number.value)
    }

    /// `wanted` should come next; `example` would do.
    pub fn missing(&self, wanted: &str, example: &str) -> Fault {
        let (place, end) = (self.place(), self.text.len());
        let cause = match self.rest().chars().next() {
            None => format!("It ends where {wanted} should come."),
            Some(found) => format!("Here should come {wanted}, not `{}`.", found.escape_default()),
        };
        Fault::new(place, cause).or_write(place..end, example)
    }
}
