//! The graph of one distribution: bars or a line for the rolls, with the exact chances marked.

use super::bins::Bins;
use super::data::Sums;
use super::options::{SumView, ViewOptions};
use super::points::{Placement, Scale};
use crate::term::{Plot, Style, Unit};
use crate::text::{commas, counted, shortened};

/// Up to so many results are drawn as bars. The eleven sums of a pair of dice get a line.
const MAX_FEW_RESULTS: usize = 10;

/// Where a graph will be shown.
#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    /// Beside its table, whose heading has named the dice and the rolls already.
    BesideTable,
    /// Across a page of text.
    Page,
    /// In a picture, which is fine enough for a 95% band behind a line.
    Picture,
}

pub fn draw(sums: &Sums, bins: &Bins, options: ViewOptions, setting: Setting) -> Plot {
    let placement = Placement::new(bins, options.view, Scale::for_one_graph(bins));
    let has_exact_odds = sums.dice().distribution().is_some();
    let rolls_name = match setting {
        Setting::BesideTable => sums.source_name().to_owned(),
        _ => format!("{}, {}", sums.source_name(), counted(sums.rolls(), sums.dice().trial_noun())),
    };

    let title = title(sums, bins, options.view, setting);
    let mut plot = Plot::new(title, sums.dice().result_noun(), Unit::Share);
    plot = plot.with_x_labels(placement.x_labels());
    match (uses_bars(sums, bins), sums.has_rolls()) {
        (true, true) => {
            plot = plot.bars(&rolls_name, placement.sampled(sums.tally())).styled(Style::Simulated);
            if has_exact_odds {
                plot = plot.error_bars("95% range", &placement.likely_ranges(sums.rolls()));
            }
        }
        (true, false) => plot = plot.bars("exact", placement.exact()).styled(Style::Exact),
        (false, true) => {
            if has_exact_odds && setting == Setting::Picture {
                plot = plot.band("95% range", &placement.likely_ranges(sums.rolls()));
            }
            plot = plot.line(&rolls_name, placement.sampled(sums.tally())).styled(Style::Simulated);
        }
        (false, false) => plot = plot.line("", placement.exact()).styled(Style::Exact),
    }
    if let Some(curve) = options.normal_curve_of(sums.dice()) {
        plot = plot.dashed("normal curve", placement.normal(curve));
    }
    let bars_are_exact = uses_bars(sums, bins) && !sums.has_rolls();
    if has_exact_odds && !bars_are_exact {
        plot = plot.marks("exact", 'o', placement.exact()).styled(Style::Exact);
    }
    plot
}

/// A line suggests that the values between its points are possible, and that neighbours belong to
/// one smooth shape. So real rolls, waits, and results that are few or far apart are bars.
fn uses_bars(sums: &Sums, bins: &Bins) -> bool {
    let has_gaps = bins.body.windows(2).any(|pair| pair[1].first - pair[0].first > bins.width);
    let are_few = !bins.is_grouped() && bins.body.len() <= MAX_FEW_RESULTS;
    sums.is_observed() || bins.open_bin().is_some() || are_few || has_gaps
}

fn title(sums: &Sums, bins: &Bins, view: SumView, setting: Setting) -> String {
    let noun = sums.dice().result_noun();
    let width = commas(bins.width);
    if setting == Setting::BesideTable {
        return match view {
            SumView::AtLeast => format!("That {noun} or more"),
            SumView::Exactly if bins.is_grouped() => format!("In groups of {width}"),
            SumView::Exactly => "Share".into(),
        };
    }
    let dice = shortened(&sums.dice().to_string());
    match view {
        SumView::AtLeast => format!("Chance of each {noun} or more on {dice}"),
        SumView::Exactly if bins.is_grouped() => {
            format!("Chance of {noun}s on {dice}, in groups of {width}")
        }
        SumView::Exactly => format!("Chance of each {noun} on {dice}"),
    }
}
