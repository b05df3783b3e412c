//! Pairs of dice dealt from shuffled decks. Nothing here knows the rules of a game, or its odds.

use crate::{Roller, Seed, Seeded, Sides};

type Deck = Vec<[u32; 2]>;

pub struct Dealer {
    shuffler: Seeded,
    /// By first total and then roll number. First rolls, which have no total yet, are under 0.
    decks: [Vec<Deck>; 13],
    first_total: usize,
    roll_number: usize,
    second_die: Option<u32>,
}

impl Dealer {
    pub fn new(seed: Seed) -> Self {
        let (shuffler, decks) = (Seeded::new(seed), Default::default());
        Self { shuffler, decks, first_total: 0, roll_number: 0, second_die: None }
    }

    /// Has `play` play so many games.
    pub fn play(&mut self, games: u64, play: &mut dyn FnMut(&mut dyn Roller)) {
        for _ in 0..games {
            (self.first_total, self.roll_number, self.second_die) = (0, 0, None);
            play(self);
        }
    }

    /// Drawing a random card from those left is the same as shuffling first.
    fn deal(&mut self) -> [u32; 2] {
        let decks = &mut self.decks[self.first_total];
        decks.resize_with(decks.len().max(self.roll_number + 1), Deck::new);
        let deck = &mut decks[self.roll_number];
        if deck.is_empty() {
            deck.extend((1..=6).flat_map(|first| (1..=6).map(move |second| [first, second])));
        }
        let roll = deck.swap_remove(self.shuffler.roll(CARDS[deck.len() - 1]) as usize - 1);
        if self.roll_number == 0 {
            self.first_total = (roll[0] + roll[1]) as usize;
        }
        self.roll_number += 1;
        roll
    }
}

/// A die for each size of deck.
const CARDS: [Sides; 36] = {
    let mut dice = [Sides::SIX; 36];
    let mut place = 0;
    while place < dice.len() {
        dice[place] = Sides::new(place as u32 + 1).expect("a deck has a card");
        place += 1;
    }
    dice
};

impl Roller for Dealer {
    /// Dice of other kinds have no deck, and are simply rolled.
    fn roll(&mut self, sides: Sides) -> u32 {
        if sides != Sides::SIX {
            return self.shuffler.roll(sides);
        }
        self.second_die.take().unwrap_or_else(|| {
            let [first, second] = self.deal();
            self.second_die = Some(second);
            first
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn each_36_games_open_with_each_roll_once() {
        let mut openings = Vec::new();
        let mut open =
            |dice: &mut dyn Roller| openings.push([(); 2].map(|()| dice.roll(Sides::SIX)));
        Dealer::new(Seed(1)).play(72, &mut open);
        let (first, second) = openings.split_at(36);
        assert_eq!([first, second].map(|round| BTreeSet::from_iter(round).len()), [36, 36]);
        assert_ne!(first, second);
    }
}
