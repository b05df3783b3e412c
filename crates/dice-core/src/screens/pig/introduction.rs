//! What a player reads before the first roll: the rules in short, and the chance of winning.

use super::players::Players;
use super::solving::rounded_percent;
use crate::pig::{Effort, Rules, Solution, Strategy, Unsolved, Win};
use crate::term::{Style, Text};
use crate::text::counted;

/// The rules, with one line for each special roll.
pub(super) fn rules_in_words(rules: &Rules, players: Players) -> Text {
    let goal = rules.goal();
    let how_to_win = match rules.win() {
        Win::Reach => format!("the first to {goal} wins"),
        Win::LastTurn => format!("the first to {goal} wins, unless overtaken in one last turn"),
    };
    let (first_player_goes, second_player) = match players {
        Players::PersonAndComputer => ("you go", "The computer"),
        Players::TwoPeople => ("player 1 goes", "Player 2"),
    };
    let noun = if rules.dice() == 1 { "die" } else { "dice" };
    let dice = format!("{} {noun} of {} sides", rules.dice(), rules.sides().get());
    let summary = format!(": {how_to_win}. Roll {dice}; {first_player_goes} first.");
    let mut text = Style::Strong.on(rules.name()) + summary;

    for (special, _chance) in rules.specials() {
        text = text + format!("\n- {special}");
    }
    if rules.chance_of_plain_roll().value() > 0.0 {
        let which = if rules.specials().len() == 0 { "every" } else { "any other" };
        text = text + format!("\n- {which} roll: score its sum; ");
        text = text + "roll again, or hold to keep the turn's points";
    }
    // In a longer list, one roll often matches several lines.
    if rules.specials().len() > 2 {
        text = text + "\nThe first line that matches a roll decides it.";
    }
    if rules.head_start() > 0 {
        let head_start = counted(rules.head_start(), "point");
        text = text + format!("\n{second_player} starts with {head_start}.");
    }
    text
}

/// How the computer plays, and the chance of a person who plays in the same way.
///
/// `best_play` solves the optimal first player against the computer, if that was needed anyway.
pub(super) fn prediction(rules: &Rules, best_play: Option<&Solution>) -> Text {
    let computer = rules.computer();
    let strategy = Text::from(format!("The computer {}. ", computer.in_words()));
    let chance = match best_play {
        Some(solution) if computer == Strategy::Optimal => Ok(solution.first_wins()),
        _ => Solution::solve(rules, [computer; 2], Effort::Glance, &|_| ())
            .map(|solution| solution.first_wins()),
    };
    match chance {
        Ok(chance) => {
            let percent = Style::Exact.on(rounded_percent(chance, 2));
            strategy + "If you do the same, you win " + percent + " of games."
        }
        Err(Unsolved::TooMuchWork) => {
            strategy + "Your chance of winning is slow to calculate; the `odds` command gives it."
        }
        Err(Unsolved::NoConvergence) => {
            strategy + "Games like this almost never end, so there are no odds."
        }
    }
}
