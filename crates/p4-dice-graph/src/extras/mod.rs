//! What the handout does not ask for.

mod flags;
mod menu;

pub use flags::Extras;
pub use menu::show;
