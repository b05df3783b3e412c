//! The workshop, which the handout does not ask for: load, balance and design other games of Pig.

mod balance;
mod design;
mod draft;
mod question;
mod specials;

use std::path::Path;

pub use balance::balance;
pub use design::design;
use dice_core::file;
use dice_core::pig::Rules;
use dice_core::term::{Console, Failure};

/// Someone else's game.
pub fn load(path: &Path, console: &mut Console) -> Result<Rules, Failure> {
    const LIMIT_KIB: u64 = 64;
    let name = path.display();
    let text = file::read_text(path, LIMIT_KIB)
        .map_err(|error| Failure::usage(format!("cannot read the rule file {name}: {error}")))?;
    let rules =
        Rules::from_toml(&text).map_err(|error| Failure::usage(format!("{name}, {error}")))?;
    rules.warnings().iter().for_each(|warning| console.note(format!("warning: {name}: {warning}")));
    Ok(rules)
}
