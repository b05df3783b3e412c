//! Loops (`until` and `rolls`), conditions (`given`) and blocks.

use dice_core::exact::{Event, Fraction};
use dice_core::notation::{Analysis, Expression};
use dice_core::simulate::Simulation;
use dice_core::{Roller, Scripted, Seed, Seeded, Sides, Threads, Trials};

/// Lines and their exact means, worked out independently. The mean of a question is its chance.
const KNOWN: [(&str, &str); 12] = [
    ("let a=d6; let b=d6; a+b>7 given a>3", "2/3"),
    ("let p=2d6; count(p,3)>=1 given p=6", "1/5"),
    (
        "let n=d{4,6,8,12,20}; n=6 given (if n=4 then d4 else if n=6 then d6 else if n=8 then d8 \
         else if n=12 then d12 else d20)=6",
        "20/51",
    ),
    ("let r=d6 until r=6; rolls(r)", "6/1"),
    ("let r=d6 until r=6; rolls(r)<=17", "16163719991611/16926659444736"),
    ("let r=d6 until r=6; rolls(r)>=5 given rolls(r)>2", "25/36"),
    ("let c=2d6; let r=2d6 until r=c or r=7; c=7 or c=11 or c>3 and c<11 and r=c", "244/495"),
    ("let k=(if d6=6 then k+1 else 0) until k=2; rolls(k)", "42/1"),
    ("let k=k+(d6>k) until k=6; rolls(k)", "147/10"),
    ("let t=(let r=d6; if r=1 then 0 else t+r) until t=0 or t>=20; t", "492303203/60466176"),
    (
        "let m=m+(if d495<=244 then 1 else -1) until abs(m)=10; m>0",
        "747994256939818786226176/1740509567245328476541177",
    ),
    (
        "repeat(20, let c=count(3d6,6); if c=0 then -1 else c) > 0",
        "905720513940183521426765173215361649356375357/\
         2715204332260514304962375126320811325870047232",
    ),
];

fn parse(dice: &str) -> Expression {
    dice.parse().unwrap_or_else(|error| panic!("{error}"))
}

fn analyse(dice: &str) -> Analysis {
    parse(dice).analyse().unwrap_or_else(|error| panic!("{error}"))
}

/// Rolls the line with these faces of six-sided dice, and checks that it takes them all.
fn roll(dice: &str, faces: &[u32]) -> i64 {
    let mut script = Scripted::new(Sides::SIX, faces.to_vec()).unwrap();
    let result = parse(dice).try_roll(&mut script).unwrap();
    assert!(!script.can_roll(1), "{dice} left faces over");
    result
}

#[test]
fn known_lines_have_their_exact_answers() {
    for (dice, mean) in KNOWN {
        assert_eq!(analyse(dice).mean().to_string(), mean, "{dice}");
    }
}

#[test]
fn known_lines_are_simulated_to_within_four_standard_errors() {
    const TRIALS: u64 = 20_000;
    for (dice, _) in KNOWN {
        let analysis = analyse(dice);
        let tally =
            Simulation::new(&analysis, Seed(1), Threads::of::<1>()).run(Trials::of::<TRIALS>());
        let error = tally.mean().unwrap().value() - analysis.mean().value();
        let standard_error = analysis.deviation().value() / (TRIALS as f64).sqrt();
        assert!(error.abs() < 4.0 * standard_error, "{dice} is off by {error}");
    }
}

#[test]
fn a_loop_takes_one_step_at_least_and_stops_when_its_condition_holds() {
    assert_eq!(roll("let r = d6 until r = 6; rolls(r)", &[6]), 1);
    assert_eq!(roll("let r = d6 until r = 6; rolls(r)", &[1, 5, 6]), 3);
    assert_eq!(roll("let r = d6 until r > 4; r*10 + d6", &[1, 5, 2]), 52);
}

#[test]
fn a_step_reads_the_previous_total_which_starts_at_zero() {
    assert_eq!(roll("let k = 10*k + d6 until k > 99; k", &[1, 2, 3]), 123);
    assert_eq!(roll("let k = (k+1)d6 until k > 5; k", &[2, 1, 1, 4]), 6);
}

#[test]
fn a_loop_keeps_its_members_and_earlier_names_stay_fixed() {
    assert_eq!(roll("let p = 2d6 until match(p) = 2; nth(p, 2)", &[1, 2, 4, 4]), 4);
    assert_eq!(roll("let a = d6; let r = d6 until r = a; rolls(r)", &[3, 1, 6, 3]), 3);
    assert_eq!(roll("let r = d6 until r = 6; let s = r; rolls(s) + s", &[1, 6]), 8);
}

#[test]
fn a_rejected_trial_is_rolled_again_from_the_start() {
    assert_eq!(roll("let a = d6; a*10 + d6 given a > 3", &[1, 2, 4, 5]), 45);
    assert_eq!(roll("d6 given d6 = 6", &[1, 2, 3, 6]), 3);
}

#[test]
fn a_block_is_rolled_afresh_each_time() {
    assert_eq!(roll("repeat(2, let r = d6; r*r)", &[2, 3]), 13);
    assert_eq!(roll("(let r = d6; r+r) * (let r = d6; r)", &[2, 3]), 12);
    assert_eq!(roll("count(let n = d6; (n)d6, 6)", &[3, 6, 1, 6]), 2);
    assert_eq!(roll("ceil(let r = d6; r*r/2)", &[3]), 5);
}

#[test]
fn until_given_and_rolls_are_still_names() {
    let names = "let until = d6; let given = d6; let rolls = d6; until*100 + given*10 + rolls";
    assert_eq!(roll(names, &[1, 2, 3]), 123);
    assert_eq!(roll("let until = d6 until until = 6; rolls(until)", &[1, 6]), 2);
    assert_eq!(roll("let given = d6; given given given > 3", &[1, 5]), 5);
    assert_eq!(roll("let rolls = d6 until rolls = 6; rolls(rolls) + rolls", &[1, 6]), 8);
}

#[test]
fn the_range_of_a_loop_is_found_from_its_steps() {
    assert_eq!(parse("let k = k + (d6 > k) until k = 6; k").range(), 6..=6);
    assert_eq!(parse("let k = k + d6 until k >= 20; k").range(), 20..=25);
    assert_eq!(parse("let k = k + count((5-k)d6, 6) until k >= 3; k").range(), 3..=5);
}

#[test]
fn counts_and_divisors_are_checked_against_the_values_really_taken() {
    let is_refused = |dice| !parse(dice).analyse().unwrap_err().is_too_costly();
    // `k` is always even, so it never reaches 3 or passes 4.
    analyse("let k = k + 2*(d2-1) + 0/(k-3) + 0*(4-k)d2 until k = 4; k");
    assert!(is_refused("let k = k + (d2-1) + 0/(k-3) until k = 4; k"));
    assert!(is_refused("let k = k + 1 + 0*(2-k)d2 until k = 4; k"));
    assert_eq!(analyse("let a = d3-1; 6/a given a > 0").mean().to_string(), "9/2");
}

#[test]
fn a_wait_has_a_tail_and_the_mean_and_variance_of_the_whole_wait() {
    let wait = analyse("let r = d6 until r = 6; rolls(r)");
    // (5/6)^38 is the first power under 0.1%.
    assert_eq!(wait.tail_from(), Some(39));
    assert_eq!(wait.variance(), Fraction::from(30));
    assert_eq!(wait.chance_of(&"odd".parse().unwrap()).unwrap().to_string(), "6/11");
    let over_100 = wait.chance_of(&Event::at_least(101)).unwrap().value();
    assert!((over_100 / (5.0f64 / 6.0).powi(100) - 1.0).abs() < 1e-9);
}

#[test]
fn a_condition_has_a_chance_and_adds_to_the_expected_steps() {
    let analysis = analyse("let r = d6 until r = 6; r given rolls(r) = 1");
    assert_eq!(analysis.condition_chance().unwrap().to_string(), "1/6");
    assert!((analysis.expected_steps() - 36.0).abs() < 1e-9);
}

#[test]
fn endless_loops_and_impossible_conditions_are_refused() {
    for dice in [
        "let r = d6 until r = 7; r",
        "let k = (if k = 3 then 3 else d6) until k = 6; rolls(k)",
        "let a = d6; a given a > 6",
    ] {
        assert!(!parse(dice).analyse().unwrap_err().is_too_costly(), "{dice}");
    }
}

#[test]
fn other_uses_of_rolls_and_large_loops_are_only_simulated() {
    for dice in [
        "let r = d6 until r = 6; 2*rolls(r)",
        "let r = d6 until r = 6; (rolls(r))d6",
        "let k = k + d6 until k > 100000; k",
    ] {
        let expression = parse(dice);
        assert!(expression.analyse().unwrap_err().is_too_costly(), "{dice}");
        assert!(expression.try_roll(&mut Seeded::new(Seed(1))).unwrap() > 0, "{dice}");
    }
}

#[test]
fn a_trial_that_would_pass_a_limit_fails_without_overflow() {
    for (dice, cause) in [
        ("let k = k*k + 2 until k < 0; k", "grew past 100,000,000"),
        ("let k = -3*k - 1 until k = 0; k", "grew past"),
        ("let k = (k+1)d6 until k = 0; k", "grew past 5,000"),
        ("let r = d2 until r = 3; (rolls(r))d6", "limit of 5,000 steps"),
    ] {
        let mut roller = Seeded::new(Seed(1));
        let error = parse(dice).try_roll(&mut roller).unwrap_err();
        assert!(error.cause().contains(cause), "{error}");
        assert_eq!(parse(dice).roll(&mut roller), 0);
    }
}

#[test]
fn the_new_forms_are_displayed_as_they_were_understood() {
    for (typed, displayed) in [
        ("LET R = D6 UNTIL R = 6; ROLLS(R)", "let r=1d6 until r=6; rolls(r)"),
        ("let a = d6; a > 4 GIVEN a > 3", "let a=1d6; a>4 given a>3"),
        ("repeat(2, (let r = d6; r*r))", "repeat(2,let r=1d6; r*r)"),
        ("1 + match(let p = 3d6; p)", "1+(let p=3d6; match(p))"),
    ] {
        assert_eq!(parse(typed).to_string(), displayed);
    }
}

#[test]
fn notes_tell_of_a_condition_that_ignores_the_roll() {
    let notes = |dice| parse(dice).notes().join(" ");
    assert!(notes("let r = d6 until 6; rolls(r)").contains("does not mention `r`"));
    assert!(notes("2d6 > 7 given d6 > 3").contains("share no roll"));
    assert_eq!(notes("let a = d6; let b = a + d6; b given a > 3"), "");
}
