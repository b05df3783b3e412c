//! The findings as JSON and as CSV. The README lists their keys and columns.

use dice_core::Seed;
use dice_core::exact::{Distribution, Event, Fraction};
use dice_core::notation::Analysis;
use dice_core::screens::sums::ConditionChance;
use dice_core::stats::Estimate;
use serde::Serialize;

use super::findings::Findings;

#[derive(Serialize)]
pub struct Document {
    seed: Seed,
    dice: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    events: Vec<EventEntry>,
    notes: Vec<String>,
    /// The exact mean.
    mean: Option<Fraction>,
    sample: Option<SampleEntry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    condition: Option<ConditionChance>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error_bound: Option<f64>,
    #[serde(flatten)]
    wait: Option<WaitEntries>,
}

#[derive(Serialize)]
struct EventEntry {
    event: String,
    exact: Option<Fraction>,
    runs: Vec<Estimate>,
}

/// The longest run.
#[derive(Serialize)]
pub struct SampleEntry {
    pub mean: f64,
}

/// Ways are written as strings, since they outgrow JSON's numbers.
#[derive(Serialize)]
struct WaitEntries {
    total_ways: String,
    tail: TailEntry,
}

/// The results of a wait from `from` up.
#[derive(Serialize)]
struct TailEntry {
    from: i64,
    ways: String,
    count: u64,
}

pub fn json(findings: &Findings) -> Document {
    let dice = findings.dice();
    let mut events = Vec::new();
    for answer in &findings.answers {
        events.push(EventEntry {
            event: answer.event.to_string(),
            exact: answer.exact.clone(),
            runs: answer.runs.clone(),
        });
    }
    Document {
        seed: findings.longest.seed(),
        dice: dice.expression().to_string(),
        name: dice.expression().name().map(String::from),
        events,
        notes: findings.notes(),
        mean: dice.analysis().map(Analysis::mean),
        sample: findings.longest.tally().mean().map(|mean| SampleEntry { mean: mean.value() }),
        condition: findings.longest.condition(),
        error_bound: dice.distribution().and_then(Distribution::error_bound),
        wait: wait_entries(findings),
    }
}

fn wait_entries(findings: &Findings) -> Option<WaitEntries> {
    let analysis = findings.dice().analysis()?;
    let from = analysis.tail_from()?;
    // The last outcome of a wait stands for its whole tail.
    let (_, ways) = analysis.distribution().iter().next_back()?;
    let count = findings.longest.tally().estimate(&Event::at_least(from)).count();
    Some(WaitEntries {
        total_ways: analysis.distribution().total_ways().to_string(),
        tail: TailEntry { from, ways: ways.to_string(), count },
    })
}

/// Each cell, with the name of its column.
type Row = Vec<(&'static str, String)>;

/// A row for each event and run. With no runs, a row for each event.
pub fn csv_rows(findings: &Findings) -> Vec<Row> {
    let mut rows = Vec::new();
    for answer in &findings.answers {
        let mut estimates = answer.runs.clone();
        if estimates.is_empty() {
            estimates.push(Estimate::default());
        }
        for estimate in estimates {
            rows.push(csv_row(
                findings,
                answer.event.spreadsheet_spelling(),
                estimate,
                answer.exact.as_ref(),
            ));
        }
    }
    rows
}

/// The header is needed even when there are no events, so it comes from an empty row.
pub fn csv_columns(findings: &Findings) -> Vec<&'static str> {
    let empty_row = csv_row(findings, String::new(), Estimate::default(), None);
    empty_row.into_iter().map(|(column, _)| column).collect()
}

fn csv_row(
    findings: &Findings,
    event: String,
    estimate: Estimate,
    exact: Option<&Fraction>,
) -> Row {
    let expression = findings.dice().expression();
    let mut row = vec![
        ("seed", findings.longest.seed().to_string()),
        ("dice", expression.to_string()),
        ("event", event),
    ];
    for (column, cell) in estimate.csv_beside(exact.unwrap_or(&Fraction::from(0))) {
        let is_unknown = column == "exact" && exact.is_none();
        row.push((column, if is_unknown { String::new() } else { cell }));
    }
    row.extend(expression.name().map(|name| ("name", name.to_owned())));
    row
}
