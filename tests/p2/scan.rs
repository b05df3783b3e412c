//! `--for`: tables of odds.

use serde_json::json;

use crate::support::{Folder, run};
use crate::{each, with_dice};

const A_SIX: &str = "count({n}d6, 6) >= 1";

/// One turn of Pig that stops at `{k}` points.
const PIG_TURN: &str =
    "let t = (let r = d6; if r = 1 then 0 else t + r) until t = 0 or t >= {k}; t";

#[test]
fn a_cell_is_the_chance_of_a_question_or_else_the_mean() {
    let json = with_dice(A_SIX, "--for n=1..4 --exact --json").json();
    assert_eq!(each(&json["scan"], "/mean/fraction"), ["1/6", "11/36", "91/216", "671/1296"]);
    assert_eq!(json["scan"][2]["values"], json!({"n": 3}));
    assert!(json["scan"][2]["sample"].is_null());
    with_dice(A_SIX, "--for n=1..4 --exact").shows("4 51.77% 671/1296");
    run("--dice d{s}+{b} --for s=4,20 --for b=-1 --exact")
        .shows("The mean of")
        .shows("4 1.50 20 9.50");
}

#[test]
fn the_first_parameter_changes_slowest() {
    let json = run("--dice {n}d{s} --for s=6,4 --for n=1..2 --exact --json").json();
    assert_eq!(each(&json["scan"], "/dice"), ["1d6", "2d6", "1d4", "2d4"]);
    assert_eq!(json["scan"][1]["values"], json!({"s": 6, "n": 2}));
}

#[test]
fn each_cell_is_simulated_as_that_line_alone_would_be() {
    let scan = run("--dice {n}d6kh2 --for n=2..4 --seed 5 --rolls 700 --json").json();
    for cell in scan["scan"].as_array().unwrap() {
        let alone = with_dice(cell["dice"].as_str().unwrap(), "--seed 5 --rolls 700 --json").json();
        assert_eq!([&cell["sample"], &cell["mean"]], [&alone["sample"], &alone["mean"]]);
    }
}

#[test]
fn the_best_play_is_marked_and_a_steady_rise_is_not() {
    let pig = with_dice(PIG_TURN, "--for k=18..23 --exact");
    pig.shows("20 *8.14").shows("21 *8.14").shows("* The highest: 8.14 at k = 20 and 21.");
    assert_eq!(pig.text().matches("*8.").count(), 2);
    assert!(!with_dice(A_SIX, "--for n=1..4 --exact").text().contains('*'));
}

#[test]
fn an_error_names_the_value_that_caused_it() {
    run("--dice d{s} --for s=2,0").fails(2, "with s = 0");
    run("--dice d6/(d4-{a})+{b} --for a=0..1 --for b=7 --exact").fails(2, "with a = 1, b = 7");
}

#[test]
fn a_table_that_cannot_be_made_is_refused() {
    run("--dice d{s}!>=8 --for s=6,10").fails(2, "with s = 10 it is the roll 1d10!>=8");
    run("--for n=1..3").fails(2, "--for needs dice");
    run("--dice 2d6 --for n=1..3").fails(2, "write {n}");
    run("--dice {n}d6 --for n=1..3 --event 3").fails(2, "cannot be used with");
    run("--dice {n}d6 --for n=1..3 --for n=4").fails(2, "another name");
    run("--dice {a}d{b}+{c} --for a=1 --for b=2 --for c=3").fails(2, "at most one more");
    run("--dice {a}d{b} --for a=1..40 --for b=2..27").fails(2, "1,040 cells");
}

#[test]
fn no_two_csv_columns_share_a_name() {
    run("--dice {n}d{s} --for n=2 --for s=6 --exact --seed 1 --csv")
        .shows("seed,n,s,dice,trials,estimate,exact 1,2,6,2d6,0,,7");
    run("--dice {dice}d6 --for dice=2 --exact --csv").shows("seed,row value,dice,");
}

#[test]
fn the_picture_has_a_line_for_each_column() {
    let folder = Folder::new();
    folder.run("--dice {n}d{s} --for n=1..3 --for s=4,6 --rolls 50 --svg odds.svg", "").text();
    let picture = folder.read("odds.svg");
    assert!(["s=4", "s=6", "The mean of {n}d{s}"].iter().all(|words| picture.contains(words)));
}

#[test]
#[cfg(unix)]
fn a_terminal_shows_the_table_beside_its_graph() {
    let args = "--dice {n}d6 --for n=1..10 --rolls 100";
    let mut terminal = crate::support::terminal::Terminal::run(args);
    assert_eq!(terminal.exit_code(), 0);
    terminal.shows("The mean of {n}d6").shows("10 35.00").shows("o exact").shows("Seed");
}
