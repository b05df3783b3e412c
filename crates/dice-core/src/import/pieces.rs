//! Splits a long text quickly.

/// Splits a text at either of two ASCII separators, and gives each piece with the one that ends it.
/// `str::split` decodes every character, which would take a third of the time to read a long file.
#[derive(Clone)]
pub(super) struct Pieces<'a> {
    rest: Option<&'a str>,
    separators: [u8; 2],
}

impl<'a> Pieces<'a> {
    #[inline]
    pub(super) fn new(text: &'a str, [first, second]: [char; 2]) -> Self {
        Self { rest: Some(text), separators: [first as u8, second as u8] }
    }
}

impl<'a> Iterator for Pieces<'a> {
    type Item = (&'a str, Option<u8>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let text = self.rest.take()?;
        let [first, second] = self.separators;
        for (index, &byte) in text.as_bytes().iter().enumerate() {
            if byte == first || byte == second {
                self.rest = Some(&text[index + 1..]);
                return Some((&text[..index], Some(byte)));
            }
        }
        Some((text, None))
    }
}
