//! What the handout does not ask for: other events, and the menu under the answer.

use dice_core::exact::Event;
use dice_core::term::{Console, Failure};

use crate::report::{Findings, View};

const AN_EVENT: &str = "An event, such as 15, 5-10 or >=20";

/// Each entry leads to a view, or else to another event.
const MENU: [(&str, Option<View>); 4] = [
    ("The graph", Some(View::Graph)),
    ("The 95% ranges", Some(View::Ranges)),
    ("The probabilities", Some(View::Counts)),
    ("Try another event on these rolls", None),
];

/// Shows the answer, and again after whatever is chosen.
pub fn show(console: &mut Console, mut findings: Findings) -> Result<(), Failure> {
    let given = findings.events.len();
    loop {
        let is_useful = |&(_, view): &(&str, Option<View>)| match view {
            _ if findings.view == View::YesOrNo => false,
            Some(View::Ranges) if !findings.has_ranges() => false,
            Some(view) => view != findings.view && !findings.events.is_empty(),
            None => true,
        };
        match console.present(&findings, &Vec::from_iter(MENU.into_iter().filter(is_useful)))? {
            Some(Some(view)) => findings.view = view,
            Some(None) => {
                // It stands beside the first events, in place of the last that was tried.
                let event = console.ask(&format!("{AN_EVENT} (Enter for none)"), "", read)?;
                findings.events.splice(given.., event);
                findings.view = View::Counts;
            }
            None => return Ok(()),
        }
    }
}

pub fn ask_for_events(console: &mut Console) -> Result<Vec<Event>, Failure> {
    const MAX: usize = 1000;
    let mut events = Vec::new();
    while let Some(event) = console.ask(&format!("{AN_EVENT} (Enter to finish)"), "", read)? {
        if events.len() == MAX {
            return Err(Failure::usage(
                "that is past the limit of 1,000 events; end the list with an empty line",
            ));
        }
        events.push(event);
    }
    Ok(events)
}

fn read(answer: &str) -> Result<Option<Event>, dice_core::exact::EventError> {
    (!answer.is_empty()).then(|| answer.parse()).transpose()
}
