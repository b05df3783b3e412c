//! Program 1, end to end.
#![allow(clippy::unwrap_used)]

#[path = "support/experiment.rs"]
mod experiment;
mod support;

use dice_core::text::commas;
use serde_json::json;
use support::{Program, assert_near, read_crate_file, run, unwrapped};

const PROGRAM: Program = Program {
    screens: &[("", ""), ("--rolls 1", ""), ("--rolls 1e8 --tolerance 0.000001", "")],
    prompts: &[("", "Roll more? [y/N]", "no\n")],
    counts: &[("--rolls", "/estimate/trials")],
};

#[test]
fn the_answer_comes_first_beside_the_exact_one() {
    let box_cars = run("--seed 42");
    assert!(
        box_cars
            .text()
            .starts_with("Box cars: 26 in 1,000 rolls\nExperimental probability: 2.6000%\n")
    );
    box_cars
        .shows("1/36 = 2.7778%")
        .shows("18 to 38 box cars")
        .shows("95% band")
        .shows("normal approximation");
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
    run("--tolerance 0.5").shows("1 1,038 0.5 4,150 0.1 103,744");
    run("--tolerance 0").fails(2, "from 0.000001 to 100");
    run("--confidence 100").fails(2, "from 1 to 99.9999999");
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
    let range = text.split("chance ").nth(1).unwrap().split(" (").next().unwrap();
    for claim in [
        format!(
            "gave {} box cars: an experimental probability of {:.4}%",
            json["estimate"]["count"],
            share("estimate")
        ),
        format!("{} = {:.4}%", json["exact"]["fraction"].as_str().unwrap(), share("exact")),
        format!("about {:.1} of them", 10.0 * share("exact")),
        format!("chance {range}."),
        format!("within 1 percentage point after {} rolls", needed(1.0)),
        format!("within 0.1 after {} rolls", needed(0.1)),
        format!("within 0.01 after {} rolls", needed(0.01)),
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
    terminal.wait_for("Roll more?").type_in("yes\n").wait_for("How many more?").type_in("\n");
    terminal.wait_for(&headline(2000)).type_in("2.5M\n").wait_for(&headline(2_502_000));
    assert_eq!(terminal.type_in("1e12\n").wait_for("too large").type_in("\n").exit_code(), 0);
}
