//! Playing craps with bets: `p5-craps play`.

mod bets;
mod ledger;
mod money;
mod moves;
mod narrate;
mod player;
mod stake;

use dice_core::term::{Console, FacesFlag, Failure, Page, Text};
use dice_core::{Count, PairOfDice, Roller, Seed, Sides};
use ledger::Ledger;
use money::Money;
use moves::Move;
use player::Player;
use serde::Serialize;

/// Dollars to start with.
pub type Bankroll = Count<1_000_000_000>;

/// The bankroll when none is given.
pub const BANKROLL: Bankroll = Bankroll::of::<100>();

#[derive(Serialize)]
struct Json {
    seed: Seed,
    bankroll: Money,
}

/// Plays, and then writes the picture and the JSON if they were asked for.
pub fn run(console: &mut Console, bankroll: Bankroll, faces: &FacesFlag) -> Result<(), Failure> {
    let ledger = session(console, bankroll, faces)?;
    let seed = console.seed();
    let caption =
        if faces.is_given() { "Dice from --faces".into() } else { format!("Seed {seed}") };
    let saved = console.save_graphs(|| vec![ledger.graph()], &caption);
    let printed = console.json(&Json { seed, bankroll: ledger.bankroll() });
    saved.and(printed)
}

/// Plays until the player stops, and returns the bankroll's history.
pub fn session(
    console: &mut Console,
    bankroll: Bankroll,
    faces: &FacesFlag,
) -> Result<Ledger, Failure> {
    let seed = console.seed();
    let mut roller = faces.roller(seed, Sides::SIX)?;
    let mut player = Player::new(Money::dollars(bankroll.get()));
    console.show(|page| {
        page.say(format!("Welcome to the craps table. You have {}.", player.cash()));
        page.say(narrate::rules());
        faces.show_source(page, seed);
        page.gap();
    })?;

    take_moves(console, &mut player, roller.as_mut())?;

    console.show(|page| {
        page.gap();
        if player.bet().is_some() {
            page.say(format!("You take back {} from the table.", player.on_the_table()));
        }
        player.ledger().write(page);
    })?;
    Ok(player.ledger().clone())
}

/// Asks for moves until the player quits, or the money or the given faces run out.
fn take_moves(
    console: &mut Console,
    player: &mut Player,
    roller: &mut dyn Roller,
) -> Result<(), Failure> {
    while player.ledger().bankroll() >= Money::dollars(1) {
        let mut draw_table = |page: &mut Page| narrate::table(page, player);
        let read_move = |answer: &str| moves::read(answer, player);
        let answer =
            console.ask_move_under(&mut draw_table, narrate::question(player), read_move)?;
        let Some(chosen) = answer else { return Ok(()) };
        if matches!(chosen, Move::Roll) && !roller.can_roll(2) {
            return console.say("The faces from --faces have run out.");
        }
        let description = make_move(chosen, player, roller);
        console.show(|page| page.write(description))?;
    }
    console.say("You have nothing left to bet: stakes are whole dollars.")
}

/// Makes the move, and returns what to tell the player.
fn make_move(chosen: Move, player: &mut Player, roller: &mut dyn Roller) -> Text {
    match chosen {
        Move::Help => narrate::rules().into(),
        Move::LineBet(line, stake) => {
            player.bet_on_line(line, stake);
            narrate::line_bet(line, stake).into()
        }
        Move::Odds(stake) => {
            player.add_odds(stake);
            narrate::odds_bet(player).unwrap_or_default().into()
        }
        Move::Roll => {
            let point_before = player.point();
            let mut dice = PairOfDice::default();
            dice.roll(roller);
            let settlement = player.play_roll(dice);
            narrate::roll(player, point_before, dice.faces(), settlement)
        }
    }
}
