//! What some sums say about their dice, in words.

use super::sums::{Detail, Source, Sums};
use crate::exact::Fraction;
use crate::stats::{Bias, Method, Stray, Verdict};
use crate::term::{Page, Style, Text};
use crate::text::{commas, counted, percent};

impl Sums<'_> {
    /// Where the rolls came from, to stand under a picture.
    pub fn caption(&self) -> String {
        match self.source {
            Source::Exact => "Exact odds".into(),
            Source::Simulated(_) => format!("Seed {}", self.seed),
            Source::Observed(..) => counted(self.rolls(), "observed roll"),
        }
    }

    fn summary(&self, places: u32) -> Option<String> {
        let (kind, sums) = match self.dice.odds() {
            _ if self.dice.is_question() => return None,
            Some(odds) => ("Exact", odds),
            None => ("Simulated", &self.sample()?),
        };
        Some(format!(
            "{kind} mean {}, standard deviation {}, range {} to {}, median {}.",
            trimmed(&sums.mean(), places),
            trimmed(&sums.deviation(), places),
            commas(sums.min()),
            commas(sums.max()),
            trimmed(&sums.median(), places),
        ))
    }

    fn name(&self, result: i64) -> String {
        match result {
            _ if !self.dice.is_question() => commas(result),
            0 => "no".into(),
            _ => "yes".into(),
        }
    }

    /// The results that stray most, and whether that is much, given how many were looked at.
    fn strays(&self, verdict: &Verdict) -> String {
        let strays = verdict.strays();
        let told = |stray: &Stray| {
            let (name, times) = (self.name(stray.result()), counted(stray.count(), "time"));
            let expected = match stray.expected() {
                tiny if tiny < 0.05 => format!("{tiny:.1e}"),
                few if few < 100.0 => format!("{few:.1}"),
                many => commas(many.round() as u64),
            };
            format!("{name} ({times}, {expected} expected)")
        };
        let listed = strays.iter().map(told).collect::<Vec<_>>().join(", ");
        let results = self.dice.odds().map_or(0, |odds| odds.iter().len() as u64);
        let judged = match (strays[0].is_surprising(), verdict.is_surprising()) {
            (false, _) => "nothing unusual",
            (true, true) => "unusual even",
            (true, false) => "worth a fresh set of rolls, being unusual even",
        };
        format!("Furthest out: {listed}; {judged} among {}.", counted(results, "result"))
    }

    /// "Not surprising" is not "fair".
    fn blind_spot(&self, verdict: &Verdict) -> String {
        let rolls = counted(self.rolls(), "roll");
        let least = verdict.least_bias_caught().map_or_else(
            || format!("{rolls} could miss any bias."),
            |bias| {
                let (name, (biased, fair)) = (self.name(bias.result()), shares(bias));
                format!(
                    "{rolls} would catch {name} coming up {biased} of the time, not {fair}, in 4 tries of 5, \
                     and could well miss less."
                )
            },
        );
        let small =
            verdict.small_bias().filter(|small| small.rolls() > self.rolls()).map(|small| {
                format!(
                    " Catching {} a tenth too often takes about {}.",
                    self.name(small.result()),
                    counted(small.rolls(), "roll")
                )
            });
        format!("That does not prove them fair: {least}{}", small.unwrap_or_default())
    }
}

/// The biased and the fair chance, with the digits that tell them apart.
fn shares(bias: Bias) -> (String, String) {
    let gap = bias.biased() - bias.fair();
    let decimals = (-gap.log10()).ceil().clamp(2.0, 10.0) as usize - 1;
    (percent(bias.biased(), decimals), percent(bias.fair(), decimals))
}

/// At most so many decimals, and no zeros at their end.
fn trimmed(number: &Fraction, places: u32) -> String {
    match number.decimal(places) {
        tiny if tiny.contains('e') => tiny,
        plain => plain.trim_end_matches('0').trim_end_matches('.').to_owned(),
    }
}

fn judgement(verdict: &Verdict, detail: Detail) -> Text {
    let word =
        Style::Strong.on(if verdict.is_surprising() { "surprising" } else { "not surprising" });
    let runs = match verdict.p_value() {
        rare if rare < 0.001 => "under 0.1%".into(),
        // Rounding must not put a p-value on the other side of 5%.
        close if (0.0495..0.05).contains(&close) => "just under 5%".into(),
        usual => percent(usual, 1),
    };
    let method = match verdict.method() {
        Method::ChiSquare(_) if detail == Detail::Brief => {
            return Text::from("This is ")
                + word
                + format!(" for fair dice, which stray as far in {runs} of runs.");
        }
        Method::ChiSquare(degrees) => {
            format!(
                "chi-square {:.1}, {} of freedom",
                verdict.chi_square(),
                counted(degrees, "degree")
            )
        }
        Method::Exact => "an exact p-value, as the rolls are too few for chi-square".into(),
        Method::Simulated(sets) => {
            format!("simulated {} times, as the rolls are too few for chi-square", commas(sets))
        }
    };
    Text::from("This result is ")
        + word
        + format!(" for fair dice, which stray at least this far in {runs} of runs ({method}).")
}

impl Page {
    /// The answer to a yes-or-no question, or `false` if the dice ask none.
    pub fn answer(&mut self, sums: &Sums) -> bool {
        if sums.dice.is_question() {
            let runs = Vec::from_iter((sums.rolls() > 0).then(|| sums.yes()));
            self.question(sums.dice, sums.kind(), &runs);
        }
        sums.dice.is_question()
    }

    /// What stands under the table and the graph: the exact figures, the verdict, any notes, and
    /// the seed if dice were rolled.
    pub fn remarks(&mut self, sums: &Sums, detail: Detail) {
        let is_brief = detail == Detail::Brief && !sums.is_observed();
        let verdict = sums.verdict().filter(|_| sums.is_observed() || !sums.dice.is_question());
        sums.how_read().iter().for_each(|note| self.say(note));
        // A screen that is about the verdict has no row for the mean.
        let is_crowded = sums.is_observed() || is_brief && sums.dice.is_own && verdict.is_some();
        if detail == Detail::Complete || !is_crowded {
            sums.summary(if detail == Detail::Complete { 4 } else { 2 })
                .iter()
                .for_each(|line| self.say(line));
        }
        if let Some((sum, error)) = sums.normal.map(|curve| curve.largest_error()) {
            let (sum, points) = (commas(sum), points(error));
            self.say(format!(
                "The normal curve's largest error is {points} percentage points, at {sum}."
            ));
        }
        if let Some(verdict) = &verdict {
            self.write(judgement(verdict, if is_brief { Detail::Brief } else { Detail::Full }));
            if !is_brief && !sums.dice.is_question() {
                self.say(sums.strays(verdict));
            }
            if !is_brief && !verdict.is_surprising() {
                self.say(sums.blind_spot(verdict));
            }
        } else if sums.rolls() > 0
            && sums.dice.odds().is_some_and(|odds| odds.min() == odds.max())
            && !sums.dice.is_question()
        {
            self.say("Only one sum is possible, so nothing can be surprising.");
        }
        sums.dice.notes().iter().for_each(|note| self.say(note));
        // On a screen, the heading of the table has the seed.
        if detail == Detail::Complete || sums.dice.is_question() {
            sums.seed_used().into_iter().for_each(|seed| self.seed(seed));
        }
    }
}

/// A difference of chances in percentage points, to two digits.
pub fn points(difference: f64) -> String {
    match 100.0 * difference {
        tiny if tiny < 1e-4 => format!("{tiny:.1e}"),
        points => format!("{points:.*}", (1.0 - points.log10().floor()).max(0.0) as usize),
    }
}
