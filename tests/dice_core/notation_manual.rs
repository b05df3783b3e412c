//! The tables in NOTATION.md are true.

use dice_core::notation::Expression;
use dice_core::simulate::Simulation;
use dice_core::{Seed, Threads, Trials};

const MANUAL: &str = include_str!("../../crates/dice-core/NOTATION.md");

/// The cells of each row of every table with this header.
fn rows(header: &str) -> Vec<Vec<&'static str>> {
    let mut rows = Vec::new();
    for after_header in MANUAL.split(header).skip(1) {
        // The rest of the header's line and the line of dashes come first.
        let lines = after_header.lines().skip(2);
        let table = lines.map_while(|line| line.strip_prefix("| ")?.strip_suffix(" |"));
        rows.extend(table.map(|row| row.split(" | ").collect()));
    }
    rows
}

/// The parts of a cell that are between backticks.
fn code_spans(cell: &str) -> impl Iterator<Item = &str> {
    cell.split('`').skip(1).step_by(2)
}

#[test]
fn the_cookbook_has_the_right_answers() {
    let recipes = rows("| question | line | answer |");
    assert!(recipes.len() > 20);
    for recipe in recipes {
        let [question, line, answer] = recipe[..] else { panic!("{recipe:?}") };
        let dice: Expression = line.trim_matches('`').parse().unwrap();
        let mean = dice.analyse().unwrap().mean();
        let computed = if dice.is_question() {
            mean.with_percent(2)
        } else {
            format!("mean {}", mean.decimal(3))
        };
        assert_eq!(computed, answer, "{dice}");
        assert_eq!(dice.is_question(), question.ends_with('?'), "{dice}");
    }
}

#[test]
fn the_cookbook_is_simulated_to_within_four_standard_errors() {
    const TRIALS: u64 = 20_000;
    for recipe in rows("| question | line | answer |") {
        let dice: Expression = recipe[1].trim_matches('`').parse().unwrap();
        let analysis = dice.analyse().unwrap();
        let simulation = Simulation::new(&analysis, Seed(1), Threads::of::<1>());
        let simulated_mean = simulation.run(Trials::of::<TRIALS>()).mean().unwrap();
        let error = simulated_mean.value() - analysis.mean().value();
        let standard_error = analysis.deviation().value() / (TRIALS as f64).sqrt();
        assert!(error.abs() < 4.0 * standard_error, "{dice} is off by {error}");
    }
}

#[test]
fn every_example_is_accepted() {
    let examples = rows("| example | meaning |");
    assert!(examples.len() > 10);
    for dice in examples.iter().flat_map(|row| code_spans(row[0])) {
        assert!(dice.parse().and_then(|dice: Expression| dice.analyse()).is_ok(), "{dice}");
    }
}

#[test]
fn every_refusal_offers_the_meanings_listed() {
    let refusals = rows("| refused | it could mean |");
    assert!(refusals.len() > 4);
    for row in refusals {
        let message = row[0].trim_matches('`').parse::<Expression>().unwrap_err().to_string();
        assert!(code_spans(row[1]).all(|meaning| message.contains(meaning)), "{message}");
    }
}
