//! What is wanted of a pool, and answering it from a list of the members.

use std::hint::select_unpredictable;
use std::ops::Range;

use crate::notation::pool::{Aggregate, Keep, kept_range};

/// The place of a number in a program's memory.
pub type Cell = usize;

#[derive(Debug)]
pub struct Asked {
    pub keeps: Vec<Keep>,
    /// One at least.
    pub facts: Vec<Aggregate>,
    /// Where the answers go, a cell for each fact.
    pub cells: Range<Cell>,
}

impl Asked {
    /// Whether the members can be forgotten as they come, for a running score of each fact.
    pub fn is_additive(&self) -> bool {
        self.keeps.is_empty() && self.facts.iter().all(|fact| fact.is_additive())
    }

    pub fn answer(&self, members: &mut [i64], answers: &mut [i64]) {
        let kept = kept_range(&self.keeps, members.len());
        sort(members, &kept);
        let members = &members[kept];
        answers
            .iter_mut()
            .zip(&self.facts)
            .for_each(|(answer, fact)| *answer = fact.evaluate(members));
    }
}

/// Puts the right members, in order, at the wanted places. If few of those lie from one end, they
/// are bubbled there without a branch, since those on random numbers cannot be foreseen.
fn sort(members: &mut [i64], wanted: &Range<usize>) {
    const MAX_PASSES: usize = 16;
    let (from_top, from_bottom) = (members.len() - wanted.start, wanted.end);
    if from_top.min(from_bottom) > MAX_PASSES {
        members.sort_unstable();
    } else if from_top <= from_bottom {
        for end in (wanted.start..members.len()).rev() {
            let (others, last) = members.split_at_mut(end);
            last[0] = draw_out(others, last[0], i64::gt);
        }
    } else {
        for start in 0..wanted.end {
            let (first, others) = members.split_at_mut(start + 1);
            first[start] = draw_out(others, first[start], i64::lt);
        }
    }
}

/// Trades `best` with each member that beats it.
fn draw_out(members: &mut [i64], mut best: i64, beats: impl Fn(&i64, &i64) -> bool) -> i64 {
    for member in members {
        let (old, trade) = (*member, beats(member, &best));
        *member = select_unpredictable(trade, best, old);
        best = select_unpredictable(trade, old, best);
    }
    best
}
