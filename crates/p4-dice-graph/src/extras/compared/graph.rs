//! One graph of several dice. Each has its own colour and marker, or its own panel.

use std::f64::consts::TAU;

use dice_core::exact::Event;
use dice_core::screens::sums::{
    Bins, MAX_BINS, MAX_Z_HUNDREDTHS, Placement, ResultKind, Scale, Setting, SumView, Sums,
    exact_percent,
};
use dice_core::stats::{Confidence, NormalCurve};
use dice_core::term::{NamedBar, Plot, Style, Unit};

use super::{Comparison, Focus};
use crate::extras::options::ViewOptions;
use crate::extras::single::table::share;
use dice_core::screens::sums::figures::{percentage_points, short_fraction};

/// Groups that are not centred on the mean make a bell lopsided, so a panel has as few as it can.
const PANEL_BINS: usize = 100;

pub fn draw(comparison: &Comparison, setting: Setting) -> Plot {
    let Comparison { all, options } = *comparison;
    let name = |index: usize| match setting {
        // The table of statistics above them is the legend.
        Setting::BesideTable => String::new(),
        Setting::Page if comparison.focus() != Focus::Questions => comparison.label(index),
        Setting::Page | Setting::Picture => all[index].dice().to_string(),
    };
    let named: Vec<Named> =
        all.iter().enumerate().map(|(index, sums)| (name(index), sums)).collect();
    match comparison.focus() {
        _ if comparison.shows_running_means() => running_means(&named),
        Focus::Questions => bars_of_questions(all),
        // With normal curves, one graph would have too many lines in the same place to read.
        Focus::Shapes => panels(chance_title(all, options.view), &named, options),
        Focus::Results => overlay(all, &named, options.view, setting),
    }
}

/// Some dice, with their name in a legend or a title.
type Named<'a> = (String, &'a Sums<'a>);

/// A bar for each question, with its exact chance and its share of the rolls.
pub fn bars_of_questions(all: &[Sums]) -> Plot {
    let bar = |sums: &Sums| {
        let exact = sums.dice().chance(&Event::exactly(1));
        let (length, style) = match &exact {
            Some(exact) => (exact.value(), Style::Exact),
            None => (sums.yes().value(), Style::Simulated),
        };
        let exact = exact.map(|exact| {
            let fraction = short_fraction(&exact).map(|fraction| fraction + " = ");
            fraction.unwrap_or_default() + &exact_percent(&exact, sums.rolls())
        });
        let simulated = sums.has_rolls().then(|| format!("simulated {}", share(sums.yes())));
        let figures: Vec<String> = exact.into_iter().chain(simulated).collect();
        NamedBar { name: sums.dice().to_string(), length, figure: figures.join(", "), style }
    };
    Plot::of_bars("Chance of each event", all.iter().map(bar).collect())
}

/// What to call a result of any of the dice.
pub fn result_noun(all: &[Sums]) -> &'static str {
    let first = all[0].dice().result_kind();
    let all_alike = all.iter().all(|sums| sums.dice().result_kind() == first);
    if all_alike { first.noun() } else { ResultKind::Other.noun() }
}

fn chance_title(all: &[Sums], view: SumView) -> String {
    let or_more = if view == SumView::AtLeast { " or more" } else { "" };
    format!("Chance of each {}{or_more}", result_noun(all))
}

/// All the dice on the same axes: a line for each one's rolls, and markers at its exact chances.
fn overlay(all: &[Sums], named: &[Named], view: SumView, setting: Setting) -> Plot {
    let title = match setting {
        _ if !all[0].has_rolls() => chance_title(all, view),
        Setting::BesideTable => "Lines: simulated. Marks: exact".into(),
        Setting::Page | Setting::Picture => {
            chance_title(all, view) + " (lines: simulated, marks: exact)"
        }
    };
    let mut plot = Plot::new(title, result_noun(all), Unit::Share);
    for (index, (name, sums)) in named.iter().enumerate() {
        let bins = Bins::of(&[**sums], MAX_BINS);
        let placement = Placement::new(sums, &bins, view, Scale::PerResult);
        let line = if sums.has_rolls() { placement.sampled() } else { placement.exact() };
        plot = plot.marked_line(index, name, line, placement.exact());
    }
    plot
}

/// A panel for each of the dice, with its normal curve.
fn panels(mut title: String, named: &[Named], options: ViewOptions) -> Plot {
    let is_standardised = named.iter().all(|(_, sums)| can_standardise(sums, options));
    if is_standardised {
        title = "Sums in standard deviations (z) from the mean".into();
    }
    Plot::of_panels(title, named.iter().map(|it| panel(it, options, is_standardised)).collect())
}

fn panel((name, sums): &Named, options: ViewOptions, is_standardised: bool) -> Plot {
    let curve = options.normal_curve_of(sums.dice());
    let title = match curve.map(NormalCurve::largest_error) {
        Some((_, error)) => format!("{name}: largest error {} points", percentage_points(error)),
        None => name.clone(),
    };
    let bins = Bins::of(&[**sums], PANEL_BINS);
    let scale = match curve {
        Some(curve) if is_standardised => Scale::Standardised(*curve),
        _ => Scale::PerResult,
    };
    let line = Placement::new(sums, &bins, options.view, scale);

    let (mut plot, normal_curve) = if is_standardised {
        let plot = Plot::new(title, "z", Unit::Number).in_hundredths().measuring("density");
        (plot, standard_normal_curve().collect())
    } else {
        let plot = Plot::new(title, sums.dice().result_kind().noun(), Unit::Share);
        (plot, curve.map(|curve| line.normal(curve)).unwrap_or_default())
    };
    if sums.has_rolls() {
        let name = format!("simulated, {}", sums.sample_size());
        plot = plot.line(&name, line.sampled()).styled(Style::Simulated);
    } else {
        plot = plot.line("", line.exact()).styled(Style::Exact);
    }
    // The dots go over the line, which would hide them where the two agree.
    plot = plot.dashed("normal curve", normal_curve);
    if sums.dice().distribution().is_some() {
        plot = plot.marks("exact", 'o', line.exact()).styled(Style::Exact);
    }
    plot
}

/// Whether the dice can be drawn against the standard normal curve. Dice with a spike far
/// above that curve would flatten it, since the panels share one y axis.
fn can_standardise(sums: &Sums, options: ViewOptions) -> bool {
    // The curve itself is 0.4 high.
    const MAX_ERROR_IN_DENSITY: f64 = 0.6;
    let is_near = |curve: &NormalCurve| {
        let (result, error) = curve.largest_error();
        let (low, high) = curve.edges(result, result);
        error / (high - low) < MAX_ERROR_IN_DENSITY
    };
    options.normal_curve_of(sums.dice()).is_some_and(is_near) && options.view == SumView::Exactly
}

/// The density at each tenth of a standard deviation, with x in hundredths.
fn standard_normal_curve() -> impl Iterator<Item = (i64, f64)> {
    (-MAX_Z_HUNDREDTHS..=MAX_Z_HUNDREDTHS).step_by(10).map(|x| {
        let z = x as f64 / 100.0;
        (x, (-z * z / 2.0).exp() / TAU.sqrt())
    })
}

/// The running mean of each of the dice, inside the 95% range around its exact mean.
fn running_means(named: &[Named]) -> Plot {
    let (_, first) = named[0];
    // The first tenth of a run swings so widely that it would flatten the rest.
    let settled_from = first.rolls() / 10;
    let x_name = format!("{}s", first.dice().trial_noun());
    let mut plot = Plot::new("Running means, in their 95% ranges", &x_name, Unit::Number);
    let mut values_shown = Vec::new();

    for (_, sums) in named {
        let Some(exact) = sums.dice().distribution() else { continue };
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
    for (index, (name, sums)) in named.iter().enumerate() {
        let run: Vec<(i64, f64)> =
            sums.history().iter().map(|point| (point.trials as i64, point.mean)).collect();
        let settled = sums.history().iter().filter(|point| point.trials >= settled_from);
        values_shown.extend(settled.map(|point| point.mean));

        let every_tenth = run.iter().rev().step_by(10).copied();
        plot = plot.marked_line(index, name, run.iter().copied(), every_tenth);
    }

    let lowest = values_shown.iter().copied().fold(f64::INFINITY, f64::min);
    let highest = values_shown.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    plot.measuring("mean so far").zoomed(lowest..=highest)
}
