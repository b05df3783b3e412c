//! The findings as text: the assignment's table for any dice, the graph, and the 95% ranges.

use dice_core::Seed;
use dice_core::exact::{Event, Fraction};
use dice_core::screens::sums::figures::{decimals_of_statistic, with_fraction};
use dice_core::screens::sums::{self, ChosenDice, ResultKind};
use dice_core::stats::Binomial;
use dice_core::term::{Page, Plot, Report, Style, Table, Text};
use dice_core::text::{commas, count_range, decimals_of_share};
use serde::Serialize;

use super::export;
use super::findings::{Answer, Findings, Subject, View};
use crate::five_dice::EVENTS;
use crate::report::{self, DICE_NAME, EventResult, HANDOUT_NOTE};

impl Report for Findings<'_> {
    fn text(&self, page: &mut Page) {
        if self.subject == Subject::Question {
            sums::write_question(page, self.dice(), "simulated", &self.answers[0].runs);
            return write_remarks(page, self);
        }
        write_probabilities(page, self);
        if self.subject == Subject::Handout {
            page.say(HANDOUT_NOTE);
        }
        write_remarks(page, self);
        write_the_rest(page, self);
    }

    fn screen(&self, page: &mut Page) {
        match self.view {
            View::Probabilities => self.text(page),
            View::Graph => {
                page.with_footer(|page| write_graph(page, self), |page| write_remarks(page, self));
            }
            View::Ranges => {
                write_ranges(page, self);
                write_remarks(page, self);
            }
        }
    }

    fn graphs(&self) -> Vec<Plot> {
        sums::picture(&self.longest).into_iter().collect()
    }

    fn caption(&self, _seed: Seed) -> String {
        self.longest.caption()
    }

    fn json(&self) -> impl Serialize {
        export::json(self)
    }

    fn csv(&self) -> impl Iterator<Item = Vec<(&'static str, String)>> {
        export::csv_rows(self).into_iter()
    }

    fn csv_columns(&self) -> Vec<&str> {
        export::csv_columns(self)
    }
}

/// Writes what follows the answer. A file or a pipe gets everything. A terminal has a menu for it,
/// and gets only a graph of other dice, where that fits.
fn write_the_rest(page: &mut Page, findings: &Findings) {
    if page.is_terminal() {
        let has_room = page.has_room_for_plot() || findings.answers.is_empty();
        if has_room && findings.subject != Subject::Handout {
            write_graph(page, findings);
        }
        return;
    }
    page.gap();
    write_graph(page, findings);
    if findings.has_ranges() {
        page.gap();
        write_ranges(page, findings);
    }
}

fn write_graph(page: &mut Page, findings: &Findings) {
    if let Some(graph) = sums::graph(&findings.longest) {
        page.plot(&graph);
    }
}

fn write_probabilities(page: &mut Page, findings: &Findings) {
    if findings.answers.is_empty() {
        return;
    }
    let dice_name = match findings.subject {
        Subject::Handout | Subject::FiveDice => DICE_NAME.to_owned(),
        Subject::OtherDice | Subject::Question => findings.dice().expression().title(),
    };
    let mut results = Vec::new();
    for answer in &findings.answers {
        results.push(EventResult {
            heading: heading(findings.dice(), &answer.event),
            counts: answer.runs.iter().map(|run| run.count()).collect(),
            exact: exact_cell(findings, answer),
        });
    }
    if findings.longest.has_rolls() {
        return report::write_table(page, &dice_name, &findings.run_sizes, &results);
    }

    let mut table = Table::new(["Event", "Exact"]);
    for result in results {
        table.styled_row([Text::from(result.heading), Style::Exact.on(result.exact)]);
    }
    page.write(Style::Strong.on(format!("{dice_name}: probability of each event")));
    page.table(&table);
}

/// The handout's heading for one of its own events, and otherwise `Sum even` or `Wait 20+`.
fn heading(dice: &ChosenDice, event: &Event) -> String {
    let sums = event.sums();
    let is_whole_range = *event == Event::between(*sums.start(), *sums.end());
    match dice.result_kind() {
        ResultKind::Sum if is_whole_range && EVENTS.contains(&sums) => report::heading(&sums),
        ResultKind::Face => format!("Face {event}"),
        ResultKind::Sum => format!("Sum {event}"),
        ResultKind::Wait => format!("Wait {event}"),
        ResultKind::Other => format!("Result {event}"),
    }
}

/// `651/7776 = 8.37%`, with as many decimals as the longest run has, and at least two.
fn exact_cell(findings: &Findings, answer: &Answer) -> String {
    let Some(exact) = &answer.exact else { return "unknown".into() };
    let decimals = decimals_of_share(findings.longest.rolls()).max(2);
    match as_ways(findings.dice(), exact) {
        Some(ways) => format!("{ways} = {}", exact.percent(decimals)),
        None => exact.with_percent(decimals),
    }
}

/// A chance as ways out of the total, if the dice land in few enough equally likely ways.
fn as_ways(dice: &ChosenDice, chance: &Fraction) -> Option<String> {
    let total = dice.total_ways()?;
    let ways = (chance.clone() * Fraction::from(i128::from(total))).short()?;
    Some(format!("{ways}/{total}"))
}

/// Writes each count above the middle 95% of its binomial distribution.
fn write_ranges(page: &mut Page, findings: &Findings) {
    let mut header = vec!["Number of rolls".to_owned(), String::new()];
    header.extend(findings.run_sizes.iter().map(|&rolls| commas(rolls)));
    let mut table = Table::new(header);
    let mut has_outlier = false;
    for answer in &findings.answers {
        let Some(exact) = &answer.exact else { continue };
        let mut counts = vec![heading(findings.dice(), &answer.event).into(), Text::from("Count")];
        let mut ranges = vec![Text::default(), Text::from("95% range")];
        for &run in &answer.runs {
            let likely = Binomial::new(run.trials(), exact.value()).likely_range();
            let is_outlier = !likely.contains(&run.count());
            has_outlier |= is_outlier;
            let mark = if is_outlier { "*" } else { "" };
            counts.push(Text::from(mark) + Style::Simulated.on(commas(run.count())));
            ranges.push(Style::Likely.on(count_range(likely)));
        }
        table.styled_row(counts);
        table.styled_row(ranges);
    }
    page.write(Style::Strong.on("Each count, and the range that it is in for 95% of all runs"));
    page.table(&table);
    if has_outlier {
        page.say("* Outside its 95% range, as about 1 count in 20 is by chance.");
    }
}

/// Writes the mean, the chance of any condition, the notes and the seed.
fn write_remarks(page: &mut Page, findings: &Findings) {
    if findings.subject == Subject::OtherDice && !findings.dice().is_question() {
        write_mean(page, findings);
    }
    sums::write_condition(page, &findings.longest);
    for note in findings.notes() {
        page.say(note);
    }
    if findings.longest.has_rolls() {
        page.seed(findings.longest.seed());
    }
}

/// `Mean: simulated -0.080, exact -0.0787 (-17/216).`
fn write_mean(page: &mut Page, findings: &Findings) {
    let mut figures = Vec::new();
    if let Some(mean) = findings.longest.tally().mean() {
        let decimals = decimals_of_statistic(findings.longest.rolls());
        figures.push(Text::from("simulated ") + Style::Simulated.on(mean.decimal(decimals)));
    }
    if let Some(analysis) = findings.dice().analysis() {
        figures.push(Text::from("exact ") + Style::Exact.on(with_fraction(&analysis.mean())));
    }
    if let Some(figures) = figures.into_iter().reduce(|first, next| first + ", " + next) {
        page.write(Text::from("Mean: ") + figures + ".");
    }
}
