//! What the four experiments owe their user besides: threads, CSV and progress.

use crate::PROGRAM;
use crate::support::run;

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
