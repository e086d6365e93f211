//! What a log has told the chips, in the driver's terms.

use super::{
    log::{Clocks, Command, Log, tick_of},
    minutes,
};
use crate::sound::{
    instrument::{CARRIERS, QUIETEST},
    ops::{BOTH_SPEAKERS, Channel, OPS, PANNING, PSG_SILENT, TIMBRE, Timbre},
    tuning::{MASTER_HZ, Tuned},
};
use anyhow::{Result, ensure};
use rimekit_formats::sound::CARRIER;

/// The driver's FM channel for each of the chip's. The third keeps its special mode, and the sixth
/// its samples. That leaves the fourth and the fifth for effects to borrow.
const CHANNELS: [usize; 6] = [1, 3, 2, 4, 5, 0];
/// A voice of samples has half of the DAC's range, so all else plays 6 dB down too.
const FM_SOFTER: u8 = 8;
const PSG_SOFTER: u8 = 3;
const ALGORITHM: usize = PANNING - 1;
/// The mode in which the chip's timer presses keys.
const CSM: u8 = 0x80;

/// A chip's own number for a pitch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pitch {
    Fm(u16),
    Psg(u16),
}

impl Pitch {
    /// What sounds the same on each region's console.
    pub fn tuned(self, clocks: Clocks) -> Tuned {
        MASTER_HZ.map(|master| match self {
            Self::Fm(pitch) => {
                let mut block = pitch >> 11;
                let mut number = f64::from(pitch & 0x7FF) * clocks.fm / (master / 7.0);
                while number >= 2047.5 && block < 7 {
                    (block, number) = (block + 1, number / 2.0);
                }
                // A small number would be rounded out of tune.
                while (number.round() / number - 1.0).abs() > 0.002 && block > 0 {
                    (block, number) = (block - 1, number * 2.0);
                }
                (block << 11 | (number.round() as u16).min(0x7FF)).to_be_bytes()
            }
            Self::Psg(period) => {
                let period = (f64::from(period) * master / 15.0 / clocks.psg).round().min(1023.0);
                [period as u16 & 15, period as u16 >> 4].map(|part| part as u8)
            }
        })
    }
}

#[derive(Clone, Default)]
pub struct Voice {
    registers: Timbre,
    pub pitch: u16,
    /// The operators that are held, and those pressed in this tick, as the key register's top bits.
    pub keys: u8,
    pub struck: u8,
}

#[derive(Clone, Default)]
pub struct Chips {
    /// By the driver's numbers.
    pub fm: [Voice; 6],
    pub third_mode: u8,
    pub operator_pitches: [u16; 3],
    /// The register of the vibrato's oscillator, if that runs.
    pub vibrato: Option<u8>,
    pub has_ssg_eg: bool,
    is_dac_on: bool,
    /// The high bytes of the next pitch, and of the next operator's.
    latches: [u8; 2],
    /// The three tones', and the noise's.
    psg_levels: [u8; 4],
    pub periods: [u16; 3],
    pub noise: u8,
    psg_latch: u8,
}

impl Chips {
    pub fn after_each_tick(log: &Log) -> Result<Vec<Self>> {
        let mut chips = Self { psg_levels: [PSG_SILENT; 4], ..Self::default() };
        chips.fm.iter_mut().for_each(|voice| voice.registers[PANNING] = BOTH_SPEAKERS);
        let (mut states, mut commands) = (Vec::new(), log.commands.iter().peekable());
        for tick in 0..=log.ticks() {
            chips.fm.iter_mut().for_each(|voice| voice.struck = 0);
            while let Some((_, command)) = commands.next_if(|(time, _)| tick_of(*time) <= tick) {
                match *command {
                    Command::Fm(half, register, value) => chips.write_fm(half, register, value),
                    Command::Psg(byte) => chips.write_psg(byte),
                    _ => {}
                }
            }
            ensure!(
                chips.third_mode != CSM,
                "at {} it uses CSM, which needs the timer that paces the samples",
                minutes(tick)
            );
            let mut state = chips.clone();
            if state.is_dac_on {
                (state.fm[0].keys, state.fm[0].struck) = (0, 0);
                state.fm[0].registers[..4].fill(QUIETEST);
            }
            states.push(state);
        }
        Ok(states)
    }

    fn write_fm(&mut self, half: u8, register: u8, value: u8) {
        let lane = usize::from(register & 3);
        let pitch = |latch: u8| u16::from_be_bytes([latch & 0x3F, value]);
        match (half, register) {
            (0, 0x22) => self.vibrato = (value & 8 != 0).then_some(value & 15),
            (0, 0x27) => self.third_mode = if value >= 0xC0 { 0x40 } else { value & 0xC0 },
            (0, 0x28) if value & 3 != 3 => {
                let voice = &mut self.fm[CHANNELS[usize::from((value & 3) + (value & 4) / 4 * 3)]];
                voice.struck |= value & 0xF0 & !voice.keys;
                voice.keys = value & 0xF0;
            }
            (0, 0x2B) => self.is_dac_on = value & 0x80 != 0,
            _ if register < 0x30 || lane == 3 => {}
            (_, 0x90..0xA0) => self.has_ssg_eg |= value & 8 != 0,
            (_, 0xA4..0xA8) => self.latches[0] = value,
            (0, 0xA8..0xAC) => self.operator_pitches[lane] = pitch(self.latches[1]),
            (0, 0xAC..0xB0) => self.latches[1] = value,
            _ => {
                let voice = &mut self.fm[CHANNELS[usize::from(half) * 3 + lane]];
                let code = |place| OPS[usize::from(Channel::Fm(0).setting(place))].code;
                match (0..TIMBRE).find(|&place| code(place) & !3 == register & !3) {
                    Some(place) => voice.registers[place] = value,
                    None if register & !3 == 0xA0 => voice.pitch = pitch(self.latches[0]),
                    None => {}
                }
            }
        }
    }

    fn write_psg(&mut self, byte: u8) {
        let is_latch = byte & 0x80 != 0;
        if is_latch {
            self.psg_latch = byte;
        }
        let channel = usize::from(self.psg_latch >> 5 & 3);
        match self.periods.get_mut(channel) {
            _ if self.psg_latch & 0x10 != 0 => self.psg_levels[channel] = byte & 15,
            Some(period) if is_latch => *period = *period & !15 | u16::from(byte & 15),
            Some(period) => *period = *period & 15 | u16::from(byte & 0x3F) << 4,
            None => self.noise = byte & 7,
        }
    }

    pub fn timbre(&self, channel: usize) -> Timbre {
        let mut timbre = self.fm[channel].registers;
        let carriers = CARRIERS[usize::from(timbre[ALGORITHM] & 7)];
        for (slot, level) in timbre[..4].iter_mut().enumerate() {
            *level &= QUIETEST;
            if carriers >> slot & 1 != 0 {
                *level = (*level + FM_SOFTER).min(QUIETEST) | CARRIER;
            }
        }
        if self.vibrato.is_none() {
            // An effect may start the oscillator, and the tune must not sway with it.
            timbre[PANNING] &= BOTH_SPEAKERS;
        }
        timbre
    }

    /// Of a tone, or with 3 of the noise.
    pub fn psg_level(&self, channel: usize) -> u8 {
        match self.psg_levels[channel] {
            PSG_SILENT => PSG_SILENT,
            level => (level + PSG_SOFTER).min(PSG_SILENT - 1),
        }
    }

    pub fn has_held_note(&self) -> bool {
        self.fm.iter().any(|voice| voice.keys != 0) || self.psg_levels != [PSG_SILENT; 4]
    }

    pub fn pitches(&self) -> impl Iterator<Item = Pitch> {
        let fm = self.fm.iter().map(|voice| voice.pitch).chain(self.operator_pitches);
        fm.map(Pitch::Fm).chain(self.periods.map(Pitch::Psg))
    }
}
