//! Decision (d) of `design`: the special rolls, asked for one at a time.

use dice_core::pig::{Effort, Rules, Solution, Special, Then, When};
use dice_core::term::pig::rounded_percent;
use dice_core::term::{Console, Style, Text};

use super::draft::Draft;
use super::question::{Answered, Checked, ask, ask_name, read_name};
use crate::describe::rule_lines;

const MAX: usize = 100;

const HELP: &str = "\
(d) The special rolls. The first that fits a roll decides it, and undo takes one back.
- when: snake eyes; two sixes; fives >= 1; sum <= 8; sum odd; doubles; triples; straight; several \
joined by \"and\". A name may come first, as in \"Wolf: a six\"
- then: lose turn; lose all; lose 15; steal 10; score 25; score x3; score sum, roll again; score 25, \
end turn";

const WHENS: [&str; 11] = [
    "one 1",
    "a six",
    "snake eyes",
    "two sixes",
    "doubles",
    "triples",
    "straight",
    "sum odd",
    "sum = N",
    "sum <= N",
    "sum >= N",
];

const THENS: [&str; 8] = [
    "lose turn",
    "lose all",
    "lose N (banked points too)",
    "steal N",
    "score N",
    "score xN (N times the sum)",
    "score sum, roll again",
    "score N, end turn",
];

enum Step {
    Add(When, String),
    Undo,
    Done,
}

/// Enter follows `model` for as long as the dice and the answers do.
pub fn ask_specials(console: &mut Console, draft: &mut Draft, model: &Draft) -> Answered<()> {
    if !console.is_interactive() {
        console.note(HELP);
    }
    // Coming back with other dice may have left no roll that scores.
    while draft.rules().is_err() && draft.specials.pop().is_some() {}
    let same_dice = (draft.dice, draft.sides) == (model.dice, model.sides);
    loop {
        let count = draft.specials.len();
        let follows =
            same_dice && draft.specials.iter().zip(&model.specials).all(|(a, b)| a.0 == b.0);
        let next = model.specials.get(count).filter(|_| follows && count < MAX);
        let usual = match next {
            Some((special, name)) if name.is_empty() => special.when.to_string(),
            Some((special, name)) => format!("{name}: {}", special.when),
            None if count == 0 && !same_dice => "ones >= 1".into(),
            None => "done".into(),
        };
        let question = format!("Special roll {}, when? (or done)", count + 1);
        let entries = if console.is_interactive() { menu(draft) } else { Vec::new() };
        match ask(console, &question, &usual, &entries, &|answer| read_step(answer, draft))? {
            None => return Ok(None),
            Some(Step::Done) => return Ok(Some(())),
            Some(Step::Undo) => _ = draft.specials.pop(),
            Some(Step::Add(when, name)) => {
                let same = next.map(|(special, _)| special).filter(|special| special.when == when);
                add(
                    console,
                    draft,
                    when,
                    name,
                    same.map_or(Then::LoseTurn, |special| special.then),
                )?;
            }
        }
    }
}

/// The usual kinds of roll that these dice can still make, each with its chance.
fn menu(draft: &Draft) -> Vec<String> {
    let is_quick = (draft.sides.get() as f64).powi(draft.dice.get() as i32) < 1e8;
    let entry = |words: &str| {
        let Some(when) = words.parse().ok().filter(|_| is_quick) else { return Some(words.into()) };
        let rules = draft.rules_with(Special { when, then: Then::ScoreDouble }, "").ok()?;
        let (_, chance) = rules.specials().last()?;
        (chance.value() > 0.0).then(|| format!("{words} ({})", chance.percent(1)))
    };
    let undo = draft.specials.last().map(|(special, _)| format!("undo ({})", special.when));
    ["done".into()].into_iter().chain(WHENS.into_iter().filter_map(entry)).chain(undo).collect()
}

fn read_step(answer: &str, draft: &Draft) -> Checked<Step> {
    let (name, when) = answer.rsplit_once(':').unwrap_or(("", answer));
    match answer.to_lowercase().as_str() {
        "done" | "none" | "no" => Ok(Step::Done),
        "undo" => Ok(Step::Undo),
        _ if draft.specials.len() == MAX => {
            Err(format!("{MAX} special rolls are the limit; type done").into())
        }
        _ => Ok(Step::Add(when.parse()?, read_name(name)?)),
    }
}

/// Asks what the roll does, and adds it unless it is taken back.
fn add(
    console: &mut Console,
    draft: &mut Draft,
    when: When,
    name: String,
    usual: Then,
) -> Answered<()> {
    let read = |answer: &str| {
        if answer.eq_ignore_ascii_case("undo") {
            return Ok(None);
        }
        let special = Special { when, then: answer.parse()? };
        Ok(Some((special, draft.rules_with(special, &name)?)))
    };
    let question = format!("On {when}, then?");
    let Some((special, rules)) =
        ask(console, &question, &usual.to_string(), &THENS, &read)?.flatten()
    else {
        return Ok(None);
    };
    let name = match console.is_interactive() {
        true => ask_name(console, "Its name, if it has one", &name)?,
        false => Some(name),
    };
    let Some(name) = name else { return Ok(None) };
    show_newest(console, &rules.with_special_name(draft.specials.len(), &name));
    draft.specials.push((special, name));
    Ok(Some(()))
}

/// The newest rule with its chance, and the game's odds so far.
fn show_newest(console: &mut Console, rules: &Rules) {
    let (computer, goal) = (rules.computer(), rules.goal());
    let odds = match Solution::solve(rules, [computer; 2], Effort::Glance, &|_| ()) {
        Ok(solution) => {
            let lead =
                format!("  So far, to {goal} with both playing {computer}, the first player wins ");
            Text::from(lead) + Style::Exact.on(rounded_percent(solution.first_wins(), 2)) + "."
        }
        Err(refusal) => format!("  There are no quick odds so far: {refusal}.").into(),
    };
    // Output that fails here fails again once the file is safe, and is reported then.
    let _ = console.show(|page| {
        rule_lines(rules).pop().into_iter().for_each(|line| page.write(line));
        page.write(odds);
    });
    // Only the newest rule is in question: the earlier ones have had their warnings.
    let is_idle = rules.specials().last().is_some_and(|(_, chance)| chance.value() == 0.0);
    if let Some(warning) = rules.warnings().pop().filter(|_| is_idle) {
        console.note(format!("warning: {warning}"));
    }
}
