//! Tests of `--live` and `--runs`, which box cars and craps share.

use serde_json::Value;

use crate::PROGRAM;
use crate::support::run;

/// The arguments for this many trials, followed by `more`.
fn sized(trials: &str, more: &str) -> String {
    format!("{} {trials} {more}", PROGRAM.counts[0].0)
}

fn repeats(args: &str) -> Vec<Value> {
    run(&format!("{args} --json")).json()["repeats"].as_array().unwrap().clone()
}

#[test]
fn each_run_has_a_seed_that_replays_it_alone() {
    let runs = repeats(&sized("5000", "--runs 4 --seed 1"));
    assert_eq!((runs.len(), &runs[0]["seed"]), (4, &1.into()));
    let csv = run(&sized("5000", "--runs 4 --seed 1 --csv --threads 1"));
    for (row, repeat) in runs.iter().enumerate() {
        let alone = sized("5000", &format!("--seed {}", repeat["seed"]));
        assert_eq!(run(&format!("{alone} --json")).json()["estimate"], repeat["estimate"]);
        assert_eq!(
            run(&format!("{alone} --csv")).text().lines().nth(1),
            csv.text().lines().nth(row + 1)
        );
    }
    let next_class = repeats(&sized("5000", "--runs 4 --seed 2"));
    assert!(next_class.iter().all(|other| runs.iter().all(|run| run["seed"] != other["seed"])));
}

#[test]
fn the_runs_in_the_likely_range_are_counted_and_each_is_a_mark() {
    let args = sized("1000", "--runs 40 --seed 1");
    let shown = run(&args);
    let (_, range) = shown.text().split_once("95% range of ").unwrap();
    let ends: Vec<u64> = range.split(' ').take(3).filter_map(|word| word.parse().ok()).collect();
    let counts = repeats(&args).into_iter().map(|run| run["estimate"]["count"].as_u64().unwrap());
    let inside = counts.filter(|count| (ends[0]..=ends[1]).contains(count)).count();
    shown.shows(&format!("{inside} of 40 runs were in the 95% range")).shows("(expected: 38.");
    let graph: String = shown.text().lines().filter(|line| line.contains(['│', '┤'])).collect();
    assert_eq!([graph.matches('●').count(), graph.matches('x').count()], [inside, 40 - inside]);
}

#[test]
fn too_many_runs_are_refused_with_the_range_that_applies() {
    run("--runs 100001").fails(2, "from 1 to 100,000");
    run(&sized("1e9", "--runs 1001")).fails(2, "from 1 to 1,000,");
}

#[test]
fn off_a_terminal_live_is_the_plain_run() {
    let live = run(&sized("999", "--seed 1 --live"));
    assert_eq!(live.tells("--live has no effect").text(), run(&sized("999", "--seed 1")).text());
}

#[cfg(unix)]
mod at_a_terminal {
    use super::*;
    use crate::support::MENU;
    use crate::support::terminal::Terminal;

    /// A live run waits for a moment after each of its 200 frames. Pausing and going on ends that
    /// wait, so this saves the test most of ten seconds.
    fn hurry(terminal: &mut Terminal) -> &mut Terminal {
        terminal.type_in(&"  ".repeat(190))
    }

    #[test]
    fn a_live_run_ends_on_the_screen_and_the_picture_of_the_plain_one() {
        let [plain, live] = ["", "--live"].map(|flag| {
            let mut terminal =
                Terminal::run(&sized("3M", &format!("--seed 1 --svg run.svg {flag}")));
            if flag == "--live" {
                hurry(terminal.wait_to_see("Space pauses"));
            }
            terminal.wait_to_see(MENU);
            // An erased progress bar leaves spaces at the end of its line.
            let screen = terminal.visible();
            let lines: Vec<&str> = screen.trim().lines().map(str::trim_end).collect();
            (lines.join("\n"), terminal.folder.read("run.svg"))
        });
        assert_eq!(plain, live);
    }

    #[test]
    fn in_a_short_window_the_graph_gives_way_to_the_answer() {
        let args = sized("1000", "--seed 1");
        let answer = crate::support::unwrapped(run(&args).text().lines().next().unwrap());
        let mut terminal = Terminal::run(&format!("{args} --live"));
        terminal.wait_to_see("Space pauses").resize(80, 14);
        hurry(&mut terminal).wait_to_see(MENU).shows(&answer);
    }

    #[test]
    fn stopping_the_first_run_early_leaves_the_figures_of_the_whole_runs() {
        let [whole, stopped] = [("", ""), ("--live", "q")].map(|(flag, key)| {
            let mut terminal = Terminal::run(&sized("1M", &format!("--seed 1 --runs 5 {flag}")));
            if !key.is_empty() {
                terminal.wait_to_see("Space pauses").type_in(key);
            }
            let screen = terminal.wait_to_see("● a run").visible();
            let is_about_all_runs =
                |line: &&str| line.contains("runs were in") || line.contains("in each run");
            let lines = screen.lines().filter(is_about_all_runs);
            lines.map(|line| line.trim_end().to_owned()).collect::<Vec<_>>()
        });
        assert!(whole.len() >= 2 && whole == stopped, "{whole:?} {stopped:?}");
    }

    #[test]
    fn a_live_run_pauses_follows_the_window_and_stops_where_it_stood() {
        let mut terminal = Terminal::job(&format!("\"$0\" {}", sized("1e12", "--seed 1 --live")));
        terminal.wait_to_see("Space pauses").type_in(" ").wait_to_see("Paused");
        let headline = terminal.visible().trim().lines().next().unwrap().trim().to_owned();
        terminal.resize(50, 30).wait_for("Paused").suspend();
        assert!(terminal.is_restored());
        terminal.resume().wait_for("q stops");
        terminal.type_in("q").wait_to_see(MENU).shows(&headline).shows("Seed 1");
        assert_eq!(terminal.type_in("q").exit_code(), 0);
        assert!(terminal.is_restored() && !terminal.screen().contains("\x1b[2J"));
    }
}
