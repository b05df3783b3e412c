//! The goodness-of-fit test of the rolls against the exact odds, put into words.

use dice_core::screens::sums::Sums;
use dice_core::stats::{Bias, Method, Outlier, Verdict};
use dice_core::term::{Page, Style, Text};
use dice_core::text::{commas, counted, percent};

use crate::extras::options::Detail;

/// Tests the rolls. There is no test without rolls and exact odds, or with one possible result.
pub fn test(sums: &Sums) -> Option<Verdict> {
    let distribution = sums.dice().distribution()?;
    match sums.open_ended_row() {
        Some(from) => Verdict::of_open_ended(distribution, sums.tally(), from, sums.seed()),
        None if sums.is_observed() => {
            Verdict::of_real_rolls(distribution, sums.tally(), sums.seed())
        }
        None => Verdict::of(distribution, sums.tally(), sums.seed()),
    }
}

/// Whether the seed was used: for the rolls themselves, or to simulate the p-value of real ones.
pub fn uses_seed(sums: &Sums) -> bool {
    let has_simulated_p_value = |verdict: Verdict| matches!(verdict.method(), Method::Simulated(_));
    sums.is_simulated() || test(sums).is_some_and(has_simulated_p_value)
}

/// Writes the outcome of the test. Only real dice can be biased, so only they get the results
/// that are furthest from their expected counts, and the power of the test.
pub fn write(page: &mut Page, sums: &Sums, detail: Detail) {
    // A simulated question shows its one count against its 95% range already.
    if sums.dice().is_question() && !sums.is_observed() {
        return;
    }
    let Some(verdict) = test(sums) else {
        let distribution = sums.dice().distribution();
        let is_constant = distribution.is_some_and(|odds| odds.min() == odds.max());
        if sums.has_rolls() && is_constant {
            page.say("The exact odds have only one result, so there is nothing to test.");
        }
        return;
    };

    page.write(conclusion(sums, &verdict, detail));
    if sums.is_observed() && !sums.dice().is_question() {
        page.say(furthest_results(sums, &verdict));
    }
    if sums.is_observed() && !verdict.is_surprising() {
        page.say(power(sums, &verdict));
    }
}

/// `Consistent with fair dice (chi-square p = 0.98).`
fn conclusion(sums: &Sums, verdict: &Verdict, detail: Detail) -> Text {
    // Custom faces may be a loaded die, so only ordinary dice are called fair.
    let hypothesis = if sums.dice().is_sum_of_fair_dice() { "fair dice" } else { "the exact odds" };
    let evidence = if detail == Detail::Brief && !sums.is_observed() {
        brief_evidence(verdict)
    } else {
        full_evidence(verdict)
    };
    if !verdict.is_surprising() {
        Style::Strong.on("Consistent") + format!(" with {hypothesis} ({evidence}).")
    } else if sums.is_observed() {
        Style::Strong.on("Not consistent") + format!(" with {hypothesis} ({evidence}).")
    } else {
        Style::Strong.on("Unusual") + format!(" for {hypothesis} ({evidence}), as 1 run in 20 is.")
    }
}

fn brief_evidence(verdict: &Verdict) -> String {
    let method = match verdict.method() {
        Method::ChiSquare(_) => "chi-square",
        Method::Exact => "exact",
        Method::Simulated(_) => "simulated",
    };
    format!("{method} {}", p_value(verdict.p_value()))
}

fn full_evidence(verdict: &Verdict) -> String {
    const TOO_FEW: &str = "as there are too few rolls for the chi-square approximation";
    let p_value = p_value(verdict.p_value());
    match verdict.method() {
        Method::ChiSquare(degrees) => {
            let degrees = counted(degrees, "degree");
            format!("chi-square = {:.1}, {degrees} of freedom, {p_value}", verdict.chi_square())
        }
        Method::Exact => format!("{p_value}; this is an exact p-value, {TOO_FEW}"),
        Method::Simulated(runs) => {
            format!("{p_value}; the test was simulated {} times, {TOO_FEW}", commas(runs))
        }
    }
}

/// `p = 0.58`. Rounding never moves it to the other side of 0.05.
fn p_value(p: f64) -> String {
    match p {
        ..0.001 => "p < 0.001".into(),
        0.0495..0.05 => "p just under 0.05".into(),
        ..0.1 => format!("p = {p:.3}"),
        ..0.995 => format!("p = {p:.2}"),
        _ => "p > 0.99".into(),
    }
}

/// The results furthest from their expected counts, and whether that is significant after allowing
/// for how many results were examined.
fn furthest_results(sums: &Sums, verdict: &Verdict) -> String {
    let outliers = verdict.outliers();
    let describe = |outlier: &Outlier| {
        let expected = match outlier.expected() {
            tiny @ ..0.05 => format!("{tiny:.1e}"),
            few @ ..100.0 => format!("{few:.1}"),
            many => commas(many.round() as u64),
        };
        let times = counted(outlier.count(), "time");
        format!("{} ({times}, {expected} expected)", result_name(sums, outlier.result()))
    };
    let described: Vec<String> = outliers.iter().map(describe).collect();

    let tail_from = sums.tail_from().unwrap_or(i64::MAX);
    let examined = sums.frequencies().results().filter(|&result| result <= tail_from).count();
    let examined = counted(examined as u64, "result");
    let is_significant = outliers.first().is_some_and(|outlier| outlier.is_surprising());
    let judgement = match (is_significant, verdict.is_surprising()) {
        (false, _) => format!("That is not unusual among {examined}."),
        (true, true) => format!("That is unusual even among {examined}."),
        (true, false) => format!("That is unusual even among {examined}, so test new rolls."),
    };
    format!("Furthest from expected: {}. {judgement}", described.join(", "))
}

/// What bias the test could have missed, since passing it proves nothing.
fn power(sums: &Sums, verdict: &Verdict) -> String {
    let claim = if sums.dice().is_sum_of_fair_dice() { "the dice fair" } else { "the odds right" };
    let mut words =
        format!("This does not prove {claim}. With {}, ", counted(sums.rolls(), "roll"));
    match verdict.least_bias_caught() {
        Some(bias) => {
            words += &format!("the test has 80% power to detect {}.", describe(sums, bias))
        }
        None => words += "the test could miss any bias.",
    }
    if let Some(small) = verdict.small_bias()
        && small.rolls() > sums.rolls()
    {
        let (biased, _) = biased_and_true_chance(small);
        words += &format!(
            " Detecting a rise to {biased} would take about {}.",
            counted(small.rolls(), "roll")
        );
    }
    words
}

/// `6 coming up 21.6% of the time instead of 16.7%`
fn describe(sums: &Sums, bias: Bias) -> String {
    let (biased, unbiased) = biased_and_true_chance(bias);
    let result = result_name(sums, bias.result());
    format!("{result} coming up {biased} of the time instead of {unbiased}")
}

/// Both chances as percentages, with enough digits to tell them apart.
fn biased_and_true_chance(bias: Bias) -> (String, String) {
    let difference = bias.biased() - bias.fair();
    let first_digit = (-difference.log10()).ceil().clamp(2.0, 10.0) as usize;
    let decimals = first_digit - 1;
    (percent(bias.biased(), decimals), percent(bias.fair(), decimals))
}

fn result_name(sums: &Sums, result: i64) -> String {
    if sums.dice().is_question() {
        (if result == 0 { "no" } else { "yes" }).into()
    } else if sums.tail_from() == Some(result) {
        format!("{} or more", commas(result))
    } else {
        commas(result)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rounded_p_value_stays_on_its_side_of_five_percent() {
        let shown = [0.0004, 0.0312, 0.0499, 0.05, 0.58, 0.999].map(p_value);
        let expected =
            ["p < 0.001", "p = 0.031", "p just under 0.05", "p = 0.050", "p = 0.58", "p > 0.99"];
        assert_eq!(shown, expected);
    }
}
