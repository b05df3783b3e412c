//! One `--dice`: its table, its statistics, the test of fit, and the limits.

use dice_core::Sides;
use dice_core::exact::Distribution;
use serde_json::Value;

use crate::support::{assert_near, run};
use crate::{column, counts, printed_counts, run_dice};

const CHUCK_A_LUCK: &str = "let c = count(3d6,6); if c = 0 then -1 else c";

#[test]
fn the_test_of_fit_names_its_method() {
    run("--seed 1 --rolls 9").shows("exact test for few rolls");
    run("--seed 1 --rolls 9 --dice d100").shows("simulated 10,000 times");
    run("--seed 1 --rolls 30").shows("4 degrees of freedom");
    run("--seed 1 --rolls 10 --dice d12").shows("1 degree of freedom");
    assert!(run("--exact --json").json()["fit"].is_null());
}

#[test]
fn about_one_run_in_twenty_is_called_unusual() {
    let is_unusual = |seed: &u32| {
        run(&format!("--rolls 500 --seed {seed}")).text().contains("Unusual for fair dice")
    };
    let unusual_runs = (0..60).filter(is_unusual).count();
    assert!((1..=8).contains(&unusual_runs), "{unusual_runs} of 60");
}

#[test]
fn a_loaded_die_is_never_called_fair() {
    let loaded = "--dice d{1,2,3,4,5,6,6,6}";
    for rolls in ["--seed 1 --rolls 600", "--counts 75,75,75,75,75,225"] {
        let output = run(&format!("{loaded} {rolls}"));
        output.shows("Consistent with the exact odds");
        assert!(!output.text().contains("fair"), "{}", output.out);
    }
}

#[test]
fn only_real_rolls_get_the_power_of_the_test() {
    assert!(!run("--seed 1 --rolls 60 --dice d6").text().contains("Not a proof"));
    run("--dice d6 --counts 8,12,9,11,10,10").shows("6 coming up 35% of the time instead of 17%.");
    run("--dice max(100d6,599) --counts 1000,0").shows("of the time instead of 1.5e-76%");
}

#[test]
fn exact_odds_come_with_their_statistics() {
    run("--exact --dice 4d6kh3")
        .shows("mean 12.2446 (15869/1296), standard deviation 2.8468, variance 8.1045")
        .shows("range 3 to 18, median 12.");
    run("--exact --dice d6").shows("variance 2.9167 (35/12)");
    run("--exact --dice d2*123456789012345").shows("deviation 61,728,394,506,172.5, variance");
    run("--exact --dice max(100d6,599)").shows("deviation 1.2e-39,");
}

#[test]
fn exact_tables_show_the_ways_out_of_the_total() {
    run("--exact").shows("7 16.67% 6/36 8 13.89% 5/36");
    run("--exact --at-least").shows(">=2 100.00% 36/36 >=3 97.22% 35/36");
    run("--exact --dice 2d6>=7").shows("7/12").shows("21 out of 36");
}

#[test]
fn warnings_and_hints_reach_the_user() {
    run("--rolls 1 --dice d2000000rr<=1999999").tells("about 2,000,000 throws");
    run("--exact --dice d6ro7").fails(2, "nothing is rerolled");
    run("--exact --dice 4d6r1").fails(2, "4d6r1 ^").tells("Try: 4d6ro1 or 4d6rr1");
}

#[test]
fn only_a_true_chance_is_called_certain_or_impossible() {
    run("--exact --dice (d6!)<600").shows(">99.99");
    run("--exact --dice (d6!)>600").shows("under 1e-10%");
    run("--exact --dice (d6)<=6").shows("100%: it is certain");
    run("--exact --dice (d6)>6").shows("0%: it cannot happen");
}

#[test]
fn the_simulated_mean_stands_beside_the_exact_one() {
    let args = "--seed 1 --rolls 10k";
    let sample_mean = run_dice(CHUCK_A_LUCK, &format!("{args} --json")).json()["sample"]["mean"]
        .as_f64()
        .unwrap();
    run_dice(CHUCK_A_LUCK, args)
        .shows(&format!("Mean: simulated {sample_mean:.3}, exact -0.0787 (-17/216)."));
}

#[test]
fn the_running_mean_passes_through_the_mean_of_each_shorter_run() {
    let json = |args: &str| run_dice(CHUCK_A_LUCK, &format!("--seed 1 --json {args}")).json();
    let (long, short) = (json("--rolls 1000 --mean"), json("--rolls 250"));
    assert_eq!(long["running_mean"][24]["rolls"], 250);
    assert_eq!(long["running_mean"][24]["mean"], short["sample"]["mean"]);
    assert_eq!(long["running_mean"][99]["mean"], long["sample"]["mean"]);
    assert_eq!(counts(&long), counts(&json("--rolls 1000")));

    let text = run_dice(CHUCK_A_LUCK, "--seed 1 --rolls 1000 --mean");
    text.shows("Running mean").shows("95% range").shows("exact mean -17/216");
}

#[test]
fn a_wide_distribution_is_grouped_on_screen_but_whole_in_json_and_csv() {
    let wide_dice = [
        ("100d6", 5000),
        ("d100", 777),
        ("d101*5", 777),
        ("3d20!-40", 999),
        ("d41", 50),
        ("d99*d99", 500),
        ("d1000000000", 500),
    ];
    for (dice, rolls) in wide_dice {
        let output = run(&format!("--seed 1 --dice {dice} --rolls {rolls}"));
        let printed = printed_counts(output.text());
        assert!(printed.len() <= 42 && printed.iter().sum::<u64>() == rolls, "{}", output.out);
    }
    let json = run("--dice 100d6 --exact --json").json();
    assert_eq!(column(&json, "sum"), Value::from_iter(100..=600));
    assert_eq!(json["total_ways"].as_str().unwrap().len(), 78);
    assert_eq!(run("--dice 100d6 --exact --csv").text().lines().count(), 502);
}

#[test]
fn very_long_ways_are_printed_in_full() {
    let distribution = Distribution::sum_of(450, Sides::SIX);
    let ways = Value::from_iter(distribution.iter().map(|(_, ways)| ways.to_string()));
    let json = run("--dice 450d6 --exact --json").json();
    assert!(column(&json, "ways") == ways);
}

#[test]
fn the_normal_curve_comes_with_its_largest_error() {
    run("--exact --normal --dice d6").shows("normal curve").shows("8.5 percentage points, at 1.");
    assert_eq!(run("--exact --normal --json --dice 30d6").json()["normal"]["at"], 105);
    run("--exact --normal --dice 7").tells("--normal has no effect");
}

#[test]
fn a_question_gets_one_chance_and_no_table() {
    let answer = run("--seed 1 --rolls 1000 --dice d20+5>=15");
    answer.shows("55.00% = 11/20, or 1 in 1.82");
    assert!(!answer.text().contains("expected"));
    let json = run("--seed 1 --rolls 1000 --dice d20+5>=15 --json").json();
    assert_eq!(json["yes"]["estimate"]["count"], json["outcomes"][1]["count"]);
}

#[test]
fn dice_too_costly_to_count_are_still_simulated() {
    let dice = "--dice d100000*d100000";
    run(&format!("{dice} --seed 1 --rolls 100")).shows("only simulated").shows("Simulated mean 2,");
    let json = run(&format!("{dice} --seed 1 --rolls 100 --json")).json();
    assert_eq!(counts(&json).iter().sum::<u64>(), 100);
    assert_near(&json["sample"]["mean"], 2.5e9, 7e8);
    assert!(json["total_ways"].is_null() && json["fit"].is_null());
    run(&format!("{dice} --exact")).fails(2, "limit");
}

#[test]
fn too_many_different_results_are_refused_before_any_roll() {
    run("--dice d1000000000 --rolls 1e12")
        .fails(2, "limit of 20 million")
        .tells("20,000,000 times");
    // A wide range is no problem when the exact odds show that few results are possible.
    run("--seed 1 --dice d2*1000000000 --rolls 21M").shows("21,000,000 rolls");
}

#[test]
fn with_no_rolls_there_is_no_seed_and_unused_flags_are_noted() {
    let exact = run("--exact --live --mean --threads 2 --column 1");
    for flag in ["--live", "--mean", "--threads", "--column"] {
        exact.tells(&format!("{flag} has no effect"));
    }
    assert!(!exact.text().contains("Seed"));
    assert_eq!(run("--seed 1 --rolls 99 --live").text(), run("--seed 1 --rolls 99").text());
}

#[test]
fn exploding_dice_have_open_ends_and_no_ways() {
    let d6 = run("--exact --dice d6!");
    d6.shows("5 16.67% 7 2.78%").shows(" or more 0.00").shows("range 1 or more");
    assert!(!d6.text().contains('/'), "{}", d6.out);
    run("--exact --dice 10-d6!").shows(" or less 0.00").shows("range 9 or less");
    run("--seed 1 --rolls 1000 --dice d6!-d6!").shows("range without limit").shows("Consistent");
    run("--exact --at-least --dice d6!").shows(">=1 100.00% >=2 83.33%");
    run("--exact --normal --dice 20d6!").shows("normal curve's largest error");

    let json = run("--exact --json --dice d6!").json();
    assert!(json["error_bound"].as_f64().unwrap() < 1e-12);
    assert_eq!(
        run("--exact --json --dice d8 --dice d6!").json()["error_bound"],
        json["error_bound"]
    );
    assert!(run("--exact --json --dice d6").json().get("error_bound").is_none());
    run("--exact --csv --dice d6!").shows("1d6!,1,0,0.0,,0.16666666666667");
}

#[test]
fn json_and_csv_past_a_gigabyte_are_refused_before_any_roll() {
    // Each of the million rows of CSV repeats the name.
    let dice = format!("{}: d1000000", "x".repeat(980));
    run_dice(&dice, "--csv --rolls 1e12").fails(2, "limit of 1 GB");
}
