//! Program 4, end to end.
#![allow(clippy::unwrap_used)]

#[path = "support/experiment.rs"]
mod experiment;
#[path = "p4/own_rolls.rs"]
mod own_rolls;
#[cfg(unix)]
#[path = "p4/screen.rs"]
mod screen;
mod support;

use serde_json::Value;
use support::{Folder, MENU, Program, answering, run};

const PROGRAM: Program = Program {
    screens: &[
        ("", "500\n"),
        ("--rolls 1e8 --at-least", ""),
        ("--dice 300d6! --rolls 100", ""),
        ("--dice d6*d6*9999999999999999-d4 --exact", ""),
        ("--dice -7 --rolls 9", ""),
        ("--dice d6 --dice 2d6 --dice 300d6 --normal --rolls 99", ""),
        ("--dice d20 --data - --normal", "20 20 3"),
        ("--dice d20+5==15 --rolls 99", ""),
        ("--dice 1000d20dl1 --rolls 50", ""),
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
];

fn column(json: &Value, key: &str) -> Value {
    json["outcomes"].as_array().unwrap().iter().map(|outcome| outcome[key].clone()).collect()
}

#[test]
fn it_asks_how_many_times_to_roll() {
    for (answer, rolls) in [
        ("250\n", 250),
        ("\u{feff} 2.5M \r\n", 2_500_000),
        ("1 000", 1000),
        ("\n", 1000),
        ("", 1000),
    ] {
        assert_eq!(answering("--json", answer).json()["rolls"], rolls);
    }
    let second_try = answering("--json", "0\n-5\nabc\n1e99\n12\n");
    assert_eq!(
        second_try.tells("too small").tells("negative").tells("not a number").json()["rolls"],
        12
    );
    answering("", "abc\n").fails(2, "from 1 to 1,000,000,000,000");
}

#[test]
fn every_sum_is_listed_with_its_ways_zeros_too() {
    let json = run("--json --rolls 1").json();
    assert_eq!((&json["dice"], &json["total_ways"]), (&"2d6".into(), &"36".into()));
    assert_eq!(column(&json, "sum"), Value::from_iter(2..=12));
    assert_eq!(column(&json, "ways"), Value::from_iter("12345654321".chars().map(String::from)));
    assert_eq!(
        column(&json, "count").as_array().unwrap().iter().filter(|&count| count == 0).count(),
        10
    );
}

#[test]
fn the_graph_labels_and_marks_every_sum_for_one_roll_and_a_billion() {
    for (rolls, expected) in [("1", "0.17"), ("1e9", "166,666,666.67")] {
        let sums = run(&format!("--seed 1 --rolls {rolls}"));
        sums.shows(expected).shows("sum 2 3 4 5 6 7 8 9 10 11 12");
        let graph = sums.text().lines().filter(|line| line.contains(['│', '┤']));
        assert_eq!(graph.collect::<String>().matches('o').count(), 11);
    }
}

#[test]
fn the_pair_and_its_notation_roll_the_same_dice() {
    for rolls in ["999", "1,500,001"] {
        let counts =
            |dice| column(&run(&format!("--json --seed 1 --rolls {rolls} {dice}")).json(), "count");
        assert_eq!(counts(""), counts("--dice d6+d6"));
    }
}

#[test]
fn it_says_whether_the_result_is_surprising() {
    run("--rolls 9").shows("an exact p-value");
    run("--rolls 9 --dice d100").shows("simulated 10,000 times");
    run("--rolls 1k --dice max(100d6,599)").shows("0.16% of the time, not 1.5e-78");
    run("--rolls 30").shows("4 degrees of freedom");
    run("--rolls 10 --dice d12").shows("1 degree of freedom");
    assert!(run("--exact --json").json()["fit"].is_null());
    let is_surprising =
        |seed: &u32| run(&format!("--rolls 500 --seed {seed}")).text().contains("is surprising");
    assert!(
        (1..=15).contains(&(0..120).filter(is_surprising).count()),
        "about 1 run in 20 should be"
    );
}

#[test]
fn other_dice_get_their_figures() {
    run("--exact --dice 4d6kh3")
        .shows("mean 12.2446, standard deviation 2.8468, range 3 to 18, median 12.");
    run("--exact --dice d2*123456789012345").shows("deviation 61,728,394,506,172.5, range");
    run("--exact --dice max(100d6,599)").shows("deviation 1.2e-39,");
    run("--rolls 1 --dice d2000000rr<=1999999").tells("about 2,000,000 throws");
    run("--exact --at-least").shows(">=2 100.0000% 1 >=3 97.2222% 35/36");
    run("--exact --dice d6!").shows("capped at 9 extra rolls").shows("1.7e-8");
    run("--exact --dice d6! --csv").tells("capped at 9 extra rolls");
    run("--exact --dice 4d6r1").fails(2, "4d6r1 ^").tells("Try: 4d6ro1 or 4d6rr1");
}

#[test]
fn a_wide_distribution_is_grouped_on_screen_but_whole_in_json_and_csv() {
    for (dice, rolls) in [
        ("100d6", 5000),
        ("d100", 777),
        ("d101*5", 777),
        ("3d20!-40", 999),
        ("d41", 50),
        ("d99*d99", 500),
    ] {
        let sums = run(&format!("--dice {dice} --rolls {rolls}"));
        let rows: Vec<&str> =
            sums.text().lines().skip(3).take_while(|line| !line.is_empty()).collect();
        let count = |row: &&str| {
            row.split_whitespace().nth(1).unwrap().replace(',', "").parse::<u32>().unwrap()
        };
        assert!(rows.len() <= 42 && rows.iter().map(count).sum::<u32>() == rolls, "{}", sums.out);
    }
    let json = run("--dice 100d6 --exact --json").json();
    assert_eq!(column(&json, "sum"), Value::from_iter(100..=600));
    assert_eq!(json["total_ways"].as_str().unwrap().len(), 78);
    assert_eq!(run("--dice 100d6 --exact --csv").text().lines().count(), 502);
}

#[test]
fn very_long_ways_are_printed_in_full() {
    let sums = dice_core::exact::Distribution::sum_of(450, dice_core::Sides::SIX);
    let ways = Value::from_iter(sums.iter().map(|(_, ways)| ways.to_string()));
    for threads in [1, 3] {
        assert!(
            column(
                &run(&format!("--dice 450d6 --exact --json --threads {threads}")).json(),
                "ways"
            ) == ways
        );
    }
}

#[test]
fn several_dice_are_compared_and_each_replays_alone() {
    let json = run("--json --seed 1 --rolls 500 --dice 2d6 --dice d12 --dice d4").json();
    for (place, dice) in ["2d6", "d12", "d4"].into_iter().enumerate() {
        assert_eq!(
            json["compared"][place],
            run(&format!("--json --seed 1 --rolls 500 --dice {dice}")).json()
        );
    }
    let versus = ["higher", "equal", "lower"].map(|key| json["versus"][key]["fraction"].clone());
    assert_eq!(versus, ["1/2", "1/12", "5/12"]);
    run("--exact --dice 2d6 --dice d12")
        .shows("a 2d6 7.00 2.42 b 1d12 6.50 3.45")
        .shows("1/2 = 50.00%");
    assert_eq!(run("--csv --exact --dice 2d6 --dice d12").text().lines().count(), 1 + 11 + 12);
    run(&"--dice d6 ".repeat(9)).fails(2, "limit of 8");
}

#[test]
fn the_normal_curve_comes_with_its_largest_error() {
    run("--exact --normal --dice d6").shows("normal curve").shows("8.5 percentage points, at 1.");
    assert_eq!(run("--exact --normal --json --dice 30d6").json()["normal"]["at"], 105);
    run("--exact --normal --dice 7").tells("--normal has no effect");
}

#[test]
fn a_question_is_answered_as_one() {
    let asked = run("--seed 1 --rolls 1000 --dice d20+5>=15");
    assert!(!asked.shows("55.00% = 11/20, or 1 in 1.82").text().contains("each sum"));
    let json = run("--seed 1 --rolls 1000 --dice d20+5>=15 --json").json();
    assert_eq!(json["yes"]["estimate"]["count"], json["outcomes"][1]["count"]);
}

#[test]
fn dice_too_costly_to_count_are_still_simulated() {
    run("--dice 1000d20dl1 --rolls 100").shows("only simulated").shows("Simulated mean 10,");
    let json = run("--dice 1000d20dl1 --rolls 100 --json").json();
    let counts = column(&json, "count");
    assert_eq!(counts.as_array().unwrap().iter().filter_map(Value::as_u64).sum::<u64>(), 100);
    assert!(json["total_ways"].is_null() && json["fit"].is_null());
    run("--dice 1000d20dl1 --exact").fails(2, "limit");
}

#[test]
fn with_no_rolls_there_is_no_seed_and_idle_flags_are_noted() {
    let exact = run("--exact --live --threads 2 --column 1");
    for flag in ["--live", "--threads", "--column"] {
        assert!(!exact.tells(&format!("{flag} has no effect")).text().contains("Seed"));
    }
    assert_eq!(run("--seed 1 --rolls 99 --live").text(), run("--seed 1 --rolls 99").text());
}

#[test]
fn a_picture_says_where_its_dice_came_from() {
    for (args, words) in [
        ("--rolls 99 --seed 7", "Seed 7"),
        ("--exact --dice d6 --dice d8", "1d8 exact"),
        ("--dice d2 --counts 4,5", "9 observed rolls"),
    ] {
        let folder = Folder::new();
        folder.run(&format!("{args} --svg sums.svg"), "").text();
        assert!(folder.read("sums.svg").contains(words), "{args}");
    }
}
