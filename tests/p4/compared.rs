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
fn the_statistics_and_the_chances_stand_side_by_side() {
    run("--exact --dice 2d6 --dice d12")
        .shows("o 2d6 7.00 2.42 35/6 = 5.83 # 1d12 13/2 = 6.50 3.45 143/12 = 11.92")
        .shows("Higher roll: 2d6 50.00% (1/2), 1d12 41.67% (5/12), a tie 8.33% (1/12).")
        .shows("1 - 8.33% 2 2.78% 8.33%");
    run("--exact --dice 2d6 --dice d12 --at-least").shows(">=11 8.33% 16.67%");
}

#[test]
fn efrons_dice_beat_each_other_in_a_cycle() {
    let efron =
        "--exact --dice A:d{0,0,4,4,4,4} --dice B:3 --dice C:d{2,2,2,2,6,6} --dice D:d{1,5}";
    run(efron)
        .shows("o A - 2/3 = 66.67% 4/9 = 44.44% 1/3 = 33.33%")
        .shows("A cycle: A beats B beats C beats D beats A.");
    let higher = &run(&format!("{efron} --json")).json()["higher"];
    for dice in 0..4 {
        assert!(higher[dice][dice].is_null());
        assert_eq!(higher[dice][(dice + 1) % 4]["fraction"], "2/3");
        assert_eq!(higher[(dice + 1) % 4][dice]["fraction"], "1/3");
    }
    assert!(!run("--exact --dice d4 --dice d6 --dice d8").text().contains("cycle"));
}

#[test]
fn exploding_dice_surely_win_only_where_that_is_proved() {
    run("--exact --dice d6! --dice 0").shows("1d6! 100.00%, 0 0.00%, a tie 0.00%.");
    run("--exact --dice 6 --dice d6!").shows("a tie 0.00%.");
    run("--exact --dice d6! --dice 601").shows("1d6! under 1e-10%, 601 >99.99%, a tie under");
}

#[test]
fn identical_distributions_are_called_so() {
    run("--exact --dice 2d6 --dice Sicherman:d{1,2,2,3,3,4}+d{1,3,4,5,6,8}")
        .shows("2d6 and Sicherman have identical distributions.");
    run("--exact --dice d6! --dice d6!!").shows("identical");
    // These have the same results, mean and variance.
    let alike =
        run("--exact --dice d{1,2,2,2,2,2,3,4,4,4,4,4,5} --dice d{1,1,2,3,3,3,3,3,3,3,4,5,5}");
    assert!(!alike.text().contains("identical"), "{}", alike.out);
}

#[test]
fn each_question_gets_one_bar_and_one_chance() {
    let questions = run("--seed 1 --rolls 100 --dice d6>2 --dice Doubles:match(2d6)=2");
    questions.shows("2/3 = 66.67%, simulated").shows("Doubles").shows("1/6 = 16.67%, simulated");
    assert!(!questions.text().contains("mean") && !questions.text().contains("Higher"));
}

#[test]
fn a_name_stands_for_its_line_and_json_and_csv_give_both() {
    let weapons = "--exact --dice Greatsword:2d6+4 --dice d12+4";
    run(weapons).shows("Higher roll: Greatsword 50.00%");
    let first = &run(&format!("{weapons} --json")).json()["compared"][0];
    assert_eq!((&first["name"], &first["dice"]), (&"Greatsword".into(), &"2d6+4".into()));
    assert_eq!(first["variance"]["fraction"], "35/6");
    run(&format!("{weapons} --csv")).shows("exact,name").shows(",Greatsword");
}

#[test]
fn long_lines_that_begin_alike_are_told_apart() {
    let start = "d4+d6+d8+d10+d12+d20+d4+d6+d8+d10";
    run(&format!("--exact --dice {start}+1 --dice {start}+2"))
        .shows("1d10+1 # dice 2: 1d4+")
        .shows("Higher roll: dice 1 ");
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
