//! Finds the floors that take the most work to make.

use crate::costliest;
use anyhow::Result;
use rayon::prelude::*;
use rimefang::{
    den::floor::{FLOORS, Floor},
    den::streams::Stream,
    dice::Seed,
};

/// Effort is counted in rolls of the dice. A layout that is thrown away costs about this many more
/// than it rolls, since it rejects most plots without a roll.
const ROLLS_A_RETRY: u32 = 100;

fn effort(seed: Seed, number: u8) -> u32 {
    let before = Stream::Layout.of_floor(seed, number);
    let (mut floor, mut dice) = (Floor::default(), before);
    floor.grow(number, &mut dice);
    costliest::rolls_between(before, dice) + ROLLS_A_RETRY * u32::from(floor.retries)
}

pub fn prove() -> Result<String> {
    let floors = |seed| (1..=FLOORS).map(move |number| (effort(Seed(seed), number), seed, number));
    costliest::check("floors", (0..=u16::MAX).into_par_iter().flat_map_iter(floors).collect())
}
