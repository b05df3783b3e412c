//! `design`: the assignment's five decisions, asked one by one and written to a rule file.

use std::error::Error;
use std::path::Path;

use dice_core::pig::{DiceCount, Goal, Rules, SideCount, Special, Strategy, Then, When};
use dice_core::term::{Console, Failure, pig, yes_or_no};
use dice_core::text::{counted, percent, quoted};

use super::balance::show_fairest;
use super::describe::Description;

/// These two keep the file well within the 64 KiB that can be read back.
const MOST_SPECIALS: usize = 100;
const LONGEST_NAME: usize = 100;

type Checked<T> = Result<T, Box<dyn Error>>;

/// `model` supplies the answers that Enter gives.
pub fn design(console: &mut Console, path: &Path, model: &Rules) -> Result<(), Failure> {
    if !console.may_write(path)? {
        console.say(format!("Nothing was written, and {} is as it was.", path.display()))?;
        return console.json(&None::<Description>);
    }
    // The file is the point of all the answers, so a failure to narrate waits until it is saved.
    let mut narration =
        console.say("Design a Pig in five decisions. Enter takes the answer in brackets.");
    let mut rules = ask_decisions(console, model)?;
    rules.warnings().iter().for_each(|warning| console.note(format!("warning: {warning}")));
    match pig::solve(console, &rules, [rules.computer(); 2]) {
        Err(refusal) => console.note(format!("warning: there are no odds to show, as {refusal}")),
        Ok(solution) => {
            narration = narration.and(console.show(|page| {
                let chance = percent(solution.first_wins(), 4);
                page.say(format!(
                    "\nWith both playing {}, the first player wins {chance}.",
                    rules.computer()
                ));
                show_fairest(page, &solution);
            }));
            let fairest = solution.fairest_head_start();
            let question = format!("Give the second player {}?", counted(fairest, "point"));
            if fairest > 0 && console.ask(&question, "yes", yes_or_no)? {
                rules = rules.with_head_start(fairest).map_err(Failure::usage)?;
            }
        }
    }
    let text = rules.to_toml();
    console
        .save(path, &text)
        .inspect_err(|_| console.note(format!("Your game, to keep:\n\n{text}")))?;
    narration?;
    console.say(format!("Wrote {0}. Play it with: p6-own-pig --rules {0}", path.display()))?;
    console.json(&Description::of(&rules, console))
}

fn ask_decisions(console: &mut Console, model: &Rules) -> Result<Rules, Failure> {
    let dice: DiceCount =
        console.ask("(a) How many dice?", &model.dice().to_string(), str::parse)?;
    let sides = console.ask(
        "(b) How many sides?",
        &model.sides().get().to_string(),
        |answer| -> Checked<_> {
            let sides = answer.parse()?;
            Rules::new(dice, sides, Goal::of::<1>(), Vec::new())?;
            Ok(sides)
        },
    )?;
    let question = "(c) When does the computer stop? hold-at-N or optimal";
    let computer: Strategy = console.ask(question, &model.computer().to_string(), |answer| {
        answer.parse().map(Strategy::HoldAt).or_else(|_| answer.parse())
    })?;
    let specials = ask_specials(console, dice, sides)?;
    let goal = console.ask("(e) What score wins?", &model.goal().to_string(), str::parse)?;
    let name = console.ask("What is the game called?", "My Pig", |answer| {
        match answer.chars().count() {
            ..=LONGEST_NAME => Ok(answer.to_owned()),
            _ => Err(format!(
                "{} is too long; a name has up to {LONGEST_NAME} characters",
                quoted(answer)
            )),
        }
    })?;
    let rules = Rules::new(dice, sides, goal, specials).map_err(Failure::usage)?;
    Ok(rules.with_name(&name).with_computer(computer))
}

fn ask_specials(
    console: &mut Console,
    dice: DiceCount,
    sides: SideCount,
) -> Result<Vec<Special>, Failure> {
    console.note(
        "(d) The special rolls. The first that fits a roll decides it; the assignment wants three.\n\
         - when: ones or sum with =, >= or <= and a number; doubles; all same\n\
         - then: lose all; lose turn; score 25; score x2",
    );
    let mut specials = Vec::new();
    loop {
        let question = format!("Special roll {}, when? (or done)", specials.len() + 1);
        let usual = if specials.is_empty() { "ones >= 1" } else { "done" };
        let when = console.ask(&question, usual, |answer| -> Checked<Option<When>> {
            match answer.to_lowercase().as_str() {
                "done" | "none" | "no" => Ok(None),
                _ if specials.len() == MOST_SPECIALS => {
                    Err(format!("{MOST_SPECIALS} special rolls are the limit here; type done")
                        .into())
                }
                _ => Ok(Some(answer.parse()?)),
            }
        })?;
        let Some(when) = when else { return Ok(specials) };
        specials =
            console.ask(&format!("On {when}, then?"), "lose turn", |answer| -> Checked<_> {
                let with_this =
                    [&specials[..], &[Special { when, then: answer.parse::<Then>()? }]].concat();
                Rules::new(dice, sides, Goal::of::<1>(), with_this.clone())?;
                Ok(with_this)
            })?;
    }
}
