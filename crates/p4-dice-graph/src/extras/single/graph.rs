//! Choosing the graph of one set of dice: its distribution, or an estimate converging as the rolls
//! come in.

use dice_core::screens::sums::{
    self, Bins, MAX_BINS, Setting, Sums, distribution_graph, distribution_title,
};
use dice_core::term::{Plot, Style, Unit};

use super::{Findings, fit};
use crate::extras::options::ViewOptions;

/// A question has no graph without both a simulation and exact odds.
pub fn graph(sums: &Sums, options: ViewOptions, setting: Setting) -> Option<Plot> {
    if shows_running_mean(sums, options) {
        Some(running_mean(sums, setting))
    } else if !sums.dice().is_question() {
        Some(distribution(sums, &Bins::of(&[*sums], MAX_BINS), options, setting))
    } else if setting == Setting::Picture {
        sums::picture(sums)
    } else {
        sums::graph(sums)
    }
}

/// The chance of each of these bins.
pub fn distribution(sums: &Sums, bins: &Bins, options: ViewOptions, setting: Setting) -> Plot {
    let title = distribution_title(sums, bins, options.view, setting);
    let curve = options.normal_curve_of(sums.dice());
    distribution_graph(title, sums, bins, options.view, curve, setting)
}

/// Real rolls beside their exact odds, with the verdict as the title.
pub fn picture_of_real_rolls(findings: &Findings) -> Plot {
    let Findings { sums, options, .. } = findings;
    let title = format!("{}: {}", sums.dice(), fit::summary(findings));
    let bins = Bins::of(&[*sums], MAX_BINS);
    let curve = options.normal_curve_of(sums.dice());
    distribution_graph(title, sums, &bins, options.view, curve, Setting::Picture)
}

/// The mean of a question is its frequency of yes, which is its usual graph if it has exact odds.
pub fn shows_running_mean(sums: &Sums, options: ViewOptions) -> bool {
    let has_running_frequency = sums.dice().is_question() && sums.dice().distribution().is_some();
    options.running_mean && !sums.history().is_empty() && !has_running_frequency
}

fn running_mean(sums: &Sums, setting: Setting) -> Plot {
    let title = setting.title("Running mean", sums.dice());
    let x_name = format!("{}s", sums.dice().trial_noun());
    let run: Vec<(u64, f64)> =
        sums.history().iter().map(|point| (point.trials, point.mean)).collect();
    match sums.dice().distribution() {
        Some(exact) => {
            Plot::running_mean(&title, &x_name, &run, &exact.mean(), exact.deviation().value())
        }
        None => Plot::new(title, &x_name, Unit::Number)
            .measuring("mean so far")
            .line("this run", run.iter().map(|&(trials, mean)| (trials as i64, mean)))
            .styled(Style::Simulated),
    }
}
