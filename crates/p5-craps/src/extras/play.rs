//! A seat at the table: `p5-craps play`.

use dice_core::luck::Money;
use dice_core::term::{Console, FacesFlag, Failure};
use dice_core::{Count, PairOfDice, Seed, Sides};
use serde::Serialize;

use super::narrate;
use super::seat::{Bet, Move, Seat};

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
    bankroll: Bankroll,
    faces: &FacesFlag,
) -> Result<(), Failure> {
    let seed = console.seed();
    let mut roller = faces.roller(seed, Sides::SIX)?;
    let mut seat = Seat::new(Money::dollars(bankroll.get()));
    console.show(|page| {
        page.say(format!(
            "Welcome to the craps table. You have {}.\n{}",
            seat.cash(),
            narrate::rules()
        ));
        faces.show_source(page, seed);
        page.gap();
    })?;
    let parting = loop {
        if seat.ledger.bankroll() < Money::dollars(1) {
            break "You have nothing left to bet: stakes are whole dollars.\n";
        }
        let table = &mut |page: &mut _| narrate::table(page, &seat);
        let answer =
            console.ask_move_under(table, narrate::question(&seat), |answer| seat.read(answer))?;
        let remark = match answer {
            None => break "",
            Some(Move::Roll) if !roller.can_roll(2) => {
                break "The faces from --faces have run out.\n";
            }
            Some(Move::Help) => narrate::rules().into(),
            Some(Move::Line(line, stake)) => {
                seat.bet = Some(Bet { line, stake, odds: Money::NOTHING });
                narrate::line_bet(line, stake).into()
            }
            Some(Move::Odds(stake)) => {
                seat.bet = seat.bet.map(|bet| Bet { odds: bet.odds + stake, ..bet });
                narrate::odds_bet(&seat).unwrap_or_default().into()
            }
            Some(Move::Roll) => {
                let (mut pair, point) = (PairOfDice::default(), seat.point());
                pair.roll(&mut *roller);
                let settled = seat.roll(pair);
                narrate::roll(&seat, point, pair.faces(), settled)
            }
        };
        console.show(|page| page.write(remark))?;
    };
    console.show(|page| {
        page.say(parting);
        if seat.bet.is_some() {
            page.say(format!("You take back {} from the table.", seat.on_the_table()));
        }
        page.ledger(&seat.ledger);
    })?;
    console.json(&Json { seed, bankroll: seat.ledger.bankroll() })
}
