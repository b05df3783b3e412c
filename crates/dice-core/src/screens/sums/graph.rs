//! Choosing the graph of one set of dice: its distribution, or an estimate converging as the rolls
//! come in.

use super::bins::{Bins, MAX_BINS, SumView};
use super::data::Sums;
use super::distribution_graph::{Setting, distribution_graph, distribution_title};
use crate::exact::Event;
use crate::simulate::Trace;
use crate::term::Plot;

/// The graph for a page of text: the chance of each result.
///
/// A question gets its running frequency of yes, and so has no graph without both a simulation and
/// exact odds.
pub fn graph(sums: &Sums) -> Option<Plot> {
    choose(sums, Setting::Page)
}

/// As [`graph`], for `--svg`. A line graph gains the 95% range of each share, as a band.
pub fn picture(sums: &Sums) -> Option<Plot> {
    choose(sums, Setting::Picture)
}

fn choose(sums: &Sums, setting: Setting) -> Option<Plot> {
    if sums.dice().is_question() {
        running_frequency(sums, setting)
    } else if sums.has_rolls() || sums.dice().distribution().is_some() {
        let bins = Bins::of(&[*sums], MAX_BINS);
        let title = distribution_title(sums, &bins, SumView::Exactly, setting);
        Some(distribution_graph(title, sums, &bins, SumView::Exactly, None, setting))
    } else {
        None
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
    let title = setting.title("How often it is true", sums.dice());
    let x_name = format!("{}s", sums.dice().trial_noun());
    Some(Plot::convergence_in_band(&title, &x_name, &trace, &exact))
}
