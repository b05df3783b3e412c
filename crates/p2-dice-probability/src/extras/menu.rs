//! The menu under the answer, and asking for events.

use dice_core::exact::{Event, EventError};
use dice_core::term::{Console, Failure};

use super::findings::{Findings, Subject, View};

const MAX_EVENTS: usize = 1000;

const EVENT_PROMPT: &str = "An event, such as 15, 5-10 or >=20";

#[derive(Clone, Copy)]
pub enum Choice {
    Show(View),
    AnotherEvent,
}

type Entry = (&'static str, Choice);

const GRAPH: Entry = ("The graph", Choice::Show(View::Graph));
const RANGES: Entry = ("The 95% ranges", Choice::Show(View::Ranges));
const PROBABILITIES: Entry = ("The probabilities", Choice::Show(View::Probabilities));
const ANOTHER_EVENT: Entry = ("Try another event on these rolls", Choice::AnotherEvent);

pub const UNDER_THE_ASSIGNMENT: [Entry; 3] = [GRAPH, RANGES, ANOTHER_EVENT];

/// Does what was chosen, if anything, and shows the findings and the menu, until the user quits.
pub fn show(
    console: &mut Console,
    mut findings: Findings,
    mut choice: Option<Choice>,
) -> Result<(), Failure> {
    let first_events = findings.results.events.clone();
    loop {
        match choice {
            Some(Choice::Show(view)) => findings.view = view,
            Some(Choice::AnotherEvent) => {
                // The new event stands beside the first ones, in place of the last that was tried.
                let mut events = first_events.clone();
                events.extend(ask_for_event(console, "Enter for none")?);
                findings.set_events(events);
                findings.view = View::Probabilities;
            }
            None => {}
        }
        choice = console.present(&findings, &useful_entries(&findings))?;
        if choice.is_none() {
            return Ok(());
        }
    }
}

fn useful_entries(findings: &Findings) -> Vec<Entry> {
    let results = &findings.results;
    let is_useful = |&(_, choice): &Entry| match choice {
        _ if findings.subject == Subject::Question => false,
        Choice::Show(View::Ranges) if !results.has_ranges() => false,
        // With no events, the graph is all that there is to show, and it is on the screen.
        Choice::Show(view) => view != findings.view && !results.events.is_empty(),
        Choice::AnotherEvent => findings.runs.recount(&[]).is_some(),
    };
    [GRAPH, RANGES, PROBABILITIES, ANOTHER_EVENT].into_iter().filter(is_useful).collect()
}

/// Asks for events until an empty line.
pub fn ask_for_events(console: &mut Console) -> Result<Vec<Event>, Failure> {
    let mut events = Vec::new();
    while let Some(event) = ask_for_event(console, "Enter to finish")? {
        if events.len() == MAX_EVENTS {
            return Err(Failure::usage(
                "that is past the limit of 1,000 events; end the list with an empty line",
            ));
        }
        events.push(event);
    }
    Ok(events)
}

/// Asks for one event. `if_empty` tells the user what an empty line does.
fn ask_for_event(console: &mut Console, if_empty: &str) -> Result<Option<Event>, Failure> {
    console.ask(&format!("{EVENT_PROMPT} ({if_empty})"), "", parse_optional_event)
}

fn parse_optional_event(answer: &str) -> Result<Option<Event>, EventError> {
    if answer.is_empty() { Ok(None) } else { answer.parse().map(Some) }
}
