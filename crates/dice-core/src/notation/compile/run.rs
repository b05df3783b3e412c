//! Running a program step by step.

use super::hand::{Hand, Scratch};
use super::program::{Program, Step};
use crate::Seeded;
use crate::notation::bounds::Bounds;
use crate::simulate::Tally;

/// Takes the steps from `next` up to a pool of dice, which it leaves for the caller to roll.
/// `None` at the end of the trial.
#[inline(always)]
pub fn advance<'a>(
    steps: &'a [Step],
    next: &mut usize,
    cells: &mut [i64],
    room: &mut Scratch,
) -> Option<&'a Hand> {
    loop {
        let step = steps.get(*next)?;
        *next += 1;
        match *step {
            Step::Roll(ref hand) => return Some(hand),
            Step::Group(ref items, ref asked) => {
                room.members.clear();
                room.members.extend(items.iter().map(|&item| cells[item]));
                asked.answer(&mut room.members, &mut cells[asked.cells.clone()]);
            }
            Step::Unary(unary, from, to) => cells[to] = unary.apply(cells[from]),
            Step::Binary(operator, a, b, to) => cells[to] = operator.apply(cells[a], cells[b]),
            Step::Copy(from, to) => cells[to] = cells[from],
            Step::Jump(to) => *next = to,
            Step::JumpIfZero(test, to) if cells[test] == 0 => *next = to,
            Step::JumpIfZero(..) => {}
        }
    }
}

pub fn play(program: &Program, roller: &mut Seeded, trials: u64, tally: &mut Tally) {
    let (steps, mut cells, mut room) =
        (&program.steps[..], program.cells.clone(), Scratch::default());
    if let Some((hand, bounds)) = program.lone_hand() {
        // The result then depends on one number, so the other steps are taken once for each value.
        let dice = cells[hand.count];
        let values =
            count(bounds, trials, &mut |block| hand.roll_many(dice, roller, block, &mut room));
        tally.record_all(Vec::from_iter(values.into_iter().map(|(value, times)| {
            cells[hand.asked.cells.start] = value + cells[hand.onto];
            advance(steps, &mut 1, &mut cells, &mut room);
            (cells[program.result], times)
        })));
    } else {
        let results = count(program.bounds, trials, &mut |block| {
            play_block(program, roller, &mut cells, &mut room, block);
        });
        tally.record_all(results);
    }
}

#[inline(never)]
fn play_block(
    program: &Program,
    roller: &mut Seeded,
    cells: &mut [i64],
    room: &mut Scratch,
    results: &mut [i64],
) {
    for result in results {
        let mut next = 0;
        while let Some(hand) = advance(&program.steps, &mut next, cells, room) {
            hand.roll(roller, cells, room);
        }
        *result = cells[program.result];
    }
}

/// Has `fill` make so many values, a block at a time, and returns each with how often it came.
fn count(bounds: Bounds, trials: u64, fill: &mut dyn FnMut(&mut [i64])) -> Vec<(i64, u64)> {
    const BLOCK: usize = 256;
    // Values are counted in an array, unless it would be mostly empty. Then they are listed.
    let width = Some(bounds.high.abs_diff(bounds.low) + 1).filter(|&width| width <= 4 * trials);
    let (mut counts, mut listed) = (vec![0u32; width.unwrap_or(0) as usize], Vec::new());
    let mut block = [0; BLOCK];
    for done in (0..trials as usize).step_by(BLOCK) {
        let block = &mut block[..BLOCK.min(trials as usize - done)];
        fill(block);
        for &value in &*block {
            match counts.get_mut(value.wrapping_sub(bounds.low) as usize) {
                Some(count) => *count = count.wrapping_add(1),
                None => listed.push(value),
            }
        }
    }
    listed.sort_unstable();
    let counted = (bounds.low..).zip(counts).filter(|&(_, times)| times > 0);
    let listed = listed.chunk_by(i64::eq).map(|alike| (alike[0], alike.len() as u64));
    counted.map(|(value, times)| (value, times.into())).chain(listed).collect()
}
