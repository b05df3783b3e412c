//! A game while it is being designed. Unlike `Rules`, it need not be playable yet.

use std::error::Error;

use dice_core::pig::{DiceCount, Goal, Rules, SideCount, Special, Strategy, Win};

/// A rule file holds 64 KiB. This leaves room for the answers that come after the special rolls.
const MAX_DRAFT_BYTES: usize = 63_000;

/// The answers so far. Text that has not been given is empty.
#[derive(Clone)]
pub struct Draft {
    pub dice: DiceCount,
    pub sides: SideCount,
    pub computer: Strategy,
    pub special_rolls: Vec<Special>,
    pub goal: Goal,
    pub win: Win,
    pub name: String,
    pub head_start: u32,
    /// Not asked for, but kept from `--rules`, like the story.
    pub author: String,
    pub story: String,
}

impl Draft {
    /// The same game without its head start, which is worked out again at the end.
    pub fn from_rules(rules: &Rules) -> Self {
        const IN_RANGE: &str = "the rules were made from such a count";
        Self {
            dice: DiceCount::new(rules.dice().into()).expect(IN_RANGE),
            sides: SideCount::new(rules.sides().get().into()).expect(IN_RANGE),
            computer: rules.computer(),
            special_rolls: rules.specials().map(|(special, _chance)| special.clone()).collect(),
            goal: Goal::new(rules.goal().into()).expect(IN_RANGE),
            win: rules.win(),
            name: rules.name().into(),
            head_start: 0,
            author: rules.author().unwrap_or_default().into(),
            story: rules.story().unwrap_or_default().into(),
        }
    }

    /// The game as it stands, or the reason why it cannot be played.
    pub fn to_rules(&self) -> Result<Rules, Box<dyn Error>> {
        let rules = Rules::new(self.dice, self.sides, self.goal, self.special_rolls.clone())?
            .with_computer(self.computer)
            .with_win(self.win)
            .with_name(&self.name)
            .with_author(&self.author)
            .with_story(&self.story)
            .with_head_start(self.head_start)?;
        Ok(rules)
    }

    /// The game as it would be with one more special roll.
    pub fn to_rules_with(&self, roll: &Special) -> Result<Rules, Box<dyn Error>> {
        let mut extended = self.clone();
        extended.special_rolls.push(roll.clone());
        let rules = extended.to_rules()?;
        if rules.to_toml().len() >= MAX_DRAFT_BYTES {
            return Err("a rule file holds only 64 KiB; take this roll back with undo".into());
        }
        Ok(rules)
    }
}
