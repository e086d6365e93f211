//! The channels, and the numbering of events. The driver learns both from the tables written here.

use super::kind::Kind;
use std::fmt::Write;

/// An op and its value. Within a tick, events are played in the order of their ops.
pub type Event = [u8; 2];

/// The registers of an FM timbre, in the order of their ops: six for each operator
/// (levels, multiples, attacks, decays, sustains, releases), then the algorithm and the panning.
const GROUPS: [u8; 6] = [0x40, 0x30, 0x50, 0x60, 0x70, 0x80];
pub const TIMBRE: usize = 26;
pub const RELEASES: std::ops::Range<usize> = 20..24;
pub const PANNING: usize = 25;
pub type Timbre = [u8; TIMBRE];

/// Starts the FM chip's oscillator for vibrato, at 6 Hz.
pub const VIBRATO_ON: Event = [255, 0x0A];
pub const PSG_SILENT: u8 = 15;
pub const NO_PITCH: u8 = 255;
pub const FASTEST_RELEASE: u8 = 0xFF;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Channel {
    /// The third is the noise, whose pitch comes from the PSG's third tone.
    Psg(u8),
    Fm(u8),
}

use Channel::{Fm, Psg};

impl Channel {
    pub const NOISE: Self = Psg(2);
    pub const ALL: [Self; 9] = [Psg(0), Psg(1), Psg(2), Fm(0), Fm(1), Fm(2), Fm(3), Fm(4), Fm(5)];
    pub const BY_URGENCY: [Self; 9] =
        [Fm(0), Fm(1), Fm(2), Self::NOISE, Fm(3), Fm(4), Psg(0), Fm(5), Psg(1)];
    /// Those that effects may use.
    pub const BORROWED: [Self; 4] = [Fm(4), Fm(5), Psg(1), Self::NOISE];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|channel| channel.name() == name)
    }

    pub fn name(self) -> String {
        match self {
            Self::NOISE => "noise".to_owned(),
            Psg(number) => format!("psg{}", number + 1),
            Fm(number) => format!("fm{}", number + 1),
        }
    }

    /// The op that sets one byte of an FM timbre, or with 0 a PSG level.
    pub fn setting(self, place: usize) -> u8 {
        place as u8
            + match self {
                Psg(number) => 2 * number,
                Fm(number) => 32 * (number + 1),
            }
    }

    fn key_off(self) -> u8 {
        self.setting(TIMBRE)
    }

    /// Ends the channel's note.
    pub fn hush(self) -> Event {
        if let Psg(_) = self { [self.setting(0), PSG_SILENT] } else { [self.key_off(), 0] }
    }

    pub fn pitch(self) -> u8 {
        self.setting(if let Psg(_) = self { 1 } else { TIMBRE + 1 })
    }

    /// Sets the pitch and presses the key.
    pub fn note(self) -> u8 {
        self.setting(TIMBRE + 2)
    }

    fn timbre_right(self) -> u16 {
        if let Fm(number) = self { 1 << number } else { 0 }
    }

    fn note_right(self) -> u16 {
        match self {
            Psg(number) => 1 << (12 + number),
            Fm(number) => 1 << (6 + number),
        }
    }

    pub fn rights(self) -> u16 {
        self.timbre_right() | self.note_right()
    }
}

#[derive(Clone, Copy)]
struct Op {
    needs: u16,
    kind: Kind,
    register: u8,
    /// Which of the six FM channels.
    fm: u8,
}

fn table() -> [Op; 256] {
    let mut ops = [Op { needs: 0, kind: Kind::Register, register: 0, fm: 0 }; 256];
    ops[usize::from(VIBRATO_ON[0])] = Op { needs: u16::MAX, register: 0x22, ..ops[0] };
    for channel in Channel::ALL {
        let fm = if let Fm(number) = channel { number } else { 0 };
        let mut set = |op: u8, needs, kind, register: u8| {
            ops[usize::from(op)] = Op { needs, kind, register: register + fm % 3, fm };
        };
        let notes = channel.note_right();
        if let Psg(tone) = channel {
            let heard = tone + u8::from(channel == Channel::NOISE);
            set(channel.setting(0), notes, Kind::PsgLevel, 0x90 | heard << 5);
            set(channel.pitch(), notes, Kind::PsgTone, 0x80 | tone << 5);
            continue;
        }
        let operators = GROUPS.iter().flat_map(|group| [0, 8, 4, 12].map(|slot| group + slot));
        for (place, register) in operators.chain([0xB0, 0xB4]).enumerate() {
            let kind = if place < 4 { Kind::Level } else { Kind::Register };
            set(channel.setting(place), channel.timbre_right(), kind, register);
        }
        set(channel.key_off(), notes, Kind::KeyOff, 0);
        set(channel.pitch(), notes, Kind::Pitch, 0xA0);
        set(channel.note(), notes, Kind::Note, 0);
    }
    ops
}

/// What an op costs the driver, in steps of about eight cycles.
pub fn cost(op: u8) -> u32 {
    static TABLE: std::sync::LazyLock<[Op; 256]> = std::sync::LazyLock::new(table);
    match TABLE[usize::from(op)].kind {
        Kind::PsgLevel | Kind::Register | Kind::KeyOff => 28,
        Kind::Level => 33,
        Kind::PsgTone => 42,
        Kind::Pitch => 50,
        Kind::Note => 59,
    }
}

/// The driver's `OPS`, `CHANNELS`, `AT_REST`, `NO_PITCH` and `HUSH`, as Rust.
pub fn tables() -> Result<String, std::fmt::Error> {
    let mut rust = String::from("pub static OPS: [Op; 256] = [\n");
    for Op { needs, kind, register, fm } in table() {
        let (bank, key) = if fm < 3 { ("Low", fm) } else { ("High", fm + 1) };
        let code = match kind {
            Kind::KeyOff => key,
            Kind::Note => key | 0xF0,
            _ => register,
        };
        writeln!(
            rust,
            "Op {{ needs: {needs}, kind: Kind::{kind:?}, bank: Bank::{bank}, code: {code} }},"
        )?;
    }
    writeln!(rust, "];\npub static CHANNELS: [Channel; {}] = [", Channel::ALL.len())?;
    let mut at_rest = [0; 256];
    // The driver looks through them in this order, and mostly for one that was borrowed.
    let others = Channel::ALL.into_iter().filter(|channel| !Channel::BORROWED.contains(channel));
    for channel in Channel::BORROWED.into_iter().rev().chain(others) {
        let (rights, timbre) = (channel.rights(), channel.timbre_right());
        let first = usize::from(channel.setting(0));
        let (settings, levels) = if let Psg(_) = channel { (2, 1) } else { (TIMBRE, 4) };
        // All ones are the lowest level, the fastest release and no pitch.
        at_rest[first..][..settings].fill(0xFF);
        match channel {
            Psg(_) => at_rest[first] = PSG_SILENT,
            Fm(_) => at_rest[first + PANNING] = 0xC0,
        }
        writeln!(
            rust,
            "Channel {{ rights: {rights}, timbre: {timbre}, first: {first}, settings: {settings}, levels: {levels} }},"
        )?;
    }
    writeln!(rust, "];\npub static AT_REST: [u8; 256] = {at_rest:?};")?;
    writeln!(rust, "pub const NO_PITCH: u8 = {NO_PITCH};")?;
    writeln!(rust, "pub static HUSH: &[Event] = &{:?};", Channel::ALL.map(Channel::hush))?;
    Ok(rust)
}
