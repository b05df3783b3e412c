//! A description made from the `Rules` of any game of Pig, for `rules --rules` and `rules --json`.
//!
//! It gives the rules first, then a sample turn, and then the reasons and the odds.

mod prediction;
mod sample_turn;

use dice_core::Seed;
use dice_core::exact::Fraction;
use dice_core::pig::{Rules, Win};
use dice_core::term::{Console, Failure, Page, Style, Text};
use dice_core::text::counted;

pub use prediction::{BestThreshold, Prediction};
pub use sample_turn::SampleTurn;

/// Shows the whole description, and returns the two parts of it that were calculated.
pub fn show(console: &mut Console, rules: &Rules) -> Result<(SampleTurn, Prediction), Failure> {
    // Unless --seed asks for another sample turn, the description is the same every time.
    let seed = if console.is_replay() { console.seed() } else { Seed(1) };
    let sample_turn = SampleTurn::play(rules, seed);
    console.show(|page| {
        write_title(page, rules);
        write_how_to_play(page, rules);
        write_five_decisions(page, rules);
        write_heading(page, "A sample turn");
        sample_turn.write(page);
        write_story(page, rules);
        write_chances_of_rolls(page, rules);
    })?;
    // The odds take a moment, so the rest is shown first.
    let prediction = Prediction::calculate(console, rules);
    console.show(|page| {
        write_heading(page, "Predicted odds");
        prediction.write(page);
    })?;
    Ok((sample_turn, prediction))
}

fn write_heading(page: &mut Page, heading: &str) {
    page.gap();
    page.write(Style::Strong.on(heading));
}

fn write_title(page: &mut Page, rules: &Rules) {
    page.write(Style::Strong.on(rules.name()));
    if let Some(author) = rules.author() {
        page.say(format!("by {author}"));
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
    let computer = rules.computer();
    match computer.fixed_threshold() {
        Some(points) => {
            format!("The computer holds as soon as it can with {points} or more in a turn.")
        }
        None => format!("The computer's strategy is {computer}. It {}.", computer.in_words()),
    }
}

fn write_special_rolls(page: &mut Page, rules: &Rules) {
    if rules.specials().len() == 0 {
        return page.say("There are no special rolls: every roll scores its sum.");
    }
    page.say("The first line that matches a roll decides it.");
    for (special, _chance) in rules.specials() {
        page.say(format!("- {special}"));
    }
    page.say("- any other roll: score its sum");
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
        Win::Reach => format!("A player wins {on_reaching_the_goal}, and nobody rolls after that."),
    }
}

fn write_story(page: &mut Page, rules: &Rules) {
    if let Some(story) = rules.story() {
        write_heading(page, "The story behind the rules");
        page.say(story);
    }
}

/// Each special roll's chance of deciding a roll, and the designer's reason for having it.
fn write_chances_of_rolls(page: &mut Page, rules: &Rules) {
    if rules.specials().len() == 0 {
        return;
    }
    write_heading(page, "The chance of each roll");
    for (special, chance) in rules.specials() {
        let name = special.name().map_or_else(|| special.when.in_words(), String::from);
        let reason = special.why().map(|why| format!(". {why}")).unwrap_or_default();
        page.write(Text::from(format!("- {name}: ")) + chance_in_words(&chance) + reason);
    }
    page.write(Text::from("- any other roll: ") + chance_in_words(&rules.chance_of_plain_roll()));
}

/// As in `1/216 = 0.46%`.
pub fn chance_in_words(chance: &Fraction) -> Text {
    let is_impossible = *chance == Fraction::from(0);
    Style::Exact.on(if is_impossible { "never".into() } else { chance.with_percent(2) })
}
