//! The words of a game of Pig.

use super::players::{Players, SEATS};
use super::solving::rounded_percent;
use crate::pig::{Effect, Game, Rules, Seat, Special, Strategy, Unsolved, Win};
use crate::term::{Page, Plot, Style, Text, Unit};
use crate::text::counted;

/// A special roll in plain words, after its name if it has one.
pub fn special_in_words(special: Special, name: Option<&str>) -> String {
    name.map_or(special.to_string(), |name| format!("{name}, {special}"))
}

pub fn rules(page: &mut Page, rules: &Rules, players: Players) {
    let (goal, dice, sides) = (rules.goal(), rules.dice(), rules.sides().get());
    let aim = match rules.win() {
        Win::Reach => format!("the first to {goal} wins"),
        Win::LastTurn => format!("the first to {goal} wins, unless overtaken in one last turn"),
    };
    let (opener, second) = match players {
        Players::PersonAndComputer => ("you go", "The computer"),
        Players::TwoPeople => ("player 1 goes", "Player 2"),
    };
    let rolls = format!(": {aim}. Each roll is {dice}d{sides}, and {opener} first.");
    page.write(Style::Strong.on(rules.name()) + rolls);
    for (place, (special, _)) in rules.specials().enumerate() {
        page.say(format!("- {}", special_in_words(special, rules.special_name(place))));
    }
    let rest = if rules.specials().len() == 0 { "every" } else { "any other" };
    if rules.chance_of_plain_roll().value() > 0.0 {
        page.say(format!("- {rest} roll: score its sum, then roll again or hold to bank the turn"));
    }
    if rules.head_start() > 0 {
        page.say(format!("{second} starts with {}.", counted(rules.head_start(), "point")));
    }
}

/// `chance` is the person's, if they play as the computer does.
pub fn prediction(page: &mut Page, computer: Strategy, chance: Result<f64, Unsolved>) {
    let habit = Text::from(match computer {
        Strategy::Optimal => "The computer plays perfectly. ".into(),
        _ => format!("The computer {}. ", computer.in_words()),
    });
    page.write(match chance.map(|chance| Style::Exact.on(rounded_percent(chance, 2))) {
        Ok(chance) => habit + "Play likewise and you win " + chance + " of games.",
        Err(Unsolved::TooMuchWork) => habit + "Your chances are not quick to work out: try `odds`.",
        Err(Unsolved::NoConvergence) => {
            habit + "Games like this almost never end, so there are no odds."
        }
    });
}

/// As in `Your turn`.
pub fn whose_turn(players: Players, game: &Game) -> Text {
    let words = players.words(game.mover());
    let last = format!(", the last: {} wins it", game.target());
    words.style.on(words.turn) + if game.is_last_turn() { last.as_str() } else { "" }
}

pub fn listed(faces: &[u32]) -> String {
    Vec::from_iter(faces.iter().map(|face| format!("[{face}]"))).join(" ")
}

/// Which special roll this is, if any, in full and then in short: `Wolf (exactly one 6)!`, `Wolf!`.
pub fn cause(rules: &Rules, faces: &[u32]) -> Option<[String; 2]> {
    let (special, name) = rules.special_for(faces)?;
    let words = special.when.in_words();
    let unnamed = format!("{}{}!", words[..1].to_uppercase(), &words[1..]);
    Some(match name {
        Some(name) => [format!("{name} ({words})!"), format!("{name}!")],
        None => [unnamed.clone(), unnamed],
    })
}

/// What a roll did, with no full stop: `18 turn points lost`.
pub fn effect(effect: Effect, before: &Game, after: &Game) -> Text {
    let (mover, at_stake) = (before.mover(), before.turn_points());
    let fall = |seat| before.score(seat).saturating_sub(after.score(seat));
    let banked = after.score(mover).saturating_sub(before.score(mover));
    let turn_points = counted(at_stake, "turn point");
    match effect {
        Effect::RollAgain(points) if after.mover() == mover => {
            format!("+{points}, and no holding").into()
        }
        Effect::Score(points) | Effect::RollAgain(points) => format!("+{points}").into(),
        Effect::EndTurn(points) => {
            format!("+{points}, which ends the turn: {banked} banked").into()
        }
        Effect::Steal(_) => {
            let stolen =
                Style::Loss.on(format!("{} stolen", counted(fall(mover.other()), "point")));
            stolen + format!(", which ends the turn: {banked} banked")
        }
        _ => Style::Loss.on(match (at_stake, fall(mover)) {
            (0, 0) => "Turn lost, with nothing at stake".into(),
            (_, 0) => format!("{turn_points} lost"),
            (0, fall) => format!("{} lost", counted(fall, "banked point")),
            (_, fall) => format!("{turn_points} and {fall} banked lost"),
        }),
    }
}

pub fn result(players: Players, game: &Game) -> Text {
    let verdict = match game.winner() {
        Some(seat) => Style::Strong.on(players.words(seat).wins) + " Final score: ",
        None => "The game stops with no winner. Score: ".into(),
    };
    verdict + players.scores(game) + "."
}

/// `race` holds the two scores at the start and after every turn.
pub fn race_graph(rules: &Rules, players: Players, race: &[[u32; 2]]) -> Plot {
    let scores = |seat: Seat| (0..).zip(race.iter().map(move |both| both[seat as usize].into()));
    let [first, second] = SEATS.map(|seat| players.words(seat));
    Plot::new("The race", "turn", Unit::Points)
        .level("goal", rules.goal().into())
        .dashed(&second.name.to_lowercase(), scores(Seat::Second))
        .styled(second.style)
        .line(&first.name.to_lowercase(), scores(Seat::First))
        .styled(first.style)
}
