//! Reading a player's answer, and checking that the move is allowed.

use dice_core::text::quoted;

use super::bets::Line;
use super::money::Money;
use super::player::Player;
use super::stake::StakeError;

/// Something that the player may do now.
#[derive(Clone, Copy)]
pub enum Move {
    LineBet(Line, Money),
    Odds(Money),
    Roll,
    Help,
}

#[derive(Debug, thiserror::Error)]
pub enum MoveError {
    #[error("{} is not a move; type pass 10, dont 10, odds 20, roll, ? or quit", quoted(.0))]
    Unknown(String),
    #[error(transparent)]
    Stake(#[from] StakeError),
    #[error("that is over the odds limit, which is {0} in all for this bet and point")]
    OverOddsLimit(Money),
    #[error("you already have a line bet, and it stays until this game ends")]
    AlreadyBet,
    #[error("odds are added to a line bet, and only once there is a point")]
    NoPoint,
    #[error("you have no bet on the table; bet first, as in `pass 10` or `dont 10`")]
    NoBet,
}

pub fn read(answer: &str, player: &Player) -> Result<Move, MoveError> {
    let text = answer.to_lowercase().replace(['\'', '’'], "");
    let end_of_word = text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len());
    let (word, rest) = text.split_at(end_of_word);
    match (word, rest.trim()) {
        ("", "?") | ("help", "") => Ok(Move::Help),
        ("roll" | "r" | "", "") if player.bet().is_none() => Err(MoveError::NoBet),
        ("roll" | "r" | "", "") => Ok(Move::Roll),
        ("again" | "a", "") => repeat_bet(player),
        ("pass" | "p", stake) => line_bet(Line::Pass, stake, player),
        ("dont" | "dontpass" | "d", stake) => {
            line_bet(Line::DontPass, stake.trim_start_matches("pass"), player)
        }
        ("odds" | "o", stake) => odds_bet(stake, player),
        _ => Err(MoveError::Unknown(answer.into())),
    }
}

fn line_bet(line: Line, stake: &str, player: &Player) -> Result<Move, MoveError> {
    if player.bet().is_some() {
        return Err(MoveError::AlreadyBet);
    }
    Ok(Move::LineBet(line, player.cash().stake(stake)?))
}

fn repeat_bet(player: &Player) -> Result<Move, MoveError> {
    if player.bet().is_some() {
        return Err(MoveError::AlreadyBet);
    }
    let last = player.last_bet().ok_or(MoveError::NoBet)?;
    if last.stake > player.cash() {
        return Err(StakeError::TooHigh(player.cash()).into());
    }
    Ok(Move::LineBet(last.line, last.stake))
}

/// A stake that is too high gets the reason that applies first: the limit, or the player's cash.
fn odds_bet(stake: &str, player: &Player) -> Result<Move, MoveError> {
    let limit = player.odds_limit().ok_or(MoveError::NoPoint)?;
    let room = player.room_for_odds().unwrap_or(Money::NOTHING);
    if player.cash().whole_dollars() <= room.whole_dollars() {
        return Ok(Move::Odds(player.cash().stake(stake)?));
    }
    match room.stake(stake) {
        Ok(stake) => Ok(Move::Odds(stake)),
        Err(StakeError::TooHigh(_)) => Err(MoveError::OverOddsLimit(limit)),
        Err(error) => Err(error.into()),
    }
}
