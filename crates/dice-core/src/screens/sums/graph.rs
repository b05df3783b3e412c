//! The graph of some sums.

use super::groups::{SumGroups, legend};
use super::sums::Sums;
use crate::term::{Plot, Unit};

impl Sums<'_> {
    /// The shares as a line, with the exact ones marked; for a question, the running share of yes.
    pub fn plot(&self) -> Option<Plot> {
        self.titled(false)
    }

    /// The same for a picture, which is fine enough to show each share's 95% range too.
    pub fn picture(&self) -> Option<Plot> {
        self.titled(self.rolls() > 0 && self.dice.odds().is_some())
    }

    fn titled(&self, with_band: bool) -> Option<Plot> {
        if self.dice.is_question() {
            return self.dice.convergence(&self.trace);
        }
        let outline = self.outline();
        let groups = SumGroups::new(&outline, self.view);
        let plot = Plot::new(groups.title(&self.dice.to_string()), "sum", Unit::Share);
        let plot = if with_band { groups.banded(plot, self.rolls()) } else { plot };
        Some(self.drawn(&groups, plot, &legend(self.kind(), self.tally())))
    }

    /// The graph in fewer words, for beside a table that has said them.
    pub(crate) fn sketch(&self) -> Plot {
        let outline = self.outline();
        let groups = SumGroups::new(&outline, self.view);
        self.drawn(&groups, Plot::new(groups.short_title(), "sum", Unit::Share), self.kind())
    }

    fn drawn(&self, groups: &SumGroups, mut plot: Plot, rolls: &str) -> Plot {
        if let Some(curve) = &self.normal {
            plot = groups.curved(plot, "normal curve", curve, 1.0);
        }
        plot = groups.lined(plot, rolls, self.tally(), 1.0);
        if self.dice.odds().is_some() { groups.marked(plot, "exact", 'o', 1.0) } else { plot }
    }
}
