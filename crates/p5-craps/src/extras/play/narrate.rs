//! What the program says during play, for someone who has never played craps.

use dice_core::Sides;
use dice_core::term::{Page, Style, Text};

use super::bets::{Line, Payoff};
use super::money::Money;
use super::player::{Bet, Player, Settlement};
use crate::exact::CRAPS;

pub fn rules() -> String {
    let pass_edge = Line::Pass.house_edge().with_percent(2);
    let dont_edge = Line::DontPass.house_edge().with_percent(2);
    format!(
        "The shooter rolls the dice. On the first roll, 7 or 11 wins and 2, 3 or 12 loses. Any \
         other total is the point, which must be rolled again before a 7.\n\
         - pass 10 (p 10) bets $10 on the shooter. House edge {pass_edge}.\n\
         - dont 10 (d 10) bets against; a first 12 is a tie. House edge {dont_edge}.\n\
         - odds 20 (o 20) or odds max adds a fair bet, once there is a point.\n\
         - again repeats your last pass or dont bet; roll, or Enter, rolls the dice.\n\
         - ? shows this list; quit leaves the table."
    )
}

/// The last roll, beside the point, the bets and the bankroll.
pub fn table(page: &mut Page, player: &Player) {
    const MIN_STATUS_WIDTH: usize = 18;
    let point = player.point().map_or("off".into(), |point| point.to_string());
    let bets = player.bet().map_or("none".into(), describe_bet);
    let status = Text::from("\nPoint: ")
        + Style::Strong.on(point)
        + format!("\nBets: {bets}\nBankroll: ")
        + Style::You.on(player.ledger().bankroll());
    let draw_dice = |page: &mut Page| {
        if let Some(dice) = player.last_roll() {
            page.dice(&dice.faces(), Sides::SIX, Style::You);
        }
    };
    page.beside(draw_dice, MIN_STATUS_WIDTH, |page| page.write(status));
}

fn describe_bet(bet: Bet) -> String {
    let line_bet = format!("{} {}", bet.stake, bet.line.name());
    if bet.odds == Money::NOTHING { line_bet } else { format!("{line_bet}, {} odds", bet.odds) }
}

/// The moves that are allowed now.
pub fn question(player: &Player) -> &'static str {
    match player.bet() {
        None if player.last_bet().is_none() => "pass N, dont N, ? or quit",
        None => "again, pass N, dont N or quit",
        Some(_) if player.room_for_odds().is_some() => "roll (Enter), odds N or quit",
        Some(_) => "roll (Enter) or quit",
    }
}

pub fn line_bet(line: Line, stake: Money) -> String {
    let edge = line.house_edge().with_percent(2);
    format!("  {stake} on {}, which pays 1:1. House edge {edge}.", line.name())
}

pub fn odds_bet(player: &Player) -> Option<String> {
    let Bet { line, odds, .. } = player.bet()?;
    let point = player.point()?;
    let payout = line.odds_payout(point).to_string().replace('/', ":");
    let edge = line.odds_house_edge(point).percent(2);
    Some(format!("  {odds} in odds behind {}, which pay {payout}. House edge {edge}.", line.name()))
}

/// What a roll means, and what the player won or lost if it ended the game.
pub fn roll(
    player: &Player,
    point_before: Option<u32>,
    [first, second]: [u32; 2],
    settlement: Option<Settlement>,
) -> Text {
    let total = first + second;
    let shooter_won = settlement.map(|settlement| settlement.ending.won);
    let meaning = match (point_before, shooter_won) {
        (None, Some(true)) => "a natural, so the shooter wins at once.".into(),
        (None, Some(false)) => "craps, so the shooter loses at once.".into(),
        (None, None) => new_point(player, total),
        (Some(_), Some(true)) => "the point came again, so the shooter wins.".into(),
        (Some(_), Some(false)) => "a 7 came before the point, so the shooter loses.".into(),
        (Some(point), None) => format!("neither {point} nor 7, so nothing is decided."),
    };
    let line = Text::from(format!("  [{first}] [{second}] {total}: {meaning}"));
    let Some(Settlement { payoff, gain, .. }) = settlement else { return line };
    let result = match payoff {
        Payoff::Win => Style::You.on(format!("You win {gain}.")),
        Payoff::Lose => Style::Loss.on(format!("You lose {}.", Money::NOTHING - gain)),
        Payoff::Push => "For don't pass a 12 is a push (a tie): your stake comes back.".into(),
    };
    line + "\n  " + result + format!(" Bankroll: {}.\n", player.ledger().bankroll())
}

fn new_point(player: &Player, point: u32) -> String {
    let chance = CRAPS.win_after(point).with_percent(1);
    let mut text = format!(
        "that is the point. The shooter wins if {point} comes again before a 7, a chance of {chance}."
    );
    if let Some(room) = player.room_for_odds() {
        text += &format!(" You may add up to {room} in odds.");
    }
    text
}
