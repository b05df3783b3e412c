//! A game while it is being designed.

use dice_core::pig::{DiceCount, Goal, Rules, SideCount, Special, Strategy, Win};

use super::question::Checked;

/// A special roll and its name, which may be blank.
pub type Named = (Special, String);

#[derive(Clone)]
pub struct Draft {
    pub dice: DiceCount,
    pub sides: SideCount,
    pub computer: Strategy,
    pub specials: Vec<Named>,
    pub goal: Goal,
    pub win: Win,
    pub name: String,
    pub head_start: u32,
}

impl Draft {
    /// The same game, but for its head start, which is offered last.
    pub fn of(rules: &Rules) -> Checked<Self> {
        let names = (0..).map(|place| rules.special_name(place).unwrap_or_default().into());
        Ok(Self {
            dice: DiceCount::new(rules.dice().into())?,
            sides: SideCount::new(rules.sides().get().into())?,
            computer: rules.computer(),
            specials: rules.specials().map(|(special, _)| special).zip(names).collect(),
            goal: Goal::new(rules.goal().into())?,
            win: rules.win(),
            name: rules.name().into(),
            head_start: 0,
        })
    }

    pub fn rules(&self) -> Checked<Rules> {
        let specials = self.specials.iter().map(|(special, _)| *special).collect();
        let mut rules = Rules::new(self.dice, self.sides, self.goal, specials)?;
        for (place, (_, name)) in self.specials.iter().enumerate() {
            rules = rules.with_special_name(place, name);
        }
        let rules = rules.with_computer(self.computer).with_win(self.win).with_name(&self.name);
        Ok(rules.with_head_start(self.head_start)?)
    }

    /// The game with one more special roll.
    pub fn rules_with(&self, special: Special, name: &str) -> Checked<Rules> {
        let specials = [&self.specials[..], &[(special, name.into())]].concat();
        let rules = Self { specials, ..self.clone() }.rules()?;
        // The game's own name is still to come.
        match rules.to_toml().len() {
            ..63_000 => Ok(rules),
            _ => Err("a rule file holds only 64 KiB; take this roll back with undo".into()),
        }
    }
}
