//! Ctrl-C, job control, and signals that the parent process ignores.

use super::terminal::Signal;
use super::{Folder, Terminal, command, start, start_script};

const CTRL_C: &str = "\x03";
const CTRL_Z: &str = "\x1a";
const CTRL_BACKSLASH: &str = "\x1c";

/// Runs a script in bash, in which `"$@"` is the program.
fn in_bash(program: &str, script: &str) -> Terminal {
    start_script(&format!("exec bash -c '{script}' bash {}", command(program)))
}

#[test]
fn ctrl_c_stops_the_loop_of_a_script_whatever_the_program_is_doing() {
    for (program, words) in
        [("work", "working"), ("menu", "Quit (q)"), ("offer", "Again?"), ("any-key", "Press a key")]
    {
        let mut terminal = in_bash(program, r#"for i in 1 2 3; do "$@"; echo next; done"#);
        assert_eq!(terminal.wait_for(words).type_in(CTRL_C).exit_code(), 130, "{program}");
        assert!(terminal.is_restored() && !terminal.transcript().contains("next"), "{program}");
    }
}

#[test]
fn ctrl_c_during_a_save_ends_the_program_and_leaves_a_whole_file() {
    for program in ["interrupted-save", "key-and-interrupted-save"] {
        let folder = Folder::new();
        folder.write("kept", "old");
        let script = format!("exec {}", command(&format!("{program} --save kept")));
        let mut terminal = Terminal::shell(folder, 80, 24, &script);
        if program.starts_with("key") {
            terminal.wait_for("Press a key").type_in("x");
        }
        assert_eq!(terminal.exit_code(), 130, "{program}");
        assert!(["old", "new"].contains(&terminal.folder.read("kept").as_str()));
        assert!(terminal.is_restored());
    }
}

#[test]
fn ctrl_backslash_ends_the_wait_for_a_key_and_restores_the_terminal() {
    let mut terminal = start_script(&format!("ulimit -c 0; exec {}", command("any-key")));
    let exit_code = terminal.wait_for("Press a key").type_in(CTRL_BACKSLASH).exit_code();
    assert_eq!(exit_code, 128 + Signal::QUIT.as_raw());
    assert!(terminal.is_restored());
}

#[test]
fn ctrl_z_suspends_the_wait_for_a_key_which_is_then_drawn_again() {
    let mut terminal = Terminal::job(&command("any-key"));
    assert!(terminal.wait_for("Press a key").suspend().is_restored());
    terminal.resume().wait_for("Press a key").type_in("x").wait_for("pressed Some('x')");
}

#[test]
fn ctrl_z_does_nothing_where_no_shell_could_continue_the_program() {
    start("any-key").wait_for("Press a key").type_in(CTRL_Z).type_in("x").wait_for("Some('x')");
}

#[test]
fn a_suspended_run_can_finish_in_the_background() {
    let mut terminal = in_bash("work", r#"set -m; "$@"; bg; : >finish; wait $!; echo exit $?"#);
    terminal.wait_for("working").type_in(CTRL_Z);
    assert_eq!(terminal.exit_code(), 0);
    terminal.shows("finished").shows("exit 0");
}

#[test]
fn a_menu_in_the_background_waits_until_it_is_in_the_foreground() {
    let mut terminal = in_bash("menu", r#"set -m; "$@" & wait %1; echo waiting; fg"#);
    terminal.wait_for("> Apples").type_in("j\n").wait_for("chose Some('b')");
    let transcript = terminal.transcript();
    assert!(transcript.find("waiting").unwrap() < transcript.find("> Apples").unwrap());
}

#[test]
fn a_suspended_program_can_be_killed() {
    let script = r#"set -m; "$@"; kill %1; while kill -0 %1; do sleep 0.01; done; echo gone"#;
    let mut terminal = in_bash("any-key", script);
    assert!(terminal.wait_for("Press a key").type_in(CTRL_Z).wait_for("gone").is_restored());
}

#[test]
fn a_run_under_nohup_keeps_ignoring_the_signals_that_its_parent_ignores() {
    let mut terminal =
        start_script(&format!("trap '' HUP INT QUIT TERM; exec {}", command("work")));
    terminal.wait_for("working");
    for signal in [Signal::HUP, Signal::INT, Signal::QUIT, Signal::TERM] {
        terminal.signal(signal);
    }
    terminal.folder.write("finish", "");
    assert_eq!(terminal.wait_for("finished").exit_code(), 0);
}

#[test]
fn a_signal_after_a_menu_ends_the_program_as_before_it() {
    let mut terminal = start("menu");
    terminal.wait_for("Quit (q)").type_in("q").wait_for("Name?");
    assert_eq!(terminal.signal(Signal::TERM).exit_code(), 143);
    assert!(terminal.is_restored());
}
