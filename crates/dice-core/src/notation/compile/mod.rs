//! Expressions compiled for speed. Every path takes the same faces as [`roll`](super::roll), so a
//! seed gives the same counts on each.
//!
//! An expression is compiled once, into a [`Program`]: a flat list of steps, some of which roll a
//! pool. The program is then run in one of two ways.
//!
//! - **As a [`Chart`]**, when a trial has few enough states and that promises to be faster, as for
//!   `2d6+1d8+3`, `4d6kh3` or `3d6!`. The whole program becomes one table, as a
//!   [`FixedDice`](crate::simulate::FixedDice) does. It is only learnt for a long stretch of trials.
//! - **Step by step** otherwise. Each [`Hand`](hand::Hand) then has tables of its own, if its dice
//!   are small enough.

mod asked;
mod explore;
mod few;
mod hand;
mod lanes;
mod program;
mod run;
mod strides;
mod throw;

use std::sync::OnceLock;

use super::tree::Tree;
use crate::Seeded;
use crate::simulate::{Chart, Tally};
use program::Program;

#[derive(Debug)]
pub struct Engine {
    program: Program,
    /// The most trials to play in one go, so that progress is heard of even with the heaviest dice.
    longest: u64,
    chart: OnceLock<Option<Chart>>,
}

impl Engine {
    /// Fewer trials than this do not repay learning a chart, or adding up its counts.
    const CHART_FROM: u64 = 1 << 13;

    /// `throws` is about how many dice a trial throws.
    pub fn compile(tree: &Tree, throws: u64) -> Self {
        let longest = ((1 << 25) / throws.max(1)).clamp(1, 1 << 18);
        Self { program: Program::compile(tree), longest, chart: OnceLock::new() }
    }

    /// Plays up to `most` trials, one at least, and returns how many.
    pub fn play(&self, roller: &mut Seeded, most: u64, tally: &mut Tally) -> u64 {
        let trials = most.min(self.longest);
        match (trials >= Self::CHART_FROM).then(|| self.chart()).flatten() {
            Some(chart) => chart.play(roller, trials, tally),
            None => {
                run::play(&self.program, roller, trials, tally);
                trials
            }
        }
    }

    fn chart(&self) -> Option<&Chart> {
        // One large pool of dice that are thrown once always does better on its own tables.
        if let Some((hand, _)) = self.program.lone_hand()
            && hand.die.is_plain()
            && self.program.cells[hand.count]
                > hand.die.faces.sides().most_faces_within(1 << 20).into()
        {
            return None;
        }
        let learn = || Chart::of(explore::machine(&self.program)?, self.program.cycles());
        self.chart.get_or_init(learn).as_ref()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::syntax::parse;

    /// The tests of equal counts rely on these lying on both sides of each threshold.
    #[test]
    fn each_kind_of_dice_takes_its_path() {
        for (path, texts) in [
            (
                "chart",
                &["2d6", "d6+d6", "3d6!", "2d6+1d8+3", "4d6kh3", "d128*d129", "d255*d256"][..],
            ),
            ("Sum", &["8d6", "3d128", "3d16384cs>=99", "3d2048!>=2000", "9d6ro1!"]),
            ("Total", &["3d129", "d256*d257"]),
            ("Scores", &["3d16385cs>=99", "3d2049!>=2000", "9d6ro1!!>=5"]),
            ("Lanes", &["10d10kh3", "9d23kh4", "3276d23!>=2dl9"]),
            ("Alike", &["match(99d65536)"]),
            ("Few", &["9d24kh4", "9d100kl1", "9d100dl2", "9d100dh3"]),
            ("Sorted", &["9d24kh5", "9d24kh4dl1", "match(99d65537)", "3277d23!>=2dl9"]),
        ] {
            for text in texts {
                let engine = Engine::compile(&parse(text).unwrap(), 1);
                let steps = format!("{:?}", engine.program.steps);
                let method = steps.split("method: ").nth(1).unwrap();
                let taken = if engine.chart().is_some() { "chart" } else { &method[..8] };
                assert!(taken.starts_with(path), "{text} takes {taken}");
            }
        }
    }
}
