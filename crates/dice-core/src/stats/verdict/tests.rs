use super::*;
use crate::notation::{Analysis, Expression};
use crate::{Roller, Seeded, Sides};

fn analysed(dice: &str) -> Analysis {
    dice.parse::<Expression>().unwrap().analyse().unwrap()
}

fn of_counts(dice: &str, counts: &[u64]) -> Verdict {
    let (dice, mut tally) = (analysed(dice), Tally::default());
    dice.distribution().iter().zip(counts).for_each(|((sum, _), &count)| tally.record(sum, count));
    Verdict::of(dice.distribution(), &tally, Seed(1)).unwrap()
}

/// The verdicts on so many sets of rolls, fair or with the bias.
fn verdicts(dice: &str, rolls: u64, bias: Option<Bias>, sets: u64) -> Vec<Verdict> {
    let (dice, mut roller) = (analysed(dice), Seeded::new(Seed(1)));
    let million = Sides::new(1_000_000).unwrap();
    let forced = bias.map_or(0.0, |bias| (bias.biased() - bias.fair()) / (1.0 - bias.fair()));
    let verdict = |set| {
        let mut tally = Tally::default();
        for _ in 0..rolls {
            let favoured = bias.filter(|_| f64::from(roller.roll(million)) <= forced * 1e6);
            tally.record(favoured.map_or_else(|| dice.roll(&mut roller), Bias::result), 1);
        }
        Verdict::of(dice.distribution(), &tally, Seed(set)).unwrap()
    };
    (0..sets).map(verdict).collect()
}

fn share(verdicts: &[Verdict], holds: fn(&Verdict) -> bool) -> f64 {
    verdicts.iter().filter(|verdict| holds(verdict)).count() as f64 / verdicts.len() as f64
}

#[test]
fn published_rolls_give_their_published_statistics() {
    // W. F. R. Weldon (1894, in Pearson, 1900), Rudolf Wolf's red die, and Zacariah Labby (2009).
    let weldon = [185, 1149, 3265, 5475, 6114, 5194, 3067, 1331, 403, 105, 14, 4, 0];
    for (dice, counts, chi_square, degrees, strays) in [
        ("12d6cs>=5", &weldon[..], "35.49", 10, &[5][..]),
        ("d6", &[3407, 3631, 3176, 2916, 3448, 3422], "94.19", 5, &[4, 2, 3]),
        ("d6", &[53222, 52118, 52465, 52338, 52244, 53285], "24.73", 5, &[6, 1]),
    ] {
        let verdict = of_counts(dice, counts);
        assert_eq!(format!("{:.2}", verdict.chi_square()), chi_square);
        assert_eq!(verdict.method(), Method::ChiSquare(degrees));
        assert!(verdict.is_surprising());
        assert_eq!(verdict.strays().iter().map(|stray| stray.result()).collect::<Vec<_>>(), strays);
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
    let real = |dice, counts: &[u64]| {
        let mut tally = Tally::default();
        (1..).zip(counts).for_each(|(face, &count)| tally.record(face, count));
        Verdict::of_real_rolls(analysed(dice).distribution(), &tally, Seed(1)).unwrap()
    };
    assert!(real("d20", &[0, 6].repeat(10)).p_value() < 0.001);
    assert!(real("d6", &[0, 9, 0, 9, 0, 9]).p_value() < 0.001);
    assert_eq!(real("d20", &[5; 20]).method(), Method::ChiSquare(19));
    assert_eq!(real("2d6-1", &[2; 11]).method(), Method::ChiSquare(2));
    assert_eq!(real("d200", &[3; 200]).method(), Method::ChiSquare(99));

    let even = real("d20", &[3; 20]);
    let is_caught = |verdict: &&Verdict| {
        few::statistic(&even.chances, &verdict.counts) > even.critical.unwrap()
    };
    let rate = |bias| verdicts("d20", 60, bias, 3000).iter().filter(is_caught).count();
    assert!((100..190).contains(&rate(None)), "{}", rate(None));
    assert!(rate(even.least_bias_caught()) > 2400);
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
        let named = share(&verdicts, |verdict| verdict.strays()[0].is_surprising());
        assert!((0.005..0.06).contains(&named), "{rolls} rolls of {dice}: {named}");
    }
    let few = share(&verdicts("2d6", 4, None, 3000), Verdict::is_surprising);
    assert!((0.03..0.06).contains(&few), "{few}");
}

#[test]
fn the_stated_biases_are_caught_four_times_in_five() {
    let caught = |dice, bias: Bias, sets| {
        share(&verdicts(dice, bias.rolls(), Some(bias), sets), Verdict::is_surprising)
    };
    for (dice, rolls) in [("d6", 60), ("2d6", 30), ("2d6", 500), ("d20", 45), ("d100", 600)] {
        let rate = caught(dice, of_counts(dice, &[rolls]).least_bias_caught().unwrap(), 2000);
        assert!((0.77..0.83).contains(&rate), "{rolls} rolls of {dice}: {rate}");
    }
    let small = of_counts("d6", &[60]).small_bias().unwrap();
    assert_eq!((small.result(), small.rolls()), (6, 6600));
    assert!((0.76..0.85).contains(&caught("d6", small, 800)));
    assert!(caught("d6", of_counts("d6", &[8]).least_bias_caught().unwrap(), 1000) > 0.78);
    assert_eq!(of_counts("d6", &[2]).least_bias_caught(), None);
}
