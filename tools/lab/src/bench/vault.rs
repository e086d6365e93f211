//! The slowest Vault to make.

use super::{
    Row,
    log::{FRAME_CYCLES, Log},
};
use anyhow::Result;

pub fn rows() -> Result<Vec<Row>> {
    let frames = Log::of("vault")?.heaviest("vault")?.1.div_ceil(FRAME_CYCLES);
    Ok(vec![Row::new("A Vault made, worst seed", "frames", frames, 45, 20)])
}
