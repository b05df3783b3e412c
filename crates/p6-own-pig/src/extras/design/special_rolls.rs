//! Decision (d) of `design`: the special rolls. Each has a condition (when) and an effect (then).

use std::error::Error;

use dice_core::pig::{Effort, Rules, Solution, Special, Then, When};
use dice_core::screens::pig::rounded_percent;
use dice_core::term::{Console, Failure, Style, Text};

use super::draft::Draft;
use super::question::{DesignQuestion, Response, Suggestion, ask_for_line, parse_name};
use super::show_ignoring_failure;
use crate::extras::any_description::chance_in_words;

const MAX_SPECIAL_ROLLS: usize = 100;

const INTRODUCTION: &str = "\
(d) The special rolls. The first one that matches a roll decides it. \"undo\" takes the last one \
back, and \"done\" ends the list.";

const ACCEPTED_CONDITIONS: &str = "\
A condition is one of these phrases, with any face and any number, or several joined by \"and\":
- a face: a six; two sixes; at least two fives; no ones; fives >= 1; 7s = 2
- the sum: sum = 7; sum <= 8; sum >= 15; sum odd; sum even
- a pattern: doubles; triples; all same; straight; snake eyes; box cars
A name may come first, as in \"Wolf: a six\".";

const ACCEPTED_EFFECTS: &str = "\
An effect is one of these phrases, with any number:
- lose turn; lose all; lose 15 (banked points, as well as the turn); steal 10
- score 25; score x3; score sum. A score may be followed by \", roll again\" or by \", end turn\".";

const SUGGESTED_CONDITIONS: [&str; 8] =
    ["one 1", "a six", "snake eyes", "two sixes", "doubles", "triples", "straight", "sum odd"];

/// An answer to "Special roll 1, when?".
enum ListAction {
    Add { when: When, name: String },
    Undo,
    Done,
}

/// Asks for special rolls until the designer is done.
pub fn ask_special_rolls(
    console: &mut Console,
    draft: &mut Draft,
    template: &Draft,
) -> Result<Response<()>, Failure> {
    if console.is_interactive() {
        console.say("(d) The special rolls. The first one that matches a roll decides it.")?;
    } else {
        console.note([INTRODUCTION, ACCEPTED_CONDITIONS, ACCEPTED_EFFECTS].join("\n"));
    }
    // The designer may have gone back and chosen dice with which no roll scores any more.
    while !draft.special_rolls.is_empty() && draft.to_rules().is_err() {
        draft.special_rolls.pop();
    }
    loop {
        let suggested = next_in_template(draft, template);
        let default = default_condition(draft, template, suggested);
        match ask_condition(console, draft, &default)? {
            Response::Back => return Ok(Response::Back),
            Response::Answer(ListAction::Done) => return Ok(Response::Answer(())),
            Response::Answer(ListAction::Undo) => {
                draft.special_rolls.pop();
            }
            Response::Answer(ListAction::Add { when, name }) => {
                let default_effect = match suggested {
                    Some(roll) if roll.when == when => roll.then,
                    _ => Then::LoseTurn,
                };
                let roll = Special::new(when, default_effect).with_name(&name);
                complete_and_add(console, draft, template, roll)?;
            }
        }
    }
}

fn has_same_dice(draft: &Draft, template: &Draft) -> bool {
    draft.dice == template.dice && draft.sides == template.sides
}

/// Whether two special rolls play alike, whatever their names and reasons.
fn is_same_rule(one: &Special, other: &Special) -> bool {
    one.when == other.when && one.then == other.then
}

/// The template's next special roll, as long as the dice and the answers so far match the template.
fn next_in_template<'a>(draft: &Draft, template: &'a Draft) -> Option<&'a Special> {
    let count = draft.special_rolls.len();
    let mut pairs = draft.special_rolls.iter().zip(&template.special_rolls);
    let has_same_rules = pairs.all(|(own, original)| is_same_rule(own, original));
    if has_same_dice(draft, template) && has_same_rules && count < MAX_SPECIAL_ROLLS {
        template.special_rolls.get(count)
    } else {
        None
    }
}

fn default_condition(draft: &Draft, template: &Draft, suggested: Option<&Special>) -> String {
    match suggested {
        Some(roll) => match roll.name() {
            Some(name) => format!("{name}: {}", roll.when),
            None => roll.when.to_string(),
        },
        None if draft.special_rolls.is_empty() && !has_same_dice(draft, template) => {
            "ones >= 1".into()
        }
        None => "done".into(),
    }
}

fn ask_condition(
    console: &mut Console,
    draft: &Draft,
    default: &str,
) -> Result<Response<ListAction>, Failure> {
    let menu = if console.is_interactive() { condition_menu(draft) } else { Vec::new() };
    let question = DesignQuestion {
        text: &format!("Special roll {}, when? (or done)", draft.special_rolls.len() + 1),
        default,
        suggestions: &menu,
        accepted_answers: ACCEPTED_CONDITIONS,
    };
    question.ask(console, &|answer| parse_list_action(answer, draft))
}

fn condition_menu(draft: &Draft) -> Vec<Suggestion> {
    let mut menu = vec![Suggestion::answer("done")];
    menu.extend(SUGGESTED_CONDITIONS.iter().filter_map(|phrase| suggest_condition(phrase, draft)));
    menu.extend(["sum = ", "sum <= ", "sum >= "].map(|start| Suggestion::with_number(start, "")));
    if let Some(last) = draft.special_rolls.last() {
        menu.push(Suggestion::answer("undo").remark(&last.when));
    }
    menu
}

/// The phrase, with the probability that it would decide a roll. `None` if it never could.
fn suggest_condition(phrase: &str, draft: &Draft) -> Option<Suggestion> {
    // With more rolls than this, counting them for every entry would delay the menu.
    const MAX_ROLLS_COUNTED: f64 = 1e8;
    let suggestion = Suggestion::answer(phrase);
    let possible_rolls = (draft.sides.get() as f64).powi(draft.dice.get() as i32);
    if possible_rolls >= MAX_ROLLS_COUNTED {
        return Some(suggestion);
    }
    // Any effect that scores will do: the probability depends only on the condition.
    let trial = Special::new(phrase.parse().ok()?, "score sum".parse().ok()?);
    let rules = draft.to_rules_with(&trial).ok()?;
    let (_, probability) = rules.specials().last()?;
    (probability.value() > 0.0).then(|| suggestion.remark(probability.percent(1)))
}

fn parse_list_action(answer: &str, draft: &Draft) -> Result<ListAction, Box<dyn Error>> {
    match answer.to_lowercase().as_str() {
        "done" | "none" | "no" => Ok(ListAction::Done),
        "undo" => Ok(ListAction::Undo),
        _ if draft.special_rolls.len() == MAX_SPECIAL_ROLLS => {
            Err(format!("{MAX_SPECIAL_ROLLS} special rolls are the limit; type done").into())
        }
        _ => {
            let (name, when) = answer.rsplit_once(':').unwrap_or(("", answer));
            Ok(ListAction::Add { when: when.parse()?, name: parse_name(name)? })
        }
    }
}

/// Asks for the roll's effect and, on a terminal, its name. Then adds it to the draft, unless the
/// designer has taken it back. `roll` holds the default answers.
fn complete_and_add(
    console: &mut Console,
    draft: &mut Draft,
    template: &Draft,
    roll: Special,
) -> Result<(), Failure> {
    let question = DesignQuestion {
        text: &format!("On {}, then?", roll.when),
        default: &roll.then.to_string(),
        suggestions: &[
            Suggestion::answer("lose turn"),
            Suggestion::answer("lose all"),
            Suggestion::with_number("lose ", "").remark("banked points too"),
            Suggestion::with_number("steal ", ""),
            Suggestion::with_number("score ", ""),
            Suggestion::with_number("score x", "").remark("N times the sum"),
            Suggestion::answer("score sum, roll again"),
            Suggestion::with_number("score ", ", end turn"),
        ],
        accepted_answers: ACCEPTED_EFFECTS,
    };
    let response = question.ask(console, &|answer| {
        if answer.eq_ignore_ascii_case("undo") {
            return Ok(None);
        }
        let mut roll = roll.clone();
        roll.then = answer.parse()?;
        let why = reason_for(&roll, template);
        let roll = roll.with_why(why);
        draft.to_rules_with(&roll)?;
        Ok(Some(roll))
    })?;
    let Response::Answer(Some(mut roll)) = response else { return Ok(()) };

    if console.is_interactive() {
        let default = roll.name().unwrap_or_default();
        let response = ask_for_line(console, "Its name, if it has one", default, &parse_name)?;
        let Response::Answer(name) = response else { return Ok(()) };
        roll = roll.with_name(&name);
    }
    draft.special_rolls.push(roll);
    show_newest_rule(console, &draft.to_rules().map_err(Failure::usage)?);
    Ok(())
}

/// A rule that is taken over unchanged from the template keeps its `why`.
fn reason_for<'a>(roll: &Special, template: &'a Draft) -> &'a str {
    let original = template.special_rolls.iter().find(|original| is_same_rule(roll, original));
    original.and_then(Special::why).unwrap_or_default()
}

/// Shows the newest rule with its probability, and the game's odds so far.
fn show_newest_rule(console: &mut Console, rules: &Rules) {
    let Some((newest, chance)) = rules.specials().last() else { return };
    let odds = odds_so_far(rules);
    show_ignoring_failure(console, |page| {
        page.write(Text::from(format!("- {newest} (")) + chance_in_words(&chance) + ")");
        page.write(odds);
    });
    // Any warning about an earlier rule was given when that rule was added.
    if chance.value() == 0.0
        && let Some(warning) = rules.warnings().pop()
    {
        console.note(format!("warning: {warning}"));
    }
}

fn odds_so_far(rules: &Rules) -> Text {
    let computer = rules.computer();
    match Solution::solve(rules, [computer; 2], Effort::Glance, &|_| ()) {
        Ok(solution) => {
            let start = format!(
                "  So far, with a goal of {} and both playing {computer}, the first player wins ",
                rules.goal()
            );
            Text::from(start) + Style::Exact.on(rounded_percent(solution.first_wins(), 2)) + "."
        }
        Err(reason) => format!("  The odds so far are not shown: {reason}.").into(),
    }
}
