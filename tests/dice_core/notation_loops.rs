//! Loops (`until` and `rolls`), conditions (`given`) and blocks. Their known answers are tested
//! in `exact` and in `notation_manual`.

use dice_core::exact::{Event, Fraction};
use dice_core::notation::{Analysis, Expression};
use dice_core::{Roller, Scripted, Seed, Seeded, Sides};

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
    assert_eq!(roll("let a = d6; a given a + d6 = 9", &[1, 2, 3, 6]), 3);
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
fn a_wait_with_a_longest_run_has_no_tail() {
    let to_ten = analyse("let k = k + d6 until k >= 10; rolls(k)");
    assert_eq!(to_ten.distribution().highest(), Some(10));
    assert!(!to_ten.distribution().can_roll(50));
    // Only nine 1s in a row make a tenth roll necessary.
    assert_eq!(to_ten.chance_of(&Event::exactly(10)), Some(Fraction::new(1, 6u32.pow(9))));

    // After a first -1, this loop can go on for ever, but it then ends on 100.
    let forked = "let k = (if k < 0 then d{-1,100} else if k = 0 then d{-1,1} else k + d6) \
                  until k >= 9; rolls(k)";
    for (dice, longest) in [
        ("let r = d6 until r = 6; rolls(r) given rolls(r) <= 60", Some(60)),
        ("let k = k + d6 - 1 until k >= 10; rolls(k)", None),
        (&format!("{forked} given k < 100"), Some(9)),
        (forked, None),
    ] {
        assert_eq!(analyse(dice).distribution().highest(), longest, "{dice}");
    }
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
fn ranges_show_that_a_line_cannot_finish_even_if_it_is_too_large_to_count() {
    for (dice, cause) in [
        ("let k = k + d6 until k = 10; rolls(k)", "once `k` is 11 or more"),
        ("let k = k - d6 until k = -500; rolls(k)", "once `k` is -501 or less"),
        ("let k = k + 1000d100kh500 until k = 5; k", "no roll of `k` meets"),
        ("let r = d6! until r < 1; r", "no roll of `r` meets"),
        ("let p = 1000d100kh500; p given p < 0", "impossible"),
    ] {
        let error = parse(dice).analyse().unwrap_err();
        assert!(!error.is_too_costly() && error.to_string().contains(cause), "{dice}: {error}");
    }
    // These two can pass their targets, or go down as well as up, and still end.
    for dice in ["let k = k + d6 until k >= 50000; k", "let k = k + 2*d2 - 3 until k = 5; k"] {
        assert!(parse(dice).analyse().unwrap_err().is_too_costly(), "{dice}");
    }
}

#[test]
fn other_spellings_of_loops_and_conditions_get_our_own() {
    for (dice, words) in [
        ("let a = d6; a given that a > 3", "without `that`"),
        ("let a = d6; a | a > 3", "`given`"),
        ("let r = d6 while r != 6; rolls(r)", "`until`"),
        ("let r = d6 until r = 6; rolls", "rolls(r)`"),
    ] {
        let error = dice.parse::<Expression>().unwrap_err().to_string();
        assert!(error.contains(words), "{dice}: {error}");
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
        ("let r = d2 until r = 3; (rolls(r))d6", "`rolls(r)` passed 5,000, which is the most"),
    ] {
        let mut roller = Seeded::new(Seed(1));
        let error = parse(dice).try_roll(&mut roller).unwrap_err();
        assert!(error.cause().contains(cause), "{error}");
        assert_eq!(parse(dice).roll(&mut roller), 0);
    }
}

#[test]
fn only_a_loop_that_is_not_proved_to_end_has_a_limit_on_steps() {
    /// Rolls 10 million 1s, and then a 2.
    struct LateTwo(u32);
    impl Roller for LateTwo {
        fn roll(&mut self, _: Sides) -> u32 {
            self.0 += 1;
            if self.0 > 10_000_000 { 2 } else { 1 }
        }
    }
    let dice = "let r = d2 until r = 2; rolls(r)";
    let error = parse(dice).try_roll(&mut LateTwo(0)).unwrap_err();
    assert!(error.cause().contains("500 million throws"), "{error}");
    assert_eq!(analyse(dice).roll(&mut LateTwo(0)), 10_000_001);
}

#[test]
fn loops_conditions_and_blocks_are_displayed_as_they_were_understood() {
    for (typed, displayed) in [
        ("LET R = D6 UNTIL R = 6; ROLLS(R)", "let r=1d6 until r=6; rolls(r)"),
        ("let a = d6; a > 4 GIVEN a > 3", "let a=1d6; a>4 given a>3"),
        ("repeat(2, (let r = d6; r*r))", "repeat(2,let r=1d6; r*r)"),
        ("1 + match(let p = 3d6; p)", "1+(let p=3d6; match(p))"),
    ] {
        assert_eq!(parse(typed).to_string(), displayed);
    }
}
