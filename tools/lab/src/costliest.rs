//! The lists of seeds that take the most work, for the benchmark to time on the 68000.

use anyhow::{Result, ensure};
use rimefang::dice::Dice;
use std::{cmp::Reverse, fs};

/// Effort is an estimate, so the benchmark times several.
const KEPT: usize = 16;

/// The rolls that take one state of the dice to a later one.
pub fn rolls_between(mut before: Dice, after: Dice) -> u32 {
    std::iter::from_fn(|| (before != after).then(|| before.roll())).count() as u32
}

/// Fails unless the benchmark's list of `what` holds the greatest of these efforts, each of which
/// comes with its seed and its number.
pub fn check(what: &str, mut efforts: Vec<(u32, u16, u8)>) -> Result<String> {
    efforts.sort_unstable_by_key(|&(effort, seed, number)| (Reverse(effort), seed, number));
    let lines =
        efforts[..KEPT].iter().map(|(_, seed, number)| format!("    ({seed:#06X}, {number}),\n"));
    let list = format!("[\n{}]\n", lines.collect::<String>());
    let path = format!("tests/roms/bench/costliest-{what}.txt");
    let stored = fs::read_to_string(rimekit_toolchain::root().join(&path))?;
    ensure!(stored == list, "{path} is out of date; it should read:\n{list}");
    Ok(format!("The benchmark times the {KEPT} costliest of {} {what}.", efforts.len()))
}
