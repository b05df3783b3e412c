//! The complete written description that the handout asks for. `p6-own-pig rules` prints it.
//!
//! It is made from the rules themselves, so it always describes the game that is played.

mod prediction;
mod sample_turn;

use dice_core::exact::Fraction;
use dice_core::pig::{Rules, Strategy, Win};
use dice_core::screens::pig::special_in_words;
use dice_core::term::{Console, Failure, Page, Style, Text};
use dice_core::text::counted;

pub use prediction::{BestThreshold, Prediction};
pub use sample_turn::SampleTurn;

/// Shows the whole description, and returns the prediction that ends it.
pub fn show_write_up(
    console: &mut Console,
    rules: &Rules,
    sample_turn: &SampleTurn,
) -> Result<Prediction, Failure> {
    console.show(|page| {
        write_title_and_story(page, rules);
        write_how_to_play(page, rules);
        write_five_decisions(page, rules);
        write_heading(page, "A sample turn");
        sample_turn.write(page);
    })?;
    // The odds take a moment, so the rest is shown first.
    let prediction = Prediction::calculate(console, rules);
    console.show(|page| {
        write_heading(page, "Predicted odds");
        prediction.write(page);
    })?;
    Ok(prediction)
}

fn write_heading(page: &mut Page, heading: &str) {
    page.gap();
    page.write(Style::Strong.on(heading));
}

fn write_title_and_story(page: &mut Page, rules: &Rules) {
    page.write(Style::Strong.on(rules.name()));
    if let Some(author) = rules.author() {
        page.say(format!("by {author}"));
    }
    if let Some(story) = rules.story() {
        page.gap();
        page.say(story);
    }
}

fn write_how_to_play(page: &mut Page, rules: &Rules) {
    write_heading(page, "How to play");
    let opening_scores = match rules.head_start() {
        0 => "Both start with no points.".into(),
        points => format!("The computer starts with {} banked.", counted(points, "point")),
    };
    page.say(format!(
        "You and the computer take turns, and you go first. {opening_scores} A turn starts with a \
         roll of all the dice, and the points that a roll scores are added to the turn. Unless the \
         roll says otherwise, you then either roll again or hold. Holding banks the turn's points \
         and passes the dice."
    ));
}

fn write_five_decisions(page: &mut Page, rules: &Rules) {
    page.gap();
    page.write(Style::Strong.on("(a) Number of dice:") + format!(" {}", rules.dice()));
    page.write(Style::Strong.on("(b) Sides on each die:") + format!(" {}", rules.sides().get()));

    write_heading(page, "(c) When the computer stops");
    page.say(when_the_computer_stops(rules));

    write_heading(page, "(d) Special rolls");
    write_special_rolls(page, rules);

    write_heading(page, "(e) How to win");
    page.say(how_to_win(rules));
}

fn when_the_computer_stops(rules: &Rules) -> String {
    match rules.computer() {
        Strategy::HoldAt(points) => format!(
            "The computer holds as soon as it can with {points} or more in a turn, never earlier."
        ),
        other => format!("The computer's strategy is {other}. It {}.", other.in_words()),
    }
}

fn write_special_rolls(page: &mut Page, rules: &Rules) {
    if rules.specials().len() == 0 {
        return page.say("There are no special rolls: every roll scores its sum.");
    }
    page.say("The first line that matches a roll decides it. Its probability is in brackets.");
    for (index, line) in special_roll_lines(rules).into_iter().enumerate() {
        page.write(line);
        if let Some(why) = rules.special_why(index) {
            page.say(format!("  Why: {why}"));
        }
    }
    page.write(list_item("any other roll: score its sum", rules.chance_of_plain_roll()));
}

/// Each special roll in words, with the probability that it decides a roll.
pub fn special_roll_lines(rules: &Rules) -> Vec<Text> {
    let mut lines = Vec::new();
    for (index, (special, probability)) in rules.specials().enumerate() {
        let words = special_in_words(special, rules.special_name(index));
        lines.push(list_item(&words, probability));
    }
    lines
}

fn list_item(words: &str, probability: Fraction) -> Text {
    let is_impossible = probability == Fraction::from(0);
    let probability = if is_impossible { "never".into() } else { probability.with_percent(2) };
    Text::from(format!("- {words} (")) + Style::Exact.on(probability) + ")"
}

fn how_to_win(rules: &Rules) -> String {
    let on_reaching_the_goal =
        format!("as soon as their banked and turn points together reach {}", rules.goal());
    match rules.win() {
        Win::LastTurn => format!(
            "A player's turn is banked {on_reaching_the_goal}. The other player then rolls one \
             last turn, without holding, and wins as soon as their banked and turn points are \
             higher. If that turn ends first, the player who reached the goal wins, even on a tie."
        ),
        _ => format!("A player wins {on_reaching_the_goal}, and nobody rolls after that."),
    }
}
