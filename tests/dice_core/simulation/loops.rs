//! Simulating `until`, `rolls`, `given` and blocks: equal counts on every path, and the limits.

use dice_core::notation::Expression;
use dice_core::simulate::Tally;
use dice_core::{Seed, Seeded};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::engine::{TABLE_FROM, assert_paths_agree, one_of};
use super::{PlainPath, progress_reports, run};

fn parse(text: &str) -> Expression {
    text.parse().unwrap()
}

/// A random line with a loop, and often a condition. Some have exact odds and some do not.
fn line_with_a_loop() -> impl Strategy<Value = String> {
    let earlier = one_of("d2|d4|2d3|2");
    let step_and_stop = one_of(
        "d6 until k=6|2d4 until k>=a+2|2d3 until match(k)=2|3d4kh2 until k>6|d4! until k>4|\
         k+d3 until k>=a+4|k+(d3>k) until k=3|(if d2=1 then k+1 else 0) until k=2|\
         k+d{-1,1} until abs(k)=a|(let r=d4; if r=1 then 0 else k+r) until k=0 or k>8|\
         k+1 until k>=a|k+(k+1)d2 until k>4|k+d1000 until k>1500|max(k,d8)+d2-1 until k>=8",
    );
    let body = one_of("k|rolls(k)|rolls(k)<=a|rolls(k)>2|k+a|k*rolls(k)|k-d8|(let b=d3; b*k+b)");
    let condition = one_of("|| given a>1| given d4<=a| given rolls(k)<3| given k>=0 and d6>4");
    (earlier, step_and_stop, body, condition).prop_map(|(earlier, step, body, condition)| {
        format!("let a={earlier}; let k={step}; {body}{condition}")
    })
}

proptest! {
    #![proptest_config(Config {
        cases: 100,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn random_loops_count_alike(text in line_with_a_loop(), seed: u64, few in 1..100u64) {
        // A loop that always takes `a` steps cannot meet every condition on its length.
        prop_assume!(!(text.contains("k+1 until") && text.contains("given rolls")));
        prop_assume!(!(text.contains("k=3") && text.contains("given rolls")));
        let dice = text.parse::<Expression>();
        prop_assume!(dice.is_ok());
        assert_paths_agree(&dice.unwrap(), seed, &[few, TABLE_FROM + few, 1]);
    }
}

#[test]
fn textbook_questions_count_alike() {
    for text in [
        "let a=d6; let b=d6; a+b>7 given a>3",
        "let p=2d6; count(p,3)>=1 given p=6",
        "let n=d{4,6,8}; n=6 given (if n=4 then d4 else if n=6 then d6 else d8)=6",
        "let r=2d6 until r=12; rolls(r)",
        "let r=d6 until r=6; rolls(r)>=5 given rolls(r)>2",
        "let c=2d6; let r=2d6 until r=c or r=7; c=7 or c=11 or c>3 and c<11 and r=c",
        "let k=k+(d6>k) until k=6; rolls(k)",
        "let m=m+(if d495<=244 then 1 else -1) until abs(m)=4; m>0",
        "let a=d6 until a=6; let b=d8 until b>=a; rolls(a)+rolls(b)",
        "let k=k+1 until k=5; rolls(k)",
        "repeat(20, let c=count(3d6,6); if c=0 then -1 else c) > 0",
    ] {
        assert_paths_agree(&parse(text), 7, &[3, TABLE_FROM + 1, 100]);
    }
}

#[test]
fn stops_and_threads_change_neither_results_nor_rejections() {
    let dice = parse("let r=d3 until r=3; rolls(r) given rolls(r)<4");
    let expected = run(PlainPath(&dice), 1, &[530_000]);
    assert_eq!(expected.trials(), 530_000);
    // The condition holds with chance 1 - (2/3)^3.
    assert!((expected.condition_estimate().value() - 19.0 / 27.0).abs() < 0.003);
    assert_eq!(run(&dice, 3, &[530_000]), expected);
    assert_eq!(run(&dice, 2, &[7, 9000, 262_143, 262_145, 530_000]), expected);
}

#[test]
fn a_simulation_rolls_what_single_rolls_do() {
    let dice = parse("let r=d6 until r>4; rolls(r)*r given rolls(r)>1");
    let mut roller = Seeded::new(Seed(42));
    let mut expected = Tally::default();
    for _ in 0..1000 {
        expected.record(dice.try_roll(&mut roller).unwrap(), 1);
    }
    assert!(run(&dice, 1, &[1000]).iter().eq(expected.iter()));
}

#[test]
fn a_loop_that_does_not_end_stops_the_simulation() {
    let tally = run(&parse("let k=k+d2 until k=-1; k"), 2, &[1_000_000_000]);
    assert!(tally.failure().unwrap().contains("loop for `k` is too long"), "{tally:?}");
    assert_eq!(tally.trials(), 0);
}

#[test]
fn a_condition_that_never_holds_stops_the_simulation() {
    let tally = run(&parse("let a=d6; a given a=7"), 1, &[10]);
    assert!(tally.failure().unwrap().contains("condition"), "{tally:?}");
}

#[test]
fn the_limit_on_a_trial_counts_its_dice() {
    // Both loops need a million steps, and are too large to count exactly.
    let failure = |text: &str| run(&parse(text), 1, &[1]).failure().unwrap_or_default().to_owned();
    assert_eq!(failure("let k=k+d2 until k>1500000; k"), "");
    let in_loop = failure("let k=k+9000d2 until k>13500000000; k");
    assert!(in_loop.contains("500 million") && in_loop.contains("loop for `k`"), "{in_loop}");
    // No one loop is long here, so the condition is to blame.
    let rejected = failure("let k=k+9000d2 until k>1000000; k given k=1000000");
    assert!(rejected.contains("condition is too rare"), "{rejected}");
}

#[test]
fn a_loop_that_outgrows_its_line_is_not_said_to_be_endless() {
    let tally = run(&parse("let k=d1000 until k=6; (rolls(k))d6"), 1, &[100_000]);
    let failure = tally.failure().unwrap();
    assert!(failure.contains("`rolls(k)` passed 5,000") && failure.contains("10,000 dice"));
}

#[test]
fn a_failure_is_the_same_on_every_path_and_any_number_of_threads() {
    // About one trial in 300,000 gets to doubling, and grows out of range.
    let dice = parse("let a=d300000; let k=2*k+(a=1) until k=0; k");
    let expected = run(PlainPath(&dice), 1, &[5_000_000]);
    assert!(expected.failure().is_some());
    assert_eq!(run(&dice, 1, &[5_000_000]), expected);
    assert_eq!(run(&dice, 4, &[1000, 5_000_000]), expected);
}

#[test]
fn a_loop_that_is_proved_to_end_has_no_limit_on_its_steps() {
    // Nine sixes in a row take 12 million rolls on average.
    let tally = run(&parse("let k=(if d6=6 then k+1 else 0) until k=9; k"), 1, &[4]);
    assert_eq!((tally.failure(), tally.count(9)), (None, 4));
}

#[test]
fn a_rare_condition_has_no_limit_and_reports_each_trial() {
    // The chance is 1 in 16.8 million.
    let dice = parse("1 given 12d4=48");
    assert_eq!(progress_reports(&dice, 3), [1, 1, 1]);
}

#[test]
fn long_loops_without_exact_odds_report_their_progress() {
    let dice = parse("let k=k+d2 until k>300000; k");
    assert!(dice.analyse().is_err());
    assert!(progress_reports(&dice, 50).len() > 1);
}
