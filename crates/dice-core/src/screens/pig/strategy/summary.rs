//! A sentence or two on what to notice in a hold map. Every claim is read from the map.

use std::cmp::Ordering;

use super::map::HoldMap;
use crate::pig::Rules;

pub(super) fn what_to_notice(map: &HoldMap, rules: &Rules) -> String {
    if rules.chance_of_a_choice().value() == 0.0 {
        return "No roll in these rules leaves a choice to hold, so every strategy plays alike."
            .into();
    }
    let mut thresholds = map.rows().iter().flatten().flatten();
    let Some(&first) = thresholds.next() else {
        return "It never holds: at all scores it rolls for the goal.".into();
    };
    let race = race_sentence(map);
    let main = match (thresholds.all(|&threshold| threshold == first), &race) {
        (true, None) if ignores_other_score(map) => {
            format!("It holds at {first} whatever the scores, unless it reaches the goal first.")
        }
        (true, _) => format!("Wherever it holds, it holds at {first}."),
        (false, _) => behind_and_ahead(map),
    };
    match race {
        Some(race) => format!("{main} {race}"),
        None => main,
    }
}

fn ignores_other_score(map: &HoldMap) -> bool {
    map.rows().iter().all(|row| row.iter().all(|&threshold| threshold == row[0]))
}

/// Compares the threshold at 0-0 with those half the goal behind and half the goal ahead.
fn behind_and_ahead(map: &HoldMap) -> String {
    let lead = map.goal() / 2;
    let level = map.at(0, 0);
    let opening = match level {
        Some(points) => format!("holds at {points}"),
        None => "rolls for the goal".into(),
    };
    let behind = compared(map.at(0, lead), level);
    let ahead = compared(map.at(lead, 0), level);
    format!(
        "At 0-0 it {opening}. When behind 0-{lead} it {behind}, and when ahead {lead}-0 it {ahead}."
    )
}

/// What the player does with `threshold`, beside what it does at `level` scores.
fn compared(threshold: Option<u32>, level: Option<u32>) -> String {
    let Some(points) = threshold else { return "rolls for the goal".into() };
    match level.map_or(Ordering::Less, |level| points.cmp(&level)) {
        Ordering::Less => format!("holds sooner (at {points})"),
        Ordering::Equal => format!("also holds at {points}"),
        Ordering::Greater => format!("holds later (at {points})"),
    }
}

/// From which score of the other player's the strategy never holds, if there is one.
fn race_sentence(map: &HoldMap) -> Option<String> {
    let never_holds_against =
        |&other: &u32| (0..map.goal()).all(|own| map.at(own, other).is_none());
    let start = (0..map.goal()).rev().take_while(never_holds_against).last()?;
    Some(format!("Once the other player has {start} or more, it always rolls for the goal."))
}
