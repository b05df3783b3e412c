//! Several `--dice` together.

use crate::support::run;

#[test]
fn several_dice_are_compared_and_each_replays_alone() {
    let json = run("--json --seed 1 --rolls 500 --dice 2d6 --dice d12 --dice d4").json();
    for (index, dice) in ["2d6", "d12", "d4"].into_iter().enumerate() {
        let alone = run(&format!("--json --seed 1 --rolls 500 --dice {dice}")).json();
        assert_eq!(json["compared"][index], alone);
    }
    let versus = ["higher", "equal", "lower"].map(|key| json["versus"][key]["fraction"].clone());
    assert_eq!(versus, ["1/2", "1/12", "5/12"]);
    assert_eq!(run("--csv --exact --dice 2d6 --dice d12").text().lines().count(), 1 + 11 + 12);
    run(&"--dice d6 ".repeat(9)).fails(2, "limit of 8");
}

#[test]
fn each_has_its_own_marker_and_its_mean() {
    run("--exact --dice 2d6 --dice d12")
        .shows("o 2d6 exact # 1d12 exact")
        .shows("o 2d6 7.00 2.42 # 1d12 13/2 = 6.50 3.45")
        .shows("2d6 is higher 50.00% of the time (1/2), 1d12 is higher 41.67% (5/12)");
}

#[test]
fn with_normal_curves_each_has_a_panel_and_there_is_no_contest() {
    let shapes = run("--exact --normal --dice d6 --dice 2d6");
    shapes.shows("deviations (z)").shows("1d6: largest error 8.5 points 2d6: largest error 1.3");
    assert!(!shapes.text().contains("higher"), "{}", shapes.out);
}

#[test]
fn dice_with_a_tall_spike_keep_their_own_scale() {
    run("--exact --normal --dice d6 --dice d100/d100").shows("Chance of each result");
}

#[test]
fn the_limit_on_different_results_covers_all_the_dice_together() {
    run("--dice d1000000000 --dice d2000000000 --rolls 15M")
        .fails(2, "limit of 20 million")
        .tells("at most 10,000,000 times");
}
