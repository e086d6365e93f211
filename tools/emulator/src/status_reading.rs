//! Reads the status block out of work RAM.

use crate::status::{MAGIC, Status, fault_name};
use anyhow::{Result, ensure};
use std::{array, fmt, mem::offset_of};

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

    /// Says what has stopped, given the block some frames later and no tick between.
    pub fn hang(self, later: Self, frames: u32) -> String {
        match (later.magic == MAGIC, later.vblanks.wrapping_sub(self.vblanks) >= frames / 2) {
            (false, _) => {
                format!("hung, or is not Rimefang: no status block after {frames} frames")
            }
            (true, true) => format!("hung: no tick in {frames} frames, on screen {}", later.screen),
            (true, false) => {
                format!("hung: no tick in {frames} frames, and interrupts have stopped")
            }
        }
    }

    /// Fails with the fault's cause, place and seed, if there has been one.
    pub fn unless_faulted(self) -> Result<Self> {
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
