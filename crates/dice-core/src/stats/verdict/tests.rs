//! The test against published figures, and its error rates against simulated dice.

use super::*;
use crate::notation::{Analysis, Expression};
use crate::stats::Bin;
use crate::{Roller, Sides};

fn analysed(dice: &str) -> Analysis {
    dice.parse::<Expression>().unwrap().analyse().unwrap()
}

/// These counts of the lowest results.
fn tally_of(dice: &Analysis, counts: &[u64]) -> Tally {
    let mut tally = Tally::default();
    for ((result, _), &count) in dice.distribution().iter().zip(counts) {
        tally.record(result, count);
    }
    tally
}

fn test(dice: &Analysis, tally: &Tally, origin: Origin, seed: u64) -> Result<Verdict, NoVerdict> {
    Verdict::new(Categories::of(dice.distribution())?, tally, origin, Seed(seed))
}

fn test_counts(dice: &str, counts: &[u64], origin: Origin) -> Result<Verdict, NoVerdict> {
    let dice = analysed(dice);
    test(&dice, &tally_of(&dice, counts), origin, 1)
}

fn of_counts(dice: &str, counts: &[u64]) -> Verdict {
    test_counts(dice, counts, Origin::Simulated).unwrap()
}

fn of_real_counts(dice: &str, counts: &[u64]) -> Verdict {
    test_counts(dice, counts, Origin::Observed).unwrap()
}

/// This many sets of rolls, fair or with the bias.
fn tallies(dice: &Analysis, rolls: u64, bias: Option<Bias>, sets: usize) -> Vec<Tally> {
    let mut roller = Seeded::new(Seed(1));
    let million = Sides::new(1_000_000).unwrap();
    // This share of the rolls is forced to give the favoured result, and the rest are fair.
    let forced = bias.map_or(0.0, |bias| (bias.biased - bias.fair) / (1.0 - bias.fair));
    let mut tallies = vec![Tally::default(); sets];
    for tally in &mut tallies {
        for _ in 0..rolls {
            let favoured = bias.filter(|_| f64::from(roller.roll(million)) <= forced * 1e6);
            tally.record(favoured.map_or_else(|| dice.roll(&mut roller), |bias| bias.bin.first), 1);
        }
    }
    tallies
}

fn verdicts(dice: &str, rolls: u64, bias: Option<Bias>, sets: usize) -> Vec<Verdict> {
    let dice = analysed(dice);
    let verdict = |(tally, seed)| test(&dice, tally, Origin::Simulated, seed).unwrap();
    tallies(&dice, rolls, bias, sets).iter().zip(0..).map(verdict).collect()
}

/// How often an exact or simulated test rejects rolls with this bias. It uses the critical value,
/// since a whole verdict for each set would simulate the null distribution again.
fn rejection_rate(dice: &str, verdict: &Verdict, bias: Option<Bias>) -> f64 {
    let Criterion::Unpooled { critical, .. } = verdict.test.criterion else { panic!("pooled") };
    let is_rejected = |tally: &&Tally| {
        let counts = verdict.categories.counts(tally).unwrap();
        null_distribution::statistic(&verdict.categories.chances, &counts) > critical
    };
    let tallies = tallies(&analysed(dice), verdict.counts.iter().sum(), bias, 4000);
    tallies.iter().filter(is_rejected).count() as f64 / 4000.0
}

fn share(verdicts: &[Verdict], holds: fn(&Verdict) -> bool) -> f64 {
    verdicts.iter().filter(|verdict| holds(verdict)).count() as f64 / verdicts.len() as f64
}

#[test]
fn published_rolls_give_their_published_statistics() {
    // W. F. R. Weldon (1894, in Pearson, 1900), Rudolf Wolf's red die, and Zacariah Labby (2009).
    let weldon = [185, 1149, 3265, 5475, 6114, 5194, 3067, 1331, 403, 105, 14, 4, 0];
    for (dice, counts, chi_square, degrees, outliers) in [
        ("12d6cs>=5", &weldon[..], "35.49", 10, &[5][..]),
        ("d6", &[3407, 3631, 3176, 2916, 3448, 3422], "94.19", 5, &[4, 2, 3]),
        ("d6", &[53222, 52118, 52465, 52338, 52244, 53285], "24.73", 5, &[6, 1]),
    ] {
        let verdict = of_counts(dice, counts);
        assert_eq!(format!("{:.2}", verdict.chi_square()), chi_square);
        assert_eq!(verdict.method(), Method::ChiSquare(degrees));
        assert!(verdict.is_surprising());
        assert_eq!(
            verdict.outliers().iter().map(|outlier| outlier.bin.first).collect::<Vec<_>>(),
            outliers
        );
    }
}

#[test]
fn the_method_follows_the_number_of_rolls() {
    assert_eq!(of_counts("2d6", &[30]).method(), Method::ChiSquare(4));
    assert_eq!(of_counts("d12", &[10]).method(), Method::ChiSquare(1));
    assert_eq!(of_counts("d100", &[9]).method(), Method::Simulated(10_000));
    assert_eq!(of_counts("d100", &[9]).p_value(), 1.0 / 10_001.0);
    let four_alike = of_counts("d6", &[4]);
    assert_eq!(four_alike.method(), Method::Exact);
    assert!((four_alike.p_value() - 1.0 / 216.0).abs() < 1e-12);
}

#[test]
fn the_faces_of_a_real_die_are_not_pooled() {
    let real = of_real_counts;
    assert!(real("d20", &[0, 6].repeat(10)).p_value() < 0.001);
    assert!(real("d6", &[0, 9, 0, 9, 0, 9]).p_value() < 0.001);
    assert_eq!(real("d20", &[5; 20]).method(), Method::ChiSquare(19));
    assert_eq!(real("2d6", &[2; 11]).method(), Method::ChiSquare(2));
    assert_eq!(real("d200", &[3; 200]).method(), Method::ChiSquare(99));
    let rate = rejection_rate("d20", &real("d20", &[3; 20]), None);
    assert!((0.033..0.063).contains(&rate), "{rate}");
}

#[test]
fn an_open_ended_row_pools_the_test_from_there_up() {
    let d6 = analysed("d6");
    let test = |counts: &[u64], from| {
        let categories = Categories::of(d6.distribution()).unwrap().open_ended(from);
        Verdict::new(categories, &tally_of(&d6, counts), Origin::Observed, Seed(1))
    };
    let verdict = test(&[12, 8, 10, 30], 4).unwrap();
    assert_eq!(verdict.method(), Method::ChiSquare(3));
    assert!((verdict.chi_square() - 0.8).abs() < 1e-9);
    let outlier = test(&[20, 20, 20, 6], 4).unwrap().outliers()[0];
    assert_eq!((outlier.bin, outlier.expected.round()), (Bin::at_least(4), 33.0));
    assert_eq!(test(&[60], 1).err(), Some(NoVerdict::OneResult));
}

#[test]
fn the_tail_of_a_wait_is_one_result() {
    let wait = analysed("let r = d2 until r = 2; rolls(r)");
    let mut tally = tally_of(&wait, &[50, 25, 12, 6, 3, 2, 1]);
    tally.record(500, 1);
    assert!(!test(&wait, &tally, Origin::Observed, 1).unwrap().is_surprising());
}

#[test]
fn a_test_that_could_not_fail_gives_no_verdict() {
    let reason = |dice, counts: &[u64]| test_counts(dice, counts, Origin::Observed).err();
    // Two like faces come up 1 time in 6, and three 1 time in 36.
    assert_eq!(reason("d6", &[1, 1]), Some(NoVerdict::TooFewRolls));
    assert_eq!(reason("d6", &[1, 1, 1]), None);
    // Five like sides of a coin come up 1 time in 16, and six 1 time in 32.
    assert_eq!(reason("d2", &[3, 2]), Some(NoVerdict::TooFewRolls));
    assert_eq!(reason("d2", &[3, 3]), None);
    let long_wait = "let r = 4d20 until r = 80; rolls(r)";
    assert_eq!(reason(long_wait, &[100]), Some(NoVerdict::LargeTail(1001)));
}

#[test]
fn a_few_waits_fail_if_they_are_too_short_or_too_long() {
    let wait = "let r = d100 until r = 100; rolls(r)";
    assert!(of_real_counts(wait, &[1; 9]).is_surprising());
    let mut one_long_wait = Tally::default();
    one_long_wait.record(5000, 1);
    assert!(test(&analysed(wait), &one_long_wait, Origin::Observed, 1).unwrap().is_surprising());
    let false_alarms = share(&verdicts(wait, 9, None, 1000), Verdict::is_surprising);
    assert!((0.025..0.07).contains(&false_alarms), "{false_alarms}");
}

#[test]
fn an_open_ended_row_with_nearly_all_the_chance_can_fail_but_not_pass() {
    let wait = analysed("let r = d100 until r = 100; rolls(r)");
    let test = |counts: &[u64]| {
        let categories = Categories::of(wait.distribution()).unwrap().open_ended(3);
        Verdict::new(categories, &tally_of(&wait, counts), Origin::Observed, Seed(1))
    };
    assert_eq!(test(&[1, 1, 98]).err(), Some(NoVerdict::LargeOpenRow(3)));
    assert!(test(&[20, 20, 60]).unwrap().is_surprising());
}

#[test]
fn an_impossible_roll_gives_no_verdict() {
    for result in [0, 3, 7] {
        let mut tally = Tally::default();
        tally.record(result, 60);
        let reason = test(&analysed("d3*2"), &tally, Origin::Observed, 1).err();
        assert_eq!(reason, Some(NoVerdict::ImpossibleRoll(result)));
    }
}

#[test]
fn a_rare_result_in_very_many_rolls_gets_an_exact_p_value() {
    // Three where one is expected: Poisson's 1 - 2.5/e.
    let verdict = of_counts("min(max(d10000,d10000),2)", &[3, 99_999_997]);
    assert_eq!(format!("{:.4} {:?}", verdict.p_value(), verdict.method()), "0.0803 Exact");
}

#[test]
fn fair_dice_are_called_surprising_about_one_time_in_twenty() {
    for (dice, rolls) in [("d6", 60), ("2d6", 30), ("2d6", 360), ("d20", 200), ("d20", 50)] {
        let verdicts = verdicts(dice, rolls, None, 3000);
        let rate = share(&verdicts, Verdict::is_surprising);
        assert!((0.035..0.065).contains(&rate), "{rolls} rolls of {dice}: {rate}");
        let named = share(&verdicts, |verdict| verdict.outliers()[0].is_surprising());
        assert!((0.005..0.06).contains(&named), "{rolls} rolls of {dice}: {named}");
    }
    let few = share(&verdicts("2d6", 4, None, 3000), Verdict::is_surprising);
    assert!((0.03..0.06).contains(&few), "{few}");
}

#[test]
fn the_stated_power_is_that_of_the_chi_square_test() {
    for (dice, rolls) in [("d6", 60), ("2d6", 30), ("2d6", 500), ("d20", 45), ("d100", 600)] {
        let bias = of_counts(dice, &[rolls]).least_bias_caught();
        let rate = share(&verdicts(dice, rolls, bias, 2000), Verdict::is_surprising);
        assert!((0.77..0.83).contains(&rate), "{rolls} rolls of {dice}: {rate}");
    }
}

#[test]
fn the_stated_power_is_that_of_the_exact_test() {
    for (dice, rolls) in [("d6", 8), ("d6", 20), ("d4", 15), ("2d6", 6), ("d2", 9)] {
        let verdict = of_real_counts(dice, &[rolls]);
        assert_eq!(verdict.method(), Method::Exact, "{rolls} rolls of {dice}");
        let rate = rejection_rate(dice, &verdict, verdict.least_bias_caught());
        assert!((0.775..0.825).contains(&rate), "{rolls} rolls of {dice}: {rate}");
    }
    assert_eq!(
        of_counts("d{1,2,2,2,2,2,2,2,2,2,3,3,3,3,3,3,3,3,3,3,3}", &[1]).least_bias_caught(),
        None
    );
}

#[test]
fn the_stated_power_is_that_of_the_simulated_test() {
    for (dice, rolls) in [("d20", 60), ("d10", 30), ("d100", 100)] {
        let verdict = of_real_counts(dice, &[rolls]);
        assert_eq!(verdict.method(), Method::Simulated(10_000), "{rolls} rolls of {dice}");
        let rate = rejection_rate(dice, &verdict, verdict.least_bias_caught());
        assert!((0.77..0.83).contains(&rate), "{rolls} rolls of {dice}: {rate}");
    }
    let d20 = of_real_counts("d20", &[3; 20]).least_bias_caught().unwrap();
    assert!((0.19..0.22).contains(&d20.biased), "{d20:?}");
}

#[test]
fn counts_are_too_even_only_where_fair_dice_rarely_match_them() {
    let is_too_even = |counts: &[u64]| {
        let sides = crate::Sides::new(counts.len() as u32).unwrap();
        let faces = Categories::of(&crate::exact::Distribution::sum_of(1, sides)).unwrap();
        let mut tally = Tally::default();
        (1..).zip(counts).for_each(|(face, &count)| tally.record(face, count));
        Verdict::new(faces, &tally, Origin::Observed, Seed(1)).unwrap().is_too_even()
    };
    // By the multinomial formula, fair dice do as well 0.007%, 0.2% and 0.3% of the time.
    assert!([&[10; 6], &[11, 9, 10, 10, 10, 10], &[2; 6]].iter().all(|it| is_too_even(*it)));
    // And here 1.5%, 25% and 8% of the time.
    assert!(![&[1; 6][..], &[5, 5], &[50, 50]].iter().any(|it| is_too_even(it)));
    assert!(!is_too_even(&[8, 12, 9, 11, 10, 10]));
}
