//! `design`: the assignment's five decisions, asked one by one and written to a rule file.

use std::path::Path;

use dice_core::pig::{DiceCount, Goal, Rules, Strategy};
use dice_core::term::{Console, Failure, pig, yes_or_no};
use dice_core::text::{counted, quoted};

use super::balance::show_fairest;
use super::describe::Description;
use super::specials::{Checked, ask_specials};

/// Keeps the file well within the 64 KiB that can be read back.
const LONGEST_NAME: usize = 100;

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
    match pig::solve(console, &rules, [rules.computer(); 2]) {
        Err(refusal) => console.note(format!("warning: there are no odds to show, as {refusal}")),
        Ok(solution) => {
            narration = narration.and(console.show(|page| {
                let chance = pig::rounded_percent(solution.first_wins(), 4);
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
    let file = path.display().to_string();
    let is_one_word = file.chars().all(|c| c.is_alphanumeric() || "._-/\\:".contains(c));
    let quote = if is_one_word { "" } else { "\"" };
    console.say(format!("Wrote {file}. Play it with: p6-own-pig --rules {quote}{file}{quote}"))?;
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
    let specials = ask_specials(console, dice, sides, model)?;
    let goal = console.ask("(e) What score wins?", &model.goal().to_string(), str::parse)?;
    let name = console.ask("What is the game called?", model.name(), |answer| {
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
