//! Program 2, end to end.
#![allow(clippy::unwrap_used)]

#[path = "support/experiment.rs"]
mod experiment;
#[path = "p2/scan.rs"]
mod scan;
mod support;

use serde_json::Value;
use support::{MENU, Program, answering, assert_near, run};

const PROGRAM: Program = Program {
    screens: &[
        ("", ""),
        ("--exact", ""),
        ("--dice 100d6! --rolls 10", "600\n>=400\n"),
        ("--dice 7", ""),
        ("--dice d20+5==15", ""),
        ("--dice d99999*d99999 --rolls 10 --event odd", ""),
        ("--dice {n}d6==10 --for n=1..4 --rolls 10", ""),
        ("--dice {n}d{s} --for n=1..4 --for s=4,6,8,10,12,20 --rolls 10", ""),
    ],
    prompts: &[("", MENU, "q\n"), ("--dice 3d6", "(Enter to finish)", "10\n\n\n")],
    counts: &[("--rolls", "/events/0/runs/0/trials")],
};

const SNAPSHOTS: &[support::Snapshot] = &[
    ("assignment", "", ""),
    ("assignment_json", "--json", ""),
    ("assignment_csv", "--csv", ""),
    ("other_dice", "--dice 4d6kh3 --event >=15 --event odd --rolls 500", ""),
    ("other_dice_json", "--dice 4d6kh3 --event >=15 --event odd --rolls 500 --json", ""),
    ("other_dice_csv", "--dice 4d6kh3 --event >=15 --event odd --rolls 500 --csv", ""),
    ("question", "--dice match(5d6)>=3 --rolls 500", ""),
    ("question_json", "--dice match(5d6)>=3 --rolls 500 --json", ""),
    ("question_csv", "--dice match(5d6)>=3 --rolls 500 --csv", ""),
    ("scan", "--dice count({n}d6,6)>=1 --for n=1..5 --rolls 500", ""),
    ("scan_grid", "--dice {n}d10cs>=8>={need} --for n=1..4 --for need=1..3 --rolls 500", ""),
    ("scan_csv", "--dice {n}d{s} --for n=1..2 --for s=4,6 --rolls 500 --csv", ""),
    ("exact", "--exact", ""),
    ("exact_json", "--exact --json", ""),
];

/// The value at a JSON pointer in each item of a list.
fn each<'a>(list: &'a Value, pointer: &str) -> Vec<&'a Value> {
    list.as_array().unwrap().iter().map(|item| item.pointer(pointer).unwrap()).collect()
}

#[test]
fn five_events_in_four_runs_stand_beside_their_exact_chances() {
    let json = run("--seed 1 --json").json();
    assert_eq!(json["dice"], "5d6");
    assert_eq!(each(&json["events"], "/event"), ["15", "5-10", "20", "15-35", "15-25"]);
    let fractions = ["217/2592", "7/216", "217/2592", "1009/1296", "247/324"];
    assert_eq!(each(&json["events"], "/exact/fraction"), fractions);
    for event in json["events"].as_array().unwrap() {
        assert_eq!(each(&event["runs"], "/trials"), [100, 1000, 10_000, 100_000]);
        assert_near(&event["runs"][3]["value"], event["exact"]["value"].as_f64().unwrap(), 0.006);
    }
}

#[test]
fn the_table_has_a_count_and_a_probability_for_each_event_and_run() {
    let table = run("--seed 42");
    table.shows("Number of rolls 100 1,000 10,000 100,000 Exact");
    table.shows("Sum of 15 Count 5 74 838 8,417 Probability 5% 7.4% 8.38% 8.42%");
    for heading in ["Sum of 5 to 10", "Sum of 20", "Sum of 15 to 35"] {
        table.shows(&format!("{heading} Count"));
    }
    assert_eq!(table.text().matches("3.24%\n").count(), 1, "an exact value is given once");
}

#[test]
fn the_extras_print_the_same_answer_and_then_more() {
    // Any flag but `--seed` and `--ascii` leads through `extras` and the library's exact odds.
    let with_extras = run("--seed 1 --threads 1");
    let more = with_extras.text().strip_prefix(run("--seed 1").text()).unwrap();
    assert!(more.contains("o exact") && more.contains("95% range"), "{more}");
}

#[test]
fn exact_odds_are_shown_as_ways_out_of_the_total() {
    run("--seed 1").shows("651/7776 = 8.37%").shows("252/7776 = 3.24%");
    run("--exact --dice 2d6 --event 7").shows("Sum 7 6/36 = 16.67%");
    run("--exact --dice 10d6cs>=4 --event 5").shows("Result 5 63/256 = 24.61%");
}

#[test]
fn runs_keep_their_order_and_a_longer_one_continues_a_shorter() {
    let together = run("--seed 1 --json --rolls 5000 --rolls 70 --rolls 5000").json();
    let alone = |rolls| {
        run(&format!("--seed 1 --json --rolls {rolls}")).json()["events"][0]["runs"][0].clone()
    };
    assert_eq!(together["events"][0]["runs"], Value::from([5000, 70, 5000].map(alone)));
}

#[test]
fn other_dice_and_events_are_understood() {
    let json = run("--json --exact --dice 2D20k+5 --event >=15 --event -2..2 --event <99").json();
    assert_eq!(json["dice"], "2d20kh1+5");
    assert_eq!(each(&json["events"], "/exact/fraction"), ["319/400", "0/1", "1/1"]);
    assert_eq!(json["events"][0]["runs"], Value::Array(Vec::new()));
    run("--event 10-5").fails(2, "write 5..10");
    run("--exact --rolls 10").fails(2, "cannot be used with");
}

#[test]
fn with_other_dice_and_no_event_it_asks() {
    let asked = answering("--json --dice 3d6", "18\nwhat\n3-4\n\n5\n");
    assert_eq!(each(&asked.tells("not an event").json()["events"], "/event"), ["18", "3-4"]);
    answering("--dice 3d6", "what\n").fails(2, "without a valid answer");
    answering("--dice 3d6", "3\n".repeat(1001)).fails(2, "limit of 1,000 events");
    let header = "seed,dice,event,trials,count,estimate,interval_low,interval_high,exact\n";
    assert_eq!(run("--csv --dice 3d6").text(), header);
}

#[test]
fn tiny_chances_print_as_such() {
    run("--exact --dice 100d6 --event 600").shows("Sum 600 1.5e-76%");
    run("--exact --dice 1000d6 --event 6000 --event <6000")
        .shows("Sum 6000 7.1e-777% Sum <6000 >99.99%");
    run("--exact --dice 1000d6 --event 6000 --json").shows("\"value\": 7.059104586e-779");
}

#[test]
fn no_csv_cell_opens_as_a_formula() {
    run("--csv --exact --seed 1 --dice -d{1,2} --event -2..2")
        .shows("1,\"'-1d{1,2}\",'-2..2,0,0,,,,1.0");
}

#[test]
fn no_csv_event_opens_as_a_date() {
    run("--csv --exact --seed 1").shows("1,5d6,5..10,");
}

#[test]
fn a_named_line_is_called_by_its_name() {
    let args = "--exact --event 7+";
    with_dice("Greatsword: 2d6+4", args).shows("Greatsword: probability of each event");
    let json = with_dice("Greatsword: 2d6+4", &format!("{args} --json")).json();
    assert_eq!([&json["name"], &json["dice"]], ["Greatsword", "2d6+4"]);
    with_dice("Greatsword: 2d6+4", &format!("{args} --csv"))
        .shows(",exact,name")
        .shows(",Greatsword");
}

#[test]
fn the_five_dice_and_their_notation_roll_alike() {
    let events = |dice| {
        run(&format!("--json --seed 1 --event 15 --rolls 1,500,001 {dice}")).json()["events"]
            .clone()
    };
    assert_eq!(events(""), events("--dice 5d6"));
    assert_eq!(events(""), events("--dice 2d6+3d6"));
}

#[test]
fn a_question_needs_no_event() {
    let asked = run("--seed 1 --dice d20+5>=15 --rolls 1000");
    asked.shows("55.00% = 11/20, or 1 in 1.82").shows("of 1,000 rolls");
    assert!(asked.err.is_empty() && !asked.text().contains('┤'), "{asked:?}");
    run("--exact --dice match(2d6)=2").shows("16.67% = 1/6, or 1 in 6");
    run("--exact --dice d6=7").shows("0%: it cannot happen");
    assert_eq!(run("--json --dice d20+5>=15").json()["events"][0]["exact"]["fraction"], "11/20");
}

/// Runs the program on dice that have spaces in them.
fn with_dice(dice: &str, other_args: &str) -> support::Output {
    let mut args = vec!["--dice", dice];
    args.extend(other_args.split(' '));
    support::Folder::new().run_args(&args, "")
}

const WAIT_FOR_A_SIX: &str = "let r = d6 until r = 6; rolls(r)";

#[test]
fn events_on_a_wait_are_exact_even_in_its_tail() {
    let args = "--seed 1 --rolls 10000 --event 1-2 --event even --event >40 --json";
    let json = with_dice(WAIT_FOR_A_SIX, args).json();
    assert_eq!(each(&json["events"], "/exact/fraction")[..2], ["11/36", "5/11"]);
    assert_near(&json["events"][2]["exact"]["value"], (5.0f64 / 6.0).powi(40), 1e-15);
    assert_near(&json["events"][0]["runs"][0]["value"], 11.0 / 36.0, 0.02);
    assert_eq!(json["mean"]["fraction"], "6/1");

    let number = |ways: &Value| ways.as_str().unwrap().parse::<f64>().unwrap();
    let tail_chance = number(&json["tail"]["ways"]) / number(&json["total_ways"]);
    assert_eq!(json["tail"]["from"], 39);
    assert_near(&tail_chance.into(), (5.0f64 / 6.0).powi(38), 1e-15);
    assert_near(&json["tail"]["count"], 10_000.0 * tail_chance, 12.0);
}

#[test]
fn an_event_on_a_long_wait_has_the_chance_that_its_graph_shows() {
    with_dice("let r = 4d20 until r = 80; rolls(r)", "--exact --event >200000").shows("28.65%");
}

#[test]
#[cfg(unix)]
fn long_exact_work_shows_progress_and_stops_at_ctrl_c() {
    let mut terminal = support::terminal::Terminal::run("--exact --event 1 --dice d6000*d6000");
    assert_eq!(terminal.wait_to_see(" left").type_in("\x03").exit_code(), 130);
}

#[test]
fn an_event_too_far_into_the_tail_gets_a_note() {
    with_dice(WAIT_FOR_A_SIX, "--exact --event 1 --event >1000000000000")
        .shows("Wait 1 1/6 = 16.67%")
        .shows("past the limit on exact work");
}

#[test]
fn a_condition_keeps_the_rolls_asked_for_and_shows_its_own_chance() {
    let dice = "let a = d6; let b = d6; a + b > 7 given a > 3";
    with_dice(dice, "--seed 1 --rolls 1000").shows("66.67% = 2/3").shows("50.00% (1/2)");
    let json = with_dice(dice, "--seed 1 --rolls 1000 --json").json();
    assert_eq!(json["events"][0]["runs"][0]["trials"], 1000);
    assert_eq!(json["condition"]["exact"]["fraction"], "1/2");
    assert_eq!(json["condition"]["estimate"]["count"], 1000);
    assert_near(&json["condition"]["estimate"]["value"], 0.5, 0.05);
}

#[test]
fn the_simulated_mean_stands_beside_the_exact_one() {
    let chuck_a_luck = "let c = count(3d6,6); if c = 0 then -1 else c";
    let args = "--seed 1 --rolls 1000 --event >0";
    let json = with_dice(chuck_a_luck, &format!("{args} --json")).json();
    let simulated = json["sample"]["mean"].as_f64().unwrap();
    with_dice(chuck_a_luck, args)
        .shows(&format!("Mean: simulated {simulated:.2}, exact -0.0787 (-17/216)."));
}

#[test]
fn lines_that_could_never_finish_are_refused() {
    with_dice("let r = d6 until r = 7; r", "--event 1").fails(2, "never end");
    with_dice("let a = d6; a given a > 6", "--event 1").fails(2, "condition");
    with_dice(WAIT_FOR_A_SIX, "--event 1 --rolls 1e12").fails(2, "10^12 expected steps");
    with_dice("let k = -3*k - 1 until k = 0; k", "--event 1").fails(2, "grew past");
}

#[test]
fn exploding_dice_have_no_cap() {
    // 1 - (5/6)^12
    run("--exact --dice count(d6!<=5,>=1)<=12").shows("88.78");
}

#[test]
fn dice_too_costly_to_count_are_still_simulated() {
    let args = "--dice d99999*d99999 --event >0";
    run(&format!("{args} --rolls 100"))
        .shows("Count 100 Probability 100% unknown")
        .shows("only simulated");
    let json = run(&format!("{args} --rolls 100 --json")).tells("only simulated").json();
    assert!(json["events"][0]["exact"].is_null() && json["events"][0]["runs"][0]["count"] == 100);
    run(&format!("{args} --exact")).fails(2, "limit");
}

#[test]
fn with_no_rolls_there_is_no_seed_and_unused_flags_are_noted() {
    let exact = run("--exact --seed 1 --threads 2");
    assert!(
        !exact
            .tells("--seed has no effect")
            .tells("--threads has no effect")
            .text()
            .contains("Seed")
    );
    run("--dice d6 --dice d8").fails(2, "multiple times");
}

#[test]
fn the_graph_is_saved_as_a_picture() {
    let folder = support::Folder::new();
    folder.run("--seed 7 --svg five.svg", "").text();
    let picture = folder.read("five.svg");
    assert!(
        ["each sum: 5d6", "100,000 rolls", "95% range", "Seed 7"]
            .iter()
            .all(|words| picture.contains(words))
    );
}

#[cfg(unix)]
mod on_a_terminal {
    use dice_core::text::commas;

    use super::support::terminal::Terminal;
    use super::*;

    /// Checks that every count of seed 1 is in view, beside its event.
    fn shows_every_count(terminal: &mut Terminal) {
        let json = run("--seed 1 --json").json();
        let headings = ["15", "5 to 10", "20", "15 to 35", "15 to 25"];
        for (event, heading) in json["events"].as_array().unwrap().iter().zip(headings) {
            let counts = each(&event["runs"], "/count");
            let counts = Vec::from_iter(counts.iter().map(|count| commas(count.as_u64().unwrap())));
            terminal.shows(&format!("Sum of {heading} Count {}", counts.join(" ")));
        }
    }

    #[test]
    fn the_answer_fits_above_a_menu_for_the_graph_and_the_ranges() {
        let mut terminal = Terminal::run("--seed 1");
        terminal.wait_for(MENU).shows("Five six-sided dice").shows("Seed 1");
        shows_every_count(terminal.shows("6054/7776 = 77.85%"));
        terminal.type_in("\n").wait_to_see("The probabilities").wait_to_see(MENU);
        terminal.shows("o exact").shows("└─");
        terminal.type_in("\n").wait_to_see("95% range 3-14 67-101").wait_to_see(MENU);
        assert_eq!(terminal.type_in("q").exit_code(), 0);
    }

    #[test]
    fn a_count_is_marked_only_beside_the_range_that_it_is_outside() {
        let mut terminal = Terminal::run("--seed 42");
        assert!(!terminal.wait_for(MENU).visible().contains('*'));
        terminal.type_in("j\n").wait_to_see("Count *8 43 346 3,243 95% range 0-7");
        terminal.wait_to_see("about 1 count in 20");
    }

    #[test]
    fn a_table_of_odds_stays_in_view() {
        let mut terminal = Terminal::run("--dice '{n}d6>=10' --for n=1..15 --seed 1");
        assert_eq!(terminal.exit_code(), 0);
        terminal.shows("The chance that").shows("3 62.50%").shows("Seed 1");
    }

    #[test]
    fn another_event_is_answered_from_the_same_rolls() {
        let count =
            run("--seed 1 --json --event 17-18").json()["events"][0]["runs"][0]["count"].clone();
        let mut terminal = Terminal::run("--seed 1");
        terminal.wait_for(MENU).type_in("jj\n").wait_for("Enter for none").type_in("17-18\n");
        terminal.wait_for(MENU).shows(&format!("Sum 17-18 Count {count} "));
        shows_every_count(&mut terminal);
    }
}

#[test]
fn exploding_dice_have_impossible_and_certain_events() {
    run("--dice d6! --event 6 --event 1+ --exact").shows("6 0 = 0.00%").shows("1+ 1 = 100.00%");
    run("--dice (d6!)>={n} --for n=1,200 --exact").shows("1 100.00% 1 200 under 1e-10%");
}
