//! Why rolls were not read, in words: the cause, and the way out. No advice drops a roll.

use std::ops::RangeInclusive;

use dice_core::Trials;
use dice_core::import::{CountsError, Fault, FaultKind, MAX_GROUPS, Refusal};
use dice_core::notation::Analysis;
use dice_core::text::{commas, counted, quoted};

/// The dice that advice may name, as a number of dice and their sides, the most usual first.
const USUAL_DICE: [(i64, i64); 9] =
    [(1, 6), (2, 6), (1, 8), (1, 10), (1, 12), (3, 6), (1, 20), (1, 100), (1, 4)];
/// A message explains this many kinds of fault, so that it fits on a screen.
const MAX_KINDS: usize = 3;

/// What is wrong with a file. The choices of an ambiguous one are not part of it.
pub(super) fn explain(refusal: &Refusal, dice: &Analysis) -> String {
    match refusal {
        Refusal::NoRolls => {
            "it holds no rolls; write each result as a number, such as 7 11 4".into()
        }
        Refusal::Workbook => "it is a workbook; save the sheet as CSV, and give that file".into(),
        Refusal::NotText => {
            "it is not plain text; save the rolls as CSV, and give that file".into()
        }
        Refusal::UnclosedQuote(line) => format!("line {line} opens a quote that it does not close"),
        Refusal::NoSuchColumn { name, columns } => {
            format!("it has no column {}, only {}", quoted(name), columns.names())
        }
        Refusal::NoSuchRow { value, column, values } => {
            format!("no row has {} in {column}, which has {values}", quoted(value))
        }
        Refusal::NotATally => format!(
            "it is not a tally, which has each result beside its count, or rows with one count for \
             each result ({} has {})",
            dice.expression(),
            possible_results(dice),
        ),
        Refusal::NoCounts => "it lists each result once, but not how many times each came up. The \
            test needs those counts as whole numbers, and cannot use shares or percentages"
            .into(),
        Refusal::SomeResultsCounted(columns) => format!(
            "it counts only some of the results, in {columns}; the test needs a column of counts \
             for each result of {}, or the rolls themselves",
            dice.expression(),
        ),
        Refusal::NoResults(columns) => format!(
            "no column of it looks like results; name one of {} with --column",
            columns.names()
        ),
        Refusal::EitherEdge => "its results could be along the top or down the side. In the top \
            left cell, write Face if they are down the side, or Group if they are along the top"
            .into(),
        Refusal::MixedDice { column, filter: Some(_) } => {
            format!("{column} names more than one kind of dice")
        }
        Refusal::MixedDice { column, filter: None } => format!(
            "{column} names more than one kind of dice; pick one kind with --where, and name it \
             with --dice"
        ),
        Refusal::UndecodedName { column, line } => format!(
            "line {line}, {column}: some letters could not be read, so two names might be taken \
             for one; save the file as UTF-8"
        ),
        Refusal::TooManyGroups(column) => format!(
            "{column} has more than {} different values, which is the limit of --by; name a \
             column of students, dice or days",
            commas(MAX_GROUPS as u64),
        ),
        Refusal::Faults(faults) => {
            let paragraphs = faults.iter().take(MAX_KINDS).map(|fault| paragraph(fault, dice));
            Vec::from_iter(paragraphs).join("\n")
        }
        Refusal::Ambiguous { unexplained: Some(columns), .. } => {
            format!("the numbers in {columns} could be rolls or counts, and would be left out")
        }
        Refusal::Ambiguous { unexplained: None, .. } => {
            "it can be read in more than one way".into()
        }
    }
}

fn paragraph(fault: &Fault, dice: &Analysis) -> String {
    let place = match &fault.column {
        Some(column) => format!("line {}, {column}", fault.line),
        None => format!("line {}", fault.line),
    };
    let first = format!("{place}: {}; {}", cause(fault, dice), advice(fault, dice));
    if fault.others.is_empty() {
        return first;
    }
    format!("{first}. The same goes for {}", fault.others)
}

/// What is wrong with a cell or a line.
pub(super) fn cause(fault: &Fault, dice: &Analysis) -> String {
    let text = quoted(&fault.text);
    match fault.kind {
        FaultKind::NotAWholeNumber => format!("{text} is not a whole number"),
        FaultKind::NotAList => format!("{text} is not a plain list of results"),
        FaultKind::ImpossibleResult { .. } => {
            format!("{} cannot roll {}{}", dice.expression(), fault.text, range_of_results(dice))
        }
        FaultKind::ImpossibleFace { sides, .. } => format!("a d{sides} has no face {}", fault.text),
        FaultKind::FacesOrResults => format!("{text} could be results, or faces to add up"),
        FaultKind::NotACount => format!("{text} is not a count"),
        FaultKind::WrongLength => format!("{text} does not fit {}", possible_results(dice)),
        FaultKind::MissingCount => "the count is blank".into(),
        FaultKind::AmbiguousCount => {
            format!("{text} is ambiguous, as its separator could mark thousands or decimals")
        }
        FaultKind::MissingResult => format!("{text} has a count but no result"),
        FaultKind::MissingDie => format!("a die is missing in {text}"),
        FaultKind::MissingName => format!("{text} does not say whose rolls it has"),
        FaultKind::MissingColumn(result) => format!("no heading names the result {result}"),
        FaultKind::WrongTotal(sum) => {
            format!("it has {text}, but the numbers add up to {}", commas(sum))
        }
        FaultKind::UnexplainedNumber => {
            format!("{text} reads like a remark, but its numbers could be data")
        }
        FaultKind::SumOfRowsBelow => format!("{text} is the sum of the rows below it"),
        FaultKind::InOpenEnd(from) => format!("{text} is also part of \"{from} or more\""),
        FaultKind::TooManyRolls => {
            format!("the counts pass the limit of {} rolls", commas(Trials::MAX.get()))
        }
    }
}

fn advice(fault: &Fault, dice: &Analysis) -> String {
    let advice = match &fault.kind {
        FaultKind::ImpossibleResult { range: Some(range), row_length } => {
            return advise_other_dice(dice, Some(range), row_length.map(|length| (length, range)));
        }
        FaultKind::ImpossibleFace { range, .. } => {
            let length = dice.expression().plain_dice().map(|dice| dice.len());
            return advise_other_dice(dice, None, length.map(|length| (length, range)));
        }
        FaultKind::ImpossibleResult { range: None, .. } => "correct it",
        FaultKind::NotAWholeNumber => "write what was rolled",
        FaultKind::NotAList => "write only the results, with spaces between them",
        FaultKind::FacesOrResults => "give each result a line, or each die a column",
        FaultKind::NotACount => "write how many times the result came up, in digits alone",
        FaultKind::WrongLength => "give one count for each, 0s too",
        FaultKind::MissingCount => "fill it in, with 0 if that result never came up",
        FaultKind::AmbiguousCount => "write the count in digits alone",
        FaultKind::MissingResult | FaultKind::MissingDie | FaultKind::MissingName => "fill it in",
        FaultKind::MissingColumn(_) => "add its column, or say with --dice what was rolled",
        FaultKind::WrongTotal(_) => "correct one of them",
        FaultKind::UnexplainedNumber => {
            "put \"# \" before the line if it is a remark, or else reword it like the other rows"
        }
        FaultKind::SumOfRowsBelow => "move each total below the rows that it adds up",
        FaultKind::InOpenEnd(_) => "count it in one place only",
        FaultKind::TooManyRolls => "correct them",
    };
    advice.into()
}

/// Names usual dice that can roll all the `results`, or that have all the faces in `rows` of some
/// length. Results of anything but a plain sum say nothing about which dice were rolled.
fn advise_other_dice(
    dice: &Analysis,
    results: Option<&RangeInclusive<i64>>,
    rows: Option<(usize, &RangeInclusive<i64>)>,
) -> String {
    let that_can_roll = |range: &RangeInclusive<i64>, max_dice: i64| {
        let fits = |&(count, sides): &(i64, i64)| {
            let upper_half = count * sides / 2..=count * sides;
            count <= max_dice && count <= *range.start() && upper_half.contains(range.end())
        };
        USUAL_DICE.into_iter().find(fits)
    };
    let mut others = Vec::new();
    if let Some(other) = results.and_then(|range| that_can_roll(range, i64::MAX)) {
        others.push(format!("--dice {} if that was rolled", notation(other)));
    }
    if let Some((length @ 2..=10, range)) = rows
        && let Some((_, sides)) = that_can_roll(range, 1)
    {
        others.push(format!("--dice {length}d{sides} to add up each row"));
    }
    if !others.is_empty() && dice.expression().plain_dice().is_some() {
        format!("correct it, or give {}", others.join(", or "))
    } else if results.is_some_and(|range| *range.end() > 10_000) {
        "correct it, or separate the results with spaces".into()
    } else {
        "correct it, or say with --dice what was rolled".into()
    }
}

fn notation((count, sides): (i64, i64)) -> String {
    if count == 1 { format!("d{sides}") } else { format!("{count}d{sides}") }
}

fn range_of_results(dice: &Analysis) -> String {
    let odds = dice.distribution();
    match (odds.lowest().map(commas), odds.highest().map(commas)) {
        (Some(low), Some(high)) => format!(" (its results are from {low} to {high})"),
        (Some(low), None) => format!(" (its results start at {low})"),
        (None, Some(high)) => format!(" (its results end at {high})"),
        (None, None) => String::new(),
    }
}

fn possible_results(dice: &Analysis) -> String {
    counted(dice.distribution().iter().len() as u64, "possible result")
}

/// What is wrong with the list of `--counts`.
pub(super) fn explain_counts(error: &CountsError, dice: &Analysis) -> String {
    let limit = commas(Trials::MAX.get());
    match error {
        CountsError::WrongLength(given) => wrong_length(*given as u64, dice),
        CountsError::NotACount(text) => {
            format!("{} is not a count; give a whole number from 0 to {limit}", quoted(text))
        }
        CountsError::WrongTotal(total) => {
            format!(
                "the counts add up to {}, but must come to between 1 and {limit}",
                commas(*total)
            )
        }
    }
}

fn wrong_length(given: u64, dice: &Analysis) -> String {
    let (name, odds) = (dice.expression(), dice.distribution());
    if let Some(tail) = odds.tail() {
        return format!(
            "{name} needs {}, the last for {} or more, but the list has {given}; or give --data a \
             tally that ends in a row of your own, such as 7+",
            counted(odds.iter().len() as u64, "count"),
            commas(tail.from()),
        );
    }
    let has_that_many = |&(count, sides): &(i64, i64)| (count * sides - count + 1) as u64 == given;
    let other_dice = match USUAL_DICE.into_iter().find(has_that_many) {
        Some(other) if name.plain_dice().is_some() => {
            format!(", or give --dice {}", notation(other))
        }
        _ => String::new(),
    };
    format!(
        "{name} has {}, from {} to {}, but the list has {}; give one for each result, 0s \
         too{other_dice}",
        possible_results(dice),
        commas(odds.min()),
        commas(odds.max()),
        counted(given, "count"),
    )
}
