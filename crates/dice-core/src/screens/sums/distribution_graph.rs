//! The graph of one distribution: bars or a line for the rolls, with the exact chances marked.

use super::bins::{Bins, SumView};
use super::chosen::ChosenDice;
use super::data::Sums;
use super::points::{Placement, Scale};
use crate::stats::NormalCurve;
use crate::term::{Plot, Style, Unit};
use crate::text::{commas, counted};

/// Up to this many results are drawn as bars. The eleven sums of a pair of dice get a line.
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

impl Setting {
    /// `subject`, followed by the name of the dice where that is of use. A page of text has no room
    /// for a long expression, and has shown it above the graph already.
    pub fn title(self, subject: &str, dice: &ChosenDice) -> String {
        const MAX_LENGTH_ON_A_PAGE: usize = 32;
        let name = dice.to_string();
        let is_shown = match self {
            Self::BesideTable => false,
            Self::Page => name.chars().count() <= MAX_LENGTH_ON_A_PAGE,
            Self::Picture => true,
        };
        if is_shown { format!("{subject}: {name}") } else { subject.into() }
    }
}

/// The chance of each bin: the rolls beside the exact odds, and the normal curve if one is given.
pub fn distribution_graph(
    title: String,
    sums: &Sums,
    bins: &Bins,
    view: SumView,
    normal_curve: Option<&NormalCurve>,
    setting: Setting,
) -> Plot {
    let placement = Placement::new(sums, bins, view, Scale::for_one_graph(bins));
    let has_bars = uses_bars(sums, bins);

    let mut plot = Plot::new(title, sums.dice().result_kind().noun(), Unit::Share);
    plot = plot.with_x_labels(placement.x_labels());
    plot = match (sums.has_rolls(), has_bars) {
        (true, true) => add_bars_of_rolls(plot, sums, &placement, setting),
        (true, false) => add_line_of_rolls(plot, sums, &placement, setting),
        (false, true) => plot.bars("exact", placement.exact()).styled(Style::Exact),
        (false, false) => plot.line("", placement.exact()).styled(Style::Exact),
    };
    if let Some(curve) = normal_curve {
        plot = plot.dashed("normal curve", placement.normal(curve));
    }
    let bars_are_exact = has_bars && !sums.has_rolls();
    if sums.dice().distribution().is_some() && !bars_are_exact {
        plot = plot.marks("exact", 'o', placement.exact()).styled(Style::Exact);
    }
    plot
}

fn add_bars_of_rolls(plot: Plot, sums: &Sums, placement: &Placement, setting: Setting) -> Plot {
    let add_bars = |plot: Plot| {
        plot.bars(&rolls_name(sums, setting), placement.sampled()).styled(Style::Simulated)
    };
    if sums.dice().distribution().is_none() {
        return add_bars(plot);
    }
    let ranges = placement.likely_ranges();
    if setting == Setting::Picture {
        add_bars(plot).error_bars("95% range", &ranges)
    } else {
        // In text a bar may be one column wide, and an error bar drawn over it would hide it.
        add_bars(plot.error_bars("95% range", &ranges))
    }
}

fn add_line_of_rolls(mut plot: Plot, sums: &Sums, placement: &Placement, setting: Setting) -> Plot {
    if setting == Setting::Picture && sums.dice().distribution().is_some() {
        plot = plot.band("95% range", &placement.likely_ranges());
    }
    plot.line(&rolls_name(sums, setting), placement.sampled()).styled(Style::Simulated)
}

/// The rolls as the legend names them: `simulated, 1,000 rolls`.
fn rolls_name(sums: &Sums, setting: Setting) -> String {
    let source = sums.source_name();
    if setting == Setting::BesideTable {
        return source.into();
    }
    format!("{source}, {}", counted(sums.rolls(), sums.dice().trial_noun()))
}

/// A line suggests that the values between its points are possible, and that neighbours belong to
/// one smooth shape. So real rolls, and results that are few, far apart or without end, are bars.
fn uses_bars(sums: &Sums, bins: &Bins) -> bool {
    let has_gaps = bins.body.windows(2).any(|pair| bins.have_gap(pair[0], pair[1]));
    let are_few = !bins.is_grouped() && bins.body.len() <= MAX_FEW_RESULTS;
    sums.is_observed() || bins.tail().is_some() || are_few || has_gaps
}

/// The usual title of a [`distribution_graph`].
pub fn distribution_title(sums: &Sums, bins: &Bins, view: SumView, setting: Setting) -> String {
    let noun = sums.dice().result_kind().noun();
    let width = commas(bins.width);
    if setting == Setting::BesideTable {
        return match view {
            SumView::AtLeast => format!("That {noun} or more"),
            SumView::Exactly if bins.is_grouped() => format!("In groups of {width}"),
            SumView::Exactly => "Share".into(),
        };
    }
    let subject = match view {
        SumView::AtLeast => format!("Chance of each {noun} or more"),
        SumView::Exactly if bins.is_grouped() => format!("Chance of {noun}s in groups of {width}"),
        SumView::Exactly => format!("Chance of each {noun}"),
    };
    setting.title(&subject, sums.dice())
}
