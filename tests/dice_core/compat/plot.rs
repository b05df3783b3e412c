//! Released names of graphs, and the craps screens as methods of the toolkit's types.

use std::process::ExitCode;

use dice_core::luck::{Ledger, Model, Money, Record};
use dice_core::simulate::{Experiment, Sampling, Simulation};
use dice_core::term::{self, Console, Failure, Ink, Pace, Plot, Repeats, RunsFlag, Unit};
use dice_core::{PairOfDice, Roller, Seed, Threads, Trials};

/// A game that is won by rolling 7 or more at once.
struct HighRoll;

impl Experiment for HighRoll {
    type Tally = Record;

    fn trial(&self, roller: &mut dyn Roller, record: &mut Record) {
        let total = PairOfDice::default().roll(roller);
        record.count(total, 1, total >= 7);
    }
}

#[derive(clap::Parser)]
struct Flags {
    #[command(flatten)]
    runs: RunsFlag,
}

fn check_the_screens(flags: Flags, console: &mut Console) -> Result<(), Failure> {
    let model = Model::learn((), |(), roller| Some(PairOfDice::default().roll(roller) >= 7));
    let exact = model.win();
    let games = Trials::of::<100>();
    let mut simulation = Simulation::new(HighRoll, Seed(1), Threads::of::<1>());
    let trace = console.follow_games(&mut simulation, games, Pace::AtOnce, &exact)?;
    let record = simulation.into_tally();
    assert_eq!(trace.latest(), record.wins());

    let sampling = Sampling::Independent;
    let text = console.compose(|page| {
        page.games_won(record.wins(), &exact);
        page.likely_wins(record.wins(), &exact, sampling);
        page.first_rolls(&model.first_rolls(&record).unwrap(), sampling);
        page.game_length(&model, &record, sampling);
        page.ledger(&Ledger::new(Money::dollars(5)));
        page.plot(&sampling.graph(&trace, &exact));
        page.plot(
            &Plot::new("", "x", Unit::Points).trail("", '=', [(0, 1.0), (9, 1.0)]).inked(Ink::You),
        );
    });
    for words in ["7/12", "95%", "16.67%", "1.0000", "$5", "this run", "=========="] {
        assert!(text.contains(words), "no {words} in:\n{text}");
    }
    assert_eq!(sampling.csv(record.wins(), &exact)[0], ("method", "independent".into()));

    let repeats = flags.runs.play(console, games, Threads::of::<1>(), &|_, _, _| record.wins())?;
    assert_eq!(Repeats::or_only(repeats.as_ref(), Seed(1), record.wins()).count(), 3);
    Ok(())
}

#[test]
fn the_craps_screens_and_runs_work_under_their_released_names() {
    assert_eq!(term::run_with_args(["test", "--runs", "3"], check_the_screens), ExitCode::SUCCESS);
}
