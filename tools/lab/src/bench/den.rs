//! The Den's fullest room, and its slowest floor to make.

use super::{
    Row,
    log::{FRAME_CYCLES, Log},
};
use anyhow::{Context, Result};

const FRAME_LINES: u32 = 262;

pub fn rows() -> Result<Vec<Row>> {
    let log = Log::of("den")?;
    // Each of the Den's frames is timed as its tick, its drawing and its showing.
    let lines = |name: &str, parts: usize| -> Result<u32> {
        let frames = log.runs(name).flat_map(|fight| fight.chunks(3));
        let most = frames.map(|frame| frame.iter().take(parts).sum::<u32>()).max();
        Ok((most.with_context(|| format!("`{name}` was not timed"))? * FRAME_LINES)
            .div_ceil(FRAME_CYCLES))
    };
    let den_floor = log.heaviest("den floor")?.1.div_ceil(FRAME_CYCLES);
    Ok(vec![
        Row::new(
            "Busiest frame, Den, with 12 enemies and 40 shots",
            "lines",
            lines("den", 3)?,
            200,
            150,
        ),
        Row::new("Its tick alone", "lines", lines("den", 1)?, 105, 75),
        Row::new(
            "The same frame, with eight items drawn by lot",
            "lines",
            lines("den build", 3)?,
            200,
            150,
        ),
        Row::new("Its tick alone", "lines", lines("den build", 1)?, 105, 75),
        Row::new("A Den floor generated, worst seed", "frames", den_floor, 45, 20),
    ])
}
