//! The Den's fullest room, and its slowest floor to make.

use super::{
    Row,
    log::{FRAME_CYCLES, Log},
};
use anyhow::Result;

const FRAME_LINES: u32 = 262;

pub fn rows() -> Result<Vec<Row>> {
    let log = Log::shared()?;
    // Each of the Den's frames is timed as its tick, its drawing and its showing.
    let den_lines = |parts: usize| -> Result<u32> {
        let frames =
            log.timings("den")?.chunks(3).map(|frame| frame.iter().take(parts).sum::<u32>());
        Ok((frames.max().unwrap_or_default() * FRAME_LINES).div_ceil(FRAME_CYCLES))
    };
    let den_floor = log.heaviest("den floor")?.1.div_ceil(FRAME_CYCLES);
    Ok(vec![
        Row::new(
            "Busiest frame, Den, with 12 enemies and 40 shots",
            "lines",
            den_lines(3)?,
            200,
            150,
        ),
        Row::new("Its tick alone", "lines", den_lines(1)?, 105, 75),
        Row::new("A Den floor generated, worst seed", "frames", den_floor, 45, 20),
    ])
}
