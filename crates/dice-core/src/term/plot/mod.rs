//! Labelled graphs that can be read without colour.
//!
//! A [`Plot`] says what a graph shows. `terminal` draws it in character cells and `picture` draws
//! it as SVG, and both take their scales from `x_axis` and `y_axis`.

mod convergence;
mod grid;
mod model;
mod picture;
pub(crate) mod svg;
mod terminal;
#[cfg(test)]
mod tests;
mod x_axis;
mod y_axis;

pub use model::{NamedBar, Plot, Unit};
pub(crate) use picture::picture;

/// Round step sizes in rising order: 1, 2, 5, 10, 20, 50, …
pub(crate) fn round_steps() -> impl Iterator<Item = i128> {
    (0..37).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i128.pow(power)))
}
