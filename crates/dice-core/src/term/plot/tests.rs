//! Graphs as they come out, on a page and as a picture.

use proptest::prelude::*;

use super::{Plot, Unit, picture};
use crate::exact::Fraction;
use crate::term::Page;
use crate::term::page::Charset;

fn drawn(plot: &Plot, width: usize, charset: Charset) -> String {
    let mut page = Page::new(width, charset);
    page.plot(plot);
    page.text().into()
}

/// The characters of one column of the text, from the top down, without spaces.
fn column(text: &str, index: usize) -> String {
    text.lines().skip(1).filter_map(|line| line.chars().nth(index)).filter(|&c| c != ' ').collect()
}

#[test]
fn a_bar_is_as_high_as_its_value_with_its_range_and_mark_beside_it() {
    let plot = Plot::new("", "x", Unit::Points)
        .bars("", [(1, 12.0), (2, 0.0), (3, 4.0)])
        .error_bars("", &[(3, 3.0..=7.0)])
        .marks("", 'o', [(3, 5.0)]);
    let text = drawn(&plot, 40, Charset::Ascii);
    let labels = text.lines().last().unwrap();
    let tick = |label: char| labels.find(label).unwrap();
    // Thirteen rows show 0 to 12, and a bar includes the row of 0.
    assert_eq!(column(&text, tick('1')), "#############+1", "{text}");
    assert_eq!(column(&text, tick('2')), "+2", "{text}");
    assert_eq!(column(&text, tick('3')), "#####+3", "{text}");
    assert_eq!(column(&text, tick('3') + 4), "||o||-", "{text}");
}

#[test]
fn the_last_label_is_shown_however_crowded_the_axis_is() {
    let plot = Plot::new("", "x", Unit::Share)
        .line("", (1..=101).map(|x| (x, 0.01)))
        .with_x_labels([(101, "101+".to_owned())]);
    let text = drawn(&plot, 60, Charset::Unicode);
    let labels: Vec<&str> = text.lines().last().unwrap().split_whitespace().collect();
    assert_eq!(labels[labels.len() - 2..], ["90", "101+"], "{text}");
}

#[test]
fn panels_share_one_legend_and_one_y_axis() {
    let panel = |title: &str, height: f64| {
        Plot::new(title, "x", Unit::Share).line("exact", [(0, 0.0), (1, height)])
    };
    let plot = Plot::of_panels("Both", vec![panel("low", 0.1), panel("high", 0.6)]);
    let text = drawn(&plot, 80, Charset::Ascii);
    assert_eq!(text.matches("exact").count(), 1, "{text}");
    assert_eq!(text.matches("60% +").count(), 2, "{text}");
    assert!(text.lines().nth(1).unwrap().split_whitespace().eq(["low", "high"]), "{text}");
}

#[test]
fn a_running_mean_may_be_negative() {
    let exact = Fraction::from(-17) / Fraction::from(216);
    let plot = Plot::running_mean("Mean", "rolls", &[(500, -0.1), (1000, -0.07)], &exact, 1.1);
    let text = drawn(&plot, 80, Charset::Unicode);
    assert!(text.contains("exact mean -17/216"), "{text}");
    assert!(text.lines().any(|line| line.starts_with("-0.08") && line.contains("┤─")), "{text}");
}

#[test]
fn a_users_words_stay_text_wherever_they_stand() {
    let words = "<b>&\x1b\u{ffff}";
    let plot = Plot::new("", words, Unit::Share).measuring(words).marks(words, '<', [(1, 0.5)]);
    let picture = picture(vec![plot], Some(words), words).unwrap();
    assert_eq!(picture.matches(r">&lt;b&gt;&amp;\u{1b}?</t").count(), 6, "{picture}");
    assert!(!picture.contains("<b>") && !picture.contains("><<"));
}

fn any_point() -> impl Strategy<Value = (i64, f64)> {
    let x = prop_oneof![any::<i64>(), -6..6i64, Just(i64::MIN), Just(i64::MAX)];
    let y = prop_oneof![prop::num::f64::ANY, -2.0..2.0, Just(f64::MAX), Just(f64::MIN)];
    (x, y)
}

proptest! {
    #![proptest_config(crate::seeded_cases(300))]

    #[test]
    fn a_reference_line_has_its_own_label_and_the_others_keep_their_order(
        level in 0.01..0.99f64,
        zoom in prop::option::of(1e-4..0.5f64),
    ) {
        let mut plot = Plot::new("", "x", Unit::Share).level("", level).line("", [(1, 0.0), (2, 0.0)]);
        if let Some(distance) = zoom {
            plot = plot.zoomed((level - distance).max(0.0)..=(level + distance).min(1.0));
        }
        let text = drawn(&plot, 60, Charset::Unicode);
        let label_of = |row: &str| row.split_once("% ┤")?.0.trim().parse::<f64>().ok();
        let level_row = text.lines().find(|row| row.contains('─')).unwrap();
        prop_assert!((label_of(level_row).unwrap() - 100.0 * level).abs() < 0.0051, "{text}");
        let labels: Vec<f64> = text.lines().filter_map(label_of).collect();
        prop_assert!(labels.len() >= 3 && labels.is_sorted_by(|a, b| a > b), "{text}");
    }

    #[test]
    fn any_points_can_be_drawn(
        points in prop::collection::vec(any_point(), 0..4),
        width in 20..90usize,
        unit in prop::sample::select(vec![Unit::Share, Unit::Points, Unit::Dollars, Unit::Number]),
    ) {
        let plot = Plot::new("", "x", unit)
            .bars("", points.clone())
            .line("", points.clone())
            .dashed("", points.clone())
            .trail("", '*', points.clone())
            .marks("", 'o', points.clone());
        let bare = Plot::new("", "x", unit).line("", points);
        for plot in [plot, bare] {
            prop_assert!(drawn(&plot, width, Charset::Unicode).contains('└'));
            prop_assert!(picture(vec![plot], None, "").unwrap().ends_with("</svg>\n"));
        }
    }
}
