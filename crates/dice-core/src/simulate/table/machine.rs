//! A trial as a finite state machine that reads one face at a time.
//!
//! The states are found by breadth-first search, following every face from every state. A trial
//! that counts its steps has no end of states, so a short pilot run decides how far to search.

use rustc_hash::FxHashMap;

use crate::{Roller, Seed, Seeded, Sides};

/// All that a paused trial remembers. Trials with equal snapshots go on in the same way.
pub(crate) type Snapshot = Vec<i64>;

/// How one attempt at a trial ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum AttemptEnd {
    Result(i64),
    /// It did not meet its condition, and the trial starts again.
    Rejected,
}

/// How far an attempt has got.
pub(crate) enum AttemptStatus {
    NeedsDie(Sides, Snapshot),
    Ended(AttemptEnd),
}

/// A trial that can be paused before each die, and resumed with any face.
pub(crate) trait Resumable {
    /// Runs up to the first die.
    fn start(&self) -> AttemptStatus;

    /// Takes the face of the die that the snapshot was waiting for, and runs up to the next die.
    fn resume(&self, snapshot: &[i64], face: u32) -> AttemptStatus;
}

/// An index into [`StateMachine::states`].
pub(super) type StateId = usize;

/// The state between two attempts.
pub(super) const START: StateId = 0;

#[derive(Debug)]
pub(super) struct StateMachine {
    /// In the order that the search found them.
    pub states: Vec<MachineState>,
}

#[derive(Debug)]
pub(super) struct MachineState {
    /// The die that is rolled next.
    pub sides: Sides,
    /// One for each face, or none if the search stopped before this state.
    pub transitions: Vec<Transition>,
    snapshot: Snapshot,
}

/// What one face does.
#[derive(Clone, Copy, Debug)]
pub(super) struct Transition {
    pub next: StateId,
    /// Present if the face ended the attempt, in which case `next` is [`START`].
    pub outcome: Option<AttemptEnd>,
}

/// One die of the pilot run.
pub(super) struct Visit {
    pub state: StateId,
    /// How many faces had been taken from the random word before this one.
    pub position_in_word: u32,
}

impl MachineState {
    pub(super) fn is_explored(&self) -> bool {
        !self.transitions.is_empty()
    }
}

impl StateMachine {
    /// Finds the states of a trial, and returns them with the visits of the pilot run.
    ///
    /// `None` if the trial rolls no dice, or has too many likely states.
    pub(super) fn explore(trial: &dyn Resumable) -> Option<(Self, Vec<Visit>)> {
        const PILOT_FACES: usize = 8192;
        // The chance of going on falls geometrically with a loop's length. So if the pilot run
        // reaches a state once in a thousand trials, three times as far is one in a billion.
        const SEARCH_MARGIN: usize = 3;

        let AttemptStatus::NeedsDie(sides, snapshot) = trial.start() else { return None };
        let mut search = Explorer::new(trial, sides, snapshot);
        // The pilot run has dice of its own. It decides only the speed of the real run.
        let mut roller = Seeded::new(Seed(0));
        let mut visits = Vec::with_capacity(PILOT_FACES);
        let mut current = START;
        for _ in 0..PILOT_FACES {
            search.explore_up_to(current);
            let state = Some(&search.states[current]).filter(|state| state.is_explored())?;
            visits
                .push(Visit { state: current, position_in_word: roller.faces_taken(state.sides) });
            current = state.transitions[roller.roll(state.sides) as usize - 1].next;
        }
        search.explore_up_to(SEARCH_MARGIN * search.explored);
        Some((Self { states: search.states }, visits))
    }

    /// Rolls one die. From a state that was not explored, `trial` plays the rest of the attempt.
    pub(super) fn step(
        &self,
        trial: &dyn Resumable,
        from: StateId,
        roller: &mut Seeded,
    ) -> Transition {
        let state = &self.states[from];
        let face = roller.roll(state.sides);
        if state.is_explored() {
            return state.transitions[face as usize - 1];
        }
        let mut progress = trial.resume(&state.snapshot, face);
        loop {
            match progress {
                AttemptStatus::NeedsDie(sides, snapshot) => {
                    progress = trial.resume(&snapshot, roller.roll(sides));
                }
                AttemptStatus::Ended(outcome) => {
                    return Transition { next: START, outcome: Some(outcome) };
                }
            }
        }
    }
}

/// A breadth-first search that can be carried further.
struct Explorer<'a> {
    trial: &'a dyn Resumable,
    states: Vec<MachineState>,
    /// The id of every state but [`START`], which only the end of an attempt leads to.
    ids: FxHashMap<Snapshot, StateId>,
    /// How many of the states have their transitions. The rest are the search's queue.
    explored: usize,
    /// How many transitions the states will have between them, once all are explored.
    size: u64,
}

impl<'a> Explorer<'a> {
    /// The search stops at this size, which takes some tens of milliseconds to reach.
    const MAX_SIZE: u64 = 1 << 16;

    fn new(trial: &'a dyn Resumable, sides: Sides, snapshot: Snapshot) -> Self {
        let start = MachineState { sides, transitions: Vec::new(), snapshot };
        Self {
            trial,
            states: vec![start],
            ids: FxHashMap::default(),
            explored: 0,
            size: sides.get().into(),
        }
    }

    /// Explores the states up to and including `last`, as far as the limit on size allows.
    fn explore_up_to(&mut self, last: StateId) {
        while self.explored <= last && self.explored < self.states.len() {
            if self.size > Self::MAX_SIZE {
                return;
            }
            let from = self.explored;
            let faces = 1..=self.states[from].sides.get();
            self.states[from].transitions = faces.map(|face| self.follow(from, face)).collect();
            self.explored += 1;
        }
    }

    fn follow(&mut self, from: StateId, face: u32) -> Transition {
        match self.trial.resume(&self.states[from].snapshot, face) {
            AttemptStatus::Ended(outcome) => Transition { next: START, outcome: Some(outcome) },
            AttemptStatus::NeedsDie(sides, snapshot) => {
                let next = self.ids.entry(snapshot).or_insert_with_key(|snapshot| {
                    let snapshot = snapshot.clone();
                    self.states.push(MachineState { sides, transitions: Vec::new(), snapshot });
                    self.size += u64::from(sides.get());
                    self.states.len() - 1
                });
                Transition { next: *next, outcome: None }
            }
        }
    }
}
