//! The pieces of the loops that expressions are timed against, as a good programmer would write them.

use rand::RngExt;
pub use rand_pcg::Pcg64Dxsm as Generator;

#[inline(always)]
pub fn d<const SIDES: u32>(generator: &mut Generator) -> u32 {
    generator.random_range(1..=SIDES)
}

#[inline(always)]
pub fn sum(count: u32, mut die: impl FnMut() -> u32) -> u32 {
    (0..count).map(|_| die()).sum()
}

#[inline(always)]
pub fn exploding<const SIDES: u32>(generator: &mut Generator) -> u32 {
    let mut total = 0;
    for _ in 0..10 {
        let face = d::<SIDES>(generator);
        total += face;
        if face != SIDES {
            break;
        }
    }
    total
}

/// The best few are kept in order as they come, which is several times faster than sorting.
#[inline(always)]
pub fn best<const KEPT: usize>(count: u32, mut die: impl FnMut() -> u32) -> u32 {
    let mut best = [0; KEPT];
    for _ in 0..count {
        let mut face = die();
        for kept in &mut best {
            (*kept, face) = (face.max(*kept), face.min(*kept));
        }
    }
    best.iter().sum()
}

#[inline(always)]
pub fn drop_lowest(count: u32, mut die: impl FnMut() -> u32) -> u32 {
    let mut total = 0;
    let mut lowest = u32::MAX;
    for _ in 0..count {
        let face = die();
        total += face;
        lowest = lowest.min(face);
    }
    total - lowest
}

#[inline(always)]
pub fn most_alike<const SIDES: usize>(count: u32, mut die: impl FnMut() -> u32) -> u32 {
    let mut seen = [0u8; SIDES];
    let mut most = 0;
    for _ in 0..count {
        let times = &mut seen[die() as usize - 1];
        *times += 1;
        most = most.max(*times);
    }
    most.into()
}

/// How many times `succeeds` is called until it returns true.
#[inline(always)]
pub fn tries_until(mut succeeds: impl FnMut() -> bool) -> u32 {
    let mut tries = 1;
    while !succeeds() {
        tries += 1;
    }
    tries
}
