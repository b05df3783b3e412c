//! Faces chosen in advance, for tests and demonstrations.

use super::Roller;
use crate::Sides;

/// Hands out a fixed list of faces, one for each die.
///
/// # Panics
///
/// Rolling past the end of the list panics, and so does rolling a die too small for the next
/// face: a test should notice a roll too many. Ask [`Roller::can_roll`] first when the list comes
/// from a user.
#[derive(Clone, Debug)]
pub struct Scripted {
    faces: std::vec::IntoIter<u32>,
}

/// A script holds a face that its dice do not have.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the dice have no face {face}: faces run from 1 to {sides}")]
pub struct NoSuchFace {
    face: u32,
    sides: u32,
}

impl Scripted {
    /// A script for dice with these sides.
    ///
    /// # Errors
    ///
    /// If a face is 0, or more than the number of sides.
    pub fn new(sides: Sides, faces: impl Into<Vec<u32>>) -> Result<Self, NoSuchFace> {
        let sides = sides.get();
        let faces = faces.into();
        match faces.iter().find(|face| !(1..=sides).contains(face)) {
            Some(&face) => Err(NoSuchFace { face, sides }),
            None => Ok(Self { faces: faces.into_iter() }),
        }
    }

    /// One script for each way that `dice` dice can fall, in dictionary order, which is the order
    /// that [`Groups`](crate::Groups) numbers them in.
    pub fn every_roll(sides: Sides, dice: u32) -> impl Iterator<Item = Self> {
        let first = vec![1; dice as usize];
        // Count like an odometer: raise the last die that can go higher, and reset those after it.
        let next_roll = move |faces: &Vec<u32>| {
            let index = faces.iter().rposition(|&face| face < sides.get())?;
            let mut next = faces.clone();
            next[index] += 1;
            next[index + 1..].fill(1);
            Some(next)
        };
        std::iter::successors(Some(first), next_roll).map(|faces| Self { faces: faces.into_iter() })
    }
}

impl Roller for Scripted {
    fn roll(&mut self, sides: Sides) -> u32 {
        let face = self.faces.next().expect("the script has a face for every roll");
        assert!(face <= sides.get(), "the script's {face} does not fit {} sides", sides.get());
        face
    }

    fn can_roll(&self, dice: usize) -> bool {
        dice <= self.faces.len()
    }
}
