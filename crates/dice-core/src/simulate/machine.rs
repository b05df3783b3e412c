//! An experiment as a state machine that takes one face at a time.

use std::collections::HashMap;

use crate::{Roller, Sides};

/// All that a trial under way remembers. Trials with equal memories go on alike.
pub type Memory = Vec<i64>;

/// What a trial does next.
pub enum Next {
    Roll(Sides, Memory),
    End(i64),
}

/// The states of a trial, by number. Every trial begins in the first, and never returns to it.
#[derive(Debug)]
pub struct Machine(pub(super) Vec<State>);

#[derive(Debug)]
pub(super) struct State {
    pub sides: Sides,
    /// For each face: the next state, and the result if that ended the trial.
    pub after: Vec<(usize, Option<i64>)>,
}

impl Machine {
    /// The most faces that all the states may have between them.
    const MAX_FACES: u64 = 1 << 16;

    /// Follows every face from `start`. `None` if there are no dice, or too many states.
    pub fn explore(start: Next, next: &dyn Fn(&[i64], u32) -> Next) -> Option<Self> {
        let Next::Roll(sides, memory) = start else { return None };
        let (mut found, mut faces) = (vec![(sides, memory)], u64::from(sides.get()));
        let (mut states, mut numbers) = (Vec::new(), HashMap::new());
        while let Some((sides, memory)) = found.get(states.len()).cloned() {
            let mut after = Vec::new();
            for face in 1..=sides.get() {
                if faces > Self::MAX_FACES {
                    return None;
                }
                after.push(match next(&memory, face) {
                    Next::End(result) => (0, Some(result)),
                    Next::Roll(sides, memory) => {
                        let number = numbers.entry(memory).or_insert_with_key(|memory| {
                            faces += u64::from(sides.get());
                            found.push((sides, memory.clone()));
                            found.len() - 1
                        });
                        (*number, None)
                    }
                });
            }
            states.push(State { sides, after });
        }
        Some(Self(states))
    }

    /// Rolls one die, and returns the result if that ended a trial.
    pub(super) fn roll(&self, state: &mut usize, roller: &mut dyn Roller) -> Option<i64> {
        let State { sides, after } = &self.0[*state];
        let (next, result) = after[roller.roll(*sides) as usize - 1];
        *state = next;
        result
    }
}
