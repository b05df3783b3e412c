//! Tests that the four experiments (p1, p2, p4 and p5) must pass: threads, CSV, pictures, progress.

use crate::PROGRAM;
use crate::support::{Folder, NAME, run};

/// The arguments for a seeded run of this many trials.
fn args(trials: &str, more: &str) -> String {
    let (trials_flag, _) = PROGRAM.counts[0];
    format!("{trials_flag} {trials} --seed 3 {more}")
}

#[test]
fn the_counts_are_the_same_on_any_number_of_threads() {
    let result = |threads: u32| run(&args("2,345,678", &format!("--json --threads {threads}")));
    let on_one_thread = result(1).json();
    for threads in [2, 7, 1024] {
        assert_eq!(result(threads).json(), on_one_thread);
    }
    for threads in [0, 1025] {
        result(threads).fails(2, "from 1 to 1,024");
    }
}

#[test]
fn tiny_runs_still_draw_their_graph() {
    for trials in ["1", "2", "3", "101"] {
        let tiny = run(&args(trials, ""));
        assert!(tiny.text().contains("└─") && !tiny.text().contains("NaN"), "{}", tiny.out);
    }
}

#[test]
fn csv_is_one_table_with_a_header() {
    let csv = run(&args("1000", "--csv"));
    let rows: Vec<Vec<&str>> = csv.text().lines().map(|line| line.split(',').collect()).collect();
    let header = &rows[0];
    assert!(header.contains(&"count") && header.contains(&"exact"));
    assert!(rows.iter().all(|row| row.len() == header.len()));
    assert_eq!([header[0], rows[1][0]], ["seed", "3"]);
    run(&args("1000", "--csv --json")).fails(2, "cannot be used with");
}

#[test]
#[cfg(unix)]
fn a_long_run_shows_progress_and_ctrl_c_stops_it_and_the_loop_around_it() {
    let run = format!("\"$0\" {}", args("1T", "--threads 1"));
    let script = format!("exec bash -c 'for i in 1 2 3; do {run}; done' \"$0\"");
    let mut terminal = crate::support::terminal::Terminal::shell(Folder::new(), 80, 24, &script);
    assert_eq!(terminal.wait_for("% ").type_in("\x03").exit_code(), 130);
    assert!(terminal.is_restored() && terminal.screen().contains(" left"));
}

#[test]
fn the_same_seed_saves_the_same_picture_whatever_else_is_printed() {
    let folder = Folder::new();
    let pictures = ["", "--json", "--csv --threads 1"].map(|more| {
        let with_picture = folder.run(&args("1000", &format!("--svg graph.svg {more}")), "");
        assert_eq!(with_picture.text(), run(&args("1000", more)).text());
        folder.read("graph.svg")
    });
    assert!(pictures.iter().all(|picture| *picture == pictures[0]));
    assert!(pictures[0].contains(">Seed 3") && pictures[0].ends_with("</svg>\n"));
    assert_eq!(folder.names(), ["graph.svg"]);
}

#[test]
fn a_picture_that_cannot_be_saved_is_refused_before_the_run() {
    // A run this long would outlast the test.
    run(&args("1e12", "--svg no/such/graph.svg")).fails(1, "cannot write no/such/graph.svg");
}

#[test]
fn a_picture_never_replaces_another_kind_of_file() {
    let folder = Folder::new();
    folder.write("thesis.docx", "PK\x03\x04");
    folder.run(&args("1e12", "--svg thesis.docx"), "").fails(2, "is not an SVG picture");
    assert_eq!(folder.read("thesis.docx"), "PK\x03\x04");
}

#[test]
fn png_is_saved_with_its_feature_and_refused_without() {
    let folder = Folder::new();
    let output = folder.run(&args("1000", "--png graph.png"), "");
    if cfg!(feature = "png") {
        assert_eq!(output.text(), run(&args("1000", "")).text());
        assert!(std::fs::read(folder.path("graph.png")).unwrap().starts_with(b"\x89PNG"));
    } else {
        output.fails(2, &format!("cargo run -p {NAME} --features png --"));
        assert!(folder.names().is_empty());
    }
}
