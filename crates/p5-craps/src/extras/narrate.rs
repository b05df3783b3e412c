//! What the table says, for someone who has never played.

use dice_core::luck::Money;
use dice_core::term::Page;

use super::bets::{Line, Verdict};
use super::seat::{Bet, Seat, Settlement};
use crate::simulator::CRAPS;

pub fn welcome(page: &mut Page, seat: &Seat) {
    let [pass, dont] = [Line::Pass, Line::DontPass].map(|line| line.house_edge().with_percent(2));
    page.say(format!("Welcome to the craps table. You have {}.", seat.cash()));
    page.say(
        "On the first roll, 7 or 11 wins for the shooter and 2, 3 or 12 loses. Any other total is \
         the point, which the shooter must roll again before a 7.",
    );
    page.say(format!("- pass 10 bets $10 on the shooter. House edge {pass}."));
    page.say(format!("- dont 10 bets against; a first 12 is a tie. House edge {dont}."));
    page.say("- odds 20 backs either bet once there is a point, and pays the true odds.");
    page.say("- roll, or an empty line, throws the dice; quit leaves the table.");
}

pub fn question(seat: &Seat) -> String {
    match (seat.bet, seat.point()) {
        (None, _) => format!("You have {}. pass N, dont N or quit", seat.cash()),
        (_, None) => "roll (Enter) or quit".into(),
        (_, Some(point)) => {
            let odds = if seat.room_for_odds().is_some() { ", odds N" } else { "" };
            format!("Point {point}. roll (Enter){odds} or quit")
        }
    }
}

pub fn line_bet(line: Line, stake: Money) -> String {
    let edge = line.house_edge().with_percent(2);
    format!("  {stake} on {}, which pays 1:1. House edge {edge}.", line.name())
}

pub fn odds_bet(seat: &Seat) -> Option<String> {
    let Bet { line, odds, .. } = seat.bet?;
    let (pays, edge) = line.odds_terms(seat.point()?);
    let (line, pays, edge) = (line.name(), pays.to_string().replace('/', ":"), edge.percent(2));
    Some(format!("  {odds} in odds behind {line}, which pay {pays}. House edge {edge}."))
}

/// `point` is the one that stood before the roll.
pub fn roll(
    seat: &Seat,
    point: Option<u32>,
    [a, b]: [u32; 2],
    settled: Option<Settlement>,
) -> String {
    let total = a + b;
    let meaning = match (point, settled.as_ref().map(|settled| settled.ending.won())) {
        (None, Some(true)) => "a natural, so the shooter wins at once.".into(),
        (None, Some(false)) => "craps, so the shooter loses at once.".into(),
        (Some(_), Some(true)) => "the point is made, so the shooter wins.".into(),
        (Some(_), Some(false)) => "seven out, so the shooter loses.".into(),
        (Some(point), None) => format!("neither {point} nor 7, so nothing is decided."),
        (None, None) => format!(
            "that is the point. The shooter wins if {total} comes again before a 7, a chance of {}.{}",
            CRAPS.win_after(total).with_percent(1),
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
        format!("\n  {result} Bankroll: {}.\n", seat.ledger.bankroll())
    });
    format!("  [{a}] [{b}] {total}: {meaning}{result}")
}
