//! Fills the rows of a transition table, by running a state machine over every possible chunk.

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::FxHashMap;

use super::TableEntry;
use super::chunk_size::ChunkSize;
use super::machine::{AttemptEnd, START, StateId, StateMachine};

/// The most entries that a table may have. They take 1 MB.
const MAX_ENTRIES: usize = 1 << 17;

/// The rows of a table: one for each state in which a chunk can start.
#[derive(Debug)]
pub(super) struct TableRows {
    /// All the rows, one after another. The first is that of [`START`].
    pub entries: Vec<TableEntry>,
    /// For each state, where its row starts in `entries`, if it has one.
    pub start_of_state: Vec<Option<u32>>,
    /// The other way round: the state of the row that starts at an index.
    pub state_at: FxHashMap<u32, StateId>,
    /// How many different lists of outcomes the chunks can have.
    pub list_count: usize,
    /// For each outcome, the lists that hold it. A list that holds it twice is named twice.
    pub lists_by_outcome: BTreeMap<AttemptEnd, Vec<u16>>,
}

impl TableRows {
    /// `None` if the table would be too large with chunks of these sizes.
    pub(super) fn build(machine: &StateMachine, sizes: &[ChunkSize]) -> Option<Self> {
        let mut builder = Builder {
            machine,
            sizes,
            start_of_state: vec![None; machine.states.len()],
            queue: VecDeque::new(),
            reserved: 0,
            list_ids: FxHashMap::from_iter([(Vec::new(), 0)]),
            outcomes: Vec::new(),
        };
        builder.row_start(START)?;
        let mut entries = Vec::new();
        let mut state_at = FxHashMap::default();
        while let Some(state) = builder.queue.pop_front() {
            state_at.insert(entries.len() as u32, state);
            let size = sizes[builder.kind(state)];
            for faces in [Some(size.faces), size.remainder()].into_iter().flatten() {
                for chunk in 0..size.ways(faces) {
                    entries.push(builder.entry(state, chunk, faces)?);
                }
            }
        }

        let mut lists_by_outcome = BTreeMap::<AttemptEnd, Vec<u16>>::new();
        for (list, &id) in &builder.list_ids {
            for &outcome in list {
                lists_by_outcome.entry(outcome).or_default().push(id);
            }
        }
        let list_count = builder.list_ids.len();
        let start_of_state = builder.start_of_state;
        Some(Self { entries, start_of_state, state_at, list_count, lists_by_outcome })
    }
}

struct Builder<'a> {
    machine: &'a StateMachine,
    sizes: &'a [ChunkSize],
    start_of_state: Vec<Option<u32>>,
    /// The states whose rows have a place but no entries yet, in the order of their places.
    queue: VecDeque<StateId>,
    /// The total length of the rows that have a place.
    reserved: usize,
    /// A number for each sorted list of outcomes. The empty list is 0.
    list_ids: FxHashMap<Vec<AttemptEnd>, u16>,
    /// The outcomes of the current chunk. It is a field only to reuse its memory.
    outcomes: Vec<AttemptEnd>,
}

impl Builder<'_> {
    /// The index in `sizes` of the die that an explored state rolls.
    fn kind(&self, state: StateId) -> usize {
        let sides = self.machine.states[state].sides;
        let kind = self.sizes.iter().position(|size| size.sides == sides);
        kind.expect("every kind of die has a chunk size")
    }

    /// Where a state's row starts. A new row is given the next place, if there is room for it.
    fn row_start(&mut self, state: StateId) -> Option<u32> {
        if self.start_of_state[state].is_none() {
            self.start_of_state[state] = Some(self.reserved as u32);
            self.reserved += self.sizes[self.kind(state)].row_length();
            self.queue.push_back(state);
        }
        self.start_of_state[state].filter(|_| self.reserved <= MAX_ENTRIES)
    }

    /// The entry for a chunk of this many faces. They are the digits of the number `chunk` in base
    /// `sides`, the most significant first.
    fn entry(&mut self, from: StateId, chunk: usize, faces: u32) -> Option<TableEntry> {
        let states = &self.machine.states;
        let sides = states[from].sides;
        let base = sides.get() as usize;
        self.outcomes.clear();

        let mut state = from;
        for place in (0..faces).rev() {
            let digit = chunk / base.pow(place) % base;
            let transition = states[state].transitions[digit];
            self.outcomes.extend(transition.outcome);
            state = transition.next;
            if !states[state].is_explored() {
                return Some(TableEntry::LEAVES_TABLE);
            }
            if states[state].sides != sides {
                break;
            }
        }

        let kept = self.outcomes.iter().filter(|&&outcome| outcome != AttemptEnd::Rejected);
        Some(TableEntry {
            trials_ended: kept.count().try_into().ok()?,
            outcome_list: self.list_id()?,
            next_row: self.row_start(state)?,
            next_kind: self.kind(state).try_into().ok()?,
        })
    }

    /// The number of the current list of outcomes. `None` if there are too many lists.
    fn list_id(&mut self) -> Option<u16> {
        if self.outcomes.is_empty() {
            return Some(0);
        }
        self.outcomes.sort_unstable();
        if let Some(&id) = self.list_ids.get(&self.outcomes) {
            return Some(id);
        }
        let id = self.list_ids.len().try_into().ok()?;
        self.list_ids.insert(self.outcomes.clone(), id);
        Some(id)
    }
}
