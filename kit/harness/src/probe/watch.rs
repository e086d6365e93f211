//! The clock, and the breaches of the hardware's rules.

use crate::probe::beam::Beam;
use std::fmt;

/// A broken rule, by its number in docs/hardware.md.
#[derive(Clone, Debug)]
pub struct Breach {
    rule: u8,
    what: &'static str,
    cycle: u64,
    place: u32,
}

impl fmt::Display for Breach {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(
            out,
            "rule {}: {}, near ${:06X} in cycle {}",
            self.rule, self.what, self.place, self.cycle
        )
    }
}

pub struct Watch {
    pub beam: Beam,
    pub now: u64,
    /// The instruction being run.
    pub place: u32,
    /// Cycles for which a DMA or the Z80 has held that instruction up.
    pub stalled: u64,
    pub breaches: Vec<Breach>,
}

impl Watch {
    pub const fn new(pal: bool) -> Self {
        Self { beam: Beam { pal }, now: 0, place: 0, stalled: 0, breaches: Vec::new() }
    }

    /// Notes a breach unless `kept`.
    pub fn rule(&mut self, rule: u8, kept: bool, what: &'static str) {
        if !kept && self.breaches.iter().all(|breach| breach.what != what) {
            self.breaches.push(Breach { rule, what, cycle: self.now, place: self.place });
        }
    }

    pub const fn stall(&mut self, cycles: u64) {
        self.now += cycles;
        self.stalled += cycles;
    }
}
