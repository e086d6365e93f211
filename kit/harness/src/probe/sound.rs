//! The rules for writing to the FM chip and the PSG.

use crate::probe::watch::Watch;
use rimekit_formats::sound::SAMPLE_RATE;

const BUSY_CYCLES: u64 = 192;
const NTSC_CYCLES_A_SECOND: f64 = 7_670_454.0;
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
    /// Whether it is the Z80 that writes to the PSG.
    psg_owner: Option<bool>,
    timer: Timer,
    dac_is_on: bool,
    pub dac: Dac,
}

/// What the DAC was given while it was on.
#[derive(Clone, Debug, Default)]
pub struct Dac {
    most_cycles_apart: u64,
    /// How many outputs there have been.
    pub outputs: u64,
    latest: Option<u64>,
}

impl Dac {
    /// The longest time between two outputs, in the sample player's periods.
    pub fn longest_gap(&self) -> f64 {
        self.most_cycles_apart as f64 * SAMPLE_RATE / NTSC_CYCLES_A_SECOND
    }
}

/// The FM chip's timer A.
#[derive(Default)]
struct Timer {
    start: u16,
    /// When it next runs over, if it runs.
    due: Option<u64>,
    flag: bool,
}

impl Timer {
    fn period(&self) -> u64 {
        144 * u64::from(1024 - self.start)
    }

    fn catch_up(&mut self, now: u64) {
        while let Some(due) = self.due.filter(|&due| due <= now) {
            (self.due, self.flag) = (Some(due + self.period()), true);
        }
    }

    fn write(&mut self, register: u8, value: u8, now: u64) {
        self.catch_up(now);
        match register {
            0x24 => self.start = self.start & 3 | u16::from(value) << 2,
            0x25 => self.start = self.start & !3 | u16::from(value & 3),
            _ => {
                self.due = self.due.or(Some(now + self.period())).filter(|_| value & 1 != 0);
                self.flag &= value & 0x10 == 0;
            }
        }
    }
}

impl SoundChips {
    pub fn read_fm(&mut self, port: u32, watch: &mut Watch) -> u16 {
        watch.rule(28, port == 0, "the FM chip's status is read at another port than $A04000");
        let since = self.data_written.map_or(u64::MAX, |then| watch.now - then);
        watch.rule(29, since >= 12, "the FM chip is polled before its busy flag has risen");
        self.status(watch.now).into()
    }

    /// Only the busy flag and the timer's mean anything.
    pub fn status(&mut self, now: u64) -> u8 {
        self.timer.catch_up(now);
        let is_busy = self.data_written.is_some_and(|then| now < then + BUSY_CYCLES);
        u8::from(is_busy) << 7 | 0x7E | u8::from(self.timer.flag)
    }

    pub fn write_fm(&mut self, port: u32, value: u8, watch: &mut Watch) {
        watch.rule(30, watch.now >= self.ready, "two FM writes are too close");
        if port.is_multiple_of(2) {
            self.register = (value, port / 2);
            self.ready = watch.now + 17;
            return;
        }
        let (register, half) = self.register;
        watch.rule(30, half == port / 2, "an FM write's data goes to the other half of the chip");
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
            0x24 | 0x25 | 0x27 => self.timer.write(register, value, watch.now),
            0x2A if self.dac_is_on => {
                let gap = self.dac.latest.replace(watch.now).map_or(0, |then| watch.now - then);
                self.dac.most_cycles_apart = self.dac.most_cycles_apart.max(gap);
                self.dac.outputs += 1;
            }
            0x2A => self.dac.latest = None,
            0x2B => self.dac_is_on = value & 0x80 != 0,
            0x90..=0x9E => watch.rule(31, value & 8 == 0, "SSG-EG is used"),
            0xA0..=0xA2 | 0xA8..=0xAA => watch.rule(
                31,
                self.latched == Some((register + 4, half)),
                "a frequency's low byte comes before its high",
            ),
            0xA4..=0xA6 | 0xAC..=0xAE => self.latched = Some(self.register),
            _ => {}
        }
    }

    pub fn write_psg(&mut self, value: u8, by_z80: bool, watch: &mut Watch) {
        let owner = *self.psg_owner.get_or_insert(by_z80);
        watch.rule(32, owner == by_z80, "both CPUs write to the PSG");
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
