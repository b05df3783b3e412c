//! The report of `--by`: a test of each student's rolls, and of all of them together.

mod export;
mod table;

use dice_core::Seed;
use dice_core::import::Group;
use dice_core::screens::sums::Sums;
use dice_core::stats::{NoVerdict, SIGNIFICANCE, Verdict};
use dice_core::term::{Page, Plot, Report};
use serde::Serialize;

use super::single::Findings;

/// The tests of all the groups in a file.
pub struct Class<'a> {
    /// All the rolls together.
    whole: Findings<'a>,
    /// The column that names the groups, as the user gave it.
    column: &'a str,
    groups: Vec<TestedGroup<'a>>,
    /// How many of the groups have a verdict.
    tested: usize,
}

struct TestedGroup<'a> {
    name: &'a str,
    rolls: u64,
    test: Result<Verdict, NoVerdict>,
}

/// What a group's test shows, in view of how many groups were tested.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Finding {
    NoVerdict,
    Passes,
    /// The counts are closer to the expected ones than random rolls usually come.
    TooEven,
    /// It fails, as 1 fair die in 20 does.
    Fails,
    /// It still fails with its p-value multiplied by the number of groups (Bonferroni).
    StandsOut,
}

impl<'a> Class<'a> {
    /// Tests each group against the same dice as the `whole`.
    pub fn new(whole: Findings<'a>, column: &'a str, groups: &'a [Group]) -> Self {
        let all = whole.sums;
        let test = |group: &Group| {
            Sums::observed(all.dice(), all.seed(), &group.tally, all.open_ended_row(), &[]).test()
        };
        let groups = Vec::from_iter(groups.iter().map(|group| TestedGroup {
            name: &group.name,
            rolls: group.tally.trials(),
            test: test(group),
        }));
        let tested = groups.iter().filter(|group| group.test.is_ok()).count();
        Self { whole, column, groups, tested }
    }

    fn finding(&self, group: &TestedGroup) -> Finding {
        match &group.test {
            Err(_) => Finding::NoVerdict,
            Ok(verdict) if verdict.p_value() < self.strict_level() => Finding::StandsOut,
            Ok(verdict) if verdict.is_surprising() => Finding::Fails,
            Ok(verdict) if verdict.is_too_even() => Finding::TooEven,
            Ok(_) => Finding::Passes,
        }
    }

    /// The p-value that any of these groups falls under in only 1 fair class in 20.
    fn strict_level(&self) -> f64 {
        SIGNIFICANCE / self.tested as f64
    }
}

impl Report for Class<'_> {
    fn text(&self, page: &mut Page) {
        table::write(page, self);
    }

    fn graphs(&self) -> Vec<Plot> {
        self.whole.graphs()
    }

    fn caption(&self, seed: Seed) -> String {
        self.whole.caption(seed)
    }

    fn json(&self) -> impl Serialize {
        export::document(self)
    }

    fn csv(&self) -> impl Iterator<Item = Vec<(&'static str, String)>> {
        self.groups.iter().map(|group| export::row(self, group))
    }
}
