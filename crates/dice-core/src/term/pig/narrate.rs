//! The words of a game of Pig.

use crate::pig::{Choices, Game, Outcome, Rules, Seat, Strategy};
use crate::term::{Page, Plot, Unit};
use crate::text::{counted, percent};

pub const PERSON: Seat = Seat::First;
pub const COMPUTER: Seat = Seat::Second;

/// `prediction` is the person's chance if they play as the computer does.
pub fn introduction(page: &mut Page, rules: &Rules, prediction: Option<f64>) {
    let (name, goal, dice, sides) = (rules.name(), rules.goal(), rules.dice(), rules.sides().get());
    page.say(format!(
        "{name}: the first to {goal} wins. Each roll is {dice}d{sides}, and you go first."
    ));
    for (special, _) in rules.specials() {
        page.say(format!("- {special}"));
    }
    page.say("- any other roll: score its sum, then roll again or hold to bank the turn");
    if rules.head_start() > 0 {
        page.say(format!("The computer starts with {}.", counted(rules.head_start(), "point")));
    }
    let habit = match rules.computer() {
        Strategy::HoldAt(points) => format!("holds at {points} or more"),
        Strategy::Optimal => "plays perfectly".into(),
    };
    page.say(match prediction {
        Some(chance) => format!(
            "The computer {habit}. Play likewise and you win {} of games.",
            percent(chance, 2)
        ),
        None => {
            format!("The computer {habit}. Your chances are not quick to work out: ask `odds`.")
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
    let [roll, hold] = [choices.roll, choices.hold].map(|chance| 100.0 * chance.max(0.0));
    format!("  Hint: you win {roll:.4}% if you roll, {hold:.4}% if you hold.")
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
        // Anything smaller is within the solver's precision.
        let slips: Vec<f64> = regrets.iter().copied().filter(|&regret| regret > 1e-9).collect();
        page.say(format!(
            "Your choices cost {:.4} percentage points of winning chance: {} in {}.",
            slips.iter().fold(0.0, |total, slip| total + 100.0 * slip),
            counted(slips.len() as u64, "slip"),
            counted(regrets.len() as u64, "choice"),
        ));
    }
    let goal = f64::from(rules.goal());
    let scores = |seat| (0..).zip(race).map(move |(turn, game)| (turn, game.score(seat).into()));
    let plot = Plot::new("The race: banked scores after each turn", "turn", Unit::Points)
        .trail("goal", '-', [(0, goal), ((race.len() as i64 - 1).max(1), goal)])
        .trail("computer", 'c', scores(COMPUTER))
        .line("you", scores(PERSON));
    page.gap();
    page.plot(&plot);
}

fn scores(game: &Game) -> String {
    format!("you {}, computer {}", game.score(PERSON), game.score(COMPUTER))
}
