//! The released methods that put real rolls straight into a [`Sums`].
#![allow(deprecated)]

use super::sums::Sums;
use crate::screens::real_rolls::{self, DataFlags};
use crate::term::{Console, Failure};

impl DataFlags {
    #[doc(hidden)]
    #[deprecated(since = "1.1.0", note = "use `DataFlags::read`")]
    pub fn observe<'a>(&self, console: &mut Console, sums: Sums<'a>) -> Result<Sums<'a>, Failure> {
        let Some(dice) = sums.dice().analysis() else { return Ok(sums) };
        Ok(match self.read(console, dice)? {
            Some(rolls) => sums.observing(rolls),
            None => sums,
        })
    }
}

impl Console {
    #[doc(hidden)]
    #[deprecated(since = "1.1.0", note = "use `screens::real_rolls::ask_for_rolls`")]
    pub fn ask_for_rolls<'a>(&mut self, sums: Sums<'a>) -> Result<Option<Sums<'a>>, Failure> {
        let Some(dice) = sums.dice().analysis() else { return Ok(None) };
        Ok(real_rolls::ask_for_rolls(self, dice)?.map(|rolls| sums.observing(rolls)))
    }
}
