//! Helpers for the tests of reading rolls.

mod classes;
mod layouts;
mod properties;
mod refusals;

use super::*;
use crate::notation::Expression;
use crate::simulate::Tally;

/// Sixty made-up rolls of two dice.
const PAIRS: &str = "43 65 63 24 13 43 64 56 25 16 34 61 14 12 52 33 45 55 11 43 25 23 41 46 34 \
    26 16 52 43 15 36 64 54 45 63 25 61 53 42 36 55 22 32 51 44 46 21 35 24 12 64 14 25 15 22 16 \
    31 43 43 56";
const COUNTS: [u64; 11] = [1, 3, 4, 5, 7, 19, 4, 7, 7, 3, 0];

fn analysed(dice: &str) -> Analysis {
    dice.parse::<Expression>().unwrap().analyse().unwrap()
}

/// Reads flags such as `--layout list --column 2`, whose values have no spaces.
fn options(flags: &str) -> Options {
    let mut options = Options::default();
    let words = Vec::from_iter(flags.split_whitespace().map(|word| word.trim_matches('"')));
    for flag in words.chunks(2) {
        match *flag {
            ["--layout", "list"] => options.layout = Some(Layout::List),
            ["--layout", "tally"] => options.layout = Some(Layout::Tally),
            ["--column", names] => options.column = Some(names.into()),
            ["--by", name] => options.group_by = Some(name.into()),
            ["--where", filter] => {
                let (column, value) = filter.split_once('=').unwrap();
                options.filters.push(RowFilter { column: column.into(), value: value.into() });
            }
            _ => panic!("unknown flag {flag:?}"),
        }
    }
    options
}

/// The count of each possible result.
fn counts_with(text: &str, dice: &str, flags: &str) -> Result<Vec<u64>, Refusal> {
    counts_by(text, dice, &options(flags))
}

fn counts_by(text: &str, dice: &str, options: &Options) -> Result<Vec<u64>, Refusal> {
    let dice = analysed(dice);
    let tally = read(text, &dice, options)?.tally;
    Ok(dice.distribution().iter().map(|(sum, _)| tally.count(sum)).collect())
}

#[track_caller]
fn assert_counts(text: &str, dice: &str, flags: &str, expected: &[u64]) {
    match counts_with(text, dice, flags) {
        Ok(counts) => assert_eq!(counts, expected, "{text}"),
        Err(refusal) => panic!("{text}\n{refusal:?}"),
    }
}

/// What each choice gives, when its options are used.
fn counts_of_each(choices: &[Choice], text: &str, dice: &str) -> Vec<Option<Vec<u64>>> {
    choices.iter().map(|it| counts_by(text, dice, &it.options).ok()).collect()
}

/// The first fault in a file.
#[track_caller]
fn fault_in(text: &str, dice: &str, flags: &str) -> Fault {
    match counts_with(text, dice, flags) {
        Err(Refusal::Faults(mut faults)) => faults.remove(0),
        other => panic!("no fault in {text}: {other:?}"),
    }
}

/// A line for each roll, with `{n}` its number, `{a}` and `{b}` its dice, and `{s}` their sum.
fn each_roll(pattern: &str) -> String {
    let line = |(pair, number): (&str, u32)| {
        let sum = pair.bytes().map(|digit| digit - b'0').sum::<u8>().to_string();
        let line = pattern.replace("{n}", &number.to_string()).replace("{s}", &sum);
        line.replace("{a}", &pair[..1]).replace("{b}", &pair[1..])
    };
    PAIRS.split(' ').zip(1..).map(line).collect()
}

/// A line for each sum, with `{n}` its number, `{s}` the sum and `{c}` its count.
fn each_sum(pattern: &str) -> String {
    let line = |(count, sum): (&u64, u32)| {
        let line = pattern.replace("{n}", &(sum - 1).to_string()).replace("{s}", &sum.to_string());
        line.replace("{c}", &count.to_string())
    };
    COUNTS.iter().zip(2..).map(line).collect()
}
