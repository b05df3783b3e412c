//! Runs of any length and kind: `CrapsGame` in a simulation that uses all cores.

use dice_core::game_of_chance::{Breakdown, Record};
use dice_core::screens::runs::{RunPlan, Runs};
use dice_core::simulate::{Experiment, Sampling, Simulation, Trace};
use dice_core::term::{Console, Failure, Pace, Page, Plot};
use dice_core::{Roller, Seed, Seeded, Threads, Trials};

use super::{Flags, variation};
use crate::exact::CRAPS;
use crate::game::CrapsGame;
use crate::report;
use crate::simulator::Results;

struct Craps {
    /// What a run of more than a million games records.
    breakdown: Breakdown,
}

impl Experiment for Craps {
    type Tally = Record;

    /// Plays a game as `CrapsSimulator` does, and also records its first roll and its length.
    fn trial(&self, roller: &mut dyn Roller, record: &mut Record) {
        let mut game = CrapsGame::default();
        let first_roll = game.come_out_roll(roller);
        let mut rolls = 1;
        while !game.finished() {
            game.next_roll(roller);
            rolls += 1;
        }
        record.count(first_roll, rolls, game.get_game_won());
    }

    /// Past a million games, a lookup table gives the same counts sooner.
    fn bulk(&self, roller: &mut Seeded, max_games: u64, record: &mut Record) -> u64 {
        CRAPS.bulk(roller, max_games, self.breakdown, record)
    }
}

fn new_simulation(
    sampling: Sampling,
    breakdown: Breakdown,
    seed: Seed,
    threads: Threads,
) -> Simulation<Craps> {
    match sampling {
        Sampling::Independent => Simulation::new(Craps { breakdown }, seed, threads),
        Sampling::Stratified => Simulation::stratified(Craps { breakdown }, seed),
    }
}

/// Plays one run from the console's seed.
pub fn run(
    flags: &Flags,
    console: &mut Console,
    games: Trials,
    breakdown: Breakdown,
    pace: Pace,
) -> Result<(Results, Record), Failure> {
    let (sampling, threads) = (flags.sampling(), flags.experiment.threads());
    let mut simulation = new_simulation(sampling, breakdown, console.seed(), threads);
    let mut history = Trace::default();
    console.run_traced(
        &mut history,
        games,
        pace,
        &mut |games, progress| simulation.run_to(games, progress).wins(),
        &|page, history| draw_live_frame(page, &results_of(history.clone()), sampling),
    )?;
    Ok((results_of(history), simulation.into_tally()))
}

fn results_of(history: Trace) -> Results {
    let latest = history.latest();
    Results { games: latest.trials(), wins: latest.count(), history }
}

fn draw_live_frame(page: &mut Page, results: &Results, sampling: Sampling) {
    report::write_win_rate(page, results);
    page.below_or_above(|page| page.plot(&graph(results, sampling)));
}

/// The percentage won so far. The 95% band holds only for independent games.
pub fn graph(results: &Results, sampling: Sampling) -> Plot {
    match sampling {
        Sampling::Independent => variation::graph(results),
        Sampling::Stratified => {
            let title = "Percentage of stratified games won so far";
            Plot::convergence(title, "games", &results.history, &CRAPS.win())
        }
    }
}

/// Plays the runs of `--runs` that follow the first.
pub fn repeat(flags: &Flags, console: &Console, plan: RunPlan, first: &Results) -> Runs {
    let play_run = |seed, threads, progress: &(dyn Fn(u64) + Sync)| {
        let simulation = new_simulation(flags.sampling(), Breakdown::TotalsOnly, seed, threads);
        simulation.in_bulk().run_to(flags.games(), progress).wins()
    };
    plan.play(console, flags.experiment.threads(), first.history.latest(), &play_run)
}
