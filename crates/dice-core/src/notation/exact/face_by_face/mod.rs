//! Counts any formula in the aggregates of any pools, without listing their rolls.
//!
//! The dice are placed face by face, from the highest: first we choose how many show a 6, then how
//! many of the others show a 5, and so on. After each choice, what is known is put into the formula.
//! What remains is a question about the dice that are not placed yet. Rolls that leave the same dice
//! and the same question are merged, and are followed as one from there on.
//!
//! Take `let p = 3d6; nth(p,1) - nth(p,3) >= 4`: are the highest and the lowest of three dice at
//! least 4 apart? The first choice gives:
//!
//! | dice that show 6 | ways | dice left | question about the dice left |
//! | --- | --- | --- | --- |
//! | 0 | 1 | 3 | `nth(1) - nth(3) >= 4` |
//! | 1 | 3 | 2 | `6 - nth(2) >= 4` |
//! | 2 | 3 | 1 | `6 - nth(1) >= 4` |
//! | 3 | 1 | 0 | no |
//!
//! If no die shows a 5 either, all three are from 1 to 4. So the answer is no, in 4³ ways that are
//! never listed. And the rolls that begin 6, 6 leave the same as those that begin 6, 5: one die
//! below 5, which must be at most 2. They are merged.
//!
//! Pools that are compared take turns at each face. The idea of placing dice by face is from Liu,
//! "Icepool: Efficient Computation of Dice Pool Probabilities" (2022), where the user writes what
//! must be remembered. Here that is the simplified [`formula`]. The [`placer`] counts the choices,
//! and [`substitution`] puts each one into the formula.

mod formula;
mod placer;
mod substitution;

use std::collections::hash_map::Entry;
use std::mem;

use num_bigint::BigUint;
use num_traits::One;
use rustc_hash::FxHashMap;

use super::key_layout::KeyLayout;
use super::meter::{Counted, HeldMemory, Meter};
use crate::exact::cost::{self, Cost};
use crate::exact::weights::Weights;
use crate::notation::diagnostic::Diagnostic;
use crate::notation::pool::End;
pub(super) use formula::{Formula, Formulas, MAX_ROLLS, Operation, RollId, RollSet};
pub(super) use placer::{Composition, IndependentPool};
use placer::{FINISHED, Placer, UnplacedId};
use substitution::{Placed, Rewriter};

/// Counts the keys of one pool.
pub(super) fn count_keys(meter: &Meter, pool: IndependentPool, layout: &KeyLayout) -> Counted {
    let mut formulas = Formulas::default();
    let digits = layout
        .digits()
        .iter()
        .map(|digit| formulas.aggregate(0, digit.aggregate, digit.bounds).times(digit.place_value));
    let digits = digits.collect();
    let key = formulas.sum(digits);
    let mut counter = FormulaCounter::new(meter, formulas, key);
    counter.place(&[(0, pool)])?;
    Ok(counter.into_weights())
}

/// Counts the values of a formula, by taking the rolls that it reads out of it.
pub(super) struct FormulaCounter<'a> {
    meter: &'a Meter<'a>,
    formulas: Formulas,
    formulas_memory: HeldMemory<'a>,
    /// What is left to ask about the rolls that are not taken out yet.
    questions: Questions<'a>,
}

/// The questions that are left, by what is unplaced in each of the pools that take turns.
type States<'a> = FxHashMap<Vec<UnplacedId>, Questions<'a>>;

impl<'a> FormulaCounter<'a> {
    pub(super) fn new(meter: &'a Meter<'a>, formulas: Formulas, formula: Formula) -> Self {
        let mut questions = Questions::new(meter);
        questions.add(formula, BigUint::one());
        Self { meter, formulas, formulas_memory: meter.hold(0.0), questions }
    }

    /// The result, once every roll is taken out.
    pub(super) fn into_weights(self) -> Weights {
        let value = |formula: Formula| formula.value().expect("it reads no more rolls");
        self.questions.ways.into_iter().map(|(formula, ways)| (value(formula), ways)).collect()
    }

    /// Takes out a roll that is one number, by trying each of its values.
    pub(super) fn substitute(&mut self, roll: RollId, values: &Weights) -> Result<(), Diagnostic> {
        let mut before = self.take_questions();
        let mut after = Questions::new(self.meter);
        let (reading, others) = before.split(|formula| self.formulas.reads(formula, roll));
        after.add_all(self.meter, &others, &values.total(), |formula| formula)?;
        for (value, ways) in values.iter() {
            let mut rewriter = Rewriter::new(roll);
            after.add_all(self.meter, &reading, ways, |formula| {
                rewriter.rewrite(&mut self.formulas, formula, Placed::whole_roll(value))
            })?;
            self.pay_for_formulas(&rewriter)?;
        }
        self.questions = after;
        Ok(())
    }

    /// Takes out some pools, which take turns at each face.
    pub(super) fn place(&mut self, pools: &[(RollId, IndependentPool)]) -> Result<(), Diagnostic> {
        let is_rising = pools.iter().all(|(_, pool)| pool.is_quicker_from_lowest());
        let first = if is_rising { End::Lowest } else { End::Highest };
        let mut placers = Vec::new();
        let mut states = States::from_iter([(Vec::new(), self.take_questions())]);
        for (_, pool) in pools {
            let mut placer = Placer::new(self.meter, pool, first);
            states = self.with_pool_added(states, &placer.starts())?;
            placers.push(placer);
        }
        let all_finished = vec![FINISHED; pools.len()];
        while !states.is_empty() {
            let next_faces = placers.iter().map(Placer::next_face);
            let face = first.of(next_faces.flatten()).expect("a pool is finished by its last face");
            for (turn, (placer, &(roll, _))) in placers.iter_mut().zip(pools).enumerate() {
                while placer.next_face() == Some(face) {
                    states = self.place_next_face(states, placer, turn, roll)?;
                }
            }
            if let Some(finished) = states.remove(&all_finished) {
                finished.ways.into_iter().for_each(|(it, ways)| self.questions.add(it, ways));
            }
        }
        Ok(())
    }

    /// Combines every state with every way in which one more pool can start.
    fn with_pool_added(
        &self,
        states: States<'a>,
        starts: &[(UnplacedId, &BigUint)],
    ) -> Result<States<'a>, Diagnostic> {
        let mut combined = States::default();
        for (unplaced, questions) in states {
            let questions: Vec<_> = questions.ways.into_iter().collect();
            for &(start, ways) in starts {
                let target = self.questions_at(&mut combined, &[&unplaced[..], &[start]].concat());
                target.add_all(self.meter, &questions, ways, |formula| formula)?;
            }
        }
        Ok(combined)
    }

    /// Lets any number of one pool's unplaced members show its next face. That pool has the place
    /// `turn` in the key of each state.
    fn place_next_face(
        &mut self,
        before: States<'a>,
        placer: &mut Placer,
        turn: usize,
        roll: RollId,
    ) -> Result<States<'a>, Diagnostic> {
        let face = placer.take_next_face()?;
        let mut rewriter = Rewriter::new(roll);
        let mut after = States::default();
        // In this order, the choices for what is unplaced in this pool are counted only once.
        let mut before: Vec<_> = before.into_iter().collect();
        before.sort_unstable_by(|(a, _), (b, _)| (a[turn], a).cmp(&(b[turn], b)));
        let (mut choices_for, mut choices) = (FINISHED, Vec::new());
        for (mut key, mut questions) in before {
            let unplaced = key[turn];
            let (reading, others) = questions.split(|formula| self.formulas.reads(formula, roll));
            if !others.is_empty() {
                key[turn] = FINISHED;
                let ways = placer.all_ways(&face, unplaced)?;
                let target = self.questions_at(&mut after, &key);
                target.add_all(self.meter, &others, &ways, |formula| formula)?;
            }
            if reading.is_empty() {
                continue;
            }
            if choices_for != unplaced {
                (choices_for, choices) = (unplaced, placer.choices(&face, unplaced)?);
            }
            for choice in &choices {
                key[turn] = choice.unplaced;
                let placed = Placed::on_face(&face, choice);
                let target = self.questions_at(&mut after, &key);
                target.add_all(self.meter, &reading, &choice.ways, |formula| {
                    rewriter.rewrite(&mut self.formulas, formula, placed)
                })?;
                self.pay_for_formulas(&rewriter)?;
            }
        }
        Ok(after)
    }

    fn take_questions(&mut self) -> Questions<'a> {
        mem::replace(&mut self.questions, Questions::new(self.meter))
    }

    fn questions_at<'s>(
        &self,
        states: &'s mut States<'a>,
        key: &[UnplacedId],
    ) -> &'s mut Questions<'a> {
        // Most keys are there already, and need no copy.
        if !states.contains_key(key) {
            states.insert(key.to_vec(), Questions::new(self.meter));
        }
        states.get_mut(key).expect("it was just added")
    }

    /// The work of rewriting is known only afterwards.
    fn pay_for_formulas(&mut self, rewriter: &Rewriter) -> Result<(), Diagnostic> {
        let Cost { nanos, bytes } = self.formulas.take_cost();
        self.formulas_memory.grow(bytes);
        self.meter.pay(Cost { nanos, bytes: rewriter.bytes() })
    }
}

/// A formula, with the ways of the rolls that leave it.
type Question = (Formula, BigUint);

/// Questions, of which those with equal formulas are merged.
struct Questions<'a> {
    ways: FxHashMap<Formula, BigUint>,
    memory: HeldMemory<'a>,
}

impl<'a> Questions<'a> {
    fn new(meter: &'a Meter<'a>) -> Self {
        Self { ways: FxHashMap::default(), memory: meter.hold(600.0) }
    }

    fn add(&mut self, question: Formula, ways: BigUint) {
        match self.ways.entry(question) {
            Entry::Occupied(mut so_far) => *so_far.get_mut() += ways,
            Entry::Vacant(place) => {
                self.memory.grow(70.0 + cost::entry_bytes(ways.bits() as f64));
                place.insert(ways);
            }
        }
    }

    /// Takes out all the questions, as those that pass a test and the others. They are sorted, so
    /// that the work that follows is the same on every machine.
    fn split(&mut self, test: impl Fn(Formula) -> bool) -> (Vec<Question>, Vec<Question>) {
        let mut questions: Vec<Question> = mem::take(&mut self.ways).into_iter().collect();
        questions.sort_unstable_by_key(|&(formula, _)| formula);
        let others = questions.extract_if(.., |(formula, _)| !test(*formula)).collect();
        (questions, others)
    }

    /// Adds some questions, each rewritten, and with its ways times `factor`.
    fn add_all(
        &mut self,
        meter: &Meter,
        questions: &[Question],
        factor: &BigUint,
        mut rewrite: impl FnMut(Formula) -> Formula,
    ) -> Result<(), Diagnostic> {
        let Some((_, typical_ways)) = questions.get(questions.len() / 2) else { return Ok(()) };
        // The maps of all the states share the cache, so even a small one can be slow to search.
        let lookup = cost::lookup_nanos(self.ways.len() as f64 + meter.held_bytes() / 1000.0);
        let each = cost::product_nanos(typical_ways, factor) + lookup + 100.0;
        meter.pay_nanos(300.0 + questions.len() as f64 * each)?;
        for (question, ways) in questions {
            self.add(rewrite(*question), ways * factor);
        }
        Ok(())
    }
}
