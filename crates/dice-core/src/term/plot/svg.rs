//! Graphs as a picture for a report or a slide.
//!
//! The colours are from Okabe and Ito's palette for colour-blind readers, and each kind also has
//! a dash or a shape of its own, for printing in grey.

use super::axis::YAxis;
use super::model::{Plot, Series, SeriesKind};
use crate::term::Style;
use crate::text::printable;

const WIDTH: f64 = 800.0;
const LEFT: f64 = 100.0;
const RIGHT: f64 = 720.0;
const PLOT_HEIGHT: f64 = 300.0;
const LINE_HEIGHT: f64 = 22.0;

/// Keeps marks at the ends of the x axis off its frame.
const INSET: f64 = 12.0;

/// A generous width for one character of the ordinary text.
const LETTER: f64 = 7.6;

/// The graphs one under another, and then the caption. `None` if there are none.
pub fn picture(mut plots: Vec<Plot>, title: Option<&str>, caption: &str) -> Option<String> {
    let mut sheet = Sheet::default();
    let first = plots.first_mut()?;
    if let Some(title) = title {
        first.title = title.into();
    }
    (0..).zip(&plots).for_each(|(number, plot)| sheet.graph(number, plot));
    sheet.paragraph(caption, 1.0, r##"fill="#555""##);
    let (height, title) = (sheet.foot + 16.0, escaped(&plots[0].title));
    Some(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
         viewBox=\"0 0 {WIDTH} {height}\" font-family=\"Helvetica, Arial, sans-serif\" \
         font-size=\"14\" role=\"img\">\n<title>{title}</title>\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}</svg>\n",
        sheet.body
    ))
}

/// Whatever a user wrote stays text.
fn escaped(words: &str) -> String {
    let words = printable(words).replace(['\u{fffe}', '\u{ffff}'], "?");
    words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn colour(style: Option<Style>) -> &'static str {
    match style {
        Some(Style::Simulated) => "#0072b2",
        Some(Style::Exact) => "#d55e00",
        Some(Style::Likely) => "#999",
        Some(Style::You) => "#009e73",
        Some(Style::Computer) => "#cc79a7",
        _ => "#000",
    }
}

type Spot = (f64, f64);

#[derive(Default)]
struct Sheet {
    body: String,
    /// How far down it is filled.
    foot: f64,
}

impl Sheet {
    fn graph(&mut self, number: usize, plot: &Plot) {
        self.foot += 14.0;
        self.paragraph(&plot.title, 1.3, r#"font-size="18" font-weight="bold""#);
        self.legend(plot);
        let (top, bottom) = (self.foot + 16.0, self.foot + 16.0 + PLOT_HEIGHT);
        let (x, y) = (plot.x_axis(70), YAxis::new(plot.y_range(), plot.unit, 0.0, 31));
        let across = |at: i64| LEFT + INSET + x.share(at) * (RIGHT - LEFT - 2.0 * INSET);
        // Half a row at the top, as in a terminal; the lowest row lies on the x axis.
        let down = |value: f64| top + (y.row(value) + 0.5) / (y.rows as f64 - 0.5) * PLOT_HEIGHT;
        for (_, value) in y.ticks() {
            self.path(&[(LEFT, down(value)), (RIGHT, down(value))], r##"stroke="#e4e4e4""##);
            self.text((LEFT - 8.0, down(value) + 5.0), "end", &y.tick_label(value), "");
        }
        for (at, label) in &x.ticks {
            self.path(&[(across(*at), bottom), (across(*at), bottom + 5.0)], r##"stroke="#000""##);
            self.text((across(*at), bottom + 21.0), "middle", label, "");
        }
        self.text(((LEFT + RIGHT) / 2.0, bottom + 44.0), "middle", &plot.x_name, "");
        self.text(
            (-(top + bottom) / 2.0, 24.0),
            "middle",
            &plot.y_name,
            r#"transform="rotate(-90)""#,
        );

        self.body += &format!(
            "<clipPath id=\"frame{number}\"><rect x=\"{LEFT}\" y=\"{top}\" width=\"{}\" \
             height=\"{PLOT_HEIGHT}\"/></clipPath>\n",
            RIGHT - LEFT,
        );
        let clipped = format!("<g clip-path=\"url(#frame{number})\">\n");
        for series in &plot.series {
            let spots = match series.kind {
                SeriesKind::Level(value) => vec![(LEFT, down(value)), (RIGHT, down(value))],
                _ => series.points.iter().map(|&(at, value)| (across(at), down(value))).collect(),
            };
            self.body += if plot.zoom.is_some() { &clipped } else { "<g>\n" };
            match series.kind {
                SeriesKind::Stacks(mark) => {
                    self.stacks(series, mark, &spots, down(0.0) - down(1.0))
                }
                _ => self.series(series, &spots),
            }
            self.body += "</g>\n";
        }
        self.path(&[(LEFT, top), (LEFT, bottom), (RIGHT, bottom)], r##"stroke="#000""##);
        for (value, style) in
            plot.levels().filter(|(value, _)| (top..=bottom).contains(&down(*value)))
        {
            let look = format!("fill=\"{}\"", colour(style));
            self.text((RIGHT + 5.0, down(value) + 5.0), "start", &y.level_label(value), &look);
        }
        self.foot = bottom + 48.0;
    }

    fn legend(&mut self, plot: &Plot) {
        let mut left = WIDTH;
        for series in plot.named() {
            let name: String = textwrap::wrap(&series.name, 72).join("\n");
            let width = 56.0 + LETTER * series.name.chars().count() as f64;
            if left + width > WIDTH {
                (left, self.foot) = (LEFT, self.foot + LINE_HEIGHT);
            }
            let (middle, right) = (self.foot - 5.0, left + 28.0);
            let (below, above) = (middle + 6.0, middle - 6.0);
            match series.kind {
                SeriesKind::Marks(mark) | SeriesKind::Stacks(mark) => {
                    self.mark(mark, (left + 14.0, middle), series.style);
                }
                SeriesKind::Band => {
                    self.series(
                        series,
                        &[(left, below), (right, below), (left, above), (right, above)],
                    );
                }
                _ => self.series(series, &[(left, middle), (right, middle)]),
            }
            for (number, line) in name.lines().enumerate() {
                self.foot += if number > 0 { LINE_HEIGHT } else { 0.0 };
                self.text((right + 6.0, self.foot), "start", line, "");
            }
            left += width;
        }
    }

    fn series(&mut self, series: &Series, spots: &[Spot]) {
        let stroke = |width: f64, dashes: &str| {
            let colour = colour(series.style);
            format!("stroke=\"{colour}\" stroke-width=\"{width}\" stroke-dasharray=\"{dashes}\"")
        };
        match (series.kind, spots) {
            (SeriesKind::Line, &[lone]) => self.mark('●', lone, series.style),
            (SeriesKind::Line, _) => self.path(spots, &stroke(2.2, "none")),
            (SeriesKind::Dashed | SeriesKind::Trail(_), _) => self.path(spots, &stroke(2.2, "2 4")),
            (SeriesKind::Level(_), _) => self.path(spots, &stroke(1.8, "8 5")),
            (SeriesKind::Marks(mark) | SeriesKind::Stacks(mark), _) => {
                spots.iter().for_each(|&spot| self.mark(mark, spot, series.style));
            }
            (SeriesKind::Band, _) => {
                let (lower, upper) = spots.split_at(spots.len() / 2);
                let outline =
                    listed(&Vec::from_iter(lower.iter().chain(upper.iter().rev()).copied()));
                let fill = colour(series.style);
                self.body +=
                    &format!("<polygon points=\"{outline}\" fill=\"{fill}\" opacity=\"0.3\"/>\n");
            }
        }
    }

    /// A mark for each unit while there is room for that, and otherwise a bar under one mark.
    fn stacks(&mut self, series: &Series, mark: char, spots: &[Spot], unit: f64) {
        let (feet, tops) = spots.split_at(spots.len() / 2);
        for (&(x, foot), &(_, top)) in feet.iter().zip(tops).filter(|(foot, top)| top.1 < foot.1) {
            if unit >= 10.0 {
                let units = (1..=((foot - top) / unit).round() as u32).map(f64::from);
                units.for_each(|n| self.mark(mark, (x, foot - n * unit), series.style));
            } else {
                let look = format!("stroke=\"{}\" stroke-width=\"4\"", colour(series.style));
                self.path(&[(x, foot), (x, top)], &look);
                self.mark(mark, (x, top), series.style);
            }
        }
    }

    fn mark(&mut self, mark: char, (x, y): Spot, style: Option<Style>) {
        let colour = colour(style);
        let line = format!("stroke=\"{colour}\" stroke-width=\"2\"");
        match mark {
            'o' | '●' => {
                let fill = if mark == 'o' { "none" } else { colour };
                self.body += &format!(
                    "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"4\" fill=\"{fill}\" {line}/>\n"
                );
            }
            'x' => [4.0, -4.0]
                .iter()
                .for_each(|lean| self.path(&[(x - 4.0, y - lean), (x + 4.0, y + lean)], &line)),
            _ => {
                let look = format!("fill=\"{colour}\" font-weight=\"bold\"");
                self.text((x, y + 5.0), "middle", &String::from(mark), &look);
            }
        }
    }

    fn path(&mut self, spots: &[Spot], look: &str) {
        let points = listed(spots);
        self.body += &format!(
            "<polyline points=\"{points}\" fill=\"none\" stroke-linejoin=\"round\" {look}/>\n"
        );
    }

    /// `scale` is the size of its letters beside ordinary ones.
    fn paragraph(&mut self, words: &str, scale: f64, look: &str) {
        for line in textwrap::wrap(words, ((WIDTH - LEFT) / (LETTER * scale)) as usize) {
            self.foot += LINE_HEIGHT;
            self.text((LEFT, self.foot), "start", &line, look);
        }
    }

    fn text(&mut self, (x, y): Spot, anchor: &str, words: &str, look: &str) {
        let words = escaped(words);
        self.body += &format!(
            "<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\" {look}>{words}</text>\n"
        );
    }
}

fn listed(spots: &[Spot]) -> String {
    Vec::from_iter(spots.iter().map(|(x, y)| format!("{x:.1},{y:.1}"))).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::term::Unit;

    #[test]
    fn a_users_words_stay_text_wherever_they_stand() {
        let words = "<b>&\x1b\u{ffff}";
        let plot =
            Plot::new(words, words, Unit::Share).measuring(words).marks(words, '<', [(1, 0.5)]);
        let picture = picture(vec![plot], None, words).unwrap();
        assert_eq!(picture.matches(r">&lt;b&gt;&amp;\u{1b}?</t").count(), 6, "{picture}");
        assert!(!picture.contains("<b>") && !picture.contains("><<"));
    }
}
