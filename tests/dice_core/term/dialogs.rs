//! Menus, yes-or-no questions and single keys.

use super::terminal::Signal;
use super::{Folder, Terminal, command, start};

const QUIT: &str = "Quit (q)";
const DOWN: &str = "\x1b[B";
const CTRL_D: &str = "\x04";
const CTRL_Z: &str = "\x1a";
const CTRL_BACKSLASH: &str = "\x1c";

#[test]
fn a_menu_takes_its_own_keys_and_leaves_later_ones_for_the_next_question() {
    for (keys, choice) in [
        (format!("{DOWN}\n"), "Some('b')"),
        ("é\x1b[1;5Cj ".into(), "Some('b')"),
        (format!("{DOWN}{DOWN}\n"), "None"),
        ("q".into(), "None"),
    ] {
        let mut terminal = start("menu");
        terminal.wait_for(QUIT).type_in(&format!("{keys}Ann"));
        terminal.wait_to_see("Name?").shows(&format!("chose {choice}"));
        terminal.type_in("\n").wait_for("hello Ann");
    }
}

#[test]
fn escape_and_the_end_of_input_close_a_menu() {
    for key in ["\x1b", CTRL_D] {
        start("menu").wait_for(QUIT).type_in(key).wait_for("chose None");
    }
}

#[test]
fn a_yes_or_no_question_takes_its_default_at_the_end_of_input() {
    for (keys, answer) in [("yes\n", true), ("\n", false), ("q\n", false), (CTRL_D, false)] {
        let mut terminal = start("offer");
        terminal.wait_for("[y/N]").type_in(keys).wait_for(&format!("answered {answer}"));
        assert!(terminal.exit_code() == 0 && terminal.is_restored());
    }
}

#[test]
fn a_window_of_one_or_two_rows_gets_a_typed_menu() {
    for rows in [1, 2] {
        let mut terminal = Terminal::shell(Folder::new(), 80, rows, &command("menu"));
        terminal.wait_for("A number").type_in("2\n").wait_for("chose Some('b')");
    }
    let mut terminal = Terminal::shell(Folder::new(), 80, 3, &command("menu"));
    terminal.wait_for("> Apples").type_in("j\n").wait_for("chose Some('b')");
}

#[test]
fn an_open_menu_becomes_a_typed_one_when_the_window_shrinks() {
    let mut terminal = start("menu");
    terminal.wait_for(QUIT).resize(80, 2).wait_for("A number");
    terminal.type_in("2\n").wait_for("chose Some('b')");
    assert!(!terminal.transcript().contains("panicked"));
}

#[test]
fn ctrl_z_suspends_a_dialog_which_is_then_drawn_again_as_it_was() {
    for (program, prompt, key, redrawn, result) in [
        ("menu", QUIT, "j", "> Berries", "chose Some('b')"),
        ("offer", "[y/N]", "y", "Again? [y/N]", "answered true"),
    ] {
        let mut terminal = start(program);
        terminal.wait_for(prompt).type_in(key).wait_for(&redrawn[..6]);
        terminal.type_in(CTRL_Z).wait_until_stopped();
        assert!(terminal.is_restored());
        terminal.signal(Signal::CONT).wait_for(redrawn).type_in("\n").wait_for(result);
    }
}

#[test]
fn ctrl_backslash_ends_a_dialog_and_restores_the_terminal() {
    for (program, prompt) in [("menu", QUIT), ("offer", "[y/N]")] {
        let mut terminal = super::start_script(&format!("ulimit -c 0; exec {}", command(program)));
        let exit_code = terminal.wait_for(prompt).type_in(CTRL_BACKSLASH).exit_code();
        assert_eq!(exit_code, 128 + Signal::QUIT.as_raw());
        assert!(terminal.is_restored());
    }
}

#[test]
fn an_offered_value_may_be_typed_at_once_or_after_a_yes() {
    for (lines, more) in [
        ("2k\n", "Some(2000)"),
        ("yes\n7\n", "Some(7)"),
        ("y\n\n", "Some(5)"),
        ("what\n3\n", "Some(3)"),
        ("no\n", "None"),
        ("\n", "None"),
        (CTRL_D, "None"),
    ] {
        let mut terminal = start("offer-with");
        terminal.wait_for("More? [y/N]").type_in(lines).wait_for(&format!("more: {more}"));
        assert_eq!(terminal.transcript().contains("How many? [5]"), lines.starts_with('y'));
    }
    super::run_in(&Folder::new(), "offer-with", "yes\n").shows("more: None");
}

#[test]
fn any_key_ends_the_wait_for_one() {
    for (key, seen) in [("X", "'x'"), ("\n", r"'\n'"), (DOWN, r"'\u{1b}'"), (CTRL_D, "'q'")] {
        start("any-key").wait_for("Press a key").type_in(key).wait_for(&format!("Some({seen})"));
    }
}

#[test]
#[should_panic(expected = "no \"Second\"")]
fn the_harness_does_not_accept_words_from_a_later_frame() {
    let script = r"printf 'First\n\033[1ASecond\n'; exec sleep 60";
    super::start_script(script).wait_to_see("First").shows("Second");
}
