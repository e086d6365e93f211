//! The sound chips' channels, and the events that a compiled song is made of.

use Channel::{Fm, Psg};
use core::ops::Range;

/// A place in [`OPS`], and a value. Within a tick, events are played in the order of their ops.
pub type Event = [u8; 2];

/// A set of channels. An FM channel has one bit for its timbre and one for its notes.
pub type ChannelMask = u16;

/// The registers of an FM timbre, in the order of their ops: six for each operator
/// (levels, multiples, attacks, decays, sustains, releases), then the algorithm and the panning.
const GROUPS: [u8; 6] = [0x40, 0x30, 0x50, 0x60, 0x70, 0x80];
/// How many bytes a timbre has.
pub const TIMBRE: usize = 26;
/// Where the operators' releases are in a timbre.
pub const RELEASES: Range<usize> = 20..24;
/// Where the panning is.
pub const PANNING: usize = 25;
/// An FM instrument's registers.
pub type Timbre = [u8; TIMBRE];

/// Starts the FM chip's oscillator for vibrato, at 6 Hz.
pub const VIBRATO_ON: Event = [255, 0x0A];
/// The level of a PSG channel that is off.
pub const PSG_SILENT: u8 = 15;
/// In place of a pitch, for a channel that has had none.
pub const NO_PITCH: u8 = 255;
/// The release that ends a note at once.
pub const FASTEST_RELEASE: u8 = 0xFF;

/// A half of the FM chip, as the address of its ports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Bank {
    /// Channels 1 to 3.
    Low = 0xA0_4000,
    /// Channels 4 to 6.
    High = 0xA0_4002,
}

/// What an op writes.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// A PSG channel's level.
    PsgLevel,
    /// A PSG channel's pitch.
    PsgTone,
    /// An FM register, as it is.
    Register,
    /// An operator's level. The value's top bit marks a carrier, which follows the volume.
    Level,
    /// The end of an FM note.
    KeyOff,
    /// An FM channel's pitch.
    Pitch,
    /// A pitch, and the key pressed.
    Note,
}

/// What an event does. Its size is a power of two so that finding one takes a shift.
#[derive(Clone, Copy, Debug)]
#[repr(align(8))]
pub struct Op {
    /// Only a score that holds one of these channels plays it.
    pub needs: ChannelMask,
    /// What it writes.
    pub kind: Kind,
    /// Where an FM op writes.
    pub bank: Bank,
    /// The FM register, the PSG's command, or what to write to the key register.
    pub code: u8,
}

/// One of the nine voices of the two chips.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Channel {
    /// From 0. The third is the noise, whose pitch comes from the PSG's third tone.
    Psg(u8),
    /// From 0.
    Fm(u8),
}

impl Channel {
    /// The PSG's noise.
    pub const NOISE: Self = Psg(2);
    /// In the order of their ops.
    pub const ALL: [Self; 9] = [Psg(0), Psg(1), Psg(2), Fm(0), Fm(1), Fm(2), Fm(3), Fm(4), Fm(5)];
    /// Those whose notes can least wait for another tick come first.
    pub const BY_URGENCY: [Self; 9] =
        [Fm(0), Fm(1), Fm(2), Self::NOISE, Fm(3), Fm(4), Psg(0), Fm(5), Psg(1)];
    /// Those that effects may use.
    pub const BORROWED: [Self; 4] = [Fm(4), Fm(5), Psg(1), Self::NOISE];

    /// The channel that a song calls by this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|channel| channel.name() == name)
    }

    /// What a song calls it.
    pub const fn name(self) -> &'static str {
        match self {
            Psg(number) => ["psg1", "psg2", "noise"][number as usize],
            Fm(number) => ["fm1", "fm2", "fm3", "fm4", "fm5", "fm6"][number as usize],
        }
    }

    /// The op that sets one byte of an FM timbre, or with 0 a PSG level.
    pub const fn setting(self, place: usize) -> u8 {
        place as u8
            + match self {
                Psg(number) => 2 * number,
                Fm(number) => 32 * (number + 1),
            }
    }

    /// Ends the channel's note.
    pub const fn hush(self) -> Event {
        if let Psg(_) = self { [self.setting(0), PSG_SILENT] } else { [self.setting(TIMBRE), 0] }
    }

    /// The op that sets the pitch.
    pub const fn pitch(self) -> u8 {
        self.setting(if let Psg(_) = self { 1 } else { TIMBRE + 1 })
    }

    /// The op that sets the pitch and presses the key.
    pub const fn note(self) -> u8 {
        self.setting(TIMBRE + 2)
    }

    /// The bit for its timbre, which makes no sound by itself.
    pub const fn timbre_mask(self) -> ChannelMask {
        if let Fm(number) = self { 1 << number } else { 0 }
    }

    const fn note_mask(self) -> ChannelMask {
        match self {
            Psg(number) => 1 << (12 + number),
            Fm(number) => 1 << (6 + number),
        }
    }

    /// All of its bits.
    pub const fn mask(self) -> ChannelMask {
        self.timbre_mask() | self.note_mask()
    }

    /// Its op at a place, counted from its first.
    const fn op(self, place: usize) -> Option<Op> {
        let (bank, (kind, code)) = match self {
            Psg(tone) => (
                Bank::Low,
                match place {
                    0 => (Kind::PsgLevel, 0x90 | (tone + tone / 2) << 5),
                    1 => (Kind::PsgTone, 0x80 | tone << 5),
                    _ => return None,
                },
            ),
            Fm(number) => {
                let (lane, key) = (number % 3, number + number / 3);
                (
                    if number < 3 { Bank::Low } else { Bank::High },
                    match place {
                        0..24 => (
                            if place < 4 { Kind::Level } else { Kind::Register },
                            GROUPS[place / 4] + [0, 8, 4, 12][place % 4] + lane,
                        ),
                        24 => (Kind::Register, 0xB0 + lane),
                        PANNING => (Kind::Register, 0xB4 + lane),
                        TIMBRE => (Kind::KeyOff, key),
                        27 => (Kind::Pitch, 0xA0 + lane),
                        28 => (Kind::Note, 0xF0 | key),
                        _ => return None,
                    },
                )
            }
        };
        let is_timbre = matches!(kind, Kind::Level | Kind::Register);
        let needs = if is_timbre { self.timbre_mask() } else { self.note_mask() };
        Some(Op { needs, kind, bank, code })
    }
}

/// What each event does.
pub static OPS: [Op; 256] = {
    let mut ops = [Op { needs: 0, kind: Kind::Register, bank: Bank::Low, code: 0 }; 256];
    ops[VIBRATO_ON[0] as usize] = Op { needs: ChannelMask::MAX, code: 0x22, ..ops[0] };
    let mut index = 0;
    while index < Channel::ALL.len() * 32 {
        let (channel, place) = (Channel::ALL[index / 32], index % 32);
        if let Some(op) = channel.op(place) {
            ops[channel.setting(place) as usize] = op;
        }
        index += 1;
    }
    ops
};
