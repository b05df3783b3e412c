//! Chooses how many faces of each kind of die a table reads in one look-up.
//!
//! Larger chunks need fewer look-ups, but their table outgrows the processor's cache. The choice
//! affects only the speed.

use super::machine::{START, StateMachine, Visit};
use crate::{Sides, sort};

/// The most ways that the faces of one chunk may fall, unless a single die has more sides.
const MAX_WAYS: u64 = 1 << 13;

// Costs, as multiples of one look-up in the level 1 cache. To check them, force each size in turn
// and time it: on nine expressions, the chosen size was within 3% of the best.

/// A look-up in a table of one row, which need not wait for the look-up before it.
const INDEPENDENT_LOOK_UP: f64 = 0.3;
/// The size in bytes of each level of cache, and the extra cost of a look-up that misses it.
const CACHE_MISSES: [(f64, f64); 2] = [(32.0 * 1024.0, 1.5), (512.0 * 1024.0, 4.5)];
/// The extra cost of a word's later chunks when there are several kinds of dice. The processor
/// cannot predict whether they will be read.
const BRANCH_MISS: f64 = 1.0;

/// The number of faces in a chunk, for one kind of die. A word's last chunk may be shorter.
#[derive(Clone, Copy, Debug)]
pub(super) struct ChunkSize {
    pub sides: Sides,
    pub faces: u32,
}

impl ChunkSize {
    /// The number of faces in a word's shorter last chunk, if it has one.
    pub(super) fn remainder(self) -> Option<u32> {
        Some(self.sides.per_word % self.faces).filter(|&faces| faces > 0)
    }

    /// How many entries a row has: one for each way that a full chunk can fall, and then one for
    /// each way that the shorter last chunk can.
    pub(super) fn row_length(self) -> usize {
        self.ways(self.faces) + self.remainder().map_or(0, |faces| self.ways(faces))
    }

    /// How many ways this many faces can fall.
    pub(super) fn ways(self, faces: u32) -> usize {
        (self.sides.get() as usize).pow(faces)
    }
}

/// The cheapest size of at most `max_faces` for each kind of die, judged on the pilot run.
pub(super) fn choose(machine: &StateMachine, visits: &[Visit], max_faces: u32) -> Vec<ChunkSize> {
    let mut kinds = Vec::new();
    for state in machine.states.iter().filter(|state| state.is_explored()) {
        if !kinds.contains(&state.sides) {
            kinds.push(state.sides);
        }
    }
    let profile = Profile { machine, visits, has_several_kinds: kinds.len() > 1 };
    kinds.into_iter().map(|sides| profile.cheapest(sides, max_faces)).collect()
}

/// Which states a typical run visits, and how often.
struct Profile<'a> {
    machine: &'a StateMachine,
    visits: &'a [Visit],
    has_several_kinds: bool,
}

impl Profile<'_> {
    fn cheapest(&self, sides: Sides, max_faces: u32) -> ChunkSize {
        let mut best = ChunkSize { sides, faces: 1 };
        let mut best_cost = f64::INFINITY;
        for faces in 1..=max_faces.min(sides.max_faces_within(MAX_WAYS)) {
            let size = ChunkSize { sides, faces };
            let cost = self.cost(size);
            if cost < best_cost {
                best = size;
                best_cost = cost;
            }
        }
        best
    }

    /// What the pilot run's dice of one kind would have cost, in chunks of this size.
    fn cost(&self, size: ChunkSize) -> f64 {
        let mut look_ups_by_row = vec![0u32; self.machine.states.len()];
        let mut later_chunks = 0;
        for visit in self.visits {
            let starts_chunk = visit.position_in_word.is_multiple_of(size.faces);
            if starts_chunk && self.machine.states[visit.state].sides == size.sides {
                look_ups_by_row[visit.state] += 1;
                later_chunks += u32::from(visit.position_in_word > 0);
            }
        }
        let look_ups: u32 = look_ups_by_row.iter().sum();

        let has_one_row = look_ups_by_row[START] == look_ups && size.remainder().is_none();
        if has_one_row && !self.has_several_kinds {
            return INDEPENDENT_LOOK_UP * f64::from(look_ups);
        }

        let mut cost = f64::from(look_ups);
        if self.has_several_kinds {
            cost += BRANCH_MISS * f64::from(later_chunks);
        }
        look_ups_by_row.retain(|&count| count > 0);
        sort::by(&mut look_ups_by_row, |a, b| b.cmp(a));
        let row_bytes = (size.ways(size.faces) * size_of::<super::TableEntry>()) as f64;
        for (cache_bytes, miss_cost) in CACHE_MISSES {
            cost += miss_cost * cache_misses(&look_ups_by_row, cache_bytes / row_bytes);
        }
        cost
    }
}

/// How many look-ups miss a cache that holds the most used rows. `look_ups_by_row` is in falling
/// order.
fn cache_misses(look_ups_by_row: &[u32], rows_in_cache: f64) -> f64 {
    let mut misses = 0.0;
    for (rank, &look_ups) in look_ups_by_row.iter().enumerate() {
        let share_in_cache = (rows_in_cache - rank as f64).clamp(0.0, 1.0);
        misses += f64::from(look_ups) * (1.0 - share_in_cache);
    }
    misses
}
