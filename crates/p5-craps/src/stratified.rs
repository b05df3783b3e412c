//! Real games with less luck in their total: dice dealt from decks.
//!
//! There is a shuffled deck of the 36 rolls for each pair (first total, roll number), reshuffled
//! when it is empty. No game draws twice from one deck, and which card it gets depends only on other
//! decks, so each game is exactly fair. Across games, the rolls even out. Nothing here knows the
//! rules of craps or its odds.

use dice_core::simulate::Trace;
use dice_core::{Roller, Seed, Seeded, Sides, Trials};

use crate::record::Record;
use crate::simulator::CrapsSimulator;

/// Plays the games, on one thread since each draws on the decks that the last one left.
pub fn run(games: Trials, seed: Seed, progress: &(dyn Fn(u64) + Sync)) -> (Record, Trace) {
    const AT_ONCE: u64 = 100_000;
    let mut dealer = Dealer::new(seed);
    let (mut record, mut trace) = (Record::default(), Trace::default());
    trace.extend_to(games, |stop| {
        while let left @ 1.. = stop.get() - record.wins().trials() {
            for _ in 0..left.min(AT_ONCE) {
                dealer.new_game();
                CrapsSimulator::play_game(&mut dealer, &mut record);
            }
            progress(left.min(AT_ONCE));
        }
        record.wins()
    });
    (record, trace)
}

type Deck = Vec<[u32; 2]>;

struct Dealer {
    shuffler: Seeded,
    /// By first total and then roll number. First rolls, which have no total yet, are under 0.
    decks: [Vec<Deck>; 13],
    first_total: usize,
    roll_number: usize,
    second_die: Option<u32>,
}

impl Dealer {
    fn new(seed: Seed) -> Self {
        let shuffler = Seeded::new(seed);
        Self {
            shuffler,
            decks: Default::default(),
            first_total: 0,
            roll_number: 0,
            second_die: None,
        }
    }

    fn new_game(&mut self) {
        (self.first_total, self.roll_number) = (0, 0);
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
    fn roll(&mut self, _six: Sides) -> u32 {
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

    use dice_core::stats::Binomial;

    use super::*;
    use crate::simulator::{GAMES, rubric_band};

    #[test]
    fn each_36_games_open_with_each_roll_once() {
        let mut dealer = Dealer::new(Seed(1));
        let mut open = || {
            dealer.new_game();
            dealer.deal()
        };
        let rounds = [(); 2].map(|()| [(); 36].map(|()| open()));
        assert_eq!(rounds.map(|round| BTreeSet::from(round).len()), [36, 36]);
        assert_ne!(rounds[0], rounds[1]);
    }

    /// Independent across seeds, so the wins of any one game must be binomial.
    #[test]
    fn a_single_game_is_still_fair() {
        let wins_in =
            |games, seed| run(Trials::new(games).unwrap(), Seed(seed), &|_| ()).0.wins().count();
        let fortieth_won: u64 = (0..10_000).map(|seed| wins_in(40, seed) - wins_in(39, seed)).sum();
        let fair = Binomial::new(10_000, 244.0 / 495.0);
        assert!((fortieth_won as f64 - fair.mean()).abs() < 4.0 * fair.deviation());
    }

    fn wins_over(seeds: std::ops::RangeInclusive<u64>) -> BTreeSet<u64> {
        seeds.map(|seed| run(GAMES, Seed(seed), &|_| ()).0.wins().count()).collect()
    }

    /// Independent games would spread over about 1,500 wins.
    #[test]
    fn a_million_games_land_close_to_the_exact_answer() {
        let wins = wins_over(1..=10);
        assert!(wins.len() > 1 && wins.iter().all(|wins| wins.abs_diff(492_929) < 100), "{wins:?}");
    }

    #[test]
    #[ignore = "plays a billion games"]
    #[allow(clippy::print_stdout)]
    fn a_thousand_seeds_land_in_the_band() {
        let wins = wins_over(1..=1000);
        println!("wins in a million: {:?} to {:?}", wins.first(), wins.last());
        assert!(wins.iter().all(|wins| rubric_band(GAMES.get()).contains(wins)));
    }
}
