//! Reading real rolls: four times the file should take four times as long.
#![allow(clippy::print_stdout)]

mod stopwatch;

use std::io::Write;
use std::process::{Command, Stdio};

const ROLLS: usize = 1_000_000;

/// The program is timed whole, start-up and verdict included.
fn read(file: &str) {
    let mut program = Command::new(env!("CARGO_BIN_EXE_p4-dice-graph"));
    program.args(["--dice", "d20", "--data", "-"]).stdin(Stdio::piped()).stdout(Stdio::null());
    let mut child = program.spawn().expect("it starts");
    child.stdin.take().expect("a pipe").write_all(file.as_bytes()).expect("it reads");
    assert!(child.wait().expect("it ends").success());
}

fn main() {
    for (layout, header, before, after) in [
        ("list", "", "", "\n"),
        ("one line", "", "", " "),
        ("dated log", "Date,Name,Roll\n", "2026-03-01 10:11:12,Ann Lee,", "\n"),
    ] {
        let [quarter, whole] = [ROLLS / 4, ROLLS].map(|rolls| {
            let rows = (0..rolls).map(|roll| format!("{before}{}{after}", roll * 7 % 20 + 1));
            header.to_owned() + &String::from_iter(rows)
        });
        let [short, long] =
            stopwatch::best_times(5, [&mut || read(&quarter), &mut || read(&whole)]);
        println!(
            "{layout:<10} a million rolls {long:.2} s, {:.1} times a quarter as many",
            long / short
        );
    }
}
