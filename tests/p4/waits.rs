//! Waiting times (`until`) and conditions (`given`).

use serde_json::Value;

use crate::support::{Folder, Output, assert_near};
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

    run_dice(FIRST_SIX, "--exact").shows("1 16.67% 1/6 2 13.89% 5/36 3 11.57% 25/216");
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
fn a_trial_that_is_too_long_ends_the_run() {
    run_dice("let k = k + d2 until k > 100000000; k", "--seed 1 --rolls 1")
        .fails(2, "too long, or never ends");
}

#[test]
fn a_wait_too_costly_to_count_is_simulated_and_still_has_a_tail_row() {
    let wait =
        run_dice("let r = d100000*d100000 until r > 5000000000; rolls(r)", "--seed 1 --rolls 2000");
    wait.shows("only simulated").shows("or more");
    assert_eq!(printed_counts(wait.text()).iter().sum::<u64>(), 2000);
}

#[test]
fn comparing_two_waits_says_why_neither_is_called_higher() {
    let args = ["--exact", "--dice", FIRST_SIX, "--dice", "let r = d4 until r = 4; rolls(r)"];
    Folder::new().run_args(&args, "").shows("depends on the tail of a wait");
}

const FOUR_TWENTIES: &str = "let r = 4d20 until r = 80; rolls(r)";

/// Tests these real waits, and returns what is printed.
fn test_waits(dice: &str, waits: impl Iterator<Item = u64>) -> Output {
    let list: String = waits.map(|wait| format!("{wait}\n")).collect();
    Folder::new().run_args(&["--dice", dice, "--data", "-", "--layout", "list"], &list)
}

#[test]
fn a_long_wait_is_graphed_and_tested_in_bins_that_cover_it() {
    run_dice(FOUR_TWENTIES, "--exact").shows("1-20,000 11.75%").shows("median 110,904.");
    test_waits(FOUR_TWENTIES, 1550..1650).shows("Not consistent").shows("1-20,000 (100 times");

    // The hundred percentiles of the true distribution.
    let percentile = |n: u32| (-160_000.0 * ((f64::from(n) + 0.5) / 100.0).ln()).ceil() as u64;
    test_waits(FOUR_TWENTIES, (0..100).map(percentile)).shows("Consistent with the exact odds");
}

#[test]
fn a_wait_too_long_for_bins_gets_no_verdict_and_no_median() {
    let waits = test_waits("let r = 30d6 until r = 180; rolls(r)", 1550..1650);
    waits.shows("No verdict: the chances of the waits from 1,001 up").shows("range 1 or more.");
}

#[test]
fn a_few_waits_that_are_all_far_too_short_fail() {
    test_waits(FOUR_TWENTIES, 1600..1609).shows("Not consistent");
}

#[test]
fn a_tally_whose_open_row_holds_nearly_all_the_chance_gets_no_verdict() {
    Folder::new()
        .run_args(&["--dice", FOUR_TWENTIES, "--data", "-"], "wait,count\n1,0\n2,0\n3+,100\n")
        .shows("No verdict: nearly all of the chance is in the row 3+");
}

#[test]
fn a_wait_with_a_longest_run_lists_every_result_and_accepts_no_longer_one() {
    let to_ten = "let k = k + d6 until k >= 10; rolls(k)";
    let odds = run_dice(to_ten, "--exact");
    assert!(!odds.shows("range 2 to 10").text().contains("or more"), "{}", odds.out);
    test_waits(to_ten, [3, 4, 50].into_iter()).fails(2, "cannot roll 50");
}
