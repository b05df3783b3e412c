//! The steps of `design`, in order. Each asks its question and puts the answer in the draft.

use std::error::Error;

use dice_core::pig::{Effort, Goal, Rules, Solution, Strategy, Win};
use dice_core::screens::pig::{rounded_percent, solve};
use dice_core::term::{Console, Failure, yes_or_no};
use dice_core::text::counted;

use super::draft::Draft;
use super::question::{DesignQuestion, Response, Suggestion, ask_for_line, parse_name};
use super::show_ignoring_failure;
use super::special_rolls::ask_special_rolls;
use crate::extras::any_description::BestThreshold;
use crate::extras::balance::write_fairest_head_start;

#[derive(Clone, Copy, PartialEq)]
enum DesignStep {
    Dice,
    Sides,
    Computer,
    SpecialRolls,
    HowToWin,
    BestThreshold,
    Name,
    HeadStart,
}

/// Scripts give their answers in this order, so it must not change. The best threshold depends on
/// the special rolls and the goal, and the head start depends on everything.
const STEPS: [DesignStep; 8] = [
    DesignStep::Dice,
    DesignStep::Sides,
    DesignStep::Computer,
    DesignStep::SpecialRolls,
    DesignStep::HowToWin,
    DesignStep::BestThreshold,
    DesignStep::Name,
    DesignStep::HeadStart,
];

/// Goes through all the steps. `template` supplies the default special rolls.
pub fn ask_all(console: &mut Console, draft: &mut Draft, template: &Draft) -> Result<(), Failure> {
    let mut index = 0;
    while let Some(step) = STEPS.get(index) {
        let response = match step {
            DesignStep::Dice => ask_dice(console, draft)?,
            DesignStep::Sides => ask_sides(console, draft)?,
            DesignStep::Computer => ask_computer(console, draft)?,
            DesignStep::SpecialRolls => ask_special_rolls(console, draft, template)?,
            DesignStep::HowToWin => ask_how_to_win(console, draft)?,
            DesignStep::BestThreshold => offer_best_threshold(console, draft)?,
            DesignStep::Name => ask_game_name(console, draft)?,
            DesignStep::HeadStart => offer_head_start(console, draft)?,
        };
        index = match response {
            Response::Answer(()) => index + 1,
            Response::Back => previous_step(index),
        };
    }
    Ok(())
}

/// Going back passes over the offer of the best threshold, which often has no question to ask.
fn previous_step(index: usize) -> usize {
    STEPS[..index].iter().rposition(|&step| step != DesignStep::BestThreshold).unwrap_or(0)
}

fn ask_dice(console: &mut Console, draft: &mut Draft) -> Result<Response<()>, Failure> {
    let question = DesignQuestion {
        text: "(a) How many dice?",
        default: &draft.dice.to_string(),
        suggestions: &[1, 2, 3, 4].map(Suggestion::answer),
        accepted_answers: "Type a number from 1 to 10.",
    };
    let response = question.ask(console, &|answer| Ok(answer.parse()?))?;
    Ok(response.map(|dice| draft.dice = dice))
}

fn ask_sides(console: &mut Console, draft: &mut Draft) -> Result<Response<()>, Failure> {
    let question = DesignQuestion {
        text: "(b) How many sides?",
        default: &draft.sides.to_string(),
        suggestions: &[4, 6, 8, 10, 12, 20].map(Suggestion::answer),
        accepted_answers: "Type a number from 1 to 100.",
    };
    let response = question.ask(console, &|answer| {
        let sides = answer.parse()?;
        // Many dice with many sides have too many different rolls.
        Rules::new(draft.dice, sides, draft.goal, Vec::new())?;
        Ok(sides)
    })?;
    Ok(response.map(|sides| draft.sides = sides))
}

const ACCEPTED_STRATEGIES: &str = "\
Type optimal, or hold-at-20 with any number. You can then add +pace-8, to hold 1 point later for \
every 8 points behind, and then +race-71, to stop holding once either player has 71.";

fn ask_computer(console: &mut Console, draft: &mut Draft) -> Result<Response<()>, Failure> {
    let question = DesignQuestion {
        text: "(c) When does the computer stop? hold-at-N or optimal",
        default: &draft.computer.to_string(),
        suggestions: &[
            Suggestion::answer("hold-at-20"),
            Suggestion::with_number("hold-at-", ""),
            Suggestion::answer("hold-at-21+pace-8+race-71").remark("it watches the scores"),
            Suggestion::answer("optimal").remark("it wins as often as possible"),
        ],
        accepted_answers: ACCEPTED_STRATEGIES,
    };
    let response = question.ask(console, &parse_strategy)?;
    Ok(response.map(|computer| draft.computer = computer))
}

/// A bare number means `hold-at-N`.
fn parse_strategy(answer: &str) -> Result<Strategy, Box<dyn Error>> {
    match answer.parse() {
        Ok(threshold) => Ok(Strategy::hold_at(threshold)),
        Err(_) => Ok(answer.parse()?),
    }
}

/// The goal and the kind of win are one answer: `100`, or `100, last turn`.
fn ask_how_to_win(console: &mut Console, draft: &mut Draft) -> Result<Response<()>, Failure> {
    let default = match draft.win {
        Win::LastTurn => format!("{}, last turn", draft.goal),
        Win::Reach => draft.goal.to_string(),
    };
    let question = DesignQuestion {
        text: "(e) What score wins? Add \"last turn\" to give the other player one more turn",
        default: &default,
        suggestions: &[
            Suggestion::answer("100"),
            Suggestion::with_number("", "").remark("any other score"),
            Suggestion::answer("100, last turn").remark("the other player may still overtake"),
            Suggestion::with_number("", ", last turn"),
        ],
        accepted_answers: "Type a score from 1 to 500, alone or followed by \", last turn\".",
    };
    let response = question.ask(console, &parse_how_to_win)?;
    Ok(response.map(|(goal, win)| {
        draft.goal = goal;
        draft.win = win;
    }))
}

fn parse_how_to_win(answer: &str) -> Result<(Goal, Win), Box<dyn Error>> {
    match answer.to_lowercase().strip_suffix("last turn") {
        Some(goal) => Ok((goal.trim_end_matches([',', ' ']).parse()?, Win::LastTurn)),
        None => Ok((answer.parse()?, Win::Reach)),
    }
}

/// Decision (c) was made before the special rolls were known. If a fixed threshold now does better
/// than the computer's strategy, a designer at a terminal may change it. A script is not asked.
fn offer_best_threshold(console: &mut Console, draft: &mut Draft) -> Result<Response<()>, Failure> {
    // A smaller gain would not show in a percentage with two decimals.
    const MIN_GAIN: f64 = 0.0001;
    const NO_OFFER: Result<Response<()>, Failure> = Ok(Response::Answer(()));

    let computer = draft.computer;
    if !console.is_interactive() || computer == Strategy::Optimal {
        return NO_OFFER;
    }
    let rules = draft.to_rules().map_err(Failure::usage)?;
    let Ok(solution) = Solution::solve(&rules, [computer; 2], Effort::Glance, &|_| ()) else {
        return NO_OFFER;
    };
    let Some(best) = BestThreshold::find(console, &rules) else { return NO_OFFER };
    if best.first_wins < solution.first_wins() + MIN_GAIN {
        return NO_OFFER;
    }

    let own_chance = rounded_percent(solution.first_wins(), 2);
    show_ignoring_failure(console, |page| {
        page.gap();
        page.say(format!("A first player who copies the computer wins {own_chance} of games."));
        page.write(best.in_words());
    });
    let question = DesignQuestion {
        text: "Now that the rules are known, when should the computer stop?",
        default: &computer.to_string(),
        suggestions: &[
            Suggestion::answer(computer).remark("as you chose"),
            Suggestion::answer(format!("hold-at-{}", best.hold_at))
                .remark("the best threshold against that"),
        ],
        accepted_answers: ACCEPTED_STRATEGIES,
    };
    let response = question.ask(console, &parse_strategy)?;
    Ok(response.map(|computer| draft.computer = computer))
}

fn ask_game_name(console: &mut Console, draft: &mut Draft) -> Result<Response<()>, Failure> {
    let response = ask_for_line(console, "What is the game called?", &draft.name, &parse_name)?;
    Ok(response.map(|name| draft.name = name))
}

fn offer_head_start(console: &mut Console, draft: &mut Draft) -> Result<Response<()>, Failure> {
    let rules = draft.to_rules().map_err(Failure::usage)?;
    let fairest = show_fairest_head_start(console, &rules);
    if fairest == 0 {
        return confirm_saving(console);
    }
    // Worded like `Console::ask_yes_or_no`, but `back` is an answer too.
    let points = counted(fairest, "point");
    let question = format!("Give the second player a head start of {points}? (yes/no)");
    let response = ask_for_line(console, &question, "yes", &|answer| Ok(yes_or_no(answer)?))?;
    Ok(response.map(|is_accepted| draft.head_start = if is_accepted { fairest } else { 0 }))
}

/// Shows the game's odds and returns its fairest head start, or 0 if it cannot be solved.
fn show_fairest_head_start(console: &mut Console, rules: &Rules) -> u32 {
    let computer = rules.computer();
    match solve(console, rules, [computer; 2]) {
        Ok(solution) => {
            let chance = rounded_percent(solution.first_wins(), 2);
            show_ignoring_failure(console, |page| {
                page.gap();
                page.say(format!("With both playing {computer}, the first player wins {chance}."));
                write_fairest_head_start(page, &solution);
            });
            solution.fairest_head_start()
        }
        Err(reason) => {
            console.note(format!("warning: there are no odds to show, because {reason}"));
            0
        }
    }
}

/// With no head start to offer, a designer at a terminal still gets a last chance to go back.
fn confirm_saving(console: &mut Console) -> Result<Response<()>, Failure> {
    if !console.is_interactive() {
        return Ok(Response::Answer(()));
    }
    match console.choose("", &["Save it", "Back"], 0)? {
        Some(0) => Ok(Response::Answer(())),
        Some(_) => Ok(Response::Back),
        None => Err(Failure::Quit),
    }
}
