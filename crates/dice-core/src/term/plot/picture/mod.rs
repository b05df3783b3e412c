//! Graphs as one SVG picture, for a report or a slide: titles, legends and axes.

mod series;

use std::ops::RangeInclusive;

use super::model::Plot;
use super::svg::{Anchor, CHARACTER_WIDTH, LINE_HEIGHT, MARGIN, Svg, TEXT_MIDDLE, WIDTH, colour};
use super::x_axis::XAxis;
use super::y_axis::YAxis;

/// With its title and caption, one graph is then about the shape of a 16:9 slide.
const GRAPH_HEIGHT: f64 = 340.0;
const PANEL_HEIGHT: f64 = 140.0;
/// The room under a graph for the labels and the name of its x axis.
const X_AXIS_HEIGHT: f64 = 54.0;
/// The y axis works in rows, as on a terminal. This is the height of one.
const ROW_HEIGHT: f64 = 11.0;

const BLACK_LINE: &str = r##"stroke="#000""##;
const GRID_LINE: &str = r##"stroke="#ddd""##;

/// The graphs one under another and then the caption, or `None` if there is no graph. `title`
/// replaces the first graph's own.
pub(crate) fn picture(mut plots: Vec<Plot>, title: Option<&str>, caption: &str) -> Option<String> {
    let first = plots.first_mut()?;
    if let Some(title) = title {
        first.title = title.into();
    }
    let mut svg = Svg::default();
    for plot in &plots {
        svg.title(&plot.title);
        draw_legend(&mut svg, plot);
        if plot.panels.is_empty() {
            let top = svg.bottom + 16.0;
            draw_graph(&mut svg, plot, plot.y_range(), Area::new(0.0, WIDTH, top, GRAPH_HEIGHT));
        } else {
            draw_panels(&mut svg, plot);
        }
    }
    svg.caption(caption);
    Some(svg.finish(&plots[0].title))
}

/// A rectangle of the sheet, in pixels.
#[derive(Clone, Copy)]
struct Area {
    left: f64,
    right: f64,
    top: f64,
    bottom: f64,
}

impl Area {
    fn new(left: f64, width: f64, top: f64, height: f64) -> Self {
        Self { left, right: left + width, top, bottom: top + height }
    }
}

/// The inside of a graph, and the scales that turn its values into pixels.
struct Frame {
    area: Area,
    x: XAxis,
    y: YAxis,
}

impl Frame {
    /// Fits a graph into `outer`, leaving room for labels at both sides.
    fn new(plot: &Plot, y_range: RangeInclusive<f64>, outer: Area) -> Self {
        let rows = ((outer.bottom - outer.top) / ROW_HEIGHT) as usize;
        let y = YAxis::new(y_range, plot.unit, 0.0, rows);
        let width_of = |label: String| CHARACTER_WIDTH * label.len() as f64;
        let tick_labels = y.ticks().into_iter().map(|(_, value)| width_of(y.tick_label(value)));
        let level_labels = plot.levels().map(|(value, _)| width_of(y.level_label(value)));
        let area = Area {
            left: outer.left + MARGIN + LINE_HEIGHT + 16.0 + tick_labels.fold(0.0, f64::max),
            right: outer.right - MARGIN - level_labels.fold(0.0, f64::max),
            ..outer
        };
        let x = XAxis::new(plot, ((area.right - area.left) / CHARACTER_WIDTH) as usize);
        Self { area, x, y }
    }

    fn column_width(&self) -> f64 {
        (self.area.right - self.area.left) / self.x.columns() as f64
    }

    fn pixel_x(&self, x: i64) -> f64 {
        self.area.left + self.x.column(x) * self.column_width()
    }

    /// The lowest row lies on the x axis, and half a row is left free at the top.
    fn pixel_y(&self, y: f64) -> f64 {
        let fraction = (self.y.row(y) + 0.5) / (self.y.rows as f64 - 0.5);
        self.area.top + fraction * (self.area.bottom - self.area.top)
    }
}

fn draw_panels(svg: &mut Svg, plot: &Plot) {
    let across = if plot.panels.len() <= 4 { 2 } else { 3 };
    let width = WIDTH / across as f64;
    let height = if plot.panels.len() <= across { GRAPH_HEIGHT } else { PANEL_HEIGHT };
    for side_by_side in plot.panels.chunks(across) {
        let title_line = svg.bottom + LINE_HEIGHT + 4.0;
        for (index, panel) in side_by_side.iter().enumerate() {
            let area = Area::new(index as f64 * width, width, title_line + 6.0, height);
            let title_length = (width / CHARACTER_WIDTH) as usize - 2;
            let title = dialoguer::console::truncate_str(&panel.title, title_length, "...");
            let middle = area.left.midpoint(area.right);
            svg.text((middle, title_line), Anchor::Middle, &title, r#"font-weight="bold""#);
            draw_graph(svg, panel, plot.y_range(), area);
        }
    }
}

fn draw_graph(svg: &mut Svg, plot: &Plot, y_range: RangeInclusive<f64>, outer: Area) {
    let frame = Frame::new(plot, y_range, outer);
    let Area { left, right, top, bottom } = frame.area;

    for (_, value) in frame.y.ticks() {
        let y = frame.pixel_y(value);
        svg.line(&[(left, y), (right, y)], GRID_LINE);
        svg.text((left - 8.0, y + TEXT_MIDDLE), Anchor::End, &frame.y.tick_label(value), "");
    }
    for tick in &frame.x.ticks {
        let x = frame.pixel_x(tick.x);
        svg.line(&[(x, bottom), (x, bottom + 6.0)], BLACK_LINE);
        svg.text((x, bottom + LINE_HEIGHT - 2.0), Anchor::Middle, &tick.label, "");
    }
    svg.text(
        (left.midpoint(right), bottom + X_AXIS_HEIGHT - 6.0),
        Anchor::Middle,
        &plot.x_name,
        "",
    );
    svg.vertical_text((outer.left + MARGIN + 14.0, top.midpoint(bottom)), &plot.y_name);

    let draw_series = |svg: &mut Svg| {
        for one in &plot.series {
            series::draw(svg, one, &frame);
        }
    };
    if plot.zoom.is_some() {
        svg.clipped((left, top), (right, bottom), draw_series);
    } else {
        draw_series(svg);
    }
    svg.line(&[(left, top), (left, bottom), (right, bottom)], BLACK_LINE);

    for (value, style) in plot.levels() {
        let y = frame.pixel_y(value);
        if (top..=bottom).contains(&y) {
            let label = frame.y.level_label(value);
            let fill = format!(r#"fill="{}""#, colour(style));
            svg.text((right + 6.0, y + TEXT_MIDDLE), Anchor::Start, &label, &fill);
        }
    }
    svg.bottom = bottom + X_AXIS_HEIGHT;
}

/// Entries follow one another along a line, and go on to the next when it is full.
fn draw_legend(svg: &mut Svg, plot: &Plot) {
    const NAME_INDENT: f64 = series::SAMPLE_WIDTH + 8.0;
    const MAX_NAME_LENGTH: usize =
        ((WIDTH - 2.0 * MARGIN - NAME_INDENT) / CHARACTER_WIDTH) as usize;
    let mut left = WIDTH;
    for entry in plot.legend() {
        let width = NAME_INDENT + CHARACTER_WIDTH * entry.name.chars().count() as f64;
        if left + width > WIDTH - MARGIN {
            left = MARGIN;
            svg.bottom += LINE_HEIGHT;
        }
        series::draw_sample(svg, entry, (left, svg.bottom - TEXT_MIDDLE));
        for (index, line) in textwrap::wrap(&entry.name, MAX_NAME_LENGTH).iter().enumerate() {
            if index > 0 {
                svg.bottom += LINE_HEIGHT;
            }
            svg.text((left + NAME_INDENT, svg.bottom), Anchor::Start, line, "");
        }
        left += width + 24.0;
    }
}
