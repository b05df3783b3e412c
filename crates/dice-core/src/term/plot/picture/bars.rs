//! Horizontal bars in a picture, each between its name and its figure.

use super::{BLACK_LINE, GAP};
use crate::term::plot::model::NamedBar;
use crate::term::plot::svg::{
    Anchor, Font, LINE_HEIGHT, MARGIN, Svg, TEXT_MIDDLE, TEXT_WIDTH, WIDTH, colour,
};

/// A longer name is wrapped.
const MAX_NAME_WIDTH: f64 = 0.45 * TEXT_WIDTH;
const MAX_THICKNESS: f64 = 90.0;
/// The space between a bar and its words.
const PADDING: f64 = 10.0;

/// Draws the bars under what is there. They share the height `room`, unless their names need more.
pub(super) fn draw(svg: &mut Svg, bars: &[NamedBar], room: f64) {
    let names: Vec<Vec<String>> =
        bars.iter().map(|bar| Font::PLAIN.wrap(&bar.name, MAX_NAME_WIDTH)).collect();
    let widest_name =
        names.iter().flatten().map(|line| Font::PLAIN.width(line)).fold(0.0, f64::max);
    let widest_figure = bars.iter().map(|bar| Font::BOLD.width(&bar.figure)).fold(0.0, f64::max);
    let axis = MARGIN + widest_name + PADDING;
    let longest_bar = WIDTH - MARGIN - widest_figure - PADDING - axis;
    let room_each = (room - GAP) / bars.len() as f64;
    let thickness = (0.6 * room_each).clamp(PADDING, MAX_THICKNESS);

    svg.bottom += GAP;
    let top = svg.bottom;
    for (bar, name) in bars.iter().zip(&names) {
        let name_height = name.len() as f64 * LINE_HEIGHT;
        let height = room_each.max(name_height);
        let middle = svg.bottom + height / 2.0;
        let mut baseline = middle - (name_height - LINE_HEIGHT) / 2.0 + TEXT_MIDDLE;
        for line in name {
            svg.text((axis - PADDING, baseline), Anchor::End, line, "");
            baseline += LINE_HEIGHT;
        }

        let end = axis + bar.length * longest_bar;
        let fill = format!(r#"fill="{}""#, colour(Some(bar.style)));
        svg.rectangle((axis, middle - thickness / 2.0), (end, middle + thickness / 2.0), &fill);
        let after_bar = (end + PADDING, middle + TEXT_MIDDLE);
        svg.text(after_bar, Anchor::Start, &bar.figure, &Font::BOLD.attributes());
        svg.bottom += height;
    }
    svg.line(&[(axis, top), (axis, svg.bottom)], BLACK_LINE);
}
