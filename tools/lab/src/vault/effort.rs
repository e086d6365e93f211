//! Finds the Vaults that take the most work to make, for the benchmark to time on the 68000.

use super::{SEEDS, ranks};
use anyhow::{Result, ensure};
use rayon::prelude::*;
use rimefang::{
    den::vault::{
        maze::{Maze, Season},
        series::Rank,
    },
    dice::Seed,
};
use std::{cmp::Reverse, fs};

const LIST: &str = "tests/roms/bench/costliest-vaults.txt";
/// Effort is an estimate, so the benchmark times several.
const KEPT: usize = 16;
/// A step of a route, which is flooded several times and traced twice, costs about as much as this
/// many rolls with the work that follows each.
const ROLLS_A_STEP: u32 = 12;

fn effort(seed: Seed, rank: Rank) -> u32 {
    let (mut maze, mut dice) = (Maze::default(), rank.dice(seed));
    let mut counted = dice;
    maze.make(rank.plan(), &mut dice);
    let rolls = std::iter::from_fn(|| (counted != dice).then(|| counted.roll())).count();
    let steps = [Season::Frozen, Season::Thawed].map(|season| u32::from(maze.leg(season).length));
    rolls as u32 + ROLLS_A_STEP * (steps[0] + steps[1])
}

pub fn prove() -> Result<String> {
    let mut efforts = Vec::new();
    for rank in ranks() {
        let seeds = (0..SEEDS).into_par_iter().map(|seed| seed as u16);
        efforts
            .par_extend(seeds.map(|seed| (Reverse(effort(Seed(seed), rank)), seed, rank.number())));
    }
    efforts.sort_unstable();
    let lines =
        efforts[..KEPT].iter().map(|(_, seed, number)| format!("    ({seed:#06X}, {number}),\n"));
    let list = format!("[\n{}]\n", lines.collect::<String>());
    let stored = fs::read_to_string(rimefang_toolchain::root().join(LIST))?;
    ensure!(stored == list, "{LIST} is out of date; it should read:\n{list}");
    Ok(format!("The benchmark times the {KEPT} costliest of {} Vaults.", efforts.len()))
}
