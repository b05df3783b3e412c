//! Graphs as one SVG picture, for a report or a slide: titles, legends and axes.

mod bars;
mod series;

use std::ops::RangeInclusive;

use super::model::{Body, Plot, SeriesKind};
use super::svg::{
    Anchor, Font, LINE_HEIGHT, MARGIN, SLIDE_HEIGHT, Svg, TEXT_MIDDLE, TEXT_WIDTH, WIDTH, colour,
};
use super::x_axis::XAxis;
use super::y_axis::YAxis;

/// A graph fills the rest of its slide. Where that is less than this, the picture grows.
const MIN_GRAPH_HEIGHT: f64 = 220.0;
const MIN_PANEL_HEIGHT: f64 = 90.0;
/// The space above a graph.
const GAP: f64 = 16.0;
/// The room under a graph for the labels and the name of its x axis.
const X_AXIS_HEIGHT: f64 = 54.0;
/// The y axis works in rows, as on a terminal. This is the height of one.
const ROW_HEIGHT: f64 = 11.0;
/// The x axis works in columns, each wide enough for a digit.
const COLUMN_WIDTH: f64 = 11.5;

const BLACK_LINE: &str = r##"stroke="#000""##;
const GRID_LINE: &str = r##"stroke="#ddd""##;

/// The graphs one under another, each the size of a slide, or `None` if there is no graph. `title`
/// replaces the first graph's own.
pub(crate) fn picture(mut plots: Vec<Plot>, title: Option<&str>, caption: &str) -> Option<String> {
    let first = plots.first_mut()?;
    if let Some(title) = title {
        first.title = title.into();
    }
    let mut svg = Svg::default();
    for plot in &plots {
        let bottom = svg.bottom + SLIDE_HEIGHT - Svg::footer_height(caption);
        svg.title(&plot.title);
        draw_legend(&mut svg, plot);
        let room = bottom - svg.bottom;
        match &plot.body {
            Body::Axes => {
                let height = (room - GAP - X_AXIS_HEIGHT).max(MIN_GRAPH_HEIGHT);
                let area = Area::new(0.0, WIDTH, svg.bottom + GAP, height);
                draw_graph(&mut svg, plot, plot.y_range(), area);
            }
            Body::Panels(panels) => draw_panels(&mut svg, panels, plot.y_range(), room),
            Body::Bars(bars) => bars::draw(&mut svg, bars, room),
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
        let width_of = |label: String| Font::PLAIN.width(&label);
        let tick_labels = y.ticks().into_iter().map(|(_, value)| width_of(y.tick_label(value)));
        let level_labels = plot.levels().map(|(value, _)| width_of(y.level_label(value)));
        let area = Area {
            left: outer.left + MARGIN + LINE_HEIGHT + 16.0 + tick_labels.fold(0.0, f64::max),
            right: outer.right - MARGIN - level_labels.fold(0.0, f64::max),
            ..outer
        };
        let x = XAxis::new(plot, ((area.right - area.left) / COLUMN_WIDTH) as usize);
        Self { area, x, y }
    }

    /// Half a column is left free at each end, so that no bar crosses the y axis.
    fn column_width(&self) -> f64 {
        (self.area.right - self.area.left) / (self.x.columns() + 1) as f64
    }

    fn pixel_x(&self, x: i64) -> f64 {
        self.area.left + (self.x.column(x) + 0.5) * self.column_width()
    }

    /// The lowest row lies on the x axis, and half a row is left free at the top.
    fn pixel_y(&self, y: f64) -> f64 {
        let fraction = (self.y.row(y) + 0.5) / (self.y.rows as f64 - 0.5);
        self.area.top + fraction * (self.area.bottom - self.area.top)
    }
}

fn draw_panels(svg: &mut Svg, panels: &[Plot], y_range: RangeInclusive<f64>, room: f64) {
    let across = if panels.len() <= 4 { 2 } else { 3 };
    let width = WIDTH / across as f64;
    let room_each = room / panels.len().div_ceil(across) as f64;
    let title_lines = |panel: &Plot| Font::BOLD.wrap(&panel.title, width - MARGIN);

    for side_by_side in panels.chunks(across) {
        let top = svg.bottom;
        let most_lines = side_by_side.iter().map(|panel| title_lines(panel).len()).max();
        let title_height = most_lines.unwrap_or(1) as f64 * LINE_HEIGHT + 8.0;
        let height = (room_each - title_height - X_AXIS_HEIGHT).max(MIN_PANEL_HEIGHT);
        for (index, panel) in side_by_side.iter().enumerate() {
            let area = Area::new(index as f64 * width, width, top + title_height, height);
            let middle = area.left.midpoint(area.right);
            for (number, line) in (1..).zip(title_lines(panel)) {
                let y = top + f64::from(number) * LINE_HEIGHT;
                svg.text((middle, y), Anchor::Middle, &line, &Font::BOLD.attributes());
            }
            draw_graph(svg, panel, y_range.clone(), area);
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
    for one in &plot.series {
        if let SeriesKind::Highlight((x, y)) = one.kind {
            label_point(svg, &one.name, (frame.pixel_x(x), frame.pixel_y(y)), frame.area);
        }
    }
    svg.bottom = bottom + X_AXIS_HEIGHT;
}

/// Rings a point, and writes its label above it, or under it at the top of the graph.
fn label_point(svg: &mut Svg, label: &str, (x, y): (f64, f64), area: Area) {
    svg.circle((x, y), 10.0, r##"fill="none" stroke="#000" stroke-width="3""##);
    let half_width = Font::BOLD.width(label) / 2.0;
    let middle = x.min(area.right - half_width).max(area.left + half_width);
    let baseline = if y - area.top > LINE_HEIGHT + 8.0 { y - 18.0 } else { y + 32.0 };
    // A white outline keeps the words legible over a line.
    for paint in [r##"stroke="#fff" stroke-width="6" stroke-linejoin="round""##, ""] {
        let attributes = format!("{} {paint}", Font::BOLD.attributes());
        svg.text((middle, baseline), Anchor::Middle, label, &attributes);
    }
}

/// Entries follow one another along a line, and go on to the next when it is full.
fn draw_legend(svg: &mut Svg, plot: &Plot) {
    const NAME_INDENT: f64 = series::SAMPLE_WIDTH + 8.0;
    let mut left = WIDTH;
    for entry in plot.legend() {
        if matches!(entry.kind, SeriesKind::Highlight(_)) {
            continue;
        }
        let width = NAME_INDENT + Font::PLAIN.width(&entry.name);
        if left + width > WIDTH - MARGIN {
            left = MARGIN;
            svg.bottom += LINE_HEIGHT;
        }
        series::draw_sample(svg, entry, (left, svg.bottom - TEXT_MIDDLE));
        let lines = Font::PLAIN.wrap(&entry.name, TEXT_WIDTH - NAME_INDENT);
        for (index, line) in lines.iter().enumerate() {
            if index > 0 {
                svg.bottom += LINE_HEIGHT;
            }
            svg.text((left + NAME_INDENT, svg.bottom), Anchor::Start, line, "");
        }
        left += width + 16.0;
    }
}
