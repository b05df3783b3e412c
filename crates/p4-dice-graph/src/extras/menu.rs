//! The menu under the answer: roll more, watch the rolls, see the details, or test a real die.

use dice_core::screens::sums::{ChosenDice, Sums, SumsSimulation, check_limits};
use dice_core::simulate::FixedDice;
use dice_core::term::{Console, Failure, Pace};
use dice_core::{Seed, Trials};

use super::flags::Flags;
use super::live::roll_all;
use super::real_rolls::{ask_for_dice, ask_for_rolls};
use super::show;
use super::single::Findings;
use crate::sums::count_sums;

#[derive(Clone, Copy)]
enum Choice {
    RollMore,
    Watch,
    Details,
    TestRealDice,
}

/// A question or a comparison has only the first two.
const ENTRIES: [(&str, Choice); 4] = [
    ("Roll more", Choice::RollMore),
    ("Watch these rolls live", Choice::Watch),
    ("Show the 95% ranges and the chi-square test", Choice::Details),
    ("Is my die fair? Type or paste rolls", Choice::TestRealDice),
];

const BACK: [(&str, ()); 1] = [("Back", ())];

/// The dice and their rolls, as the menu changes them.
pub struct Session<'a> {
    flags: &'a Flags,
    dice: &'a [ChosenDice],
    /// One for each of the dice, or none before the first roll.
    simulations: Vec<SumsSimulation<'a>>,
}

impl<'a> Session<'a> {
    pub fn new(
        flags: &'a Flags,
        dice: &'a [ChosenDice],
        simulations: Vec<SumsSimulation<'a>>,
    ) -> Self {
        Self { flags, dice, simulations }
    }

    /// Rolls all the dice until each has `total` rolls.
    pub fn roll_to(
        &mut self,
        console: &mut Console,
        total: Trials,
        pace: Pace,
    ) -> Result<(), Failure> {
        if self.simulations.is_empty() {
            let start = |dice| self.new_simulation(dice, console.seed());
            self.simulations = self.dice.iter().map(start).collect();
        }
        roll_all(console, &mut self.simulations, total, pace, self.flags.view_options())
    }

    /// Prints the answer, leaving room for the menu.
    pub fn show_answer(&self, console: &mut Console) -> Result<(), Failure> {
        let all = self.sums();
        if self.flags.keep_the_assignment() && console.prints_text() {
            return show::assignment(console, all[0]);
        }
        show::report(console, &all, self.flags.view_options(), self.entries().len())
    }

    /// Offers the menu until the user quits, and shows the answer again after each choice. It
    /// returns at once unless a person is at the terminal.
    pub fn run_menu(&mut self, console: &mut Console) -> Result<(), Failure> {
        while let Some(choice) = console.menu(self.entries())? {
            let done = Trials::new(self.sums()[0].rolls()).map_err(Failure::usage)?;
            match choice {
                Choice::RollMore => {
                    let total = console.ask_for_more(done.get(), done)?;
                    if let Err(refusal) = check_limits(self.dice, total) {
                        console.say(format!("Sorry, {refusal}."))?;
                        continue;
                    }
                    self.roll_to(console, total, Pace::AtOnce)?;
                }
                Choice::Watch => {
                    self.simulations.clear();
                    self.roll_to(console, done, Pace::Live)?;
                }
                Choice::Details => {
                    let findings = Findings::new(self.sums()[0], self.flags.view_options());
                    show_until_back(console, &findings.in_full())?;
                }
                Choice::TestRealDice => self.test_real_dice(console)?,
            }
            self.show_answer(console)?;
        }
        Ok(())
    }

    fn entries(&self) -> &'static [(&'static str, Choice)] {
        match self.dice {
            [only] if !only.is_question() => &ENTRIES,
            _ => &ENTRIES[..2],
        }
    }

    /// The assignment's pair is rolled by the assignment's own loop.
    fn new_simulation(&self, dice: &'a ChosenDice, seed: Seed) -> SumsSimulation<'a> {
        let pair = FixedDice::<2>::from_loop(count_sums);
        let simulation = SumsSimulation::new(dice, pair, seed, self.flags.experiment.threads());
        if self.flags.mean { simulation.recording_mean() } else { simulation }
    }

    fn sums(&self) -> Vec<Sums<'_>> {
        self.simulations.iter().map(SumsSimulation::sums).collect()
    }

    fn test_real_dice(&self, console: &mut Console) -> Result<(), Failure> {
        let dice = ask_for_dice(console, &self.dice[0])?;
        if let Some(analysis) = dice.analysis()
            && let Some(rolls) = ask_for_rolls(console, analysis)?
        {
            let sums = Sums::observed(
                &dice,
                console.seed(),
                rolls.tally(),
                rolls.open_ended(),
                rolls.notes(),
            );
            show_until_back(console, &Findings::new(sums, self.flags.view_options()))?;
        }
        Ok(())
    }
}

fn show_until_back(console: &mut Console, findings: &Findings) -> Result<(), Failure> {
    console.report_leaving(console.menu_rows(BACK.len()), findings)?;
    console.menu(&BACK)?.ok_or(Failure::Quit)
}
