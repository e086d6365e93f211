//! The sound chips' channels, and the events that a compiled song is made of.

use Channel::{Fm, Pcm, Psg};
use core::ops::Range;

/// A place in [`OPS`], and a value.
pub type Event = [u8; 2];

/// A score is a string of codes. One below this is a place among the score's entries. Any other is
/// this, plus 8 for each event that follows it in full, plus the ticks to wait after those.
pub const IN_FULL: u8 = 0xC0;
/// The most events, and the most ticks, of such a code.
pub const MOST_IN_FULL: u8 = 7;
/// Marks a level that the driver lowers with the volume.
pub const CARRIER: u8 = 0x80;

/// A stretch of a score's codes: its length in the low 11 bits, and its start in those above.
#[derive(Clone, Copy, Debug)]
pub struct Run(pub u32);

impl Run {
    /// In bytes.
    pub const LONGEST: usize = 0x7FF;

    /// Where it lies among the codes.
    #[inline(always)]
    pub const fn bytes(self) -> Range<usize> {
        let start = self.0 as usize / (Self::LONGEST + 1);
        start..start + self.0 as usize % (Self::LONGEST + 1)
    }
}

/// Events that a score often has together, as the start and the length of their stretch in its
/// list of events, and then the ticks to wait.
#[derive(Clone, Copy, Debug)]
pub struct Entry(pub u16, pub u8, pub u8);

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
/// The panning of a channel in the middle.
pub const BOTH_SPEAKERS: u8 = 0xC0;
/// An FM instrument's registers.
pub type Timbre = [u8; TIMBRE];

/// Starts the FM chip's oscillator for vibrato, at 6 Hz.
pub const VIBRATO_ON: Event = [255, 0x0A];
/// Sets whether the third FM channel has a pitch for each operator, as the top bits of register $27.
pub const THIRD_CHANNEL_MODE: u8 = 254;
/// Picks the page of pitches that the ops after it choose from. Each tick ends on the first.
pub const FM_PAGE: u8 = 253;
/// The pitches of the third FM channel's first three operators, in the order of their registers.
pub const OPERATOR_PITCHES: [u8; 3] = [250, 251, 252];
/// The PSG's third tone is silent, and drives a white noise. Only an imported tune has it otherwise.
pub const PLAIN_NOISE: [Event; 2] = [
    [Channel::NOISE.setting(THIRD_TONE_LEVEL), PSG_SILENT],
    [Channel::NOISE.setting(NOISE_KIND), 7],
];
/// Where the level of the third tone itself is, among the noise's settings.
pub const THIRD_TONE_LEVEL: usize = 1;
/// Where a PSG channel's page of pitches is.
pub const PSG_PAGE: usize = 2;
/// Where its pitch is.
pub const PSG_TONE: usize = 3;
/// Where the kind of noise is.
pub const NOISE_KIND: usize = 4;
/// Samples a second: five for every 16 steps of the FM chip's timer, on NTSC.
pub const SAMPLE_RATE: f64 = 53_693_175.0 / 7.0 / 144.0 * 5.0 / 16.0;
/// A sample's place and length in ROM are multiples of this.
pub const SAMPLE_BLOCK: usize = 64;
/// A sample can be turned down by this many steps of 4 dB, of which the last is silence.
pub const SAMPLE_SILENT: u8 = 8;
/// The level of a PSG channel that is off.
pub const PSG_SILENT: u8 = 15;
/// In place of a sample, or of a PSG setting that a channel has not had.
pub const NOTHING: u8 = 255;
/// The release that ends a note at once.
pub const FASTEST_RELEASE: u8 = 0xFF;

/// A half of the FM chip, as the last byte of its data port's address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Bank {
    /// Channels 1 to 3.
    Low = 1,
    /// Channels 4 to 6.
    High = 3,
}

/// What an op writes.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// A PSG channel's level.
    PsgLevel,
    /// A PSG channel's pitch.
    PsgTone,
    /// The kind of noise.
    PsgNoise,
    /// Nothing: it picks a page of pitches.
    Page,
    /// The start of one of the score's samples.
    Sample,
    /// The third FM channel's mode.
    Mode,
    /// An FM register, as it is.
    Register,
    /// An operator's level. The value's top bit marks a carrier, which follows the volume.
    Level,
    /// Which of an FM channel's operators are held: none, to end its note.
    Keys,
    /// An FM channel's pitch.
    Pitch,
    /// A pitch, and the key pressed.
    Note,
}

/// The driver's time, in steps of about 110 cycles.
pub type Work = u8;
/// What reading a code takes, beside its events.
pub const CODE_WORK: Work = 5;

impl Kind {
    const fn work(self) -> Work {
        match self {
            Self::PsgLevel | Self::PsgNoise | Self::Page => 3,
            Self::PsgTone | Self::Register | Self::Keys | Self::Mode => 4,
            Self::Level => 5,
            Self::Pitch => 6,
            Self::Note => 7,
            Self::Sample => 12,
        }
    }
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
    /// The FM register, the PSG's command, what to write to the key register, or a sample's voice.
    pub code: u8,
    /// What playing it takes.
    pub work: Work,
}

impl Op {
    const fn new(needs: ChannelMask, kind: Kind, bank: Bank, code: u8) -> Self {
        Self { needs, kind, bank, code, work: kind.work() }
    }
}

/// One of the voices of the two chips.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Channel {
    /// From 0. The third is the noise, whose pitch comes from the PSG's third tone.
    Psg(u8),
    /// From 0.
    Fm(u8),
    /// The music's samples, and the effects'. Both sound in the place of the first FM channel.
    Pcm(u8),
}

impl Channel {
    /// The PSG's noise.
    pub const NOISE: Self = Psg(2);
    /// The music's samples.
    pub const DRUMS: Self = Pcm(0);
    /// The effects' samples.
    pub const VOICE: Self = Pcm(1);
    /// Those that a song may use. Those whose notes can least wait for another tick come first.
    pub const ALL: [Self; 10] =
        [Self::DRUMS, Fm(0), Fm(1), Fm(2), Self::NOISE, Fm(3), Fm(4), Psg(0), Fm(5), Psg(1)];
    /// Those that effects may use.
    pub const BORROWED: [Self; 5] = [Fm(4), Fm(5), Psg(1), Self::NOISE, Self::VOICE];

    /// The channel that a song calls by this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|channel| channel.name() == name)
    }

    /// What a song calls it.
    pub const fn name(self) -> &'static str {
        match self {
            Psg(number) => ["psg1", "psg2", "noise"][number as usize],
            Fm(number) => ["fm1", "fm2", "fm3", "fm4", "fm5", "fm6"][number as usize],
            Pcm(_) => "pcm",
        }
    }

    /// The op that sets one byte of an FM timbre, or with 0 a PSG level or a sample.
    pub const fn setting(self, place: usize) -> u8 {
        place as u8
            + match self {
                Psg(number) => 8 * number,
                Pcm(number) => 24 + number,
                Fm(number) => 32 * (number + 1),
            }
    }

    /// Ends the channel's note.
    pub const fn hush(self) -> Event {
        match self {
            Psg(_) => [self.setting(0), PSG_SILENT],
            Fm(_) => [self.setting(TIMBRE), 0],
            Pcm(_) => [self.setting(0), NOTHING],
        }
    }

    /// The op that sets the pitch.
    pub const fn pitch(self) -> u8 {
        self.setting(if let Psg(_) = self { PSG_TONE } else { TIMBRE + 1 })
    }

    /// The op that sets the pitch and presses the key.
    pub const fn note(self) -> u8 {
        self.setting(TIMBRE + 2)
    }

    /// The bit for its timbre, which makes no sound by itself.
    pub const fn timbre_mask(self) -> ChannelMask {
        match self {
            Fm(number) => 1 << number,
            Self::DRUMS => Fm(0).timbre_mask(),
            _ => 0,
        }
    }

    const fn note_mask(self) -> ChannelMask {
        match self {
            Psg(number) => 1 << (12 + number),
            Fm(number) => 1 << (6 + number),
            Self::DRUMS => Fm(0).note_mask(),
            Pcm(_) => 1 << 15,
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
                    THIRD_TONE_LEVEL if tone == 2 => (Kind::PsgLevel, 0xD0),
                    PSG_PAGE => (Kind::Page, 0),
                    PSG_TONE => (Kind::PsgTone, 0x80 | tone << 5),
                    NOISE_KIND if tone == 2 => (Kind::PsgNoise, 0xE0),
                    _ => return None,
                },
            ),
            Pcm(voice) if place == 0 => (Bank::Low, (Kind::Sample, voice)),
            Pcm(_) => return None,
            Fm(number) => {
                // Samples take the place of the chip's sixth channel, so the drums' is that one.
                let number = [5, 1, 2, 3, 4, 0][number as usize];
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
                        TIMBRE => (Kind::Keys, key),
                        27 => (Kind::Pitch, 0xA0 + lane),
                        28 => (Kind::Note, 0xF0 | key),
                        _ => return None,
                    },
                )
            }
        };
        let is_timbre = matches!(kind, Kind::Level | Kind::Register);
        let needs = match kind {
            Kind::Page => ChannelMask::MAX,
            _ if is_timbre => self.timbre_mask(),
            _ => self.note_mask(),
        };
        Some(Op::new(needs, kind, bank, code))
    }
}

/// What each event does.
pub static OPS: [Op; 256] = {
    let mut ops = [Op::new(0, Kind::Register, Bank::Low, 0); 256];
    let (any, third) = (ChannelMask::MAX, Fm(2).note_mask());
    ops[VIBRATO_ON[0] as usize] = Op::new(any, Kind::Register, Bank::Low, 0x22);
    ops[FM_PAGE as usize] = Op::new(any, Kind::Page, Bank::Low, 0);
    ops[THIRD_CHANNEL_MODE as usize] = Op::new(third, Kind::Mode, Bank::Low, 0);
    let mut index = 0;
    while index < OPERATOR_PITCHES.len() {
        ops[OPERATOR_PITCHES[index] as usize] =
            Op::new(third, Kind::Pitch, Bank::Low, 0xA8 + index as u8);
        index += 1;
    }
    ops[Channel::VOICE.setting(0) as usize] = Channel::VOICE.op(0).unwrap();
    index = 0;
    while index < Channel::ALL.len() * 32 {
        let (channel, place) = (Channel::ALL[index / 32], index % 32);
        if let Some(op) = channel.op(place) {
            ops[channel.setting(place) as usize] = op;
        }
        index += 1;
    }
    ops
};
