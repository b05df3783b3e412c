//! Job control, and signals that the parent process ignores.

use super::terminal::Signal;
use super::{command, start_script};

const CTRL_Z: &str = "\x1a";

/// `set -m` turns on job control, as in an interactive shell.
fn with_job_control(program: &str, after_ctrl_z: &str) -> String {
    format!("exec bash -c 'set -m; \"$@\"; {after_ctrl_z}' bash {}", command(program))
}

#[test]
fn a_suspended_run_can_finish_in_the_background() {
    let script = with_job_control("work", "bg; touch finish; wait $!; echo exit $?");
    let mut terminal = start_script(&script);
    terminal.wait_for("working").type_in(CTRL_Z);
    assert_eq!(terminal.exit_code(), 0);
    terminal.shows("finished").shows("exit 0");
}

#[test]
fn a_menu_in_the_background_waits_until_it_is_in_the_foreground_again() {
    let script = with_job_control("menu", "bg; wait %1; echo waiting; fg");
    let mut terminal = start_script(&script);
    terminal.wait_for("Quit (q)").type_in(CTRL_Z);
    terminal.wait_for("> Apples").type_in("j\n").wait_for("chose Some('b')");
    let transcript = terminal.transcript();
    assert!(transcript.find("waiting").unwrap() < transcript.rfind("> Apples").unwrap());
}

#[test]
fn a_suspended_program_can_be_killed() {
    let mut terminal = super::start("menu");
    terminal.wait_for("Quit (q)").type_in(CTRL_Z).wait_until_stopped();
    assert_eq!(terminal.signal(Signal::TERM).signal(Signal::CONT).exit_code(), 143);
    assert!(terminal.is_restored());
}

#[test]
fn a_signal_that_the_parent_ignores_stays_ignored() {
    let mut terminal =
        start_script(&format!("trap '' HUP INT QUIT TERM TSTP; exec {}", command("menu")));
    terminal.wait_for("Quit (q)");
    for signal in [Signal::HUP, Signal::INT, Signal::QUIT, Signal::TERM, Signal::TSTP] {
        terminal.signal(signal);
    }
    terminal.type_in("j").wait_for("> Berries").type_in("\n").wait_for("Name?");
    assert_eq!(terminal.type_in("Ann\n").exit_code(), 0);
}

#[test]
fn ignoring_one_signal_leaves_the_others_handled() {
    let mut terminal = start_script(&format!("trap '' HUP; exec {}", command("menu")));
    assert_eq!(terminal.wait_for("Quit (q)").signal(Signal::TERM).exit_code(), 143);
    assert!(terminal.is_restored());
}
