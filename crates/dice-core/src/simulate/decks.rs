//! Stratified sampling: pairs of dice dealt from shuffled decks of the 36 rolls.
//!
//! Nothing here knows the rules of a game, or its odds.

use crate::{Roller, Seed, Seeded, Sides};

/// The rolls that have not been dealt yet.
type Deck = Vec<[u32; 2]>;

/// A [`Roller`] that deals six-sided dice two at a time.
pub(super) struct Dealer {
    shuffler: Seeded,
    /// Indexed by the game's first total, and then by the number of the roll. The first roll of a
    /// game has no total yet, so it uses index 0.
    decks: [Vec<Deck>; 13],
    first_total: usize,
    roll_number: usize,
    /// The second die of a pair whose first die has been handed out.
    second_die: Option<u32>,
}

impl Dealer {
    pub(super) fn new(seed: Seed) -> Self {
        Self {
            shuffler: Seeded::new(seed),
            decks: Default::default(),
            first_total: 0,
            roll_number: 0,
            second_die: None,
        }
    }

    /// Calls `play_game` this many times, starting a new game for each.
    pub(super) fn play(&mut self, games: u64, play_game: &mut dyn FnMut(&mut dyn Roller)) {
        for _ in 0..games {
            self.first_total = 0;
            self.roll_number = 0;
            self.second_die = None;
            play_game(self);
        }
    }

    fn deal(&mut self) -> [u32; 2] {
        let decks = &mut self.decks[self.first_total];
        if decks.len() <= self.roll_number {
            decks.resize_with(self.roll_number + 1, Deck::new);
        }
        let deck = &mut decks[self.roll_number];
        if deck.is_empty() {
            for first in 1..=6 {
                deck.extend((1..=6).map(|second| [first, second]));
            }
        }
        // Drawing a random card from those that are left is the same as shuffling first.
        let card_number = self.shuffler.roll(DIE_FOR_DECK_SIZE[deck.len() - 1]);
        let roll = deck.swap_remove(card_number as usize - 1);
        if self.roll_number == 0 {
            self.first_total = (roll[0] + roll[1]) as usize;
        }
        self.roll_number += 1;
        roll
    }
}

/// Dice of 1 to 36 sides. They are made in advance because `Sides::new` is slower than a roll.
const DIE_FOR_DECK_SIZE: [Sides; 36] = {
    let mut dice = [Sides::SIX; 36];
    let mut index = 0;
    while index < dice.len() {
        dice[index] = Sides::new(index as u32 + 1).expect("a deck has a card");
        index += 1;
    }
    dice
};

impl Roller for Dealer {
    /// Dice that do not have six sides have no deck, and are simply rolled.
    fn roll(&mut self, sides: Sides) -> u32 {
        if sides != Sides::SIX {
            return self.shuffler.roll(sides);
        }
        if let Some(second) = self.second_die.take() {
            return second;
        }
        let [first, second] = self.deal();
        self.second_die = Some(second);
        first
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_36_games_open_with_each_roll_once() {
        let mut first_rolls = Vec::new();
        Dealer::new(Seed(1)).play(72, &mut |dice| {
            first_rolls.push([dice.roll(Sides::SIX), dice.roll(Sides::SIX)]);
        });
        let (first_deck, second_deck) = first_rolls.split_at(36);
        assert_eq!(BTreeSet::from_iter(first_deck).len(), 36);
        assert_eq!(BTreeSet::from_iter(second_deck).len(), 36);
        assert_ne!(first_deck, second_deck);
    }
}
