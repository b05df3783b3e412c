//! The findings for any dice and events: one plain value, which text, JSON and CSV all read.

use dice_core::exact::{Event, Fraction};
use dice_core::screens::sums::{ChosenDice, Sums};
use dice_core::simulate::Tally;
use dice_core::stats::Estimate;

pub struct Findings<'a> {
    pub subject: Subject,
    /// The dice, with the results of the longest run if there is one.
    pub longest: Sums<'a>,
    /// The number of rolls in each run.
    pub run_sizes: Vec<u64>,
    pub answers: Vec<Answer>,
    pub view: View,
    /// The tally of each run, unless they were too large to save.
    tallies: Option<&'a [Tally]>,
}

/// What the findings are about.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    /// The handout's dice and events.
    Handout,
    /// The handout's dice, with other events.
    FiveDice,
    OtherDice,
    /// Dice that ask a yes-or-no question. The one event is the answer yes.
    Question,
}

/// What a terminal shows. A pipe gets all three.
#[derive(Clone, Copy, PartialEq)]
pub enum View {
    Probabilities,
    Ranges,
    Graph,
}

/// How likely one event is.
pub struct Answer {
    pub event: Event,
    /// Its count in each run.
    pub runs: Vec<Estimate>,
    /// `None` if it is past the limit on exact work.
    pub exact: Option<Fraction>,
}

impl Answer {
    pub fn new(dice: &ChosenDice, event: Event, runs: Vec<Estimate>) -> Self {
        Self { exact: dice.chance(&event), event, runs }
    }
}

impl<'a> Findings<'a> {
    /// Findings with no events yet.
    pub fn new(
        subject: Subject,
        longest: Sums<'a>,
        run_sizes: Vec<u64>,
        tallies: Option<&'a [Tally]>,
    ) -> Self {
        let view = View::Probabilities;
        Self { subject, longest, run_sizes, answers: Vec::new(), view, tallies }
    }

    pub fn dice(&self) -> &'a ChosenDice {
        self.longest.dice()
    }

    pub fn can_add_events(&self) -> bool {
        self.tallies.is_some()
    }

    /// Answers one more event from the same rolls, if that [can be done](Self::can_add_events).
    pub fn add_event(&mut self, event: Event) {
        if let Some(tallies) = self.tallies {
            let runs = tallies.iter().map(|tally| tally.estimate(&event)).collect();
            self.answers.push(Answer::new(self.dice(), event, runs));
        }
    }

    /// Whether there are both counts and exact odds to compare them with.
    pub fn has_ranges(&self) -> bool {
        self.longest.has_rolls() && self.answers.iter().any(|answer| answer.exact.is_some())
    }

    /// The dice's own notes, and any about the events.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = self.dice().notes();
        for Answer { event, exact, .. } in &self.answers {
            if exact.is_none() && self.dice().analysis().is_some() {
                notes.push(format!(
                    "The exact probability of {event} is past the limit on exact work."
                ));
            }
        }
        notes
    }
}
