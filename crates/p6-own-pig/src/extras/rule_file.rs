//! `--rules FILE`: reads someone else's game, and plays it if it can be played.

use std::path::Path;

use dice_core::pig::{HoldRule, Matchup, Points, Rules};
use dice_core::screens::pig::{PlayFlags, play_by_rules};
use dice_core::term::{Console, Failure};

/// Reads the file, and warns of any rule in it that can never apply.
pub fn read(path: &Path, console: &mut Console) -> Result<Rules, Failure> {
    const LIMIT_KIB: u64 = 64;
    let name = path.display();
    let text = console
        .read_file(path, LIMIT_KIB)
        .map_err(|error| Failure::usage(format!("cannot read the rule file {name}: {error}")))?;
    let rules =
        Rules::from_toml(&text).map_err(|error| Failure::usage(format!("{name}, {error}")))?;
    for warning in rules.warnings() {
        console.note(format!("warning: {name}: {warning}"));
    }
    Ok(rules)
}

/// Plays by these rules, unless a game would run on and on without asking for a move.
pub fn play(rules: &Rules, flags: &PlayFlags, console: &mut Console) -> Result<(), Failure> {
    const MIN_CHANCE: f64 = 1.0 / 10_000.0;
    if rules.chance_to_score().value() < MIN_CHANCE {
        return Err(Failure::usage(
            "under 1 roll in 10,000 scores, so you would hardly ever get a choice; make more rolls \
             score",
        ));
    }
    let hold_at_20 = HoldRule::fixed(Points::of::<20>());
    let is_too_long = || Matchup::with_hold_rules(rules, [hold_at_20; 2]).is_err();
    if rules.chance_of_a_choice().value() < MIN_CHANCE && is_too_long() {
        return Err(Failure::usage(
            "a game would last over a million rolls, and you would hardly ever get a choice; make \
             more rolls score, or lower the goal",
        ));
    }
    flags.play(console, rules, play_by_rules)
}
