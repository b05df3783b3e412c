//! What happens when a file can be read in several ways: a menu, or a message with the flags.

use std::mem::discriminant;

use dice_core::import::{self, Choice, Layout, Options, Refusal, Rolls, Source};
use dice_core::notation::Analysis;
use dice_core::term::{Console, Failure};
use dice_core::text::{counted, quoted};

use super::refusals;

/// A message offers this many choices, so that it fits on a screen. A menu offers them all.
const MAX_OFFERS: usize = 6;
/// Of those, this many may be alike but for their columns.
const MAX_ALIKE: usize = 4;

/// One choice, as the user sees it.
struct Offer {
    options: Options,
    /// The reading, and what comes of it: `the results in column "Red" (60 rolls)`.
    description: String,
}

/// Reads the rolls. If there is a choice to make and a person at the terminal, it asks them.
pub(super) fn read_or_ask(
    console: &mut Console,
    text: &str,
    dice: &Analysis,
    mut options: Options,
) -> Result<Result<Rolls, String>, Failure> {
    loop {
        let refusal = match import::read(text, dice, &options) {
            Ok(rolls) => return Ok(Ok(rolls)),
            Err(refusal) => refusal,
        };
        let mut offers = offers(&refusal, dice, &options);
        if offers.is_empty() || !console.is_attended() {
            return Ok(Err(message(&refusal, dice, &options)));
        }
        let cause = refusals::explain(&refusal, dice);
        let question = format!("This needs your choice, since {cause}. Read it as:");
        let labels = Vec::from_iter(offers.iter().map(|offer| offer.description.as_str()));
        let chosen = console.choose(&question, &labels, 0)?.ok_or(Failure::Quit)?;
        options = offers.swap_remove(chosen).options;
    }
}

fn offers(refusal: &Refusal, dice: &Analysis, given: &Options) -> Vec<Offer> {
    match refusal {
        Refusal::Ambiguous { choices, .. } => choices.iter().map(offer).collect(),
        Refusal::MixedDice { filter: Some(filter), .. } => {
            let mut options = given.clone();
            options.filters.push(filter.clone());
            let description = format!("the rolls of {} alone", dice.expression());
            vec![Offer { options, description }]
        }
        _ => Vec::new(),
    }
}

fn offer(choice: &Choice) -> Offer {
    let outcome = match &choice.rolls {
        Ok(rolls) => counted(*rolls, "roll"),
        Err(fault) => format!("but {} in line {} does not fit", quoted(&fault.text), fault.line),
    };
    let description = format!("{} ({outcome})", describe(&choice.source));
    Offer { options: choice.options.clone(), description }
}

/// The words that follow "Read it as".
pub(super) fn describe(source: &Source) -> String {
    match source {
        Source::List => "a list of results".into(),
        Source::Results(columns) => format!("the results in {columns}"),
        Source::OneColumnADie(columns) => {
            format!("one column a die, adding up {}", columns.names())
        }
        Source::Tally { results, counts } => {
            format!("a tally of {results}, with counts in {counts}")
        }
        Source::OneColumnAResult(columns) => format!("a count for each result, in {columns}"),
        Source::CountsInOrder => "a count for each result, in rising order".into(),
    }
}

/// A refusal as an error message, with the flags that pick its likeliest choices.
fn message(refusal: &Refusal, dice: &Analysis, given: &Options) -> String {
    let mut message = refusals::explain(refusal, dice);
    let (offers, more) = match refusal {
        Refusal::Ambiguous { choices, .. } => {
            let shown = likeliest(choices);
            let more = choices.len() - shown.len();
            (shown.into_iter().map(offer).collect(), more)
        }
        _ => (offers(refusal, dice, given), 0),
    };
    match offers.len() {
        0 => {}
        1 => message += "; if this is right, give its flags:",
        _ => message += "; choose with a flag:",
    }
    for Offer { options, description } in offers {
        message += &format!("\n  {} reads it as {description}", as_flags(&options));
    }
    if more > 0 {
        message += "\n  or name any other column with --column in the same way";
    }
    message
}

/// The first few choices of each kind.
fn likeliest(choices: &[Choice]) -> Vec<&Choice> {
    let kind = |choice: &Choice| discriminant(&choice.source);
    let rank = |index: usize| {
        choices[..index].iter().filter(|it| kind(it) == kind(&choices[index])).count()
    };
    let mut places = Vec::from_iter(0..choices.len());
    if places.len() > MAX_OFFERS {
        places.retain(|&index| rank(index) < MAX_ALIKE);
        places.sort_by_key(|&index| rank(index));
        places.truncate(MAX_OFFERS);
        places.sort_unstable();
    }
    places.into_iter().map(|index| &choices[index]).collect()
}

/// The flags that say how to read a file, as they are typed in any shell.
fn as_flags(options: &Options) -> String {
    let flag = |name: &str, value: &str| {
        let is_plain = value.chars().all(|c| c.is_alphanumeric() || matches!(c, '=' | '-'));
        if is_plain { format!("--{name} {value}") } else { format!("--{name} \"{value}\"") }
    };
    let mut flags = Vec::new();
    for filter in &options.filters {
        flags.push(flag("where", &format!("{}={}", filter.column, filter.value)));
    }
    flags.extend(options.layout.map(|layout| match layout {
        Layout::List => flag("layout", "list"),
        Layout::Tally => flag("layout", "tally"),
    }));
    flags.extend(options.column.iter().map(|names| flag("column", names)));
    flags.join(" ")
}
