//! Decision (d) of `design`: the special rolls, asked for one at a time.

use std::error::Error;

use dice_core::pig::{DiceCount, Goal, Rules, RulesError, SideCount, Special, When};
use dice_core::term::{Console, Failure};
use dice_core::text::counted;

/// Keeps the file well within the 64 KiB that can be read back.
const MOST: usize = 100;

/// As few as the assignment accepts.
const FEWEST: usize = 3;

pub type Checked<T> = Result<T, Box<dyn Error>>;

enum Step {
    Add(When),
    Undo,
    Done,
}

/// Enter follows `model` for as long as the dice and the answers do.
pub fn ask_specials(
    console: &mut Console,
    dice: DiceCount,
    sides: SideCount,
    model: &Rules,
) -> Result<Vec<Special>, Failure> {
    console.note(
        "(d) The special rolls. The first that fits a roll decides it, and undo takes one back.\n\
         - when: ones or sum with =, >= or <= and a number; doubles; all same\n\
         - then: lose all; lose turn; score 25; score x2",
    );
    let same_dice = [dice.get(), sides.get()] == [model.dice(), model.sides().get()].map(u64::from);
    let modelled: Vec<_> = model.specials().map(|(special, _)| special).take(MOST).collect();
    let mut specials = Vec::new();
    loop {
        let still_to_come = modelled.strip_prefix(&specials[..]).filter(|_| same_dice);
        let next = still_to_come.and_then(<[_]>::first);
        let usual = match next {
            Some(special) => special.when.to_string(),
            None if specials.is_empty() && !same_dice => "ones >= 1".into(),
            None => "done".into(),
        };
        let question = format!("Special roll {}, when? (or done)", specials.len() + 1);
        match console.ask(&question, &usual, |answer| read_step(answer, specials.len()))? {
            Step::Done => break,
            Step::Undo => _ = specials.pop(),
            Step::Add(when) => {
                let usual = next.filter(|special| special.when == when).map(|special| special.then);
                let usual = usual.map_or("lose turn".into(), |then| then.to_string());
                let tried = |special| {
                    Rules::new(dice, sides, Goal::of::<1>(), [&specials[..], &[special]].concat())
                };
                specials.extend(ask_then(console, when, &usual, tried)?);
            }
        }
    }
    if specials.len() < FEWEST {
        let has = counted(specials.len() as u64, "special roll");
        console
            .note(format!("warning: this game has {has}; the assignment wants {FEWEST} or more"));
    }
    Ok(specials)
}

/// `None` if the roll is taken back. `tried` gives the game with one more special roll.
fn ask_then(
    console: &mut Console,
    when: When,
    usual: &str,
    tried: impl Fn(Special) -> Result<Rules, RulesError>,
) -> Result<Option<Special>, Failure> {
    let read = |answer: &str| -> Checked<_> {
        if answer.eq_ignore_ascii_case("undo") {
            return Ok(None);
        }
        let special = Special { when, then: answer.parse()? };
        Ok(Some((special, tried(special)?)))
    };
    let Some((special, rules)) = console.ask(&format!("On {when}, then?"), usual, read)? else {
        return Ok(None);
    };
    warn_if_idle(console, &rules);
    Ok(Some(special))
}

fn read_step(answer: &str, so_far: usize) -> Checked<Step> {
    match answer.to_lowercase().as_str() {
        "done" | "none" | "no" => Ok(Step::Done),
        "undo" => Ok(Step::Undo),
        _ if so_far == MOST => Err(format!("{MOST} special rolls are the limit; type done").into()),
        _ => Ok(Step::Add(answer.parse()?)),
    }
}

/// Only the newest rule is in question: the earlier ones have had their warnings.
fn warn_if_idle(console: &mut Console, rules: &Rules) {
    let is_idle = rules.specials().last().is_some_and(|(_, chance)| chance.value() == 0.0);
    if let Some(warning) = rules.warnings().pop().filter(|_| is_idle) {
        console.note(format!("warning: {warning}"));
    }
}
