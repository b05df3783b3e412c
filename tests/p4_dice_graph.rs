//! Program 4, end to end. This file tests the assignment, and the modules test our additions.
#![allow(clippy::unwrap_used)]

#[path = "p4/compared.rs"]
mod compared;
#[path = "support/experiment.rs"]
mod experiment;
#[path = "p4/other_dice.rs"]
mod other_dice;
#[path = "p4/own_rolls.rs"]
mod own_rolls;
#[path = "p4/pictures.rs"]
mod pictures;
#[cfg(unix)]
#[path = "p4/screen.rs"]
mod screen;
mod support;
#[path = "p4/waits.rs"]
mod waits;

use serde_json::Value;
use support::{Folder, MENU, Output, Program, answering, run};

const PROGRAM: Program = Program {
    screens: &[
        ("", "500\n"),
        ("--rolls 2M --at-least", ""),
        ("--dice 40d6! --rolls 100", ""),
        ("--dice d6*d6*9999999999999999-d4 --exact", ""),
        ("--dice -7 --rolls 9", ""),
        ("--dice d6 --dice 2d6 --dice 30d6 --normal --rolls 99", ""),
        ("--dice d6 --dice d4*9 --mean --rolls 99", ""),
        ("--dice d20 --data - --normal", "20 20 3"),
        ("--dice d20+5==15 --rolls 99", ""),
        ("--dice d1000000000 --rolls 50 --mean", ""),
    ],
    prompts: &[("", "roll the dice? [1000]", "1k\nq\n"), ("--rolls 50", MENU, "q\n")],
    counts: &[("--rolls", "/rolls")],
};

const SNAPSHOTS: &[support::Snapshot] = &[
    ("assignment", "", "500\n"),
    ("assignment_json", "--json", "500\n"),
    ("assignment_csv", "--csv", "500\n"),
    ("exact", "--dice 2d4-3 --exact --at-least", ""),
    ("exact_json", "--dice 2d4-3 --exact --at-least --json", ""),
    ("exact_csv", "--dice 2d4-3 --exact --at-least --csv", ""),
    ("compared", "--dice 2d4 --dice d8 --rolls 200", ""),
    ("compared_json", "--dice 2d4 --dice d8 --rolls 200 --json", ""),
    ("compared_csv", "--dice 2d4 --dice d8 --rolls 200 --csv", ""),
    ("real_rolls", "--dice d6 --counts 8,12,9,11,10,10", ""),
    ("real_rolls_json", "--dice d6 --counts 8,12,9,11,10,10 --json", ""),
    ("real_rolls_csv", "--dice d6 --counts 8,12,9,11,10,10 --csv", ""),
    ("question", "--dice d20+5>=15 --rolls 200", ""),
    ("question_json", "--dice d20+5>=15 --rolls 200 --json", ""),
    ("question_csv", "--dice d20+5>=15 --rolls 200 --csv", ""),
    ("normal", "--dice 3d6 --normal --rolls 200", ""),
    ("mean", "--dice d4-3 --mean --rolls 200", ""),
];

/// Runs the program on dice whose expression has spaces. The other arguments are split at spaces.
fn run_dice(dice: &str, args: &str) -> Output {
    let mut all_args = vec!["--dice", dice];
    all_args.extend(args.split_whitespace());
    Folder::new().run_args(&all_args, "")
}

/// One key of every outcome, as a list.
fn column(json: &Value, key: &str) -> Value {
    json["outcomes"].as_array().unwrap().iter().map(|outcome| outcome[key].clone()).collect()
}

/// The count of every outcome.
fn counts(json: &Value) -> Vec<u64> {
    serde_json::from_value(column(json, "count")).unwrap()
}

/// The counts in the second column of the first table of some piped text.
fn printed_counts(text: &str) -> Vec<u64> {
    let rows = text.lines().skip_while(|line| !line.starts_with('─')).skip(1);
    let count = |row: &str| {
        let row = row.replace(" or more", "").replace(" or less", "");
        let cell = row.split_whitespace().nth(1).unwrap().replace(',', "");
        cell.parse().unwrap()
    };
    rows.take_while(|row| !row.is_empty()).map(count).collect()
}

#[test]
fn it_asks_how_many_times_to_roll() {
    let answers = [
        ("250\n", "250"),
        ("\u{feff} 2.5M \r\n", "2,500,000"),
        ("1 000", "1,000"),
        ("\n", "1,000"),
        ("", "1,000"),
    ];
    for (answer, rolls) in answers {
        answering("", answer).shows(&format!("Sums of two dice in {rolls} rolls"));
    }

    let fifth_try = answering("--json", "0\n-5\nabc\n1e99\n12\n");
    fifth_try.tells("too small").tells("negative").tells("not a number");
    assert_eq!(fifth_try.json()["rolls"], 12);
    answering("", "abc\n").fails(2, "from 1 to 1,000,000,000,000");
}

#[test]
fn every_sum_is_listed_with_its_ways_zeros_too() {
    let one_roll = answering("--seed 1", "1\n");
    one_roll.shows("2 0 0.03 1/36 3 0 0.06 2/36").shows("12 0 0.03 1/36");
    let printed = printed_counts(one_roll.text());
    assert_eq!((printed.len(), printed.iter().sum()), (11, 1));

    let json = run("--json --seed 1 --rolls 1").json();
    assert_eq!(json["dice"], "2d6");
    assert_eq!(json["total_ways"], "36");
    assert_eq!(column(&json, "sum"), Value::from_iter(2..=12));
    assert_eq!(column(&json, "ways"), Value::from_iter("12345654321".chars().map(String::from)));
    assert_eq!(counts(&json), printed);
}

#[test]
fn the_graph_labels_and_marks_every_sum_for_one_roll_and_a_billion() {
    for (rolls, expected_sevens) in [("1", "0.17"), ("1e9", "166,666,667")] {
        let answer = answering("--seed 1", rolls);
        answer.shows(expected_sevens).shows("sum 2 3 4 5 6 7 8 9 10 11 12");
        let graph: String =
            answer.text().lines().filter(|line| line.contains(['│', '┤'])).collect();
        assert_eq!(graph.matches('o').count(), 11);
        assert!(graph.contains(|dots| ('\u{2801}'..='\u{28ff}').contains(&dots)), "no line");
    }
}

/// The three sizes are one batch of rolls, several batches, and enough for the fast path.
#[test]
fn the_pair_and_its_notation_roll_the_same_dice() {
    for rolls in ["999", "300,000", "1,500,001"] {
        let assignment = answering("--seed 1", rolls);
        assert!(run(&format!("--seed 1 --rolls {rolls}")).text().starts_with(assignment.text()));
        for dice in ["", "--dice d6+d6"] {
            let json = run(&format!("--json --seed 1 --rolls {rolls} {dice}")).json();
            assert_eq!(counts(&json), printed_counts(assignment.text()), "{rolls} {dice}");
        }
    }
}
