//! The JSON of the `design` and `rules` commands.

use dice_core::exact::Fraction;
use dice_core::pig::Rules;
use dice_core::term::Console;
use serde::Serialize;

use crate::extras::any_description::{Prediction, SampleTurn};

/// The keys of a rule file, with the probability of each special roll.
#[derive(Serialize)]
pub struct RulesJson {
    name: String,
    author: Option<String>,
    story: Option<String>,
    dice: u32,
    sides: u32,
    goal: u32,
    win: String,
    head_start: u32,
    computer: String,
    rules: Vec<SpecialRollJson>,
}

#[derive(Serialize)]
struct SpecialRollJson {
    name: Option<String>,
    when: String,
    then: String,
    why: Option<String>,
    exact: Fraction,
}

impl RulesJson {
    pub fn new(console: &Console, rules: &Rules) -> Self {
        let printable = |text: &str| {
            let lines: Vec<String> = text.lines().map(|line| console.plain(line)).collect();
            lines.join("\n")
        };
        let mut special_rolls = Vec::new();
        for (special, exact) in rules.specials() {
            special_rolls.push(SpecialRollJson {
                name: special.name().map(printable),
                when: special.when.to_string(),
                then: special.then.to_string(),
                why: special.why().map(printable),
                exact,
            });
        }
        Self {
            name: printable(rules.name()),
            author: rules.author().map(printable),
            story: rules.story().map(printable),
            dice: rules.dice(),
            sides: rules.sides().get(),
            goal: rules.goal(),
            win: rules.win().to_string(),
            head_start: rules.head_start(),
            computer: rules.computer().to_string(),
            rules: special_rolls,
        }
    }
}

/// The rules, and what the written description adds to them.
#[derive(Serialize)]
pub struct DescriptionJson {
    #[serde(flatten)]
    rules: RulesJson,
    #[serde(flatten)]
    prediction: Prediction,
    sample_turn: SampleTurnJson,
}

#[derive(Serialize)]
struct SampleTurnJson {
    seed: u64,
    rolls: Vec<Vec<u32>>,
    score: u32,
}

impl DescriptionJson {
    pub fn new(console: &Console, rules: &Rules, turn: SampleTurn, prediction: Prediction) -> Self {
        let sample_turn =
            SampleTurnJson { seed: turn.seed.0, rolls: turn.rolls, score: turn.score };
        Self { rules: RulesJson::new(console, rules), prediction, sample_turn }
    }
}
