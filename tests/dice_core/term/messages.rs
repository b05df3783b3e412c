//! The notes and hints that every program gives.

use super::{Folder, Output, run_in};

fn run(program: &str) -> Output {
    run_in(&Folder::new(), program, "")
}

#[test]
fn a_title_gets_a_note_only_if_no_graph_shows_it() {
    run("text --title Mine").tells("--title has no effect here, as there is no graph").text();
    assert_eq!(run("graph --title Mine").shows("Mine").err, "");
    assert_eq!(run("text").err, "");
}

#[test]
fn a_picture_gets_a_note_only_if_there_is_no_graph() {
    run("text --svg x.svg").tells("--svg has no effect here, as there is no graph").text();
    assert_eq!(run("graph --svg x.svg --title Mine --json --ascii").err.matches("note").count(), 0);
}

#[test]
fn an_argument_that_a_windows_shell_has_changed_gets_a_hint() {
    run("text --rolls '1 000'").fails(2, "hint: an argument starts with a single quote");
    run("graph --title 'Mine'").tells("use double quotes").text();
    run("text --rolls 1,0").fails(2, "hint: PowerShell changes an unquoted 1,000 to 1,0");
    assert!(!run("text --rolls 1,5").fails(2, "ambiguous").err.contains("hint"));
}
