//! Draws a hold map as text: a grid of thresholds, each beside a shade that shows its size.

use super::map::{Bands, HoldMap};
use crate::term::page::Charset;
use crate::term::{Page, Style, Text};

/// The columns that a row's label takes, as in `140 │`.
const LABEL_WIDTH: usize = 5;

/// A cell has three columns for its number, and the rest for its shade.
const NUMBER_WIDTH: usize = 3;
const MIN_CELL_WIDTH: usize = 5;
const MAX_CELL_WIDTH: usize = 7;

/// The most rows of scores. With the lines around them, they fill a window of 24 rows.
const MAX_ROWS: usize = 15;

/// The lines around the rows: the heading, the axis, its labels and the legend.
const OTHER_LINES: usize = 4;

/// The cell of a player who does not hold.
const ROLLS_FOR_GOAL: &str = "goal";

pub(super) fn draw(page: &mut Page, map: &HoldMap) {
    let grid_width = page.width().saturating_sub(LABEL_WIDTH);
    let row_limit = page.rows_left().map_or(MAX_ROWS, |rows| rows.saturating_sub(OTHER_LINES));
    // Even in a tiny window there are two rows, as one would show nothing.
    let own_scores = map.sample_scores(row_limit.clamp(2, MAX_ROWS));
    let other_scores = map.sample_scores((grid_width / MIN_CELL_WIDTH).min(MAX_ROWS));
    let cell_width = (grid_width / other_scores.len()).clamp(MIN_CELL_WIDTH, MAX_CELL_WIDTH);
    let shades = shades(page.charset);
    let bands = map.bands(shades.len());

    page.write_briefly(
        "Turn points to hold at, by its own score (up) and the other's score (across):",
        "Own score up, other's across:",
    );
    for &own in own_scores.iter().rev() {
        let mut line = Text::from(format!("{own:>NUMBER_WIDTH$} │"));
        for &other in &other_scores {
            line = line + cell(map.at(own, other), cell_width, &bands, shades);
        }
        page.write(line);
    }
    page.say(format!("    └{}", "─".repeat(cell_width * other_scores.len())));
    let label = |other: &u32| format!("{:cell_width$}", format!("{other:>NUMBER_WIDTH$}"));
    let labels: String = other_scores.iter().map(label).collect();
    page.say(" ".repeat(LABEL_WIDTH) + &labels);
    page.write(legend(&bands, shades));
}

/// From light to dark.
fn shades(charset: Charset) -> [&'static str; 4] {
    match charset {
        Charset::Unicode => ["·", "░", "▒", "▓"],
        Charset::Ascii => [".", ":", "+", "#"],
    }
}

fn cell(threshold: Option<u32>, width: usize, bands: &Bands, shades: [&str; 4]) -> Text {
    let Some(points) = threshold else {
        return Style::Likely.on(format!("{:width$}", format!(" {ROLLS_FOR_GOAL}")));
    };
    let shade = shades[bands.index_of(points)].repeat(width - NUMBER_WIDTH);
    Text::from(format!("{points:>NUMBER_WIDTH$}")) + Style::Exact.on(shade)
}

fn legend(bands: &Bands, shades: [&str; 4]) -> Text {
    let mut legend = Text::default();
    for (label, shade) in bands.labels().zip(shades) {
        legend = legend + Style::Exact.on(shade.repeat(2)) + format!(" {label}  ");
    }
    legend + Style::Likely.on(ROLLS_FOR_GOAL) + ": rolls for the goal"
}
