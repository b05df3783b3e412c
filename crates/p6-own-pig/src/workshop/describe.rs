//! `rules`: a game's complete written description, made from its rules.

use dice_core::exact::Fraction;
use dice_core::pig::{Rules, Strategy};
use dice_core::term::{Console, Failure, Page};
use dice_core::text::counted;
use serde::Serialize;

/// The rule file's keys, with the chance of each rule.
#[derive(Serialize)]
pub struct Description {
    name: String,
    dice: u32,
    sides: u32,
    goal: u32,
    head_start: u32,
    computer: String,
    rules: Vec<Rule>,
}

#[derive(Serialize)]
struct Rule {
    when: String,
    then: String,
    exact: Fraction,
}

impl Description {
    pub fn of(rules: &Rules, console: &Console) -> Self {
        let specials = rules.specials();
        Self {
            name: console.plain(rules.name()),
            dice: rules.dice(),
            sides: rules.sides().get(),
            goal: rules.goal(),
            head_start: rules.head_start(),
            computer: rules.computer().to_string(),
            rules: specials
                .map(|(rule, exact)| Rule {
                    when: rule.when.to_string(),
                    then: rule.then.to_string(),
                    exact,
                })
                .collect(),
        }
    }
}

pub fn describe(console: &mut Console, rules: &Rules) -> Result<(), Failure> {
    console.show(|page| write(page, rules))?;
    console.json(&Description::of(rules, console))
}

fn write(page: &mut Page, rules: &Rules) {
    let dice = if rules.dice() == 1 { "one die".into() } else { format!("{} dice", rules.dice()) };
    let start = match rules.head_start() {
        0 => "Both start with no points.".into(),
        points => format!("The second player starts with {}.", counted(points, "point")),
    };
    page.say(rules.name());
    page.gap();
    page.say(format!(
        "Two players take turns with {dice} of {}. {start} You go first, and the computer second.",
        counted(rules.sides().get(), "side")
    ));
    page.gap();
    page.say(
        "A turn opens with a roll. Points that a roll scores are added to the turn. You then roll \
         again, or hold: bank the turn's points and pass the dice.",
    );
    page.gap();
    list_rolls(page, rules);
    page.gap();
    let head_start = match rules.head_start() {
        0 => "",
        _ => " A head start counts as banked points, and can be lost like them.",
    };
    page.say(format!(
        "You win the moment that your banked and turn points together reach {}, and nobody rolls \
         after that.{head_start}",
        rules.goal()
    ));
    page.gap();
    page.say(match rules.computer() {
        Strategy::HoldAt(points) => {
            format!("The computer holds at {points} or more in a turn, and never earlier.")
        }
        other => format!(
            "The computer's strategy is {other}: it always makes the choice that wins most often."
        ),
    });
}

fn list_rolls(page: &mut Page, rules: &Rules) {
    if rules.specials().len() == 0 {
        return page.say("There are no special rolls: every roll scores its sum.");
    }
    let shown = |chance: Fraction| {
        if chance == Fraction::from(0) { "never".into() } else { chance.with_percent(2) }
    };
    page.say("The first of these lines that fits a roll decides it:");
    for (special, chance) in rules.specials() {
        page.say(format!("- {special} ({})", shown(chance)));
    }
    page.say(format!("- any other roll: score its sum ({})", shown(rules.chance_of_plain_roll())));
}
