//! Follows a running game by its status block.

use anyhow::{Result, bail, ensure};
pub use rimekit_formats::status::*;

/// A game that ticks no more for this many frames has hung.
const PATIENCE: u32 = 300;

/// Runs video frames, each of which gives the block after it, until the game has ticked since
/// `before`. A fault or a hang is an error that gives the cause.
pub(crate) fn next_tick(
    before: Status,
    mut frame: impl FnMut() -> Result<Status>,
) -> Result<Status> {
    let mut now = before;
    for _ in 0..PATIENCE {
        now = unless_faulted(frame()?)?;
        if now.magic == MAGIC && now.ticks != 0 && now.ticks != before.ticks {
            return Ok(now);
        }
    }
    ensure!(
        now.magic == MAGIC,
        "hung, or was not built with Rimekit: no status block after {PATIENCE} frames"
    );
    ensure!(
        now.vblanks.wrapping_sub(before.vblanks) >= PATIENCE / 2,
        "hung: no tick in {PATIENCE} frames, and interrupts have stopped"
    );
    bail!("hung: no tick in {PATIENCE} frames, on screen {}", now.screen)
}

/// Fails with the fault's cause, place and seed, if there has been one.
fn unless_faulted(status: Status) -> Result<Status> {
    let report = String::from_utf8_lossy(&status.report);
    let report = report.trim_end_matches('\0').replace('\n', ": ");
    let cause = if report.is_empty() { fault_name(status.fault) } else { &report };
    ensure!(
        status.magic != MAGIC || status.fault == 0,
        "crashed: {cause} (fault ${:X}, seed {:04X})",
        status.fault,
        status.seed
    );
    Ok(status)
}
