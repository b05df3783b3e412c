//! How each kind of series looks in a picture. Each has a dash or a shape as well as a colour, so
//! that it can be printed in grey.

use super::Frame;
use crate::term::plot::model::{Series, SeriesKind};
use crate::term::plot::svg::{Anchor, Pixel, Svg, TEXT_MIDDLE, colour};

/// The width of the sample of a series in the legend.
pub(super) const SAMPLE_WIDTH: f64 = 32.0;

const MARK_RADIUS: f64 = 5.5;
const MIN_MARK_RADIUS: f64 = 2.0;
const MAX_BAR_WIDTH: f64 = 110.0;

pub(super) fn draw(svg: &mut Svg, series: &Series, frame: &Frame) {
    let mut pen = Pen { svg, colour: colour(series.style), mark_radius: MARK_RADIUS };
    let position = |x: i64, y: f64| (frame.pixel_x(x), frame.pixel_y(y));
    let positions = |points: &[(i64, f64)]| -> Vec<Pixel> {
        points.iter().map(|&(x, y)| position(x, y)).collect()
    };
    let is_gap = |(_, y): &(i64, f64)| !y.is_finite();
    let value_width = frame.x.columns_per_value() * frame.column_width();
    let bar_width = (0.75 * value_width).clamp(2.0, MAX_BAR_WIDTH);

    match &series.kind {
        SeriesKind::Line(points) => {
            for piece in points.split(is_gap) {
                pen.solid(&positions(piece));
            }
        }
        SeriesKind::Dashed(points) => {
            for piece in points.split(is_gap) {
                pen.dotted(&positions(piece));
            }
        }
        SeriesKind::Highlight((x, y)) => pen.mark('●', position(*x, *y)),
        SeriesKind::Marks(mark, points) => {
            let centres = positions(points);
            // Marks that overlap would hide the lines under them.
            let gaps = centres.windows(2).map(|pair| (pair[1].0 - pair[0].0).abs());
            let narrowest_gap = gaps.fold(f64::INFINITY, f64::min);
            pen.mark_radius = (0.35 * narrowest_gap).clamp(MIN_MARK_RADIUS, MARK_RADIUS);
            for centre in centres {
                pen.mark(*mark, centre);
            }
        }
        SeriesKind::Bars(points) => {
            for &(x, y) in points {
                pen.bar(position(x, 0.0), frame.pixel_y(y), bar_width);
            }
        }
        SeriesKind::Level(value) => {
            let y = frame.pixel_y(*value);
            pen.dashed(&[(frame.area.left, y), (frame.area.right, y)]);
        }
        SeriesKind::Band(intervals) => {
            let lower = intervals.iter().map(|(x, range)| position(*x, *range.start()));
            let upper = intervals.iter().map(|(x, range)| position(*x, *range.end()));
            let outline: Vec<Pixel> = lower.chain(upper.rev()).collect();
            pen.shade(&outline);
        }
        SeriesKind::ErrorBars(intervals) => {
            let cap_width = (bar_width / 2.0).min(18.0);
            for (x, range) in intervals {
                pen.error_bar(position(*x, *range.start()), frame.pixel_y(*range.end()), cap_width);
            }
        }
        SeriesKind::Stacks(mark, intervals) => {
            let unit_height = frame.pixel_y(0.0) - frame.pixel_y(1.0);
            for (x, range) in intervals.iter().filter(|(_, range)| range.start() < range.end()) {
                let foot = position(*x, *range.start());
                pen.stack(*mark, foot, frame.pixel_y(*range.end()), unit_height);
            }
        }
    }
}

/// Draws a little of the series for the legend, to the right of the position.
pub(super) fn draw_sample(svg: &mut Svg, series: &Series, (left, y): Pixel) {
    let mut pen = Pen { svg, colour: colour(series.style), mark_radius: MARK_RADIUS };
    let right = left + SAMPLE_WIDTH;
    let middle = left.midpoint(right);
    let (top, bottom) = (y - 8.0, y + 8.0);
    let line = [(left, y), (right, y)];
    match &series.kind {
        SeriesKind::Line(_) => pen.solid(&line),
        SeriesKind::Dashed(_) => pen.dotted(&line),
        SeriesKind::Highlight(_) => pen.mark('●', (middle, y)),
        SeriesKind::Level(_) => pen.dashed(&line),
        SeriesKind::Marks(mark, _) | SeriesKind::Stacks(mark, _) => pen.mark(*mark, (middle, y)),
        SeriesKind::Bars(_) => pen.bar((middle, bottom), top, SAMPLE_WIDTH),
        SeriesKind::Band(_) => {
            pen.shade(&[(left, top), (right, top), (right, bottom), (left, bottom)]);
        }
        SeriesKind::ErrorBars(_) => pen.error_bar((middle, bottom), top, 12.0),
    }
}

/// Draws in one colour.
struct Pen<'a> {
    svg: &'a mut Svg,
    colour: &'static str,
    mark_radius: f64,
}

impl Pen<'_> {
    fn stroke(&self, width: f64) -> String {
        format!(r#"stroke="{}" stroke-width="{width}""#, self.colour)
    }

    fn fill(&self, opacity: f64) -> String {
        format!(r#"fill="{}" fill-opacity="{opacity}""#, self.colour)
    }

    fn solid(&mut self, points: &[Pixel]) {
        match points {
            [] => {}
            // A small dot leaves the shape of a mark at the same place visible.
            &[only] => self.svg.circle(only, 3.0, &self.fill(1.0)),
            _ => self.svg.line(points, &self.stroke(3.0)),
        }
    }

    fn dotted(&mut self, points: &[Pixel]) {
        self.svg.line(points, &(self.stroke(3.0) + r#" stroke-dasharray="3 5""#));
    }

    fn dashed(&mut self, points: &[Pixel]) {
        self.svg.line(points, &(self.stroke(2.5) + r#" stroke-dasharray="10 6""#));
    }

    fn shade(&mut self, outline: &[Pixel]) {
        self.svg.polygon(outline, &self.fill(0.25));
    }

    /// A bar is pale inside, so that marks and error bars can be seen on it.
    fn bar(&mut self, (x, base): Pixel, top: f64, width: f64) {
        let attributes = format!("{} {}", self.fill(0.35), self.stroke(1.5));
        self.svg.rectangle((x - width / 2.0, base), (x + width / 2.0, top), &attributes);
    }

    fn error_bar(&mut self, (x, bottom): Pixel, top: f64, cap_width: f64) {
        let stroke = self.stroke(2.5);
        self.svg.line(&[(x, bottom), (x, top)], &stroke);
        for y in [bottom, top] {
            self.svg.line(&[(x - cap_width / 2.0, y), (x + cap_width / 2.0, y)], &stroke);
        }
    }

    /// A mark for each unit if the marks would not overlap, and otherwise a line under one mark.
    fn stack(&mut self, mark: char, (x, bottom): Pixel, top: f64, unit_height: f64) {
        if unit_height >= 2.0 * MARK_RADIUS {
            let units = ((bottom - top) / unit_height).round() as u32;
            for unit in 1..=units {
                self.mark(mark, (x, bottom - f64::from(unit) * unit_height));
            }
        } else {
            self.svg.line(&[(x, bottom), (x, top)], &self.stroke(5.0));
            self.mark(mark, (x, top));
        }
    }

    /// Draws the shape that a character stands for, or else the character itself.
    fn mark(&mut self, mark: char, (x, y): Pixel) {
        let radius = self.mark_radius;
        let stroke = self.stroke((radius / 2.0).round().min(2.5));
        let filled = format!("{} {}", self.fill(1.0), self.stroke(1.0));
        // Shapes are given in radii from the centre.
        let scaled = |shape: &[Pixel]| -> Vec<Pixel> {
            shape.iter().map(|(dx, dy)| (x + dx * radius, y + dy * radius)).collect()
        };
        let square = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        let diamond = [(0.0, -1.3), (1.3, 0.0), (0.0, 1.3), (-1.3, 0.0)];
        let triangle_up = [(0.0, -1.3), (1.2, 0.9), (-1.2, 0.9)];
        let triangle_down = [(0.0, 1.3), (1.2, -0.9), (-1.2, -0.9)];
        let triangle_left = [(-1.3, 0.0), (0.9, 1.2), (0.9, -1.2)];
        let triangle_right = [(1.3, 0.0), (-0.9, 1.2), (-0.9, -1.2)];
        let cross = [[(-1.0, -1.0), (1.0, 1.0)], [(-1.0, 1.0), (1.0, -1.0)]];
        let plus = [[(-1.3, 0.0), (1.3, 0.0)], [(0.0, -1.3), (0.0, 1.3)]];
        let mut draw_lines = |lines: &[[Pixel; 2]]| {
            for line in lines {
                self.svg.line(&scaled(line), &stroke);
            }
        };
        match mark {
            'x' => draw_lines(&cross),
            '+' => draw_lines(&plus),
            '*' => draw_lines(&[cross, plus].concat()),
            'o' => self.svg.circle((x, y), radius, &format!(r#"fill="none" {stroke}"#)),
            '●' => self.svg.circle((x, y), radius, &filled),
            '#' => self.svg.polygon(&scaled(&square), &filled),
            '%' => self.svg.polygon(&scaled(&diamond), &filled),
            '^' => self.svg.polygon(&scaled(&triangle_up), &filled),
            'v' => self.svg.polygon(&scaled(&triangle_down), &filled),
            '<' => self.svg.polygon(&scaled(&triangle_left), &filled),
            '>' => self.svg.polygon(&scaled(&triangle_right), &filled),
            other => {
                let bold = self.fill(1.0) + r#" font-weight="bold""#;
                self.svg.text((x, y + TEXT_MIDDLE), Anchor::Middle, &other.to_string(), &bold);
            }
        }
    }
}
