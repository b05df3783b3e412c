//! What the four experiments owe their user besides: threads, CSV, pictures and progress.

use crate::PROGRAM;
use crate::support::{Folder, run};

fn sized(trials: &str, more: &str) -> String {
    format!("{} {trials} --seed 3 {more}", PROGRAM.counts[0].0)
}

#[test]
fn the_counts_are_the_same_on_any_number_of_threads() {
    let alone = run(&sized("2,345,678", "--json --threads 1")).json();
    for threads in ["2", "7", "1024"] {
        assert_eq!(run(&sized("2,345,678", &format!("--json --threads {threads}"))).json(), alone);
    }
    for threads in ["0", "1025"] {
        run(&sized("10", &format!("--threads {threads}"))).fails(2, "from 1 to 1,024");
    }
}

#[test]
fn tiny_runs_still_draw_their_graph() {
    for trials in ["1", "2", "3", "101"] {
        let tiny = run(&sized(trials, ""));
        assert!(tiny.text().contains("└─") && !tiny.text().contains("NaN"), "{}", tiny.out);
    }
}

#[test]
fn csv_is_one_table_with_a_header() {
    let csv = run(&sized("1000", "--csv"));
    let rows: Vec<Vec<&str>> = csv.text().lines().map(|line| line.split(',').collect()).collect();
    assert!(rows[0].contains(&"count") && rows[0].contains(&"exact"));
    assert!(rows.iter().all(|row| row.len() == rows[0].len()));
    assert_eq!([rows[0][0], rows[1][0]], ["seed", "3"]);
    run(&sized("1000", "--csv --json")).fails(2, "cannot be used with");
}

#[test]
#[cfg(unix)]
fn a_long_run_shows_progress_and_stops_at_ctrl_c() {
    let mut terminal = crate::support::terminal::Terminal::run(&sized("1e12", "--threads 1"));
    assert_eq!(terminal.wait_for("% ").type_in("\x03").exit_code(), 130);
    assert!(terminal.is_restored() && terminal.screen().contains(" left"));
}

#[test]
fn the_same_seed_saves_the_same_picture_whatever_else_is_printed() {
    let folder = Folder::new();
    let pictures = ["", "--json", "--csv --threads 1"].map(|more| {
        let shown = folder.run(&sized("1000", &format!("--svg graph.svg {more}")), "");
        assert_eq!(shown.text(), run(&sized("1000", more)).text());
        folder.read("graph.svg")
    });
    assert!(
        pictures.iter().all(|picture| *picture == pictures[0]) && folder.names() == ["graph.svg"]
    );
    assert!(pictures[0].contains(">Seed 3") && pictures[0].ends_with("</svg>\n"));
    // A run this long would outlast the test, so the refusal must come first.
    run(&sized("1e12", "--svg no/such/graph.svg")).fails(1, "cannot write no/such/graph.svg");
}
