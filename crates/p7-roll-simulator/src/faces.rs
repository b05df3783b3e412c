//! Where a die's faces come from. Our additions `--seed` and `--faces` need this choice.

use dice_core::{Die, Roller, Seed, Seeded, Sides};

/// A supply of faces from 1 to 6.
pub struct Faces {
    roller: Box<dyn Roller>,
    /// The seed that replays these faces, unless they come from a list.
    pub seed: Option<Seed>,
}

impl Faces {
    /// Random faces, which differ on every run.
    pub fn random() -> Self {
        Self::from_seed(Seed::fresh())
    }

    /// The random faces that this seed always gives.
    pub fn from_seed(seed: Seed) -> Self {
        Self { roller: Box::new(Seeded::new(seed)), seed: Some(seed) }
    }

    /// The faces of a list.
    pub fn from_list(list: Box<dyn Roller>) -> Self {
        Self { roller: list, seed: None }
    }

    /// Takes the next face.
    pub fn next_face(&mut self) -> u32 {
        Die::new(Sides::SIX).roll(self.roller.as_mut())
    }
}
