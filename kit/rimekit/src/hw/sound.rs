//! The two sound chips, as the sequencer sees them.

use super::{fm::KEYS, psg, sample_player};
use crate::audio::{Bank, Chips, Pitch, Sample};

/// The real chips. Only each vblank's work plays on them, and the benchmark with interrupts masked.
pub struct Sound;

impl Chips for Sound {
    #[inline(always)]
    fn fm(&mut self, bank: Bank, register: u8, value: u8) {
        sample_player::queue::<1>(bank, register, [value; 3]);
    }

    #[inline(always)]
    fn fm_pitch(&mut self, bank: Bank, register: u8, &[high, low]: &Pitch) {
        sample_player::queue::<2>(bank, register + 4, [high, low, low]);
    }

    #[inline(always)]
    fn fm_keys(&mut self, keys: u8) {
        self.fm(Bank::Low, KEYS, keys);
    }

    #[inline(always)]
    fn fm_note(&mut self, bank: Bank, register: u8, &[high, low]: &Pitch, keys: u8) {
        sample_player::queue::<3>(bank, register + 4, [high, low, keys]);
    }

    #[inline(never)]
    fn fm_mode(&mut self, mode: u8) {
        sample_player::set_mode(mode);
    }

    #[inline(always)]
    fn sample(&mut self, voice: u8, sample: Option<&'static Sample>, softer: u8) {
        sample_player::play(voice, sample, softer);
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
