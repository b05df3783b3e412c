//! `rules`: the complete written description that the handout wants, made from the rules themselves.

use dice_core::exact::Fraction;
use dice_core::pig::{Effort, Rules, Solution, Strategy, Win};
use dice_core::term::pig::{rounded_percent, special_in_words, try_thresholds};
use dice_core::term::{Console, Failure, Page, Style, Text};
use dice_core::text::{commas, counted};
use serde::Serialize;

/// The rule file's keys, with the chance of each rule.
#[derive(Serialize)]
pub struct Description {
    name: String,
    dice: u32,
    sides: u32,
    goal: u32,
    win: String,
    head_start: u32,
    computer: String,
    rules: Vec<Rule>,
    #[serde(flatten)]
    figures: Option<Figures>,
}

#[derive(Serialize)]
struct Rule {
    name: Option<String>,
    when: String,
    then: String,
    exact: Fraction,
}

/// What the solver adds, where it can do so quickly. Both players play as the computer does.
#[derive(Serialize)]
struct Figures {
    first_wins: Option<f64>,
    expected_turns: Option<f64>,
    best_threshold: Option<BestThreshold>,
}

#[derive(Serialize)]
struct BestThreshold {
    hold_at: u32,
    first_wins: f64,
    all_tried: bool,
}

impl Description {
    pub fn of(rules: &Rules, console: &Console) -> Self {
        let specials = rules.specials().enumerate().map(|(place, (rule, exact))| Rule {
            name: rules.special_name(place).map(|name| console.plain(name)),
            when: rule.when.to_string(),
            then: rule.then.to_string(),
            exact,
        });
        Self {
            name: console.plain(rules.name()),
            dice: rules.dice(),
            sides: rules.sides().get(),
            goal: rules.goal(),
            win: rules.win().to_string(),
            head_start: rules.head_start(),
            computer: rules.computer().to_string(),
            rules: specials.collect(),
            figures: None,
        }
    }
}

pub fn describe(console: &mut Console, rules: &Rules) -> Result<(), Failure> {
    console.show(|page| write(page, rules))?;
    let figures = Figures::of(rules, console);
    console.show(|page| figures.write(page))?;
    console.json(&Description { figures: Some(figures), ..Description::of(rules, console) })
}

fn write(page: &mut Page, rules: &Rules) {
    // A short window cannot spare the empty lines.
    let gap = if page.rows_left().is_some_and(|rows| rows < 32) { "" } else { "\n" };
    let dice = if rules.dice() == 1 { "one die".into() } else { format!("{} dice", rules.dice()) };
    let start = match rules.head_start() {
        0 => "Both start with no points.".into(),
        points => {
            format!("The second player starts with {}, as if banked.", counted(points, "point"))
        }
    };
    page.write(Style::Strong.on(rules.name()) + gap);
    page.say(format!(
        "Two players take turns with {dice} of {}. You go first, and the computer second. {start}{gap}",
        counted(rules.sides().get(), "side")
    ));
    page.say(format!(
        "A turn opens with a roll. Points that a roll scores are added to the turn. Unless the roll \
         says otherwise, you then roll again, or hold: bank the turn's points and pass the dice.{gap}"
    ));
    if rules.specials().len() == 0 {
        page.say(format!("There are no special rolls: every roll scores its sum.{gap}"));
    } else {
        page.say("The first of these lines that fits a roll decides it:");
        rule_lines(rules).into_iter().for_each(|line| page.write(line));
        page.write(
            with_chance("any other roll: score its sum", rules.chance_of_plain_roll()) + gap,
        );
    }
    let reach =
        format!("the moment that your banked and turn points together reach {}", rules.goal());
    page.say(match rules.win() {
        Win::LastTurn => format!(
            "Your turn is banked {reach}. The other player then rolls one last turn, without \
             holding, and wins the moment that their banked and turn points are higher than your \
             score. If that turn ends first, you win, even on a tie.{gap}"
        ),
        _ => format!("You win {reach}, and nobody rolls after that.{gap}"),
    });
    page.say(match rules.computer() {
        Strategy::HoldAt(points) => format!(
            "The computer holds as soon as it can with {points} or more in a turn, never earlier.{gap}"
        ),
        other => format!(
            "The computer's strategy is {other}: it always makes the choice that wins most often.{gap}"
        ),
    });
}

/// Each special roll in words, with the chance that it decides a roll.
pub fn rule_lines(rules: &Rules) -> Vec<Text> {
    let line = |(place, (special, chance))| {
        with_chance(&special_in_words(special, rules.special_name(place)), chance)
    };
    rules.specials().enumerate().map(line).collect()
}

fn with_chance(words: &str, chance: Fraction) -> Text {
    let chance = if chance == Fraction::from(0) { "never".into() } else { chance.with_percent(2) };
    Text::from(format!("- {words} (")) + Style::Exact.on(chance) + ")"
}

impl Figures {
    fn of(rules: &Rules, console: &Console) -> Self {
        let (computer, quickly) = (rules.computer(), Effort::Glance);
        let (first_wins, expected_turns) = console.with_progress(1, |_| {
            let solution = Solution::solve(rules, [computer; 2], quickly, &|_| ()).ok();
            let turns = solution.as_ref().and_then(|s| s.expected_turns(quickly, &|_| ()).ok());
            (solution.map(|solution| solution.first_wins()), turns)
        });
        let best_threshold =
            try_thresholds(console, rules, computer, Effort::Full).and_then(|tried| {
                let (hold_at, first_wins) = tried.best()?;
                Some(BestThreshold { hold_at, first_wins, all_tried: tried.is_complete() })
            });
        Self { first_wins, expected_turns, best_threshold }
    }

    fn write(&self, page: &mut Page) {
        let exact = |chance| Style::Exact.on(rounded_percent(chance, 2));
        let mut text = match self.first_wins {
            Some(chance) => {
                Text::from("Play as it does and you win ") + exact(chance) + " of games."
            }
            None => {
                "The odds and the length of a game are not quick to work out: try `odds`.".into()
            }
        };
        if let Some(turns) = self.expected_turns {
            let turns = match turns {
                ..1e3 => format!("{turns:.1}"),
                ..1e7 => commas(turns.round() as u64),
                _ => format!("{turns:.1e}"),
            };
            text = text
                + " A game then lasts "
                + Style::Exact.on(turns)
                + " turns on average, yours and its together.";
        }
        if let Some(BestThreshold { hold_at, first_wins, all_tried }) = self.best_threshold {
            let tried = if all_tried { "" } else { ", of those tried," };
            let best = format!(
                " The fixed rule that does best against it{tried} is hold-at-{hold_at}, which wins "
            );
            text = text + best + exact(first_wins) + ".";
        }
        page.write(text);
    }
}
