//! What the table says, for someone who has never played.

use dice_core::term::{Page, Plot, Unit};
use dice_core::text::counted;

use super::bets::{Line, Verdict};
use super::money::Money;
use super::seat::{Seat, Settlement};

pub fn welcome(page: &mut Page, seat: &Seat) {
    let edge = |line: Line| line.house_edge(seat.odds).with_percent(2);
    page.say(format!("Welcome to the craps table. You have {}.", seat.cash));
    page.say(
        "On the first roll, 7 or 11 wins for the shooter and 2, 3 or 12 loses. Any other total is \
         the point, which the shooter must roll again before a 7.",
    );
    page.say(format!("- pass 10 bets $10 on the shooter. House edge {}.", edge(Line::Pass)));
    page.say(format!(
        "- dont 10 bets against; a first 12 is a tie. House edge {}.",
        edge(Line::DontPass)
    ));
    page.say("- odds 20 backs either bet once there is a point, and pays the true odds.");
    page.say("- roll, or an empty line, throws the dice; quit leaves the table.");
}

pub fn question(seat: &Seat) -> String {
    match (seat.bet, seat.point()) {
        (None, _) => format!("You have {}. pass N, dont N or quit", seat.cash),
        (_, None) => "roll (Enter) or quit".into(),
        (_, Some(point)) => {
            let odds = if seat.room_for_odds().is_some() { ", odds N" } else { "" };
            format!("Point {point}. roll (Enter){odds} or quit")
        }
    }
}

pub fn line_bet(seat: &Seat, line: Line, stake: Money) -> String {
    let edge = line.house_edge(seat.odds).with_percent(2);
    format!("  {stake} on {line}, which pays 1:1. House edge {edge}.")
}

pub fn odds_bet(seat: &Seat) -> Option<String> {
    let (bet, point) = (seat.bet?, seat.point()?);
    let pays = bet.line.odds_pay(seat.odds, point).to_string().replace('/', ":");
    let edge = bet.line.odds_edge(seat.odds, point).percent(2);
    Some(format!(
        "  {} in odds behind {}, which pay {pays}. House edge {edge}.",
        bet.odds, bet.line
    ))
}

/// `point` is the one that stood before the roll.
pub fn roll(
    seat: &Seat,
    point: Option<u32>,
    [a, b]: [u32; 2],
    settled: Option<Settlement>,
) -> String {
    let total = a + b;
    let meaning = match (point, settled.as_ref().map(|settled| settled.ending.won)) {
        (None, Some(true)) => "a natural, so the shooter wins at once.".into(),
        (None, Some(false)) => "craps, so the shooter loses at once.".into(),
        (Some(_), Some(true)) => "the point is made, so the shooter wins.".into(),
        (Some(_), Some(false)) => "seven out, so the shooter loses.".into(),
        (Some(point), None) => format!("neither {point} nor 7, so nothing is decided."),
        (None, None) => format!(
            "that is the point. The shooter wins if {total} comes again before a 7, a chance of {}.{}",
            seat.odds.win_after(total).with_percent(1),
            seat.room_for_odds()
                .map_or(String::new(), |room| format!(" You may add up to {room} in odds.")),
        ),
    };
    let result = settled.map_or(String::new(), |Settlement { verdict, gain, .. }| {
        let result = match verdict {
            Verdict::Win => format!("You win {gain}."),
            Verdict::Lose => format!("You lose {}.", Money::NOTHING - gain),
            Verdict::Push => "For don't pass a 12 is a push (a tie): your stake comes back.".into(),
        };
        format!("\n  {result} Bankroll: {}.\n", seat.bankroll())
    });
    format!("  [{a}] [{b}] {total}: {meaning}{result}")
}

pub fn farewell(page: &mut Page, seat: &Seat) {
    let ((start, _), (_, expected)) = (&seat.history[0], &seat.history[seat.history.len() - 1]);
    let games = counted(seat.history.len() as u64 - 1, "game");
    page.say(format!(
        "You leave with {} after {games}, having started with {start}.",
        seat.bankroll()
    ));
    if seat.bet.is_some() {
        page.say(format!("That includes {} still on the table.", seat.bankroll() - seat.cash));
    }
    let expected_result = (expected.clone() - start.in_dollars()).decimal(2);
    page.say(format!(
        "Result: {}. Expected from the house edge on your bets: {}.",
        seat.bankroll() - *start,
        expected_result
            .strip_prefix('-')
            .map_or(format!("${expected_result}"), |loss| format!("-${loss}")),
    ));
    if seat.history.len() > 1 {
        page.gap();
        page.plot(&bankroll_graph(seat));
    }
}

fn bankroll_graph(seat: &Seat) -> Plot {
    let after_each = || (0..).zip(&seat.history);
    Plot::new("Your bankroll after each game", "game", Unit::Dollars)
        .trail("expected", '-', after_each().map(|(game, (_, expected))| (game, expected.value())))
        .line("bankroll", after_each().map(|(game, (money, _))| (game, money.in_dollars().value())))
}
