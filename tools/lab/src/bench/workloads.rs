//! The work that SGDK was measured on.

use super::{
    Row,
    log::{FRAME_CYCLES, Log},
};
use anyhow::{Context, Result};

pub fn rows() -> Result<Vec<Row>> {
    let log = Log::of("workloads")?;
    for sum in ["05419", "20473"] {
        log.timings(sum).context("the sprites did not end where SGDK's did")?;
    }
    let idle = log.mean("idle")?;
    let boot = log.timings("boot")?[0].div_ceil(FRAME_CYCLES);
    Ok(vec![
        Row::cycles(
            "79 moving, animated sprites: the whole frame",
            log.mean("79")?,
            32_700,
            21_800,
            "65519; low-level calls 26337",
        ),
        Row::cycles(
            "The same with 20",
            log.mean("20")?,
            10_100,
            6_800,
            "20392; low-level calls 10199",
        ),
        Row::cycles(
            "79 sprites, moved first and drawn after",
            log.mean("79 apart")?,
            32_700,
            21_800,
            "",
        ),
        Row::cycles(
            "20 sprites, moved first and drawn after",
            log.mean("20 apart")?,
            10_100,
            6_800,
            "",
        ),
        Row::cycles(
            "One ready 32-pixel column into the plane",
            log.mean("column")? - idle,
            2_750,
            1_800,
            "5508",
        ),
        Row::cycles("An idle frame: interrupt, two pads, empty queue", idle, 1_700, 900, "3576"),
        Row {
            peer: "24.6",
            ..Row::new("Reset to main, all memory cleared", "frames", boot, 10, 6)
        },
    ])
}
