//! Two pads, and the rules for reading them.

use crate::{PadKind, probe::watch::Watch};

const SELECT: u8 = 0x40;
/// Two microseconds.
const SETTLE_CYCLES: u64 = 16;
/// A pause this long ends one reading of a pad.
const READING_CYCLES: u64 = 1000;
/// Two milliseconds, after which any six-button pad has started its count again.
const REST_CYCLES: u64 = 15_340;

#[derive(Clone, Copy, Default)]
struct Port {
    low: bool,
    /// How often the select line has fallen in this reading.
    pulses: u8,
    switched: Option<u64>,
}

pub struct Pads {
    pub held: [u16; 2],
    kind: PadKind,
    ports: [Port; 2],
}

impl Pads {
    pub fn new(kind: PadKind) -> Self {
        Self { held: [0; 2], kind, ports: Default::default() }
    }

    /// Drops a reading that Reset has cut short.
    pub fn forget(&mut self) {
        self.ports = Default::default();
    }

    pub fn select(&mut self, port: usize, value: u8, watch: &mut Watch) {
        let (port, low) = (&mut self.ports[port], value & SELECT == 0);
        if port.low == low {
            return;
        }
        if let Some(pause) =
            port.switched.map(|then| watch.now - then).filter(|&pause| pause > READING_CYCLES)
        {
            watch.rule(35, pause >= REST_CYCLES, "a pad is read again within 2 ms");
            watch.rule(35, !port.low, "a pad's select line is left low");
            port.pulses = 0;
        }
        *port =
            Port { low, pulses: port.pulses.saturating_add(low.into()), switched: Some(watch.now) };
    }

    pub fn read(&self, index: usize, watch: &mut Watch) -> u16 {
        let (Port { low, pulses, switched }, released) = (self.ports[index], !self.held[index]);
        let settled = switched.is_none_or(|then| watch.now - then >= SETTLE_CYCLES);
        watch.rule(33, settled, "a pad is read within 2 microseconds of its select line");
        let third = self.kind == PadKind::Six
            && pulses == 3
            && switched.is_some_and(|then| watch.now - then < REST_CYCLES);
        match (self.kind, low, third) {
            (PadKind::Unplugged, ..) => 0x7F,
            (_, false, false) => 0x40 | released & 0x3F,
            (_, false, true) => 0x40 | released & 0x30 | released >> 8 & 0x0F,
            (_, true, false) => released >> 2 & 0x30 | released & 0x03,
            (_, true, true) => released >> 2 & 0x30,
        }
    }
}
