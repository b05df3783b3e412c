//! One run's rolls: their graph, and their JSON.

use dice_core::Seed;
use dice_core::exact::{Distribution, Event, Fraction};
use dice_core::stats::Estimate;
use dice_core::term::Page;
use serde::ser::{Error, SerializeStruct};
use serde::{Serialize, Serializer};

use crate::driver::ROLLS;

pub struct Run {
    pub seed: Seed,
    pub initial: String,
    pub rolls: [String; ROLLS],
}

impl Run {
    pub fn count(&self, side: &str) -> usize {
        self.rolls.iter().filter(|rolled| *rolled == side).count()
    }

    /// A bar for each side, and what the exact odds expect.
    pub fn graph(&self, page: &mut Page) {
        page.gap();
        page.say("side │ times rolled");
        for side in 1..=6 {
            let count = self.count(&side.to_string());
            page.say(format!("{side:>4} │{} {count}", "██".repeat(count)));
        }
        page.gap();
        let chance = Distribution::sum_of(1, dice_core::Sides::SIX).chance(&Event::exactly(6));
        let expected = (chance.clone() * Fraction::from(ROLLS as i128)).decimal(2);
        page.say(format!(
            "Each side's exact chance is {chance}, so {expected} sixes are expected."
        ));
        page.likely_range(
            Estimate::new(self.count("6") as u64, ROLLS as u64),
            chance.value(),
            "sixes",
        );
    }
}

impl Serialize for Run {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let number = |side: &String| side.parse::<u32>().map_err(Error::custom);
        let rolls = self.rolls.iter().map(number).collect::<Result<Vec<_>, _>>()?;
        let mut fields = serializer.serialize_struct("Run", 4)?;
        fields.serialize_field("seed", &self.seed)?;
        fields.serialize_field("initial", &number(&self.initial)?)?;
        fields.serialize_field("rolls", &rolls)?;
        fields.serialize_field("sixes", &self.count("6"))?;
        fields.end()
    }
}
