//! Tests that every program must pass in a terminal.

use super::{Prompt, has_control_characters, prompts, screens_and_help, seeded, width};
use crate::PROGRAM;
use crate::support::terminal::{Signal, Terminal};
use crate::support::{Folder, NAME};

const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";

/// Starts a screen with its input redirected from a file.
///
/// A game pauses between its moves. So a test starts all its runs before it waits for any.
fn start_screen((args, input): (&str, &str), columns: u16, variables: &str) -> Terminal {
    let folder = Folder::new();
    folder.write("input", input);
    Terminal::open(folder, columns, variables, &format!("{} < input", seeded(args)))
}

/// Starts the program and waits for the prompt. `more` holds further arguments or redirections.
#[track_caller]
fn reach(prompt: &Prompt, variables: &str, more: &str) -> Terminal {
    let args = format!("{} {more}", prompt.args);
    let mut terminal = Terminal::open(Folder::new(), 80, variables, &args);
    terminal.wait_for_prompt(prompt.words);
    terminal
}

/// If a graph had been wrapped to fit, part of a curve would be on a line without the y axis.
fn is_wrapped_curve(line: &str) -> bool {
    let has_braille = line.contains(|c| ('\u{2801}'..='\u{28ff}').contains(&c));
    let is_legend = line.contains("⠒⠒ ") || line.contains("⠂⠂ ");
    has_braille && !is_legend && !line.contains(['│', '┤'])
}

#[test]
fn output_fits_windows_from_40_to_200_columns() {
    let mut runs = Vec::new();
    for screen in screens_and_help() {
        for columns in [40, 57, 200] {
            runs.push((start_screen(screen, columns, ""), columns));
        }
    }
    for (mut terminal, columns) in runs {
        assert_eq!(terminal.exit_code(), 0, "{}", terminal.transcript());
        let text = terminal.transcript();
        assert!(width(&text) <= columns.into(), "{columns} columns:\n{text}");
        assert!(!text.lines().any(is_wrapped_curve), "{text}");
    }
}

#[test]
fn a_terminal_gets_colour() {
    let cases = [("", true), ("NO_COLOR=1", false), ("TERM=dumb", false)];
    // Program 7 has colour only in its graph.
    let screen = PROGRAM.screens[usize::from(NAME == "p7-roll-simulator")];
    let terminals = cases.map(|(variables, _)| start_screen(screen, 80, variables));
    for (mut terminal, (variables, has_colour)) in terminals.into_iter().zip(cases) {
        assert_eq!(terminal.exit_code(), 0);
        assert_eq!(terminal.has_had_colour(), has_colour, "{variables}");
        for file in terminal.folder.names() {
            assert!(!terminal.folder.read(&file).contains('\x1b'), "{file}");
        }
    }
}

#[test]
fn every_prompt_falls_back_to_reading_lines() {
    for prompt in prompts() {
        for redirection in ["", "2> log"] {
            let mut terminal = reach(&prompt, "TERM=dumb", redirection);
            terminal.type_in("%\n").wait_for("Sorry").type_in(prompt.answers);
            assert_eq!(terminal.exit_code(), 0, "{}", terminal.screen());
            assert!(!terminal.screen().contains('\x1b'), "{}", terminal.screen());
        }
    }
}

#[test]
fn q_quits_at_every_question() {
    let cases = [("", ""), ("", "2> log"), ("NO_COLOR=1", "--ascii"), ("TERM=dumb", "")];
    for prompt in prompts() {
        for (variables, more) in cases {
            let mut terminal = reach(&prompt, variables, more);
            assert_eq!(terminal.type_in("q\n").exit_code(), 0, "{} {more}", prompt.args);
            assert!(terminal.is_restored());
            if !variables.is_empty() {
                assert!(!terminal.has_had_colour());
            }
            if more == "--ascii" {
                assert!(terminal.screen().is_ascii(), "{}", terminal.screen());
            }
        }
    }
}

#[test]
fn with_output_redirected_only_needed_questions_are_asked() {
    for prompt in prompts() {
        let mut terminal = Terminal::run(&format!("{} > output", prompt.args));
        if !prompt.is_follow_up() {
            terminal.wait_for_prompt(prompt.words).type_in(prompt.answers);
        }
        assert_eq!(terminal.exit_code(), 0);
        let output = terminal.folder.read("output");
        assert!(!output.is_empty() && !output.contains(prompt.words), "{output}");
        assert!(!has_control_characters(&output), "{output}");
    }
}

#[test]
fn follow_ups_are_never_asked_with_json() {
    for prompt in prompts().into_iter().filter(Prompt::is_follow_up) {
        assert_eq!(Terminal::run(&format!("{} --json", prompt.args)).exit_code(), 0);
    }
}

#[test]
fn the_end_of_input_ends_every_prompt() {
    for prompt in prompts() {
        // Each press ends one question, and others may follow.
        assert_eq!(reach(&prompt, "TERM=dumb", "").type_in(&CTRL_D.repeat(20)).exit_code(), 0);
    }
}

#[test]
fn every_way_out_of_a_prompt_restores_the_terminal() {
    let assert_ends_cleanly = |terminal: &mut Terminal, exit_code: i32| {
        assert_eq!(terminal.exit_code(), exit_code);
        assert!(terminal.is_restored() && terminal.folder.names().is_empty());
    };
    for prompt in prompts() {
        assert_ends_cleanly(reach(&prompt, "", "").type_in("1").type_in(CTRL_C), 130);
        assert_ends_cleanly(reach(&prompt, "TERM=dumb", "").type_in(CTRL_C), 130);
        for (signal, exit_code) in [(Signal::INT, 130), (Signal::TERM, 143), (Signal::HUP, 129)] {
            assert_ends_cleanly(reach(&prompt, "", "").signal(signal), exit_code);
        }
    }
}
