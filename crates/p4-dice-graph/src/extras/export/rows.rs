//! Every single result with its count and its ways, for JSON and CSV.
//!
//! Rows are made one at a time while they are written. There can be millions, and the ways of
//! a large pool run to thousands of digits each.

use dice_core::exact::{BigUint, Event};
use dice_core::screens::sums::{SumView, Sums};

pub struct ResultRow<'a> {
    pub result: i64,
    /// Whether this is the last row of a waiting time, which stands for `result` or more.
    pub is_tail: bool,
    pub count: u64,
    /// `None` without exact odds.
    pub ways: Option<&'a BigUint>,
    /// The figures for this result or more, under [`SumView::AtLeast`].
    pub at_least: Option<AtLeast>,
}

/// The rolls and the ways that give some result or more.
#[derive(Clone)]
pub struct AtLeast {
    pub count: u64,
    pub ways: Option<BigUint>,
}

/// Every possible result in rising order. Without exact odds, those that came up.
pub fn result_rows<'a>(sums: Sums<'a>, view: SumView) -> impl Iterator<Item = ResultRow<'a>> {
    let distribution = sums.dice().distribution();
    let mut remaining = AtLeast {
        count: sums.rolls(),
        ways: distribution.map(|distribution| distribution.total_ways().clone()),
    };
    single_rows(sums).map(move |mut outcome| {
        if view == SumView::AtLeast {
            outcome.at_least = Some(remaining.clone());
            remaining.count -= outcome.count;
            if let Some((ways_remaining, ways)) = remaining.ways.as_mut().zip(outcome.ways) {
                *ways_remaining -= ways;
            }
        }
        outcome
    })
}

fn single_rows<'a>(sums: Sums<'a>) -> Box<dyn Iterator<Item = ResultRow<'a>> + 'a> {
    let tally = sums.tally();
    let Some(distribution) = sums.dice().distribution() else {
        let seen = |(result, count)| ResultRow {
            result,
            is_tail: false,
            count,
            ways: None,
            at_least: None,
        };
        return Box::new(tally.iter().map(seen));
    };
    let tail_from = sums.dice().tail_from();
    Box::new(distribution.iter().map(move |(result, ways)| {
        let is_tail = tail_from == Some(result);
        let count = if is_tail {
            tally.estimate(&Event::at_least(result)).count()
        } else {
            tally.count(result)
        };
        ResultRow { result, is_tail, count, ways: Some(ways), at_least: None }
    }))
}
