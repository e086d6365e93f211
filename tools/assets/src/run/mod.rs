//! Run's tables and patterns.
//!
//! No table can make an unfair course: phrases and patterns are proved at every speed that is
//! accepted here, and a stage only chooses among them.

mod classic;
mod hunt;
mod missions;
mod patterns;

use anyhow::Result;
use rimekit_build::res::{Res, Row};
use std::path::Path;

const SCENERIES: [&str; 6] = ["Forest", "Dunes", "Cavern", "Glacier", "Sea", "Peak"];
const SPEEDS: [f64; 5] = [3.0, 3.5, 4.0, 4.5, 5.0];

pub fn compile(res: &Res, out: &Path) -> Result<()> {
    classic::compile(res, out)?;
    hunt::compile(res, &patterns::compile(res, out)?, out)?;
    missions::compile(res, out)
}

/// The place of a row's speed among those that are proved.
fn pace(row: &Row) -> Result<usize> {
    let speed = row.decimal("speed", 0.0..=99.0)?;
    let unproved =
        || row.fault("speed", format!("courses are proved only at {SPEEDS:?}, not at {speed}"));
    SPEEDS.iter().position(|&proved| proved == speed).ok_or_else(unproved)
}

/// What a ghost knows a table by. The sum of a source must never change, or stored ghosts are lost.
fn sum(source: &str) -> u16 {
    source.bytes().fold(0, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()))
}
