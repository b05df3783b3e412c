//! Released names of the screens of sums.

use std::io::Write;
use std::process::{Command, ExitCode, Stdio};

use clap::Parser;
use dice_core::exact::{Distribution, Event, Fraction};
use dice_core::simulate::{FixedDice, Tally};
use dice_core::stats::Estimate;
use dice_core::term::{
    self, ChosenDice, Comparison, Console, Detail, DiceFlags, ExperimentFlags, Failure, OddsFor,
    Pace, Report, SumGroups, SumView, Sums,
};
use dice_core::{PairOfDice, Sides, Trials};

#[derive(Parser)]
#[command(version)]
struct Flags {
    #[arg(long)]
    rolls: Option<u64>,
    #[command(flatten)]
    dice: DiceFlags,
    #[command(flatten)]
    experiment: ExperimentFlags,
}

/// Runs `program` with seed 42, for which 1,000 rolls of a pair give 150 sevens and 26 twelves.
fn run(args: &str, program: fn(Flags, &mut Console) -> Result<(), Failure>) {
    let args = ["test", "--seed", "42"].into_iter().chain(args.split_whitespace());
    assert_eq!(term::run_with_args(args, program), ExitCode::SUCCESS);
}

fn choose(flags: &Flags, console: &mut Console, own: &str) -> Result<ChosenDice, Failure> {
    Ok(flags.dice.choose(console, own, OddsFor::Outcomes, &flags.experiment)?.remove(0))
}

fn unrolled<'a>(flags: &Flags, console: &Console, dice: &'a ChosenDice) -> Sums<'a> {
    Sums::exact(dice, console.seed(), flags.experiment.threads())
}

fn pair() -> FixedDice<2> {
    FixedDice::new(|roller| PairOfDice::default().roll(roller))
}

#[test]
fn analyse_works_out_the_given_dice_or_else_the_usual_ones() {
    run("", |flags, console| {
        assert_eq!(flags.dice.analyse(console, "2d6")?.distribution().max(), 12);
        Ok(())
    });
    run("--dice 4d6kh3", |flags, console| {
        assert_eq!(flags.dice.analyse(console, "2d6")?.to_string(), "4d6kh3");
        Ok(())
    });
    run("--dice 4d", |flags, console| {
        assert!(matches!(flags.dice.analyse(console, "2d6"), Err(Failure::Notation(_))));
        Ok(())
    });
}

#[test]
fn sums_are_rolled_and_exported() {
    run("", |flags, console| {
        let dice = choose(&flags, console, "2d6")?;
        let sums = unrolled(&flags, console, &dice).shown_as(SumView::AtLeast, true);
        assert_eq!((sums.rolls(), sums.caption()), (0, "Exact odds".into()));
        assert!(sums.has_normal_curve());

        let mut all = [sums.simulating(pair())];
        console.roll_sums(&mut all, Trials::of::<1000>(), Pace::AtOnce)?;
        let [sums] = all;
        assert_eq!((sums.rolls(), sums.caption()), (1000, "Seed 42".into()));
        assert_eq!(sums.dice().to_string(), "2d6");

        let json = serde_json::to_value(sums.json()).unwrap();
        assert_eq!(json["outcomes"][5]["count"], 150);
        assert_eq!(json["outcomes"][0]["at_least"]["count"], 1000);
        let last_row = sums.csv().last().unwrap();
        assert!(last_row.contains(&("count", "26".into())));
        assert_eq!(last_row.last().unwrap().0, "normal");
        Ok(())
    });
}

#[test]
fn tallies_are_given_in_the_order_asked_for() {
    run("", |flags, console| {
        let dice = choose(&flags, console, "2d6")?;
        let mut sums = unrolled(&flags, console, &dice).simulating(pair());
        let tallies = sums.tallies_at(console, &[Trials::of::<1000>(), Trials::of::<10>()]);
        assert_eq!((tallies[0].count(12), tallies[1].trials()), (26, 10));
        Ok(())
    });
}

#[test]
fn each_part_of_the_screen_is_drawn() {
    run("", |flags, console| {
        let dice = choose(&flags, console, "2d6")?;
        let mut sums = unrolled(&flags, console, &dice).simulating(pair());
        sums.tallies_at(console, &[Trials::of::<1000>()]);
        assert_eq!(sums.title(), "Sums of 2d6 in 1,000 rolls");
        assert!(!sums.has_marks());

        assert!(console.compose(|page| page.table(&sums.table())).contains("144-190"));
        assert!(console.compose(|page| page.plot(&sums.plot().unwrap())).contains("o exact"));
        assert!(console.compose(|page| page.plot(&sums.picture().unwrap())).contains("95% range"));
        let screen = console.compose(|page| page.sums_beside_graph(&sums, Detail::Brief));
        assert!(screen.contains("expected") && screen.contains("o exact"));
        let remarks = console.compose(|page| page.remarks(&sums, Detail::Complete));
        assert!(remarks.contains("chi-square") && remarks.contains("Seed 42"));
        assert_eq!(console.compose(|page| assert!(!page.answer(&sums))), "");
        Ok(())
    });
}

#[test]
fn a_question_is_answered_and_an_outlier_marked() {
    run("--dice d20+5>=15", |flags, console| {
        let dice = choose(&flags, console, "2d6")?;
        let sums = unrolled(&flags, console, &dice);
        assert!(console.compose(|page| assert!(page.answer(&sums))).contains("11/20"));

        let far_off = Estimate::new(10, 100);
        assert_eq!(far_off.mark_beside(&Fraction::new(11, 20u32)), "*");
        let answer = console.compose(|page| page.question(&dice, "observed", &[far_off]));
        assert!(answer.contains("10 of 100 rolls*"));
        assert!(console.compose(|page| page.explain_marks()).starts_with("* Outside"));
        Ok(())
    });
}

#[test]
fn a_comparison_needs_two_dice() {
    run("", |flags, console| {
        let dice = [choose(&flags, console, "2d6")?, choose(&flags, console, "d12")?];
        let all = dice.each_ref().map(|dice| unrolled(&flags, console, dice));
        assert!(Comparison::of(console, &all[..1]).is_none());

        let comparison = Comparison::of(console, &all).unwrap();
        let json = serde_json::to_value(comparison.json()).unwrap();
        assert_eq!(json["versus"]["higher"]["fraction"], "1/2");
        assert_eq!((comparison.csv().count(), comparison.graphs().len()), (11 + 12, 1));
        assert!(console.compose(|page| comparison.text(page)).contains("50.00%"));
        Ok(())
    });
}

#[test]
fn groups_cover_a_wide_distribution() {
    run("", |_, console| {
        let d100 = Distribution::sum_of(1, Sides::new(100).unwrap());
        let groups = SumGroups::new(&d100, SumView::Exactly);
        assert_eq!((groups.rows().len(), &groups.rows()[0]), (20, &Event::between(1, 5)));
        assert_eq!(SumGroups::new(&d100, SumView::AtLeast).rows()[1], Event::at_least(6));

        let mut tally = Tally::default();
        tally.record(50, 3);
        let graph = console.compose(|page| page.plot(&groups.plot("d100", &tally)));
        assert!(graph.contains("simulated, 3 rolls"));
        Ok(())
    });
}

/// The question reads standard input, so the test runs itself again with a pipe there.
#[test]
fn ask_for_dice_asks_again_after_a_mistake() {
    const IS_CHILD: &str = "ASK_FOR_DICE_CHILD";
    if std::env::var_os(IS_CHILD).is_some() {
        return run("", |flags, console| {
            let usual = choose(&flags, console, "2d6")?;
            assert_eq!(console.ask_for_dice(&usual)?.to_string(), "1d20");
            Ok(())
        });
    }
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.arg("ask_for_dice_asks_again_after_a_mistake").env(IS_CHILD, "1");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"4d\nd20\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
}
