//! Program 1, end to end.
#![allow(clippy::unwrap_used)]

#[path = "support/experiment.rs"]
mod experiment;
mod support;
#[path = "support/watching.rs"]
mod watching;

use dice_core::text::commas;
use serde_json::json;
use support::{MENU, Program, assert_near, read_crate_file, run, unwrapped};

const PROGRAM: Program = Program {
    screens: &[
        ("", ""),
        ("--rolls 1", ""),
        ("--runs 300", ""),
        ("--rolls 2M --tolerance 0.000001", ""),
    ],
    prompts: &[("", MENU, "1\n\n\n")],
    counts: &[("--rolls", "/estimate/trials")],
};

const SNAPSHOTS: &[support::Snapshot] = &[
    ("assignment", "", ""),
    ("assignment_json", "--json", ""),
    ("assignment_csv", "--csv", ""),
    ("runs", "--runs 5", ""),
    ("runs_json", "--runs 5 --json", ""),
    ("runs_csv", "--runs 5 --csv", ""),
    ("long_run", "--rolls 3M --tolerance 0.5 --ascii", ""),
];

#[test]
fn the_answer_comes_first_beside_the_exact_one() {
    let box_cars = run("--seed 42");
    assert!(
        box_cars
            .text()
            .starts_with("Box cars: 26 in 1,000 rolls\nExperimental probability: 2.6%\n")
    );
    box_cars.shows("1/36 = 2.78%").shows("18 to 38 box cars").shows("95% range");
}

#[test]
fn the_assignment_and_the_extras_print_the_same_run() {
    assert_eq!(run("--seed 7").text(), run("--seed 7 --rolls 1000").text());
}

#[test]
fn a_short_run_gives_its_percentage_to_one_decimal() {
    run("--seed 1 --rolls 60").shows("2 in 60 rolls Experimental probability: 3.3%");
}

#[test]
fn many_runs_leave_out_the_rolls_to_converge() {
    let runs = run("--runs 30 --tolerance 1");
    assert!(!runs.tells("--tolerance has no effect").text().contains("Rolls needed"));
}

/// With this seed one run has 17 box cars, just under the range of 18 to 38.
#[test]
fn a_run_just_outside_the_range_is_drawn_outside_it() {
    let runs = run("--runs 30 --seed 1");
    let column_of = |line: &str, text| line.find(text).map(|at| line[..at].chars().count());
    let mut graph_rows = runs.text().lines().filter(|line| line.contains(['│', '┤']));
    let cross = graph_rows.find_map(|line| column_of(line, "x")).unwrap();
    let labels = runs.text().lines().find(|line| line.starts_with("box cars")).unwrap();
    let [at_15, at_20] = ["15", "20"].map(|label| column_of(labels, label).unwrap() + 1);
    let count = 15.0 + 5.0 * (cross - at_15) as f64 / (at_20 - at_15) as f64;
    assert_eq!(count.round(), 17.0, "{}", runs.text());
}

#[test]
fn many_runs_are_saved_as_one_slide_with_its_title() {
    let folder = support::Folder::new();
    folder
        .run_args(&["--runs", "9", "--svg", "a.svg", "--title", "Class 4B"], "")
        .shows("Class 4B");
    let picture = folder.read("a.svg");
    assert!(picture.contains(">Class 4B</text>") && picture.contains(">a run</text>"));
    assert!(picture.contains(r#"viewBox="0 0 960 540""#));
}

#[test]
fn json_has_its_keys() {
    let json = run("--seed 42 --json").json();
    assert_eq!(json["exact"], json!({"fraction": "1/36", "value": 1.0 / 36.0}));
    assert_eq!([&json["estimate"]["count"], &json["estimate"]["trials"]], [26, 1000]);
    assert_eq!(json["estimate"]["value"], 0.026);
    assert_near(&json["estimate"]["interval"][0], 0.0178, 5e-5);
    assert_near(&json["estimate"]["interval"][1], 0.0378, 5e-5);
}

#[test]
fn the_frequency_converges_on_one_in_36() {
    // Four standard deviations.
    assert_near(
        &run("--seed 1 --rolls 1e8 --json").json()["estimate"]["value"],
        1.0 / 36.0,
        6.6e-5,
    );
}

#[test]
fn rolls_needed_follows_tolerance_and_confidence() {
    let needed = ["", "--tolerance 1", "--tolerance 0.01", "--confidence 99"]
        .map(|flags| run(&format!("--json {flags}")).json()["rolls_needed"].clone());
    assert_eq!(needed, [103_744, 1038, 10_374_311, 179_184]);
    run("--tolerance 0.5")
        .shows("point of 1/36 1,038 within 0.5 percentage points of 1/36 4,150 within 0.1");
    run("--tolerance 0").fails(2, "from 0.000001 to 100");
    run("--confidence 100").fails(2, "from 1 to 99.9999999");
}

#[test]
fn the_picture_in_the_root_readme_is_current() {
    let command = "--rolls 10k --seed 42 --svg convergence.svg";
    assert!(read_crate_file("../../README.md").contains(&format!("p1-box-cars -- {command}")));
    let folder = support::Folder::new();
    folder.run(command, "").text();
    assert_eq!(folder.read("convergence.svg"), read_crate_file("convergence.svg"));
}

#[test]
fn the_block_comment_is_true() {
    let source = read_crate_file("src/box_cars.rs");
    let comment =
        unwrapped(&source.split("/*").nth(1).unwrap().split("*/").next().unwrap().replace('*', ""));
    let flags = comment.split('`').nth(1).unwrap();
    let json = run(&format!("{flags} --json")).json();
    let share = |place: &str| 100.0 * json[place]["value"].as_f64().unwrap();
    let needed = |points| {
        commas(
            run(&format!("--json --tolerance {points}")).json()["rolls_needed"].as_u64().unwrap(),
        )
    };
    let text = unwrapped(run(flags).text());
    let range = text.split("runs give ").nth(1).unwrap().split(" (").next().unwrap();
    for claim in [
        format!(
            "gave {} box cars: an experimental probability of {:.1}%",
            json["estimate"]["count"],
            share("estimate")
        ),
        format!("{} = {:.2}%", json["exact"]["fraction"].as_str().unwrap(), share("exact")),
        format!("about {:.1} of them", 10.0 * share("exact")),
        format!("runs give {range}."),
        format!("within 1 percentage point after {} rolls", needed(1.0)),
        format!("within 0.1 percentage points after {} rolls", needed(0.1)),
        format!("within 0.01 percentage points after {} rolls", needed(0.01)),
    ] {
        assert!(comment.contains(&claim), "the comment should say: {claim}");
    }
}

#[test]
#[cfg(unix)]
fn rolling_more_equals_asking_for_the_total() {
    let headline =
        |rolls| run(&format!("--seed 5 --rolls {rolls}")).text().lines().next().unwrap().to_owned();
    let mut terminal = support::terminal::Terminal::run("--seed 5");
    for (more, total) in [("", 2000), ("1e12\n2.5M", 2_502_000)] {
        terminal
            .wait_for(MENU)
            .type_in("\n")
            .wait_for("How many more?")
            .type_in(&format!("{more}\n"));
        terminal.wait_to_see(&headline(total));
    }
    assert!(unwrapped(&terminal.transcript()).contains("from 1 to 999,999,998,000."));
    assert_eq!(terminal.wait_for(MENU).type_in("q").exit_code(), 0);
}

#[test]
#[cfg(unix)]
fn the_answer_and_its_graph_fit_on_one_screen_with_the_menu() {
    let mut terminal = support::terminal::Terminal::run("--seed 42");
    terminal.wait_to_see(MENU).shows("Box cars: 26 in 1,000 rolls").shows("1/36 = 2.78%");
    terminal.shows("of 1/36 103,744").shows("2.78% ┤─").shows("rolls 0");
}

#[test]
#[cfg(unix)]
fn a_narrow_window_still_shows_the_answer() {
    let mut terminal =
        support::terminal::Terminal::open(support::Folder::new(), 40, "", "--seed 42");
    terminal.wait_to_see(MENU).shows("Box cars: 26 in 1,000 rolls").shows("103,744");
}

#[test]
#[cfg(unix)]
fn typed_answers_are_edited_by_the_terminal() {
    for keys in ["500\x1520\n", "500\x1720\n", "25\x7f0\n", "500\x1b[1;5D\n20\n"] {
        let mut terminal = support::terminal::Terminal::run("");
        terminal.wait_for(MENU).type_in("\n").wait_for("How many more?").type_in(keys);
        terminal.wait_to_see("in 1,020 rolls");
    }
}
