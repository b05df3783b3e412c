//! Some dice and their rolls, simulated or real: the one value that every view of them reads.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::chosen::ChosenDice;
use super::groups::SumView;
use crate::exact::{Distribution, Event};
use crate::screens::real_rolls::RealRolls;
use crate::simulate::{Experiment, Simulation, Tally, Trace};
use crate::stats::{Estimate, Method, NormalCurve, Verdict};
use crate::term::Console;
use crate::{Seed, Threads, Trials};

pub type Progress<'a> = &'a (dyn Fn(u64) + Sync);

/// How much to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Detail {
    /// The answer, for the first screen.
    Brief,
    /// What stands behind it too, as far as a screen holds it.
    Full,
    /// Every row and digit, for a pipe or a file.
    Complete,
}

/// The sums that some dice gave, beside their exact odds.
pub struct Sums<'a> {
    pub(crate) dice: &'a ChosenDice,
    pub(crate) seed: Seed,
    pub(crate) threads: Threads,
    pub(crate) view: SumView,
    pub(crate) normal: Option<NormalCurve>,
    pub(crate) source: Source<'a>,
    /// The running share of yes, if the dice ask a question.
    pub(crate) trace: Trace,
    tally: Tally,
}

pub(crate) enum Source<'a> {
    Exact,
    Simulated(Box<dyn FnMut(Trials, Progress) -> Tally + 'a>),
    /// How they were read, and their verdict, which may be slow to work out.
    Observed(Vec<String>, Option<Verdict>),
}

impl<'a> Sums<'a> {
    /// The exact odds, with no rolls.
    pub fn exact(dice: &'a ChosenDice, seed: Seed, threads: Threads) -> Self {
        let (view, source, trace, tally) =
            (SumView::Exactly, Source::Exact, Trace::default(), Tally::default());
        Self { dice, seed, threads, view, normal: None, source, trace, tally }
    }

    /// Starts a simulation afresh. The program's own dice are rolled by `own`, and any `--dice` by
    /// their expression.
    pub fn simulating(self, own: impl Experiment<Tally = Tally> + 'a) -> Self {
        let (seed, threads) = (self.seed, self.threads);
        let source = if self.dice.is_own {
            Source::of(Simulation::new(own, seed, threads))
        } else {
            self.dice_as_source()
        };
        Self { source, trace: Trace::default(), tally: Tally::default(), ..self }
    }

    fn dice_as_source(&self) -> Source<'a> {
        Source::of(Simulation::new(&self.dice.expression, self.seed, self.threads))
    }

    /// Puts real rolls where the simulated ones would be.
    pub(crate) fn observing(self, rolls: RealRolls) -> Self {
        let verdict = self.dice.odds().and_then(|odds| rolls.verdict(odds, self.seed));
        Self {
            source: Source::Observed(rolls.notes().to_vec(), verdict),
            tally: rolls.tally().clone(),
            ..self
        }
    }

    /// Chooses which chance is shown for each sum, and whether the normal curve is too.
    pub fn shown_as(self, view: SumView, with_normal: bool) -> Self {
        let odds = self.dice.odds().filter(|_| with_normal && !self.dice.is_question());
        Self { view, normal: odds.and_then(NormalCurve::of), ..self }
    }

    /// Whether the normal curve was asked for, and these dice have one.
    pub fn has_normal_curve(&self) -> bool {
        self.normal.is_some()
    }

    /// The dice.
    pub fn dice(&self) -> &'a ChosenDice {
        self.dice
    }

    /// How many rolls there are.
    pub fn rolls(&self) -> u64 {
        self.tally.trials()
    }

    /// Rolls on, and gives the tally at each size. A longer run carries on from a shorter one.
    pub fn tallies_at(&mut self, console: &Console, sizes: &[Trials]) -> Vec<Tally> {
        let mut tallies: BTreeMap<_, _> =
            sizes.iter().map(|&size| (size, Tally::default())).collect();
        console.with_progress(sizes.iter().max().map_or(0, |size| size.get()), |progress| {
            for (&size, tally) in &mut tallies {
                self.roll_to(size, progress);
                tally.clone_from(&self.tally);
            }
        });
        sizes.iter().map(|size| tallies[size].clone()).collect()
    }

    pub(crate) fn roll_to(&mut self, total: Trials, progress: Progress) {
        if let Source::Simulated(run_to) = &mut self.source {
            self.tally = run_to(total, progress);
        }
    }

    pub(crate) fn tally(&self) -> &Tally {
        &self.tally
    }

    pub(crate) fn yes(&self) -> Estimate {
        self.tally.estimate(&Event::exactly(1))
    }

    pub(crate) fn is_observed(&self) -> bool {
        matches!(self.source, Source::Observed(..))
    }

    /// How real rolls were read, and what was left out.
    pub(crate) fn how_read(&self) -> &[String] {
        if let Source::Observed(notes, _) = &self.source { notes } else { &[] }
    }

    /// `simulated` or `observed`.
    pub(crate) fn kind(&self) -> &'static str {
        if self.is_observed() { "observed" } else { "simulated" }
    }

    pub(crate) fn verdict(&self) -> Option<Verdict> {
        match &self.source {
            Source::Observed(_, verdict) => verdict.clone(),
            _ => {
                Verdict::of(self.dice.odds().filter(|_| self.rolls() > 0)?, &self.tally, self.seed)
            }
        }
    }

    /// The seed, if dice were rolled from it: the run's own, or those of a simulated p-value.
    pub(crate) fn seed_used(&self) -> Option<Seed> {
        let was_drawn = |verdict: Verdict| matches!(verdict.method(), Method::Simulated(_));
        let is_simulated = matches!(self.source, Source::Simulated(_));
        (is_simulated || self.verdict().is_some_and(was_drawn)).then_some(self.seed)
    }

    /// The rolls as a distribution, which gives their mean and deviation without rounding.
    pub(crate) fn sample(&self) -> Option<Distribution> {
        let counts = self.tally.iter().map(|(sum, count)| (sum, count.into()));
        (self.rolls() > 0).then(|| Distribution::new(counts.collect()))
    }

    /// What decides the rows of a table: the exact odds, or without them the rolls.
    pub(crate) fn outline(&self) -> Cow<'a, Distribution> {
        let sampled =
            || self.sample().unwrap_or_else(|| Distribution::sum_of(1, crate::Sides::SIX));
        self.dice.odds().map_or_else(|| Cow::Owned(sampled()), Cow::Borrowed)
    }
}

impl<'a> Source<'a> {
    fn of(mut simulation: Simulation<impl Experiment<Tally = Tally> + 'a>) -> Self {
        Self::Simulated(Box::new(move |total, progress| simulation.run_to(total, progress).clone()))
    }
}
