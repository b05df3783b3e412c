//! Runs of any length and kind: `play_one_game` as a simulation that uses all cores.

use dice_core::luck::{Detail, Record};
use dice_core::screens::craps;
use dice_core::screens::runs::Repeats;
use dice_core::simulate::{Experiment, Sampling, Simulation, Trace};
use dice_core::term::{Console, Failure, Pace, Page};
use dice_core::{Roller, Seed, Seeded, Threads};

use super::Flags;
use crate::exact::CRAPS;
use crate::report;
use crate::simulator::{Results, play_one_game};

struct Craps {
    /// What a run of more than a million games records.
    detail: Detail,
}

impl Experiment for Craps {
    type Tally = Record;

    fn trial(&self, roller: &mut dyn Roller, record: &mut Record) {
        play_one_game(roller, record);
    }

    /// Past a million games, a lookup table gives the same counts sooner.
    fn bulk(&self, roller: &mut Seeded, max_games: u64, record: &mut Record) -> u64 {
        CRAPS.bulk(roller, max_games, self.detail, record)
    }
}

fn new_simulation(flags: &Flags, seed: Seed, threads: Threads) -> Simulation<Craps> {
    let craps = Craps { detail: if flags.table { Detail::FirstRolls } else { Detail::Totals } };
    if flags.stratified {
        Simulation::stratified(craps, seed)
    } else {
        Simulation::new(craps, seed, threads)
    }
}

/// Plays one run from the console's seed.
pub fn run(flags: &Flags, console: &mut Console, pace: Pace) -> Result<Results, Failure> {
    let seed = console.seed();
    let mut simulation = new_simulation(flags, seed, flags.experiment.threads());
    let sampling = simulation.sampling();
    let mut trace = Trace::default();
    console.run_traced(
        &mut trace,
        flags.games(),
        pace,
        &mut |games, progress| simulation.run_to(games, progress).wins(),
        &|page, trace| draw_live_frame(page, trace, sampling),
    )?;
    let record = simulation.into_tally();
    let wins = record.wins();
    Ok(Results { seed, games: wins.trials(), wins: wins.count(), record, trace, sampling })
}

fn draw_live_frame(page: &mut Page, trace: &Trace, sampling: Sampling) {
    let wins = trace.latest();
    report::write_win_rate(page, wins.value(), wins.count(), wins.trials());
    page.below_or_above(|page| page.plot(&craps::wins_graph(trace, &CRAPS.win(), sampling)));
}

/// Plays the runs of `--runs`, if it was given.
pub fn repeat(flags: &Flags, console: &Console) -> Result<Option<Repeats>, Failure> {
    let games = flags.games();
    flags.runs.play(console, games, flags.experiment.threads(), &|seed, threads, progress| {
        new_simulation(flags, seed, threads).in_bulk().run_to(games, progress).wins()
    })
}
