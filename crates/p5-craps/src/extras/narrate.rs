//! What the table says, for someone who has never played.

use dice_core::Sides;
use dice_core::luck::{Money, Payoff};
use dice_core::term::{Page, Style, Text};

use super::bets::Line;
use super::seat::{Bet, Seat, Settlement};
use crate::simulator::CRAPS;

pub fn rules() -> String {
    let [pass, dont] = [Line::Pass, Line::DontPass].map(|line| line.house_edge().with_percent(2));
    format!(
        "On the first roll, 7 or 11 wins for the shooter and 2, 3 or 12 loses. Any other total is \
         the point, which the shooter must roll again before a 7.\n\
         - pass 10 (p 10) bets $10 on the shooter. House edge {pass}.\n\
         - dont 10 (d 10) bets against; a first 12 is a tie. House edge {dont}.\n\
         - odds 20 (o 20) or odds max backs either bet on a point, at the true odds.\n\
         - again repeats the last line bet; roll, or an empty line, throws the dice.\n\
         - ? shows this list; quit leaves the table."
    )
}

/// The last dice, beside the point, the bets and the bankroll.
pub fn table(page: &mut Page, seat: &Seat) {
    let point = seat.point().map_or("off".into(), |point| point.to_string());
    let bets = seat.bet.map_or("none".into(), |Bet { line, stake, odds }| {
        let odds = if odds > Money::NOTHING { format!(", {odds} odds") } else { String::new() };
        format!("{stake} {}{odds}", line.name())
    });
    let standing =
        Text::from("\nPoint: ") + Style::Strong.on(point) + format!("\nBets: {bets}\nBankroll: ");
    page.beside(
        |page| seat.dice.iter().for_each(|dice| page.dice(&dice.faces(), Sides::SIX, Style::You)),
        18,
        |page| page.write(standing + Style::You.on(seat.ledger.bankroll())),
    );
}

pub fn question(seat: &Seat) -> &'static str {
    match seat.bet {
        None if seat.last_bet.is_none() => "pass N, dont N, ? or quit",
        None => "again, pass N, dont N or quit",
        Some(_) if seat.room_for_odds().is_some() => "roll (Enter), odds N or quit",
        Some(_) => "roll (Enter) or quit",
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
) -> Text {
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
    let line = Text::from(format!("  [{a}] [{b}] {total}: {meaning}"));
    let Some(Settlement { payoff, gain, .. }) = settled else { return line };
    let result = match payoff {
        Payoff::Win => Style::You.on(format!("You win {gain}.")),
        Payoff::Lose => Style::Loss.on(format!("You lose {}.", Money::NOTHING - gain)),
        _ => "For don't pass a 12 is a push (a tie): your stake comes back.".into(),
    };
    line + "\n  " + result + format!(" Bankroll: {}.\n", seat.ledger.bankroll())
}
