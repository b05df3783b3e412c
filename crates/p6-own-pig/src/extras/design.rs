//! `design`: the assignment's five decisions, asked one by one and written to a rule file.

use std::path::Path;

use dice_core::pig::{Rules, Strategy, Win};
use dice_core::term::{Console, Failure, pig, yes_or_no};
use dice_core::text::counted;

use super::balance::show_fairest;
use super::draft::Draft;
use super::question::{Answered, ask, ask_name};
use super::specials::ask_specials;
use crate::describe::Description;

/// `model` supplies the answers that Enter gives.
pub fn design(console: &mut Console, path: &Path, model: &Rules) -> Result<(), Failure> {
    if !console.may_write(path)? {
        console.say(format!("Nothing was written, and {} is as it was.", path.display()))?;
        return console.json(&None::<Description>);
    }
    // The file is the point of all the answers, so a failure to narrate waits until it is saved.
    let narration = console.say(match console.is_interactive() {
        true => "Design a Pig in five decisions. Choose with the arrows and Enter.",
        false => {
            "Design a Pig in five decisions. Enter takes the answer in brackets, back goes \
                  back, and q quits."
        }
    });
    let model = Draft::of(model).map_err(Failure::usage)?;
    let mut draft = Draft { specials: Vec::new(), ..model.clone() };
    let keep = |console: &mut Console, rules: &Rules| {
        console.note(format!("Nothing was written. Your game, to keep:\n\n{}", rules.to_toml()));
    };
    if let Err(failure) = ask_decisions(console, &mut draft, &model) {
        match draft.rules() {
            Ok(rules) if rules.specials().len() > 0 => keep(console, &rules),
            _ => console.note("Nothing was written."),
        }
        return Err(failure);
    }
    let rules = draft.rules().map_err(Failure::usage)?;
    console.save(path, &rules.to_toml()).inspect_err(|_| keep(console, &rules))?;
    narration?;
    let file = path.display().to_string();
    let is_one_word = file.chars().all(|c| c.is_alphanumeric() || "._-/\\:".contains(c));
    let quote = if is_one_word { "" } else { "\"" };
    console.say(format!("Wrote {file}. Play it with: p6-own-pig --rules {quote}{file}{quote}"))?;
    console.json(&Description::of(&rules, console))
}

fn ask_decisions(console: &mut Console, draft: &mut Draft, model: &Draft) -> Result<(), Failure> {
    let mut step = 0usize;
    loop {
        let answered = match step {
            0 => {
                let (question, usual) = ("(a) How many dice?", draft.dice.to_string());
                let dice =
                    ask(console, question, &usual, &["1", "2", "3", "4"], &|n| Ok(n.parse()?))?;
                dice.map(|dice| draft.dice = dice)
            }
            1 => ask_sides(console, draft)?,
            2 => ask_computer(console, draft)?,
            3 => ask_specials(console, draft, model)?,
            4 => ask_how_to_win(console, draft)?,
            5 => ask_name(console, "What is the game called?", &draft.name)?
                .map(|name| draft.name = name),
            6 => offer_head_start(console, draft)?,
            _ => return Ok(()),
        };
        step = if answered.is_some() { step + 1 } else { step.saturating_sub(1) };
    }
}

fn ask_sides(console: &mut Console, draft: &mut Draft) -> Answered<()> {
    let read = |answer: &str| {
        let sides = answer.parse()?;
        Rules::new(draft.dice, sides, draft.goal, Vec::new())?;
        Ok(sides)
    };
    let entries = ["4", "6", "8", "10", "12", "20"];
    let sides = ask(console, "(b) How many sides?", &draft.sides.to_string(), &entries, &read)?;
    Ok(sides.map(|sides| draft.sides = sides))
}

fn ask_computer(console: &mut Console, draft: &mut Draft) -> Answered<()> {
    let question = "(c) When does the computer stop? hold-at-N or optimal";
    let entries = ["hold-at-20", "hold-at-N", "optimal (it cannot be outplayed)"];
    let read =
        |answer: &str| Ok(answer.parse().map(Strategy::HoldAt).or_else(|_| answer.parse())?);
    let computer = ask(console, question, &draft.computer.to_string(), &entries, &read)?;
    Ok(computer.map(|computer| draft.computer = computer))
}

/// One question, so that a script's answers keep their places: `100`, or `100, last turn`.
fn ask_how_to_win(console: &mut Console, draft: &mut Draft) -> Answered<()> {
    let read = |answer: &str| match answer.to_lowercase().strip_suffix("last turn") {
        Some(goal) => Ok((goal.trim_end_matches([',', ' ']).parse()?, Win::LastTurn)),
        None => Ok((answer.parse()?, Win::Reach)),
    };
    let usual =
        format!("{}{}", draft.goal, if draft.win == Win::Reach { "" } else { ", last turn" });
    let entries = [
        "100",
        "N (any other score)",
        "100, last turn (the other player may still overtake)",
        "N, last turn",
    ];
    let question = "(e) What score wins? Add \"last turn\" to allow a reply";
    Ok(ask(console, question, &usual, &entries, &read)?.map(|both| (draft.goal, draft.win) = both))
}

fn offer_head_start(console: &mut Console, draft: &mut Draft) -> Answered<()> {
    let rules = draft.rules().map_err(Failure::usage)?;
    let mut fairest = 0;
    match pig::solve(console, &rules, [rules.computer(); 2]) {
        Err(refusal) => console.note(format!("warning: there are no odds to show, as {refusal}")),
        Ok(solution) => {
            fairest = solution.fairest_head_start();
            // Output that fails here fails again once the file is safe, and is reported then.
            let _ = console.show(|page| {
                let (computer, chance) =
                    (rules.computer(), pig::rounded_percent(solution.first_wins(), 2));
                page.say(format!(
                    "\nWith both playing {computer}, the first player wins {chance}."
                ));
                show_fairest(page, &solution);
            });
        }
    }
    let question = format!("Give the second player {}?", counted(fairest, "point"));
    let read = |answer: &str| Ok(yes_or_no(answer)?);
    let is_given = match fairest {
        0 if console.is_interactive() => console
            .choose(&["Save it", "Back"], 0)?
            .ok_or(Failure::Quit)
            .map(|place| (place == 0).then_some(false))?,
        0 => Some(false),
        _ => ask(console, &question, "yes", &["yes", "no"], &read)?,
    };
    Ok(is_given.map(|is_given| draft.head_start = if is_given { fairest } else { 0 }))
}
