//! Menus, yes-or-no questions and single keys.

use super::{Folder, Terminal, command, start};

const QUIT: &str = "Quit (q)";
const DOWN: &str = "\x1b[B";
const CTRL_D: &str = "\x04";

#[test]
fn a_menu_takes_its_own_keys_and_leaves_later_ones_for_the_next_question() {
    for (keys, choice) in [
        (format!("{DOWN}\n"), "Some('b')"),
        ("éj ".into(), "Some('b')"),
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
fn escape_closes_a_menu() {
    start("menu").wait_for(QUIT).type_in("\x1b").wait_for("chose None");
}

#[test]
fn a_menu_of_long_cyrillic_items_keeps_its_question_in_view() {
    // With its question and Quit, a menu of 20 items just fits, and a longer one has pages.
    for items in [3, 20, 21, 60] {
        let mut terminal = start(&format!("long-menu --rolls {items}"));
        terminal.wait_to_see("> 1 столбец").type_in("jj").wait_to_see("> 3 столбец");
        terminal.shows("Which column? Take your time.");
        assert_eq!(terminal.visible().contains("[Page 1/"), items > 20);
        terminal.type_in("kkk").wait_to_see("> Quit (q)").shows("Which column?");
        terminal.type_in("k\n").wait_for(&format!("chose Some({})", items - 1));
    }
}

#[test]
fn a_yes_or_no_question_takes_its_default_at_the_end_of_input() {
    for (keys, answer) in [("yes\n", true), ("what\nY\n", true), ("\n", false), (CTRL_D, false)] {
        let mut terminal = start("offer");
        terminal.wait_for("(yes/no) [no]").type_in(keys).wait_for(&format!("answered {answer}"));
        assert!(terminal.exit_code() == 0 && terminal.is_restored());
    }
}

#[test]
fn q_quits_even_where_any_answer_would_do() {
    let quit = super::run_in(&Folder::new(), "menu", "Q\n");
    assert!(quit.err.contains("Name?") && !quit.text().contains("hello"), "{quit:?}");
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
    terminal.wait_for(QUIT).resize(80, 2).type_in("j").wait_for("A number");
    terminal.type_in("2\n").wait_for("chose Some('b')");
    assert!(!terminal.transcript().contains("panicked"));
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
