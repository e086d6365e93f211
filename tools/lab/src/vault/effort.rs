//! Finds the Vaults that take the most work to make, for the benchmark to time on the 68000.

use super::{SEEDS, ranks};
use crate::costliest;
use anyhow::Result;
use rayon::prelude::*;
use rimefang::{
    dice::Seed,
    vault::{
        maze::{Maze, Season},
        series::Rank,
    },
};

/// A step of a route, which is flooded several times and traced twice, costs about as much as this
/// many rolls with the work that follows each.
const ROLLS_A_STEP: u32 = 12;

fn effort(seed: Seed, rank: Rank) -> u32 {
    let (mut maze, mut dice) = (Maze::default(), rank.dice(seed));
    maze.make(rank.plan(), &mut dice);
    let rolls = costliest::rolls_between(rank.dice(seed), dice);
    let steps = [Season::Frozen, Season::Thawed].map(|season| u32::from(maze.leg(season).length));
    rolls + ROLLS_A_STEP * (steps[0] + steps[1])
}

pub fn prove() -> Result<String> {
    let mut efforts = Vec::new();
    for rank in ranks() {
        let seeds = (0..SEEDS).into_par_iter().map(|seed| seed as u16);
        efforts.par_extend(seeds.map(|seed| (effort(Seed(seed), rank), seed, rank.number())));
    }
    costliest::check("vaults", efforts)
}
