//! The goodness-of-fit test of the rolls against the exact odds, put into words.

use dice_core::screens::sums::Sums;
use dice_core::stats::{Bin, Method, NoVerdict, Outlier, Verdict};
use dice_core::term::{Page, Style, Text};
use dice_core::text::{commas, counted, percent};

use super::Findings;
use crate::extras::options::Detail;

/// Writes the outcome of the test. Only real dice can be biased, so only they get the results
/// that are furthest from their expected counts, and the power of the test.
pub fn write(page: &mut Page, findings: &Findings, detail: Detail) {
    let sums = &findings.sums;
    // A simulated question is held against its 95% range already.
    if sums.dice().is_question() && !sums.is_observed() {
        return;
    }
    let verdict = match findings.test() {
        Ok(verdict) => verdict,
        // Nobody expects a test here.
        Err(NoVerdict::NoRolls | NoVerdict::NoExactOdds) => return,
        Err(reason) => return page.write(Style::Strong.on("No verdict") + format!(": {reason}.")),
    };

    page.write(conclusion(sums, verdict, detail));
    if sums.is_observed() && !sums.dice().is_question() {
        page.say(furthest_results(sums, verdict));
    }
    if sums.is_observed() && !verdict.is_surprising() {
        page.say(power(sums, verdict));
    }
}

/// The verdict on real rolls, for a title: `consistent with fair dice (p = 0.96)`.
pub fn summary(findings: &Findings) -> String {
    match findings.test() {
        Ok(verdict) => {
            let not = if verdict.is_surprising() { "not " } else { "" };
            let p_value = p_value(verdict.p_value());
            format!("{not}consistent with {} ({p_value})", hypothesis(&findings.sums))
        }
        Err(reason) => format!("no verdict, as {reason}"),
    }
}

/// Custom faces may be a loaded die, so only ordinary dice are called fair.
fn hypothesis(sums: &Sums) -> &'static str {
    if sums.dice().expression().plain_dice().is_some() { "fair dice" } else { "the exact odds" }
}

/// `Consistent with fair dice (chi-square p = 0.98).`
fn conclusion(sums: &Sums, verdict: &Verdict, detail: Detail) -> Text {
    let hypothesis = hypothesis(sums);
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
    format!("{} {}", verdict.method().name(), p_value(verdict.p_value()))
}

/// `chi-square = 1.0, 5 degrees of freedom, p = 0.96`
pub fn full_evidence(verdict: &Verdict) -> String {
    let p_value = p_value(verdict.p_value());
    match verdict.method() {
        Method::ChiSquare(degrees) => {
            let degrees = counted(degrees, "degree");
            format!("chi-square = {:.1}, {degrees} of freedom, {p_value}", verdict.chi_square())
        }
        Method::Exact => format!("exact test for few rolls, {p_value}"),
        Method::Simulated(runs) => format!("test simulated {} times, {p_value}", commas(runs)),
    }
}

/// `p = 0.58`. Rounding never moves it to the other side of 0.05.
pub fn p_value(p: f64) -> String {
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
        let expected = match outlier.expected {
            ..0.05 => "under 0.1".into(),
            few @ ..100.0 => format!("{few:.1}"),
            many => commas(many.round() as u64),
        };
        let times = counted(outlier.count, "time");
        format!("{} ({times}, {expected} expected)", bin_name(sums, outlier.bin))
    };
    let described: Vec<String> = outliers.iter().map(describe).collect();

    let examined = commas(verdict.category_count() as u64);
    let is_significant = outliers.first().is_some_and(|outlier| outlier.is_surprising());
    let judgement = match (is_significant, verdict.is_surprising()) {
        (false, _) => format!("Not unusual among {examined} counts."),
        (true, true) => format!("Unusual even among {examined} counts."),
        (true, false) => format!("Unusual even among {examined} counts, so test new rolls."),
    };
    format!("Furthest from expected: {}. {judgement}", described.join(", "))
}

/// The bias that the test detects only four times in five, since passing it proves nothing.
fn power(sums: &Sums, verdict: &Verdict) -> String {
    let Some(bias) = verdict.least_bias_caught() else {
        return "Not a proof: with so few rolls, the test can miss any bias.".into();
    };
    // Enough decimals to tell the two chances apart.
    let first_digit = (-(bias.biased - bias.fair).log10()).ceil().clamp(1.0, 10.0) as usize;
    let [biased, fair] = [bias.biased, bias.fair].map(|chance| percent(chance, first_digit - 1));
    let favoured = bin_name(sums, bias.bin);
    format!(
        "Not a proof: the test can miss {favoured} coming up {biased} of the time instead of {fair}."
    )
}

fn bin_name(sums: &Sums, bin: Bin) -> String {
    if sums.dice().is_question() {
        (if bin.first == 0 { "no" } else { "yes" }).into()
    } else {
        bin.to_string()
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
