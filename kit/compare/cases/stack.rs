//! Locals that can share the stack, and calls that the search for its depth must follow.
//! `compare` checks in every case that the stack goes no deeper than the linker found.

#[path = "support.rs"]
mod support;

use core::hint::black_box;
use support::mix;

#[inline(always)]
fn with_room<const BYTES: usize>(seed: u32) -> u32 {
    let mut room = [seed as u8; BYTES];
    black_box(&mut room)[seed as usize % BYTES] = 1;
    room[BYTES - 1] as u32 + BYTES as u32
}

/// Eight arms, of which one runs.
pub fn t0(seed: u32) -> u32 {
    match seed % 8 {
        0 => with_room::<9000>(seed),
        1 => with_room::<9001>(seed),
        2 => with_room::<9002>(seed),
        3 => with_room::<9003>(seed),
        4 => with_room::<9004>(seed),
        5 => with_room::<9005>(seed),
        6 => with_room::<9006>(seed),
        _ => with_room::<9007>(seed),
    }
}

/// Locals whose lives overlap in part, across a loop, and with alignments of their own.
pub fn t1(seed: u32) -> u32 {
    #[repr(align(16))]
    struct Aligned([u8; 5]);
    let mut outer = [seed; 20];
    let mut hash = 0;
    for turn in 0..6 {
        let mut first = [turn as u8; 33];
        black_box((&mut first, &mut outer));
        if (seed >> turn) & 1 == 0 {
            let mut aligned = Aligned([7; 5]);
            hash = mix(hash, black_box(&raw mut aligned) as usize as u32 % 16);
            hash = mix(hash, with_room::<100>(hash) + u32::from(aligned.0[4]));
        } else {
            hash = mix(hash, with_room::<61>(hash) ^ with_room::<200>(!hash));
        }
        hash = first.iter().fold(hash, |hash, &byte| mix(hash, byte.into()));
    }
    outer.into_iter().fold(hash, mix)
}

trait Game {
    fn play(&self, seed: u32) -> u32;
    fn score(&self, seed: u32) -> u32;
}

struct Guest<const BYTES: usize>;

impl<const BYTES: usize> Game for Guest<BYTES> {
    fn play(&self, seed: u32) -> u32 {
        with_room::<BYTES>(seed)
    }

    fn score(&self, seed: u32) -> u32 {
        seed ^ BYTES as u32
    }
}

struct Host;

#[inline(never)]
fn guest(seed: u32) -> &'static dyn Game {
    match seed % 3 {
        0 => &Guest::<10>,
        1 => &Guest::<3000>,
        _ => &Guest::<6000>,
    }
}

impl Game for Host {
    fn play(&self, seed: u32) -> u32 {
        let kept = black_box([seed as u8; 4000]);
        guest(seed).play(seed) + u32::from(black_box(&kept)[9])
    }

    fn score(&self, seed: u32) -> u32 {
        guest(seed).score(seed) + 1
    }
}

/// A game that hosts others through the trait that it is called by, which is no recursion.
pub fn t2(seed: u32) -> u32 {
    let game = *black_box(&[&Host as &dyn Game, &Guest::<20>][seed as usize / 2 % 2]);
    mix(game.play(seed), game.score(seed))
}

/// A function that comes from RAM.
pub fn t3(seed: u32) -> u32 {
    static mut HANDLERS: [fn(u16, u16) -> u32; 2] =
        [|a, b| with_room::<500>((a ^ b).into()), |a, b| (a & b).into()];
    let handlers = unsafe { *black_box(&raw mut HANDLERS) };
    handlers[seed as usize % 2](seed as u16, 77)
}
