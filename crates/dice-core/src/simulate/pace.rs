//! How many faces of each kind of die a chart should take in one stride.
//!
//! Longer strides are fewer, but their tables outgrow the processor's nearest cache. The choice
//! bears on speed alone.

use super::machine::Machine;
use crate::{Seed, Seeded, Sides};

/// The most ways that the faces of one stride may fall, unless a single die has more.
const MAX_WAYS: u64 = 1 << 13;

/// The strides of one kind of die. The last in a word takes what is left, so it may be shorter.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub sides: Sides,
    pub faces: u32,
}

impl Pace {
    /// The faces of a whole stride and the ways that they can fall; then those of a shorter last one.
    pub fn lengths(self) -> impl Iterator<Item = (u32, usize)> {
        let lengths = [self.faces, self.sides.per_word % self.faces].into_iter();
        lengths.filter(|&faces| faces > 0).map(move |n| (n, (self.sides.get() as usize).pow(n)))
    }
}

/// A few trials played face by face, to see which states are the common ones.
pub struct Rehearsal<'a> {
    machine: &'a Machine,
    /// For each die rolled: the state, and the faces already taken from the word.
    rolls: Vec<(usize, u32)>,
    trials: u32,
    kinds: Vec<Sides>,
}

impl<'a> Rehearsal<'a> {
    pub fn of(machine: &'a Machine) -> Self {
        let mut this = Self { machine, rolls: Vec::new(), trials: 0, kinds: Vec::new() };
        for state in &machine.0 {
            if !this.kinds.contains(&state.sides) {
                this.kinds.push(state.sides);
            }
        }
        let (mut dice, mut state) = (Seeded::new(Seed(0)), 0);
        for _ in 0..4096 {
            this.rolls.push((state, dice.faces_taken(machine.0[state].sides)));
            this.trials += u32::from(machine.roll(&mut state, &mut dice).is_some());
        }
        this
    }

    /// The best pace of at most `longest` faces for each kind of die, and about how many of the
    /// processor's cycles a trial would then take.
    pub fn paces(&self, longest: u32) -> (Vec<Pace>, f64) {
        let mut cycles = 0.0;
        let best = |&sides: &Sides| {
            let longest = longest.min(sides.most_faces_within(MAX_WAYS));
            let paces = (1..=longest).map(|faces| Pace { sides, faces });
            let costs = paces.map(|pace| (pace, self.cycles(pace)));
            let (pace, cost) = costs.min_by(|a, b| a.1.total_cmp(&b.1)).expect("a face at least");
            cycles += cost;
            pace
        };
        (self.kinds.iter().map(best).collect(), cycles / f64::from(self.trials.max(1)))
    }

    fn cycles(&self, Pace { sides, faces }: Pace) -> f64 {
        let mut visits = vec![0.0; self.machine.0.len()];
        let (mut strides, mut within_words) = (0.0, 0.0);
        for &(state, taken) in &self.rolls {
            if self.machine.0[state].sides == sides && taken % faces == 0 {
                visits[state] += 1.0;
                strides += 1.0;
                within_words += f64::from(taken.min(1));
            }
        }
        if self.kinds.len() == 1 && visits[0] == strides && sides.per_word.is_multiple_of(faces) {
            return 2.0 * strides;
        }
        // A cache of so many KiB holds the rows of the commonest states.
        visits.retain(|&times| times > 0.0);
        visits.sort_by(|a, b| b.total_cmp(a));
        let row = f64::from(sides.get()).powi(faces as i32) / 128.0;
        let misses = |cache: f64| -> f64 {
            let left_out = |rank: f64| (rank + 1.0 - cache / row).clamp(0.0, 1.0);
            visits.iter().zip(0..).map(|(times, rank)| times * left_out(rank.into())).sum()
        };
        // Among other dice, whether a word has another stride to give is a costly branch.
        let surprises = if self.kinds.len() > 1 { within_words } else { 0.0 };
        6.5 * strides + 10.0 * misses(32.0) + 30.0 * misses(512.0) + 6.0 * surprises
    }
}
