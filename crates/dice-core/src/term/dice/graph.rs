//! The graph of some sums.

use super::groups::{SumGroups, legend};
use super::sums::Sums;
use crate::term::{Plot, Unit};

impl Sums<'_> {
    /// The shares as a line, with the exact ones marked; for a question, the running share of yes.
    pub fn plot(&self) -> Option<Plot> {
        if self.dice.is_question() {
            return self.dice.convergence(&self.trace);
        }
        let outline = self.outline();
        let groups = SumGroups::new(&outline, self.view);
        let title = groups.title(&self.dice.to_string());
        Some(self.drawn(&groups, &title, &legend(self.kind(), self.tally())))
    }

    /// The same in fewer words, for beside a table that has said them.
    pub(super) fn sketch(&self) -> Plot {
        let outline = self.outline();
        let groups = SumGroups::new(&outline, self.view);
        self.drawn(&groups, &groups.short_title(), self.kind())
    }

    fn drawn(&self, groups: &SumGroups, title: &str, rolls: &str) -> Plot {
        let mut plot = Plot::new(title, "sum", Unit::Share);
        if let Some(curve) = &self.normal {
            plot = groups.curved(plot, "normal curve", curve, 1.0);
        }
        plot = groups.lined(plot, rolls, self.tally(), 1.0);
        if self.dice.odds().is_some() { groups.marked(plot, "exact", 'o', 1.0) } else { plot }
    }
}
