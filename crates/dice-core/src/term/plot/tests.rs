//! Graphs as they come out, on a page and as a picture.

use proptest::prelude::*;

use super::{NamedBar, Plot, Unit, picture};
use crate::exact::Fraction;
use crate::term::page::Charset;
use crate::term::{Page, Style};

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
    let plot = Plot::new("", words, Unit::Share).measuring(words).marks(words, '&', [(1, 0.5)]);
    let picture = picture(vec![plot], Some(words), words).unwrap();
    assert_eq!(picture.matches(r">&lt;b&gt;&amp;\u{1b}?</t").count(), 6, "{picture}");
    assert!(!picture.contains("<b>") && !picture.contains(">&<"));
}

fn is_a_slide(picture: &str) -> bool {
    picture.contains(r#"viewBox="0 0 960 540""#)
}

fn named_bar(name: &str, length: f64, figure: &str) -> NamedBar {
    NamedBar { name: name.into(), length, figure: figure.into(), style: Style::Exact }
}

#[test]
fn a_named_bar_is_as_long_as_its_value_and_ends_in_its_figure() {
    let bars = |name: &str| {
        let bars = [(name, 0.5, "50%"), ("d4 = 1", 0.25, "25%"), ("never", 0.0, "0%")];
        Plot::of_bars(
            "T",
            bars.map(|(name, length, figure)| named_bar(name, length, figure)).into(),
        )
    };
    let beside = "T\ncoin   |############ 50%\nd4 = 1 |###### 25%\nnever  | 0%\n";
    assert_eq!(drawn(&bars("coin"), 24, Charset::Ascii), beside);
    let above = drawn(&bars("a coin shows heads"), 24, Charset::Ascii);
    assert!(above.starts_with("T\na coin shows heads\n |################## 50%\n"), "{above}");
    let picture = picture(vec![bars("coin")], None, "").unwrap();
    assert!(is_a_slide(&picture) && picture.contains(">coin<") && picture.contains(">25%<"));
}

#[test]
fn a_line_has_a_gap_where_it_has_no_value() {
    let points = [(1, 1.0), (2, 1.0), (3, f64::NAN), (4, 1.0), (5, f64::NAN), (6, 1.0), (7, 1.0)];
    let plot = Plot::new("", "x", Unit::Points).line("", points);
    let text = drawn(&plot, 40, Charset::Ascii);
    let top_row = text.lines().nth(1).unwrap();
    let pieces: Vec<&str> = top_row.split_whitespace().skip(2).collect();
    assert_eq!(pieces, ["******", "*", "******"], "{text}");
    let picture = picture(vec![plot], None, "").unwrap();
    assert_eq!(picture.matches(r#"stroke-width="3""#).count(), 2);
    assert_eq!(picture.matches("<circle").count(), 1);
}

#[test]
fn a_zoomed_graph_shows_its_highlighted_point() {
    let plot = Plot::new("", "x", Unit::Share)
        .line("", [(20, 0.50), (21, 0.52), (22, 0.51)])
        .highlight("best", (21, 0.52))
        .zoomed(0.50..=0.52);
    let text = drawn(&plot, 40, Charset::Ascii);
    assert!(text.lines().any(|row| row.contains("52% +") && row.contains('@')), "{text}");
    assert!(text.contains("@ best") && !text.contains(" 0%"), "{text}");
    assert!(picture(vec![plot], None, "").unwrap().contains(">best<"));
}

#[test]
fn ten_lines_each_keep_a_marker_of_their_own() {
    let mut plot = Plot::new("", "x", Unit::Points);
    for index in 0..10 {
        let line = [(0, 0.0), (10, 0.0)];
        plot = plot.marked_line(index, &format!("need = {index}"), line, [(index as i64, 0.0)]);
    }
    let text = drawn(&plot, 80, Charset::Unicode);
    let row_of_zero = text.lines().find(|row| row.starts_with("0 ┤")).unwrap();
    let markers: String = row_of_zero.chars().filter(char::is_ascii_graphic).collect();
    assert_eq!(markers, "0o#^x%v+*<>", "{text}");
    assert!(is_a_slide(&picture(vec![plot], None, "Seed 1").unwrap()));
}

#[test]
fn a_long_title_is_wrapped_and_the_picture_is_still_a_slide() {
    for (words, lines) in [(7, 1), (8, 2), (16, 2)] {
        let title = vec!["WWWW"; words].join(" ");
        let plot = Plot::new(title, "x", Unit::Points).line("", [(0, 0.0), (1, 1.0)]);
        let picture = picture(vec![plot], None, "Seed 1").unwrap();
        assert_eq!(picture.matches("WWWW</text>").count(), lines, "{picture}");
        assert!(is_a_slide(&picture));
    }
}

#[test]
fn long_titles_of_panels_keep_their_ends() {
    let panel = |end: &str| Plot::new(format!("{}{end}", "long ".repeat(12)), "x", Unit::Share);
    let plot = Plot::of_panels("", vec![panel("first"), panel("second")]);
    for shown in [drawn(&plot, 80, Charset::Ascii), picture(vec![plot], None, "").unwrap()] {
        assert!(shown.contains("first") && shown.contains("second"), "{shown}");
    }
}

#[test]
fn the_first_bar_of_a_picture_is_right_of_the_y_axis() {
    let number_after = |line: &str, start: &str| -> f64 {
        let (_, rest) = line.split_once(start).unwrap();
        rest.split([',', '"']).next().unwrap().parse().unwrap()
    };
    for count in 1..100 {
        let plot = Plot::new("", "x", Unit::Points).bars("", (0..count).map(|x| (x, 1.0)));
        let picture = picture(vec![plot], None, "").unwrap();
        let bar = picture.lines().find(|line| line.starts_with("<rect x=")).unwrap();
        let axes = picture.lines().rfind(|line| line.starts_with("<polyline")).unwrap();
        assert!(number_after(bar, "x=\"") >= number_after(axes, "points=\""), "{count} bars");
    }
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
            .marked_line(9, "", points.clone(), points.clone())
            .marks("", 'o', points.clone());
        let mut bare = Plot::new("", "x", unit).line("", points.clone());
        if let Some(&point) = points.first() {
            bare = bare.highlight("here", point);
        }
        let bars = Plot::of_bars("", points.iter().map(|&(_, y)| named_bar("a", y, "?")).collect());
        prop_assert_eq!(drawn(&bars, width, Charset::Unicode).matches('?').count(), points.len());
        for plot in [plot, bare] {
            prop_assert!(drawn(&plot, width, Charset::Unicode).contains('└'));
            prop_assert!(picture(vec![plot], None, "").unwrap().ends_with("</svg>\n"));
        }
    }
}
