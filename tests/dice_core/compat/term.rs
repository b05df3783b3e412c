//! The toolkit's released names and paths.

use dice_core::Trials;
use dice_core::simulate::Trace;
use dice_core::stats::Estimate;
use dice_core::term::{Console, Failure, Ink, Pace, Style, Table};

use crate::term::{Folder, run_in};

/// A program that calls each renamed method. `term::programs` runs it.
pub fn use_released_names(console: &mut Console) -> Result<(), Failure> {
    console.note_idle(&[("--given", true), ("--absent", false)], "in this test");
    let worked = console.watch(1, |progress| {
        progress(1);
        "worked"
    });

    let mut trace = Trace::default();
    let mut every_other_trial = |trials: Trials, _progress: &(dyn Fn(u64) + Sync)| {
        Estimate::new(trials.get() / 2, trials.get())
    };
    let total = Trials::of::<100>();
    console.follow(&mut trace, total, Pace::AtOnce, &mut every_other_trial, &|_, _| ())?;

    let mut table = Table::new(["state", "count"]);
    table.inked_row([Ink::Exact.on(worked), Ink::Simulated.on(trace.latest().count())]);
    console.show(|page| page.with_foot(|page| page.table(&table), |page| page.say("the foot")))
}

#[test]
fn the_renamed_methods_work_under_their_old_names() {
    let output = run_in(&Folder::new(), "released-names", "");
    output.shows("worked 50 the foot");
    assert_eq!(output.err, "note: --given has no effect in this test.\n");
}

#[test]
fn ink_is_style_and_its_variants_can_still_be_imported_and_cast() {
    use Ink::*;
    assert_eq!(You, Style::You);
    let released = [Simulated, Exact, Likely, You, Computer, Loss, Strong];
    assert_eq!(released.map(|ink| ink as u8), [0, 1, 2, 3, 4, 5, 6]);
}

/// This test fails by not compiling.
#[test]
#[allow(unused_imports)]
fn the_screens_can_still_be_imported_from_term() {
    use dice_core::term::pig::PlayFlags;
    use dice_core::term::{
        ChosenDice, Comparison, DataFlags, Detail, DiceFlags, EventRows, EventTable, OddsFor,
        Repeats, RunsFlag, SumGroups, SumView, Sums,
    };
}
