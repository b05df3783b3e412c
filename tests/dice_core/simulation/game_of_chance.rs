//! Games of chance: their exact odds, bulk play and stratified play.

use dice_core::game_of_chance::{Breakdown, GameState, Model, Record};
use dice_core::simulate::{Experiment, Simulation};
use dice_core::stats::Binomial;
use dice_core::{PairOfDice, Roller, Seed, Seeded, Sides, Threads, Trials};

/// The state is the point, or 0 before there is one.
fn craps(point: &mut u32, roller: &mut dyn Roller) -> Option<bool> {
    let total = PairOfDice::default().roll(roller);
    match (*point, total) {
        (0, 7 | 11) => return Some(true),
        (0, 2 | 3 | 12) => return Some(false),
        (0, _) => *point = total,
        _ if total == 7 || total == *point => return Some(total != 7),
        _ => {}
    }
    None
}

/// Plays a model roll by roll, and in bulk if it is given a breakdown to keep.
struct Craps<'a>(&'a Model, Option<Breakdown>);

impl Experiment for Craps<'_> {
    type Tally = Record;

    fn trial(&self, roller: &mut dyn Roller, record: &mut Record) {
        let mut pair = PairOfDice::default();
        let mut state = GameState::default();
        let mut rolls = 0;
        let ending = loop {
            pair.roll(roller);
            rolls += 1;
            if let Some(ending) = self.0.play(&mut state, pair) {
                break ending;
            }
        };
        record.count(ending.first_roll, rolls, ending.won);
    }

    fn bulk(&self, roller: &mut Seeded, most: u64, record: &mut Record) -> u64 {
        self.1.map_or(0, |breakdown| self.0.bulk(roller, most, breakdown, record))
    }
}

fn totals(record: &Record) -> (dice_core::stats::Estimate, f64) {
    (record.wins(), record.rolls_per_game())
}

#[test]
fn craps_has_its_known_odds() {
    let model = Model::from_rules(0, craps);
    assert_eq!(
        [model.win(), model.rolls_per_game()].map(|it| it.to_string()),
        ["244/495", "557/165"]
    );
    assert!((model.rolls_deviation().powi(2) - 245_672.0 / 27_225.0).abs() < 1e-12);
}

#[test]
#[should_panic = "must be able to end"]
fn a_game_that_can_go_on_for_ever_is_refused() {
    Model::from_rules(false, |stuck, roller| {
        *stuck |= PairOfDice::default().roll(roller) == 2;
        (!*stuck).then_some(true)
    });
}

#[test]
fn the_chance_of_winning_depends_on_the_first_roll() {
    let model = Model::from_rules(0, craps);
    let chances = [0, 2, 4, 6, 7, 13].map(|total| model.win_after(total).to_string());
    assert_eq!(chances, ["0/1", "0/1", "1/3", "5/11", "1/1", "0/1"]);
}

#[test]
#[should_panic = "two six-sided dice"]
fn a_game_with_larger_dice_is_refused() {
    Model::from_rules((), |(), roller| {
        let d8 = Sides::new(8).unwrap();
        Some(roller.roll(d8) > roller.roll(d8))
    });
}

#[test]
fn bulk_play_uses_the_same_faces_as_single_games() {
    let model = Model::from_rules(0, craps);
    for most in 11..300 {
        for breakdown in [Breakdown::TotalsOnly, Breakdown::ByFirstRoll] {
            let (mut fast, mut slow) = (Seeded::new(Seed(most)), Seeded::new(Seed(most)));
            let (mut in_bulk, mut one_by_one) = (Record::default(), Record::default());
            let games = model.bulk(&mut fast, most, breakdown, &mut in_bulk);
            assert!((most - 10..=most).contains(&games));
            Craps(&model, None).trials(&mut slow, games, &mut one_by_one);
            assert_eq!(totals(&in_bulk), totals(&one_by_one));
            assert!(breakdown == Breakdown::TotalsOnly || in_bulk == one_by_one);
            assert!((0..40).all(|_| fast.roll(Sides::SIX) == slow.roll(Sides::SIX)));
        }
    }
}

#[test]
fn both_paths_agree_across_batches_odd_sizes_and_threads() {
    let model = Model::from_rules(0, craps);
    let mut readable = Simulation::new(Craps(&model, None), Seed(5), Threads::of::<1>());
    for games in [1_000_001, 1_048_575, 1_048_576, 1_048_577, 2_345_677] {
        let games = Trials::new(games).unwrap();
        let expected = *readable.run_to(games, &|_| ());
        for threads in [Threads::of::<1>(), Threads::of::<3>()] {
            let [plain, tabled] =
                [Breakdown::TotalsOnly, Breakdown::ByFirstRoll].map(|breakdown| {
                    *Simulation::new(Craps(&model, Some(breakdown)), Seed(5), threads)
                        .run_to(games, &|_| ())
                });
            assert_eq!((totals(&plain), tabled), (totals(&expected), expected));
            assert!(!plain.knows_every_first_roll(), "the bulk path was not taken");
        }
    }
}

/// Independent across seeds, so the wins of any one game must be binomial.
#[test]
fn a_single_stratified_game_is_still_fair() {
    let model = Model::from_rules(0, craps);
    let fortieth_won = |seed| {
        let mut games = Simulation::stratified(Craps(&model, None), Seed(seed));
        let before = games.run_to(Trials::of::<39>(), &|_| ()).wins().count();
        games.run_to(Trials::of::<40>(), &|_| ()).wins().count() - before
    };
    let won: u64 = (0..10_000).map(fortieth_won).sum();
    let fair = Binomial::new(10_000, 244.0 / 495.0);
    assert!((won as f64 - fair.mean()).abs() < 4.0 * fair.deviation());
}
