//! Choosing the graph of one set of dice: its distribution, or an estimate converging as the rolls
//! come in.

use super::bins::{Bins, MAX_BINS};
use super::data::Sums;
use super::distribution_graph::{self, Setting};
use super::options::ViewOptions;
use crate::exact::Event;
use crate::simulate::Trace;
use crate::term::{Plot, Style, Unit};

/// The graph for a page of text: the distribution, or the running mean if that was asked for.
///
/// A question gets its running frequency of yes, and so has no graph without both a simulation and
/// exact odds.
pub fn graph(sums: &Sums, options: ViewOptions) -> Option<Plot> {
    choose(sums, options, Setting::Page)
}

/// As [`graph`], for `--svg`. A line graph gains the 95% range of each share, as a band.
pub fn picture(sums: &Sums, options: ViewOptions) -> Option<Plot> {
    choose(sums, options, Setting::Picture)
}

fn choose(sums: &Sums, options: ViewOptions, setting: Setting) -> Option<Plot> {
    if shows_running_mean(sums, options) {
        Some(running_mean(sums, setting))
    } else if sums.dice().is_question() {
        running_frequency(sums, setting)
    } else if sums.has_rolls() || sums.dice().distribution().is_some() {
        Some(distribution_graph::draw(sums, &Bins::of(sums, MAX_BINS), options, setting))
    } else {
        None
    }
}

/// The mean of a question is its frequency of yes, which is its usual graph if it has exact odds.
pub(super) fn shows_running_mean(sums: &Sums, options: ViewOptions) -> bool {
    let has_running_frequency = sums.dice().is_question() && sums.dice().distribution().is_some();
    options.running_mean && !sums.history().is_empty() && !has_running_frequency
}

fn running_mean(sums: &Sums, setting: Setting) -> Plot {
    let title = match setting.name_of(sums.dice()) {
        Some(dice) => format!("Running mean of {dice}"),
        None => "Running mean".into(),
    };
    let x_name = format!("{}s", sums.dice().trial_noun());
    let run: Vec<(u64, f64)> =
        sums.history().iter().map(|point| (point.trials, point.mean)).collect();
    match sums.dice().analysis() {
        Some(exact) => {
            Plot::running_mean(&title, &x_name, &run, &exact.mean(), exact.deviation().value())
        }
        None => Plot::new(title, &x_name, Unit::Number)
            .measuring("mean so far")
            .line("this run", run.iter().map(|&(trials, mean)| (trials as i64, mean)))
            .styled(Style::Simulated),
    }
}

fn running_frequency(sums: &Sums, setting: Setting) -> Option<Plot> {
    if sums.history().is_empty() {
        return None;
    }
    let exact = sums.dice().chance(&Event::exactly(1))?;
    let mut trace = Trace::default();
    for point in sums.history() {
        trace.push(point.yes);
    }
    let title = match setting.name_of(sums.dice()) {
        Some(question) => format!("How often {question}"),
        None => "How often the answer is yes".into(),
    };
    let x_name = format!("{}s", sums.dice().trial_noun());
    Some(Plot::convergence_in_band(&title, &x_name, &trace, &exact))
}
