//! The released table of events.

use dice_core::Seed;
use dice_core::exact::Event;
use dice_core::simulate::Tally;
use dice_core::term::{self, ChosenDice, Console, EventRows, EventTable, Failure};

/// Of 100 rolls of 2d6, 50 are 7s, which is far too many, and the rest are 2s.
fn table(dice: &ChosenDice) -> EventTable {
    let mut tally = Tally::default();
    tally.record(7, 50);
    tally.record(2, 50);
    EventTable::new(dice, &[Event::exactly(7), Event::at_least(13)], &[tally])
}

#[test]
fn it_exports_each_event_of_each_run() {
    let dice = ChosenDice::own("2d6").unwrap();
    let table = table(&dice);
    assert!(table.has_ranges());

    let json = serde_json::to_value(&table).unwrap();
    assert_eq!(json[0]["event"], "7");
    assert_eq!(json[0]["exact"]["fraction"], "1/6");
    assert_eq!(json[0]["runs"][0]["count"], 50);

    let rows = table.csv(Seed(1), &dice);
    let first_cells: Vec<&str> = rows[0].iter().take(5).map(|(_, cell)| cell.as_str()).collect();
    assert_eq!(first_cells, ["1", "2d6", "7", "100", "50"]);
    assert_eq!(rows.len(), 2);
}

#[test]
fn a_page_shows_the_rows_that_are_asked_for() {
    #[derive(clap::Parser)]
    #[command(version)]
    struct NoFlags {}

    fn check(_: NoFlags, console: &mut Console) -> Result<(), Failure> {
        let table = table(&ChosenDice::own("2d6")?);
        let text = |rows| {
            console.compose(|page| {
                assert!(page.fits_events(&table, rows));
                page.events(&table, rows);
            })
        };
        let counts = text(EventRows::Counts);
        assert!(counts.contains("*50") && counts.contains("16.67%"), "{counts}");
        assert!(!counts.contains("probability") && !counts.contains("10-24"), "{counts}");
        assert!(text(EventRows::Probabilities).contains("50%"));
        assert!(text(EventRows::Ranges).contains("10-24"));
        assert!(text(EventRows::All).contains("16.6667%"));
        Ok(())
    }
    assert_eq!(term::run_with_args(["test"], check), std::process::ExitCode::SUCCESS);
}
