//! Program 2, end to end.
#![allow(clippy::unwrap_used)]

#[path = "support/experiment.rs"]
mod experiment;
mod support;

use serde_json::Value;
use support::{Program, answering, assert_near, run};

const PROGRAM: Program = Program {
    screens: &[
        ("", ""),
        ("--exact", ""),
        ("--dice 100d6! --rolls 10", "600\n>=400\n"),
        ("--dice 7", ""),
    ],
    prompts: &[
        ("", "Try another event? [y/N]", "n\n"),
        ("--dice 3d6", "(Enter to finish)", "10\n\n\n"),
    ],
    counts: &[("--rolls", "/events/0/runs/0/trials")],
};

fn each<'a>(list: &'a Value, place: &str) -> Vec<&'a Value> {
    list.as_array().unwrap().iter().map(|item| item.pointer(place).unwrap()).collect()
}

#[test]
fn five_events_in_four_runs_stand_beside_their_exact_chances() {
    let json = run("--seed 1 --json").json();
    assert_eq!(json["dice"], "5d6");
    assert_eq!(each(&json["events"], "/event"), ["15", "5-10", "20", "15-35", "15-25"]);
    let fractions = ["217/2592", "7/216", "217/2592", "1009/1296", "247/324"];
    assert_eq!(each(&json["events"], "/exact/fraction"), fractions);
    for event in json["events"].as_array().unwrap() {
        assert_eq!(each(&event["runs"], "/trials"), [100, 1000, 10_000, 100_000]);
        assert_near(&event["runs"][3]["value"], event["exact"]["value"].as_f64().unwrap(), 0.006);
    }
}

#[test]
fn one_table_comes_first_then_the_note_and_the_graph() {
    let text = run("--seed 1").text().to_owned();
    assert_eq!(text.matches("rolls / sum").count(), 1);
    let order = ["rolls / sum", "\n100,000", "\nexact", "five dice stop at 30", "o exact"];
    assert!(order.map(|words| text.find(words).unwrap()).is_sorted());
}

#[test]
fn runs_keep_their_order_and_a_longer_one_continues_a_shorter() {
    let together = run("--seed 1 --json --rolls 5000 --rolls 70 --rolls 5000").json();
    let alone = |rolls| {
        run(&format!("--seed 1 --json --rolls {rolls}")).json()["events"][0]["runs"][0].clone()
    };
    assert_eq!(together["events"][0]["runs"], Value::from([5000, 70, 5000].map(alone)));
}

#[test]
fn other_dice_and_events_are_understood() {
    let json = run("--json --exact --dice 2D20k+5 --event >=15 --event -2..2 --event <99").json();
    assert_eq!(json["dice"], "2d20kh1+5");
    assert_eq!(each(&json["events"], "/exact/fraction"), ["319/400", "0/1", "1/1"]);
    assert_eq!(json["events"][0]["runs"], Value::Array(Vec::new()));
    run("--event 10-5").fails(2, "write 5..10");
    run("--exact --rolls 10").fails(2, "cannot be used with");
}

#[test]
fn with_other_dice_and_no_event_it_asks() {
    let asked = answering("--json --dice 3d6", "18\nwhat\n3-4\n\n5\n");
    assert_eq!(each(&asked.tells("not an event").json()["events"], "/event"), ["18", "3-4"]);
    answering("--dice 3d6", "what\n").fails(2, "without a valid answer");
    answering("--dice 3d6", "3\n".repeat(1001)).fails(2, "limit of 1,000 events");
    let header = "seed,dice,event,trials,count,estimate,interval_low,interval_high,exact\n";
    assert_eq!(run("--csv --dice 3d6").text(), header);
}

#[test]
fn tiny_chances_print_as_such() {
    run("--exact --dice 100d6 --event 600").shows("exact 1.5e-78");
    run("--exact --dice 1000d6 --event 6000 --event <6000").shows("exact 7.1e-779 >99.9999%");
    run("--exact --dice 1000d6 --event 6000 --json").shows("\"value\": 7.059104586e-779");
}

#[test]
fn no_csv_cell_opens_as_a_formula() {
    run("--csv --exact --seed 1 --dice -d{1,2} --event -2..2")
        .shows("1,\"'-1d{1,2}\",'-2..2,0,0,,,,1.0");
}

#[test]
#[cfg(unix)]
fn another_event_is_answered_from_the_same_rolls() {
    let first_run =
        run("--seed 1 --json --event 17-18").json()["events"][0]["runs"][0]["count"].clone();
    let mut terminal = support::terminal::Terminal::run("--seed 1");
    terminal.wait_for("another event?").type_in("yes\n").wait_for("Which sums?").type_in("17-18\n");
    terminal.wait_for(&format!("100 {first_run} probability")).type_in("30\n").wait_for("1/7776");
    assert_eq!(terminal.type_in("\n").exit_code(), 0);
}
