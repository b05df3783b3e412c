//! The words of a game of Pig.

use super::{PRECISION, rounded_percent};
use crate::pig::{Choices, Game, Outcome, Rules, Seat, Strategy, Unsolved};
use crate::term::{Page, Plot, Unit};
use crate::text::counted;

pub const PERSON: Seat = Seat::First;
pub const COMPUTER: Seat = Seat::Second;

/// `prediction` is the person's chance if they play as the computer does.
pub fn introduction(page: &mut Page, rules: &Rules, prediction: Result<f64, Unsolved>) {
    let (name, goal, dice, sides) = (rules.name(), rules.goal(), rules.dice(), rules.sides().get());
    page.say(format!(
        "{name}: the first to {goal} wins. Each roll is {dice}d{sides}, and you go first."
    ));
    for (special, _) in rules.specials() {
        page.say(format!("- {special}"));
    }
    let rest = if rules.specials().len() == 0 { "every" } else { "any other" };
    page.say(format!("- {rest} roll: score its sum, then roll again or hold to bank the turn"));
    if rules.head_start() > 0 {
        page.say(format!("The computer starts with {}.", counted(rules.head_start(), "point")));
    }
    let habit = match rules.computer() {
        Strategy::HoldAt(points) => format!("holds at {points} or more"),
        Strategy::Optimal => "plays perfectly".into(),
    };
    page.say(match prediction {
        Ok(chance) => format!(
            "The computer {habit}. Play likewise and you win {} of games.",
            rounded_percent(chance, 2)
        ),
        Err(Unsolved::TooMuchWork) => {
            format!("The computer {habit}. Your chances are not quick to work out: try `odds`.")
        }
        Err(Unsolved::NoConvergence) => {
            format!("The computer {habit}. Games like this almost never end, so there are no odds.")
        }
    });
}

pub fn roll(before: &Game, faces: &[u32], outcome: Outcome, after: &Game) -> String {
    let (opening, mover) = match (before.mover(), before.can_hold()) {
        (PERSON, false) => ("\nYour turn\n", "You roll"),
        (PERSON, true) => ("", "You roll"),
        (COMPUTER, false) => ("\nThe computer's turn\n", "It rolls"),
        (COMPUTER, true) => ("", "It rolls"),
    };
    let dice: Vec<String> = faces.iter().map(|face| format!("[{face}]")).collect();
    let (effect, turn) = match outcome {
        Outcome::LoseAll => ("whole score lost!".into(), 0),
        Outcome::LoseTurn => ("turn lost.".into(), 0),
        Outcome::Score(points) => (format!("+{points}."), before.turn_points() + points),
    };
    format!(
        "{opening}  {mover} {}: {effect} Turn points {turn}; {}.",
        dice.join(" "),
        scores(after)
    )
}

pub fn hold(before: &Game, after: &Game) -> String {
    let mover = if before.mover() == PERSON { "You hold" } else { "It holds" };
    format!("  {mover}, banking {}; {}.", before.turn_points(), scores(after))
}

pub fn hint(choices: Choices) -> String {
    let [roll, hold] = [choices.roll, choices.hold].map(|chance| rounded_percent(chance, 4));
    format!("  Hint: you win {roll} if you roll, {hold} if you hold.")
}

/// `race` holds the game at the start and after every turn.
pub fn ending(page: &mut Page, rules: &Rules, game: &Game, race: &[Game], regrets: Option<&[f64]>) {
    page.gap();
    page.say(match game.winner() {
        Some(PERSON) => format!("You win! Final score: {}.", scores(game)),
        Some(COMPUTER) => format!("The computer wins. Final score: {}.", scores(game)),
        None => format!("The game stops with no winner. Score: {}.", scores(game)),
    });
    if let Some(regrets) = regrets {
        page.say(cost_of_choices(regrets));
    }
    if race.len() > 1 {
        page.gap();
        page.plot(&race_graph(rules, race));
    }
}

/// Luck can hand back what a slip gave away, so over a long game the total may pass 100.
fn cost_of_choices(regrets: &[f64]) -> String {
    let slips =
        || regrets.iter().filter(|&&regret| regret > PRECISION).map(|regret| 100.0 * regret);
    let total = slips().fold(0.0, |total, slip| total + slip);
    let choices = counted(regrets.len() as u64, "choice");
    match slips().count() as u64 {
        few @ 0..=1 => format!(
            "Your choices cost {total:.4} percentage points of winning chance: {} in {choices}.",
            counted(few, "slip")
        ),
        many => format!(
            "You made {many} slips in {choices}. Added up, they cost {total:.4} percentage points \
             of winning chance; the worst alone cost {:.4}.",
            slips().fold(0.0, f64::max)
        ),
    }
}

fn race_graph(rules: &Rules, race: &[Game]) -> Plot {
    let goal = f64::from(rules.goal());
    let scores = |seat| (0..).zip(race).map(move |(turn, game)| (turn, game.score(seat).into()));
    Plot::new("The race: banked scores after each turn", "turn", Unit::Points)
        .trail("goal", '-', [(0, goal), (race.len() as i64 - 1, goal)])
        .trail("computer", 'c', scores(COMPUTER))
        .line("you", scores(PERSON))
}

fn scores(game: &Game) -> String {
    format!("you {}, computer {}", game.score(PERSON), game.score(COMPUTER))
}
