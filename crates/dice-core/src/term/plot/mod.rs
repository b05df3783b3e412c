//! Labelled graphs that read without colour. One [`Plot`] feeds both the terminal and the picture.

mod axis;
mod cells;
mod convergence;
mod model;
mod svg;

pub use axis::{Unit, round_steps};
pub use model::Plot;
pub use svg::picture;
