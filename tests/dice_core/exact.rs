//! Exact odds of loops, conditions, blocks and rules written as Rust functions.

use std::cell::Cell;

use dice_core::exact::{BigUint, Distribution, Event, Fraction, RuleError};
use dice_core::notation::{Analysis, Expression, NotationError};
use dice_core::{Die, Roller, Sides};

fn parse(line: &str) -> Expression {
    line.parse().unwrap_or_else(|error| panic!("{error}"))
}

fn analyse(line: &str) -> Analysis {
    parse(line).analyse().unwrap_or_else(|error| panic!("{error}"))
}

fn refusal(line: &str) -> NotationError {
    parse(line).analyse().map(drop).expect_err(line)
}

fn chance(line: &str, event: &str) -> Option<Fraction> {
    analyse(line).distribution().checked_chance(&event.parse().unwrap())
}

/// The chance of no six in this many rolls.
fn no_six(rolls: u32) -> Fraction {
    Fraction::new(BigUint::from(5u32).pow(rolls), BigUint::from(6u32).pow(rolls))
}

const FIRST_SIX: &str = "let r=d6 until r=6; rolls(r)";

#[test]
fn textbook_questions_get_their_known_answers() {
    for (line, mean) in [
        ("let a=d6; let b=d6; a+b>7 given a>3", "2/3"),
        ("let p=2d6; count(p,3)>=1 given p=6", "1/5"),
        (
            "let n=d{4,6,8,12,20}; n=6 given (if n=4 then d4 else if n=6 then d6 else \
             if n=8 then d8 else if n=12 then d12 else d20)=6",
            "20/51",
        ),
        (FIRST_SIX, "6/1"),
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
        // Waiting for a six, given that every roll is even, is quicker than on a three-sided die.
        ("let r=d6 until r=6 or r=1 or r=3 or r=5; rolls(r) given r=6", "3/2"),
        ("let r=d6 until r=6; rolls(r) given rolls(r)>10", "16/1"),
        ("let r=d6 until r=6; let n=rolls(r); n>1 and 3>=n", "55/216"),
        ("let p=5d6 until match(p)=5; rolls(p)", "1296/1"),
        ("let n=d4; let r=d12 until r<=n; rolls(r)", "25/4"),
        ("let a=d6 until a>4; let b=d6 until b>=a; rolls(b)", "9/2"),
    ] {
        assert_eq!(analyse(line).distribution().mean().to_string(), mean, "{line}");
    }
}

#[test]
fn a_wait_lists_its_results_until_a_thousandth_remains() {
    let analysis = analyse(FIRST_SIX);
    let wait = analysis.distribution();
    let tail = wait.tail().unwrap();
    assert_eq!((wait.min(), tail.from(), wait.max()), (1, 39, 39));
    assert_eq!(Fraction::new(tail.ways().clone(), wait.total_ways().clone()), no_six(38));
    assert_eq!(wait.iter().map(|(_, ways)| ways).sum::<BigUint>(), *wait.total_ways());
    assert_eq!((wait.variance(), wait.median()), (30.into(), 4.into()));
    assert_eq!(wait.deviation().decimal(15), "5.477225575051661");
}

#[test]
fn a_long_wait_lists_a_thousand_possible_results() {
    let long = analyse("let r=d1000=1 until r; rolls(r)");
    assert_eq!(long.tail_from(), Some(1001));
    assert_eq!(long.distribution().variance(), 999_000.into());

    let only_even = analyse("let m=m+2*d2-3 until abs(m)=20; rolls(m)");
    assert_eq!(only_even.tail_from(), Some(20 + 2 * 999 + 1));
    assert_eq!(only_even.distribution().mean(), 400.into());
}

#[test]
fn a_wait_that_is_listed_whole_has_no_tail() {
    for (line, mean) in [
        ("let k=k+d2 until k>=3; rolls(k)", "9/4"),
        ("let r=d2 until r=2; rolls(r) given rolls(r)<=2", "4/3"),
    ] {
        let analysis = analyse(line);
        assert_eq!(analysis.tail_from(), None);
        assert_eq!(analysis.distribution().mean().to_string(), mean);
    }
}

#[test]
fn events_inside_the_tail_are_exact() {
    assert_eq!(chance(FIRST_SIX, ">=39"), Some(no_six(38)));
    assert_eq!(chance(FIRST_SIX, "39"), Some(no_six(38) - no_six(39)));
    assert_eq!(chance(FIRST_SIX, ">200"), Some(no_six(200)));
    assert_eq!(chance(FIRST_SIX, "even"), Some(Fraction::new(5, 11u32)));
    assert_eq!(chance(FIRST_SIX, "odd or 2"), Some(Fraction::new(6 * 36 + 5 * 11, 11 * 36u32)));
    let after_three = format!("{FIRST_SIX} given rolls(r)>3");
    assert_eq!(chance(&after_three, "even"), Some(Fraction::new(6, 11u32)));
    for far in [">1000000000", "<9223372036854775807"] {
        assert_eq!(chance(FIRST_SIX, far), None);
    }
}

#[test]
#[should_panic = "too many results for arithmetic"]
fn arithmetic_on_a_tail_panics() {
    let _ = analyse(FIRST_SIX).distribution() * 2;
}

#[test]
fn a_condition_has_its_own_chance_and_multiplies_the_steps() {
    let plain = analyse("let a=d6-1; 6/a given a>0");
    assert_eq!(plain.condition_chance(), Some(Fraction::new(5, 6u32)));
    assert_eq!(plain.distribution().total_ways(), &BigUint::from(5u32));
    assert_eq!(analyse("2d6").condition_chance(), None);

    let loops = "let a=d6 until a=6; let b=d4 until b>2; a given b=4";
    assert_eq!(analyse(loops).expected_steps(), (6.0 + 2.0) * 2.0);

    let simulated = parse("let b=d4 until b>2; rolls(b)*2 given b=4");
    assert_eq!(simulated.expected_steps(), 4.0);
    assert_eq!(simulated.condition_chance(), Some(Fraction::new(1, 2u32)));
}

#[test]
fn lines_that_cannot_be_rolled_are_refused() {
    for (line, cause) in [
        ("let r=d6 until r=7; r", "never end: no roll of `r`"),
        ("let k=min(k+d6,10) until k=7; rolls(k)", "once `k` is 10,"),
        ("let n=d8; let r=d6 until r=n; 1", "never end when `n` is 7:"),
        ("let p=2d6 until match(p)=3; rolls(p)", "no roll of `p`"),
        ("let r=d1000 until r=0; r", "never end"),
        ("let a=d1000 until a=1; let r=d6 until r=7; r", "never end"),
        ("let a=d6; a given a>6", "impossible"),
        ("let a=d6; a+1000d100kh500 given a>6", "impossible"),
        ("let r=d6 until r=6; rolls(r) given r=5", "impossible"),
        ("let k=k+d2 until k>=3; rolls(k)*2 given rolls(k)>3", "impossible"),
        ("let k=d6/k until k=1; k", "can be zero"),
        ("let k=(k-1)d6+3 until k>3; k", "can be negative"),
        ("let k=d3-1 until k<2; rolls(k)/k", "can be zero"),
    ] {
        let error = refusal(line);
        assert!(!error.is_too_costly() && error.cause().contains(cause), "{error}");
    }
}

#[test]
fn what_can_only_be_simulated_says_why() {
    for (line, cause) in [
        ("let k=k+d6 until k>=100000; rolls(k)", "past the limit"),
        ("let r=d6 until r=6; rolls(r)*2", "`rolls(r)` has exact odds only"),
        ("let r=d6 until r=6; let n=rolls(r); n>d6", "`n` has exact odds only"),
        ("let a=d6 until a=6; let b=d6 until b=6; rolls(a)>rolls(b)", "exact odds only"),
        ("let r=d6 until r=6; rolls(r)>100000000", "past the limit"),
        // These divisors are never zero, though their bounds allow it.
        ("let k=d3-2 until k!=0; rolls(k)/k", "exact odds only"),
        ("let k=k+2+0/(k-1) until k>=8; rolls(k)+1", "exact odds only"),
    ] {
        let error = refusal(line);
        assert!(error.is_too_costly() && error.cause().contains(cause), "{error}");
    }
}

#[test]
fn a_loop_may_take_300_values() {
    assert_eq!(analyse("let r=d300 until r=1; rolls(r)").distribution().mean(), 300.into());
    let ruin = analyse("let m=m+2*d2-3 until m=-100 or m=199; m>0");
    assert_eq!(ruin.distribution().mean(), Fraction::new(100, 299u32));
}

#[test]
fn a_rule_may_choose_its_dice_as_it_goes() {
    fn rule(roller: &mut dyn Roller) -> i64 {
        let count = roller.roll(Sides::new(3).unwrap());
        let mut die = Die::new(Sides::new(if count == 2 { 4 } else { 6 }).unwrap());
        (0..count).map(|_| i64::from(die.roll(roller)) - 3).sum()
    }
    let same = analyse("let n=d3; (if n=2 then 2d4 else (n)d6) - 3*n");
    assert_eq!(&Distribution::of(rule).unwrap(), same.distribution());
    assert_eq!(Distribution::of(|_| -5), Ok(Distribution::from(-5)));
}

#[test]
fn a_rule_that_cannot_be_counted_says_why() {
    for face in [1, 6, 7] {
        let rolls_until = |roller: &mut dyn Roller| {
            std::iter::repeat_with(|| roller.roll(Sides::SIX)).take_while(|&it| it != face).count()
                as i64
        };
        assert_eq!(Distribution::of(rolls_until), Err(RuleError::Endless));
    }
    let many = |roller: &mut dyn Roller| (0..900).map(|_| i64::from(roller.roll(Sides::SIX))).sum();
    assert_eq!(Distribution::of(many), Err(RuleError::TooLarge));
    assert_eq!(Distribution::of(|_| i64::MIN), Err(RuleError::OutOfRange(i64::MIN)));

    let sides = Cell::new(2);
    let growing = |roller: &mut dyn Roller| {
        roller.roll(Sides::new(sides.replace(sides.get() + 1)).unwrap()).into()
    };
    assert_eq!(Distribution::of(growing), Err(RuleError::Inconsistent));
}

#[test]
fn sums_of_no_dice_and_of_one_sided_dice_are_certain() {
    let huge = Sides::new(u32::MAX).unwrap();
    assert_eq!(Distribution::sum_of(0, huge).chance(&Event::exactly(0)), 1.into());
    assert_eq!(Distribution::sum_of(u32::MAX, Sides::new(1).unwrap()).min(), i64::from(u32::MAX));
}

#[test]
#[should_panic = "more than 16 GB"]
fn a_sum_too_large_for_memory_panics_at_once() {
    Distribution::sum_of(u32::MAX, Sides::SIX);
}
