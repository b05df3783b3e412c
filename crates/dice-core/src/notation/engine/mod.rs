//! The bulk path for expressions that always roll the same few dice, such as `3d6` or `2d20kh+5`.

use super::roll::roll;
use super::tree::{Kind, Members, Pool, Tree};
use crate::simulate::Tally;
use crate::{Roller, Scripted, Seeded, Sides};

/// The result of every roll of the dice, learnt by rolling the expression on scripts.
#[derive(Clone, Debug)]
pub struct Engine {
    sides: Sides,
    dice: u32,
    results: Vec<i64>,
}

impl Engine {
    /// `None` if the dice differ, vary in number, or can fall in too many ways.
    pub fn learn(tree: &Tree) -> Option<Self> {
        const MOST_WAYS: u32 = 1 << 14;
        let mut all_sides = Vec::new();
        for node in tree.nodes() {
            match &node.kind {
                Kind::Pool(_, Pool { members: Members::Dice(count, die), .. }) => {
                    let is_fixed = matches!(count.kind, Kind::Number(_)) && die.is_plain();
                    all_sides.push(is_fixed.then(|| die.faces.sides())?);
                }
                Kind::If(_) | Kind::Repeat(..) => return None,
                _ => {}
            }
        }
        let (sides, dice) = (*all_sides.first()?, tree.roots().map(|root| root.dice).sum());
        let is_fixed = all_sides.iter().all(|&other| other == sides);
        (is_fixed && sides.get().checked_pow(dice)? <= MOST_WAYS).then(|| {
            let results = Scripted::every_roll(sides, dice).map(|mut faces| roll(tree, &mut faces));
            Self { sides, dice, results: results.collect() }
        })
    }

    pub fn play(&self, roller: &mut Seeded, trials: u64, tally: &mut Tally) -> u64 {
        let mut seen = vec![0; self.results.len()];
        for _ in 0..trials {
            let with_next = |place, _| place * self.sides.get() + roller.roll(self.sides) - 1;
            seen[(0..self.dice).fold(0, with_next) as usize] += 1;
        }
        self.results.iter().zip(seen).for_each(|(&result, times)| tally.record(result, times));
        trials
    }
}
