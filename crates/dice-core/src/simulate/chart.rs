//! A [`Machine`] as a table that takes several faces, a *stride*, in one look-up.

use std::collections::HashMap;
use std::iter;

use super::machine::Machine;
use super::pace::{Pace, Rehearsal};
use super::tally::Tally;
use crate::roller::take_digit;
use crate::{Seeded, Sides};

#[derive(Debug)]
pub struct Chart {
    machine: Machine,
    kinds: Vec<Kind>,
    /// A row for each state that a stride can start in: an entry for each way that a whole stride
    /// can fall, and then for each way of a word's shorter last one.
    entries: Vec<Entry>,
    /// By state, where its row begins.
    rows: Vec<Option<u32>>,
    /// Each list of results that one stride can bring.
    outcomes: Vec<Vec<i64>>,
}

/// How a word is read for one kind of die.
#[derive(Debug)]
struct Kind {
    sides: Sides,
    /// For each stride: the ways that it can fall, and where in a row its entries begin.
    strides: Vec<(u64, usize)>,
}

/// What a stride does. It stops short where the next die is of another kind.
#[derive(Clone, Copy, Debug)]
struct Entry {
    row: u32,
    outcome: u16,
    trials_ended: u8,
    next_kind: u8,
}

impl Chart {
    const MOST_ENTRIES: usize = 1 << 17;

    /// `None` if it would be too large, or take over `most_cycles` of the processor for a trial.
    pub fn of(machine: Machine, most_cycles: f64) -> Option<Self> {
        let (kinds, entries, rows, outcomes) = Default::default();
        let mut chart = Self { machine, kinds, entries, rows, outcomes };
        let mut longest = u32::MAX;
        while longest > 0 {
            let (paces, cycles) = Rehearsal::of(&chart.machine).paces(longest);
            if cycles > most_cycles {
                return None;
            } else if chart.fill(&paces).is_some() {
                return Some(chart);
            }
            longest = paces.iter().map(|pace| pace.faces).max()? - 1;
        }
        None
    }

    /// `None` if the table would be too large at these paces.
    fn fill(&mut self, paces: &[Pace]) -> Option<()> {
        let states = &self.machine.0;
        let kind_of = |state: usize| paces.iter().position(|it| it.sides == states[state].sides);
        let kinds: Vec<usize> = (0..states.len()).map(kind_of).collect::<Option<_>>()?;
        let lengths = |state: usize| paces[kinds[state]].lengths();
        let width = |state| lengths(state).map(|(_, ways)| ways).sum::<usize>();
        (self.entries, self.rows) = (Vec::new(), vec![None; states.len()]);
        self.rows[0] = Some(0);
        let (mut queue, mut size, mut outcomes) = (vec![0], width(0), HashMap::new());
        let (mut done, mut results) = (0, Vec::new());
        while let Some(&from) = queue.get(done) {
            if size > Self::MOST_ENTRIES {
                return None;
            }
            let sides = states[from].sides.get() as usize;
            for (faces, ways) in lengths(from) {
                for stride in 0..ways {
                    let (mut state, mut place) = (from, ways);
                    results.clear();
                    for _ in 0..faces {
                        place /= sides;
                        let (next, result) = states[state].after[stride / place % sides];
                        results.extend(result);
                        state = next;
                        if kinds[state] != kinds[from] {
                            break;
                        }
                    }
                    results.sort_unstable();
                    if !outcomes.contains_key(&results) {
                        outcomes.insert(results.clone(), u16::try_from(outcomes.len()).ok()?);
                    }
                    let row = *self.rows[state].get_or_insert_with(|| {
                        queue.push(state);
                        size += width(state);
                        (size - width(state)) as u32
                    });
                    let (outcome, trials_ended) = (outcomes[&results], results.len() as u8);
                    let next_kind = kinds[state].try_into().ok()?;
                    self.entries.push(Entry { row, outcome, trials_ended, next_kind });
                }
            }
            done += 1;
        }
        self.outcomes = vec![Vec::new(); outcomes.len()];
        for (results, number) in outcomes {
            self.outcomes[usize::from(number)] = results;
        }
        self.kinds = paces.iter().map(Kind::at).collect();
        Some(())
    }

    /// Plays up to `most` trials, and returns how many. Whole words go through the table, and what
    /// lies before and after them goes face by face.
    pub fn play(&self, roller: &mut Seeded, most: u64, tally: &mut Tally) -> u64 {
        let (trials, mut counts) = (most.min(u32::MAX.into()), vec![0; self.outcomes.len()]);
        // A round of one word of each kind ends no more trials than it has faces.
        let round: u64 = self.kinds.iter().map(|kind| u64::from(kind.sides.per_word)).sum();
        let (mut left, mut state) = (trials, 0);
        while left > 0 {
            let sides = self.machine.0[state].sides;
            if let Some(row) = self.rows[state]
                && left > round
                && roller.faces_taken(sides) == 0
            {
                let (ended, row) = match &self.kinds[..] {
                    [kind] if self.entries.len() as u64 == kind.strides[0].0 => {
                        (self.count_strides(kind, roller, left - round, &mut counts), row)
                    }
                    _ => self.follow_strides(sides, row, roller, left - round, &mut counts),
                };
                left -= ended;
                state = self.rows.iter().position(|&it| it == Some(row)).expect("a state's row");
            } else if let Some(result) = self.machine.roll(&mut state, roller) {
                tally.record(result, 1);
                left -= 1;
            }
        }
        for (results, times) in self.outcomes.iter().zip(counts) {
            results.iter().for_each(|&result| tally.record(result, times));
        }
        trials
    }

    /// Plays whole words until `enough` trials have ended. Returns how many did, and the row reached.
    #[inline(never)]
    fn follow_strides(
        &self,
        sides: Sides,
        row: u32,
        roller: &mut Seeded,
        enough: u64,
        counts: &mut [u64],
    ) -> (u64, u32) {
        let mut next_kind = self.kinds.iter().take_while(|kind| kind.sides != sides).count();
        let (mut dice, entries) = (roller.clone(), &self.entries[..]);
        let (mut ended, mut row) = (0, row as usize);
        while ended < enough {
            // Trying the kinds in turn, which the processor foresees, lets it read a word before
            // the last look-up is done. Indexing by `next_kind` would make it wait.
            for (number, kind) in self.kinds.iter().enumerate() {
                if next_kind != number {
                    continue;
                }
                let mut word = dice.whole_word(kind.sides);
                for &(ways, start) in &kind.strides {
                    let stride = start.wrapping_add(take_digit(&mut word, ways) as usize);
                    let entry = &entries[row.wrapping_add(stride)];
                    (row, next_kind) = (entry.row as usize, entry.next_kind.into());
                    ended = ended.wrapping_add(entry.trials_ended.into());
                    let count = &mut counts[usize::from(entry.outcome)];
                    *count = count.wrapping_add(1);
                    if next_kind != number {
                        break;
                    }
                }
            }
        }
        *roller = dice;
        (ended, row as u32)
    }

    /// The same for a table of one row, whose strides all hold the same number of whole trials.
    /// There is nothing to follow, so they are only counted.
    #[inline(never)]
    fn count_strides(
        &self,
        kind: &Kind,
        dice: &mut Seeded,
        enough: u64,
        counts: &mut [u64],
    ) -> u64 {
        let mut seen = vec![0; self.entries.len()];
        let per_word = kind.strides.len() as u64 * u64::from(self.entries[0].trials_ended);
        let words = enough.div_ceil(per_word);
        // Ordinary dice get copies of the loop with its numbers known, which saves a sixth.
        match (kind.sides, seen.len()) {
            (Sides::SIX, 1296) => count_words(Sides::SIX, 5, dice, words, &mut seen[..1296]),
            (Sides::SIX, 7776) => count_words(Sides::SIX, 4, dice, words, &mut seen[..7776]),
            _ => count_words(kind.sides, kind.strides.len(), dice, words, &mut seen),
        }
        for (entry, times) in self.entries.iter().zip(seen) {
            counts[usize::from(entry.outcome)] += u64::from(times);
        }
        words * per_word
    }
}

#[inline(always)]
fn count_words(sides: Sides, strides: usize, roller: &mut Seeded, words: u64, seen: &mut [u32]) {
    let (mut dice, ways) = (roller.clone(), seen.len() as u64);
    for _ in 0..words {
        let mut word = dice.whole_word(sides);
        for _ in 0..strides {
            let times = &mut seen[take_digit(&mut word, ways) as usize];
            *times = times.wrapping_add(1);
        }
    }
    *roller = dice;
}

impl Kind {
    fn at(pace: &Pace) -> Self {
        let mut ways = pace.lengths().map(|(_, ways)| ways);
        let whole = ways.next().unwrap_or(1);
        let strides =
            iter::repeat_n((whole as u64, 0), (pace.sides.per_word / pace.faces) as usize);
        Self {
            sides: pace.sides,
            strides: strides.chain(ways.map(|it| (it as u64, whole))).collect(),
        }
    }
}
