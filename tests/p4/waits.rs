//! Waiting times (`until`) and conditions (`given`).

use serde_json::Value;

use crate::support::{Folder, assert_near};
use crate::{column, counts, printed_counts, run_dice};

pub const FIRST_SIX: &str = "let r = d6 until r = 6; rolls(r)";
const HIGH_SUM_GIVEN_HIGH_DIE: &str = "let a = d6; let b = d6; a + b > 7 given a > 3";

/// More than 38 rolls without a six is the first length with a chance under 0.1%.
const TAIL_FROM: u64 = 39;

#[test]
fn a_wait_ends_in_one_row_for_its_tail() {
    let wait = run_dice(FIRST_SIX, "--seed 1 --rolls 10k");
    wait.shows("39 or more").shows("39+").shows("exact 6.").shows("range 1 or more, median 4");
    let printed = printed_counts(wait.text());
    assert_eq!((printed.len() as u64, printed.iter().sum()), (TAIL_FROM, 10_000));

    run_dice(FIRST_SIX, "--exact").shows("1 16.6667% 1/6 2 13.8889% 5/36 3 11.5741% 25/216");
}

#[test]
fn json_gives_the_tail_apart_and_the_statistics_of_the_whole_wait() {
    let json = run_dice(FIRST_SIX, "--seed 1 --rolls 10k --json").json();
    assert_eq!(column(&json, "sum"), Value::from_iter(1..TAIL_FROM));
    assert_eq!(json["tail"]["from"], TAIL_FROM);

    let tail_count = json["tail"]["count"].as_u64().unwrap();
    assert!(tail_count > 0);
    assert_eq!(counts(&json).iter().sum::<u64>() + tail_count, 10_000);

    let number = |ways: &Value| ways.as_str().unwrap().parse::<f64>().unwrap();
    let tail_chance = number(&json["tail"]["ways"]) / number(&json["total_ways"]);
    assert_near(&tail_chance.into(), (5.0_f64 / 6.0).powi(38), 1e-12);

    assert_eq!(json["mean"]["fraction"], "6/1");
    assert_near(&json["standard_deviation"], 30_f64.sqrt(), 1e-12);
    assert_eq!(json["fit"]["method"], "chi-square");
}

#[test]
fn csv_marks_the_tail_with_a_plus() {
    let csv = run_dice(FIRST_SIX, "--exact --csv");
    assert_eq!(csv.text().lines().count() as u64, 1 + TAIL_FROM);
    assert!(csv.text().lines().last().unwrap().contains(",39+,"), "{}", csv.out);
}

#[test]
fn a_wait_has_no_normal_curve_and_no_contest_inside_its_tail() {
    run_dice(FIRST_SIX, "--exact --normal").tells("--normal has no effect");
    let against = |dice: &str| {
        let args = ["--dice", FIRST_SIX, "--dice", dice, "--exact", "--json"];
        Folder::new().run_args(&args, "").json()["versus"].clone()
    };
    assert_eq!(against("1")["higher"]["fraction"], "5/6");
    assert!(against("d100").is_null());
}

#[test]
fn a_condition_shows_its_own_chance() {
    let args = "--seed 1 --rolls 1000";
    let json = run_dice(HIGH_SUM_GIVEN_HIGH_DIE, &format!("{args} --json")).json();
    assert_eq!(json["yes"]["exact"]["fraction"], "2/3");
    assert_eq!(json["yes"]["estimate"]["trials"], 1000);
    assert_eq!(json["condition"]["exact"]["fraction"], "1/2");
    assert_eq!(json["condition"]["estimate"]["count"], 1000);
    assert_near(&json["condition"]["estimate"]["value"], 0.5, 0.05);

    run_dice(HIGH_SUM_GIVEN_HIGH_DIE, args)
        .shows("Chance of the condition a>3: simulated")
        .shows("trials kept), exact 50.00% (1/2).");

    let csv = run_dice(HIGH_SUM_GIVEN_HIGH_DIE, "--exact --csv");
    csv.shows("condition_estimate,condition_exact").shows(",,0.5");
}

#[test]
fn a_run_past_the_limit_on_steps_is_refused_before_any_roll() {
    run_dice(FIRST_SIX, "--rolls 1e12")
        .fails(2, "10^12 expected steps")
        .tells("at most 166,666,666,666");
    run_dice("let p = 20d6; p given p = 120", "--rolls 1")
        .fails(2, "counting rejected trials; use --exact");
}

#[test]
fn a_trial_past_ten_million_steps_ends_the_run() {
    run_dice("let k = k + d2 until k > 100000000; k", "--seed 1 --rolls 1")
        .fails(2, "10,000,000 steps");
}

#[test]
fn a_wait_with_too_many_states_is_simulated_and_still_has_a_tail_row() {
    let wait = run_dice("let k = k + d6 until k > 1000; rolls(k)", "--seed 1 --rolls 2000");
    wait.shows("only simulated").shows("or more");
    assert_eq!(printed_counts(wait.text()).iter().sum::<u64>(), 2000);
}

#[test]
fn comparing_two_waits_says_why_neither_is_called_higher() {
    let args = ["--exact", "--dice", FIRST_SIX, "--dice", "let r = d4 until r = 4; rolls(r)"];
    Folder::new().run_args(&args, "").shows("a wait has no largest value");
}
