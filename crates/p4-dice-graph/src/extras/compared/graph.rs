//! One graph of several dice. Each has its own colour and marker, or its own panel.

use std::f64::consts::TAU;

use dice_core::screens::sums::{
    Bins, MAX_BINS, MAX_Z_HUNDREDTHS, Placement, ResultKind, Scale, SumView, Sums,
};
use dice_core::stats::{Confidence, NormalCurve};
use dice_core::term::{Plot, Style, Unit};
use dice_core::text::{counted, shortened};

use crate::extras::options::ViewOptions;
use crate::extras::single::remarks::percentage_points;

/// A panel is half as wide as a graph, and so has half the bins.
const PANEL_BINS: usize = MAX_BINS / 2;

pub fn draw(all: &[Sums], options: ViewOptions) -> Plot {
    if shows_running_means(all, options) {
        running_means(all)
    } else if has_panels(all, options) {
        panels(all, options)
    } else {
        overlay(all, options.view)
    }
}

/// With normal curves, one graph would have too many lines in the same place to read.
pub fn has_panels(all: &[Sums], options: ViewOptions) -> bool {
    let has_curves = all.iter().any(|sums| options.normal_curve_of(sums.dice()).is_some());
    has_curves && !shows_running_means(all, options)
}

fn shows_running_means(all: &[Sums], options: ViewOptions) -> bool {
    options.running_mean && all.iter().all(|sums| !sums.history().is_empty())
}

pub fn name(sums: &Sums) -> String {
    shortened(&sums.dice().to_string())
}

/// What to call a result of any of the dice.
fn result_noun(all: &[Sums]) -> &'static str {
    let first = all[0].dice().result_kind();
    let all_alike = all.iter().all(|sums| sums.dice().result_kind() == first);
    if all_alike { first.noun() } else { ResultKind::Other.noun() }
}

fn chance_title(all: &[Sums], view: SumView) -> String {
    let or_more = if view == SumView::AtLeast { " or more" } else { "" };
    format!("Chance of each {}{or_more}", result_noun(all))
}

/// All the dice on the same axes: a line for each one's rolls, and markers at its exact chances.
fn overlay(all: &[Sums], view: SumView) -> Plot {
    let mut title = chance_title(all, view);
    if all[0].has_rolls() {
        title += &format!(" (lines: simulated, {})", all[0].sample_size());
    }
    let mut plot = Plot::new(title, result_noun(all), Unit::Share);
    let all_bins: Vec<Bins> = all.iter().map(|sums| Bins::of(sums, MAX_BINS)).collect();

    // The lines come first, so that no line hides a marker.
    for (index, (sums, bins)) in all.iter().zip(&all_bins).enumerate() {
        let line = Placement::new(bins, view, Scale::PerResult).with_gap_edges();
        let points = if sums.has_rolls() { line.sampled(sums.tally()) } else { line.exact() };
        plot = plot.line("", points).styled(Style::series(index));
    }
    for (index, (sums, bins)) in all.iter().zip(&all_bins).enumerate() {
        let source = if sums.dice().distribution().is_some() { "exact" } else { "simulated" };
        let points = Placement::new(bins, view, Scale::PerResult).exact();
        plot = plot.marks(&format!("{} {source}", name(sums)), Plot::marker(index), points);
        plot = plot.styled(Style::series(index));
    }
    plot
}

/// A panel for each of the dice, with its normal curve.
fn panels(all: &[Sums], options: ViewOptions) -> Plot {
    let is_standardised = can_standardise(all, options);
    let title = if is_standardised {
        "Sums in standard deviations (z) from the mean".into()
    } else {
        chance_title(all, options.view)
    };
    Plot::of_panels(title, all.iter().map(|sums| panel(sums, options, is_standardised)).collect())
}

fn panel(sums: &Sums, options: ViewOptions, is_standardised: bool) -> Plot {
    let curve = options.normal_curve_of(sums.dice());
    let title = match curve.map(NormalCurve::largest_error) {
        Some((_, error)) => {
            format!("{}: largest error {} points", name(sums), percentage_points(error))
        }
        None => name(sums),
    };
    let bins = Bins::of(sums, PANEL_BINS);
    let scale = match curve {
        Some(curve) if is_standardised => Scale::Standardised(*curve),
        _ => Scale::PerResult,
    };
    let marks = Placement::new(&bins, options.view, scale);
    let line = Placement::new(&bins, options.view, scale).with_gap_edges();

    let mut plot = if is_standardised {
        let plot = Plot::new(title, "z", Unit::Number).in_hundredths().measuring("density");
        plot.dashed("normal curve", standard_normal_curve())
    } else {
        let plot = Plot::new(title, sums.dice().result_kind().noun(), Unit::Share);
        plot.dashed("normal curve", curve.map(|curve| line.normal(curve)).unwrap_or_default())
    };
    if sums.has_rolls() {
        let name = format!("simulated, {}", counted(sums.rolls(), "roll"));
        plot = plot.line(&name, line.sampled(sums.tally())).styled(Style::Simulated);
    } else {
        plot = plot.line("", line.exact()).styled(Style::Exact);
    }
    if sums.dice().distribution().is_some() {
        plot = plot.marks("exact", 'o', marks.exact()).styled(Style::Exact);
    }
    plot
}

/// Whether all the dice can be drawn against the standard normal curve. Dice with a spike far
/// above that curve would flatten it, since the panels share one y axis.
fn can_standardise(all: &[Sums], options: ViewOptions) -> bool {
    // The curve itself is 0.4 high.
    const MAX_ERROR_IN_DENSITY: f64 = 0.6;
    let is_near = |curve: &NormalCurve| {
        let (result, error) = curve.largest_error();
        let (low, high) = curve.edges(result, result);
        error / (high - low) < MAX_ERROR_IN_DENSITY
    };
    let all_are_near =
        all.iter().all(|sums| options.normal_curve_of(sums.dice()).is_some_and(is_near));
    all_are_near && options.view == SumView::Exactly
}

/// The density at each tenth of a standard deviation, with x in hundredths.
fn standard_normal_curve() -> impl Iterator<Item = (i64, f64)> {
    (-MAX_Z_HUNDREDTHS..=MAX_Z_HUNDREDTHS).step_by(10).map(|x| {
        let z = x as f64 / 100.0;
        (x, (-z * z / 2.0).exp() / TAU.sqrt())
    })
}

/// The running mean of each of the dice, inside the 95% band around its exact mean.
fn running_means(all: &[Sums]) -> Plot {
    // The first tenth of a run swings so widely that it would flatten the rest.
    let settled_from = all[0].rolls() / 10;
    let x_name = format!("{}s", all[0].dice().trial_noun());
    let mut plot = Plot::new("Running means, in their 95% bands", &x_name, Unit::Number);
    let mut values_shown = Vec::new();

    for sums in all {
        let Some(exact) = sums.dice().analysis() else { continue };
        let (mean, deviation) = (exact.mean().value(), exact.deviation().value());
        let mut band = Vec::new();
        for point in sums.history() {
            let margin = Confidence::USUAL.z() * deviation / (point.trials as f64).sqrt();
            band.push((point.trials as i64, mean - margin..=mean + margin));
            if point.trials >= settled_from {
                values_shown.extend([mean - margin, mean + margin]);
            }
        }
        plot = plot.band("", &band);
    }
    for (index, sums) in all.iter().enumerate() {
        let run: Vec<(i64, f64)> =
            sums.history().iter().map(|point| (point.trials as i64, point.mean)).collect();
        let settled = sums.history().iter().filter(|point| point.trials >= settled_from);
        values_shown.extend(settled.map(|point| point.mean));

        let every_tenth = run.iter().rev().step_by(10).copied();
        plot = plot.line("", run.iter().copied()).styled(Style::series(index));
        plot =
            plot.marks(&name(sums), Plot::marker(index), every_tenth).styled(Style::series(index));
    }

    let lowest = values_shown.iter().copied().fold(f64::INFINITY, f64::min);
    let highest = values_shown.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    plot.measuring("mean so far").zoomed(lowest..=highest)
}
