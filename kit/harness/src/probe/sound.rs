//! The rules for writing to the FM chip and the PSG.

use crate::probe::watch::Watch;

const BUSY_CYCLES: u64 = 192;
const KEYS: u8 = 0x28;

#[derive(Default)]
pub struct SoundChips {
    /// The chosen register, and which half of the chip it is in.
    register: (u8, u32),
    /// When the FM chip will take its next write.
    ready: u64,
    data_written: Option<u64>,
    keys_written: Option<u64>,
    /// The frequency register whose high byte is latched.
    latched: Option<(u8, u32)>,
    tone_started: Option<u64>,
    /// A bit for each channel that has been keyed off, or muted.
    fm_silenced: u8,
    psg_silenced: u8,
}

impl SoundChips {
    pub fn read_fm(&mut self, port: u32, watch: &mut Watch) -> u16 {
        watch.rule(28, port == 0, "the FM chip's status is read at another port than $A04000");
        let since = self.data_written.map_or(u64::MAX, |then| watch.now - then);
        watch.rule(29, since >= 12, "the FM chip is polled before its busy flag has risen");
        // Only bit 7 means anything.
        if since < BUSY_CYCLES { 0xFF } else { 0x7F }
    }

    pub fn write_fm(&mut self, port: u32, value: u8, watch: &mut Watch) {
        watch.rule(30, watch.now >= self.ready, "two FM writes are too close");
        if port.is_multiple_of(2) {
            self.register = (value, port / 2);
            self.ready = watch.now + 17;
            return;
        }
        let (register, half) = self.register;
        let gap = match register {
            KEYS => 112,
            0x30..=0x9E => 83,
            0xA0..=0xB6 => 47,
            _ => 0,
        };
        (self.ready, self.data_written) = (watch.now + gap, Some(watch.now));
        if register == KEYS {
            let rested =
                self.keys_written.replace(watch.now).is_none_or(|then| watch.now - then >= 144);
            watch.rule(30, rested, "two FM key writes are within 144 cycles");
        }
        match register {
            KEYS if value & 0xF0 == 0 => self.fm_silenced |= 1 << (value & 7),
            0x90..=0x9E => watch.rule(31, value & 8 == 0, "SSG-EG is used"),
            0xA0..=0xA2 => watch.rule(
                31,
                self.latched == Some((register + 4, half)),
                "a frequency's low byte comes before its high",
            ),
            0xA4..=0xA6 => self.latched = Some(self.register),
            _ => {}
        }
    }

    pub fn write_psg(&mut self, value: u8, watch: &mut Watch) {
        let (latch, volume) = (value & 0x80 != 0, value & 0x10 != 0);
        if let Some(then) = self.tone_started.take().filter(|_| !latch) {
            watch.rule(32, watch.now - then >= 16, "a PSG tone's two bytes are too close");
        }
        self.tone_started = (latch && !volume).then_some(watch.now);
        if value & 0x9F == 0x9F {
            self.psg_silenced |= 1 << (value >> 5 & 3);
        }
    }

    pub const fn is_silenced(&self) -> bool {
        self.fm_silenced & 0x77 == 0x77 && self.psg_silenced == 0x0F
    }
}
