//! The smallest step of a score, and the chip writes that it stands for.

use super::{Chips, LOUDEST, player::Player};
use rimekit_formats::sound::{CARRIER, ChannelMask, Kind, Op};

/// The two bytes that a chip takes for one pitch.
pub type Pitch = [u8; 2];

/// How far a level in the options turns each chip down, in that chip's steps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Volume {
    fm: u8,
    psg: u8,
    /// Silence takes the modulators too, since one is heard while an instrument changes.
    modulators: u8,
}

impl Volume {
    pub const FULL: Self = Self::of_level(LOUDEST);
    pub const SILENT: Self = Self { fm: 127, psg: 15, modulators: 127 };

    /// A level is 4 dB. The FM chip counts in 0.75 dB, and the PSG in 2 dB.
    pub const fn of_level(level: u8) -> Self {
        let down = LOUDEST - level;
        if level == 0 {
            Self::SILENT
        } else {
            Self { fm: down * 5 + down / 3, psg: down * 2, modulators: 0 }
        }
    }
}

/// Does what an event says, if `channels` allow it.
#[inline(always)]
pub fn perform(
    op: &Op,
    value: u8,
    channels: ChannelMask,
    volume: &Volume,
    player: &mut Player,
    chips: &mut impl Chips,
) {
    const FIRST_PITCH: u8 = 0xA0;
    if op.needs & channels == 0 {
        return;
    }
    match op.kind {
        Kind::PsgLevel => chips.psg(op.code | (value + volume.psg).min(Volume::SILENT.psg)),
        Kind::PsgTone => {
            let [low, high] = player.pitch(value);
            chips.psg_tone(op.code | low, *high);
        }
        Kind::Register => chips.fm(op.bank, op.code, value),
        Kind::Level => {
            let level = if value < CARRIER {
                value | volume.modulators
            } else {
                value.saturating_add(volume.fm)
            };
            chips.fm(op.bank, op.code, level & !CARRIER);
        }
        Kind::Keys => chips.fm_keys(op.code | value),
        Kind::PsgNoise => chips.psg(op.code | value),
        Kind::Page => player.turn_to(value),
        Kind::Mode => chips.fm_mode(value),
        Kind::Sample => chips.sample(op.code, player.sample(value), volume.psg.div_ceil(2)),
        Kind::Pitch => chips.fm_pitch(op.bank, op.code, player.pitch(value)),
        Kind::Note => {
            chips.fm_note(op.bank, FIRST_PITCH | op.code & 3, player.pitch(value), op.code)
        }
    }
}
