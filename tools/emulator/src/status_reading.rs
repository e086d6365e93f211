//! Reads the status block out of work RAM.

use crate::status::{MAGIC, Status, fault_name};
use anyhow::{Result, bail, ensure};
use std::{array, fmt, mem::offset_of};

/// A game that ticks no more for this many frames has hung.
const PATIENCE: u32 = 300;

impl Status {
    /// `byte` gives the byte at an offset into the block.
    pub fn read(byte: impl Fn(usize) -> u8) -> Self {
        macro_rules! bytes {
            ($field:ident) => {
                array::from_fn(|index| byte(offset_of!(Status, $field) + index))
            };
        }
        Self {
            magic: bytes!(magic),
            screen: u16::from_be_bytes(bytes!(screen)),
            fault: u16::from_be_bytes(bytes!(fault)),
            vblanks: u32::from_be_bytes(bytes!(vblanks)),
            ticks: u32::from_be_bytes(bytes!(ticks)),
            lag_frames: u16::from_be_bytes(bytes!(lag_frames)),
            busiest_lines: u16::from_be_bytes(bytes!(busiest_lines)),
            score: u16::from_be_bytes(bytes!(score)),
            seed: u16::from_be_bytes(bytes!(seed)),
            digest_wanted: u32::from_be_bytes(bytes!(digest_wanted)),
            digest: u32::from_be_bytes(bytes!(digest)),
            report: bytes!(report),
        }
    }

    /// Runs video frames, each of which gives the block after it, until the game has ticked since
    /// `self`. A fault or a hang is an error that gives the cause.
    pub fn next_tick(self, mut frame: impl FnMut() -> Result<Self>) -> Result<Self> {
        let mut now = self;
        for _ in 0..PATIENCE {
            now = frame()?.unless_faulted()?;
            if now.magic == MAGIC && now.ticks != 0 && now.ticks != self.ticks {
                return Ok(now);
            }
        }
        ensure!(
            now.magic == MAGIC,
            "hung, or is not Rimefang: no status block after {PATIENCE} frames"
        );
        ensure!(
            now.vblanks.wrapping_sub(self.vblanks) >= PATIENCE / 2,
            "hung: no tick in {PATIENCE} frames, and interrupts have stopped"
        );
        bail!("hung: no tick in {PATIENCE} frames, on screen {}", now.screen)
    }

    /// Fails with the fault's cause, place and seed, if there has been one.
    fn unless_faulted(self) -> Result<Self> {
        let report = String::from_utf8_lossy(&self.report);
        let report = report.trim_end_matches('\0').replace('\n', ": ");
        let cause = if report.is_empty() { fault_name(self.fault) } else { &report };
        ensure!(
            self.magic != MAGIC || self.fault == 0,
            "crashed: {cause} (fault ${:X}, seed {:04X})",
            self.fault,
            self.seed
        );
        Ok(self)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { screen, vblanks, ticks, lag_frames, busiest_lines, score, seed, .. } = self;
        write!(
            out,
            "screen {screen}, seed {seed:04X}, score {score}, {ticks} ticks in {vblanks} vblanks, "
        )?;
        write!(out, "{lag_frames} lag frames, busiest frame {busiest_lines} lines")
    }
}
