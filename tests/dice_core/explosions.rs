//! Exploding dice: rolling has no cap, and the odds are right in every digit that they show.

use dice_core::exact::{Distribution, Event, Fraction};
use dice_core::notation::{Analysis, Expression};
use dice_core::simulate::Simulation;
use dice_core::{Roller, Seed, Sides, Threads, Trials};

fn parse(dice: &str) -> Expression {
    dice.parse().unwrap()
}

fn analyse(dice: &str) -> Analysis {
    parse(dice).analyse().unwrap()
}

fn odds(dice: &str) -> Distribution {
    analyse(dice).distribution().clone()
}

#[test]
fn means_and_chances_are_those_of_dice_with_no_cap() {
    for (dice, mean) in [
        ("d6!", "4.200000000"),
        ("d2!", "3.000000000"),
        ("d10!>=2", "55.000000000"),
        ("d6!>=2", "21.000000000"),
        ("d10!>=9", "6.875000000"),
        ("(d2!) >= 21", "0.000976563"),
        ("(d6!) >= 8", "0.138888889"),
        ("let r = d2!; r given r > 18", "21.000000000"),
        ("max(d8!,d6!)", "6.478647760"),
        ("3d10!cs>=8", "1.000000000"),
        ("20d6!cs>=5", "8.000000000"),
        ("2d6!!kh1", "5.800000000"),
        ("5d10!kh3", "21.953662500"),
        ("(d4!)d6", "11.666666667"),
    ] {
        assert_eq!(analyse(dice).mean().decimal(9), mean, "{dice}");
    }
}

#[test]
fn no_digit_is_wrong_however_many_are_asked_for() {
    let die = odds("d6!");
    let is_prefix = |number: Fraction, truth: &str| truth.starts_with(&number.decimal(30));
    assert!(is_prefix(die.mean(), "4.200000000000000"), "{}", die.mean());
    assert!(is_prefix(die.variance(), "10.640000000000000"), "{}", die.variance());
    assert_eq!(die.chance(&Event::exactly(7)).decimal(30), "0.02777777777778");
    assert_eq!(die.median().decimal(1), "3.5");
}

/// A pool shares one allowance of explosions, and `repeat` gives each die its own.
#[test]
fn a_pool_has_the_odds_of_its_dice_one_by_one() {
    for (pool, one_by_one) in [
        ("20d4!", "repeat(20, d4!)"),
        ("9d6ro1!!>=5", "repeat(9, d6ro1!!>=5)"),
        ("8d10!>=4cs>=9", "repeat(8, d10!>=4cs>=9)"),
        ("(d6)d6!kh999", "repeat(d6, d6!)"),
        ("let p = (d4)d6!; p + 0*match(p)", "repeat(d4, d6!)"),
    ] {
        let (shared, separate) = (odds(pool), odds(one_by_one));
        for (result, _) in separate.iter().step_by(7) {
            let at_most = Event::between(0, result);
            let difference = shared.chance(&at_most) - separate.chance(&at_most);
            assert!(difference.value().abs() < 2e-15, "{pool} at {result}");
        }
    }
}

#[test]
fn only_true_odds_have_fractions_and_no_error_bound() {
    let die = odds("d6!");
    assert_eq!((die.mean().short(), die.chance(&Event::exactly(1)).short()), (None, None));
    assert!(die.error_bound().unwrap() < 1e-12);
    assert_eq!(odds("0d6!+d6").error_bound(), None);
}

#[test]
fn a_chance_under_the_bound_is_not_zero() {
    assert_eq!(odds("(d6!) > 600").chance(&Event::exactly(1)).percent(2), "under 1e-10%");
    assert_eq!(odds("(d6!) > 600").chance(&Event::exactly(0)).percent(2), ">99.99%");
}

/// The chance, if it is claimed to be exactly 0 or 1.
fn proved(dice: &str, event: &str) -> Option<String> {
    odds(dice).chance(&event.parse().unwrap()).short()
}

#[test]
fn what_no_explosion_can_change_is_impossible_or_certain() {
    for (dice, impossible, certain) in [
        ("d6!", "6", "1+"),
        ("d6!!+2", "<3 or 8 or 14", "<8 or >8"),
        ("10-d6!", "4", "<10"),
        ("3d6!", "2", "3+"),
        ("(d6!) >= 1", "0", "1"),
        ("(d6!) = 12", "1", "0"),
        ("max(d8!,d6!)", "24", "1+"),
        ("{d8!,d6!}kh1", "24", "1+"),
        ("min(d6!,10)", "11+", "1-10"),
        ("5d10!kh3", "31+", "3-30"),
        ("d6!-d6!", "", "even or odd"),
        ("(d6!)/2", "<0", "0+"),
        ("mod(d6!, 4)", "4", "0-3"),
        ("let r = d2!; r given r > 18", "20", "19+"),
        ("let r = d6! until r > 6; rolls(r)", "0", "1+"),
    ] {
        if !impossible.is_empty() {
            assert_eq!(proved(dice, impossible).as_deref(), Some("0"), "{dice}");
        }
        assert_eq!(proved(dice, certain).as_deref(), Some("1"), "{dice}");
    }
    assert_eq!(analyse("(d6!) >= 1").mean().percent(2), "100.00%");
    assert!(analyse("let r = d6!; r given r > 0").condition_chance().unwrap().is_exact());
}

#[test]
fn what_enough_explosions_give_is_never_impossible() {
    for (dice, possible) in [
        ("d6!", "601"),
        ("(d6!) >= 200", "1"),
        ("(d6!) >= 1000000000000000000", "1"),
        ("(d6!)/1000000000000 >= 10000000", "1"),
        ("(d6!) - 1000 > d6!", "1"),
        ("{0-d6!, 0-d6!} < -1000", "1"),
        ("min(d6!,1000)", "1000"),
        ("99d6!kh999cs6", "900"),
        ("d6 - 10*((d6!) > 600)", "<1"),
        ("(d4!)d6 > 9000", "1"),
        ("repeat(2, (d6!) > 60)", "2"),
        ("repeat(2, (d6!) > 600)", "1"),
        ("let a = d6!; let b = d6!; a > 600 and b < 3", "1"),
        ("let k = k + d6! until k > 3; k", "601"),
    ] {
        assert_eq!(proved(dice, possible), None, "{dice}");
    }
    assert!(!analyse("(d6!) >= 200").mean().is_exact());
    assert!(!analyse("let r = d6!; r given r < 600").condition_chance().unwrap().is_exact());
}

/// Only the rolls near the depth that is counted could be misjudged, so this goes far past it.
#[test]
fn no_total_that_can_be_rolled_is_called_impossible() {
    for (dice, least) in [("2d6!", 2), ("3d2!!", 3), ("20d4!", 20), ("(d3)d4!", 1)] {
        let (odds, step) = (odds(dice), if dice == "3d2!!" { 2 } else { 1 });
        for total in (least..900).step_by(step) {
            assert!(!odds.chance(&Event::exactly(total)).is_exact(), "{dice} at {total}");
        }
    }
    let die = odds("d6!");
    for total in (1..900).filter(|total| total % 6 != 0) {
        assert!(!die.chance(&Event::exactly(total)).is_exact(), "{total}");
    }
}

#[test]
fn a_rare_condition_is_followed_as_deep_as_it_needs() {
    for least in [19, 101, 601] {
        let dice = analyse(&format!("let r = d2!; r given r >= {least}"));
        let chance = |result| dice.chance_of(&Event::exactly(result)).unwrap().percent(10);
        assert_eq!([chance(least), chance(least + 2)], ["50.0000000000%", "25.0000000000%"]);
        assert!(!dice.distribution().can_roll(least + 1));
        let condition = dice.condition_chance().unwrap();
        assert!(!condition.is_exact());
        assert!((condition.value().log2() + (least / 2) as f64).abs() < 1e-9, "{condition}");
    }
    let error = parse("let r = d2!; r given r = 20").analyse().unwrap_err();
    assert!(error.cause().contains("impossible"), "{error}");
}

#[test]
fn a_loop_is_followed_as_deep_as_it_needs() {
    let wait = |least: u32| analyse(&format!("let r = d6! until r > {least}; rolls(r)")).mean();
    assert_eq!(wait(6).decimal(6), "6.000000");
    assert_eq!(wait(60).decimal(3), "60,466,176.000");
    assert_eq!(analyse("let r = d6! until r > 180; r").mean().decimal(6), "184.200000");
}

#[test]
fn a_rare_but_huge_result_counts_towards_the_mean() {
    // 10^17 / 6^22
    assert_eq!(analyse("((d6!) > 132) * 100000000000000000").mean().decimal(4), "0.7598");
}

#[test]
fn a_range_has_only_the_ends_that_the_dice_have() {
    for (dice, lowest, highest) in [
        ("d6!", Some(1), None),
        ("d6!<=1", Some(2), None),
        ("100d6!", Some(100), None),
        ("10-d6!", None, Some(9)),
        ("d6!-d6!", None, None),
        ("min(d6!,10)", Some(1), Some(10)),
        ("5d10!kh3", Some(3), Some(30)),
        ("count(3d6!,1)", Some(0), Some(3)),
    ] {
        let odds = odds(dice);
        assert_eq!((odds.lowest(), odds.highest()), (lowest, highest), "{dice}");
        assert_eq!(odds.tail().is_some(), highest.is_none(), "{dice}");
    }
}

#[test]
fn a_real_roll_may_be_as_high_as_the_dice_allow() {
    let die = odds("d2!");
    assert_eq!([0, 20, 21, 1001].map(|roll| die.can_roll(roll)), [false, false, true, true]);
}

#[test]
fn a_roll_follows_every_explosion() {
    /// Rolls this many sixes, and then a 1.
    struct Sixes(u32);
    impl Roller for Sixes {
        fn roll(&mut self, _: Sides) -> u32 {
            let face = if self.0 > 0 { 6 } else { 1 };
            self.0 = self.0.saturating_sub(1);
            face
        }
    }
    for (dice, result) in [("d6!", 601), ("d6!!", 601), ("d6!cs6", 100)] {
        assert_eq!(parse(dice).roll(&mut Sixes(100)), result, "{dice}");
    }
}

#[test]
fn a_simulation_follows_every_explosion() {
    // The mean's standard error is under 0.2. Stopping after nine explosions would give 35.8.
    for dice in ["d10!>=2", "d10!!>=2", "2d10!!>=2kh2 / 2"] {
        let dice = parse(dice);
        let tally =
            Simulation::new(&dice, Seed(1), Threads::of::<1>()).run(Trials::of::<100_000>());
        let total: i64 = tally.iter().map(|(result, count)| result * count as i64).sum();
        assert!((total as f64 / 1e5 - 55.0).abs() < 1.0, "{dice}: {total}");
    }
}

#[test]
fn a_die_that_hardly_ever_stops_is_refused() {
    assert!("d1000!>=2".parse::<Expression>().is_ok());
    let error = "d1001!>=2".parse::<Expression>().unwrap_err();
    assert!(error.cause().contains("1,000 rolls on average"), "{error}");
}
