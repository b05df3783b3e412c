//! Released names of graphs, and the craps screens as methods of the toolkit's types.

use crate::Trials;
use crate::exact::Fraction;
use crate::luck::{FirstRoll, Ledger, Model, Record};
use crate::screens::craps;
use crate::simulate::{Experiment, Sampling, Simulation, Trace};
use crate::stats::Estimate;
use crate::term::{Console, Failure, Pace, Page, Plot, Style};
use crate::text::{commas, decimals_for, percent};

impl Plot {
    #[doc(hidden)]
    #[deprecated(since = "1.1.0", note = "renamed to `styled`")]
    pub fn inked(self, style: Style) -> Self {
        self.styled(style)
    }
}

impl Sampling {
    #[doc(hidden)]
    #[deprecated(since = "1.1.0", note = "use `screens::craps::wins_graph`")]
    pub fn graph(self, trace: &Trace, exact: &Fraction) -> Plot {
        craps::wins_graph(trace, exact, self)
    }

    #[doc(hidden)]
    #[deprecated(since = "1.1.0", note = "use `screens::craps::wins_csv`")]
    pub fn csv(self, wins: Estimate, exact: &Fraction) -> Vec<(&'static str, String)> {
        craps::wins_csv(wins, exact, self)
    }
}

impl Console {
    #[doc(hidden)]
    #[deprecated(since = "1.1.0", note = "use `run_traced`")]
    pub fn follow_games<E: Experiment<Tally = Record>>(
        &mut self,
        simulation: &mut Simulation<E>,
        games: Trials,
        pace: Pace,
        exact: &Fraction,
    ) -> Result<Trace, Failure> {
        let sampling = simulation.sampling();
        let mut trace = Trace::default();
        self.run_traced(
            &mut trace,
            games,
            pace,
            &mut |total, progress| simulation.run_to(total, progress).wins(),
            &|page, trace| {
                write_games_won(page, trace.latest(), exact);
                page.keep_in_view(|page| page.plot(&craps::wins_graph(trace, exact, sampling)));
            },
        )?;
        Ok(trace)
    }
}

fn write_games_won(page: &mut Page, wins: Estimate, exact: &Fraction) {
    let decimals = decimals_for(wins.trials());
    page.say(format!(
        "Games won: {} of {}",
        percent(wins.value(), decimals),
        commas(wins.trials())
    ));
    page.say(format!("Exact:     {}", exact.with_percent(decimals)));
}

impl Page {
    #[doc(hidden)]
    #[deprecated(since = "1.1.0", note = "write the two lines with `say`")]
    pub fn games_won(&mut self, wins: Estimate, exact: &Fraction) {
        write_games_won(self, wins, exact);
    }

    #[doc(hidden)]
    #[deprecated(since = "1.1.0", note = "use `screens::craps::write_likely_wins`")]
    pub fn likely_wins(&mut self, wins: Estimate, exact: &Fraction, sampling: Sampling) {
        craps::write_likely_wins(self, wins, exact, sampling);
    }

    #[doc(hidden)]
    #[deprecated(since = "1.1.0", note = "use `screens::craps::write_first_rolls`")]
    pub fn first_rolls(&mut self, rows: &[FirstRoll], sampling: Sampling) {
        craps::write_first_rolls(self, rows, sampling);
    }

    #[doc(hidden)]
    #[deprecated(since = "1.1.0", note = "use `screens::craps::write_game_length`")]
    pub fn game_length(&mut self, model: &Model, record: &Record, sampling: Sampling) {
        craps::write_game_length(self, model, record, sampling);
    }

    #[doc(hidden)]
    #[deprecated(since = "1.1.0", note = "use `screens::craps::write_ledger`")]
    pub fn ledger(&mut self, ledger: &Ledger) {
        craps::write_ledger(self, ledger);
    }
}
