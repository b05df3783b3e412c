//! Program 7, end to end.
#![allow(clippy::unwrap_used)]

#[cfg(unix)]
#[path = "support/saving.rs"]
mod saving;
mod support;

use serde_json::json;
use support::{Folder, Program, read_crate_file, run};

const PROGRAM: Program = Program {
    screens: &[("", "yes\n"), ("--past no --graph --faces 6,6,6,6,6,6,6,6,6,6,6", "")],
    prompts: &[("", "Show the past run?", "yes\n")],
    counts: &[],
};

const SNAPSHOTS: &[support::Snapshot] =
    &[("assignment", "", "yes\n"), ("assignment_json", "--json", "yes\n")];

#[cfg(unix)]
const SAVES: (&str, &str, (&str, &str)) =
    ("--file kept", "yes\\n", ("*** Program Output of", "--seed)\n"));

const FILE: &str = "myoutput.txt";
const TITLE: &str = "New Dice-Roll Simulator Run:";

/// A file that version 1 saved.
const RELEASED_RUN: &str = "\
*** Program Output of 2026-12-25 at 17:36 ***
Show the past run? (yes/no/quit) [no]: yes
There is no past run yet: myoutput.txt does not exist.
New Dice-Roll Simulator Run:
The side initially up is 3
The dice rolled a 5
The dice rolled a 3
The dice rolled a 2
The dice rolled a 5
The dice rolled a 3
The dice rolled a 5
The dice rolled a 6
The dice rolled a 3
The dice rolled a 3
The dice rolled a 6
Number of 6 rolls: 2
side 1 │ 0 rolls
side 2 │██ 1 roll
side 3 │████████ 4 rolls
side 4 │ 0 rolls
side 5 │██████ 3 rolls
side 6 │████ 2 rolls
Expected number of sixes: 10/6 = 1.67. At least 95% of runs give 0 to 4.
Seed 1 (replay with --seed)
";

#[test]
fn ten_rolls_are_shown_and_the_initial_side_is_not_counted() {
    let faces = "--faces 6,6,1,2,6,3,6,4,6,5,6";
    let lines =
        [6, 1, 2, 6, 3, 6, 4, 6, 5, 6].map(|side| format!("The dice rolled a {side}\n")).concat();
    let shown = run(faces);
    assert!(shown.text().starts_with(&format!(
        "{TITLE}\nThe side initially up is 6\n{lines}Number of 6 rolls: 5\n"
    )));
    assert!(shown.text().ends_with("rolls: 5\nExpected number: 10/6 = 1.67\n"));
    run(&format!("{faces} --graph")).shows("side 6 │██████████ 5 rolls").shows("0 to 4 times");
    let expected =
        json!({"seed": 1, "initial": 6, "rolls": [6, 1, 2, 6, 3, 6, 4, 6, 5, 6], "sixes": 5});
    assert_eq!(run(&format!("{faces} --json --seed 1")).json(), expected);
    run("--faces 1,2,3,4,5,6,1,2,3,4").fails(2, "eleven");
}

#[test]
fn the_file_is_the_header_and_then_the_identical_output() {
    let folder = Folder::new();
    folder.write(FILE, "an older run\n".repeat(99));
    let now = || chrono::Local::now().format("*** Program Output of %F at %R ***").to_string();
    let (before, shown, after) = (now(), folder.run("", "no\n"), now());
    let saved = folder.read(FILE);
    let (header, rest) = saved.split_once('\n').unwrap();
    assert!(header == before || header == after, "{header}");
    // In a pipe, the question and its answer are on standard error.
    assert_eq!(shown.err, "Show the past run? (yes/no/quit) [no]: no\n");
    assert_eq!(rest, shown.err.clone() + shown.text());
}

#[test]
#[cfg(unix)]
fn the_header_is_in_local_time() {
    let times = Folder::new().shell(
        "export TZ=XXX-13; date '+%F at %R'; \"$0\" >&2; date '+%F at %R'; head -1 myoutput.txt",
    );
    let [before, after, header] = times.text().lines().collect::<Vec<_>>()[..] else {
        panic!("{times:?}")
    };
    assert!(header.contains(before) || header.contains(after), "{times:?}");
}

#[test]
fn the_past_run_is_shown_then_a_new_one_which_alone_is_saved() {
    for (flag, answer) in [("", "yes\n"), ("", " Y\r\n"), ("--past yes", "")] {
        let folder = Folder::new();
        folder.run("--seed 1", "").text();
        let past = folder.read(FILE);
        let shown = folder.run(&format!("--seed 2 {flag}"), answer);
        let new = shown.text().strip_prefix(&format!("{past}\n")).unwrap();
        assert!(new.starts_with(TITLE) && new.contains("Seed 2"));
        let saved = folder.read(FILE);
        let mut lines = saved.split_inclusive('\n').skip(1);
        if !answer.is_empty() {
            assert!(lines.next().unwrap().ends_with("[no]: yes\n"));
        }
        assert_eq!(lines.collect::<String>(), new);
    }
}

#[test]
#[cfg(unix)]
fn the_past_run_and_then_the_new_one_are_each_whole_on_the_screen() {
    let folder = Folder::new();
    let new = run("--seed 2").out;
    // The longest run there is: it has the question, and the message that there is no past run.
    let past = folder.run("--seed 1", "yes\n").out;
    let mut terminal = support::terminal::Terminal::open(folder, 80, "", "--seed 2");
    terminal.wait_for("past run?").type_in("y\n").wait_to_see("Enter for the new run");
    terminal.shows("*** Program Output").shows(&support::unwrapped(&past));
    assert_eq!(terminal.type_in("\n").exit_code(), 0);
    terminal.shows(&support::unwrapped(&new));
}

#[test]
#[cfg(unix)]
fn a_past_run_is_never_split_into_pages_and_q_leaves_it_alone() {
    let folder = Folder::new();
    folder.write(FILE, RELEASED_RUN);
    let mut terminal = support::terminal::Terminal::open(folder, 80, "", "--past yes");
    terminal.wait_to_see("Press Enter").shows("--seed) Press Enter for the new run");
    assert_eq!(terminal.type_in("q\n").exit_code(), 0);
    assert_eq!(terminal.folder.read(FILE), RELEASED_RUN);
}

#[test]
fn a_run_that_an_earlier_release_saved_is_shown_whole_and_replaced() {
    let in_notepad = format!("\u{feff}{}", RELEASED_RUN.replace('\n', "\r\n"));
    for (name, saved) in [(FILE, RELEASED_RUN), ("mine", RELEASED_RUN), ("mine", &in_notepad)] {
        let folder = Folder::new();
        folder.write(name, saved);
        let shown = folder.run(&format!("--past yes --seed 2 --file {name}"), "");
        assert!(shown.text().starts_with(RELEASED_RUN) && folder.read(name).contains("Seed 2"));
    }
}

#[test]
fn another_file_is_refused_before_the_question_and_kept() {
    let folder = Folder::new();
    folder.write("notes.txt", "Buy dice.");
    let refused = folder.run("--file notes.txt", "yes\n");
    refused.fails(2, "notes.txt exists and is not a run of this program");
    assert!(refused.out.is_empty() && !refused.err.contains("past run?"));
    assert_eq!(folder.read("notes.txt"), "Buy dice.");
}

#[test]
fn no_file_yet_is_a_plain_message() {
    let folder = Folder::new();
    let shown = folder.run("", "yes\n");
    assert!(!shown.shows("no past run yet").shows(TITLE).err.contains("error"));
    assert!(folder.read(FILE).contains("[no]: yes\nThere is no past run yet"));
}

#[test]
fn quitting_at_the_question_changes_nothing() {
    for (answer, code) in [("quit\n", 0), ("what\n", 2)] {
        let folder = Folder::new();
        folder.write(FILE, "old");
        assert_eq!((folder.run("", answer).code, folder.read(FILE)), (Some(code), "old".into()));
    }
}

#[test]
fn a_past_run_is_shown_as_text_however_it_was_saved() {
    let utf16 = Vec::from_iter("\u{feff}café\r\nend\r\n".encode_utf16().flat_map(u16::to_le_bytes));
    for (saved, shown) in [
        ("\u{feff}café\r\nend\r\n".as_bytes(), "café\nend\n\n"),
        (&utf16, "café\nend\n\n"),
        (b"caf\xe9\nend", "caf\u{fffd}\nend\n\n"),
        (b"", "There is no past run: myoutput.txt is empty.\n"),
        (b"\x1b[2J\x07\n", "\\u{1b}[2J\\u{7}\n\n"),
        (
            &vec![b'x'; (16 << 20) + 1],
            "The past run in myoutput.txt cannot be shown: it is larger than the limit of 16\nMiB.\n",
        ),
    ] {
        let folder = Folder::new();
        folder.write(FILE, saved);
        assert_eq!(folder.run("--past yes", "").text().split(TITLE).next(), Some(shown));
        assert!(folder.read(FILE).contains(TITLE));
    }
}

#[test]
fn a_file_that_can_be_neither_read_nor_written_does_not_stop_the_run() {
    let shown = run("--past yes --file .");
    assert!(shown.fails(1, "cannot write .").out.contains("Number of 6 rolls"));
}

/// The lines of a console session, without the date and time of any header.
fn without_times(text: &str) -> Vec<&str> {
    let header = "*** Program Output of";
    text.trim_end()
        .lines()
        .map(|line| if line.starts_with(header) { header } else { line })
        .collect()
}

#[test]
fn the_runs_at_the_end_of_the_driver_are_real() {
    let source = read_crate_file("src/driver.rs");
    assert!(source.starts_with("//! Program 7"));
    let comment = source.rsplit_once("/*").unwrap().1.strip_suffix("\n*/\n").unwrap();
    assert!(comment.contains("[no]: yes\n*** Program Output"), "no run shows a past run");
    let sessions: Vec<&str> = comment.split("\n$ echo ").skip(1).collect();
    assert_eq!(sessions.len(), 3);
    let folder = Folder::new();
    for session in sessions {
        let (command, pasted) = session.split_once('\n').unwrap();
        let (answer, args) = command.split_once(" | p7-roll-simulator ").unwrap();
        let real = folder.run(args, answer);
        assert_eq!(without_times(&(real.err.clone() + real.text())), without_times(pasted));
    }
}
