//! Draws a hold map as an SVG heat map. Higher thresholds are darker, so it is readable in greyscale.

use super::map::{Bands, HoldMap};
use crate::term::plot::svg::{Anchor, LINE_HEIGHT, MARGIN, Pixel, Svg, TEXT_MIDDLE};

/// From light to dark: the fill of each band, and the colour of text on it.
const BAND_COLOURS: [(&str, &str); 7] = [
    ("#fff0c2", "#000"),
    ("#fed98a", "#000"),
    ("#fdb456", "#000"),
    ("#f08a2c", "#000"),
    ("#c85a10", "#fff"),
    ("#933a08", "#fff"),
    ("#541f04", "#fff"),
];

/// Where the player keeps rolling until the goal is reached, the map is left blank.
const BLANK: &str = "#fff";

const LEFT: f64 = 96.0;
const MAP_WIDTH: f64 = 620.0;
const MAP_HEIGHT: f64 = 370.0;
const LEGEND_LEFT: f64 = LEFT + MAP_WIDTH + 32.0;
const TICK_LENGTH: f64 = 6.0;

/// The most scores that are labelled along each axis.
const MAX_TICKS: usize = 10;

const OUTLINE: &str = r##"stroke="#000""##;

/// Turns scores into pixels.
struct MapAxes {
    goal: f64,
    bottom: f64,
}

impl MapAxes {
    /// The lower left corner of the cell for these scores.
    fn corner(&self, own: f64, other: f64) -> Pixel {
        (LEFT + MAP_WIDTH * other / self.goal, self.bottom - MAP_HEIGHT * own / self.goal)
    }

    fn centre(&self, own: u32, other: u32) -> Pixel {
        self.corner(f64::from(own) + 0.5, f64::from(other) + 0.5)
    }
}

/// The whole SVG document.
pub(super) fn draw(map: &HoldMap, title: &str, caption: &str) -> String {
    let mut svg = Svg::default();
    svg.title(title);
    let top = svg.bottom + 16.0;
    let scale = MapAxes { goal: map.goal().into(), bottom: top + MAP_HEIGHT };
    let bands = map.bands(BAND_COLOURS.len());

    draw_cells(&mut svg, map, &bands, &scale);
    draw_numbers(&mut svg, map, &bands, &scale);
    draw_axes(&mut svg, map, &scale);
    draw_legend(&mut svg, &bands, top);
    svg.bottom = scale.bottom + 2.0 * LINE_HEIGHT + 8.0;
    svg.caption(caption);
    svg.finish(title)
}

/// Neighbours in a row that share a band are one rectangle, which keeps the file small.
fn draw_cells(svg: &mut Svg, map: &HoldMap, bands: &Bands, scale: &MapAxes) {
    for (own, row) in map.rows().iter().enumerate() {
        let band_of = |threshold: &Option<u32>| threshold.map(|points| bands.index_of(points));
        let mut start = 0;
        for run in row.chunk_by(|left, right| band_of(left) == band_of(right)) {
            let end = start + run.len();
            if let Some(band) = band_of(&run[0]) {
                let (fill, _) = BAND_COLOURS[band];
                // The thin stroke covers the seams that smoothing leaves between rows.
                let paint = format!(r#"fill="{fill}" stroke="{fill}" stroke-width="1""#);
                let lower_left = scale.corner(own as f64, start as f64);
                let upper_right = scale.corner((own + 1) as f64, end as f64);
                svg.rectangle(lower_left, upper_right, &paint);
            }
            start = end;
        }
    }
}

/// Writes the threshold on the map between each pair of ticks, so that colour is never needed.
fn draw_numbers(svg: &mut Svg, map: &HoldMap, bands: &Bands, scale: &MapAxes) {
    let ticks = map.sample_scores(MAX_TICKS);
    let half_step = ticks.get(1).map_or(0, |step| step / 2);
    let is_clear_of_edge = |score: &u32| score + half_step.max(1) <= map.goal();
    let scores: Vec<u32> =
        ticks.iter().map(|tick| tick + half_step).filter(is_clear_of_edge).collect();
    for &own in &scores {
        for &other in &scores {
            let Some(points) = map.at(own, other) else { continue };
            let (fill, text_colour) = BAND_COLOURS[bands.index_of(points)];
            let (x, y) = scale.centre(own, other);
            // An outline in the cell's own colour keeps the number legible where bands meet.
            let outline = format!(r#"stroke="{fill}" stroke-width="5" stroke-linejoin="round""#);
            for paint in [outline, format!(r#"fill="{text_colour}""#)] {
                let attributes = format!(r#"font-size="16" {paint}"#);
                svg.text((x, y + TEXT_MIDDLE), Anchor::Middle, &points.to_string(), &attributes);
            }
        }
    }
}

fn draw_axes(svg: &mut Svg, map: &HoldMap, scale: &MapAxes) {
    let bottom = scale.bottom;
    let frame = format!(r#"fill="none" {OUTLINE}"#);
    svg.rectangle((LEFT, bottom), (LEFT + MAP_WIDTH, bottom - MAP_HEIGHT), &frame);
    for score in map.sample_scores(MAX_TICKS) {
        let (x, y) = scale.centre(score, score);
        let label = score.to_string();
        svg.line(&[(x, bottom), (x, bottom + TICK_LENGTH)], OUTLINE);
        svg.text((x, bottom + LINE_HEIGHT), Anchor::Middle, &label, "");
        svg.line(&[(LEFT - TICK_LENGTH, y), (LEFT, y)], OUTLINE);
        svg.text((LEFT - 2.0 * TICK_LENGTH, y + TEXT_MIDDLE), Anchor::End, &label, "");
    }
    let below_middle = (LEFT + MAP_WIDTH / 2.0, bottom + 2.0 * LINE_HEIGHT);
    svg.text(below_middle, Anchor::Middle, "the other player's score", "");
    svg.vertical_text((MARGIN + 14.0, bottom - MAP_HEIGHT / 2.0), "its own score");
}

fn draw_legend(svg: &mut Svg, bands: &Bands, top: f64) {
    const SWATCH: f64 = 24.0;
    const ROW_HEIGHT: f64 = 32.0;
    svg.text((LEGEND_LEFT, top + 14.0), Anchor::Start, "Turn points to hold at", "");
    let banded = bands.labels().zip(BAND_COLOURS).map(|(label, (fill, _))| (label, fill));
    let mut y = top;
    for (label, fill) in banded.chain([("rolls for the goal".into(), BLANK)]) {
        y += ROW_HEIGHT;
        let paint = format!(r#"fill="{fill}" {OUTLINE}"#);
        svg.rectangle((LEGEND_LEFT, y), (LEGEND_LEFT + SWATCH, y + SWATCH), &paint);
        let beside_swatch = (LEGEND_LEFT + SWATCH + 10.0, y + SWATCH / 2.0 + TEXT_MIDDLE);
        svg.text(beside_swatch, Anchor::Start, &label, "");
    }
}
