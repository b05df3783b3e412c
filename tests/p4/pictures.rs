//! The pictures that `--svg` saves.

use crate::support::Folder;

fn picture(args: &str) -> String {
    let folder = Folder::new();
    folder.run(&format!("{args} --svg graph.svg"), "").text();
    folder.read("graph.svg")
}

/// Whether the piped graph has bars, which are drawn with block characters.
fn has_bars(args: &str) -> bool {
    Folder::new().run(args, "").text().contains('█')
}

#[test]
fn a_picture_says_where_its_dice_came_from() {
    let pictures = [
        ("--rolls 99 --seed 7", "Seed 7"),
        ("--exact --dice d6 --dice d8", "Exact odds"),
        ("--dice d2 --counts 4,5", "9 observed rolls"),
    ];
    for (args, words) in pictures {
        assert!(picture(args).contains(words), "{args}");
    }
}

#[test]
fn the_picture_of_real_rolls_states_its_verdict() {
    let loaded = picture("--dice d6 --counts 90,90,90,90,90,150");
    assert!(loaded.contains("1d6: not consistent with fair dice") && loaded.contains(">face<"));
    assert!(picture("--dice d6 --counts 1,1,0,0,0,0").contains("no verdict"));
}

#[test]
fn real_rolls_and_results_that_are_few_or_far_apart_are_bars() {
    assert!(has_bars("--counts 1,2,3,4,5,6,5,4,3,2,1"));
    assert!(has_bars("--seed 1 --rolls 99 --dice d6"));
    assert!(has_bars("--seed 1 --rolls 99 --dice d6*d6"));
    assert!(has_bars("--exact --dice d{-1,0,35,1000000}"));
    assert!(!has_bars("--seed 1 --rolls 99"));
    assert!(!has_bars("--seed 1 --rolls 99 --dice 3d6"));
}

#[test]
fn the_running_mean_is_saved_with_its_band() {
    let picture = picture("--seed 1 --rolls 99 --dice d6 --mean");
    for words in ["Running mean: 1d6", "95% range", "exact mean 7/2"] {
        assert!(picture.contains(words), "{words}");
    }
}

#[test]
fn every_kind_of_graph_takes_a_title_in_text_and_in_its_picture() {
    let kinds = [
        "--rolls 9",
        "--rolls 9 --mean",
        "--rolls 9 --dice d6==1",
        "--dice d2 --counts 4,5",
        "--exact --dice d6 --dice d8 --normal",
    ];
    for args in kinds {
        let folder = Folder::new();
        folder.run(&format!("{args} --title Monday --svg graph.svg"), "").shows("Monday");
        assert!(folder.read("graph.svg").contains(">Monday<"), "{args}");
    }
}

#[test]
fn the_panel_of_thirty_dice_has_a_point_for_each_sum() {
    let panels = picture("--exact --normal --dice d2 --dice 30d6");
    // The legend has one, the coin two, and 30d6 those within 3.5 standard deviations: 73 to 137.
    assert_eq!(panels.matches("<circle").count(), 1 + 2 + 65);
    assert!(panels.contains(r#"viewBox="0 0 960 540""#));
}

#[test]
fn the_picture_of_exploding_dice_ends_in_their_open_row() {
    assert!(picture("--exact --dice d6!").contains(">33+<"));
}
