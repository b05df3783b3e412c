//! The two questions of a game: ready to start, and roll or hold.
//!
//! Each is answered with one key where the terminal allows, and otherwise with a line.

use super::board::Board;
use super::game_screen::Stop;
use super::scoreboard::Scoreboard;
use crate::term::{Console, Failure, Page, Text};
use crate::text::quoted;

/// An answer to "Roll, or hold?".
pub(super) enum MoveAnswer {
    Roll,
    Hold,
    Quit,
    ShowRules,
}

/// Gives a person at a terminal time to read the rules. A script is not asked.
pub(super) fn ask_to_start(console: &mut Console) -> Result<(), Stop> {
    let key = console.wait_for_any_key(&mut |page| {
        page.gap();
        page.say("Press any key to start, or q to quit.");
    })?;
    let quits = match key {
        Some(key) => key == 'q',
        None if console.is_attended() => {
            let is_quit =
                |line: &str| Ok::<_, String>(matches!(parse_move(line), Ok(MoveAnswer::Quit)));
            // The end of the input also quits.
            console.ask_move("Press Enter to start", is_quit)?.unwrap_or(true)
        }
        None => false,
    };
    if quits { Err(Stop::Quit) } else { Ok(()) }
}

/// Asks once whether to roll or hold. The board is drawn only where one key can answer.
pub(super) fn ask_move(
    console: &mut Console,
    scoreboard: &Scoreboard,
    board: &Board,
    hint: Option<&Text>,
) -> Result<MoveAnswer, Failure> {
    let question = format!("Roll, or hold {}? (r/h/q)", scoreboard.turn_points);
    let mut draw = |page: &mut Page| {
        board.draw(page, scoreboard);
        if let Some(hint) = hint {
            page.write(hint.clone());
        }
        page.say(format!("{question}  ? for rules"));
    };
    match console.ask_key("ryhnq?", &mut draw)? {
        Some('r' | 'y') => Ok(MoveAnswer::Roll),
        Some('h' | 'n') => Ok(MoveAnswer::Hold),
        Some('?') => Ok(MoveAnswer::ShowRules),
        Some(_) => Ok(MoveAnswer::Quit),
        None => ask_move_as_line(console, &question, hint),
    }
}

fn ask_move_as_line(
    console: &mut Console,
    question: &str,
    hint: Option<&Text>,
) -> Result<MoveAnswer, Failure> {
    if let Some(hint) = hint {
        console.show(|page| page.write(Text::from("  Hint: ") + hint.clone()))?;
    }
    // A script has no use for the rules, and one that kept asking for them would never end.
    let may_show_rules = console.is_attended();
    let answer = console.ask_move(question, |line| match line {
        "?" if may_show_rules => Ok(MoveAnswer::ShowRules),
        _ => parse_move(line),
    })?;
    Ok(answer.unwrap_or(MoveAnswer::Quit))
}

fn parse_move(line: &str) -> Result<MoveAnswer, String> {
    match line.to_lowercase().as_str() {
        "r" | "roll" | "y" | "yes" => Ok(MoveAnswer::Roll),
        "h" | "hold" | "n" | "no" => Ok(MoveAnswer::Hold),
        "q" | "quit" => Ok(MoveAnswer::Quit),
        _ => Err(format!("{} is not a move; type r to roll, h to hold or q to quit", quoted(line))),
    }
}
