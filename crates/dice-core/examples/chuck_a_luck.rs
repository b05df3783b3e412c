//! Chuck-a-luck: bet a dollar on six, and roll three dice.

use std::process::ExitCode;

use dice_core::exact::{Distribution, Event};
use dice_core::term::{self, Console, Failure, Plot, Style, Table, Unit};
use dice_core::{Die, Roller, Trials, simulate, text};

/// The rule: win a dollar for each six, or lose the dollar if there is none.
fn payoff(roller: &mut dyn Roller) -> i64 {
    let sixes = (0..3).filter(|_| Die::default().roll(roller) == 6).count();
    if sixes == 0 { -1 } else { sixes as i64 }
}

fn main() -> ExitCode {
    term::run_simple(run)
}

fn run(console: &mut Console) -> Result<(), Failure> {
    let seed = console.seed();
    let exact = Distribution::of(payoff).map_err(Failure::usage)?;
    let tally = simulate::tally(payoff, Trials::of::<10_000>(), seed);
    let simulated_mean = tally.mean().expect("some games were played");

    let mut table = Table::new(["Payoff", "Simulated", "Exact"]);
    let mut bars = Vec::new();
    let mut marks = Vec::new();
    for (dollars, _) in exact.iter() {
        let share = tally.estimate(&Event::exactly(dollars)).value();
        let chance = exact.chance(&Event::exactly(dollars));
        table.row([dollars.to_string(), text::percent(share, 2), chance.with_percent(2)]);
        bars.push((dollars, share));
        marks.push((dollars, chance.value()));
    }
    let graph = Plot::new("10,000 games of chuck-a-luck", "payoff", Unit::Share)
        .bars("simulated", bars)
        .marks("exact", 'o', marks)
        .styled(Style::Exact);

    console.show(|page| {
        page.table(&table);
        page.say(format!("Simulated mean: {}", simulated_mean.decimal(4)));
        page.say(format!("Exact mean: {} = {}", exact.mean(), exact.mean().decimal(4)));
        page.seed(seed);
        page.plot(&graph);
    })
}
