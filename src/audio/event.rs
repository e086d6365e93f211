//! The smallest step of a score, and the chip writes that it stands for.

use super::{Chips, LOUDEST};

/// A place in the table of [`Op`]s, and a value.
pub type Event = [u8; 2];

/// The two bytes that a chip takes for one pitch.
pub type Pitch = [u8; 2];

/// Leave to write to channels. An FM channel has one bit for its timbre and one for its notes.
pub type Rights = u16;

/// A half of the FM chip, as the offset of its ports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i16)]
pub enum Bank {
    Low = 0,
    High = 2,
}

#[derive(Clone, Copy)]
pub enum Kind {
    PsgLevel,
    PsgTone,
    Register,
    /// An operator's level. The value's top bit marks a carrier, which follows the volume.
    Level,
    KeyOff,
    Pitch,
    Note,
}

/// What an event does. Its size is a power of two so that finding one takes a shift.
#[derive(Clone, Copy)]
#[repr(align(8))]
pub struct Op {
    pub needs: Rights,
    pub kind: Kind,
    pub bank: Bank,
    /// The FM register, or the PSG's command.
    pub register: u8,
    /// What to write to the key register.
    pub key: u8,
}

pub struct Channel {
    pub rights: Rights,
    /// The rights that make no sound by themselves.
    pub timbre: Rights,
    /// The `settings` ops from `first` on are the channel's state, its `levels` foremost.
    pub first: usize,
    pub settings: usize,
    pub levels: usize,
}

/// How far a level in the options turns each chip down, in that chip's steps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Volume {
    fm: u8,
    psg: u8,
}

impl Volume {
    pub const FULL: Self = Self::of_level(LOUDEST);
    pub const SILENT: Self = Self { fm: 127, psg: 15 };

    /// A level is 4 dB. The FM chip counts in 0.75 dB, and the PSG in 2 dB.
    pub const fn of_level(level: u8) -> Self {
        let down = LOUDEST - level;
        if level == 0 { Self::SILENT } else { Self { fm: down * 5 + down / 3, psg: down * 2 } }
    }
}

/// Does what an event says, if `rights` allow it.
///
/// Bytes go singly here: as a pair they would be joined into a word and taken apart again.
#[inline(always)]
pub fn perform(
    op: &Op,
    value: u8,
    rights: Rights,
    volume: &Volume,
    pitches: &[Pitch],
    chips: &mut impl Chips,
) {
    const CARRIER: u8 = 0x80;
    if op.needs & rights == 0 {
        return;
    }
    let pitch = || pitches.get(usize::from(value));
    match op.kind {
        Kind::PsgLevel => chips.psg(op.register | (value + volume.psg).min(Volume::SILENT.psg)),
        Kind::PsgTone => {
            if let Some([low, high]) = pitch() {
                chips.psg_tone(op.register | low, *high);
            }
        }
        Kind::Register => chips.fm(op.bank, op.register, value),
        Kind::Level => {
            let level = if value < CARRIER { value } else { value.saturating_add(volume.fm) };
            chips.fm(op.bank, op.register, level & !CARRIER);
        }
        Kind::KeyOff => chips.fm_keys(op.key),
        Kind::Pitch => {
            if let Some([high, low]) = pitch() {
                chips.fm_pitch(op.bank, op.register, *high, *low);
            }
        }
        Kind::Note => {
            if let Some([high, low]) = pitch() {
                chips.fm_pitch(op.bank, op.register, *high, *low);
                chips.fm_keys(op.key);
            }
        }
    }
}
