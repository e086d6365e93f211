//! The two sound chips, as the sequencer sees them.

use super::{fm, psg};
use crate::audio::{Bank, Chips, Pitch};

/// Only the vblank interrupt plays on it, and the benchmark while that is masked.
pub struct Sound;

impl Sound {
    /// Stops whatever was sounding before a Reset or a fault. The Z80 must be parked.
    pub fn silence() {
        psg::silence();
        fm::silence();
    }
}

impl Chips for Sound {
    #[inline(always)]
    fn fm(&mut self, bank: Bank, register: u8, value: u8) {
        fm::set(bank, register, value);
    }

    #[inline(always)]
    fn fm_pitch(&mut self, bank: Bank, register: u8, pitch: &Pitch) {
        fm::set_pitch(bank, register, pitch);
    }

    #[inline(always)]
    fn fm_keys(&mut self, keys: u8) {
        fm::set_keys(keys);
    }

    #[inline(always)]
    fn fm_note(&mut self, bank: Bank, register: u8, pitch: &Pitch, keys: u8) {
        fm::set_note(bank, register, pitch, keys);
    }

    #[inline(always)]
    fn psg(&mut self, command: u8) {
        psg::write(command);
    }

    #[inline(always)]
    fn psg_tone(&mut self, command: u8, high: u8) {
        psg::set_tone(command, high);
    }
}
