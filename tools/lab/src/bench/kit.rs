//! The kit's ordinary calls, on the work that SGDK was measured on.

use super::{
    Row,
    log::{FRAME_CYCLES, Log},
};
use anyhow::{Context, Result};

/// The same loop in C, by GCC 12 at `-O3`. docs/speed.md has its text.
const MULTIPLIES_IN_C: u32 = 28_823;

pub fn rows() -> Result<Vec<Row>> {
    let log = Log::of_kit()?;
    for sum in ["45998", "20473"] {
        log.timings(sum).context("the actors did not end where SGDK's did")?;
    }
    let (mixed, swarm, idle) = (log.mean("mixed")?, log.mean("swarm")?, log.mean("idle")?);
    let (column, ripple) = (log.mean("column")? - idle, log.mean("ripple")? - idle);
    let multiplies = (100 * log.heaviest("multiplies")?.1).div_ceil(MULTIPLIES_IN_C);
    let boot = log.timings("boot")?[0].div_ceil(FRAME_CYCLES);
    Ok(vec![
        Row::new("The mixed scene", "cycles", mixed, 31_600)
            .goal(25_000)
            .peer("SGDK 63322; C written for it 37806"),
        Row::new("79 sprites, moved first and then drawn", "cycles", swarm, 28_000)
            .goal(24_000)
            .peer("SGDK 79009"),
        Row::new("A column of 4 x 28 cells into the plane", "cycles", column, 2_750)
            .goal(1_900)
            .peer("SGDK 5794"),
        Row::new("An idle frame", "cycles", idle, 1_700).goal(1_000).peer("SGDK 4145"),
        Row::unbudgeted("Scroll by line, with 64 lines rippling", "cycles", ripple),
        Row::new("A loop of `fixed`'s 16-bit multiplies", "% of C", multiplies, 110).goal(100),
        Row::new("Reset to `main`", "frames", boot, 10).goal(6).peer("SGDK 24.6"),
    ])
}
