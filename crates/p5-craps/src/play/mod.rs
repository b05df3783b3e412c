//! A seat at the table: `p5-craps play`.

mod bets;
mod money;
mod narrate;
mod seat;

use dice_core::term::{Console, FacesFlag, Failure};
use dice_core::{Count, PairOfDice, Scripted, Seed, Sides};
use money::Money;
use seat::{Move, Seat};
use serde::Serialize;

use crate::exact::Odds;

/// Dollars to start with.
pub type Bankroll = Count<1_000_000_000>;

pub const USUAL_BANKROLL: Bankroll = Bankroll::of::<100>();

#[derive(Serialize)]
struct Json {
    seed: Seed,
    bankroll: Money,
}

pub fn sit_down(
    console: &mut Console,
    odds: &Odds,
    bankroll: Bankroll,
    faces: &FacesFlag,
) -> Result<(), Failure> {
    let seed = console.seed();
    let mut roller = faces.roller(seed, Sides::SIX)?;
    let mut seat = Seat::new(odds, Money::dollars(bankroll.get()));
    console.show(|page| {
        narrate::welcome(page, &seat);
        faces.show_source(page, seed);
        page.gap();
    })?;
    let parting = loop {
        if seat.is_broke() {
            break "You have nothing left to bet: stakes are whole dollars.\n";
        }
        let remark = match console
            .ask_move(&narrate::question(&seat), |answer| seat.read(answer))?
        {
            None | Some(Move::Quit) => break "",
            Some(Move::Roll) if !roller.can_roll(2) => {
                break "The faces from --faces have run out.\n";
            }
            Some(Move::Line(line, stake)) => {
                seat.bet_on(line, stake);
                narrate::line_bet(&seat, line, stake)
            }
            Some(Move::Odds(stake)) => {
                seat.add_odds(stake);
                narrate::odds_bet(&seat).unwrap_or_default()
            }
            Some(Move::Roll) => {
                // Thrown in the open first, since `CrapsGame` keeps its faces to itself.
                let mut pair = PairOfDice::default();
                pair.roll(&mut *roller);
                let mut thrown = Scripted::new(Sides::SIX, pair.faces()).map_err(Failure::usage)?;
                let point = seat.point();
                let settled = seat.roll(&mut thrown);
                narrate::roll(&seat, point, pair.faces(), settled)
            }
        };
        console.say(remark)?;
    };
    console.show(|page| {
        page.say(parting);
        narrate::farewell(page, &seat);
    })?;
    console.json(&Json { seed, bankroll: seat.bankroll() })
}
