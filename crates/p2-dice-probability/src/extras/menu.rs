//! The menu under the answer, and asking for events.

use dice_core::exact::{Event, EventError};
use dice_core::term::{Console, Failure};

use super::findings::{Findings, Subject, View};

const MAX_EVENTS: usize = 1000;

const EVENT_PROMPT: &str = "An event, such as 15, 5-10 or >=20";

#[derive(Clone, Copy)]
enum Choice {
    Show(View),
    AnotherEvent,
}

const ENTRIES: [(&str, Choice); 4] = [
    ("The graph", Choice::Show(View::Graph)),
    ("The 95% ranges", Choice::Show(View::Ranges)),
    ("The probabilities", Choice::Show(View::Probabilities)),
    ("Try another event on these rolls", Choice::AnotherEvent),
];

/// Shows the findings, and then [offers](offer) the menu.
pub fn show(console: &mut Console, findings: Findings) -> Result<(), Failure> {
    show_above_menu(console, &findings)?;
    offer(console, findings)
}

/// Offers the menu under findings that are on the screen, until the user quits.
pub fn offer(console: &mut Console, mut findings: Findings) -> Result<(), Failure> {
    let first_events = findings.answers.len();
    while let Some(choice) = console.menu(&useful_entries(&findings))? {
        match choice {
            Choice::Show(view) => findings.view = view,
            Choice::AnotherEvent => {
                // The new event stands beside the first ones, in place of the last that was tried.
                findings.answers.truncate(first_events);
                if let Some(event) = ask_for_event(console, "Enter for none")? {
                    findings.add_event(event);
                }
                findings.view = View::Probabilities;
            }
        }
        show_above_menu(console, &findings)?;
    }
    Ok(())
}

fn show_above_menu(console: &mut Console, findings: &Findings) -> Result<(), Failure> {
    let menu_rows = console.menu_rows(useful_entries(findings).len());
    console.report_leaving(menu_rows, findings)
}

fn useful_entries(findings: &Findings) -> Vec<(&'static str, Choice)> {
    let is_useful = |&(_, choice): &(&str, Choice)| match choice {
        _ if findings.subject == Subject::Question => false,
        Choice::Show(View::Ranges) if !findings.has_ranges() => false,
        // With no events, the graph is all that there is to show, and it is on the screen.
        Choice::Show(view) => view != findings.view && !findings.answers.is_empty(),
        Choice::AnotherEvent => findings.can_add_events(),
    };
    ENTRIES.into_iter().filter(is_useful).collect()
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
