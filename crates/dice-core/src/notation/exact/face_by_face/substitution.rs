//! Puts what has become known about a roll into formulas.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::formula::{Formula, Formulas, Operation, RollId, TermId, Unknown};
use super::placer::{FINISHED, Face, FaceChoice};
use crate::notation::bounds::Bounds;
use crate::notation::pool::{Accumulator, Aggregate};

/// The members of a roll that have just been placed.
#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    value: i64,
    /// How many of them are kept.
    kept: u32,
    /// Their face, unless they are the last members that are kept.
    unfinished: Option<&'a Face<'a>>,
}

impl<'a> Placed<'a> {
    pub(super) fn on_face(face: &'a Face<'a>, choice: &FaceChoice) -> Self {
        let unfinished = (choice.unplaced != FINISHED).then_some(face);
        Self { value: face.value, kept: choice.kept, unfinished }
    }

    /// A roll that is one number.
    pub(super) fn whole_roll(value: i64) -> Self {
        Self { value, kept: 1, unfinished: None }
    }

    /// Splits an aggregate into what these members give, and what the rest will give.
    fn split(self, unknown: Unknown, formulas: &mut Formulas) -> Formula {
        let Unknown { aggregate, on_face, open_run, .. } = unknown;
        let on_face = on_face + self.kept;
        let mut here = Accumulator::default();
        if on_face > 0 {
            here.progress = open_run;
            aggregate.accumulate(&mut here, self.value, on_face.into(), true);
        }
        let known = Formula::constant(here.result);
        let Some(face) = self.unfinished else { return known };

        let range = range_of_rest(aggregate, face);
        let rest = Unknown { range, on_face: 0, open_run: 0, ..unknown };
        match aggregate {
            Aggregate::Nth(rank) if rank <= self.kept => known,
            Aggregate::Nth(rank) => {
                formulas.unknown(Unknown { aggregate: Aggregate::Nth(rank - self.kept), ..rest })
            }
            Aggregate::Lowest => formulas.unknown(rest),
            Aggregate::Total | Aggregate::Count(_) => formulas.unknown(rest).plus(here.result),
            // The patterns must wait until every kind of member has been placed on this face.
            _ if face.next == Some(face.value) => {
                let on_face = if aggregate == Aggregate::Match { on_face } else { on_face.min(1) };
                formulas.unknown(Unknown { on_face, open_run, ..rest })
            }
            Aggregate::Distinct => formulas.unknown(rest).plus(here.result),
            Aggregate::Match | Aggregate::Run => {
                let is_adjacent = face.next.is_some_and(|next| next.abs_diff(face.value) == 1);
                let open_run = if is_adjacent { here.progress } else { 0 };
                let rest = formulas.unknown(Unknown { open_run, ..rest });
                formulas.max(vec![known, rest])
            }
        }
    }
}

/// The range of an aggregate of the members that are unplaced after a face, if any of them is kept.
///
/// Knowing their number would narrow it, but then states could not share their terms.
fn range_of_rest(aggregate: Aggregate, face: &Face) -> Bounds {
    let members = Bounds { low: 1, high: face.most_kept.into() };
    match aggregate {
        Aggregate::Total => members.times(face.values_left),
        Aggregate::Count(condition) => match condition.values().intersection(face.values_left) {
            Some(_) => Bounds { low: 0, ..members },
            None => Bounds::exactly(0),
        },
        Aggregate::Nth(_) | Aggregate::Lowest => face.values_left,
        Aggregate::Match | Aggregate::Distinct | Aggregate::Run => members,
    }
}

/// Rewrites formulas for the members that one roll places on one face.
pub(super) struct Rewriter {
    roll: RollId,
    /// What each term became, by how many members were kept and whether they were the last.
    rewritten: FxHashMap<(TermId, u32, bool), Formula>,
}

impl Rewriter {
    pub(super) fn new(roll: RollId) -> Self {
        Self { roll, rewritten: FxHashMap::default() }
    }

    /// The memory that it takes while its map grows, when the old and the new table are both held.
    pub(super) fn bytes(&self) -> f64 {
        150.0 * self.rewritten.len() as f64
    }

    pub(super) fn rewrite(
        &mut self,
        formulas: &mut Formulas,
        formula: Formula,
        placed: Placed,
    ) -> Formula {
        if !formulas.reads(formula, self.roll) {
            return formula;
        }
        let key = (formula.term, placed.kept, placed.unfinished.is_none());
        let term = self.rewritten.get(&key).copied().unwrap_or_else(|| {
            let term = self.rewrite_term(formulas, formula, placed);
            self.rewritten.insert(key, term);
            term
        });
        term.times(formula.factor).plus(formula.constant)
    }

    fn rewrite_term(
        &mut self,
        formulas: &mut Formulas,
        formula: Formula,
        placed: Placed,
    ) -> Formula {
        let term = Rc::clone(formulas.term(formula));
        if let Operation::Unknown(unknown) = term.operation {
            return placed.split(unknown, formulas);
        }
        let operands = term.operands.iter().map(|&it| self.rewrite(formulas, it, placed)).collect();
        formulas.apply(&term.operation, operands)
    }
}
