//! A [`Machine`] as a table that takes several faces, a *stride*, in one look-up.

use std::collections::{BTreeMap, HashMap};
use std::iter;

use super::Tally;
use super::kernels::{self, Entry, Place, Reading};
use super::machine::Machine;
use super::pace::{Pace, Rehearsal};
use crate::Seeded;

#[derive(Debug)]
pub struct Chart {
    machine: Machine,
    kinds: Vec<Reading>,
    /// A row for each state that a stride can start in: an entry for each way that a whole stride
    /// can fall, and then for each way of a word's shorter last one.
    entries: Vec<Entry>,
    /// By state, where its row begins.
    rows: Vec<Option<u32>>,
    /// How many different lists of results, or *outcomes*, a stride can bring. The first is empty.
    outcomes: usize,
    /// Each result, and the outcomes that hold it, once for every time that they do.
    results: BTreeMap<i64, Vec<u16>>,
    shape: Shape,
}

/// In the simplest tables the next stride never depends on the last, so strides need only be counted.
#[derive(Clone, Copy, Debug, Default)]
enum Shape {
    /// There is one row, so every stride holds the same number of whole trials.
    OneRow,
    /// A trial is always one stride of the first kind of die and one of the second.
    TwoStrides,
    #[default]
    Any,
}

impl Chart {
    const MAX_ENTRIES: usize = 1 << 17;

    /// `None` if it would be too large, or take over `most_cycles` of the processor for a trial.
    pub fn of(machine: Machine, most_cycles: f64) -> Option<Self> {
        let (kinds, entries, rows, outcomes, results, shape) = Default::default();
        let mut chart = Self { machine, kinds, entries, rows, outcomes, results, shape };
        let mut longest = u32::MAX;
        while longest > 0 {
            let (paces, cycles) = Rehearsal::of(&chart.machine).paces(longest);
            if cycles > most_cycles {
                return None;
            } else if chart.fill(&paces).is_some() {
                return Some(Self { shape: chart.shape(), ..chart });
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
            if size > Self::MAX_ENTRIES {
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
                    let outcome = match (!results.is_empty()).then(|| outcomes.get(&results)) {
                        None => 0,
                        Some(Some(&known)) => known,
                        Some(None) => {
                            let new = u16::try_from(outcomes.len() + 1).ok()?;
                            *outcomes.entry(results.clone()).or_insert(new)
                        }
                    };
                    let row = *self.rows[state].get_or_insert_with(|| {
                        queue.push(state);
                        size += width(state);
                        (size - width(state)) as u32
                    });
                    let trials_ended = results.len() as u8;
                    let next_kind = kinds[state].try_into().ok()?;
                    self.entries.push(Entry { row, outcome, trials_ended, next_kind });
                }
            }
            done += 1;
        }
        self.outcomes = outcomes.len() + 1;
        for (results, outcome) in outcomes {
            results
                .iter()
                .for_each(|&result| self.results.entry(result).or_default().push(outcome));
        }
        self.kinds = paces.iter().map(reading_at).collect();
        Some(())
    }

    fn shape(&self) -> Shape {
        match &self.kinds[..] {
            [kind] if self.entries.len() as u64 == kind.ways => Shape::OneRow,
            [first, second] if first.ways * second.ways <= 1 << 14 => {
                let hands_over = |entry: &Entry| (entry.next_kind, entry.trials_ended) == (1, 0);
                let ends = |entry: &Entry| (entry.row, entry.trials_ended) == (0, 1);
                let is_fixed = self.entries[..first.ways as usize].iter().all(hands_over)
                    && self.second_strides().all(ends);
                if is_fixed { Shape::TwoStrides } else { Shape::Any }
            }
            _ => Shape::Any,
        }
    }

    /// The entry of each stride of the second kind, after each stride of the first.
    fn second_strides(&self) -> impl Iterator<Item = &Entry> {
        let [first, second] = [0, 1].map(|kind| self.kinds[kind].ways as usize);
        let rows = self.entries[..first].iter().map(|entry| &self.entries[entry.row as usize..]);
        rows.flat_map(move |row| &row[..second])
    }

    /// Plays up to `most` trials, and returns how many. Whole words go through the table, and what
    /// lies before and after them goes face by face.
    pub fn play(&self, roller: &mut Seeded, most: u64, tally: &mut Tally) -> u64 {
        let (trials, mut counts) = (most.min(u32::MAX.into()), vec![0; self.outcomes]);
        // A round of one word of each kind ends no more trials than it has faces.
        let round: u64 = self.kinds.iter().map(|kind| u64::from(kind.sides.per_word)).sum();
        let (mut left, mut state) = (trials, 0);
        while left > 0 {
            let sides = self.machine.0[state].sides;
            if let Some(row) = self.rows[state]
                && left > round
                && roller.faces_taken(sides) == 0
            {
                left -= self.play_words(&mut state, row, left - round, roller, &mut counts);
            } else if let Some(result) = self.machine.roll(&mut state, roller) {
                tally.record(result, 1);
                left -= 1;
            }
        }
        let times = |outcomes: &[u16]| outcomes.iter().map(|&it| counts[usize::from(it)]).sum();
        tally.record_all(self.results.iter().map(|(&result, of)| (result, times(of))).collect());
        trials
    }

    /// Plays whole words until `enough` trials have ended, and returns how many did.
    fn play_words(
        &self,
        state: &mut usize,
        row: u32,
        enough: u64,
        roller: &mut Seeded,
        counts: &mut [u64],
    ) -> u64 {
        let mut add =
            |entry: &Entry, times: u32| counts[usize::from(entry.outcome)] += u64::from(times);
        match (self.shape, &self.kinds[..], *state) {
            (Shape::OneRow, [kind], _) => {
                let per_word =
                    (1 + kind.later.len() as u64) * u64::from(self.entries[0].trials_ended);
                let words = enough.div_ceil(per_word);
                let seen = kernels::count(kind, words, roller);
                self.entries.iter().zip(seen).for_each(|(entry, times)| add(entry, times));
                return words * per_word;
            }
            (Shape::TwoStrides, [first, second], 0) => {
                let seen = kernels::count_pairs(first, second, enough, roller);
                self.second_strides().zip(seen).for_each(|(entry, times)| add(entry, times));
                return enough;
            }
            _ => {}
        }
        let sides = self.machine.0[*state].sides;
        let next_kind = self.kinds.iter().take_while(|kind| kind.sides != sides).count();
        let start = Place { row: row as usize, next_kind, trials_ended: 0 };
        let end = kernels::follow(&self.kinds, &self.entries, start, enough, roller, counts);
        *state = self.rows.iter().take_while(|&&row| row != Some(end.row as u32)).count();
        end.trials_ended
    }
}

fn reading_at(pace: &Pace) -> Reading {
    let mut lengths = pace.lengths().map(|(_, ways)| ways as u64);
    let ways = lengths.next().unwrap_or(1);
    let whole = iter::repeat_n((ways, 0), (pace.sides.per_word / pace.faces) as usize - 1);
    let later = whole.chain(lengths.map(|last| (last, ways as usize))).collect();
    Reading { sides: pace.sides, ways, later }
}
